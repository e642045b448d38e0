//! Checks the claims that the course's text makes about a figure.

use std::fmt;

use serde::Serialize;

use super::{capped, case_name};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::french::{count, printable, quote, shorten};
use crate::base::limits;
use crate::base::source::Sources;
use crate::compile::directives::{Claim, ClaimKind};
use crate::run::Figure;
use crate::tools::snapshot::CaseRun;

#[derive(Clone, Debug, Serialize)]
pub struct BrokenClaim {
    pub case: String,
    pub line: usize,
    /// `None` for the unwritten claim that a case ends normally, which JSON gives as an empty
    /// text.
    #[serde(serialize_with = "or_empty")]
    pub directive: Option<String>,
    pub claimed: String,
    pub actual: String,
    /// The right count, when a count is what is wrong.
    #[serde(skip)]
    pub correction: Option<u64>,
}

fn or_empty<S: serde::Serializer>(text: &Option<String>, out: S) -> Result<S::Ok, S::Error> {
    out.serialize_str(text.as_deref().unwrap_or_default())
}

impl fmt::Display for BrokenClaim {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { case, line, directive, claimed, actual, .. } = self;
        let Some(directive) = directive else {
            return write!(out, "{case} : il devrait finir normalement, mais {actual}");
        };
        write!(
            out,
            "{case}, ligne {line} : {}\n      annoncé : {claimed}\n      constaté : {actual}",
            shorten(directive, 100)
        )
    }
}

pub fn broken_claims(figure: &Figure, runs: &[CaseRun]) -> Vec<BrokenClaim> {
    let mut broken = Vec::new();
    for (index, (case, run)) in figure.directives.cases.iter().zip(runs).enumerate() {
        let name = case_name(index, &case.input);
        let is_stop_claimed =
            case.claims.iter().any(|claim| matches!(claim.kind, ClaimKind::Stops(_)));
        if let Some(stop) = run.stop.as_ref().filter(|_| !is_stop_claimed) {
            // What this command cuts short is not the figure's behaviour, and must not be recorded
            // as such.
            let is_cut = stop.code == Code::TooLong
                || (stop.code == Code::Budget && capped(figure.budget) != figure.budget);
            if is_cut || !case.claims.is_empty() {
                let mut actual = ending(Some(stop), run.steps, &figure.sources);
                if is_cut && stop.code == Code::Budget {
                    actual = format!(
                        "il atteint {} pas, le plafond de « algo test » pour ce budget",
                        run.steps
                    );
                }
                let line = stop.span.map_or(1, |span| figure.sources.line_number(span));
                let claimed = "une fin normale".into();
                broken.push(BrokenClaim {
                    case: name.clone(),
                    line,
                    directive: None,
                    claimed,
                    actual,
                    correction: None,
                });
            }
        }
        let mut shown = Shown::new(&run.output);
        broken.extend(case.claims.iter().filter_map(|claim| {
            let (claimed, actual, correction) = check(claim, run, &mut shown, &figure.sources)?;
            let (line, directive) = (
                figure.sources.line_number(claim.span),
                printable(figure.sources.slice(claim.span).trim_end()),
            );
            Some(BrokenClaim {
                case: name.clone(),
                line,
                directive: Some(directive),
                claimed,
                actual,
                correction,
            })
        }));
    }
    broken
}

/// What was claimed, what is so, and the right count; `None` if the claim holds.
fn check(
    claim: &Claim,
    run: &CaseRun,
    shown: &mut Shown,
    sources: &Sources,
) -> Option<(String, String, Option<u64>)> {
    let counted = |claimed: u64, actual: u64, noun| {
        (claimed != actual).then(|| (count(claimed, noun), count(actual, noun), Some(actual)))
    };
    match &claim.kind {
        ClaimKind::Steps(steps) => counted(*steps, run.steps, "pas"),
        ClaimKind::Calls(calls) => counted(*calls, run.calls, "appel"),
        ClaimKind::Lines(lines) => {
            counted(*lines, run.output.split_inclusive('\n').count() as u64, "ligne")
        }
        ClaimKind::Shows(text) => {
            shown.expect(text).err().map(|actual| (quote(&printable(text)), actual, None))
        }
        ClaimKind::Stops(code) => {
            (run.stop.as_ref().map(|stop| stop.code) != Some(*code)).then(|| {
                (
                    format!("un arrêt sur « {} »", code.name()),
                    ending(run.stop.as_ref(), run.steps, sources),
                    None,
                )
            })
        }
    }
}

/// How a run ended, to follow « mais ».
pub fn ending(stop: Option<&Diagnostic>, steps: u64, sources: &Sources) -> String {
    let Some(stop) = stop else { return format!("il finit normalement, en {steps} pas") };
    let line = stop.span.map_or(1, |span| sources.line_number(span));
    match stop.code {
        Code::Budget => format!("il s'arrête sur le budget, après {steps} pas (ligne {line})"),
        code => {
            format!(
                "il s'arrête sur l'erreur « {} » à la ligne {line} : {}",
                code.name(),
                printable(&stop.message)
            )
        }
    }
}

/// Looks for texts in an output, each after the last.
pub struct Shown<'o> {
    output: &'o str,
    from: usize,
}

impl<'o> Shown<'o> {
    pub fn new(output: &'o str) -> Self {
        Self { output, from: 0 }
    }

    /// The error says what the output holds instead, to follow « mais ».
    pub fn expect(&mut self, text: &str) -> Result<(), String> {
        if let Some(at) = self.find(text, self.from) {
            self.from = at + text.len();
            return Ok(());
        }
        if self.find(text, 0).is_some() {
            return Err("ce texte est affiché plus tôt, dans un autre ordre".into());
        }
        // The lines that matter are the last ones, and those that resemble the claim.
        let lines = self
            .output
            .lines()
            .rev()
            .take(limits::CLAIM_LOOKBEHIND)
            .filter(|line| !line.trim().is_empty());
        let likeness = |line: &&str| {
            let line = line.split_whitespace().take(40).collect::<Vec<_>>().join(" ");
            let shared_start = line
                .chars()
                .zip(text.chars())
                .take_while(|(shown, claimed)| shown == claimed)
                .count();
            -((strsim::sorensen_dice(&shorten(&line, 200), text) * 100.0) as i64
                + 10 * shared_start as i64)
        };
        Err(lines.min_by_key(likeness).map_or("rien n'est affiché".into(), |line| {
            format!("la ligne la plus proche est {}", quote(&printable(line.trim())))
        }))
    }

    fn find(&self, text: &str, mut from: usize) -> Option<usize> {
        loop {
            let at = from + self.output[from..].find(text)?;
            let (before, after) = (&self.output[..at], &self.output[at + text.len()..]);
            let is_negated = text.starts_with(|c: char| c.is_ascii_digit())
                && before
                    .strip_suffix('-')
                    .is_some_and(|rest| !rest.ends_with(|c: char| c.is_alphanumeric() || c == '-'));
            if !is_negated
                && !runs_on(text.chars().next(), before.chars().rev())
                && !runs_on(text.chars().next_back(), after.chars())
            {
                return Some(at);
            }
            from = at + text.chars().next().map_or(1, char::len_utf8);
        }
    }
}

/// Whether the word or the number at one edge of a text goes on into what lies beyond it.
fn runs_on(edge: Option<char>, mut beyond: impl Iterator<Item = char>) -> bool {
    let is_word = |character: char| character.is_alphanumeric() || character == '_';
    match (edge, beyond.next()) {
        (Some(edge), Some('.')) => {
            edge.is_ascii_digit() && beyond.next().is_some_and(|next| next.is_ascii_digit())
        }
        (Some(edge), Some(next)) => is_word(edge) && is_word(next),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::Shown;

    #[test]
    fn a_text_is_found_only_at_word_boundaries() {
        let holds = |output, text| Shown::new(output).expect(text).is_ok();
        assert!(holds("total : 2 pièces.\n", "2 pièces"));
        assert!(holds("12 2 2", "2 2"));
        for output in ["12 pièces", "2 piècesx", "0.2 pièces", "-2 pièces", "2\npièces"] {
            assert!(!holds(output, "2 pièces"), "{output}");
        }
    }

    #[test]
    fn several_texts_come_in_order() {
        let mut shown = Shown::new("a\nb\n");
        assert!(shown.expect("b").is_ok());
        assert!(shown.expect("a").is_err());
    }
}
