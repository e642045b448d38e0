//! What a class was asked to do: one exercise, or a chapter.

use super::chapter::Chapter;
use super::exercise::Exercise;
use super::handed::Handed;
use super::submissions::Submission;
use super::work::Work;
use crate::base::french::{printable, shorten};
use crate::base::source::{Sources, normalize};
use crate::compile::session::Settings;
use crate::run::Figure;
use crate::teach::doubt::Doubt;
use crate::teach::handle::FileHandle;
use crate::teach::marking::{Mark, Replay};

const NAME_WIDTH: usize = 80;

pub enum Assignment<F> {
    Exercise(Box<Exercise<F>>),
    Chapter(Chapter<F>),
}

/// The mark of one file, with what its feedback needs.
pub struct Marked {
    pub mark: Mark,
    /// The mark before any of the teacher's decisions, which may be taken back.
    pub(super) unsettled: Mark,
    /// The student is shown a file's name, not the teacher's folders.
    pub(super) name: String,
    pub(super) sources: Sources,
}

impl<F: FileHandle> Assignment<F> {
    /// The error and the remarks are in French.
    pub fn read(file: &F, settings: Settings, remarks: &mut Vec<String>) -> Result<Self, String> {
        match file.is_document() {
            true => Chapter::read(file, settings, remarks).map(Self::Chapter),
            false => Exercise::read(file, settings, remarks).map(|it| Self::Exercise(it.into())),
        }
    }

    /// The names of the cases that count towards a mark.
    pub fn cases(&self) -> Vec<String> {
        match self {
            Self::Exercise(exercise) => exercise.model.cases().map(String::from).collect(),
            Self::Chapter(chapter) => chapter.cases(),
        }
    }

    /// The teacher's files that it is made of, links resolved.
    pub fn files(&self) -> Vec<F> {
        match self {
            Self::Exercise(exercise) => exercise.files().collect(),
            Self::Chapter(chapter) => chapter.files(),
        }
    }

    pub fn mark(&self, submission: &Submission<F>) -> Marked {
        let file = &submission.file;
        match self {
            _ if let Some(lack) = &submission.lack => self.unmarked(submission, lack),
            Self::Exercise(_) if Work::is_in(file) => {
                let reason = "c'est le travail d'un chapitre : corrigez-le avec ce chapitre";
                self.unmarked(submission, reason)
            }
            Self::Exercise(exercise) => {
                let mut figure = exercise.load(file);
                let mut mark = exercise.model.mark(&figure);
                // A greeting, or the editor's own changes, may be all that is wrong with it.
                if file.is_online_text() && figure.first_error().is_some() {
                    let what = "un texte en ligne qui ne se lit pas comme un programme";
                    mark.doubt_its_failures(&Doubt::about_code(figure.text(), what, String::new()));
                }
                figure.rename(printable(&file.name()));
                Marked { sources: figure.sources, ..Marked::new(submission, mark, "") }
            }
            Self::Chapter(chapter) => match chapter.work(file) {
                Ok(work) => Marked::new(submission, chapter.mark(file, &work), &work.name),
                Err(reason) => self.unmarked(submission, &reason),
            },
        }
    }

    /// What stands for the mark of a file that has none. `reason` is in French.
    pub fn unmarked(&self, submission: &Submission<F>, reason: &str) -> Marked {
        let mark = Mark::missing(submission.file.shown(), self.cases().len(), reason.into());
        Marked::new(submission, mark, "")
    }

    /// The programs that a file holds, each with a title if there may be several.
    pub fn programs(&self, file: &Handed<F>) -> Vec<(String, Figure)> {
        match self {
            Self::Exercise(exercise) => vec![(String::new(), exercise.load(file))],
            Self::Chapter(it) => it.work(file).map_or(Vec::new(), |work| it.programs(file, &work)),
        }
    }

    /// One case as a program, and the submission as it ran. `None` for a question.
    pub fn replay(&self, file: &Handed<F>, rank: usize) -> Option<(Replay, Figure)> {
        let (exercise, rank, figure) = match self {
            Self::Exercise(exercise) => (&**exercise, rank, exercise.load(file)),
            Self::Chapter(chapter) => chapter.case(rank, file, &chapter.work(file).ok()?)?,
        };
        Some((exercise.model.replay(rank, &figure)?, figure))
    }
}

impl Marked {
    /// The name that a student has `signed` with only gives way to Moodle's.
    fn new<F: FileHandle>(submission: &Submission<F>, mut mark: Mark, signed: &str) -> Self {
        let Submission { file, student, participant, .. } = submission;
        mark.student = match signed.trim() {
            name if name.is_empty() || participant.is_some() => printable(student),
            name => shorten(&printable(&normalize(name)), NAME_WIDTH),
        };
        mark.id = participant.clone();
        let (name, sources) = (printable(&file.name()), Sources::default());
        Self { unsettled: mark.clone(), mark, name, sources }
    }
}
