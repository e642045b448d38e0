//! Marks all that a class handed in.

mod assignment;
mod chapter;
mod exercise;
mod feedback_files;
mod handed;
mod model_files;
mod scan;
mod submissions;
mod work;
pub mod worksheet;

use std::collections::HashMap;

pub use self::assignment::{Assignment, Marked};
pub use self::exercise::Exercise;
pub use self::handed::Handed;
pub use self::scan::is_feedback;
pub use self::submissions::{Submission, Submissions};
use super::marking::decisions::Decisions;
use super::marking::{Mark, feedback};
use crate::base::french::{list, quote};

#[derive(Default)]
pub struct Class {
    pub files: Vec<Marked>,
}

impl Class {
    pub fn settle(&mut self, decisions: &Decisions) {
        for Marked { mark, unsettled, .. } in &mut self.files {
            mark.clone_from(unsettled);
            mark.settle(decisions);
        }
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
        let mut times = HashMap::<String, usize>::new();
        marks.iter().for_each(|mark| *times.entry(mark.student.clone()).or_default() += 1);
        for mark in marks.iter_mut().filter(|mark| times[&mark.student] > 1) {
            mark.notes.push(format!("{} fichiers sont rendus sous ce nom", times[&mark.student]));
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
            files.sort_by_key(|file| std::cmp::Reverse(file.mark.merit()));
            (files.remove(0), files)
        })
    }
}
