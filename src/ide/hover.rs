//! What there is to say of the word under the pointer.

use super::analysis::Analysis;
use crate::base::french::{printable, quote};
use crate::base::source::Span;
use crate::compile::symbols::{Meaning, Symbol, SymbolKind};
use crate::syntax::Vocabulary;
use crate::syntax::lessons::{self, Lesson};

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
        let tree = self.tree()?;
        if let Some((span, lesson)) = tree.tokens.lesson_at(offset) {
            return Some(taught(span, lesson));
        }
        let (span, meaning) = self.mention_at(offset)?;
        let (code, prose) = match (meaning, self.symbols.index(meaning)) {
            (_, Some(symbol)) => self.describe(&self.symbols.all[symbol]),
            (Meaning::Builtin(builtin), _) => (
                builtin.signature().into(),
                format!("Fonction prédéfinie : {}.", builtin.summary()),
            ),
            _ => {
                let vocabulary = Vocabulary::with(tree.synonyms.clone());
                return Some(taught(
                    span,
                    lessons::on(self.figure.sources.slice(span), &vocabulary)?,
                ));
            }
        };
        Some(Hover { span, code, prose })
    }

    /// As code, then in words.
    pub fn describe(&self, symbol: &Symbol) -> (String, String) {
        let sources = &self.figure.sources;
        let first_line = |span| {
            printable(&sources.slice(span).lines().next().unwrap_or_default().replace('\t', " "))
        };
        let code = match (symbol.kind, symbol.header) {
            (SymbolKind::Routine, Some(header)) => {
                printable(&Vec::from_iter(sources.slice(header).split_whitespace()).join(" "))
            }
            _ => symbol.declaration.map_or(symbol.name.to_string(), first_line),
        };
        let routine = symbol.header.map(|header| quote(&printable(&sources.excerpt(header))));
        let nature = match (symbol.kind, routine) {
            (SymbolKind::Parameter, Some(routine)) => format!("Paramètre de {routine}."),
            (SymbolKind::Variable, Some(routine)) => format!("Variable de {routine}."),
            (SymbolKind::Variable, None) => "Variable du programme principal.".into(),
            (SymbolKind::Field, _) => "Champ d'un enregistrement.".into(),
            _ => self.comment_on(symbol),
        };
        let line = sources.line(symbol.definition);
        let origin = line.file.is_some().then(|| format!("Voir la ligne {line}."));
        (code, Vec::from_iter([nature].into_iter().chain(origin)).join(" ").trim().into())
    }

    /// The comment just above its definition, or else just under a routine's header.
    fn comment_on(&self, symbol: &Symbol) -> String {
        let source = self.figure.sources.of(symbol.definition);
        let comment = |number| {
            let text = source.line(number)?.trim().strip_prefix("//")?;
            (!text.starts_with('@')).then(|| printable(text.trim()))
        };
        let first = source.line_number(symbol.definition.start);
        let mut lines = Vec::from_iter((1..first).rev().map_while(comment));
        lines.reverse();
        if let Some(header) = symbol.header
            && lines.is_empty()
        {
            lines.extend((source.line_number(header.end) + 1..).map_while(comment));
        }
        lines.truncate(COMMENT_LINES);
        lines.join(" ")
    }
}
