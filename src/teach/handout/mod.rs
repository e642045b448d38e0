//! Checks a Markdown text: its marked passages must be what their commands give.

mod command;
mod figures;
mod live;
mod markers;
mod passages;
mod printing;
mod questions;

use std::collections::BTreeSet;

pub use self::live::Live;
pub use self::markers::{Filled, MarkerRunner, locate};
pub use self::passages::{Markers, Passage, Printed, find};
use super::handle::FileHandle;
use super::verify::{Change, Finding, Kind, Verdict, diff};
use crate::base::french::{count, list, printable, quote};
use crate::base::source::Decoded;

/// What starts the summary of a passage that is filled for the first time.
pub const EMPTY: &str = "vide → ";
const NO_PASSAGE: &str = "Ce document n'a aucun passage marqué, comme « <!-- algo: steps \
                          FIGURE.algo -->…<!-- /algo --> » : il n'y a rien à vérifier.";
const NOT_ENCODABLE: &str = "Pour que ce document puisse être mis à jour, enregistrez-le en UTF-8.";

/// Whether a document asks to be checked.
pub fn has_markers(bytes: &[u8]) -> bool {
    !passages::find(&Decoded::new(bytes).text).is_ok_and(|markers| markers.passages.is_empty())
}

/// The verdict on the runner's document, and its new bytes if it may be brought up to date.
pub fn judge<F: FileHandle>(
    bytes: &[u8],
    mut runner: MarkerRunner<F>,
) -> (Verdict, Option<Vec<u8>>) {
    let name = runner.document.shown();
    let verdict =
        |status, message| Verdict { kind: Kind::Handout, ..Verdict::new(&name, status, message) };
    let document = Decoded::new(bytes);
    let Markers { passages, indented, .. } = match passages::find(&document.text) {
        Ok(markers) if !markers.passages.is_empty() => markers,
        Ok(_) => return (verdict(Finding::Error, Some(NO_PASSAGE.into())), None),
        Err((line, mistake)) => {
            return (verdict(Finding::Error, Some(format!("ligne {line} : {mistake}"))), None);
        }
    };
    let Refreshed { text, changes, mut errors, rejected } =
        refresh(&document.text, &passages, &mut runner);
    let refreshed = if changes.is_empty() { None } else { document.with_text(&text) };
    errors.extend((!changes.is_empty() && refreshed.is_none()).then(|| NOT_ENCODABLE.into()));

    let verdict = match (&errors[..], &changes[..]) {
        ([], []) => {
            let ignored = indented.iter().map(|line| {
                format!(
                    "\nLigne {line}, une marque n'est pas vérifiée : son retrait en fait du code."
                )
            });
            let checked = format!("{} à jour.", count(passages.len(), "passage"));
            verdict(Finding::Ok, Some(checked + &ignored.collect::<String>()))
        }
        ([], _) => {
            let stale = verdict(Finding::Changed, None);
            let message = match rejected.is_empty() {
                true => format!("Pour le mettre à jour : {}", stale.update_command()),
                false => format!(
                    "Il ne sera pas mis à jour tant qu'une affirmation sera fausse dans {}.",
                    list(rejected.iter().map(|name| quote(name)))
                ),
            };
            Verdict { message: Some(message), changes, ..stale }
        }
        _ => Verdict { changes, ..verdict(Finding::Error, Some(errors.join("\n"))) },
    };
    let is_sound = errors.is_empty() && rejected.is_empty();
    (verdict, if is_sound { refreshed } else { None })
}

#[derive(Default)]
struct Refreshed {
    /// The document as it should be.
    text: String,
    changes: Vec<Change>,
    /// A message for each marker that fails.
    errors: Vec<String>,
    /// The figures that a change comes from, although one of their claims is false.
    rejected: BTreeSet<String>,
}

fn refresh<F: FileHandle>(
    text: &str,
    passages: &[Passage],
    runner: &mut MarkerRunner<F>,
) -> Refreshed {
    let (mut refreshed, mut from) = (Refreshed::default(), 0);
    for passage in passages {
        let (place, present) = (passage.place(), &text[passage.range.clone()]);
        match runner.fill(passage, text) {
            Err(reason) => refreshed.errors.push(format!("{place}\n  {reason}")),
            Ok(Filled { is_stale: false, .. }) => {}
            Ok(Filled { text: filled, .. }) => {
                refreshed.changes.push(change(place, passage, present, &filled));
                refreshed.rejected.extend(runner.rejected_figures());
                refreshed.text.extend([&text[from..passage.range.start], &filled]);
                from = passage.range.end;
            }
        }
    }
    refreshed.text += &text[from..];
    refreshed
}

fn change(place: String, passage: &Passage, old: &str, new: &str) -> Change {
    let [old, new] =
        [old, new].map(|text| Vec::from_iter(passage.lines(text).into_iter().map(String::from)));
    let (summary, diff) = match (&old[..], &new[..]) {
        ([], _) => (format!("{EMPTY}{}", count(new.len(), "ligne")), Vec::new()),
        ([old], [new]) => (printable(&format!("{} → {}", quote(old), quote(new))), Vec::new()),
        _ => ("ce passage a changé".into(), diff("passage", &old, &new)),
    };
    Change {
        case: place,
        summary: vec![summary],
        line: Some(passage.line),
        diff,
        ..Change::default()
    }
}
