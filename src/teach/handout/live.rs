//! The markers that come alive in a page: figures, questions and exercises. On paper, each gives
//! what a student needs and no answer.

use pulldown_cmark::{Event, Parser, Tag, TagEnd};

use super::figures::{line_without_claims, require_ending, runnable, without_claims};
use super::passages::{Printed, fenced};
use crate::base::diagnostic::Remedy;
use crate::base::french::{count, quote};
use crate::base::limits;
use crate::run::{Conclusion, Figure, Input};
use crate::teach::case::{capped, input_name};
use crate::teach::marking::Model;
use crate::teach::marking::statement::{paragraphs, uncommented};
use crate::teach::page::levels::{self, Level, Material};
use crate::teach::page::{Offer, exercise, label, suggestions};
use crate::teach::quiz::{AboutRun, Expected, Table};
use crate::teach::request::trace::{layout, no_step};
use crate::view::table::{self, Format, markdown};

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
        run: Option<Conclusion>,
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

/// `passage` is what the marker now holds. The error is in French.
pub fn prepare(action: LiveAction, figures: Vec<Figure>, passage: &str) -> Result<Live, String> {
    match (action, figures.into_iter().next()) {
        (LiveAction::Choice(right), _) => choice(right, passage),
        (_, None) => Err("Il manque le nom d'une figure.".into()),
        (LiveAction::Figure { input, suggested, is_folded }, Some(figure)) => {
            runnable(&figure)?;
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
            question(&figure, about, inputs, is_folded)
        }
        (LiveAction::Exercise { levels }, Some(figure)) => exercise(figure, levels),
    }
}

/// The figure without its claims, which opens on `input` unless that is empty.
fn bare_offer(figure: &Figure, input: Vec<String>, suggested: &[Vec<String>]) -> Offer {
    let mut bare = figure.retyped(&(without_claims(figure) + "\n"));
    bare.budget = capped(bare.budget);
    let whole = Offer::new(figure.retyped(figure.text()), suggested.into(), input);
    // The cases of a game are the ways to win it.
    let inputs = if whole.is_game { Vec::new() } else { suggestions(figure, &whole.inputs) };
    let mut offer = Offer::new(bare, inputs, Vec::new());
    offer.input = if whole.is_game { Vec::new() } else { whole.input };
    (offer.is_game, offer.chapter_settings) = (whole.is_game, Some(figure.settings));
    offer
}

fn question(
    figure: &Figure,
    about: AboutRun,
    mut inputs: Vec<Vec<String>>,
    is_folded: bool,
) -> Result<Live, String> {
    runnable(figure)?;
    let (about, most) = match about {
        AboutRun::Trace { vars, at } => {
            let moved = |line| line_without_claims(figure, line).ok_or_else(|| no_step(line));
            // The refusal must name the line as the teacher numbered it.
            layout(runnable(figure)?, &vars, at)?;
            (AboutRun::Trace { vars, at: at.map(moved).transpose()? }, limits::QUIZ_TABLES)
        }
        other => (other, limits::PAGE_INPUTS),
    };
    if inputs.len() > most {
        return Err(format!(
            "Cette question tire parmi {most} entrées au plus : réduisez « --range »."
        ));
    }
    if inputs.is_empty() {
        inputs.push(figure.default_input().into());
    }
    let mut offer = bare_offer(figure, inputs[0].clone(), &[]);
    let mut tables = Vec::new();
    for input in &inputs {
        let with_input = |reason: String| match inputs.len() {
            1 => reason,
            _ => format!("Avec l'{} : {reason}", input_name(input)),
        };
        let solved = about.solve(runnable(&offer.figure)?, Input::given(input));
        let solved = solved.map_err(with_input)?;
        if solved.conclusion.stop().is_some() {
            // The lines that the message names must be those of the teacher's file.
            let run = runnable(figure)?.run().impatient().keeping_output(false);
            let ended = run.play(&mut Input::given(input));
            let reason = require_ending(figure, &ended, false).err();
            let is_needed = matches!(about, AboutRun::Steps | AboutRun::Value(_));
            let needed = || "Cette question demande une exécution qui va jusqu'au bout.".into();
            reason.or(is_needed.then(needed)).map_or(Ok(()), |it| Err(with_input(it)))?;
        }
        solved.flaw().map_or(Ok(()), |flaw| Err(with_input(flaw)))?;
        if let Expected::Table(table) = solved.expected {
            tables.push(table);
        }
    }
    offer.inputs = inputs;
    Ok(Live::Question { about, offer, tables, is_folded })
}

fn choice(mut right: Vec<usize>, passage: &str) -> Result<Live, String> {
    let (mut depth, mut items, mut last) = (0, 0_usize, None);
    for event in Parser::new(passage) {
        match &event {
            Event::Start(Tag::List(_)) if depth == 0 => (depth, items) = (1, 0),
            Event::Start(Tag::Item) if depth == 1 => (depth, items) = (2, items + 1),
            Event::Start(_) => depth += 1,
            Event::End(_) => depth -= 1,
            _ => {}
        }
        last = Some(event);
    }
    if items < 2 || !matches!(last, Some(Event::End(TagEnd::List(_)))) {
        return Err(
            "Écrivez les choix entre les deux marques, en une liste : deux au moins.".into()
        );
    }
    right.sort();
    right.dedup();
    match right.iter().find(|number| !(1..=items).contains(number)) {
        Some(number) => {
            Err(format!("Il n'y a pas de choix {number} : la liste a {}.", count(items, "ligne")))
        }
        None => Ok(Live::Choice(right)),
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
    let materials =
        Vec::from_iter(levels.iter().filter_map(|&it| levels::material(it, &figure, &offer)));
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
        let mut offer = bare_offer(figure, input, &suggested);
        let run = offer.figure.runnable().map(|runnable| {
            let run = runnable.run().impatient().remedied_by(Remedy::Button);
            run.play(&mut Input::given(&offer.input))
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
                let input = drawn.map(|input| format!("Entrée : {input}\n"));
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

/// A trace table in Markdown, without its values.
fn blank(table: &Table) -> String {
    let mut bytes = Vec::new();
    let written = table::Table::new(&mut bytes, Format::Markdown, &table.heading);
    // Memory cannot fail to be written.
    let _ = written.and_then(|mut sheet| {
        table.rows.iter().try_for_each(|row| {
            sheet.row(row.place.iter().cloned().chain(row.values.iter().map(|_| String::new())))
        })
    });
    String::from_utf8_lossy(&bytes).into()
}
