//! The texts that stand for values and gestures in an effect.

use super::Effect;
use crate::base::french::{printable, shorten};
use crate::base::source::Span;
use crate::compile::ir::{Routine, Variable};
use crate::value::builtins::Builtin;
use crate::value::canvas::{Canvas, Progress};
use crate::value::files::{Access, Opening};
use crate::value::heap::{Address, Heap};
use crate::value::{Comparison, Value, print};

/// A longer argument would push the next ones out of a narrow pane.
const LONG_ARGUMENT: usize = 16;

/// `None` if its two sides, once abbreviated, would contradict the outcome.
pub fn compared(comparison: Comparison, operands: &[Value; 2], holds: bool) -> Option<String> {
    let abbreviated = |value: &Value| print::abbreviated(value, 30);
    let in_full = |value: &Value| match value {
        Value::Real(real) => format!("{:?}", real.get()),
        _ => abbreviated(value),
    };
    let is_believable = |[left, right]: &[String; 2]| {
        left != right || comparison.holds(std::cmp::Ordering::Equal) == holds
    };
    let spellings = [operands.each_ref().map(abbreviated), operands.each_ref().map(in_full)];
    let [left, right] = spellings.into_iter().find(is_believable)?;
    Some(format!("{left} {} {right}", comparison.sign()))
}

/// A call where a long container gives way to the plain arguments, which tell calls apart:
/// `Butin(m, 1, 3)`.
pub fn short_call(routine: &Routine, arguments: &[Value]) -> String {
    let is_container = |value: &Value| value.parts().next().is_some();
    if arguments.iter().all(is_container) {
        return print::call(&routine.name, arguments);
    }
    let shown = |(argument, parameter): (&Value, &Variable)| {
        let text = print::abbreviated(argument, 40);
        match argument {
            _ if !is_container(argument) || text.chars().count() <= LONG_ARGUMENT => text,
            // The first field of a node is most often its key.
            Value::Record(record) => {
                let first = print::abbreviated(&record.fields[0], 12);
                format!("{}({first}, …)", shorten(&record.layout.name, 30))
            }
            _ => parameter.label().into(),
        }
    };
    let shown = Vec::from_iter(arguments.iter().zip(&routine.variables).map(shown));
    format!("{}({})", shorten(&routine.name, 60), shorten(&shown.join(", "), 200))
}

/// The `Min` or the `Max` at `span`, with the sums that the `earlier` effects tell of.
pub fn extreme(builtin: Builtin, among: &[Value], span: Span, earlier: &[Effect]) -> String {
    let shown = |(wanted, value): (usize, &Value)| {
        let sum = earlier.iter().find_map(|effect| match effect {
            Effect::Sum { rank, text, span: own } if (*rank, *own) == (wanted, span) => Some(text),
            _ => None,
        });
        sum.cloned().unwrap_or_else(|| print::abbreviated(value, 30))
    };
    let shown = Vec::from_iter(among.iter().enumerate().take(12).map(shown));
    format!("{}({})", builtin.name(), shown.join(", "))
}

/// What a built-in that draws has just done, in French.
pub fn drawn(builtin: Builtin, before: Progress, canvas: &Canvas) -> String {
    let (turtle, at) = (canvas.turtle, print::position);
    match (builtin, canvas.strokes.get(before.drawn)) {
        (_, Some(stroke)) if stroke.is_point() => format!("on trace le point {}", at(stroke.to)),
        (_, Some(stroke)) => {
            format!("on trace un trait de {} à {}", at(stroke.from), at(stroke.to))
        }
        (Builtin::TurnLeft | Builtin::TurnRight, _) => {
            let side = if builtin == Builtin::TurnLeft { "gauche" } else { "droite" };
            format!("la tortue tourne à {side}, et regarde à {}°", print::brief(turtle.heading))
        }
        (Builtin::PenUp, _) => "la tortue lève son crayon".into(),
        (Builtin::PenDown, _) => "la tortue baisse son crayon".into(),
        (Builtin::SetColour, _) => format!("le crayon devient {}", turtle.colour.row()),
        (Builtin::SetWindow, _) => "on choisit le repère".into(),
        (Builtin::EraseDrawing, _) => "on efface le dessin".into(),
        _ => format!("la tortue va en {}, sans tracer", at(turtle.position)),
    }
}

/// What has just become of a cell, in French.
pub fn of_cell(address: Address, heap: &Heap) -> String {
    let verb = if heap.freed_at(address).is_some() { "libère" } else { "alloue" };
    format!("on {verb} la cellule {address}")
}

/// What a built-in has just done to a file, in French.
pub fn of_file(builtin: Builtin, text: &str, file: &Opening) -> String {
    let text =
        printable(&shorten(&shorten(text, 200).trim_end_matches('\n').replace('\n', " ⏎ "), 60));
    let (name, text) = (printable(&file.name), format!("«\u{a0}{text}\u{a0}»"));
    match (builtin, file.access) {
        (Builtin::Open, Access::Read) => format!("on ouvre {name} pour le lire"),
        (Builtin::Open, Access::Write) => format!("on ouvre {name}, vide, pour y écrire"),
        (Builtin::Open, Access::Append) => format!("on ouvre {name} pour écrire à sa suite"),
        (Builtin::Close, _) => format!("on ferme {name}"),
        (_, Access::Read) => format!("on lit {text} dans {name}"),
        _ => format!("on écrit {text} dans {name}"),
    }
}
