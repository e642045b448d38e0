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
    /// for towers, where they are the pegs of one. Also gives the parts of `text` that name
    /// a variable. The error follows « écrivez ».
    pub fn parse(text: &str, span: Span) -> Result<(Vec<Self>, Vec<&str>), &'static str> {
        const FORM: &str = "une variable, « = » et sa vue (barres, tours, graphe, grille ou \
                            cases), comme « t = barres » ; d'autres variables peuvent \
                            suivre : « g = graphe avec distance, vus »";
        let (left, right) = text.split_once('=').ok_or(FORM)?;
        let (mut names, mut others) = (words(left).ok_or(FORM)?, words(right).ok_or(FORM)?);
        let written = fold(others.remove(0));
        let is_written =
            |kind: &&ViewKind| kind.row().trim_end_matches('s') == written.trim_end_matches('s');
        let kind = *ViewKind::ALL.iter().find(is_written).ok_or(FORM)?;
        let variables = [&names[..], &others[..]].concat();
        if kind == ViewKind::Towers {
            others.splice(..0, names.split_off(1));
        }
        let others = Vec::from_iter(others.into_iter().map(String::from));
        let view = |name: &str| Self { name: name.into(), kind, others: others.clone(), span };
        Ok((names.into_iter().map(view).collect(), variables))
    }
}

/// The names of a list, without the words that link them. `None` if it has none, or anything else.
fn words(list: &str) -> Option<Vec<&str>> {
    let words = list.split(|c: char| c.is_whitespace() || ",;()".contains(c));
    let words = Vec::from_iter(words.filter(|word| !matches!(&*fold(word), "" | "avec" | "et")));
    (!words.is_empty() && words.iter().all(|word| is_name(word))).then_some(words)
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
    /// Reads `reponse = oui, non` or `coup = 2 fois A, B, C`. Also gives the part of `text` that
    /// names the variable. The error follows « écrivez ».
    pub fn parse(text: &str) -> Result<(Self, &str), &'static str> {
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
        let name = name.trim();
        is_sound.then(|| (Self { name: name.into(), times, options }, name)).ok_or(FORM)
    }
}
