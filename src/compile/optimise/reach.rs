//! Finds the global variables that each routine may use, and whether it may use cells.
//!
//! What a call cannot reach is as private to its caller as a local variable is.

use std::ops::{BitOr, BitOrAssign};

use crate::compile::ir::shortcut::Root;
use crate::compile::ir::{Call, Expr, ExprKind, Place, Program, Slot, StmtKind, walk};

/// A bit for all cells, and one for each global variable. Past 127, two may have the same.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Reached(u128);

impl Reached {
    const CELLS: Self = Self(1);
    const ALL: Self = Self(u128::MAX);

    fn global(slot: Slot) -> Self {
        Self(2 << (slot % 127))
    }

    pub fn of_variable(root: Root) -> Self {
        if root.is_global() { Self::global(root.slot) } else { Self::default() }
    }

    /// What a place lies in.
    pub fn of_place(place: &Place) -> Self {
        if place.is_in_cell() { Self::CELLS } else { Self::of_variable(place.root()) }
    }

    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// What one node names, its operands apart.
    fn of_node(kind: &ExprKind) -> Self {
        match kind {
            ExprKind::Global(slot) => Self::global(*slot),
            ExprKind::Follow(_) | ExprKind::Shared(..) => Self::CELLS,
            ExprKind::VarArgument(argument) => Self::of_place(&argument.place),
            _ => Self::default(),
        }
    }
}

impl BitOr for Reached {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Reached {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

pub struct Reach {
    /// For each routine, through its calls too. `None` if anything may be used at any time.
    routines: Option<Vec<Reached>>,
}

impl Reach {
    /// With `keeps_state`, what is shared must still be whole after an error.
    pub fn of(program: &Program, keeps_state: bool) -> Self {
        let count = program.routines.len();
        let (mut reached, mut callers) = (vec![Reached::default(); count], vec![Vec::new(); count]);
        for (id, routine) in program.routines.iter().enumerate() {
            walk::visit(&routine.body, &mut |stmt| {
                stmt.calls().iter().for_each(|call| callers[call.routine].push(id));
                stmt.targets().iter().for_each(|place| reached[id] |= Reached::of_place(place));
                for expr in stmt.exprs() {
                    expr.visit(&mut |expr| reached[id] |= Reached::of_node(&expr.kind));
                }
                if let StmtKind::Fail(_) = stmt.kind {
                    reached[id] = Reached::ALL;
                }
            });
        }
        let mut pending = Vec::from_iter(0..count);
        while let Some(callee) = pending.pop() {
            for &caller in &callers[callee] {
                let both = reached[caller] | reached[callee];
                if std::mem::replace(&mut reached[caller], both) != both {
                    pending.push(caller);
                }
            }
        }
        // A constant may be evaluated in the middle of any line.
        let is_sharing = |kind: &ExprKind| match kind {
            ExprKind::Call(call) => reached[call.routine] != Reached::default(),
            kind => kind.is_shared(),
        };
        let is_known = !keeps_state && !program.constants.iter().any(|it| it.value.any(is_sharing));
        Self { routines: is_known.then_some(reached) }
    }

    pub fn is_known(&self) -> bool {
        self.routines.is_some()
    }

    /// What the routine that is called may use.
    pub fn of_callee(&self, call: &Call) -> Reached {
        self.routines.as_ref().map_or(Reached::ALL, |routines| routines[call.routine])
    }

    /// What the calls and the built-ins inside an argument may change.
    pub fn of_effects(&self, argument: &Expr) -> Reached {
        let mut reached = Reached::default();
        let mut note = |expr: &Expr| match &expr.kind {
            ExprKind::Call(call) => reached |= self.of_callee(call),
            ExprKind::Global(_) | ExprKind::Follow(_) => {}
            kind => reached |= Reached::of_node(kind),
        };
        match argument.var_place() {
            Some(place) => place.indices().for_each(|index| index.visit(&mut note)),
            None => argument.visit(&mut note),
        }
        reached
    }
}
