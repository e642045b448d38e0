//! What a folder's `algo.conf` sets. A program's own directives win over it.

use crate::base::diagnostic::{Diagnostic, DirectiveError, SourceError, Wording};
use crate::base::files::Conf;
use crate::base::french::{printable, quote};
use crate::base::limits;
use crate::base::source::{self, Source};
use crate::syntax::directives::{Budget, Directives};
use crate::syntax::{self, Closers, Notation, Synonyms, Vocabulary};

/// The directive that makes all the declared variables of a main program global.
pub const ALL_GLOBAL: &str = "//@ variables : globales";

#[derive(Clone, Debug, Default)]
pub struct Defaults {
    pub budget: Option<Budget>,
    pub seed: Option<u64>,
    pub first_index: Option<i64>,
    pub notation: Option<Notation>,
    pub makes_globals: bool,
    pub synonyms: Synonyms,
}

impl Defaults {
    /// The error has no place in the program: its message names the file and the line.
    pub fn read(conf: Option<&Conf>) -> Result<Self, Box<Diagnostic>> {
        let Some(Conf { name, bytes }) = conf else { return Ok(Self::default()) };
        let in_file = |error: Diagnostic, line: String| {
            let message = format!("Dans {}{line} : {}", quote(&printable(name)), error.message);
            Box::new(Diagnostic { message, span: None, mends: Vec::new(), ..error })
        };
        let bytes =
            bytes.as_ref().map_err(|reason| SourceError::CannotRead(reason.clone()).word())?;
        let text = match bytes.len() {
            ..=limits::SOURCE_BYTES => source::decode(bytes).map_err(SourceError::NotText),
            _ => Err(SourceError::TooLarge),
        };
        let source = Source::detached(&text.map_err(|error| in_file(error.word(), String::new()))?);
        let parsed = syntax::parse(&source, Vocabulary::default(), Closers::Required);
        let makes_globals = parsed.directives.makes_globals();
        let Directives {
            budget,
            seed,
            first_index,
            notation,
            other_lines,
            inclusions,
            displayed,
            ..
        } = parsed.directives;
        let misplaced = parsed.first_line.into_iter().chain(other_lines.first().copied());
        let misplaced = misplaced.chain(inclusions.iter().chain(&displayed).map(|(_, span)| *span));
        let misplaced = misplaced.map(|span| DirectiveError::NotASetting.at(span));
        let errors = misplaced.chain(parsed.problems.into_iter().filter(Diagnostic::is_error));
        if let Some(error) =
            errors.min_by_key(|error| error.span.map(|span| source.line_number(span.start)))
        {
            let line = source.line_number(error.span.unwrap_or_default().start);
            return Err(in_file(error, format!(", ligne {line}")));
        }
        let first_index = first_index.map(|(first, _)| first);
        Ok(Self { budget, seed, first_index, notation, makes_globals, synonyms: parsed.synonyms })
    }

    /// Gives its settings to a program that has none of its own.
    pub fn complete(&self, directives: &mut Directives) {
        directives.budget = directives.budget.or(self.budget);
        directives.seed = directives.seed.or(self.seed);
        // The folder's indices may only be those of its notation.
        let has_left = directives.notation.zip(self.notation).is_some_and(|(own, it)| own != it);
        let first_index = self.first_index.filter(|_| !has_left);
        directives.first_index = directives.first_index.or(first_index.map(|first| (first, None)));
        directives.notation = directives.notation.or(self.notation);
        directives.globals = directives.globals.or(self.makes_globals.then_some((true, None)));
    }

    /// As a file that sets the same.
    pub fn text(&self) -> String {
        let settings = [
            self.budget.map(|budget| format!("//@ budget : {budget}")),
            self.seed.map(|seed| format!("//@ graine : {seed}")),
            self.first_index.map(|first| format!("//@ indices : {first}")),
            self.notation.map(Notation::directive),
            self.makes_globals.then(|| ALL_GLOBAL.into()),
        ];
        let synonyms = self.synonyms.list.iter().map(ToString::to_string);
        settings.into_iter().flatten().chain(synonyms).map(|line| line + "\n").collect()
    }
}
