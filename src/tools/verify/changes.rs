//! Says how a figure differs from its snapshot, most important first.

use serde::Serialize;
use similar::{ChangeTag, TextDiff};

use super::case_name;
use crate::base::french::{printable, quote};
use crate::base::limits::format_1;
use crate::base::source::Sources;
use crate::tools::snapshot::{CaseRun, Section};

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
    /// Lines that start with `-`, `+` or a space.
    pub diff: Vec<String>,
}

/// Cases are paired by their input, so that adding one does not make all the next ones differ.
pub fn between(mut stored: Vec<Section>, runs: &[CaseRun], sources: &Sources) -> Vec<Change> {
    let sections: Vec<Section> = runs.iter().map(CaseRun::section).collect();
    if stored == sections {
        return Vec::new();
    }
    let mut changes = Vec::new();
    for (index, (run, new)) in runs.iter().zip(&sections).enumerate() {
        let case = case_name(index, &run.input);
        match stored
            .iter()
            .position(|old| old.input == new.input)
            .map(|position| stored.remove(position))
        {
            Some(old) if old == *new => {}
            Some(old) => changes.push(Change { case, ..compare(&old, new, run, sources) }),
            None => changes.push(Change {
                case,
                summary: vec!["ce cas est nouveau".into()],
                steps_after: Some(run.steps),
                ..Change::default()
            }),
        }
    }
    let removed = |old: Section| Change {
        case: format!("ancien cas (entrée {})", printable(&old.input)),
        summary: vec!["ce cas a disparu".into()],
        ..Change::default()
    };
    changes.extend(stored.into_iter().map(removed));
    if changes.is_empty() {
        changes.push(Change {
            case: "tous les cas".into(),
            summary: vec!["leur ordre a changé".into()],
            ..Change::default()
        });
    }
    changes
}

fn compare(old: &Section, new: &Section, run: &CaseRun, sources: &Sources) -> Change {
    let mut change = Change {
        steps_before: old.steps.parse().ok(),
        steps_after: Some(run.steps),
        ..Change::default()
    };
    if old.ending != new.ending {
        change.summary.push(format!("fin : {} → {}", old.ending, new.ending));
        change.summary.extend(run.stop.iter().map(|stop| stop.message.clone()));
    }
    change.summary.push(match first_difference(&old.output, &new.output) {
        None => "sortie : inchangée".into(),
        Some(at) => {
            let show = |lines: &[String]| {
                lines
                    .get(at)
                    .map_or("rien".into(), |line| quote(line.strip_prefix("| ").unwrap_or(line)))
            };
            format!("sortie, ligne {} : {} → {}", at + 1, show(&old.output), show(&new.output))
        }
    });
    change.summary.push(if old.steps == new.steps {
        format!("pas : toujours {}", new.steps)
    } else {
        format!("pas : {} → {}", old.steps, new.steps)
    });
    if let Some(at) = first_difference(&old.trace, &new.trace) {
        let parting = parting(at, old, new, run, sources, &mut change);
        change.summary.push(parting);
    }
    change.diff = diff("sortie", &old.output, &new.output)
        .into_iter()
        .chain(diff("trace", &old.trace, &new.trace))
        .collect();
    change.summary = change.summary.iter().map(|sentence| printable(sentence)).collect();
    change
}

/// Names the step at which the traces part, from the index of their first different line.
fn parting(
    at: usize,
    old: &Section,
    new: &Section,
    run: &CaseRun,
    sources: &Sources,
    change: &mut Change,
) -> String {
    let Some(line) = new.trace.get(at) else {
        return format!("la trace s'arrête désormais après le pas {}", run.steps);
    };
    if let Some(range) = line.strip_prefix("pas ").and_then(|rest| rest.split(" #").next()) {
        change.first_step = range.split(' ').next().and_then(|first| first.parse().ok());
        let range = range.replace(" à ", " et ");
        return format!(
            "les traces se séparent entre les pas {range} (après le pas {}, l'instantané ne garde \
             qu'une empreinte)",
            format_1::STEPS
        );
    }
    // A line without a number belongs to the step above it.
    let number = |line: &String| line.get(..3)?.trim().parse::<u64>().ok();
    let step = new.trace[..=at]
        .iter()
        .rev()
        .find_map(number)
        .or_else(|| old.trace.get(at).and_then(number))
        .unwrap_or(1);
    change.first_step = Some(step);
    let Some(&span) = run.places.get((step as usize).wrapping_sub(1)) else {
        return format!("les traces se séparent au pas {step}");
    };
    change.line = Some(sources.line_number(span));
    format!(
        "les traces se séparent au pas {step}, ligne {} : {}",
        sources.line_number(span),
        sources.excerpt(span)
    )
}

fn first_difference(old: &[String], new: &[String]) -> Option<usize> {
    (0..old.len().max(new.len())).find(|&at| old.get(at) != new.get(at))
}

/// The first place where two lists differ, with a line of context.
fn diff(heading: &str, old: &[String], new: &[String]) -> Vec<String> {
    let Some(first) = first_difference(old, new) else { return Vec::new() };
    let window = |lines: &'_ [String]| {
        lines
            .iter()
            .skip(first.saturating_sub(1))
            .take(DIFF_LINES)
            .map(|line| format!("{line}\n"))
            .collect::<String>()
    };
    let (old, new) = (window(old), window(new));
    let diff = TextDiff::from_lines(&old, &new);
    let lines = diff.iter_all_changes().map(|change| {
        let sign = match change.tag() {
            ChangeTag::Delete => '-',
            ChangeTag::Insert => '+',
            ChangeTag::Equal => ' ',
        };
        crate::base::french::shorten(
            &printable(&format!("{sign} {}", change.value().trim_end())),
            140,
        )
    });
    [format!("  {heading}, avant (-) et après (+) :")].into_iter().chain(lines).collect()
}
