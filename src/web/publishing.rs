//! A page that is made in a page.

use serde::{Deserialize, Serialize};

use super::bytes::Bytes;
use super::program::Program;
use crate::run::Figure;
use crate::syntax::is_model;
use crate::teach::marking::reading;
use crate::teach::page::{self, Chapters, Kind, Offer, Page, Plan, exercise};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct PageRequest {
    template: String,
    /// The name that the page gives its program.
    name: String,
    program: Program,
    /// Whether to make an exercise of it, even if it is not marked as a model.
    is_exercise: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Published {
    /// The page, or its package.
    file: Bytes,
    /// `1 chapitre et 2 questions`.
    tally: String,
    /// Whether it can also be a SCORM package.
    has_score: bool,
    /// What the page holds, and what it leaves out.
    remarks: Vec<String>,
}

impl PageRequest {
    pub fn publish(&self) -> Result<Published, String> {
        let Self { template, name, program, is_exercise } = self;
        let mut figure = program.figure()?;
        figure.rename(name.clone());
        let settings = figure.settings;
        let (kind, offer) = match *is_exercise || is_model(&program.text) {
            true => (Kind::Exercise, exercise_of(figure, &mut Vec::new())?),
            false => (Kind::Figures, Offer::new(figure, program.inputs.clone(), program.given())),
        };
        let plan = Plan { settings, ..Plan::new(kind, name, Chapters::default()) };
        Published::new(page::build(template, plan, vec![offer]))
    }
}

/// What a student gets of a model. The error and the remarks are in French.
pub fn exercise_of(model: Figure, remarks: &mut Vec<String>) -> Result<Offer, String> {
    let model = model.lenient();
    let offer = exercise::offer(&model.name, &model, reading::read(&model, &[], remarks)?);
    offer.map_err(|flaw| reading::refusal(&model, flaw))
}

impl Published {
    pub fn new(page: Page) -> Result<Self, String> {
        if page.offers.is_empty() && page.header.kind != Kind::Course {
            return Err(format!("{} La page serait vide.", page.left_out.join(" ")));
        }
        let mut remarks = page.remarks();
        if page.header.kind == Kind::Exercise {
            remarks.insert(0, "La page propose l'exercice, sans votre corrigé.".into());
        }
        let has_score = page.header.kind.has_score();
        Ok(Self { file: Bytes::of(page.file()?), has_score, tally: page.tally, remarks })
    }
}
