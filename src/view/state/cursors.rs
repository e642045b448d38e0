//! The variables that index a container, found from the text of their body.

use serde::Serialize;

use crate::compile::ir::{Expr, ExprKind, Place, Program, Select, StmtKind, Turns, walk};
use crate::run::Holder;
use crate::run::record::{ActiveCall, Root, Shape};
use crate::value::builtins::Builtin;

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Cursor {
    pub name: String,
    /// It is 0 for a cell or a row, and 1 for a column.
    pub depth: usize,
    /// `None` if it is beyond the cells.
    pub offset: Option<usize>,
    #[serde(skip)]
    pub value: String,
    /// Whether it takes the values of the cells, rather than their indices.
    #[serde(skip)]
    pub is_element: bool,
    /// A later change has a greater one.
    #[serde(skip)]
    pub changed_at: Option<u64>,
}

#[derive(Clone, Copy, PartialEq)]
struct Use {
    index: Holder,
    depth: usize,
    is_element: bool,
}

/// The cursors of a value in a call, in the order of the text. `main` has the global variables.
pub fn of(
    program: &Program,
    [call, main]: [&ActiveCall; 2],
    root: &Root,
    value: &Shape,
) -> Vec<Cursor> {
    if value.length().is_none() {
        return Vec::new();
    }
    let cursor = |Use { index, depth, is_element }| {
        let (call, slot) = match index {
            Holder::Local(slot) => (call, slot),
            Holder::Global(slot) => (main, slot),
            Holder::Cell(_) => return None,
        };
        let variable = call.variables.iter().find(|variable| variable.slot == slot)?;
        let Shape::Text(text) = &variable.value else { return None };
        let offset = match (depth, value) {
            (0, Shape::Dictionary { .. }) => value.offset_of(text),
            (_, Shape::Dictionary { .. }) => None,
            _ if is_element => None,
            (0, _) => value.offset_of(text),
            _ => value.column_of(text),
        };
        let name = program.variables_of(call.routine)[slot].name.as_deref()?.into();
        let (value, changed_at) = (text.clone(), variable.changed_at);
        Some(Cursor { name, depth, offset, value, is_element, changed_at })
    };
    let mut cursors = Vec::from_iter(uses(program, call, root).into_iter().filter_map(cursor));
    // `Pour chaque k dans d`, then `d[k]`, is one cursor.
    let mut seen = Vec::new();
    cursors.retain(|cursor| {
        let key = (cursor.name.clone(), cursor.depth, cursor.offset);
        !seen.contains(&key) && seen.push_mut(key).1 < 2
    });
    cursors
}

fn uses(program: &Program, call: &ActiveCall, root: &Root) -> Vec<Use> {
    let mut found = Vec::new();
    let mut note = |index: Option<Holder>, depth: Option<usize>, is_element| {
        let new = index.zip(depth).map(|(index, depth)| Use { index, depth, is_element });
        found.extend(new.filter(|new| !found.contains(new)));
    };
    // The `n` of `t[i..n]` is a length, unless something else moves it.
    let (mut lengths, mut moved) = (Vec::new(), Vec::new());
    walk::visit(program.block_of(call.routine), &mut |stmt| {
        match &stmt.kind {
            StmtKind::Set(place, value) if value.calls(Builtin::Length).is_some() => {
                lengths.push(holder(place))
            }
            _ => moved.extend(stmt.targets().iter().map(holder)),
        }
        let mut places = Vec::from_iter(stmt.targets());
        if let StmtKind::Loop(repeated) = &stmt.kind
            && let Turns::Each { element, over } = &repeated.turns
        {
            note(Some(holder(element)), depth_in(over, root, program), true);
        }
        for expr in stmt.exprs() {
            expr.visit(&mut |expr| match &expr.kind {
                ExprKind::Index(cell) => {
                    note(indexing(&cell.index), depth_in(&cell.base, root, program), false)
                }
                ExprKind::Builtin(Builtin::Slice, parts) => (parts[1..].iter())
                    .for_each(|it| note(indexing(it), depth_in(&parts[0], root, program), false)),
                _ => places.extend(expr.var_place()),
            });
        }
        for place in places.into_iter().filter(|it| *root == holder(it).into()) {
            for (depth, selector) in place.path[place.is_shared().into()..].iter().enumerate() {
                let Select::Index(index) = &selector.by else { break };
                note(indexing(index), Some(depth), false);
            }
        }
    });
    found.retain(|it| moved.contains(&it.index) || !lengths.contains(&it.index));
    found
}

fn holder(place: &Place) -> Holder {
    place.global().map_or(Holder::Local(place.slot), Holder::Global)
}

/// How many indices lead from `root` to an expression. `None` if it is no part of it.
fn depth_in(expr: &Expr, root: &Root, program: &Program) -> Option<usize> {
    match (&expr.kind, root) {
        (ExprKind::Local(slot), Root::Variable(own))
        | (ExprKind::Global(slot), Root::Global(own)) => (slot == own).then_some(0),
        (ExprKind::Constant(id), Root::Constant(name)) => {
            (program.constants[*id].name.as_deref() == Some(name)).then_some(0)
        }
        (ExprKind::Index(cell), _) => Some(depth_in(&cell.base, root, program)? + 1),
        _ => None,
    }
}

/// The variable of an index such as `i` or `i + 1`.
fn indexing(index: &Expr) -> Option<Holder> {
    match &index.kind {
        ExprKind::Local(slot) => Some(Holder::Local(*slot)),
        ExprKind::Global(slot) => Some(Holder::Global(*slot)),
        ExprKind::Keep(_, inner) => indexing(inner),
        ExprKind::Add(it) | ExprKind::Subtract(it) if it.right.literal().is_some() => {
            indexing(&it.left)
        }
        _ => None,
    }
}
