//! Draws one moment of a run: the source around it, the variables of each call, and the output.

use std::fmt::Write;

use super::walker::{Frame, Variable, Walker};
use crate::base::french::{count, printable, shorten};
use crate::cli::terminal::{BOLD, DIM, MARKED, coloured};
use crate::run::eval::Script;
use crate::run::record::Moment;
use crate::tools::message::Look;

const LINES_AROUND: usize = 2;
const INNERMOST_FRAMES: usize = 4;
const VARIABLES: usize = 30;

pub fn draw(walker: &Walker, script: Script, look: Look) -> String {
    let heading = match &walker.last {
        None => "avant le premier pas".into(),
        Some(entry) => {
            let (summary, resumed) = (entry.summary(), if entry.moment == Moment::Resume { "après le " } else { "" });
            format!(
                "{resumed}pas {}, ligne {}{}{summary}",
                walker.step,
                entry.line,
                if summary.is_empty() { "" } else { " : " }
            )
        }
    };
    let mut screen = format!("\n{}\n", look.paint(BOLD, format_args!("── {heading}")));
    source(&mut screen, walker, script, look);

    if !walker.constants.is_empty() {
        let constants: Vec<String> =
            walker.constants.iter().take(VARIABLES).map(|(name, value)| format!("{name} = {value}")).collect();
        let _ = writeln!(screen, "{} {}", look.paint(DIM, "constantes :"), constants.join(", "));
    }
    let hidden = walker.frames.len().saturating_sub(1 + INNERMOST_FRAMES);
    for (index, frame) in walker.frames.iter().enumerate().filter(|&(index, _)| index == 0 || index > hidden) {
        if index + 1 == walker.frames.len() {
            variables(&mut screen, frame, look)
        } else {
            waiting(&mut screen, frame, look)
        }
        if index == 0 && hidden > 0 {
            let _ = writeln!(screen, "{}", look.paint(DIM, format_args!("… {} …", count(hidden, "appel"))));
        }
    }

    let mut new_lines = walker.output.iter().filter(|(_, is_new)| *is_new).peekable();
    if new_lines.peek().is_some() {
        let _ = writeln!(screen, "{}", look.paint(DIM, "sortie"));
    }
    for (line, _) in new_lines {
        let _ = writeln!(screen, "  │ {}", printable(&shorten(line.trim_end_matches('\n'), 200)));
    }
    screen
}

fn source(screen: &mut String, walker: &Walker, script: Script, look: Look) {
    let Some(span) = walker.last.as_ref().map(|entry| entry.span).or(script.program.main.first().map(|stmt| stmt.span))
    else {
        return;
    };
    let (source, current) = (script.sources.of(span), script.sources.line_number(span));
    for number in current.saturating_sub(LINES_AROUND).max(1)..=current + LINES_AROUND {
        let Some(line) = source.line(number) else { break };
        let code = coloured(&printable(&shorten(line, 160).replace('\t', "    ")), look);
        let margin = if number == current && walker.last.is_some() {
            look.paint(MARKED, format_args!("→{number:>4} │"))
        } else {
            look.paint(DIM, format_args!("{number:>5} │"))
        };
        let _ = writeln!(screen, "{}", format!("{margin} {code}").trim_end());
    }
}

/// A frame's variables, with a star on those that changed last.
fn variables(screen: &mut String, frame: &Frame, look: Look) {
    if !frame.variables.is_empty() || frame.label.ends_with(')') {
        let _ = writeln!(screen, "{}", look.paint(DIM, &frame.label));
    }
    for variable in frame.variables.iter().take(VARIABLES) {
        let text = format!("{} = {}", shorten(&variable.name, 60), variable.value);
        let is_last_change = frame.changed_last(variable);
        let _ = writeln!(
            screen,
            "{}",
            if is_last_change { look.paint(MARKED, format_args!("  * {text}")) } else { format!("    {text}") }
        );
    }
}

/// A frame that waits for a call takes one line, so that a recursion fits the screen.
fn waiting(screen: &mut String, frame: &Frame, look: Look) {
    let variable = |variable: &Variable| {
        format!(
            "{}{} = {}",
            if frame.changed_last(variable) { "*" } else { "" },
            variable.name,
            shorten(&variable.value, 40)
        )
    };
    let variables: Vec<String> = frame.variables.iter().take(VARIABLES).map(variable).collect();
    let _ = writeln!(screen, "{}", format!("{}  {}", look.paint(DIM, &frame.label), variables.join(", ")).trim_end());
}
