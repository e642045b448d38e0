//! What a program draws: segments and points on a plane, and the turtle that may draw them.

use serde::{Deserialize, Serialize};

use crate::base::diagnostic::{Fallible, Fault};
use crate::base::french::fold;
use crate::base::limits;
use crate::base::table::table;

table! {
    /// A colour, with its name in a program. Snapshots hold that name.
    #[derive(Serialize, Deserialize)]
    pub enum Colour: &'static str {
        Black = "noir",
        Grey = "gris",
        White = "blanc",
        Red = "rouge",
        Orange = "orange",
        Yellow = "jaune",
        Green = "vert",
        Blue = "bleu",
        Violet = "violet",
        Pink = "rose",
        Brown = "marron",
    }
}

impl Colour {
    pub fn named(name: &str) -> Option<Self> {
        let name = fold(name.trim());
        Self::ALL.iter().copied().find(|colour| *colour.row() == name)
    }
}

/// The ordinate goes up.
pub type Position = [f64; 2];

/// A segment or, if its two ends are one, a point.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stroke {
    pub from: Position,
    pub to: Position,
    pub colour: Colour,
}

impl Stroke {
    pub fn is_point(&self) -> bool {
        self.from == self.to
    }

    /// The part of it that lies between two corners.
    pub fn clipped(self, [low, high]: [Position; 2]) -> Option<Self> {
        let (Self { from, to, .. }, mut start, mut end) = (self, 0.0_f64, 1.0_f64);
        for axis in [0, 1] {
            let length = to[axis] - from[axis];
            if length != 0.0 {
                let [first, second] = [low, high].map(|it| (it[axis] - from[axis]) / length);
                (start, end) = (start.max(first.min(second)), end.min(first.max(second)));
            } else if !(low[axis]..=high[axis]).contains(&from[axis]) {
                return None;
            }
        }
        let at = |share: f64| {
            [0, 1].map(|axis| {
                (from[axis] + share * (to[axis] - from[axis])).clamp(low[axis], high[axis])
            })
        };
        (start < end).then(|| Self {
            from: at(start),
            to: if end == 1.0 { to } else { at(end) },
            ..self
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Turtle {
    pub position: Position,
    /// In degrees from the right, counter-clockwise, below 360.
    pub heading: f64,
    pub is_pen_down: bool,
    pub colour: Colour,
}

impl Default for Turtle {
    fn default() -> Self {
        Self { position: [0.0; 2], heading: 0.0, is_pen_down: true, colour: Colour::Black }
    }
}

impl Turtle {
    /// A step of one along its heading. It is exact along an axis, so that a square closes.
    pub fn direction(&self) -> Position {
        let (sine, cosine) = libm::sincos((self.heading % 90.0).to_radians());
        match (self.heading / 90.0) as u8 {
            1 => [-sine, cosine],
            2 => [-cosine, -sine],
            3 => [sine, -cosine],
            _ => [cosine, sine],
        }
    }
}

/// How far a drawing has got. With the strokes of the whole run, it gives the picture.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Progress {
    pub turtle: Turtle,
    /// How many strokes were drawn, and how many of the first have since been erased.
    pub drawn: usize,
    pub erased: usize,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Canvas {
    /// The erased ones stay, for a player to go back to.
    pub strokes: Vec<Stroke>,
    #[serde(skip)]
    pub turtle: Turtle,
    erased: usize,
    /// Whether the turtle has moved or turned, and so is shown.
    pub has_turtle: bool,
    /// Whether something was drawn by its coordinates, which calls for axes.
    pub has_axes: bool,
    /// The least and the greatest coordinates to show, if the program chose them.
    pub window: Option<[Position; 2]>,
}

impl Canvas {
    pub fn is_used(&self) -> bool {
        self.has_turtle || !self.strokes.is_empty()
    }

    pub fn visible(&self) -> &[Stroke] {
        &self.strokes[self.erased..]
    }

    /// What is visible, without the turtle.
    pub fn finished(&self) -> Self {
        let Self { has_axes, window, .. } = *self;
        Self { strokes: self.visible().to_vec(), has_axes, window, ..Self::default() }
    }

    pub fn progress(&self) -> Progress {
        Progress { turtle: self.turtle, drawn: self.strokes.len(), erased: self.erased }
    }

    pub fn advance(&mut self, distance: f64) -> Fallible<()> {
        let Turtle { position: from, is_pen_down, colour, .. } = self.turtle;
        let [dx, dy] = self.turtle.direction();
        let to = within_reach([from[0] + distance * dx, from[1] + distance * dy])?;
        if is_pen_down && from != to {
            self.add(Stroke { from, to, colour })?;
        }
        (self.turtle.position, self.has_turtle) = (to, true);
        Ok(())
    }

    pub fn turn(&mut self, degrees: f64) {
        // A tiny negative angle would round up to 360.
        self.turtle.heading = (self.turtle.heading + degrees).rem_euclid(360.0) % 360.0;
        self.has_turtle = true;
    }

    /// Draws without the turtle, in its colour unless another is given.
    pub fn plot(&mut self, from: Position, to: Position, colour: Option<Colour>) -> Fallible<()> {
        let colour = colour.unwrap_or(self.turtle.colour);
        self.add(Stroke { from: within_reach(from)?, to: within_reach(to)?, colour })?;
        self.has_axes = true;
        Ok(())
    }

    pub fn set_window(&mut self, low: Position, high: Position) -> Fallible<()> {
        if low[0] >= high[0] || low[1] >= high[1] {
            return Err(Fault::EmptyWindow.into());
        }
        (self.window, self.has_axes) = (Some([within_reach(low)?, within_reach(high)?]), true);
        Ok(())
    }

    pub fn erase(&mut self) {
        self.erased = self.strokes.len();
    }

    fn add(&mut self, stroke: Stroke) -> Fallible<()> {
        if self.strokes.len() == limits::STROKES {
            return Err(Fault::TooManyStrokes.into());
        }
        self.strokes.push(stroke);
        Ok(())
    }
}

fn within_reach(position: Position) -> Fallible<Position> {
    let is_near = position.iter().all(|coordinate| coordinate.abs() <= limits::COORDINATE);
    if is_near { Ok(position) } else { Err(Fault::StrokeTooFar.into()) }
}

/// The least and the greatest coordinates of some positions. `None` if there is none.
pub fn bounds(positions: impl IntoIterator<Item = Position>) -> Option<[Position; 2]> {
    positions.into_iter().map(|it| [it, it]).reduce(|[low, high], [[x, y], _]| {
        [[low[0].min(x), low[1].min(y)], [high[0].max(x), high[1].max(y)]]
    })
}

pub fn ends(strokes: &[Stroke]) -> impl Iterator<Item = Position> {
    strokes.iter().flat_map(|stroke| [stroke.from, stroke.to])
}
