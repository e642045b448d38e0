//! The markers that come alive in a page: figures, questions and exercises. On paper, each gives
//! what a student needs and no answer.

use super::figures::{bare_offer, require_ending, runnable};
use super::passages::{Printed, fenced};
use super::questions::{about_run, blank, choice};
use crate::base::diagnostic::Remedy;
use crate::base::french::quote;
use crate::base::limits;
use crate::run::{Conclusion, Figure, Input};
use crate::teach::marking::Model;
use crate::teach::marking::statement::{paragraphs, uncommented};
use crate::teach::page::levels::{self, Level, Material};
use crate::teach::page::{Offer, exercise, label};
use crate::teach::quiz::{AboutRun, Table};
use crate::view::table::markdown;

/// What starts the line that gives a drawn input, on paper.
const INPUT: &str = "Entrée : ";

/// An input is the lines given to `Lire`.
pub enum LiveAction {
    Figure {
        input: Vec<String>,
        suggested: Vec<Vec<String>>,
        is_folded: bool,
    },
    /// Each try draws one of `inputs`. With none, the figure has its own.
    Ask {
        about: AboutRun,
        inputs: Vec<Vec<String>>,
        is_folded: bool,
    },
    /// The numbers of the right items, in the list that the passage holds.
    Choice(Vec<usize>),
    /// With no level, it has all those that its model lends itself to.
    Exercise {
        levels: Vec<Level>,
    },
}

/// The figure of each offer is without its claims, which would give answers away.
pub enum Live {
    Figure {
        offer: Offer,
        /// `None` if the figure has an error.
        run: Option<Box<Conclusion>>,
        is_folded: bool,
    },
    /// The offer's inputs are those to draw from. A trace has a table for each.
    Question {
        about: AboutRun,
        offer: Offer,
        tables: Vec<Table>,
        is_folded: bool,
    },
    Choice(Vec<usize>),
    Exercise {
        offer: Offer,
        materials: Vec<Material>,
        /// The texts that no page may then show: the model's, and those that it does not give.
        withheld: Vec<String>,
    },
}

impl LiveAction {
    /// Whether a passage has the shape of an earlier result, and so is not its author's text.
    fn may_replace(&self, passage: &str) -> bool {
        let (before, code) = passage.split_once("```").unwrap_or((passage, ""));
        let ends_with_code = code.ends_with("```") && !code.contains("```\n\n");
        match self {
            _ if passage.is_empty() => true,
            Self::Choice(_) => true,
            Self::Figure { .. } => ends_with_code && before.is_empty(),
            Self::Exercise { .. } => ends_with_code,
            Self::Ask { .. } => passage
                .lines()
                .all(|it| it.is_empty() || it.starts_with('|') || it.starts_with(INPUT)),
        }
    }
}

/// `passage` is what the marker now holds. The error is in French.
pub fn prepare(action: LiveAction, figures: Vec<Figure>, passage: &str) -> Result<Live, String> {
    if !action.may_replace(passage) {
        return Err(
            "Ce passage contient un texte que « --update » effacerait : mettez-le avant la \
                    marque, ou après son « <!-- /algo --> »."
                .into(),
        );
    }
    match (action, figures.into_iter().next()) {
        (LiveAction::Choice(right), _) => choice(right, passage).map(Live::Choice),
        (_, None) => Err("Il manque le nom d'une figure.".into()),
        (LiveAction::Figure { input, suggested, is_folded }, Some(figure)) => {
            runnable(&figure)?;
            if suggested.len() > limits::PAGE_INPUTS {
                let most = limits::PAGE_INPUTS;
                return Err(format!(
                    "Une figure propose au plus {most} entrées : réduisez « --range »."
                ));
            }
            let live = Live::figure(&figure, input, suggested, is_folded);
            // A page asks for the input that is missing.
            if let Live::Figure { run: Some(run), .. } = &live
                && !run.lacks_input()
            {
                require_ending(&figure, run, figure.settings.budget.is_some())?;
            }
            Ok(live)
        }
        (LiveAction::Ask { about, inputs, is_folded }, Some(figure)) => {
            let (about, offer, tables) = about_run(&figure, about, inputs)?;
            Ok(Live::Question { about, offer, tables, is_folded })
        }
        (LiveAction::Exercise { levels }, Some(figure)) => exercise(figure, levels),
    }
}

fn exercise(figure: Figure, mut levels: Vec<Level>) -> Result<Live, String> {
    let (chapter_settings, figure) = (Some(figure.settings), figure.lenient());
    runnable(&figure)?;
    let offer = Model::new(&figure).and_then(|model| exercise::offer(&figure.name, &figure, model));
    let mut offer = offer.map_err(|flaw| format!("Le modèle {} {flaw}", quote(&figure.name)))?;
    offer.chapter_settings = chapter_settings;
    let is_chosen = !levels.is_empty();
    if !is_chosen {
        levels = vec![Level::Order, Level::Gaps, Level::Write];
    }
    levels.sort();
    levels.dedup();
    let materials = levels::materials(&levels, &figure, &offer);
    if is_chosen && materials.len() < levels.len() {
        return Err(
            "Le code de ce modèle ne suffit pas à faire ces niveaux : retirez « --levels ».".into(),
        );
    }
    let is_given = |text: &&str| offer.included_files().any(|(_, given)| given == *text);
    let texts = figure.sources.included().map(|file| &*file.text).filter(|text| !is_given(text));
    let withheld = texts.chain([figure.text()]).map(String::from).collect();
    Ok(Live::Exercise { offer, materials, withheld })
}

impl Live {
    /// Runs a figure, whatever comes of it.
    pub fn figure(
        figure: &Figure,
        input: Vec<String>,
        suggested: Vec<Vec<String>>,
        is_folded: bool,
    ) -> Self {
        let mut offer = bare_offer(figure, input, suggested);
        let run = offer.figure.runnable().map(|runnable| {
            let run = runnable.run().impatient().remedied_by(Remedy::Button);
            Box::new(run.play(&mut Input::given(&offer.input)))
        });
        offer.find_data();
        Self::Figure { offer, run, is_folded }
    }

    pub fn offer(&self) -> Option<&Offer> {
        match self {
            Self::Figure { offer, .. }
            | Self::Question { offer, .. }
            | Self::Exercise { offer, .. } => Some(offer),
            Self::Choice(_) => None,
        }
    }

    pub(super) fn on_paper(&self) -> Printed {
        match self {
            Self::Figure { offer, .. } => Printed::Verbatim(offer.figure.text().into(), "algo"),
            Self::Choice(_) => Printed::Nothing,
            Self::Question { offer, tables, .. } => {
                let drawn = offer.inputs.get(1).map(|_| markdown(&label(&offer.inputs[0])));
                let input = drawn.map(|input| format!("{INPUT}{input}\n"));
                let parts = input.into_iter().chain(tables.first().map(blank));
                Printed::Markdown(Vec::from_iter(parts).join("\n"))
            }
            Self::Exercise { offer, .. } => {
                let statement = offer.exercise.as_ref().map_or("", |it| &it.statement);
                let start = offer.figure.text().strip_prefix(statement).unwrap_or_default();
                let prose = paragraphs(&uncommented(statement));
                let parts = prose.iter().map(|paragraph| markdown(paragraph));
                let parts = parts.chain([fenced(start.trim_matches('\n'), "algo")]);
                Printed::Markdown(Vec::from_iter(parts).join("\n\n"))
            }
        }
    }
}
