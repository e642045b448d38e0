//! Draws one moment of a run: the source around it, the variables of each call, and the output.

mod scene;
mod screen;

use std::fmt::Write;

pub use self::scene::{Scene, Stepper};
pub use self::screen::screen;
use super::look::{BOLD, DIM, Look, MARKED};
use crate::base::french::{count, printable, shorten};
use crate::compile::ir::Program;
use crate::run::record::{ActionKind, ActiveCall, Variable};
use crate::run::{Ending, Script};

const LINES_AROUND: usize = 2;
const INNERMOST_CALLS: usize = 4;
const VARIABLES: usize = 30;

/// Draws a scene as one of a series, with only what its move has printed.
pub fn draw(scene: &Scene, script: Script, look: Look) -> String {
    let printed = scene.output.iter().skip(scene.output.len() - scene.fresh_lines);
    let parts = [
        heading(scene, look),
        source(scene, script, LINES_AROUND, look),
        state(scene, script.program, look),
        output(printed, look),
        ending(scene),
    ];
    format!("\n{}", parts.concat())
}

fn heading(scene: &Scene, look: Look) -> String {
    let heading = match &scene.last {
        None => "avant le premier pas".into(),
        Some(action) => {
            let (summary, resumed) = (
                action.summary(),
                if action.kind == ActionKind::Resume { "après le " } else { "" },
            );
            format!(
                "{resumed}pas {}, ligne {}{}{summary}",
                scene.step,
                action.line,
                if summary.is_empty() { "" } else { " : " }
            )
        }
    };
    look.paint(BOLD, format_args!("── {heading}")) + "\n"
}

/// The constants, and the variables of each call.
fn state(scene: &Scene, program: &Program, look: Look) -> String {
    let mut screen = String::new();
    if !scene.stack.constants.is_empty() {
        let constants: Vec<String> = scene
            .stack
            .constants
            .iter()
            .take(VARIABLES)
            .map(|(name, value)| format!("{name} = {}", value.text()))
            .collect();
        let _ = writeln!(screen, "{} {}", look.paint(DIM, "constantes :"), constants.join(", "));
    }
    let hidden = scene.stack.calls().len().saturating_sub(1 + INNERMOST_CALLS);
    for (index, call) in
        scene.stack.calls().iter().enumerate().filter(|&(index, _)| index == 0 || index > hidden)
    {
        if index + 1 == scene.stack.calls().len() {
            variables(&mut screen, call, program, look)
        } else {
            waiting(&mut screen, call, program, look)
        }
        if index == 0 && hidden > 0 {
            let _ = writeln!(
                screen,
                "{}",
                look.paint(DIM, format_args!("… {} …", count(hidden, "appel")))
            );
        }
    }
    screen
}

fn output<'s>(lines: impl ExactSizeIterator<Item = &'s String>, look: Look) -> String {
    let title = (lines.len() > 0).then(|| look.paint(DIM, "sortie") + "\n");
    let row = |line: &String| format!("  │ {}\n", printable(&shorten(line, 200)));
    title.into_iter().chain(lines.map(row)).collect()
}

fn ending(scene: &Scene) -> String {
    let done = scene.conclusion.as_ref().filter(|last| matches!(last.ending, Ending::Done));
    done.map_or(String::new(), |done| format!("Fin du programme, en {} pas.\n", done.steps))
}

fn source(scene: &Scene, script: Script, around: usize, look: Look) -> String {
    let mut screen = String::new();
    let Some(span) = scene.last.as_ref().map(|action| action.span).or(script
        .program
        .main
        .first()
        .map(|stmt| stmt.span))
    else {
        return screen;
    };
    let (source, current) = (script.sources.of(span), script.sources.line_number(span));
    for number in current.saturating_sub(around).max(1)..=current + around {
        let Some(line) = source.line(number) else { break };
        let code = look.code(&printable(&shorten(line, 160).replace('\t', "    ")));
        let margin = if number == current && scene.last.is_some() {
            look.paint(MARKED, format_args!("→{number:>4} │"))
        } else {
            look.paint(DIM, format_args!("{number:>5} │"))
        };
        let _ = writeln!(screen, "{}", format!("{margin} {code}").trim_end());
    }
    screen
}

/// A call's variables, with a star on those that changed last.
fn variables(screen: &mut String, call: &ActiveCall, program: &Program, look: Look) {
    if !call.variables.is_empty() || call.label.is_some() {
        let _ = writeln!(screen, "{}", look.paint(DIM, label(call)));
    }
    for variable in call.variables.iter().take(VARIABLES) {
        let text =
            format!("{} = {}", shorten(name(variable, call, program), 60), variable.value.text());
        let is_last_change = call.changed_last(variable);
        let _ = writeln!(
            screen,
            "{}",
            if is_last_change {
                look.paint(MARKED, format_args!("  * {text}"))
            } else {
                format!("    {text}")
            }
        );
    }
}

/// A call that waits for another takes one line, so that a recursion fits the screen.
fn waiting(screen: &mut String, call: &ActiveCall, program: &Program, look: Look) {
    let variable = |variable: &Variable| {
        format!(
            "{}{} = {}",
            if call.changed_last(variable) { "*" } else { "" },
            name(variable, call, program),
            shorten(variable.value.text(), 40)
        )
    };
    let variables: Vec<String> = call.variables.iter().take(VARIABLES).map(variable).collect();
    let _ = writeln!(
        screen,
        "{}",
        format!("{}  {}", look.paint(DIM, label(call)), variables.join(", ")).trim_end()
    );
}

fn label(call: &ActiveCall) -> &str {
    call.label.as_deref().unwrap_or("programme principal")
}

fn name<'p>(variable: &Variable, call: &ActiveCall, program: &'p Program) -> &'p str {
    program.variables_of(call.routine)[variable.slot].label()
}
