//! Draws one moment of a run: the source around it, the variables of each call, and the output.

mod scene;
mod screen;

pub use self::scene::{Scene, Stepper};
pub use self::screen::screen;
use super::look::{BOLD, DIM, Look, MARKED};
use crate::base::french::{count, printable, shorten};
use crate::compile::ir::Program;
use crate::run::record::{ActionKind, ActiveCall, CallStack, Variable};
use crate::run::{Ending, Script};
use crate::value::files::Access;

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
    let Some(action) = &scene.last else {
        return look.paint(BOLD, "── avant le premier pas") + "\n";
    };
    let (step, line, summary) = (scene.step, &action.line, action.summary());
    let after = if action.kind == ActionKind::Resume { "après le " } else { "" };
    let colon = if summary.is_empty() { "" } else { " : " };
    look.paint(BOLD, format_args!("── {after}pas {step}, ligne {line}{colon}{summary}")) + "\n"
}

/// The constants, and the variables of each call.
fn state(Scene { stack, .. }: &Scene, program: &Program, look: Look) -> String {
    let mut screen = String::new();
    if !stack.constants.is_empty() {
        let constants = stack.constants.iter().take(VARIABLES);
        let list = Vec::from_iter(constants.map(|(name, it)| format!("{name} = {}", it.text())));
        screen += &format!("{} {}\n", look.paint(DIM, "constantes :"), list.join(", "));
    }
    let hidden = stack.depth().saturating_sub(INNERMOST_CALLS);
    for (depth, call) in stack.calls()[..stack.depth()].iter().enumerate() {
        if depth == 0 || depth > hidden {
            screen += &waiting(call, program, look);
        } else if depth == hidden {
            screen += &(look.paint(DIM, format_args!("… {} …", count(hidden, "appel"))) + "\n");
        }
    }
    screen + &variables(stack.innermost(), program, look) + &shared(stack, look)
}

/// The latest cells, and where each file stands.
fn shared(stack: &CallStack, look: Look) -> String {
    let cells = &stack.heap.cells[stack.heap.cells.len().saturating_sub(VARIABLES / 2)..];
    let cells = cells.iter().map(|cell| format!("    @{} = {}\n", cell.number, cell.text()));
    let title = (!stack.heap.cells.is_empty()).then(|| look.paint(DIM, "cellules") + "\n");
    let files = stack.files.iter().map(|file| {
        let next = match (file.access, file.after.first()) {
            (Some(Access::Read), Some(line)) => format!(", devant « {} »", printable(line)),
            (Some(Access::Read), None) => ", à sa fin".into(),
            _ => String::new(),
        };
        format!("{} {}{next}\n", look.paint(DIM, printable(&file.name) + " :"), file.state())
    });
    title.into_iter().chain(cells).chain(files).collect()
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
    let start = script.program.main.first().map(|stmt| stmt.span);
    let Some(span) = scene.last.as_ref().map(|action| action.span).or(start) else { return screen };
    let (source, current) = (script.sources.of(span), script.sources.line_number(span));
    for number in current.saturating_sub(around).max(1)..=current + around {
        let Some(line) = source.line(number) else { break };
        let code = look.code(&printable(&shorten(line, 160).replace('\t', "    ")));
        let margin = if number == current && scene.last.is_some() {
            look.paint(MARKED, format_args!("→{number:>4} │"))
        } else {
            look.paint(DIM, format_args!("{number:>5} │"))
        };
        screen.extend([format!("{margin} {code}").trim_end(), "\n"]);
    }
    screen
}

/// A call's variables, with a star on those that changed last.
fn variables(call: &ActiveCall, program: &Program, look: Look) -> String {
    if call.variables.is_empty() && call.label.is_none() {
        return String::new();
    }
    let rows = call.variables.iter().take(VARIABLES).map(|variable| {
        let (name, value) = (shorten(name(variable, call, program), 60), variable.value.text());
        match call.changed_last(variable) {
            true => look.paint(MARKED, format_args!("  * {name} = {value}")) + "\n",
            false => format!("    {name} = {value}\n"),
        }
    });
    format!("{}\n{}", look.paint(DIM, label(call)), String::from_iter(rows))
}

/// A call that waits for another takes one line, so that a recursion fits the screen.
fn waiting(call: &ActiveCall, program: &Program, look: Look) -> String {
    let variables = call.variables.iter().take(VARIABLES).map(|variable| {
        let star = if call.changed_last(variable) { "*" } else { "" };
        format!("{star}{} = {}", name(variable, call, program), shorten(variable.value.text(), 40))
    });
    let row = format!("{}  {}", look.paint(DIM, label(call)), Vec::from_iter(variables).join(", "));
    format!("{}\n", row.trim_end())
}

fn label(call: &ActiveCall) -> &str {
    call.label.as_deref().unwrap_or("programme principal")
}

fn name<'p>(variable: &Variable, call: &ActiveCall, program: &'p Program) -> &'p str {
    program.variables_of(call.routine)[variable.slot].label()
}
