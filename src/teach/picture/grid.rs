//! Drawings inked into a fine grid, where two cells that touch count as one place.

use crate::base::limits::PICTURE_CELLS;
use crate::value::canvas::{Colour, Position, Stroke, bounds, ends};
use crate::value::meter;

/// With a border, so that every cell of the drawing has its eight neighbours.
const SIDE: usize = PICTURE_CELLS + 2 * BORDER + 1;
const BORDER: usize = 3;
/// The bits of a cell that lines take, one for each colour. Those of points come above them.
const LINES: u32 = 0xffff;

/// The cells around the expected drawing. Each axis has its own scale, as a plot's may.
#[derive(Clone, Copy)]
pub struct Grid {
    low: Position,
    cell: Position,
    pub has_colours: bool,
}

/// For each cell, the bits of what passes there.
pub struct Ink(Vec<u32>);

impl Grid {
    pub fn around(strokes: &[Stroke]) -> Self {
        let [low, high] = bounds(ends(strokes)).unwrap_or_default();
        let sizes = [0, 1].map(|axis| high[axis] - low[axis]);
        let longest = Some(sizes[0].max(sizes[1])).filter(|it| *it > 1e-9).unwrap_or(1.0);
        // A line that rounding alone makes slant is level.
        let cell = sizes.map(|size| if size > longest * 1e-9 { size } else { longest });
        let has_colours =
            strokes.iter().any(|it| !matches!(it.colour, Colour::Black | Colour::White));
        Self { low, cell: cell.map(|size| size / PICTURE_CELLS as f64), has_colours }
    }

    pub fn without_colours(self) -> Self {
        Self { has_colours: false, ..self }
    }

    /// The cells along a stroke. `None` if it leaves the grid.
    pub fn cells(&self, stroke: &Stroke) -> Option<impl ExactSizeIterator<Item = usize> + use<>> {
        let along = |position: Position, axis: usize| {
            (position[axis] - self.low[axis]) / self.cell[axis] + BORDER as f64 + 0.5
        };
        let [from, to] = [stroke.from, stroke.to].map(|it| [along(it, 0), along(it, 1)]);
        let is_inside = from.iter().chain(&to).all(|it| (1.0..(SIDE - 1) as f64).contains(it));
        let [across, up] = [to[0] - from[0], to[1] - from[1]];
        let steps = across.abs().max(up.abs()).ceil().max(1.0);
        let cell = move |step: u32| {
            let share = f64::from(step) / steps;
            (from[1] + up * share) as usize * SIDE + (from[0] + across * share) as usize
        };
        is_inside.then(|| (0..steps as u32 + 1).map(cell))
    }

    fn bit(&self, stroke: &Stroke) -> u32 {
        let colour = if self.has_colours { stroke.colour } else { Colour::Black };
        1 << (colour as u32 + if stroke.is_point() { LINES.count_ones() } else { 0 })
    }

    /// All that was drawn, even under something else.
    pub fn layers(&self, strokes: &[Stroke]) -> Ink {
        self.inked(strokes, |cell, stroke| cell | self.bit(stroke))
    }

    /// What shows: a stroke hides those under it, and a white one erases them.
    pub fn surface(&self, strokes: &[Stroke]) -> Ink {
        self.inked(strokes, |cell, stroke| {
            let others = cell & if stroke.is_point() { LINES } else { !LINES };
            others | if stroke.colour == Colour::White { 0 } else { self.bit(stroke) }
        })
    }

    fn inked(&self, strokes: &[Stroke], paint: impl Fn(u32, &Stroke) -> u32) -> Ink {
        let mut ink = vec![0; SIDE * SIDE];
        for (stroke, cells) in strokes.iter().filter_map(|it| Some((it, self.cells(it)?))) {
            meter::work(cells.len());
            cells.for_each(|cell| ink[cell] = paint(ink[cell], stroke));
        }
        Ink(ink)
    }

    /// The first of the strokes that some ink does not follow all along.
    pub fn uncovered<'s>(&self, strokes: &'s [Stroke], ink: &Ink) -> Option<&'s Stroke> {
        let is_covered = |stroke| {
            let bit = self.bit(stroke);
            self.cells(stroke).is_some_and(|mut cells| cells.all(|cell| ink.has_near(cell, bit)))
        };
        strokes.iter().find(|stroke| !is_covered(stroke))
    }
}

impl Ink {
    fn has_near(&self, cell: usize, bits: u32) -> bool {
        let rows = [cell, cell - SIDE, cell + SIDE].map(|middle| &self.0[middle - 1..=middle + 1]);
        self.0[cell] & bits == bits
            || rows.into_iter().flatten().fold(0, |all, it| all | it) & bits == bits
    }

    pub fn looks_like(&self, other: &Self) -> bool {
        let is_within = |own: &Self, other: &Self| {
            own.0.iter().enumerate().all(|(cell, &bits)| bits == 0 || other.has_near(cell, bits))
        };
        is_within(self, other) && is_within(other, self)
    }
}
