//! The cells of a state, and what leads to each.

use std::collections::{BTreeMap, BTreeSet};

use crate::run::record::{CellShape, Shape};
use crate::view::picture::cells::keys;
use crate::view::state::State;

/// The cells that a picture shows, by number.
pub type Graph<'s> = BTreeMap<usize, Node<'s>>;

#[derive(Default)]
pub struct Node<'s> {
    /// `None` for a cell that is only known as the end of a pointer.
    pub cell: Option<&'s CellShape>,
    /// The pointers among the variables that lead to it.
    pub names: Vec<String>,
    pub fate: Fate,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Fate {
    #[default]
    Alive,
    Lost,
    Freed,
    /// It is older than those that are drawn.
    Unknown,
}

impl Node<'_> {
    /// The cells that it leads to, each with the rank of the field.
    pub fn links(&self) -> impl Iterator<Item = (usize, usize)> {
        let fields = self.cell.into_iter().flat_map(|cell| cell.fields.iter().enumerate());
        fields.flat_map(|(rank, it)| it.leads_to.iter().flatten().map(move |&to| (rank, to)))
    }
}

/// The cells, and the numbers of those that variables lead to, in the order of the variables.
pub fn of<'s>(state: &'s State) -> (Graph<'s>, Vec<usize>) {
    let (stack, mut pointers) = (&state.stack, Pointers::default());
    let mut named = Vec::new();
    for (depth, call) in stack.calls().iter().enumerate() {
        state.values(depth).for_each(|(name, value)| pointers.add(name, value));
        // A far call is left out of an excerpt.
        pointers.is_partial |= depth > 0 && call.label.is_none();
        let is_shown = depth == 0 || depth == stack.depth();
        named.extend(pointers.named.drain(..).filter(|_| is_shown));
        call.received.iter().for_each(|result| pointers.add_text(result));
    }
    stack.constants.iter().for_each(|(name, value)| pointers.add(name, value));

    let node = |cell: &'s CellShape| (cell.number, Node { cell: Some(cell), ..Node::default() });
    let mut graph = Graph::from_iter(stack.heap.cells.iter().map(node));
    let linked = Vec::from_iter(graph.values().flat_map(|node| node.links().map(|link| link.1)));
    for number in named.iter().map(|it| it.0).chain(linked) {
        let fate = if number > stack.heap.skipped { Fate::Freed } else { Fate::Unknown };
        graph.entry(number).or_insert(Node { fate, ..Node::default() });
    }
    let mut fields = stack.heap.cells.iter().flat_map(|cell| &cell.fields);
    if !pointers.is_partial && stack.heap.skipped == 0 && fields.all(|it| it.leads_to.is_some()) {
        mark_lost(&mut graph, pointers.all);
    }
    let order = named.iter().map(|it| it.0).collect();
    for (number, name) in named {
        let names = &mut graph.entry(number).or_default().names;
        names.extend((!names.contains(&name)).then_some(name));
    }
    (graph, order)
}

fn mark_lost(graph: &mut Graph, mut pending: Vec<usize>) {
    let mut reached = BTreeSet::new();
    while let Some(number) = pending.pop() {
        let node = graph.get(&number).filter(|_| reached.insert(number));
        pending.extend(node.into_iter().flat_map(|node| node.links().map(|link| link.1)));
    }
    let unreached = graph.iter_mut().filter(|(number, _)| !reached.contains(number));
    unreached.filter(|(_, node)| node.cell.is_some()).for_each(|(_, node)| node.fate = Fate::Lost);
}

/// The pointers that lie in some values.
#[derive(Default)]
struct Pointers {
    all: Vec<usize>,
    named: Vec<(usize, String)>,
    /// Whether a value was cut short, and may hold others.
    is_partial: bool,
}

impl Pointers {
    fn add(&mut self, name: &str, value: &Shape) {
        match value {
            Shape::Unset => {}
            Shape::Text(text) => {
                self.add_text(text);
                let number = text.strip_prefix('@').and_then(|number| number.parse().ok());
                self.named.extend(number.map(|number| (number, name.into())));
            }
            Shape::Record(fields) | Shape::Node { fields, .. } => {
                fields.iter().for_each(|(field, part)| self.add(&format!("{name}.{field}"), part))
            }
            Shape::Array { length, .. } | Shape::Dictionary { length, .. } => {
                self.is_partial |= value.parts().count() < *length;
                for (key, part) in keys(value).iter().zip(value.parts()) {
                    self.add_text(key);
                    self.add(&format!("{name}[{key}]"), part);
                }
            }
        }
    }

    /// A value that is only known as it prints.
    fn add_text(&mut self, text: &str) {
        let number =
            |after: &str| after.split(|c: char| !c.is_ascii_digit()).next()?.parse::<usize>().ok();
        if !text.starts_with('"') {
            self.all.extend(text.split('@').skip(1).filter_map(number));
            self.is_partial |= text.contains('…');
        }
    }
}
