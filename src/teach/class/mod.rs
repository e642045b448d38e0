//! Marks all that a class handed in.

mod feedback_files;
mod model_files;
mod scan;
mod submissions;

pub use self::feedback_files::feedback_files;
pub use self::model_files::ModelFiles;
pub use self::scan::is_feedback;
pub use self::submissions::{Submission, Submissions};
use super::handle::FileHandle;
use super::marking::{Mark, Model, feedback};
use crate::base::french::printable;
use crate::base::source::Sources;
use crate::compile::session::{Mode, Settings};

/// The mark of a submission, and the feedback for its student.
pub fn mark<F: FileHandle>(
    Submission { file, student, lack, .. }: &Submission<F>,
    model: &Model,
    shared: &ModelFiles<F>,
    settings: Settings,
) -> (Mark, String) {
    // The student is shown a file's name, not the teacher's folders.
    let name = printable(&file.name());
    let (mark, sources) = if let Some(lack) = lack {
        (Mark::missing(file.shown(), model.cases().count(), lack.clone()), Sources::default())
    } else {
        let files = shared.for_submission(file);
        let mut figure = file.load(files, model.settings(settings), Mode::Submission);
        let mark = model.mark(&figure);
        figure.rename(name.clone());
        (mark, figure.sources)
    };
    let text = feedback::text(&mark, &name, &sources);
    (Mark { student: printable(student), ..mark }, text)
}

/// Notes that a student has several marks, as the teacher must choose among them.
pub fn note_several_files(marks: &mut [Mark]) {
    for own in marks.chunk_by_mut(|first, second| first.student == second.student) {
        let note =
            (own.len() > 1).then(|| format!("{} fichiers sont rendus sous ce nom", own.len()));
        own.iter_mut().for_each(|mark| mark.notes.extend(note.clone()));
    }
}
