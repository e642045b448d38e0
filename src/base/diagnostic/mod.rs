//! Errors and warnings: data with a stable code, and their French wording, grouped by phase.

mod backtrace;
mod blocks;
mod budget;
mod code;
mod fault;
mod names;
mod runtime;
mod source;
mod syntax;
mod terms;
mod warning;

pub use backtrace::Backtrace;
pub use blocks::{BlockError, BlockKind};
pub use budget::{BudgetStop, Busy, Cause, Remedy};
pub use code::Code;
pub use fault::{DataError, Fallible, Fault};
pub use names::{Alone, Departure, NameError};
pub use source::{DirectiveError, SourceError};
pub use syntax::{Expected, SyntaxError};
pub use terms::{LeafName, Sample, Sort, TypeName, Wanted};
pub use warning::Warning;

use crate::base::source::Span;

#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub severity: Severity,
    pub code: Code,
    /// `None` when it is about a whole file.
    pub span: Option<Span>,
    /// What is wrong, in the program's own names and values.
    pub message: String,
    /// More facts, such as the calls in progress.
    pub notes: Vec<String>,
    /// What to do about it.
    pub help: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning,
}

/// A problem that can be put into words.
pub trait Wording: Sized {
    fn word(self) -> Diagnostic;

    fn at(self, span: Span) -> Diagnostic {
        Diagnostic { span: Some(span), ..self.word() }
    }
}

impl Code {
    fn says(self, message: impl Into<String>) -> Diagnostic {
        Diagnostic {
            severity: self.severity(),
            code: self,
            span: None,
            message: message.into(),
            notes: Vec::new(),
            help: None,
        }
    }
}

impl Diagnostic {
    fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// On one line.
    pub fn with_help(&self) -> String {
        format!("{} {}", self.message, self.help.as_deref().unwrap_or_default())
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// The same problem in a routine of the REPL, where a later entry may still define what it
    /// lacks.
    pub fn awaiting_definition(self) -> Self {
        if self.code != Code::UnknownFunction {
            return self;
        }
        let warning = Code::FunctionToCome.says(self.message);
        Self { span: self.span, ..warning.help("Définissez-la avant d'appeler celle-ci.") }
    }
}
