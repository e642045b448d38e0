//! What there is to say of the word under the pointer.

use super::analysis::Analysis;
use super::symbols::{Meaning, Symbol};
use crate::base::french::{printable, quote};
use crate::base::source::Span;
use crate::syntax::lessons::{self, Lesson};
use crate::syntax::survey::Kind;

/// Lines of a comment that are shown.
const COMMENT_LINES: usize = 12;

pub struct Hover {
    pub span: Span,
    pub code: String,
    /// Plain text.
    pub prose: String,
}

impl Analysis {
    pub fn hover(&self, offset: usize) -> Option<Hover> {
        let taught = |span, lesson: Lesson| Hover {
            span,
            code: lesson.form.into(),
            prose: lesson.summary.into(),
        };
        let keywords = &self.surveys.last()?.keywords;
        let is_under = |span: Span| span.touches(offset) && offset < span.end as usize;
        if let Some(&(span, lesson)) = keywords.iter().find(|(span, _)| is_under(*span)) {
            return Some(taught(span, lesson));
        }
        match self.mention_at(offset)? {
            (span, Meaning::Own(symbol)) => {
                let (code, prose) = self.describe(&self.symbols.all[symbol]);
                Some(Hover { span, code, prose })
            }
            (span, Meaning::Builtin(builtin)) => Some(Hover {
                span,
                code: builtin.signature.into(),
                prose: format!("Fonction prédéfinie : {}.", builtin.summary),
            }),
            (span, Meaning::Unknown) => {
                Some(taught(span, lessons::on(self.figure.sources.slice(span), &self.vocabulary)?))
            }
        }
    }

    /// As code, then in words.
    pub fn describe(&self, symbol: &Symbol) -> (String, String) {
        let sources = &self.figure.sources;
        let first_line = |span| {
            printable(&sources.slice(span).lines().next().unwrap_or_default().replace('\t', " "))
        };
        let code = match (symbol.kind, symbol.header) {
            (Kind::Routine, Some(header)) => {
                printable(&Vec::from_iter(sources.slice(header).split_whitespace()).join(" "))
            }
            (Kind::Parameter, _) => symbol.name.clone(),
            _ if symbol.is_declared => first_line(symbol.around),
            _ => symbol.name.clone(),
        };
        let routine = symbol.header.map(|header| quote(&printable(&sources.excerpt(header))));
        let nature = match (symbol.kind, routine) {
            (Kind::Parameter, Some(routine)) => format!("Paramètre de {routine}."),
            (Kind::Variable, Some(routine)) => format!("Variable de {routine}."),
            (Kind::Variable, None) => "Variable du programme principal.".into(),
            (Kind::Field, _) => "Champ d'un enregistrement.".into(),
            _ => self.comment_on(symbol),
        };
        let line = sources.line(symbol.definition);
        let origin = line.file.is_some().then(|| format!("Voir la ligne {line}."));
        (code, Vec::from_iter([nature].into_iter().chain(origin)).join(" ").trim().into())
    }

    /// The comment just above its definition, or else just under a routine's header.
    fn comment_on(&self, symbol: &Symbol) -> String {
        let source = self.figure.sources.of(symbol.around);
        let comment = |number| {
            let text = source.line(number)?.trim().strip_prefix("//")?;
            (!text.starts_with('@')).then(|| printable(text.trim()))
        };
        let first = source.line_number(symbol.around.start);
        let mut lines = Vec::from_iter((1..first).rev().map_while(comment));
        lines.reverse();
        if let Some(header) = symbol.header.filter(|_| lines.is_empty()) {
            lines.extend((source.line_number(header.end) + 1..).map_while(comment));
        }
        lines.truncate(COMMENT_LINES);
        lines.join(" ")
    }
}
