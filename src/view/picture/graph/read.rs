//! Reads a graph from neighbour lists, a matrix or a dictionary.

use std::collections::HashMap;

use crate::base::limits;
use crate::run::record::Shape;
use crate::view::picture::cells::{self, bare, is_single, unquoted};

const FORMS: &str = "une matrice carrée, ou bien un tableau ou un dictionnaire qui donne les \
                     voisins de chaque sommet";

#[derive(Default)]
pub struct Graph {
    pub nodes: Vec<String>,
    pub edges: Vec<Edge>,
    /// Whether the nodes are the indices of an array.
    pub is_numbered: bool,
    /// Whether a second index is a node, and not a rank among neighbours.
    pub is_indexed_twice: bool,
    ranks: HashMap<String, usize>,
}

pub struct Edge {
    pub from: usize,
    pub to: usize,
    pub weight: Option<String>,
    /// Its offset among the parts of `from`.
    pub offset: usize,
}

impl Graph {
    /// The error follows « il faut ».
    pub fn read(value: &Shape) -> Result<Self, String> {
        let size = value.length().ok_or(FORMS)?;
        let is_numbered = matches!(value, Shape::Array { .. });
        let is_row = |row: &Shape| {
            matches!(row, Shape::Array { .. })
                && row.length() == Some(size)
                && row.parts().all(is_single)
        };
        let is_matrix = is_numbered && value.parts().all(is_row);
        let mut graph = Self { is_numbered, is_indexed_twice: is_matrix, ..Self::default() };
        cells::keys(value).iter().for_each(|key| _ = graph.add(key));
        if graph.nodes.len() < size {
            return Err("des sommets dont les noms se distinguent".into());
        }
        for (from, row) in value.parts().enumerate().filter(|(_, row)| **row != Shape::Unset) {
            row.length().ok_or(FORMS)?;
            for (offset, part) in row.parts().enumerate() {
                let (to, weight) = match (row, bare(part)) {
                    (_, "0" | "FAUX" | "∞" | "?" | "Vide") if is_matrix => continue,
                    (_, weight) if is_matrix => (graph.nodes[offset].clone(), Some(weight)),
                    (Shape::Dictionary { .. }, "FAUX" | "∞") => continue,
                    (Shape::Dictionary { entries, .. }, weight) => {
                        graph.is_indexed_twice = true;
                        (unquoted(&entries[offset].0).into(), Some(weight))
                    }
                    (_, "?") => continue,
                    (_, to) if is_single(part) => (to.into(), None),
                    // A pair or a record: the neighbour, then the weight.
                    _ => (bare(part.part(0).ok_or(FORMS)?).into(), part.part(1).map(bare)),
                };
                if is_numbered && graph.rank(&to).is_none() {
                    return Err(format!("que chaque voisin soit un sommet, ce que {to} n'est pas"));
                }
                let to = graph.add(&to);
                graph.edges.push(Edge { from, to, weight: weight.map(String::from), offset });
            }
        }
        if graph.nodes.len() > limits::GRAPH_NODES {
            return Err(format!("au plus {} sommets", limits::GRAPH_NODES));
        }
        let is_bit = |edge: &Edge| match edge.weight.as_deref() {
            Some("1") => is_matrix,
            weight => weight == Some("VRAI"),
        };
        if graph.edges.iter().all(is_bit) {
            graph.edges.iter_mut().for_each(|edge| edge.weight = None);
        }
        Ok(graph)
    }

    pub fn rank(&self, node: &str) -> Option<usize> {
        self.ranks.get(node).copied()
    }

    fn add(&mut self, node: &str) -> usize {
        *self.ranks.entry(node.into()).or_insert_with(|| {
            self.nodes.push(node.into());
            self.nodes.len() - 1
        })
    }
}
