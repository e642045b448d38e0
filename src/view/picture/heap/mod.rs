//! The allocated cells as boxes, and their pointers as arrows.

mod graph;
mod layout;

use self::graph::{Fate, Graph, Node};
use super::cells::{description, unquoted, widest};
use crate::base::french::shorten;
use crate::run::record::CellShape;
use crate::view::drawing::{Anchor, COLUMN, Drawing, Point};
use crate::view::paint::Paint;
use crate::view::state::State;

pub const NAME: &str = "cellules";

const HEIGHT: i32 = 26;
/// The width of a field that holds a pointer.
const LINK: i32 = 20;
const GAP: i32 = 28;
/// A row has room for the names of variables above its cells, and for their addresses below.
const ROW: i32 = 84;
const TOP: i32 = 56;
const FREED: &str = "libérée";

/// `None` if there is no cell to show.
pub fn draw(state: &State) -> Option<Drawing> {
    let (graph, named) = graph::of(state);
    let spots = layout::spots(&graph, &named);
    let width = graph.values().map(|node| widths(node).iter().sum::<i32>()).max()?;
    let frame = |number: &usize| {
        let ([column, row], own) = (spots[number], widths(&graph[number]));
        let x = GAP / 2 + column * (width + GAP) / 2 + (width - own.iter().sum::<i32>()) / 2;
        let edges = own.iter().scan(x, |edge, width| Some(std::mem::replace(edge, *edge + width)));
        Frame { edges: edges.chain([x + own.iter().sum::<i32>()]).collect(), top: TOP + row * ROW }
    };
    let mut drawing = Drawing::default();
    let legend = legend(&graph);
    drawing.text([GAP / 2, 10], &legend, Anchor::Start, Paint::Soft);
    drawing.width = GAP + COLUMN * widest([&*legend]) as i32;
    for (number, node) in &graph {
        let is_written = |rank: usize| {
            let mut written = state.written_cells().filter(|(own, _)| own == number);
            written.any(|(_, way)| {
                way.first().is_none_or(|&own| own == rank) || widths(node).len() == 1
            })
        };
        cell(&mut drawing, *number, node, &frame(number), is_written);
    }
    for (number, node) in &graph {
        node.links().for_each(|(rank, to)| link(&mut drawing, &frame(number), rank, &frame(&to)));
    }
    drawing.title = description("Cellules", graph.iter().map(described), " ; ");
    Some(drawing)
}

/// Where a cell is drawn.
struct Frame {
    /// Those of its fields, from left to right.
    edges: Vec<i32>,
    top: i32,
}

impl Frame {
    fn sides(&self) -> [i32; 2] {
        [self.edges[0], self.edges[self.edges.len() - 1]]
    }

    fn centre_of(&self, rank: usize) -> Point {
        [(self.edges[rank] + self.edges[rank + 1]) / 2, self.top + HEIGHT / 2]
    }
}

fn widths(node: &Node) -> Vec<i32> {
    let of_text = |text: &str| COLUMN * widest([text, "00"]) as i32 + 12;
    let Some(cell) = node.cell else {
        return vec![of_text(if node.fate == Fate::Freed { FREED } else { "" })];
    };
    cell.fields
        .iter()
        .map(|it| if it.is_link { LINK } else { of_text(unquoted(&it.text)) })
        .collect()
}

/// The names of the fields, once for each kind of cell.
fn legend(graph: &Graph) -> String {
    let names =
        |cell: &CellShape| Vec::from_iter(cell.fields.iter().map(|it| &*it.name)).join(" | ");
    let mut kinds = Vec::<String>::new();
    for kind in graph.values().filter_map(|node| node.cell.map(names)) {
        kinds.extend((!kind.is_empty() && !kinds.contains(&kind)).then_some(kind));
    }
    shorten(&kinds.join(" ; "), 44)
}

fn cell(
    drawing: &mut Drawing,
    number: usize,
    node: &Node,
    frame: &Frame,
    is_written: impl Fn(usize) -> bool,
) {
    let (first, [left, right], top) = (drawing.elements.len(), frame.sides(), frame.top);
    let (fill, edge) = match node.fate {
        Fate::Alive => (Paint::Cool, Paint::Ink),
        Fate::Lost => (Paint::Paper, Paint::Red),
        Fate::Freed | Fate::Unknown => (Paint::Neutral, Paint::Rule),
    };
    for (rank, &[from, to]) in frame.edges.array_windows().enumerate() {
        let ([x, y], field) = (frame.centre_of(rank), node.cell.map(|cell| &cell.fields[rank]));
        let fill = if is_written(rank) { Paint::Written } else { fill };
        drawing.block([from, top], [to - from, HEIGHT], 0, [fill, edge]);
        match field {
            None if node.fate == Fate::Freed => {
                drawing.text([x, y], FREED, Anchor::Middle, Paint::Soft)
            }
            None => drawing.text([x, y], "…", Anchor::Middle, Paint::Soft),
            Some(it) if !it.is_link => {
                drawing.text([x, y], unquoted(&it.text), Anchor::Middle, fill.ink())
            }
            Some(it) if it.text.starts_with('@') => {
                drawing.rectangle([x, y], [5, 5], 3, Paint::Ink)
            }
            // A slash is the usual picture of `NIL`.
            Some(_) => {
                drawing.path("polyline", &[[from, top + HEIGHT], [to, top]], [Paint::None, edge])
            }
        };
    }
    let (caption, ink) = match node.fate {
        Fate::Lost => (format!("@{number} perdue"), Paint::Red),
        _ => (format!("@{number}"), Paint::Soft),
    };
    drawing.text([left, top + HEIGHT + 10], &caption, Anchor::Start, ink);
    for (rank, element) in drawing.elements[first..].iter_mut().enumerate() {
        element.follows(&format!("@{number}/{rank}"), [left, top]);
    }
    let names = shorten(&node.names.join(","), ((right - left + GAP) / COLUMN).max(9) as usize);
    if !names.is_empty() {
        drawing
            .text([left, top - 26], &names, Anchor::Start, Paint::Accent)
            .bold()
            .follows(&names, [left, top]);
        arrow(drawing, [[left + 6, top - 17]; 3], [left + 6, top], Paint::Accent);
    }
    let reach = (right + GAP / 2).max(left + COLUMN * widest([&*names, &*caption]) as i32);
    (drawing.width, drawing.height) =
        (drawing.width.max(reach), drawing.height.max(top + HEIGHT + 40));
}

fn link(drawing: &mut Drawing, from: &Frame, rank: usize, to: &Frame) {
    let (start @ [x, y], [left, right], [own_left, own_right]) =
        (from.centre_of(rank), to.sides(), from.sides());
    let (middle, bottom) = ((left + right) / 2, to.top + HEIGHT);
    let is_beside = |gap: i32| from.top == to.top && (1..2 * GAP + 24).contains(&gap);
    let (controls, end) = match to.top - from.top {
        _ if is_beside(left - own_right) && rank + 2 == from.edges.len() => ([start; 2], [left, y]),
        _ if is_beside(own_left - right) && rank == 0 => ([start; 2], [right, y + 7]),
        // Along one row, a link passes over the fields going forward, and under them going back.
        0 if left > own_left => ([[x, y - 38], [middle, y - 38]], [middle, to.top]),
        0 => ([[x + 12, y + 58], [right - 18, y + 58]], [right - 8, bottom]),
        1.. if (x - middle).abs() < 3 * ROW / 2 => ([start; 2], [middle, to.top]),
        1.. => ([[x, y + 70], [right - 8, to.top - 50]], [right - 8, to.top]),
        _ => ([[x + 30, y - 40], [right - 8, bottom + 40]], [right - 8, bottom]),
    };
    arrow(drawing, [start, controls[0], controls[1]], end, Paint::Ink);
}

/// A Bézier curve from its start and its two controls, with a head at its end.
fn arrow(
    drawing: &mut Drawing,
    [[x0, y0], [x1, y1], [x2, y2]]: [Point; 3],
    [x, y]: Point,
    ink: Paint,
) {
    drawing.outline(format!("M{x0} {y0}C{x1} {y1} {x2} {y2} {x} {y}"), ink);
    let angle = libm::atan2(f64::from(y2 - y), f64::from(x2 - x));
    let wing = |turn: f64| {
        let (down, across) = libm::sincos(angle + turn);
        [x + (8.0 * across).round() as i32, y + (8.0 * down).round() as i32]
    };
    drawing.path("polygon", &[[x, y], wing(0.4), wing(-0.4)], [ink; 2]);
}

fn described((number, node): (&usize, &Node)) -> String {
    let names = String::from_iter(node.names.iter().map(|name| format!("{name} → ")));
    let fate = match node.fate {
        Fate::Alive | Fate::Unknown => "",
        Fate::Lost => ", perdue",
        Fate::Freed => ", libérée",
    };
    let value = node.cell.map_or(String::new(), |cell| format!(" = {}", cell.text()));
    format!("{names}@{number}{value}{fate}")
}
