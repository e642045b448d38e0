//! How a snapshot writes what is drawn.

use super::Rulers;
use crate::value::builtins::Builtin;
use crate::value::canvas::{Canvas, Position, Progress, Stroke};

/// What one step has done to the drawing.
pub fn change(builtin: Builtin, before: Progress, canvas: &Canvas) -> String {
    let turtle = canvas.turtle;
    match canvas.strokes.get(before.drawn) {
        Some(drawn) => stroke(drawn),
        None if let (Builtin::SetWindow, Some([low, high])) = (builtin, canvas.window) => {
            format!("repère {} {}", position(low), position(high))
        }
        None if builtin == Builtin::EraseDrawing => "tout est effacé".into(),
        None => format!(
            "tortue {} {}° {} {}",
            position(turtle.position),
            number(turtle.heading),
            if turtle.is_pen_down { "baissé" } else { "levé" },
            turtle.colour.row()
        ),
    }
}

/// The line that ends the output of a case, if it leaves a picture.
pub fn summary(strokes: &[Stroke], rulers: &mut Rulers) -> Option<String> {
    if strokes.is_empty() {
        return None;
    }
    let text = Vec::from_iter(strokes.iter().map(stroke)).join("\n");
    Some(format!("dessin : {} {}", strokes.len(), rulers.mark_text(&text, std::iter::empty())))
}

fn stroke(stroke: &Stroke) -> String {
    let (from, to, colour) = (position(stroke.from), position(stroke.to), stroke.colour.row());
    if from == to { format!("point {to} {colour}") } else { format!("trait {from} {to} {colour}") }
}

fn position([x, y]: Position) -> String {
    format!("({}, {})", number(x), number(y))
}

/// Six decimals, so that the same turns in another order write the same.
fn number(number: f64) -> String {
    match format!("{number:.6}").trim_end_matches('0').trim_end_matches('.') {
        "-0" => "0".into(),
        text => text.into(),
    }
}
