//! How the cases of a figure or of a model are named, bounded and reported.

use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::french::{printable, shorten};
use crate::base::limits;
use crate::base::source::{Line, Sources, Span};
use crate::syntax::directives::Budget;

/// A budget under which no figure holds up the others for long.
pub fn capped(budget: Budget) -> Budget {
    Budget::Steps(match budget {
        Budget::Steps(steps) => steps.min(limits::TEST_WRITTEN_BUDGET),
        Budget::Unlimited => limits::TEST_UNLIMITED_BUDGET,
    })
}

/// `cas 2 (entrée 6 ; 7)`.
pub fn case_name(index: usize, input: &[String]) -> String {
    let input = if input.is_empty() { String::new() } else { format!(" ({})", input_name(input)) };
    format!("cas {}{input}", index + 1)
}

pub fn input_name(input: &[String]) -> String {
    format!("entrée {}", shorten(&printable(&input.join(" ; ")), 40))
}

pub fn check_name(text: &str) -> String {
    format!("vérifie {}", shorten(&printable(text), 80))
}

/// The line at which something stands; `None` if that is in the text of a `vérifie`.
pub fn line_in(file: &Sources, span: Option<Span>) -> Option<Line> {
    span.filter(|span| span.start < file.next_span().start).map(|span| file.line(span))
}

/// How a run of a file ended, to follow « mais ».
pub fn ending(stop: Option<&Diagnostic>, steps: u64, file: &Sources) -> String {
    let Some(stop) = stop else { return format!("il finit normalement, en {steps} pas") };
    let line = line_in(file, stop.span);
    if stop.code == Code::Budget {
        let line = line.map_or(String::new(), |line| format!(" (ligne {line})"));
        return format!("il s'arrête sur le budget, après {steps} pas{line}");
    }
    let line = line.map_or(String::new(), |line| format!(" à la ligne {line}"));
    format!(
        "il s'arrête sur l'erreur « {} »{line} : {}",
        stop.code.name(),
        printable(&stop.message)
    )
}
