//! Keeps every solution out of a page. A solution is known by its text, whatever its name.

use std::collections::HashSet;

use super::exercise;
use super::offer::Offer;
use crate::base::french::quote;
use crate::syntax::is_model;
use crate::teach::marking::{Model, Unusable};

#[derive(Default)]
pub struct Selection {
    pub offers: Vec<Offer>,
    /// A sentence for each program that was dropped.
    pub left_out: Vec<String>,
    pub lacks_an_exercise: bool,
    /// The texts that a model includes, and that its exercise does not give.
    pub withheld: HashSet<String>,
}

impl Selection {
    /// Puts its exercise in the place of each model.
    pub fn make_exercises(&mut self) {
        for offer in std::mem::take(&mut self.offers) {
            if !is_model(offer.figure.text()) {
                self.offers.push(offer);
                continue;
            }
            let offer = Offer { figure: offer.figure.lenient(), ..offer };
            let name = &offer.figure.name;
            let mut included =
                HashSet::<_>::from_iter(offer.included_files().map(|(_, text)| text));
            match Model::new(&offer.figure).and_then(|it| exercise::offer(name, &offer.figure, it))
            {
                Ok(exercise) => {
                    exercise.included_files().for_each(|(_, given)| _ = included.remove(given));
                    self.offers.push(exercise);
                }
                Err(flaw) => {
                    // A file with no case may be marked only to be kept out.
                    self.lacks_an_exercise |= !matches!(flaw, Unusable::NoClaim);
                    self.left_out.push(format!("Le modèle {} {flaw}", quote(name)));
                }
            }
            self.withheld.extend(included.into_iter().map(String::from));
        }
    }

    /// The offers have run, so the data that they read are known.
    pub fn drop_what_tells_a_solution(&mut self) {
        let is_solution = |text: &str| self.withheld.contains(text) || is_model(text);
        self.offers.retain(|offer| {
            let Some((file, _)) = offer.texts().find(|(_, text)| is_solution(text)) else {
                return true;
            };
            let reason = match file == offer.figure.name {
                true => "il fait partie d'un corrigé".into(),
                false => format!("il a besoin de {}, qui fait partie d'un corrigé", quote(file)),
            };
            let name = quote(&offer.figure.name);
            self.left_out.push(format!("{name} reste hors de la page : {reason}."));
            self.lacks_an_exercise |= offer.exercise.is_some();
            false
        });
    }
}
