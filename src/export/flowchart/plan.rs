//! A piece of a flowchart, around the vertical axis by which it is entered and left.

use crate::view::drawing::{Drawing, Label, Point};
use crate::view::paint::Paint;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Terminal,
    Action,
    Call,
    InputOutput,
    Decision,
    /// The header of a loop that counts, or of a `Selon`.
    Preparation,
    Connector,
}

#[derive(Default)]
pub struct Plan {
    /// How far it reaches on each side of its axis.
    pub left: i32,
    pub right: i32,
    pub height: i32,
    /// Whether no path leaves by its foot.
    pub is_closed: bool,
    /// Whether it starts with a shape, rather than with a line.
    pub takes_arrow: bool,
    marks: Vec<Mark>,
}

enum Mark {
    Node { shape: Shape, label: Label, size: Point, line: Option<usize> },
    Wire(Vec<Point>, bool),
    Word(Point, Label),
    Part(Point, Plan),
}

const SLANT: i32 = 12;

impl Plan {
    pub fn node(shape: Shape, text: &str, line: Option<usize>) -> Self {
        let label = Label::new(text, if shape == Shape::Decision { 26 } else { 38 });
        let [width, height] = label.size();
        let size = match shape {
            Shape::Action => [width + 20, height + 12],
            Shape::Connector => [(width + 12).max(26), 26],
            // The label's corners must be inside.
            Shape::Decision => [(width + 8) * (2 * height + 16) / (height + 16), 2 * height + 16],
            _ => [width + 2 * SLANT + 16, height + 12],
        }
        .map(|length| length + length % 2);
        let marks = vec![Mark::Node { shape, label, size, line }];
        let (half, height) = (size[0] / 2, size[1]);
        Self { left: half, right: half, height, is_closed: false, takes_arrow: true, marks }
    }

    pub fn is_empty(&self) -> bool {
        self.marks.is_empty()
    }

    pub fn closed(self) -> Self {
        Self { is_closed: true, ..self }
    }

    fn cover(&mut self, [x, y]: Point) {
        (self.left, self.right, self.height) =
            (self.left.max(-x), self.right.max(x), self.height.max(y));
    }

    /// Sets another plan with its entry at a point, and returns the height of its foot.
    pub fn place(&mut self, [x, y]: Point, part: Plan) -> i32 {
        let foot = y + part.height;
        self.takes_arrow |= self.is_empty() && [x, y] == [0, 0] && part.takes_arrow;
        self.cover([x - part.left, foot]);
        self.cover([x + part.right, foot]);
        self.marks.push(Mark::Part([x, y], part));
        foot
    }

    pub fn wire(&mut self, points: &[Point], has_head: bool) {
        points.iter().for_each(|&point| self.cover(point));
        self.marks.push(Mark::Wire(points.into(), has_head));
    }

    /// Leads a wire to a part, which starts at its last point.
    pub fn enter(&mut self, points: &[Point], part: Plan) -> i32 {
        self.wire(points, part.takes_arrow);
        self.place(points[points.len() - 1], part)
    }

    /// `oui` or `non`, which starts at a point on one `side` of it.
    pub fn word(&mut self, [x, y]: Point, side: i32, word: &str) {
        let label = Label::new(word, 20);
        let width = label.size()[0];
        self.cover([x + side * (width + 6), y]);
        self.marks.push(Mark::Word([x + side * (width / 2 + 6), y], label));
    }

    pub fn draw(&self, [x, y]: Point, drawing: &mut Drawing) {
        let moved = |&[dx, dy]: &Point| [x + dx, y + dy];
        for mark in &self.marks {
            match mark {
                Mark::Part(at, part) => part.draw(moved(at), drawing),
                Mark::Word(at, label) => drawing.label(moved(at), label),
                Mark::Wire(points, has_head) => {
                    let points = Vec::from_iter(points.iter().map(moved));
                    if *has_head { drawing.arrow(&points) } else { drawing.wire(&points) }
                }
                Mark::Node { shape, label, size, line } => {
                    let centre = [x, y + size[1] / 2];
                    outline(*shape, centre, *size, *line, drawing);
                    drawing.label(centre, label);
                }
            }
        }
    }
}

fn outline(shape: Shape, centre: Point, size: Point, line: Option<usize>, drawing: &mut Drawing) {
    let ([x, y], [half_width, half_height]) = (centre, size.map(|length| length / 2));
    let (left, right, top, foot) =
        (x - half_width, x + half_width, y - half_height, y + half_height);
    let element = match shape {
        Shape::Terminal | Shape::Connector => {
            drawing.rectangle(centre, size, half_height.min(16), Paint::Neutral)
        }
        Shape::Action | Shape::Call => drawing.rectangle(centre, size, 0, Paint::Paper),
        Shape::InputOutput => drawing.polygon(
            &[[left + SLANT, top], [right, top], [right - SLANT, foot], [left, foot]],
            Paint::Cool,
        ),
        Shape::Decision => {
            drawing.polygon(&[[x, top], [right, y], [x, foot], [left, y]], Paint::Warm)
        }
        Shape::Preparation => {
            let (start, end) = (left + SLANT, right - SLANT);
            drawing.polygon(
                &[[start, top], [end, top], [right, y], [end, foot], [start, foot], [left, y]],
                Paint::Warm,
            )
        }
    };
    element.line = line;
    if shape == Shape::Call {
        [left + 8, right - 8].into_iter().for_each(|x| drawing.wire(&[[x, top], [x, foot]]));
    }
}
