//! The words that may finish the one being typed.

use std::ops::Range;

use serde::Serialize;

use super::Document;
use crate::base::french::fold;
use crate::syntax::highlight::{self, Class};
use crate::syntax::{Synonyms, course};
use crate::value::builtins::Builtin;

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Completions {
    /// Where the word starts.
    pub from: usize,
    pub options: Vec<Completion>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Completion {
    pub word: String,
    /// For a built-in, how to call it and what it gives.
    pub signature: Option<&'static str>,
    pub summary: Option<&'static str>,
}

/// For a cursor between the two texts, as they were typed.
pub fn complete(before: &str, after: &str, synonyms: &Synonyms) -> Completions {
    let start = Document::new(before);
    let text = start.text.clone() + &Document::new(after).text;
    let classes = highlight::classify(&text, synonyms);
    // What takes no colour is a name or a sign.
    let mut code = text.as_bytes().to_vec();
    let cursor = start.text.len();
    let word = start.text.trim_end_matches(is_in_word).len()
        ..text.len() - text[cursor..].trim_start_matches(is_in_word).len();
    for range in classes.iter().map(|(range, _)| range.clone()).chain([word]) {
        code[range].fill(b' ');
    }
    let code = String::from_utf8_lossy(&code);
    let is_own = |name: &&str| Builtin::named(name).is_none_or(|builtin| builtin.name() != *name);
    let names = code.split(|c| !is_in_word(c)).filter(|name| !name.is_empty()).filter(is_own);
    let (from, options) = at(&text, cursor, &classes, synonyms, &Vec::from_iter(names));
    Completions { from: start.position(from), options }
}

/// Where the word starts, and what may finish it: nothing in a comment or in a text. `names`
/// are the program's own.
pub(super) fn at(
    text: &str,
    cursor: usize,
    classes: &[(Range<usize>, Class)],
    synonyms: &Synonyms,
    names: &[&str],
) -> (usize, Vec<Completion>) {
    let before = &text[..cursor];
    let lead = before.trim_end_matches(is_in_word);
    let is_prose = classes.iter().any(|(range, class)| {
        matches!(class, Class::Comment | Class::Text)
            && range.start < cursor
            && lead.len() < range.end
    });
    if is_prose {
        return (lead.len(), Vec::new());
    }

    let starts_line = lead.rsplit('\n').next().is_none_or(|line| line.trim().is_empty());
    let heads = course::heads().map(|head| head.0);
    let keywords = heads
        .filter(|word| starts_line || matches!(*word, "Alors" | "Faire"))
        .chain(course::inner().filter(|_| !starts_line));
    let own = synonyms.list.iter().map(|synonym| &*synonym.written);
    let plain = names.iter().copied().chain(own).chain(keywords).map(|word| (word, None));
    let all = plain.chain(Builtin::listed().map(|builtin| (builtin.name(), Some(builtin))));

    let typed = &before[lead.len()..];
    let (prefix, mut seen) = (fold(typed), std::collections::HashSet::new());
    let mut options: Vec<_> = all
        .filter(|(word, _)| seen.insert(*word) && fold(word).starts_with(&prefix))
        .map(|(word, builtin)| Completion {
            word: word.into(),
            signature: builtin.map(|builtin| builtin.signature()),
            summary: builtin.map(|builtin| builtin.summary()),
        })
        .collect();
    // A whole word comes first, so that accepting does not turn `Si` into `Sinon`.
    options.sort_by_key(|option| (option.word != typed, fold(&option.word) != prefix));
    if matches!(&options[..], [only] if only.word == typed) {
        options.clear();
    }
    (lead.len(), options)
}

pub(super) fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

#[cfg(test)]
mod tests {
    fn words(before: &str) -> Vec<String> {
        super::complete(before, "\nlongitude ← 2", &super::Synonyms::default())
            .options
            .into_iter()
            .map(|option| option.word)
            .collect()
    }

    #[test]
    fn the_programs_names_come_first_and_accents_are_free() {
        assert_eq!(words("x ← lon"), ["longitude", "Longueur"]);
        assert_eq!(words("ecr"), ["Écrire"]);
        assert_eq!(words("Si x > 1 Alo"), ["Alors"]);
    }

    #[test]
    fn a_whole_word_stays_as_it_is() {
        assert_eq!(words("Si"), ["Si", "Sinon", "SinonSi", "Sin"]);
        assert_eq!(words("x ← longitude"), [""; 0]);
    }

    #[test]
    fn prose_is_left_alone() {
        for before in ["// lon", "Écrire \"lon", "/* a\nlon"] {
            assert_eq!(words(before), [""; 0], "{before}");
        }
    }
}
