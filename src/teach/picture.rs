//! Whether two drawings are the same picture, in whatever order and pieces each was drawn.
//!
//! Both are inked into one fine grid, where each inked cell must touch one of the other's.

use crate::base::limits::PICTURE_CELLS;
use crate::value::canvas::{Colour, Position, Stroke, bounds, ends};
use crate::value::{meter, print};

/// Each text says in French how the drawing differs, and follows « mais ».
#[derive(Debug, PartialEq)]
pub enum Likeness {
    Same,
    /// It would be the same once moved, turned by right angles or flipped.
    Moved,
    Different(String),
}

/// Colours only count if the model's drawing has any but black.
pub fn compare(expected: &[Stroke], drawn: &[Stroke]) -> Likeness {
    if drawn.is_empty() {
        return Likeness::Different("le programme ne dessine rien".into());
    }
    let has_colours = expected.iter().any(|stroke| stroke.colour != Colour::Black);
    let Some(reason) = difference(expected, drawn, has_colours) else { return Likeness::Same };
    if has_colours && difference(expected, drawn, false).is_none() {
        return Likeness::Different("ses couleurs ne sont pas les bonnes".into());
    }
    let corner = |strokes: &[Stroke]| bounds(ends(strokes)).unwrap_or_default()[0];
    let is_moved = (0..8).any(|symmetry: u8| {
        let sign = |bit: u8| if symmetry & bit == 0 { 1.0 } else { -1.0 };
        let turned = mapped(drawn, |[x, y]| {
            let [x, y] = if symmetry & 4 == 0 { [x, y] } else { [y, x] };
            [sign(1) * x, sign(2) * y]
        });
        let (own, wanted) = (corner(&turned), corner(expected));
        let moved = mapped(&turned, |[x, y]| [x - own[0] + wanted[0], y - own[1] + wanted[1]]);
        difference(expected, &moved, has_colours).is_none()
    });
    // In a plane with axes, the place of the points is the answer.
    let has_lines = expected.iter().any(|stroke| !stroke.is_point());
    if is_moved && has_lines { Likeness::Moved } else { Likeness::Different(reason) }
}

fn mapped(strokes: &[Stroke], map: impl Fn(Position) -> Position) -> Vec<Stroke> {
    strokes.iter().map(|it| Stroke { from: map(it.from), to: map(it.to), ..*it }).collect()
}

fn difference(expected: &[Stroke], drawn: &[Stroke], has_colours: bool) -> Option<String> {
    let grid = Grid::around(expected);
    let [wanted, own] = [expected, drawn].map(|strokes| grid.inked(strokes, has_colours));
    let told = |stroke: &Stroke| match [stroke.from, stroke.to].map(print::position) {
        [point, _] if stroke.is_point() => format!("le point {point}"),
        [from, to] => format!("le trait de {from} à {to}"),
    };
    let uncovered = |strokes: &[Stroke], ink: &[u16]| {
        strokes.iter().find(|stroke| !grid.covers(ink, stroke, has_colours)).map(told)
    };
    let extra = uncovered(drawn, &wanted).map(|stroke| format!("{stroke} n'en fait pas partie"));
    extra.or_else(|| Some(format!("il y manque {}", uncovered(expected, &own)?)))
}

/// The cells around the expected drawing. Each axis has its own scale, as a plot's may.
struct Grid {
    low: Position,
    cell: Position,
}

/// With a border, so that every cell of the drawing has its eight neighbours.
const SIDE: usize = PICTURE_CELLS + 2 * BORDER + 1;
const BORDER: usize = 3;

impl Grid {
    fn around(strokes: &[Stroke]) -> Self {
        let [low, high] = bounds(ends(strokes)).unwrap_or_default();
        let sizes = [0, 1].map(|axis| high[axis] - low[axis]);
        let longest = Some(sizes[0].max(sizes[1])).filter(|it| *it > 1e-9).unwrap_or(1.0);
        // A line that rounding alone makes slant is level.
        let cell = sizes.map(|size| if size > longest * 1e-9 { size } else { longest });
        Self { low, cell: cell.map(|size| size / PICTURE_CELLS as f64) }
    }

    /// The cells along a stroke. `None` if it leaves the grid.
    fn cells(&self, stroke: &Stroke) -> Option<impl Iterator<Item = usize>> {
        let [from, to] = [stroke.from, stroke.to].map(|position| {
            [0, 1].map(|axis| {
                (position[axis] - self.low[axis]) / self.cell[axis] + BORDER as f64 + 0.5
            })
        });
        let is_inside = from.iter().chain(&to).all(|it| (1.0..(SIDE - 1) as f64).contains(it));
        let steps = (to[0] - from[0]).abs().max((to[1] - from[1]).abs()).ceil().max(1.0);
        let cell = move |step: u32| {
            let [x, y] =
                [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * f64::from(step) / steps);
            y as usize * SIDE + x as usize
        };
        is_inside.then(|| {
            meter::work(steps as usize);
            (0..=steps as u32).map(cell)
        })
    }

    /// For each cell, a bit for each colour that passes there.
    fn inked(&self, strokes: &[Stroke], has_colours: bool) -> Vec<u16> {
        let mut ink = vec![0; SIDE * SIDE];
        for stroke in strokes {
            self.cells(stroke)
                .into_iter()
                .flatten()
                .for_each(|cell| ink[cell] |= bit(stroke, has_colours));
        }
        ink
    }

    fn covers(&self, ink: &[u16], stroke: &Stroke, has_colours: bool) -> bool {
        let touches = |cell: usize| {
            let rows = [cell, cell - SIDE, cell + SIDE].map(|middle| &ink[middle - 1..=middle + 1]);
            rows.into_iter().flatten().any(|bits| bits & bit(stroke, has_colours) != 0)
        };
        self.cells(stroke).is_some_and(|mut cells| cells.all(touches))
    }
}

fn bit(stroke: &Stroke, has_colours: bool) -> u16 {
    if has_colours { 1 << stroke.colour as u16 } else { 1 }
}
