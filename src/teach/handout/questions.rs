//! Checks that a question can be asked, and answered by hand. Errors are in French.

use pulldown_cmark::{Event, Parser, Tag, TagEnd};

use super::figures::{bare_offer, line_without_claims, require_ending, runnable};
use crate::base::french::count;
use crate::base::limits;
use crate::run::{Figure, Input};
use crate::teach::case::{capped, input_name};
use crate::teach::page::Offer;
use crate::teach::quiz::{AboutRun, Expected, Table};
use crate::teach::request::trace::{layout, no_step};
use crate::view::table::{self, Format};

/// The offer's inputs are those to draw from. A trace has a table for each.
pub fn about_run(
    figure: &Figure,
    about: AboutRun,
    mut inputs: Vec<Vec<String>>,
) -> Result<(AboutRun, Offer, Vec<Table>), String> {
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
    let mut offer = bare_offer(figure, inputs[0].clone(), Vec::new());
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
            require_ending(figure, &ended, false).map_err(with_input)?;
        }
        solved.flaw().map_or(Ok(()), |flaw| Err(with_input(flaw)))?;
        if depends_on_chance(&offer.figure, &about, input, &solved.answer()) {
            return Err("La réponse dépend de « Hasard » : un élève ne peut pas la trouver.".into());
        }
        if let Expected::Table(table) = solved.expected {
            tables.push(table);
        }
    }
    offer.inputs = inputs;
    Ok((about, offer, tables))
}

/// Checks the numbers of the right items against the list in `passage`, and sorts them.
pub fn choice(mut right: Vec<usize>, passage: &str) -> Result<Vec<usize>, String> {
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
        None => Ok(right),
    }
}

fn depends_on_chance(
    figure: &Figure,
    about: &AboutRun,
    input: &[String],
    answer: &[String],
) -> bool {
    if !figure.runnable().is_some_and(|it| it.script.program.uses_chance()) {
        return false;
    }
    let mut other = figure.retyped(figure.text());
    other.budget = capped(other.budget);
    (1..=limits::OTHER_SEEDS).any(|seed| {
        other.seed = Some(seed);
        let solved = other.runnable().and_then(|it| about.solve(it, Input::given(input)).ok());
        solved.is_none_or(|solved| solved.answer() != answer)
    })
}

/// A trace table in Markdown, without its values.
pub fn blank(table: &Table) -> String {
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
