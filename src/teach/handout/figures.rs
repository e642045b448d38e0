//! What a marker requires of its figures, and how it shows their text. Errors are in French.

use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::french::printable;
use crate::run::{Conclusion, Figure, Runnable, Written};
use crate::teach::case::{capped, ending, line_in};
use crate::teach::page::{Offer, opening, suggestions};

pub fn runnable(figure: &Figure) -> Result<Runnable<'_>, String> {
    figure.runnable().ok_or_else(|| failure(figure, figure.first_error()))
}

pub fn written(figure: &Figure) -> Result<Written<'_>, String> {
    figure.written().ok_or_else(|| failure(figure, figure.first_error()))
}

pub fn failure(figure: &Figure, error: Option<&Diagnostic>) -> String {
    let line = error.and_then(|error| line_in(&figure.sources, error.span));
    let line = line.map_or(String::new(), |line| format!(", ligne {line}"));
    let message = error.map_or(String::new(), |error| printable(&error.message));
    format!("Dans « {} »{line} : {message}", figure.name)
}

/// A run may only stop early as its figure claims, or where the marker `is_cut` by its own budget.
pub fn require_ending(
    figure: &Figure,
    conclusion: &Conclusion,
    is_cut: bool,
) -> Result<(), String> {
    let Some(stop) = conclusion.stop() else { return Ok(()) };
    if figure.directives.claims_stop(stop.code) || (is_cut && stop.code == Code::Budget) {
        return Ok(());
    }
    let ending = ending(Some(stop), conclusion.steps, &figure.sources);
    Err(format!("« {} » devrait finir normalement, mais {ending}", figure.name))
}

/// A figure's text without its cases and claims, which would give the answers away.
pub fn without_claims(figure: &Figure) -> String {
    let (source, mut text, mut from) = (figure.sources.first(), String::new(), 0);
    for range in figure.directives.other_lines.iter().map(|&span| source.range(span)) {
        text += source.text[from..range.start].trim_end_matches([' ', '\t']);
        let was_alone = text.is_empty() || text.ends_with('\n');
        from = range.end + usize::from(was_alone && source.text[range.end..].starts_with('\n'));
    }
    (text + &source.text[from..]).trim_matches('\n').replace("\n\n\n", "\n\n")
}

/// The number that a line of code has [`without_claims`]. `None` if there is no such line.
pub fn line_without_claims(figure: &Figure, line: usize) -> Option<usize> {
    fn of_code(text: &str) -> impl Iterator<Item = usize> {
        let is_code = |line: &str| !line.is_empty() && !line.starts_with("//@");
        (1..).zip(text.lines()).filter(move |(_, line)| is_code(line.trim())).map(|it| it.0)
    }
    let rank = of_code(figure.text()).position(|number| number == line)?;
    of_code(&without_claims(figure)).nth(rank)
}

/// The figure without its claims, which opens on `input` unless that is empty.
pub fn bare_offer(figure: &Figure, input: Vec<String>, mut suggested: Vec<Vec<String>>) -> Offer {
    let mut text = without_claims(figure);
    // The comments that end a figure are about its cases.
    while !figure.directives.other_lines.is_empty()
        && let Some((start, last)) = text.rsplit_once('\n')
        && (last.is_empty() || last.starts_with("// "))
    {
        text.truncate(start.len());
    }
    let mut bare = figure.retyped(&(text + "\n"));
    bare.budget = capped(bare.budget);
    let (input, is_game) = opening(figure, &mut suggested, input);
    // The cases of a game are the ways to win it.
    let (inputs, input) =
        if is_game { Default::default() } else { (suggestions(figure, &suggested), input) };
    let mut offer = Offer::new(bare, inputs, Vec::new());
    (offer.input, offer.is_game, offer.chapter_settings) = (input, is_game, Some(figure.settings));
    offer
}
