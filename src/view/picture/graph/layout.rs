//! Places the nodes so that their distances on the sheet follow those in the graph.
//!
//! This is stress majorisation, from a few fixed starts, so a graph always gets the same layout.

use std::collections::VecDeque;
use std::f64::consts::TAU;

use super::read::Graph;
use crate::value::canvas::{Position, bounds};
use crate::view::drawing::Point;

/// The length that an edge aims at, and the least room between two nodes.
const EDGE: f64 = 92.0;
const APART: f64 = 64.0;
/// The pairs of nodes that are looked at in all, which bounds the time.
const EFFORT: usize = 4_000_000;

/// The least coordinates are zero.
pub fn place(graph: &Graph) -> Vec<Point> {
    let (count, distances) = (graph.nodes.len(), distances(graph));
    let rounds = (EFFORT / (count * count).max(1)).clamp(30, 1_200);
    let starts = if graph.edges.is_empty() { 0 } else { (rounds / 150).max(1) };
    let relaxed = |start: usize| {
        let mut places = circle(count, start);
        let stresses = (0..rounds / starts).map(|_| relax(&mut places, &distances));
        (stresses.fold(0.0, |_, last| last), places)
    };
    // A later start must do clearly better, or rounding would choose among equals.
    let best = (0..starts).map(relaxed).reduce(|a, b| if b.0 < 0.99 * a.0 { b } else { a });
    let places = best.map_or_else(|| circle(count, 0), |(_, places)| widthwise(places));

    let pairs = (0..count).flat_map(|a| (0..a).map(move |b| (a, b)));
    let nearest = pairs.map(|(a, b)| length(places[a], places[b])).fold(1.0, f64::min);
    let scale = (APART / nearest).clamp(EDGE, 3.0 * EDGE);
    let [[left, top], _] = bounds(places.iter().copied()).unwrap_or_default();
    places.iter().map(|[x, y]| [x - left, y - top].map(|it| (it * scale).round() as i32)).collect()
}

/// In edges, whatever their direction. Separate parts are set a little further than any others.
fn distances(graph: &Graph) -> Vec<Vec<f64>> {
    let mut neighbours = vec![Vec::new(); graph.nodes.len()];
    for edge in &graph.edges {
        neighbours[edge.from].push(edge.to);
        neighbours[edge.to].push(edge.from);
    }
    let from = |start: usize| {
        let (mut found, mut queue) = (vec![None; neighbours.len()], VecDeque::from([(start, 0.0)]));
        found[start] = Some(0.0);
        while let Some((node, distance)) = queue.pop_front() {
            for &next in &neighbours[node] {
                if found[next].is_none() {
                    found[next] = Some(distance + 1.0);
                    queue.push_back((next, distance + 1.0));
                }
            }
        }
        found
    };
    let all = Vec::from_iter((0..neighbours.len()).map(from));
    let far = all.iter().flatten().flatten().copied().fold(0.0, f64::max) * 0.7 + 1.0;
    all.iter().map(|row| row.iter().map(|it| it.unwrap_or(far)).collect()).collect()
}

/// The first start has the nodes in order from the left, and each later one stirs them otherwise.
fn circle(count: usize, start: usize) -> Vec<Position> {
    let (radius, stir) = ((count as f64 / TAU).max(0.6), start as f64 * 0.381_966);
    let place = |rank: usize| {
        let rank = rank as f64;
        let (sine, cosine) = libm::sincos(TAU * (rank / count as f64 + stir * rank * rank));
        [-radius * cosine, -radius * sine]
    };
    (0..count).map(place).collect()
}

/// Moves each node to where the others would have it, and returns the stress that it found.
fn relax(places: &mut [Position], distances: &[Vec<f64>]) -> f64 {
    let mut stress = 0.0;
    for (node, wanted) in distances.iter().enumerate() {
        let (own, mut sum, mut weights) = (places[node], [0.0; 2], 0.0);
        for (other, &distance) in places.iter().zip(wanted).filter(|(_, it)| **it > 0.0) {
            let (weight, length) = (1.0 / (distance * distance), length(own, *other).max(1e-6));
            let wish = |axis: usize| other[axis] + distance * (own[axis] - other[axis]) / length;
            sum = [0, 1].map(|axis| sum[axis] + weight * wish(axis));
            weights += weight;
            stress += weight * (length - distance) * (length - distance);
        }
        if weights > 0.0 {
            places[node] = sum.map(|it| it / weights);
        }
    }
    stress
}

/// Turns a layout so that it is longest across, with its first node on the left.
fn widthwise(places: Vec<Position>) -> Vec<Position> {
    let mean =
        [0, 1].map(|axis| places.iter().map(|it| it[axis]).sum::<f64>() / places.len() as f64);
    let centred = Vec::from_iter(places.iter().map(|[x, y]| [x - mean[0], y - mean[1]]));
    let moment = |a: usize, b: usize| centred.iter().map(|it| it[a] * it[b]).sum::<f64>();
    let (sine, cosine) =
        libm::sincos(libm::atan2(2.0 * moment(0, 1), moment(0, 0) - moment(1, 1)) / 2.0);
    let turned = |[x, y]: Position| [x * cosine + y * sine, y * cosine - x * sine];
    let side = if turned(centred[0])[0] > 0.0 { -1.0 } else { 1.0 };
    centred.iter().map(|&place| turned(place)).map(|[x, y]| [side * x, y]).collect()
}

fn length(a: Position, b: Position) -> f64 {
    ((a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1])).sqrt()
}
