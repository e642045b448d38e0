//! Marks a class one file at a time, so that a page can show its progress.

use serde::{Deserialize, Serialize};

use crate::base::french::{count, decimal, shorten};
use crate::base::limits;
use crate::compile::session::Settings;
use crate::teach::class::worksheet::Worksheet;
use crate::teach::class::{Assignment, Class, Handed, Submission, Submissions};
use crate::teach::handle::FileHandle;
use crate::teach::marking::decisions::{Decisions, EXTENSION};
use crate::teach::marking::questions::{Question, gather};
use crate::teach::marking::{Grade, Mark, feedback, sheet};
use crate::teach::memory::InMemory;
use crate::web::bytes::Bytes;
use crate::web::program::Program;

const CRASHED: &str = "ce navigateur n'a pas pu essayer cette copie jusqu'au bout : lisez-la";

pub struct Marking {
    assignment: Assignment<InMemory>,
    handed: Vec<Submission<InMemory>>,
    class: Class,
    decisions_path: String,
    decisions: Decisions,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Roster {
    cases: Vec<String>,
    /// One for each file to mark.
    students: Vec<String>,
    remarks: Vec<String>,
    /// The file of the course that keeps the teacher's decisions.
    decisions_path: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Row {
    student: String,
    file: String,
    /// The grade of each case, and what is wrong there. There is none without a program.
    cases: Vec<(Grade, String)>,
    /// Its mark out of 20, or what stands for one.
    mark: String,
    notes: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Results {
    rows: Vec<Row>,
    /// Each heading, with its points.
    questions: Vec<(&'static str, Vec<OpenPoint>)>,
    summary: String,
    failures: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct OpenPoint {
    key: String,
    text: String,
    /// The ranks of the rows that raise it.
    rows: Vec<usize>,
}

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Deliverable {
    Sheet,
    Feedback,
    /// Moodle's, which comes with the request.
    Worksheet,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Delivered {
    file: Bytes,
    remarks: Vec<String>,
}

impl Marking {
    pub fn start(model: &InMemory, handed: &InMemory) -> Result<(Self, Roster), String> {
        let mut remarks = Vec::new();
        let assignment = Assignment::read(model, Settings::default(), &mut remarks)?;
        // The teacher's own files may lie in the folder that was dropped.
        let own = assignment.files();
        let is_own = |file: &InMemory| {
            own.iter().any(|it| (it.name(), it.bytes()) == (file.name(), file.bytes()))
                || file.start().is_some_and(|text| sheet::is_ours(&text))
        };
        let skipped = Vec::from_iter(handed.descendants().filter(is_own).map(Handed::as_it_is));
        let mut roots = Vec::from_iter(handed.entries()?.into_iter().map(Handed::open));
        roots.retain(|root| !skipped.contains(root));
        // Files that were picked one by one are sorted as those of a folder are.
        if roots.iter().all(|root| !root.is_folder() && root.refusal().is_none()) {
            roots = vec![Handed::as_it_is(handed.clone())];
        }
        let Submissions { handed, set_aside, failures } = Submissions::sort(&roots, &skipped);
        remarks.extend(failures);
        remarks.extend(skipped.iter().map(|file| {
            format!("« {} » n'est pas corrigé : c'est un de vos fichiers.", file.shown())
        }));
        let aside = Vec::from_iter(set_aside.iter().map(Handed::shown)).join(", ");
        remarks.extend((!aside.is_empty()).then(|| {
            format!("Laissé de côté, faute d'y voir un programme : {}.", shorten(&aside, 2000))
        }));
        let decisions_path = model.folder().child(&format!("{}.{EXTENSION}", model.stem())).path;
        let roster = Roster {
            cases: assignment.cases(),
            students: handed.iter().map(|it| it.student.clone()).collect(),
            remarks,
            decisions_path: decisions_path.clone(),
        };
        let (class, decisions) = Default::default();
        Ok((Self { assignment, handed, class, decisions_path, decisions }, roster))
    }

    pub fn read_decisions(&mut self, course: &InMemory) -> Result<(), String> {
        let decisions = Decisions::of(&course.child(&self.decisions_path))?;
        if decisions.text() != self.decisions.text() {
            self.class.settle(&decisions);
        }
        self.decisions = decisions;
        Ok(())
    }

    /// `has_crashed` if that file has ended an earlier instance of the module.
    pub fn mark_next(&mut self, has_crashed: bool) -> Result<Row, String> {
        let next = self.handed.get(self.class.files.len()).ok_or("Tout est corrigé.")?;
        let mut marked = match has_crashed {
            true => self.assignment.unmarked(next, CRASHED),
            false => self.assignment.mark(next),
        };
        marked.mark.settle(&self.decisions);
        Ok(Row::new(&self.class.files.push_mut(marked).mark))
    }

    pub fn results(&self) -> Results {
        let marks = self.class.marks();
        let names = Vec::from_iter(marks.iter().map(|mark| mark.student.clone()));
        let asked = |question: Question| {
            let points = question.points.iter().filter(|point| !point.is_contrary);
            let points = points.map(|point| OpenPoint {
                key: point.doubt.key(),
                text: point.line(&names),
                rows: point.submissions.iter().copied().collect(),
            });
            (question.heading(), points.collect())
        };
        Results {
            rows: marks.iter().map(Row::new).collect(),
            questions: gather(&marks, |_| false).into_iter().map(asked).collect(),
            summary: sheet::summary(&marks),
            failures: sheet::commonest_failures(&marks),
        }
    }

    /// The text that the file of decisions must now have.
    pub fn decide(&self, key: &str, is_right: bool) -> String {
        let mut decisions = self.decisions.clone();
        for question in gather(&self.class.marks(), |_| false) {
            question.on_one(key, is_right).into_iter().for_each(|(it, is)| decisions.add(it, is));
        }
        decisions.text().into()
    }

    /// The title and the text of each program of a file, cut if it is too long to show.
    pub fn copy(&self, file: &str) -> Result<Vec<(String, String)>, String> {
        let Submission { file, lack: None, .. } = self.submission(file)? else {
            return Ok(Vec::new());
        };
        let programs = self.assignment.programs(file).into_iter();
        Ok(programs.map(|(title, it)| (title, shorten(it.text(), limits::SCREEN_BYTES))).collect())
    }

    pub fn replay(&self, file: &str, case: usize) -> Result<Program, String> {
        let replay = self.assignment.replay(&self.submission(file)?.file, case);
        let (replay, submission) = replay.ok_or("Ce cas n'a pas de programme à suivre.")?;
        if replay.text.len() > limits::SCREEN_BYTES {
            return Err("Cette copie est trop longue pour être suivie pas à pas.".into());
        }
        Ok(Program::replaying(replay, &submission))
    }

    pub fn deliver(&self, what: Deliverable, worksheet: &[u8]) -> Result<Delivered, String> {
        let (marks, mut bytes) = (self.class.marks(), Vec::new());
        let mut remarks = Vec::new();
        match what {
            Deliverable::Sheet => sheet::write_csv(&mut bytes, &self.assignment.cases(), &marks)
                .map_err(|error| error.to_string())?,
            Deliverable::Feedback => bytes = feedback::archive(&self.class.feedback(&marks)),
            Deliverable::Worksheet if marks.iter().all(|mark| mark.id.is_none()) => {
                return Err(
                    "Moodle reconnaît un élève à son numéro : pour remplir son formulaire, \
                            corrigez l'archive qu'il donne avec « Télécharger tous les travaux »."
                        .into(),
                );
            }
            Deliverable::Worksheet => {
                let filled = Worksheet::read(worksheet).and_then(|it| it.fill(&marks));
                let filled = filled.map_err(|why| format!("Ce formulaire {why}"))?;
                remarks.push(format!("{} dans le formulaire.", count(filled.grades, "note")));
                remarks.extend(filled.remarks);
                bytes = filled.bytes;
            }
        }
        Ok(Delivered { file: Bytes::of(bytes), remarks })
    }

    fn submission(&self, file: &str) -> Result<&Submission<InMemory>, String> {
        let found = self.handed.iter().find(|it| it.file.shown() == file);
        found.ok_or_else(|| "Cette copie n'est plus dans la liste.".into())
    }
}

impl Row {
    fn new(mark: &Mark) -> Self {
        let cases =
            mark.verdicts.iter().map(|it| (it.status, it.message.clone().unwrap_or_default()));
        let unmarked = if mark.is_given() { "à relire" } else { "sans note" };
        let lack = mark.failure.iter().filter(|_| !mark.is_given());
        Self {
            student: mark.student.clone(),
            file: mark.file.clone(),
            cases: cases.collect(),
            mark: mark.out_of_20.map_or(unmarked.into(), decimal),
            notes: lack.chain(&mark.notes).cloned().collect(),
        }
    }
}
