//! Brings a program to the course's spelling, and checks that it still means the same.

use super::listing::{self, Row, Style};
use crate::run::{Figure, Written};

/// The error is in French.
pub fn format(written: Written, is_ascii: bool) -> Result<String, String> {
    let (figure, meaning) = (written.figure, written.program.meaning());
    let is_same = |other: &Figure| {
        other.written().is_some_and(|other| other.program.meaning() == meaning)
            && (other.budget, other.seed) == (figure.budget, figure.seed)
    };
    // A `Début` changes how the lines above it are read.
    let texts = [false, true].into_iter().map(|is_unframed| {
        let rows = listing::rows(written, figure.sources.first(), Style { is_ascii, is_unframed });
        String::from_iter(rows.iter().map(Row::text))
    });
    let mut kept = texts.filter(|text| *text == figure.text() || is_same(&figure.retyped(text)));
    kept.next().ok_or_else(|| {
        "Dans l'écriture du cours, ce programme changerait de sens, sans doute parce qu'un de ses \
         noms est aussi un mot du langage. Il est laissé tel quel."
            .into()
    })
}
