//! Checks the claims that the course's text makes about a figure.

use std::fmt;

use serde::Serialize;

use super::rewrite::Correction;
use crate::base::diagnostic::Code;
use crate::base::french::{count, printable, quote, shorten};
use crate::base::source::Span;
use crate::run::{Conclusion, Figure};
use crate::syntax;
use crate::syntax::directives::{self, Case, ClaimKind};
use crate::teach::answer::{Answer, Reader, Said, Wording};
use crate::teach::case::{capped, case_name, check_name, ending, line_in};
use crate::teach::check::Check;
use crate::teach::shown::Shown;
use crate::teach::{exact, marking};
use crate::value::Value;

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
    /// What would make it true, if that can be told.
    #[serde(skip)]
    pub correction: Option<Correction>,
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
        let directive = shorten(directive, 100);
        // A `vérifie` is its own case, and says what it claims.
        if case.starts_with("vérifie") {
            write!(out, "ligne {line} : {directive}")?;
        } else {
            write!(out, "{case}, ligne {line} : {directive}\n      annoncé : {claimed}")?;
        }
        write!(out, "\n      constaté : {actual}")
    }
}

/// What was claimed, and what is so.
struct Mismatch(String, String, Option<Correction>);

impl Mismatch {
    fn of(self, case: String, figure: &Figure, directive: Span) -> BrokenClaim {
        let (Self(claimed, actual, correction), sources) = (self, &figure.sources);
        let line = sources.line_number(directive);
        let directive = Some(printable(sources.slice(directive).trim_end()));
        BrokenClaim { case, line, directive, claimed, actual, correction }
    }
}

/// `ended` has an item for each case of the main program.
pub fn broken_in_cases(figure: &Figure, ended: &[(Said, Conclusion)]) -> Vec<BrokenClaim> {
    let cases = || figure.directives.cases.iter().zip(ended);
    let answer = |case: &Case| {
        Some(Answer::new(case.answer()?, figure.directives.marking.of(case.scoring).tolerance))
    };
    let mut answers = Vec::from_iter(figure.directives.cases.iter().map(answer));
    let given =
        answers.iter_mut().zip(ended).filter_map(|(it, (said, _))| Some((it.as_mut()?, said)));
    let wording = Wording::of(figure);
    let reader = Reader::of_author(&wording, &mut Vec::from_iter(given));
    let mut broken = Vec::new();
    for (index, (case, (said, conclusion))) in cases().enumerate() {
        let name = case_name(index, &case.input);
        if !case.may_stop() {
            broken.extend(unclaimed_stop(figure, case, &name, conclusion));
        }
        let (mut shown, mut rewritten) =
            (Shown::new(&conclusion.output), Shown::new(&conclusion.output));
        let mut texts_left = case.shows().count();
        for claim in &case.claims {
            let breach = match &claim.kind {
                ClaimKind::Steps(steps) => counted(*steps, conclusion.steps, "pas"),
                ClaimKind::Calls(calls) => counted(*calls, conclusion.calls, "appel"),
                ClaimKind::Lines(lines) => {
                    counted(*lines, conclusion.output.split_inclusive('\n').count() as u64, "ligne")
                }
                ClaimKind::Shows(text) => {
                    texts_left -= 1;
                    let correction = rewritten.expect(text).err().map(|_| {
                        if exact::is_exact(text) {
                            let claim = exact::claim_of_last(said.lines.len(), &conclusion.output);
                            return Correction::Text(claim);
                        }
                        let successor = rewritten.successor(text, texts_left > 0);
                        successor.map_or(Correction::Removal, |text| Correction::Text(text.into()))
                    });
                    let actual = shown.expect(text).err();
                    actual.map(|actual| Mismatch(quote(&printable(text)), actual, correction))
                }
                ClaimKind::Answer(text) => answers[index].as_ref().and_then(|answer| {
                    let actual = reader.read(answer, said).reason()?;
                    let correction = reader.guess(answer, said).map(Correction::Text);
                    Some(Mismatch(quote(&printable(text)), actual, correction))
                }),
                ClaimKind::Draws => conclusion.canvas.visible().is_empty().then(|| {
                    let actual = "rien n'est dessiné".into();
                    Mismatch("un dessin".into(), actual, Some(Correction::Removal))
                }),
                ClaimKind::Stops(code) => stops(*code, figure, conclusion),
            };
            broken.extend(breach.map(|breach| breach.of(name.clone(), figure, claim.span)));
        }
    }
    broken
}

pub fn broken_method(figure: &Figure) -> impl Iterator<Item = BrokenClaim> {
    marking::breaches(figure).into_iter().map(|breach| {
        let line = figure.sources.slice(breach.directive);
        let claimed = printable(line.trim_start_matches("//@").trim());
        let case = breach.case.unwrap_or_else(|| "méthode".into());
        Mismatch(claimed, breach.reason.trim_end().into(), None).of(case, figure, breach.directive)
    })
}

/// `ran` is the check with the variables that it left, unless it could not start.
pub fn broken_check(
    figure: &Figure,
    written: &directives::Check,
    ran: Option<(&Check, &[Value])>,
    conclusion: &Conclusion,
) -> Option<BrokenClaim> {
    let stopped = |stop| match ran {
        Some(_) => ending(Some(stop), conclusion.steps, &figure.sources),
        None => printable(stop.with_help().trim_end()),
    };
    let failure = ran.and_then(|(check, variables)| check.failure(variables));
    let actual = failure.or_else(|| conclusion.stop().map(stopped))?;
    let restated = ran.and_then(|(check, variables)| check.restated(variables));
    let last = syntax::statements(&written.text).pop().unwrap_or_default();
    let comment = written.text.rsplit_once(last).map_or("", |(_, comment)| comment);
    let restated = restated.map(|restated| restated + comment);
    let breach = Mismatch(printable(&written.text), actual, restated.map(Correction::Text));
    Some(breach.of(check_name(&written.text), figure, written.span))
}

/// A case that claims anything also claims to reach its end, unless it says otherwise.
fn unclaimed_stop(
    figure: &Figure,
    case: &Case,
    name: &str,
    conclusion: &Conclusion,
) -> Option<BrokenClaim> {
    let (stop, steps) = (conclusion.stop()?, conclusion.steps);
    // What this command cuts short is not the figure's behaviour, and must not be recorded as such.
    let actual = if stop.code == Code::Budget && capped(figure.budget) != figure.budget {
        format!("il atteint {steps} pas, le plafond de « algo test » pour ce budget")
    } else if stop.code == Code::TooLong || stop.is_due_to_the_browser() || !case.claims.is_empty()
    {
        ending(Some(stop), steps, &figure.sources)
    } else {
        return None;
    };
    Some(BrokenClaim {
        case: name.into(),
        line: line_in(&figure.sources, stop.span.map(|span| figure.sources.in_program(span)))
            .map_or(1, |line| line.number),
        directive: None,
        claimed: "une fin normale".into(),
        actual,
        correction: None,
    })
}

fn counted(claimed: u64, actual: u64, noun: &str) -> Option<Mismatch> {
    let correction = Some(Correction::Count(actual));
    (claimed != actual).then(|| Mismatch(count(claimed, noun), count(actual, noun), correction))
}

fn stops(claimed: Code, figure: &Figure, conclusion: &Conclusion) -> Option<Mismatch> {
    let correction = match conclusion.stop() {
        Some(stop) if stop.code == claimed => return None,
        Some(stop) => Correction::Text(stop.code.name().into()),
        None => Correction::Removal,
    };
    let actual = ending(conclusion.stop(), conclusion.steps, &figure.sources);
    Some(Mismatch(format!("un arrêt sur « {} »", claimed.name()), actual, Some(correction)))
}
