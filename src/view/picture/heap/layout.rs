//! Gives each cell a place: a list goes along a row, and a tree hangs from its root.

use std::collections::{BTreeMap, BTreeSet};

use super::graph::Graph;
use crate::run::record::CellShape;

/// A longer list goes on in the next row, so that it fits a phone.
const CELLS_IN_A_ROW: i32 = 4;

/// Across in half cells, and down in rows.
pub type Spot = [i32; 2];

pub fn spots(graph: &Graph, named: &[usize]) -> BTreeMap<usize, Spot> {
    let linked = graph.iter().flat_map(|(&from, node)| node.links().map(move |it| (from, it.1)));
    let linked = BTreeSet::from_iter(linked);
    let has_source = |number: &usize| linked.iter().any(|link| link.1 == *number);
    let links = |cell: &CellShape| cell.fields.iter().filter(|it| it.is_link).count();
    let most_links = graph.values().filter_map(|node| node.cell.map(links)).max().unwrap_or(0);
    // Two links that answer each other make a list that goes both ways.
    let goes_both_ways = most_links == 2 && linked.iter().any(|&(a, b)| linked.contains(&(b, a)));
    let branches = graph.values().any(|node| node.links().count() > 1);
    let is_tree = (most_links > 1 || branches) && !goes_both_ways;

    let mut layout = Layout { graph, spots: BTreeMap::new(), row: 0, column: 0, rows: 0 };
    // A ring has no first cell, and starts where a variable leads.
    let firsts = graph.keys().filter(|number| !has_source(number)).chain(named).chain(graph.keys());
    for &first in firsts {
        if layout.spots.contains_key(&first) {
            continue;
        }
        // Cells that are alone share a row.
        let is_alone = graph[&first].links().next().is_none();
        if !is_alone || layout.column >= 2 * CELLS_IN_A_ROW - 1 || layout.has_links_in_row() {
            (layout.row, layout.column) = (layout.rows, 0);
        }
        if is_tree { layout.tree(first, 0) } else { layout.list(first) }
    }
    layout.spots
}

struct Layout<'g> {
    graph: &'g Graph<'g>,
    spots: BTreeMap<usize, Spot>,
    /// Where the next cell goes, and how many rows are taken.
    row: i32,
    column: i32,
    rows: i32,
}

impl Layout<'_> {
    fn has_links_in_row(&self) -> bool {
        let mut in_row = self.spots.iter().filter(|(_, spot)| spot[1] == self.row);
        in_row.any(|(number, _)| self.graph[number].links().next().is_some())
            || self.rows > self.row + 1
    }

    fn place(&mut self, number: usize, spot: Spot) {
        self.spots.insert(number, spot);
        self.rows = self.rows.max(spot[1] + 1);
    }

    fn next_after(&self, number: usize) -> Option<(usize, usize)> {
        self.graph[&number].links().find(|(_, to)| !self.spots.contains_key(to))
    }

    fn list(&mut self, first: usize) {
        let mut next = Some(first);
        while let Some(number) = next {
            if self.column == 2 * CELLS_IN_A_ROW {
                (self.row, self.column) = (self.row + 1, 0);
            }
            self.place(number, [self.column, self.row]);
            self.column += 2;
            next = self.next_after(number).map(|link| link.1);
        }
    }

    /// A cell stands between what its first link leads to and the rest, as in a search tree.
    fn tree(&mut self, number: usize, depth: i32) {
        let row = self.row + depth;
        self.place(number, [0, row]);
        let fields = self.graph[&number].cell.map_or(&[][..], |cell| &cell.fields);
        let first_link = fields.iter().position(|field| field.is_link);
        if let Some((_, left)) = self.next_after(number).filter(|it| Some(it.0) == first_link) {
            self.tree(left, depth + 1);
        }
        let mut in_row =
            self.spots.iter().filter(|(other, spot)| **other != number && spot[1] == row);
        let is_crowded = in_row.any(|(_, spot)| spot[0] == self.column - 1);
        self.column += i32::from(is_crowded);
        self.place(number, [self.column, row]);
        self.column += 1;
        while let Some((_, right)) = self.next_after(number) {
            self.tree(right, depth + 1);
        }
    }
}
