//! What a program draws, scaled to fit, with its turtle or its axes.

use std::fmt::Write;

use crate::base::french::{count, list};
use crate::value::canvas::{Canvas, Colour, Position, Stroke, Turtle, bounds, ends};
use crate::value::print::{brief, position as at, real};
use crate::view::drawing::{Anchor, COLUMN, Drawing, Point};
use crate::view::paint::Paint;

pub const NAME: &str = "dessin";
/// The most room that the strokes take.
const ROOM: Position = [380.0, 260.0];
const MARGIN: i32 = 16;
/// Axes keep one scale, so that a circle is round, unless one range is that many times the other.
const FLATTEST: f64 = 3.0;

/// Where the plane lies on the sheet.
struct Frame {
    low: Position,
    high: Position,
    scale: Position,
    left: i32,
}

impl Frame {
    /// An axis is brought in if it is within that share of the range.
    fn new(positions: impl Iterator<Item = Position>, share: f64, has_axes: bool) -> Self {
        let [mut low, mut high] = bounds(positions).unwrap_or_default();
        let longest = (high[0] - low[0]).max(high[1] - low[1]);
        for axis in [0, 1] {
            let reach = (high[axis] - low[axis]) * share;
            if has_axes && (low[axis] - reach..=high[axis] + reach).contains(&0.0) {
                (low[axis], high[axis]) = (low[axis].min(0.0), high[axis].max(0.0));
            }
            // A lone point, or a level line, still needs a range.
            let size = low[axis].abs().max(high[axis].abs());
            if high[axis] - low[axis] <= (size * 1e-9).max(longest * 1e-12).max(1e-100) {
                let half = if longest > 1e-100 { longest / 6.0 } else { 1.0 }.max(size * 1e-6);
                (low[axis], high[axis]) = (low[axis] - half, high[axis] + half);
            }
        }
        let [across, up] = [0, 1].map(|axis| ROOM[axis] / (high[axis] - low[axis]));
        let is_flat = has_axes && across.max(up) > FLATTEST * across.min(up);
        let scale = if is_flat { [across, up] } else { [across.min(up); 2] };
        Self { low, high, scale, left: MARGIN }
    }

    fn exact(&self, [x, y]: Position) -> Position {
        let x = f64::from(self.left) + (x - self.low[0]) * self.scale[0];
        [x, f64::from(MARGIN) + (self.high[1] - y) * self.scale[1]]
    }

    fn place(&self, position: Position) -> Point {
        self.exact(position).map(|it| it.round() as i32)
    }

    /// Round numbers along an axis, about one every 50 units of the sheet.
    fn ticks(&self, axis: usize) -> Vec<f64> {
        let rough = [56.0, 36.0][axis] / self.scale[axis];
        let unit = libm::exp10(libm::log10(rough).floor());
        let pace = unit * [1.0, 2.0, 5.0].into_iter().find(|it| it * unit >= rough).unwrap_or(10.0);
        let ticks =
            (0..20).map(|rank| ((self.low[axis] / pace - 1e-9).ceil() + f64::from(rank)) * pace);
        ticks.take_while(|tick| *tick <= self.high[axis] + pace * 1e-9).collect()
    }
}

/// Draws `strokes` in a frame that holds all the `framed` ones. `whole` is as the run leaves it.
pub fn draw(strokes: &[Stroke], framed: &[Stroke], whole: &Canvas, turtle: Turtle) -> Drawing {
    let turtles = [Position::default(), whole.turtle.position, turtle.position];
    let turtles = turtles.into_iter().filter(|_| whole.has_turtle);
    let mut frame = match whole.window {
        Some(window) => Frame::new(window.into_iter(), 0.0, true),
        None => Frame::new(ends(framed).chain(turtles), 0.25, whole.has_axes),
    };
    let clip =
        |stroke: &Stroke| whole.window.map_or(Some(*stroke), |window| stroke.clipped(window));
    let strokes = &Vec::from_iter(strokes.iter().filter_map(clip));
    let mut drawing = Drawing::default();
    if whole.has_axes {
        axes(&mut frame, &mut drawing);
    }
    let [right, foot] = frame.place([frame.high[0], frame.low[1]]);
    (drawing.width, drawing.height) = (right + MARGIN, foot + MARGIN);
    if whole.has_axes {
        (drawing.width, drawing.height) = (drawing.width + MARGIN, drawing.height + MARGIN / 2);
    }
    for alike in strokes.chunk_by(|a, b| (a.colour, a.is_point()) == (b.colour, b.is_point())) {
        let (mut path, mut pen) = (String::new(), None);
        for stroke in alike {
            let [[x, y], [to_x, to_y]] = [stroke.from, stroke.to].map(|it| frame.exact(it));
            if stroke.is_point() || pen.replace(stroke.to) != Some(stroke.from) {
                _ = write!(path, "M{x:.1} {y:.1}");
            }
            // A renderer may drop a line of no length.
            _ = write!(path, "L{:.1} {to_y:.1}", to_x + if stroke.is_point() { 0.1 } else { 0.0 });
        }
        let is_dense = framed.len() > 1_000;
        let width = [[2, 1], [5, 2]][usize::from(alike[0].is_point())][usize::from(is_dense)];
        drawing.outline(path, alike[0].colour.into()).thick(width);
    }
    drawing.title = description(strokes);
    if whole.has_turtle {
        let ([x, y], [dx, dy]) = (frame.exact(turtle.position), turtle.direction());
        let corner = |ahead: f64, aside: f64| {
            [x + ahead * dx - aside * dy, y - ahead * dy - aside * dx].map(|it| it.round() as i32)
        };
        let fill = if turtle.is_pen_down { Paint::SecondLayer } else { Paint::Paper };
        let corners = [corner(11.0, 0.0), corner(-5.0, 6.0), corner(-2.0, 0.0), corner(-5.0, -6.0)];
        drawing.path("polygon", &corners, [fill, Paint::Ink]).follows("turtle", corner(0.0, 0.0));
        let (place, heading) = (at(turtle.position), brief(turtle.heading));
        drawing.title += &format!(" La tortue est en {place}, et regarde à {heading}°.");
    }
    drawing
}

fn axes(frame: &mut Frame, drawing: &mut Drawing) {
    let [across, up] = [0, 1].map(|axis| frame.ticks(axis));
    frame.left += up.iter().map(|tick| real(*tick).len() as i32).max().unwrap_or(0) * COLUMN;
    let [[left, foot], [right, top]] = [frame.low, frame.high].map(|it| frame.place(it));
    let mut line = |ends: [Point; 2], tick: f64| {
        drawing.path(
            "polyline",
            &ends,
            [Paint::None, if tick == 0.0 { Paint::Soft } else { Paint::Rule }],
        );
    };
    let xs = Vec::from_iter(across.iter().map(|&tick| (frame.place([tick, 0.0])[0], tick)));
    let ys = Vec::from_iter(up.iter().map(|&tick| (frame.place([0.0, tick])[1], tick)));
    xs.iter().for_each(|&(x, tick)| line([[x, top - 6], [x, foot + 4]], tick));
    ys.iter().for_each(|&(y, tick)| line([[left - 4, y], [right + 6, y]], tick));
    for (x, tick) in xs {
        drawing.text([x, foot + 14], &real(tick), Anchor::Middle, Paint::Soft);
    }
    for (y, tick) in ys {
        drawing.text([left - 8, y], &real(tick), Anchor::End, Paint::Soft);
    }
}

fn description(strokes: &[Stroke]) -> String {
    let Some([low, high]) = bounds(ends(strokes)) else { return "Dessin vide.".into() };
    let points = strokes.iter().filter(|stroke| stroke.is_point()).count();
    let counts = [(strokes.len() - points, "trait"), (points, "point")];
    let counts = counts.into_iter().filter(|it| it.0 > 0).map(|(number, noun)| count(number, noun));
    let colours =
        Colour::ALL.iter().filter(|&&it| strokes.iter().any(|stroke| stroke.colour == it));
    let colours = list(colours.map(|colour| colour.row()));
    format!("Dessin de {}, en {colours}, entre {} et {}.", list(counts), at(low), at(high))
}
