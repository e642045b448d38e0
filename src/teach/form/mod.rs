//! A model as a form, for a teacher who knows no directive. The file stays the only record.

mod case;
mod flaw;
#[cfg(test)]
mod tests;
mod trying;

use serde::{Deserialize, Serialize};

use self::case::{Case, CaseKind, KINDS, field, line};
pub use self::flaw::flaw;
pub use self::trying::{Tried, try_call, try_input};
use super::exact;
use super::marking::statement::{statement, uncommented};
use crate::base::french::fold;
use crate::run::Figure;
use crate::syntax::directives::Directives;

/// With no statement, the first comment of the solution would be published as one.
const NO_STATEMENT: &str = "Écrivez le programme demandé.";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Form {
    statement: String,
    /// The code, with any directive that has no field.
    solution: String,
    cases: Vec<Case>,
    /// The routines that students must write, if the model names them.
    asked: String,
    forbidden: Vec<String>,
    required: Vec<String>,
    hints: Vec<String>,
    budget: String,
    /// The program that a student starts from, if the model gives one.
    start: String,
}

impl Form {
    /// `None` if writing the form back would not give the same exercise.
    pub fn read(figure: &Figure) -> Option<Self> {
        let (text, comment) = (figure.text(), statement(figure.text()));
        let mut form = Self { statement: uncommented(&comment), ..Self::default() };
        let mut solution = String::new();
        let mut rest = text.to_owned();
        if let Some(line) = figure.directives.start.map(|it| figure.sources.first().range(it)) {
            let start = statement(&text[line.end..]);
            form.start = uncommented(&start);
            rest = text[..line.start].to_owned() + &text[line.end..].replacen(&start, "", 1);
        }
        for line in rest.replacen(&comment, "", 1).lines() {
            let directive = line.trim_start().strip_prefix("//@");
            if directive.is_none_or(|directive| form.take(directive).is_none()) {
                solution.extend([line, "\n"]);
            }
        }
        form.solution = solution.trim_matches('\n').into();
        let written = figure.retyped(&form.text());
        let errors = |it: &Figure| it.diagnostics.iter().filter(|it| it.is_error()).count();
        let is_same = gist(&written.directives) == gist(&figure.directives);
        (is_same && errors(&written) == errors(figure)).then_some(form)
    }

    /// `None` if the directive has no field, and stays where it is.
    fn take(&mut self, directive: &str) -> Option<()> {
        let (name, value) = directive.split_once(':').unwrap_or((directive, ""));
        let (name, value) = (fold(name.trim()), value.trim().to_owned());
        let words = || value.split(',').map(|word| word.trim().to_owned());
        let whole = format!("//@ {}", directive.trim());
        match &*name {
            _ if let Some(&(_, kind)) = KINDS.iter().find(|it| fold(it.0) == name) => {
                self.cases.push(Case { kind, given: value, ..Case::default() })
            }
            "exercice" if self.asked.is_empty() => self.asked = value,
            "budget" => self.budget = value,
            "interdit" => self.forbidden.extend(words()),
            "exige" => self.required.extend(words()),
            "conseil" => self.hints.push(value),
            "cache" => self.cases.last_mut()?.is_hidden = true,
            "points" => self.cases.last_mut()?.points = value,
            "precision" | "pas au plus" => self.cases.last_mut()?.others.push(whole),
            "reponse" => self.last_run()?.answer = value,
            "affiche" if exact::is_exact(&value) => self.last_run()?.lines = exact::lines(&value),
            "dessin" => self.last_run()?.draws = true,
            "affiche" | "pas" | "appels" | "lignes" | "arret" => {
                self.last_run()?.others.push(whole)
            }
            _ => return None,
        }
        Some(())
    }

    fn last_run(&mut self) -> Option<&mut Case> {
        self.cases
            .iter_mut()
            .rfind(|it| matches!(it.kind, CaseKind::Input | CaseKind::DefaultInput))
    }

    /// The model's file.
    pub fn text(&self) -> String {
        let statement = Some(self.statement.trim()).filter(|it| !it.is_empty());
        let comment = |line| format!("// {line}").trim_end().to_owned() + "\n";
        let mut text = String::from_iter(statement.unwrap_or(NO_STATEMENT).lines().map(comment));
        text += &match self.asked.trim() {
            "" => "//@ exercice\n".into(),
            asked => line("exercice", asked),
        };
        let listed = |words: &[String]| {
            Vec::from_iter(words.iter().map(|it| it.trim()).filter(|it| !it.is_empty())).join(", ")
        };
        text += &field("budget", &self.budget);
        text += &field("interdit", &listed(&self.forbidden));
        text += &field("exige", &listed(&self.required));
        text.extend(self.hints.iter().map(|hint| field("conseil", hint)));
        if !self.start.trim().is_empty() {
            text += "//@ départ\n";
            text.extend(self.start.trim_matches('\n').lines().map(comment));
        }
        let cases = String::from_iter(self.cases.iter().map(Case::text));
        format!("{text}\n{}\n\n{cases}", self.solution.trim_matches('\n')).trim_end().to_owned()
            + "\n"
    }
}

/// What the directives ask of a student, wherever they stand.
fn gist(directives: &Directives) -> impl PartialEq {
    let Directives { cases, checks, marking, hints, budget, start, .. } = directives;
    let scorings = cases.iter().map(|it| it.scoring).chain(checks.iter().map(|it| it.scoring));
    let scorings = scorings.chain(marking.unseen.iter().map(|it| it.1)).map(|it| marking.of(it));
    let scorings =
        scorings.map(|it| (it.points, it.tolerance, it.is_hidden, it.most_steps.map(|it| it.0)));
    let cases = cases.iter().map(|it| (it.input.clone(), it.claims.len()));
    let counts = [checks.len(), hints.len(), marking.rules.len(), marking.asked.len()];
    (Vec::from_iter(cases), Vec::from_iter(scorings), counts, *budget, start.is_some())
}
