//! The directives that only bear on what a page shows: `vue` and `choix`.

use serde::{Deserialize, Serialize};

use crate::base::french::fold;
use crate::base::source::Span;
use crate::base::table::table;

table! {
    /// A way to draw a variable, with its name in a directive.
    #[derive(Serialize, Deserialize)]
    #[cfg_attr(test, derive(ts_rs::TS))]
    #[serde(rename_all = "lowercase")]
    pub enum ViewKind: &'static str {
        Plain = "cases",
        Bars = "barres",
        Towers = "tours",
        Graph = "graphe",
        Grid = "grille",
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    pub name: String,
    pub kind: ViewKind,
    /// The other variables that it shows.
    pub others: Vec<String>,
    pub span: Span,
}

impl View {
    /// What the views of one directive have in common. Each that a menu chose is alone.
    pub fn group(&self) -> String {
        if self.span == Span::default() { self.name.clone() } else { self.span.start.to_string() }
    }

    /// Reads `g = graphe avec distance, vus`. Several names before the sign each get a view, but
    /// for towers, where they are the pegs of one. The error follows « écrivez ».
    pub fn parse(text: &str, span: Span) -> Result<Vec<Self>, &'static str> {
        const FORM: &str = "une variable, « = » et sa vue (barres, tours, graphe, grille ou \
                            cases), comme « t = barres » ; d'autres variables peuvent \
                            suivre : « g = graphe avec distance, vus »";
        let (left, right) = text.split_once('=').ok_or(FORM)?;
        let (mut names, mut others) = (names(left).ok_or(FORM)?, names(right).ok_or(FORM)?);
        let written = fold(&others.remove(0));
        let is_written =
            |kind: &&ViewKind| kind.row().trim_end_matches('s') == written.trim_end_matches('s');
        let kind = *ViewKind::ALL.iter().find(is_written).ok_or(FORM)?;
        if kind == ViewKind::Towers {
            others.splice(..0, names.split_off(1));
        }
        Ok(names
            .into_iter()
            .map(|name| Self { name, kind, others: others.clone(), span })
            .collect())
    }
}

/// The names of variables in the text of a view.
pub fn viewed(text: &str) -> impl Iterator<Item = &str> {
    text.split('=').enumerate().flat_map(|(side, list)| words(list).skip(side))
}

/// `None` if the list has no name, or anything else.
fn names(list: &str) -> Option<Vec<String>> {
    let names = Vec::from_iter(words(list).map(String::from));
    (!names.is_empty() && names.iter().all(|word| is_name(word))).then_some(names)
}

/// The words of a list, without those that link them.
fn words(list: &str) -> impl Iterator<Item = &str> {
    let words = list.split(|c: char| c.is_whitespace() || ",;()".contains(c));
    words.filter(|word| !matches!(&*fold(word), "" | "avec" | "et"))
}

fn is_name(word: &str) -> bool {
    !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "_'’".contains(c))
}

/// The answers that a page offers as buttons, when a variable is read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choices {
    pub name: String,
    /// How many of them, end to end, make one line of input.
    pub times: usize,
    pub options: Vec<String>,
}

impl Choices {
    /// Reads `reponse = oui, non` or `coup = 2 fois A, B, C`. The error follows « écrivez ».
    pub fn parse(text: &str) -> Result<Self, &'static str> {
        const FORM: &str = "une variable, « = » et ses valeurs, comme « reponse = oui, non » ou \
                            « coup = 2 fois A, B, C »";
        let (name, list) = text.split_once('=').filter(|it| is_name(it.0.trim())).ok_or(FORM)?;
        let repeated = list.split_once("fois").and_then(|(times, list)| {
            Some((
                times.trim().parse().ok().filter(|_| list.starts_with(char::is_whitespace))?,
                list,
            ))
        });
        let (times, list) = repeated.unwrap_or((1, list));
        // Beside a semicolon, a comma is decimal.
        let options = list.split(if list.contains(';') { ';' } else { ',' });
        let bare = |option: &str| {
            option.trim_matches(|c: char| c.is_whitespace() || "\"«»“”".contains(c)).to_owned()
        };
        let options = Vec::from_iter(options.map(bare).filter(|option| !option.is_empty()));
        let is_sound = times > 0 && !options.is_empty();
        is_sound.then(|| Self { name: name.trim().into(), times, options }).ok_or(FORM)
    }
}
