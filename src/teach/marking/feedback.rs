//! What a student is told of a mark, in a file or in a page.

use super::mark::{CaseMark, Mark};
use crate::base::diagnostic::Diagnostic;
use crate::base::french::{count, decimal, quote};
use crate::base::source::{Sources, normalize};
use crate::teach::archive;
use crate::value::digest::Digest;
use crate::view::look::Look;
use crate::view::message::render;

/// What a file of feedback starts with, by which it is known.
pub const HEADING: &str = "Retour d'algo sur ";
const SEAL: &str = "\nEmpreinte : ";

pub enum Item<'m> {
    Case(&'m CaseMark),
    Remark(String),
    Message(&'m Diagnostic),
}

/// `3 cas réussis sur 4, 1 à relire`.
pub fn score(mark: &Mark) -> String {
    let review =
        if mark.review > 0 { format!(", {} à relire", mark.review) } else { String::new() };
    let plural = if mark.passed > 1 { "s" } else { "" };
    format!("{} réussi{plural} sur {}{review}", count(mark.passed, "cas"), mark.cases)
}

/// Each case, with each message in full once, and then the submission's errors and warnings.
pub fn items(mark: &Mark) -> Vec<Item<'_>> {
    let (mut items, mut told) = (Vec::new(), Vec::new());
    let mut is_news = |said: &Diagnostic| {
        let is_news = !told.contains(&(said.code, said.span));
        told.extend(is_news.then_some((said.code, said.span)));
        is_news
    };
    for verdict in &mark.verdicts {
        items.push(Item::Case(verdict));
        items.extend(verdict.stop.as_ref().filter(|stop| is_news(stop)).map(Item::Message));
    }
    items.extend(mark.notes.iter().map(|note| Item::Remark(format!("Remarque : {note}"))));
    items.extend(mark.diagnostics.iter().filter(|said| is_news(said)).map(Item::Message));
    items
}

/// `sources` are the submission's.
pub fn text(mark: &Mark, name: &str, sources: &Sources) -> String {
    let verdict = match (&mark.verdicts[..], &mark.failure) {
        ([], Some(reason)) => reason.clone(),
        _ => {
            score(mark)
                + &mark.out_of_20.map_or(String::new(), |it| format!(", soit {}/20", decimal(it)))
        }
    };
    let mut text = format!("{HEADING}{} : {verdict}.\n\n", quote(name));
    for item in items(mark) {
        text += &match item {
            Item::Case(case) => format!("{} {}\n", case.status.sign(), case.in_words()),
            Item::Remark(remark) => remark + "\n",
            Item::Message(said) => {
                format!("\n{}\n\n", render(said, sources, Look::default()).trim_end())
            }
        };
    }
    text.replace("\n\n\n", "\n\n").trim_end().to_owned() + "\n"
}

/// A file's text, with a last line by which [`is_untouched`] knows it.
pub fn sealed(text: &str) -> String {
    let mut digest = Digest::new(0);
    digest.text(&normalize(text));
    format!("{text}{SEAL}{:08x}\n", digest.finish() as u32)
}

/// An archive of these files, each with its name.
pub fn archive(files: &[(String, String)]) -> Vec<u8> {
    let sealed = Vec::from_iter(files.iter().map(|(name, text)| (name, sealed(text))));
    archive::pack(sealed.iter().map(|(name, text)| (name.as_str(), text.as_bytes())))
}

/// Whether nobody has added to a file of feedback.
pub fn is_untouched(file: &str) -> bool {
    let file = normalize(file);
    file.rsplit_once(SEAL).is_some_and(|(text, _)| sealed(text) == file)
}
