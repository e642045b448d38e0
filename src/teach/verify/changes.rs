//! Says how a figure differs from its snapshot, most important first.

use std::ops::RangeInclusive;

use serde::Serialize;
use similar::TextDiff;

use super::locate::{Abbreviated, within};
use super::runs::CaseRun;
use crate::base::french::{printable, quote, shorten};
use crate::base::limits::format_1;
use crate::base::source::Sources;
use crate::teach::case::line_in;
use crate::teach::snapshot::{CHECK, Section, marks_in};

/// The lines of each side that a diff shows.
const DIFF_LINES: usize = 4;

/// What changed in one case.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Change {
    pub case: String,
    /// A French sentence for each difference.
    pub summary: Vec<String>,
    pub steps_before: Option<u64>,
    pub steps_after: Option<u64>,
    /// Where the traces part, and that step's line in today's source.
    pub first_step: Option<u64>,
    pub line: Option<usize>,
    /// The included file that holds it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// Lines that start with `-`, `+` or a space.
    pub diff: Vec<String>,
}

/// Cases are paired by their input, so that adding one does not make all the next ones differ.
pub fn between(mut stored: Vec<Section>, runs: &[CaseRun], sources: &Sources) -> Vec<Change> {
    if stored.iter().eq(runs.iter().map(|run| &run.section)) {
        return Vec::new();
    }
    // Several cases may have one input, as every `vérifie` does.
    let mut changed: Vec<&CaseRun> = runs.iter().collect();
    changed.retain(|run| {
        let same = stored.iter().position(|old| *old == run.section);
        same.map(|position| stored.remove(position)).is_none()
    });
    let noting = |case: String, sentence: &str| Change {
        case,
        summary: vec![sentence.into()],
        ..Change::default()
    };
    let mut changes = Vec::new();
    for run in changed {
        let case = run.name.clone();
        changes.push(match stored.iter().position(|old| old.input == run.section.input) {
            Some(position) => Change { case, ..compare(&stored.remove(position), run, sources) },
            None => Change { steps_after: Some(run.steps), ..noting(case, "ce cas est nouveau") },
        });
    }
    for old in stored {
        let case = match old.input == CHECK {
            true => "ancien « vérifie »".into(),
            false => format!("ancien cas (entrée {})", printable(&old.input)),
        };
        changes.push(noting(case, "ce cas a disparu"));
    }
    if changes.is_empty() {
        changes.push(noting("tous les cas".into(), "leur ordre a changé"));
    }
    changes
}

fn compare(old: &Section, run: &CaseRun, sources: &Sources) -> Change {
    let (new, steps_before) = (&run.section, old.steps.parse().ok());
    let mut change = Change { steps_before, steps_after: Some(run.steps), ..Change::default() };
    if old.is_default != new.is_default {
        let now = if new.is_default { "c'est désormais" } else { "ce n'est plus" };
        change.summary.push(format!("{now} l'entrée proposée par « //@ entrée »"));
    }
    if old.ending != new.ending {
        change.summary.push(format!("fin : {} → {}", old.ending, new.ending));
        change.summary.extend(run.stop.iter().map(|stop| stop.message.clone()));
    }
    change.summary.extend(output_change(old, new));
    change.summary.push(if old.steps == new.steps {
        format!("pas : toujours {}", new.steps)
    } else {
        format!("pas : {} → {}", old.steps, new.steps)
    });
    if let Some(at) = first_difference(&old.trace, &new.trace) {
        let parting = parting(at, old, run, sources, &mut change);
        change.summary.extend(parting);
    }
    let lists = [("sortie", &old.output, &new.output), ("trace", &old.trace, &new.trace)];
    change.diff = (lists.into_iter().filter(|(_, old, new)| !part_on_a_digest(old, new)))
        .flat_map(|(heading, old, new)| diff(heading, old, new))
        .collect();
    change.summary = change.summary.iter().map(|sentence| printable(sentence)).collect();
    change
}

fn output_change(old: &Section, new: &Section) -> Vec<String> {
    let Some(at) = first_difference(&old.output, &new.output) else {
        return vec!["sortie : inchangée".into()];
    };
    let lines = [old, new].map(|section| section.output.get(at).map_or("", String::as_str));
    let abbreviated = Abbreviated::between((old, lines[0]), (new, lines[1]));
    if let Some(rest) = abbreviated.as_ref()
        && at == format_1::LINES
    {
        let place = rest.items.as_ref().map_or(format!("après la ligne {at}"), |items| {
            within(items, at as u64, "à la ligne", "lignes")
        });
        return vec![format!("sortie : elle diffère {place}")];
    }
    let [before, after] = lines.map(|line| match line {
        "" => "rien".into(),
        line => quote(line.strip_prefix("| ").unwrap_or(line)),
    });
    let place = abbreviated.and_then(|abbreviated| abbreviated.in_words(lines[0]));
    let change = if before == after { before } else { format!("{before} → {after}") };
    [format!("sortie, ligne {} : {change}", at + 1)].into_iter().chain(place).collect()
}

/// Names the step at which the traces part, from the index of their first different line.
fn parting(
    at: usize,
    old: &Section,
    run: &CaseRun,
    sources: &Sources,
    change: &mut Change,
) -> Vec<String> {
    let (new, old_line) = (&run.section, old.trace.get(at).map_or("", String::as_str));
    let Some(line) = new.trace.get(at) else {
        return vec![format!("la trace s'arrête désormais après le pas {}", run.steps)];
    };
    let abbreviated = Abbreviated::between((old, old_line), (new, line));
    let (steps, inside) = match digested_steps(line) {
        Some(range) => {
            let items = abbreviated.and_then(|abbreviated| abbreviated.items);
            let before = range.start() - 1;
            (items.map_or(range, |items| before + items.start()..=before + items.end()), None)
        }
        None => {
            // A line without a number belongs to the step above it.
            let number = |line: &str| line.get(..3)?.trim().parse::<u64>().ok();
            let above = new.trace[..=at].iter().rev().find_map(|line| number(line));
            let step = above.or_else(|| number(old_line)).unwrap_or(1);
            (step..=step, abbreviated.and_then(|abbreviated| abbreviated.in_words(old_line)))
        }
    };
    change.first_step = Some(*steps.start());
    let mut sentence = format!("les traces se séparent {}", within(&steps, 0, "au pas", "pas"));
    let place = run.places.get((*steps.start() as usize).wrapping_sub(1)).copied();
    if steps.start() == steps.end()
        && let Some((line, span)) = line_in(sources, place).zip(place)
    {
        (change.line, change.file) = (Some(line.number), line.file.clone());
        sentence += &format!(", ligne {line} : {}", sources.excerpt(span));
    }
    [sentence].into_iter().chain(inside).collect()
}

/// The steps that a line of a trace gives as one digest.
fn digested_steps(line: &str) -> Option<RangeInclusive<u64>> {
    let (first, last) = line.strip_prefix("pas ")?.split(" #").next()?.split_once(" à ")?;
    Some(first.parse().ok()?..=last.parse().ok()?)
}

fn first_difference(old: &[String], new: &[String]) -> Option<usize> {
    (0..old.len().max(new.len())).find(|&at| old.get(at) != new.get(at))
}

/// Whether their diff would only show two digests, which tell a reader nothing.
fn part_on_a_digest(old: &[String], new: &[String]) -> bool {
    let lines = first_difference(old, new).and_then(|at| old.get(at).zip(new.get(at)));
    lines.is_some_and(|(old, new)| {
        match (marks_in(old).next(), &Vec::from_iter(marks_in(new))[..]) {
            (Some((before, _)), [(after, _)]) => before == *after || digested_steps(new).is_some(),
            _ => false,
        }
    })
}

/// The first place where two lists differ, with a line of context.
pub fn diff(heading: &str, old: &[String], new: &[String]) -> Vec<String> {
    let Some(first) = first_difference(old, new) else { return Vec::new() };
    let window = |lines: &[String]| {
        let lines = lines.iter().skip(first.saturating_sub(1)).take(DIFF_LINES);
        String::from_iter(lines.map(|line| format!("{line}\n")))
    };
    let (old, new) = (window(old), window(new));
    let diff = TextDiff::from_lines(&old, &new);
    let lines = diff.iter_all_changes().map(|change| {
        shorten(&printable(&format!("{} {}", change.tag(), change.value().trim_end())), 140)
    });
    [format!("  {heading}, avant (-) et après (+) :")].into_iter().chain(lines).collect()
}
