//! What another variable says of a graph's nodes.

use super::read::Graph;
use crate::base::french::{fold, shorten};
use crate::run::record::Shape;
use crate::view::paint::Paint;
use crate::view::picture::cells::{self, bare, highlight, is_single};
use crate::view::state::NamedValue;

/// How the names of predecessors start. Their values alone could be taken for distances.
const PREDECESSORS: [&str; 6] = ["pred", "prec", "pere", "parent", "antecedent", "provenance"];

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Set,
    Values,
    /// Each value is the node that its own was reached from.
    Tree,
}

pub struct Layer {
    pub kind: Kind,
    pub legend: String,
    pub entries: Vec<Entry>,
}

pub struct Entry {
    pub node: usize,
    /// `None` if the node only belongs to the set.
    pub value: Option<String>,
    pub lit: Option<[Paint; 2]>,
}

impl Entry {
    /// Whether the node has been reached, as a distance of `∞` says that it has not.
    pub fn is_reached(&self) -> bool {
        !matches!(self.value.as_deref(), Some("∞" | "-1" | "Vide" | ""))
    }
}

impl Layer {
    /// `None` if the value has nothing to do with the nodes.
    pub fn read(named: &NamedValue, graph: &Graph) -> Option<Self> {
        let value = &named.value;
        if value.length().is_none() || !value.parts().all(is_single) {
            return None;
        }
        let entry = |offset, node, value| Entry { node, value, lit: highlight(named, &[offset]) };
        let by_key =
            cells::keys(value).iter().map(|key| graph.rank(key)).collect::<Option<Vec<_>>>();
        let listed = value.parts().map(|part| graph.rank(bare(part))).collect::<Option<Vec<_>>>();
        let is_array = matches!(value, Shape::Array { .. });
        let has_repeats =
            |nodes: &[usize]| (0..nodes.len()).any(|at| nodes[..at].contains(&nodes[at]));
        // An array with a cell for each node is a list if it names each once, and has no index.
        let is_indexed = named.cursors.iter().any(|cursor| !cursor.is_element);
        let by_key = by_key
            .filter(|nodes| !is_array || (graph.is_numbered && nodes.len() == graph.nodes.len()));
        let listed = listed
            .filter(|nodes| is_array && (by_key.is_none() || !(is_indexed || has_repeats(nodes))));
        if let Some(nodes) = listed {
            let items = shorten(&Vec::from_iter(value.parts().map(bare)).join(" "), 44);
            let entries = nodes.into_iter().enumerate().map(|(at, node)| entry(at, node, None));
            return Some(Self {
                kind: Kind::Set,
                legend: format!("{} : {items}", named.name),
                entries: entries.collect(),
            });
        }
        let entries = by_key?.into_iter().zip(value.parts()).enumerate();
        let entries = entries.filter_map(|(offset, (node, part))| match bare(part) {
            "FAUX" | "?" => None,
            "VRAI" => Some(entry(offset, node, None)),
            text => Some(entry(offset, node, Some(text.into()))),
        });
        let kind = match PREDECESSORS.iter().any(|start| fold(&named.name).starts_with(start)) {
            true => Kind::Tree,
            false if value.parts().all(|it| matches!(it.text(), "VRAI" | "FAUX" | "?")) => {
                Kind::Set
            }
            false => Kind::Values,
        };
        Some(Self { kind, legend: named.name.clone(), entries: entries.collect() })
    }
}
