//! What the rest of the main program may read, as its statements are analysed from last to first.

use std::collections::HashMap;

use super::tracked::{Access, PlaceSet, TrackedPlaces, reads_of};
use crate::compile::ir::shortcut::Root;
use crate::compile::ir::{Expr, Stmt, StmtKind, walk};

/// Past so many parts of a variable, it counts as read whole. That keeps the analysis linear.
const PARTS: usize = 16;

#[derive(Default)]
pub struct ReadLater(HashMap<Root, Vec<Access>>);

impl ReadLater {
    pub fn add(&mut self, statements: &[Stmt]) {
        walk::visit(statements, &mut |stmt| {
            let mut accesses = reads_of(stmt);
            accesses.extend(stmt.targets().iter().map(Access::of_place));
            // A command may look at its variables again, as a failed `Affirmer` does.
            if let StmtKind::Command(_, values) = &stmt.kind {
                accesses.extend(values.iter().flat_map(Expr::roots).map(Access::of_variable));
            }
            for access in accesses {
                let root = access.simple.root;
                let known = self.0.entry(root).or_default();
                if known.len() == PARTS {
                    *known = vec![Access::of_variable(root)];
                } else if known.iter().all(|other| other.simple != access.simple) {
                    known.push(access);
                }
            }
        });
    }

    pub fn forget(&mut self, root: Root) {
        self.0.remove(&root);
    }

    pub fn among(&self, tracked: &TrackedPlaces) -> PlaceSet {
        let wholes = tracked.list.iter().filter(|place| place.path.is_empty());
        let accesses = wholes.filter_map(|whole| self.0.get(&whole.root)).flatten();
        accesses.fold(0, |set, access| set | tracked.met_by(access))
    }
}
