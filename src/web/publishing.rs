//! A page that is made in a page.

use serde::{Deserialize, Serialize};

use super::program::Program;
use crate::syntax::is_model;
use crate::teach::page::{self, Chapters, Kind, Offer, Plan};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PageRequest {
    template: String,
    /// The name that the page gives its program.
    name: String,
    program: Program,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Published {
    html: String,
    /// What the page holds, and what it leaves out.
    remarks: Vec<String>,
}

impl PageRequest {
    pub fn publish(&self) -> Result<Published, String> {
        let Self { template, name, program } = self;
        let kind = if is_model(&program.text) { Kind::Exercise } else { Kind::Figures };
        let mut figure = program.figure()?;
        figure.rename(name.clone());
        let (settings, chapters) = (figure.settings, Chapters::default());
        let offer = Offer::new(figure, program.inputs.clone(), program.given());
        let plan = Plan { kind, name, settings, shows_solutions: false, chapters };
        let page = page::build(template, plan, vec![offer]);
        if !page.left_out.is_empty() {
            return Err(page.left_out.join(" "));
        }
        let mut remarks = page.remarks();
        if kind == Kind::Exercise {
            remarks.insert(0, "La page propose l'exercice, sans votre corrigé.".into());
        }
        Ok(Published { html: page.html, remarks })
    }
}
