//! Marks all that a class handed in.

mod feedback_files;
mod handed;
mod model_files;
mod scan;
mod submissions;
pub mod worksheet;

use std::collections::HashMap;

pub use self::handed::Handed;
pub use self::model_files::ModelFiles;
pub use self::scan::is_feedback;
pub use self::submissions::{Submission, Submissions};
use super::doubt::Doubt;
use super::handle::FileHandle;
use super::marking::decisions::Decisions;
use super::marking::{Grade, Mark, Model, feedback};
use crate::base::french::{list, printable, quote};
use crate::base::source::Sources;
use crate::compile::session::{Mode, Settings};

/// The mark of one file, with what its feedback needs.
pub struct Marked {
    mark: Mark,
    /// The student is shown a file's name, not the teacher's folders.
    name: String,
    sources: Sources,
}

impl Marked {
    pub fn new<F: FileHandle>(
        Submission { file, student, participant, lack }: &Submission<F>,
        model: &Model,
        shared: &ModelFiles<Handed<F>>,
        settings: Settings,
    ) -> Self {
        let name = printable(&file.name());
        let (mut mark, sources) = if let Some(lack) = lack {
            (Mark::missing(file.shown(), model.cases().count(), lack.clone()), Sources::default())
        } else {
            let files = shared.for_submission(file);
            let mut figure = file.load(files, model.settings(settings), Mode::Submission);
            let mut mark = model.mark(&figure);
            // A greeting, or the editor's own changes, may be all that is wrong with it.
            if file.is_online_text() && figure.first_error().is_some() {
                let what = "un texte en ligne qui ne se lit pas comme un programme";
                mark.doubt_its_failures(&Doubt::about_code(figure.text(), what, String::new()));
            }
            figure.rename(name.clone());
            (mark, figure.sources)
        };
        (mark.student, mark.id) = (printable(student), participant.clone());
        Self { mark, name, sources }
    }
}

#[derive(Default)]
pub struct Class {
    pub files: Vec<Marked>,
}

impl Class {
    pub fn settle(&mut self, decisions: &Decisions) {
        self.files.iter_mut().for_each(|file| file.mark.settle(decisions));
    }

    /// A mark for each file, except that a student of Moodle's only has that of their best.
    pub fn marks(&self) -> Vec<Mark> {
        let mut marks = Vec::from_iter(self.rows().map(|(best, others)| {
            let mut mark = best.mark.clone();
            let other = |it: &&Marked| match it.mark.is_given() {
                true => format!("{} ({}/{})", quote(&it.name), it.mark.passed, it.mark.cases),
                false => quote(&it.name),
            };
            if mark.is_given() && !others.is_empty() {
                let others = list(others.iter().map(other));
                mark.notes.push(format!(
                    "la note est celle de {}, et non de {others}",
                    quote(&best.name)
                ));
            }
            mark
        }));
        for own in marks.chunk_by_mut(|first, second| first.student == second.student) {
            let note =
                (own.len() > 1).then(|| format!("{} fichiers sont rendus sous ce nom", own.len()));
            own.iter_mut().for_each(|mark| mark.notes.extend(note.clone()));
        }
        marks
    }

    /// The name and the text of each file of feedback, given its [`Self::marks`].
    pub fn feedback(&self, marks: &[Mark]) -> Vec<(String, String)> {
        let texts = self
            .rows()
            .zip(marks)
            .map(|((it, _), mark)| feedback::text(mark, &it.name, &it.sources));
        feedback_files::names(marks.iter()).into_iter().zip(texts).collect()
    }

    /// The file that gives each mark, with the same student's others.
    fn rows(&self) -> impl Iterator<Item = (&Marked, Vec<&Marked>)> {
        let (mut rows, mut ranks) = (Vec::<Vec<&Marked>>::new(), HashMap::new());
        for file in &self.files {
            let id = file.mark.id.as_ref().map(|participant| &participant.id);
            let rank = id.map_or(rows.len(), |id| *ranks.entry(id).or_insert(rows.len()));
            rows.resize(rows.len().max(rank + 1), Vec::new());
            rows[rank].push(file);
        }
        rows.into_iter().map(|mut files| {
            // A file that may yet be the best is the one to read.
            let merit = |Marked { mark, .. }: &Marked| {
                let points =
                    [mark.points(|it| it != Grade::Failed), mark.points(|it| it == Grade::Ok)];
                (mark.is_given(), points.map(f64::to_bits))
            };
            files.sort_by_key(|file| std::cmp::Reverse(merit(file)));
            (files.remove(0), files)
        })
    }
}
