//! A graph, with the edge in use and what other variables say of its nodes.

mod layers;
mod layout;
mod read;

use std::collections::HashMap;

use self::layers::{Entry, Kind, Layer};
use self::read::{Edge, Graph};
use super::cells::{self, bare, highlight, is_single, unquoted, widest};
use super::memory::Memory;
use crate::base::french::{count, shorten};
use crate::view::drawing::{Anchor, COLUMN, Drawing, LINE, Point};
use crate::view::paint::Paint;
use crate::view::state::NamedValue;

const RADIUS: i32 = 15;
/// Room around the nodes, for their values above and the variables' names below.
const MARGIN: Point = [46, 40];

/// Unless the `others` are `named` by the user, a number is only taken for a node if it indexes the
/// graph.
pub fn draw(
    main: &NamedValue,
    others: &mut [Option<NamedValue>],
    are_named: bool,
    memory: &mut Memory,
) -> Result<Drawing, String> {
    let graph = Graph::read(&main.value)?;
    let places = memory.layouts.entry(graph.nodes.clone()).or_insert_with(|| layout::place(&graph));
    let half =
        RADIUS.max(widest(graph.nodes.iter().map(String::as_str)).min(12) as i32 * COLUMN / 2 + 6);
    // Long names need more room across.
    let stretch = |x: i32| MARGIN[0] + half - RADIUS + x * (half + 30) / (RADIUS + 30);
    let places = Vec::from_iter(places.iter().map(|&[x, y]| [stretch(x), y + MARGIN[1]]));
    let far =
        |axis: usize| places.iter().map(|place| place[axis]).max().unwrap_or(0) + MARGIN[axis];
    let drawing = Drawing { width: far(0) + half - RADIUS, height: far(1), ..Drawing::default() };
    let mut sheet = Sheet { drawing, graph: &graph, places, half };

    let layer = |other: &Option<NamedValue>| Layer::read(other.as_ref()?, &graph);
    let mut layers = Vec::from_iter(others.iter().map(layer));
    layers.retain(|layer| are_named || layer.is_some());
    let mut pointers = Vec::from_iter(others.iter().flatten().filter_map(|other| {
        let is_node = is_single(&other.value) && (are_named || other.value.text().starts_with('"'));
        Some((graph.rank(bare(&other.value)).filter(|_| is_node)?, &*other.name))
    }));
    for cursor in
        main.cursors.iter().filter(|it| it.depth == 0 || it.is_element || graph.is_indexed_twice)
    {
        let is_new = pointers.iter().all(|(_, name)| *name != cursor.name);
        let node = graph.rank(unquoted(&cursor.value)).filter(|_| is_new);
        pointers.extend(node.map(|node| (node, &*cursor.name)));
    }

    sheet.trees(&layers);
    let edges = sheet.edges(main);
    sheet.nodes(main, &layers, &pointers);
    sheet.legend(&layers, &main.name, memory);
    let heading = format!("{}, en graphe de {}", main.name, count(graph.nodes.len(), "sommet"));
    let mut title = cells::description(&heading, edges, ", ");
    for layer in layers.iter().flatten() {
        let told = layer.entries.iter().map(|entry| {
            let value =
                entry.value.as_ref().map_or(String::new(), |value| format!(" vaut {value}"));
            graph.nodes[entry.node].clone() + &value
        });
        let name = layer.legend.split(" : ").next().unwrap_or_default();
        title += &cells::description(&format!(" Dans {name}"), told, ", ");
    }
    title.extend(
        pointers.iter().map(|(node, name)| format!(" {name} désigne {}.", graph.nodes[*node])),
    );
    for (other, layer) in others.iter_mut().zip(&layers) {
        other.take_if(|_| layer.is_none());
    }
    Ok(Drawing { title, ..sheet.drawing })
}

struct Sheet<'s> {
    drawing: Drawing,
    graph: &'s Graph,
    places: Vec<Point>,
    /// Half the width of a node.
    half: i32,
}

impl Sheet<'_> {
    /// The edge that was just written or read, or else the one between two cursors.
    fn emphasis(&self, main: &NamedValue, edge: &Edge) -> Option<Paint> {
        let path = [edge.from, edge.offset];
        let is_own = main.read.iter().chain(&main.written).any(|it| it.starts_with(&path));
        let on = |depth: usize, node: usize| {
            let cursors = main.cursors.iter().filter(move |cursor| cursor.depth == depth);
            cursors.filter(move |cursor| unquoted(&cursor.value) == self.graph.nodes[node])
        };
        // Once the first cursor has moved on, the second is left over from its last loop.
        let is_between = on(1, edge.to)
            .filter(|to| to.is_element || self.graph.is_indexed_twice)
            .any(|to| on(0, edge.from).any(|from| from.changed_at < to.changed_at));
        let lit = highlight(main, &path).filter(|_| is_own).map(|[_, edge]| edge);
        lit.or(is_between.then_some(Paint::Accent))
    }

    /// A band under each edge by which a node was reached.
    fn trees(&mut self, layers: &[Option<Layer>]) {
        for (rank, layer) in layers.iter().enumerate() {
            for entry in layer.iter().filter(|it| it.kind == Kind::Tree).flat_map(|it| &it.entries)
            {
                let Some(from) = entry.value.as_ref().and_then(|it| self.graph.rank(it)) else {
                    continue;
                };
                let ends = [self.places[from], self.places[entry.node]];
                self.drawing
                    .path("polyline", &ends, [Paint::None, Paint::of_layer(rank)])
                    .thick(11);
            }
        }
    }

    /// Draws them, and returns their descriptions.
    fn edges(&mut self, main: &NamedValue) -> Vec<String> {
        let graph = self.graph;
        let by_ends =
            HashMap::<_, _>::from_iter(graph.edges.iter().map(|it| ((it.from, it.to), it)));
        let back = |edge: &Edge| by_ends.get(&(edge.to, edge.from)).copied();
        let is_directed =
            graph.edges.iter().any(|it| back(it).is_none_or(|back| back.weight != it.weight));
        let (mut told, mut weights) = (Vec::new(), Vec::new());
        for edge in graph.edges.iter().filter(|edge| is_directed || edge.from <= edge.to) {
            let twin = back(edge).filter(|_| !is_directed).and_then(|it| self.emphasis(main, it));
            let emphasis = self.emphasis(main, edge).or(twin);
            let middle =
                self.edge(edge, emphasis, is_directed, is_directed && back(edge).is_some());
            weights.extend(edge.weight.as_ref().map(|weight| (middle, weight, emphasis)));
            let [from, to] = [edge.from, edge.to].map(|node| &graph.nodes[node]);
            let weight = edge.weight.as_ref().map_or(String::new(), |it| format!(" ({it})"));
            let state = if emphasis.is_some() { " en cours" } else { "" };
            told.push(format!(
                "{from} {} {to}{weight}{state}",
                if is_directed { "vers" } else { "et" }
            ));
        }
        for (middle, weight, emphasis) in weights {
            self.tag(
                middle,
                &shorten(weight, 8),
                [Paint::Paper, Paint::None],
                emphasis.unwrap_or(Paint::Soft),
            );
        }
        told
    }

    /// Returns where its weight goes. One of a `pair` leaves room for the other.
    fn edge(
        &mut self,
        edge: &Edge,
        emphasis: Option<Paint>,
        has_head: bool,
        is_paired: bool,
    ) -> Point {
        let (paint, width) = emphasis.map_or((Paint::Soft, 1), |paint| (paint, 4));
        let [from, to] = [edge.from, edge.to].map(|node| self.places[node].map(f64::from));
        if edge.from == edge.to {
            let [x, y] = self.places[edge.from];
            let corner = [x - self.half - 14, y - RADIUS - 8];
            self.drawing.block(corner, [22, 22], 11, [Paint::None, paint]).thick(width);
            return corner;
        }
        let length = libm::hypot(to[0] - from[0], to[1] - from[1]).max(1.0);
        let [dx, dy] = [0, 1].map(|axis| (to[axis] - from[axis]) / length);
        let shift = if is_paired { 6.0 } else { 0.0 };
        let at = |along: f64, aside: f64| {
            let aside = aside + shift;
            [from[0] + along * dx - aside * dy, from[1] + along * dy + aside * dx]
                .map(|it| it.round() as i32)
        };
        let rim = 1.0 / libm::hypot(dx / f64::from(self.half), dy / f64::from(RADIUS));
        let tip = length - rim - 1.0;
        let end = if has_head { tip - 8.0 } else { length };
        self.drawing
            .path("polyline", &[at(0.0, 0.0), at(end, 0.0)], [Paint::None, paint])
            .thick(width);
        if has_head {
            let head = [at(tip, 0.0), at(tip - 10.0, 4.5), at(tip - 10.0, -4.5)];
            self.drawing.path("polygon", &head, [paint; 2]);
        }
        // Two edges that cross often do so at their middles.
        at(length * if is_paired { 0.6 } else { 0.44 }, shift / 2.0)
    }

    fn nodes(&mut self, main: &NamedValue, layers: &[Option<Layer>], pointers: &[(usize, &str)]) {
        let mut entries = vec![Vec::new(); self.places.len()];
        for (rank, layer) in layers.iter().enumerate() {
            for entry in layer.iter().filter(|it| it.kind != Kind::Tree).flat_map(|it| &it.entries)
            {
                entries[entry.node].push((Paint::of_layer(rank), entry));
            }
        }
        // Values only colour the nodes where no set does.
        let has_set = layers.iter().flatten().any(|layer| layer.kind == Kind::Set);
        let fills = |entry: &Entry| entry.value.is_none() || (!has_set && entry.is_reached());
        for (node, entries) in entries.iter().enumerate() {
            let ([x, y], half) = (self.places[node], self.half);
            let names = Vec::from_iter(pointers.iter().filter(|it| it.0 == node).map(|it| it.1));
            let fill = entries.iter().rfind(|it| fills(it.1)).map_or(Paint::Paper, |it| it.0);
            let joined = entries.iter().filter(|it| it.1.value.is_none()).find_map(|it| it.1.lit);
            let lit = joined.or(highlight(main, &[node])).map(|[_, edge]| edge);
            let ring = lit.or((!names.is_empty()).then_some(Paint::Accent));
            let (corner, paints) = ([x - half, y - RADIUS], [fill, ring.unwrap_or(Paint::Ink)]);
            let shape = self.drawing.block(corner, [2 * half, 2 * RADIUS], RADIUS, paints);
            shape.thick(if ring.is_some() { 3 } else { 1 });
            let name = &self.graph.nodes[node];
            self.drawing.text([x, y], &shorten(name, 12), Anchor::Middle, Paint::Ink).bold();
            self.drawing.block(corner, [2 * half, 2 * RADIUS], RADIUS, [Paint::None; 2]).choice =
                Some(name.clone());
            if !names.is_empty() {
                self.tag(
                    [x, y + RADIUS + 11],
                    &names.join(","),
                    [Paint::Paper, Paint::None],
                    Paint::Accent,
                );
            }
            let values = Vec::from_iter(
                entries.iter().filter_map(|(tint, it)| Some((it.value.as_ref()?, it.lit, *tint))),
            );
            let room = |value: &str| widest([value]).min(8) as i32 * COLUMN + 10;
            let mut left = x - values.iter().map(|it| room(it.0)).sum::<i32>() / 2;
            for (value, lit, tint) in values {
                let centre = [left + room(value) / 2, y - RADIUS - 11];
                let paints = [tint, lit.map_or(Paint::None, |[_, edge]| edge)];
                self.tag(centre, &shorten(value, 8), paints, Paint::Ink);
                left += room(value);
            }
        }
    }

    /// A short text on its own ground, which hides the edges under it.
    fn tag(&mut self, [x, y]: Point, text: &str, paints: [Paint; 2], ink: Paint) {
        let width = widest([text]) as i32 * COLUMN + 6;
        self.drawing.block([x - width / 2, y - 8], [width, 16], 4, paints).thick(2);
        self.drawing.text([x, y], text, Anchor::Middle, ink).bold();
    }

    fn legend(&mut self, layers: &[Option<Layer>], name: &str, memory: &mut Memory) {
        let (mut x, y) = (COLUMN, self.drawing.height + LINE / 2);
        for (rank, layer) in layers.iter().enumerate() {
            let Some(Layer { kind, legend, .. }) = layer else { continue };
            let (height, radius, edge) = match kind {
                Kind::Set => (12, 6, Paint::Ink),
                Kind::Values => (12, 3, Paint::None),
                Kind::Tree => (6, 0, Paint::None),
            };
            self.drawing.block(
                [x, y - height / 2],
                [12, height],
                radius,
                [Paint::of_layer(rank), edge],
            );
            self.drawing.text([x + 17, y], legend, Anchor::Start, Paint::Ink);
            x += 17 + (widest([&**legend]) as i32 + 2) * COLUMN;
        }
        self.drawing.height += LINE + 4;
        self.drawing.width = self.drawing.width.max(memory.most(name, "legend", x as usize));
    }
}
