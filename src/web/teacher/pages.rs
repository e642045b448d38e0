//! The pages of a course: what their author sees of them, and their files.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::listing::{FileRole, describe};
use crate::base::french::{count, list, quote};
use crate::compile::session::{Mode, Settings};
use crate::run::Figure;
use crate::syntax::is_model;
use crate::teach::class::Assignment;
use crate::teach::course::{CONTENTS, Course, select};
use crate::teach::form::flaw;
use crate::teach::handle::FileHandle;
use crate::teach::handout;
use crate::teach::memory::InMemory;
use crate::teach::page::{self, Chapters, Kind, Offer, Page, Plan, submissions};
use crate::web::publishing::{Published, exercise_of};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Preview {
    /// `None` while a marker is half written.
    html: Option<String>,
    /// What keeps it from being published, each with its line if it names one.
    errors: Vec<(Option<usize>, String)>,
}

/// What an exercise comes to.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Assessment {
    summary: String,
    /// The program that a student starts from.
    start: String,
    remarks: Vec<String>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Order {
    template: String,
    /// `None` for the whole course, which is called `name`.
    path: Option<String>,
    name: String,
    is_for_platform: bool,
}

pub fn preview(course: &InMemory, path: &str) -> Result<Preview, String> {
    let draft = chapter(course, path)?;
    let is_readable = draft.selection.chapters.iter().all(|it| handout::find(&it.text).is_ok());
    let (chapters, errors) = draft.draft();
    let placed = |error: String| {
        let rest = error.strip_prefix(&format!("{path}, ligne "));
        let digits = rest.and_then(|rest| rest.split(|c: char| !c.is_ascii_digit()).next());
        (
            digits.and_then(|it| it.parse().ok()),
            rest.map_or(error.clone(), |it| format!("Ligne {it}")),
        )
    };
    Ok(Preview {
        html: is_readable.then_some(chapters.html),
        errors: errors.into_iter().map(placed).collect(),
    })
}

pub fn assess(model: &InMemory) -> Result<Assessment, String> {
    flaw(&load(model)).map_or(Ok(()), Err)?;
    let mut remarks = Vec::new();
    let all = Assignment::read(model, Settings::default(), &mut remarks)?.cases().len();
    let offer = exercise_of(load(model), &mut Vec::new())?;
    let shown = offer.exercise.as_ref().map_or(0, |it| it.model.cases().count());
    let summary = format!(
        "L'élève voit {}. Sa copie sera essayée sur {all}, et notée sur 20.",
        count(shown, "cas")
    );
    Ok(Assessment { summary, start: offer.figure.text().into(), remarks })
}

impl Order {
    pub fn publish(&self, course: &InMemory) -> Result<Published, String> {
        let written = |course: Course<_>| course.publish().map_err(|errors| errors.join("\n"));
        let file = self.path.as_ref().filter(|path| *path != CONTENTS).map(|it| course.child(it));
        let name = file.as_ref().map_or(self.name.clone(), FileHandle::name);
        let (kind, offers, chapters) = match file {
            Some(file) if file.is_markdown() => {
                (Kind::Course, Vec::new(), written(chapter(course, &file.path)?)?)
            }
            Some(file) => {
                let (kind, offer) = single(&file)?;
                (kind, vec![offer], Chapters::default())
            }
            None => {
                let (top, figures) = (course.child(CONTENTS), figures(course));
                let documents = course.descendants().filter(|it| it.is_markdown());
                match select(&top, documents.map(|it| it.path).collect(), !figures.is_empty())? {
                    Some(it) => {
                        (Kind::Course, Vec::new(), written(Course::new(top, name.clone(), it))?)
                    }
                    None => (Kind::Figures, figures, Chapters::default()),
                }
            }
        };
        let plan =
            Plan { is_for_platform: self.is_for_platform, ..Plan::new(kind, &name, chapters) };
        let mut page = page::build(&self.template, plan, offers);
        if self.path.is_none() {
            page.left_out.retain(|remark| !remark.starts_with("Le modèle"));
            page.left_out.extend(left_out(course, &page));
        }
        Published::new(page)
    }
}

/// What the page of a whole course lacks, and would not say by itself.
fn left_out(course: &InMemory, page: &Page) -> Vec<String> {
    let is_course = page.header.kind == Kind::Course;
    let mut names = BTreeMap::<String, Vec<String>>::new();
    for file in course.descendants() {
        let is_in = page.offers.iter().any(|it| it.figure.name == file.path);
        let reason = match describe(&file.path, file.bytes().unwrap_or_default()).role {
            FileRole::Exercise if is_in => continue,
            FileRole::Exercise if is_course => "Un exercice s'insère dans un chapitre.".into(),
            FileRole::Exercise => flaw(&load(&file)).unwrap_or_default(),
            FileRole::Chapter if !is_course => format!("Un chapitre se met dans « {CONTENTS} »."),
            _ => continue,
        };
        names.entry(reason).or_default().push(quote(&file.path));
    }
    let remark = |(reason, names)| format!("La page laisse de côté {}. {reason}", list(names));
    names.into_iter().map(remark).collect()
}

fn chapter(course: &InMemory, path: &str) -> Result<Course<InMemory>, String> {
    Course::of_chapter(course.child(CONTENTS), path.into(), course.child(path))
}

fn load(file: &InMemory) -> Figure {
    file.load(file.files(), Settings::default(), Mode::File)
}

fn single(file: &InMemory) -> Result<(Kind, Offer), String> {
    // The page shows the file's name, not the teacher's folders.
    let mut figure = load(file);
    figure.rename(file.name());
    match figure.runnable() {
        _ if is_model(figure.text()) => {
            flaw(&figure).map_or(Ok(()), Err)?;
            Ok((Kind::Exercise, exercise_of(figure, &mut Vec::new())?))
        }
        Some(_) => Ok((Kind::Figures, Offer::new(figure, Vec::new(), Vec::new()))),
        None => Err(format!("{} a une erreur : corrigez-la d'abord.", quote(&file.shown()))),
    }
}

/// The programs of a course, less what a class has handed in.
fn figures(course: &InMemory) -> Vec<Offer> {
    let role = |file: &InMemory| describe(&file.path, file.bytes().unwrap_or_default()).role;
    let files =
        course.descendants().filter(|it| matches!(role(it), FileRole::Figure | FileRole::Exercise));
    let programs = Vec::from_iter(files.map(|file| load(&file)));
    let sorted = submissions::find(&programs).into_iter().zip(programs);
    let own = sorted.filter(|(is_submission, figure)| !is_submission && !figure.sources.is_empty());
    own.map(|(_, figure)| Offer::new(figure, Vec::new(), Vec::new())).collect()
}
