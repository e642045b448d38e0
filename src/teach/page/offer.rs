//! A figure as a page offers it: with its inputs, and the files that it may read.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};

use crate::base::diagnostic::Remedy;
use crate::base::files::is_program_name;
use crate::base::french::{list, quote};
use crate::compile::ir::{ExprKind, Program};
use crate::compile::session::Settings;
use crate::run::{Conclusion, Figure, Input, Status};
use crate::teach::case::capped;
use crate::teach::marking::Model;
use crate::value::Value;
use crate::view::player::{Screen, Tone};

pub struct Offer {
    pub figure: Figure,
    /// The inputs to suggest besides the figure's own cases.
    pub inputs: Vec<Vec<String>>,
    /// The input to open on.
    pub input: Vec<String>,
    /// Whether the user plays it, so that its own input only serves to show a run.
    pub is_game: bool,
    /// What makes it an exercise, whose figure is the text to start from.
    pub exercise: Option<Exercise>,
    /// The options that a chapter runs it under, which replace the page's.
    pub chapter_settings: Option<Settings>,
    pub(super) tried: Option<Tried>,
    /// The text of each data file, by its name. An exercise has those of its model.
    pub(super) data: OnceCell<BTreeMap<String, String>>,
}

pub struct Exercise {
    pub model: Model,
    /// Empty if it has none.
    pub statement: String,
    /// The directives that any answer needs.
    pub settings: String,
    pub hints: Vec<String>,
    /// Whether its model wrote the program to start from.
    pub(super) has_own_start: bool,
    /// The included files that it would give, if its statement named them.
    pub(super) unnamed: Vec<String>,
    /// The model's helpers that could tell the solution. The checks that call one are left out.
    pub(super) withheld: BTreeSet<String>,
    /// Fingerprints of its text, its cases and its routines' names. One may outlast an edit.
    pub(super) marks: Vec<String>,
}

impl Exercise {
    /// The first picture that it asks for, with its input.
    pub(super) fn target(&self) -> Option<Screen> {
        let ((input, picture), mut screen) = (self.model.pictures().next()?, Screen::default());
        if !input.is_empty() {
            screen.say(Tone::Remark, &format!("Avec l'entrée {} :", label(input)));
        }
        screen.picture(picture);
        Some(screen)
    }

    /// What the page holds of its model's code, and what it lacks. `name` is in quotes.
    pub(super) fn remarks(&self, name: &str) -> Vec<String> {
        let mut remarks = Vec::from_iter(self.unnamed.iter().map(|file| {
            format!(
                "{}, qu'inclut le modèle de {name}, reste hors de la page. Pour le donner aux \
                 élèves, citez son nom dans l'énoncé.",
                quote(file)
            )
        }));
        let (shown, withheld) = (self.model.helpers(), &self.withheld);
        if !shown.is_empty() {
            let names = list(shown.into_iter().map(quote));
            remarks.push(format!("Pour vérifier {name}, la page contient le code de {names}."));
        }
        if !withheld.is_empty() {
            remarks.push(format!(
                "Les cas de {name} qui ont besoin de {} restent hors de la page : ce code pourrait \
                 donner le corrigé. Ils comptent à la correction.",
                list(withheld.iter().map(|helper| quote(helper)))
            ));
        }
        remarks
    }
}

#[derive(Default)]
pub(super) struct Tried {
    /// The run that the page opens on, unless the figure has an error.
    pub first: Option<Conclusion>,
    /// The inputs that end on an error.
    pub failed: Vec<String>,
}

impl Offer {
    /// It opens on `given`, which it also suggests. If that is empty, the figure chooses.
    pub fn new(figure: Figure, mut inputs: Vec<Vec<String>>, given: Vec<String>) -> Self {
        let (input, is_game) = opening(&figure, &mut inputs, given);
        let (exercise, chapter_settings, tried, data) = Default::default();
        Self { figure, inputs, input, is_game, exercise, chapter_settings, tried, data }
    }

    /// Takes the inputs and the data of another offer of the same program.
    pub(super) fn absorb(&mut self, other: Self) {
        let data = [&*self, &other].map(|offer| offer.data_files().clone()).into_iter().flatten();
        self.data = BTreeMap::from_iter(data).into();
        for input in other.inputs {
            if !self.inputs.contains(&input) {
                self.inputs.push(input);
            }
        }
    }

    /// Runs each suggestion, which also finds the files whose names are computed.
    pub(super) fn try_out(&mut self) {
        let tried = self.tried.insert(Tried::default());
        let Some(runnable) = self.figure.runnable() else { return };
        let others = suggestions(&self.figure, &self.inputs)
            .into_iter()
            .filter(|other| *other != self.input);
        for input in std::iter::once(self.input.clone()).chain(others) {
            let mut run =
                runnable.run().within(capped(self.figure.budget)).impatient().keeping_output(false);
            if tried.first.is_none() {
                run = run.keeping_output(true).diagnosed(Remedy::Button);
            }
            let conclusion = run.play(&mut Input::given(&input));
            // The page will ask for what is missing.
            if conclusion.status() == Status::Error && !conclusion.lacks_input() {
                tried.failed.push(label(&input));
            }
            tried.first.get_or_insert(conclusion);
        }
    }

    /// Runs the suggestions of a figure that reads files, as it may compute their names.
    pub fn find_data(&mut self) {
        if self.reader().is_some() {
            self.try_out();
            self.tried = None;
        }
    }

    /// The figure's program, if that reads files.
    pub(super) fn reader(&self) -> Option<&Program> {
        Some(self.figure.runnable()?.script.program).filter(|program| program.uses_files())
    }

    /// The data files are read once, so they are only asked for after the figure has run.
    pub(super) fn data_files(&self) -> &BTreeMap<String, String> {
        self.data.get_or_init(|| self.read_data())
    }

    /// Reads the files that its runs have read, and those that it names in full for another input.
    fn read_data(&self) -> BTreeMap<String, String> {
        let mut names = BTreeSet::from_iter(self.figure.data.names());
        if let Some(program) = self.reader() {
            program.visit_exprs(&mut |expr| {
                if let ExprKind::Literal(value) = &expr.kind {
                    let cells = match value {
                        Value::Array(array) => array.cells(),
                        _ => std::slice::from_ref(value),
                    };
                    let texts = cells
                        .iter()
                        .filter_map(|cell| Some(String::from_iter(cell.chars()?.iter())));
                    // To speak of another program, such as a solution, must not publish it.
                    names.extend(texts.filter(|name| !is_program_name(name)));
                }
            });
        }
        let with_text = |name: String| Some((name.clone(), self.figure.data.text(&name)?));
        names.into_iter().filter_map(with_text).collect()
    }

    pub fn included_files(&self) -> impl Iterator<Item = (&str, &str)> {
        self.figure.sources.included().map(|file| (&*file.name, &*file.text))
    }

    /// The files that go with it, each under the name that it gives them.
    pub(super) fn carried(&self) -> impl Iterator<Item = (&str, &str)> {
        let data = self.data_files().iter().map(|(name, text)| (name.as_str(), text.as_str()));
        data.chain(self.included_files())
    }

    /// All that it puts in a page: its own file, then those that go with it.
    pub fn texts(&self) -> impl Iterator<Item = (&str, &str)> {
        std::iter::once((&*self.figure.name, self.figure.text())).chain(self.carried())
    }
}

/// The input that a figure opens on, and whether it is a game. What is `given` joins `inputs`.
pub fn opening(
    figure: &Figure,
    inputs: &mut Vec<Vec<String>>,
    given: Vec<String>,
) -> (Vec<String>, bool) {
    let converses = figure.runnable().is_some_and(|it| it.script.program.converses());
    // One line is more likely a value that is asked for until it suits.
    let is_game = converses && given.is_empty() && figure.default_input().len() != 1;
    let input = if !given.is_empty() {
        inputs.push(given.clone());
        given
    } else if !figure.default_input().is_empty() {
        figure.default_input().to_vec()
    } else {
        suggestions(figure, inputs).into_iter().next().unwrap_or_default()
    };
    (input, is_game)
}

/// The inputs to suggest, each once: `extra`, and those of the figure's cases.
pub fn suggestions(figure: &Figure, extra: &[Vec<String>]) -> Vec<Vec<String>> {
    let cases = figure.directives.cases.iter().map(|case| &case.input);
    let mut inputs = Vec::from_iter(extra.iter().chain(cases).cloned());
    let mut seen = BTreeSet::new();
    inputs.retain(|input| !input.is_empty() && seen.insert(input.clone()));
    let number =
        |input: &Vec<String>| if let [only] = &input[..] { only.parse::<i64>().ok() } else { None };
    if inputs.iter().all(|input| number(input).is_some()) {
        inputs.sort_by_key(number);
    }
    inputs
}

/// The lines of an input, as they are typed in the field.
pub fn label(input: &[String]) -> String {
    input.join(" ; ")
}

/// The first sentence of the comment that a program starts with.
pub fn summary(text: &str) -> String {
    let comment =
        text.lines().map_while(|line| line.strip_prefix("// ")).collect::<Vec<_>>().join(" ");
    comment.split_inclusive(". ").next().unwrap_or_default().trim().into()
}
