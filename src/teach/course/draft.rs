//! What the chapters give besides their text, and whether a solution is among it.

use std::collections::HashSet;

use crate::base::french::{printable, quote};
use crate::syntax::is_model;
use crate::teach::handout::Live;
use crate::teach::page::{Offer, Role};

/// Each message is in French.
#[derive(Default)]
pub struct Draft {
    pub blocks: Vec<(Role, Option<Offer>)>,
    pub errors: Vec<String>,
    pub remarks: Vec<String>,
    pub lacks_a_block: bool,
    pub stale: Vec<(String, usize)>,
    /// The place of each link within the course, and the identifier that it leads to.
    pub links: Vec<(String, String)>,
    shown: Vec<Shown>,
    /// The texts that an exercise keeps from its students.
    withheld: HashSet<String>,
}

/// A file whose text goes in the page.
struct Shown {
    place: String,
    name: String,
    text: String,
}

impl Draft {
    pub fn lose_a_block(&mut self, error: String) {
        self.errors.push(error);
        self.lacks_a_block = true;
    }

    /// Notes the files, each with its name, that a place puts in the page.
    pub fn show(&mut self, place: &str, mut files: Vec<(String, String)>, live: Option<&Live>) {
        let carried = live.and_then(Live::offer).into_iter().flat_map(Offer::texts);
        files.extend(carried.map(|(name, text)| (name.into(), text.into())));
        let shown = files.into_iter().map(|(name, text)| Shown { place: place.into(), name, text });
        self.shown.extend(shown);
        if let Some(Live::Exercise { withheld, .. }) = live {
            self.withheld.extend(withheld.iter().cloned());
        }
    }

    /// A message for each place that shows a model, or a part of its solution.
    pub fn solutions(&self) -> Vec<String> {
        let is_solution = |it: &&Shown| self.withheld.contains(&it.text) || is_model(&it.text);
        let mut found = Vec::from_iter(self.shown.iter().filter(is_solution));
        found.dedup_by_key(|it| &it.place);
        Vec::from_iter(found.into_iter().map(|Shown { place, name, .. }| {
            format!(
                "{place}\n  {} fait partie d'un corrigé. La marque « exercise » en fait un \
                 exercice, et « --solutions » le publie tel quel.",
                quote(&printable(name))
            )
        }))
    }
}
