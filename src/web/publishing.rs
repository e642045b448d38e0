//! A page that is made in a page.

use serde::{Deserialize, Serialize};

use super::program::Program;
use crate::syntax::is_model;
use crate::teach::page::{self, Kind, Offer, Plan, Rules};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PageRequest {
    template: String,
    /// The name that the page gives its one program. Without it, the page is the workshop.
    name: Option<String>,
    programs: Vec<Program>,
    rules: Rules,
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
        let kind = match &self.name {
            None => Kind::Workshop,
            Some(_) if self.programs.iter().any(|it| is_model(&it.text)) => Kind::Exercise,
            Some(_) => Kind::Figures,
        };
        let offer = |program: &Program| {
            let mut figure = program.figure()?;
            self.name.iter().for_each(|name| figure.rename(name.clone()));
            Ok(Offer::new(figure, program.inputs.clone(), program.given()))
        };
        let offers = self.programs.iter().map(offer).collect::<Result<_, String>>()?;
        let name = self.name.as_deref().unwrap_or_default();
        let plan = Plan { kind, name, rules: &self.rules, shows_solutions: false };
        let page = page::build(&self.template, &plan, offers);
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
