//! How a run ended.

use std::rc::Rc;

use serde::Serialize;

use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::files::Files;
use crate::base::saved::Saving;
use crate::value::canvas::Canvas;
use crate::value::files::Contents;

#[derive(Debug)]
pub struct Conclusion {
    pub ending: Ending,
    pub steps: u64,
    /// Calls of the program's own routines.
    pub calls: u64,
    pub warnings: Vec<Diagnostic>,
    /// Empty if the run did not keep it.
    pub output: String,
    pub canvas: Canvas,
    /// The files that it wrote and that are worth keeping, by name.
    pub written: Vec<(Rc<str>, Rc<Contents>)>,
}

#[derive(Debug)]
pub enum Ending {
    Done,
    /// The observer or the host stopped it, and knows why.
    Stopped,
    Failed(Diagnostic),
    /// The user stopped it.
    Interrupted(Diagnostic),
    Budget {
        message: Diagnostic,
        /// The cause, as JSON names it.
        cause: &'static str,
        /// The steps that it takes in all, if it was seen to finish.
        needs: Option<u64>,
        /// The budget that the message suggests.
        advised: Option<u64>,
    },
}

/// The three ways in which a run can end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Status {
    /// It reached its end.
    Ok,
    /// It has an error, found before or while running.
    Error,
    /// Its step budget ran out.
    Budget,
}

impl Status {
    /// The status, as JSON and CSV spell it.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Ok => "ok",
            Self::Error => "error",
            Self::Budget => "budget",
        }
    }
}

impl Conclusion {
    pub fn status(&self) -> Status {
        match self.ending {
            Ending::Done | Ending::Stopped => Status::Ok,
            Ending::Failed(_) | Ending::Interrupted(_) => Status::Error,
            Ending::Budget { .. } => Status::Budget,
        }
    }

    /// What to tell the user about a run that did not reach its end.
    pub fn stop(&self) -> Option<&Diagnostic> {
        match &self.ending {
            Ending::Done | Ending::Stopped => None,
            Ending::Failed(message)
            | Ending::Interrupted(message)
            | Ending::Budget { message, .. } => Some(message),
        }
    }

    /// How to keep the files that it wrote, among those of its program. The error is in French.
    pub fn saving(&self, files: &dyn Files) -> Result<Saving<'_>, String> {
        let written = self.written.iter().map(|(name, contents)| (&**name, &*contents.text));
        Saving::plan(files, &Vec::from_iter(written))
    }

    /// Whether a `Lire` found nothing left.
    pub fn lacks_input(&self) -> bool {
        self.stop().is_some_and(|stop| stop.code == Code::NoMoreInput)
    }

    /// Whether a warning only foretold the error that ended it.
    pub fn fulfils(&self, warning: &Diagnostic) -> bool {
        warning.code == Code::Forecast
            && matches!(&self.ending, Ending::Failed(error) if error.span == warning.span)
    }

    /// The warnings, then what ended it.
    pub fn diagnostics(&self) -> impl Iterator<Item = &Diagnostic> {
        self.warnings.iter().chain(self.stop())
    }
}
