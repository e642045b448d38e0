//! Errors and warnings: each with a stable code and its French wording, grouped by phase.

mod backtrace;
mod blocks;
mod budget;
mod code;
mod copies;
mod culprits;
mod data;
mod doubt;
mod export;
mod files;
mod forecast;
mod inclusion;
mod loops;
mod mend;
mod names;
mod notation;
mod pointers;
mod repair;
mod runtime;
mod source;
mod syntax;
mod terms;
mod warning;

pub use backtrace::Backtrace;
pub use blocks::{BlockError, BlockKind, BlockWarning};
pub use budget::{BudgetStop, Busy, Cause, LoopHeader, Movement, Remedy};
pub use code::Code;
pub use copies::Lost;
pub use data::DataError;
pub use doubt::Doubt;
pub use export::Untranslatable;
pub use files::FileFault;
pub use forecast::Forecast;
pub use inclusion::InclusionError;
pub use loops::BadFor;
pub use mend::{Edit, Mend};
pub use names::{Alone, Departure, NameError};
pub use notation::NotationProblem;
pub use pointers::PointerFault;
pub use repair::Slip;
pub use runtime::{Fallible, Fault};
pub use source::{DirectiveError, SourceError};
pub use syntax::{Expected, SyntaxError};
pub use terms::{Leaf, Sample, Sort, TypeName, Wanted};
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
    pub mends: Vec<Mend>,
    /// The values that an error met while running is about, as a snapshot keeps them.
    pub culprits: Box<str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning,
    /// Nothing is wrong: it tells how the text was read.
    Note,
}

impl Severity {
    /// As JSON and style sheets call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Note => "note",
        }
    }
}

/// A problem that can be put into words.
pub trait Wording: Sized {
    fn word(self) -> Diagnostic;

    fn at(self, span: Span) -> Diagnostic {
        Diagnostic { span: Some(span), ..self.word() }
    }
}

/// Defines an enum of problems, each beside its wording, which uses its fields by their names.
/// A method after the enum's name gives the [`Diagnostic::culprits`].
macro_rules! problems {
    ($(#[$about:meta])* pub enum $name:ident $(with $culprits:ident)? {$(
        $(#[$doc:meta])*
        $variant:ident $({ $($field:ident: $ty:ty),* $(,)? })? $(($($item:ident: $of:ty),*))?
            => $wording:expr,
    )*}) => {
        $(#[$about])*
        #[derive(Debug)]
        pub enum $name {
            $($(#[$doc])* $variant $({ $($field: $ty),* })? $(($($of),*))?,)*
        }

        impl super::Wording for $name {
            fn word(self) -> super::Diagnostic {
                $(let $culprits = self.$culprits().into();)?
                let worded = match self {
                    $(Self::$variant $({ $($field),* })? $(($($item),*))? => $wording,)*
                };
                super::Diagnostic { $($culprits,)? ..worded }
            }
        }
    };
}

use problems;

impl Wording for Diagnostic {
    fn word(self) -> Diagnostic {
        self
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
            mends: Vec::new(),
            culprits: Box::default(),
        }
    }
}

impl Diagnostic {
    fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    fn note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    /// The message and its help, on one line.
    pub fn with_help(&self) -> String {
        format!("{} {}", self.message, self.help.as_deref().unwrap_or_default())
    }

    /// Whether a browser's stack has stopped a run that the command would have gone on with.
    pub fn is_due_to_the_browser(&self) -> bool {
        self.code == Code::TooManyCalls && self.message.contains(runtime::BROWSER_STACK)
    }

    pub fn is_within(&self, span: Span) -> bool {
        self.span.is_some_and(|own| span.contains(own))
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// Whether more lines may be all that it takes.
    pub fn lacks_closer(&self) -> bool {
        self.code == Code::UnclosedBlock
    }

    /// Turns an error into a warning, given before the run that would meet it.
    pub fn foreseen(self) -> Self {
        Self { severity: Severity::Warning, code: Code::Forecast, ..self }
    }

    /// Softens a problem in a routine of the REPL, where a later entry may still define what it
    /// lacks.
    pub fn awaiting_definition(self) -> Self {
        if self.code != Code::UnknownFunction {
            return self;
        }
        let warning = Code::FunctionToCome.says(self.message);
        Self { span: self.span, ..warning.help("Définissez-la avant d'appeler celle-ci.") }
    }
}
