//! The files that a submission may read: the model's data, then its own. Never a program, unless
//! the model includes it.

use std::rc::Rc;

use super::scan::is_feedback;
use super::work::Work;
use super::worksheet::Worksheet;
use crate::base::diagnostic::DataError;
use crate::base::files::{Conf, Files};
use crate::teach::handle::FileHandle;
use crate::teach::marking::sheet;

/// The extensions of the files that a submission may read beside the model, without the model
/// reading them too.
const DATA: [&str; 4] = ["txt", "csv", "tsv", "dat"];

#[derive(Clone)]
pub struct ModelFiles<F> {
    pub model: F,
    /// The model's folder, links resolved.
    pub folder: F,
    /// The files that the model has read or included, links resolved.
    pub data: Vec<F>,
    pub conf: Option<Conf>,
}

impl<F: FileHandle> ModelFiles<F> {
    pub(super) fn for_submission(&self, submission: &F) -> Rc<dyn Files> {
        Rc::new(SubmissionFiles { shared: self.clone(), submission: submission.clone() })
    }

    fn allows(&self, file: &F) -> bool {
        let is_teachers = file.names().starts_with(&self.folder.names());
        let is_data = || {
            (!is_teachers || file.has_extension(&DATA))
                && !file.holds_code()
                && !is_feedback(file)
                && !Work::is_in(file)
                && !file.start().is_some_and(|text| holds_marks(&text))
        };
        Some(file) != self.model.resolved().as_ref() && (self.data.contains(file) || is_data())
    }
}

fn holds_marks(text: &str) -> bool {
    sheet::is_ours(text) || Worksheet::read(text.as_bytes()).is_ok()
}

struct SubmissionFiles<F> {
    shared: ModelFiles<F>,
    submission: F,
}

impl<F: FileHandle> Files for SubmissionFiles<F> {
    fn read(&self, name: &str) -> Result<Vec<u8>, DataError> {
        let model = &self.shared.model;
        let program = if model.locate(name).is_ok() { model } else { &self.submission };
        if self.shared.allows(&program.locate(name)?) {
            program.files().read(name)
        } else {
            Err(DataError::Withheld)
        }
    }

    fn conf(&self) -> Option<Conf> {
        self.shared.conf.clone().or_else(|| self.submission.files().conf())
    }
}
