//! Ways to go through the resolved tree without naming each kind of node.

use std::collections::{BTreeSet, HashSet};

use super::shortcut::Root;
use super::{
    Block, Call, Expr, ExprKind, Operation, Place, Program, Select, Slot, Stmt, StmtKind, Turns,
};
use crate::base::source::Sources;
use crate::value::Value;
use crate::value::builtins::{Builtin, Nature};

/// Defines the shared and the mutable way to list what is inside each node, from one pattern.
macro_rules! children {
    (
        $operands:ident, $selection:ident, $indices:ident, $exprs:ident, $blocks:ident,
        $iter:ident $(, $mutable:tt)?
    ) => {
        impl Expr {
            /// The expressions directly inside this one, in the order of the text.
            pub fn $operands(&$($mutable)? self) -> Vec<&$($mutable)? Expr> {
                use ExprKind::*;
                match &$($mutable)? self.kind {
                    Int(_) | Local(_) | Literal(_) | Constant(_) | Global(_) => Vec::new(),
                    Field(inner, _) | Follow(inner) | Negate(inner) | Not(inner) => vec![inner],
                    Keep(_, inner) | Extent(None, inner) => vec![inner],
                    Reuse(reuse) => vec![&$($mutable)? reuse.call],
                    Extent(Some(low), high) => vec![low, high],
                    Array(items) | Builtin(_, items) | Change(.., items) | Shared(.., items)
                    | Construct(_, items) => items.$iter().collect(),
                    Compare(_, pair) | And(pair) | Or(pair) => pair.$iter().collect(),
                    Call(call) => call.arguments.$iter().collect(),
                    Index(cell) => {
                        vec![&$($mutable)? cell.base, &$($mutable)? cell.index]
                    }
                    Add(pair) | Subtract(pair) | Multiply(pair) | Divide(pair) | Quotient(pair)
                    | Remainder(pair) | Power(pair) | Join(pair) => {
                        vec![&$($mutable)? pair.left, &$($mutable)? pair.right]
                    }
                    VarArgument(var_argument) => var_argument.place.$indices().collect(),
                }
            }

            /// What its cells and fields are taken from, and the indices on the way from there.
            pub fn $selection(
                &$($mutable)? self,
            ) -> (&$($mutable)? Expr, Vec<&$($mutable)? Expr>) {
                let (mut root, mut indices) = (self, Vec::new());
                while matches!(root.kind, ExprKind::Index(_) | ExprKind::Field(..)) {
                    let mut operands = root.$operands();
                    indices.extend(operands.drain(1..));
                    root = operands.remove(0);
                }
                indices.reverse();
                (root, indices)
            }
        }

        impl Place {
            pub fn $indices(&$($mutable)? self) -> impl Iterator<Item = &$($mutable)? Expr> {
                self.path.$iter().filter_map(|selector| match &$($mutable)? selector.by {
                    Select::Index(index) | Select::Cell(index) => Some(index),
                    Select::Field(_) | Select::Global(_) => None,
                })
            }
        }

        impl Stmt {
            /// The expressions that this statement itself evaluates, its places' indices included.
            pub fn $exprs(&$($mutable)? self) -> Vec<&$($mutable)? Expr> {
                use StmtKind::*;
                match &$($mutable)? self.kind {
                    Set(place, value) | Assign(place, value) | Define(place, value) => {
                        place.$indices().chain([value]).collect()
                    }
                    AssignSeveral(places, values) => {
                        places.$iter().flat_map(Place::$indices).chain(values).collect()
                    }
                    Read(places, _) => places.$iter().flat_map(Place::$indices).collect(),
                    Call(call) => call.arguments.$iter().collect(),
                    Write { items, .. } | Command(_, items) | Draw(_, items) => {
                        items.$iter().collect()
                    }
                    Return(value) => value.$iter().collect(),
                    Show(value) | Yield(value) | Change(value) => vec![value],
                    If { branches, .. } => {
                        branches.$iter().map(|(test, _)| &$($mutable)? test.expr).collect()
                    }
                    Switch(switch) => (switch.cases.$iter())
                        .flat_map(|(labels, _)| labels)
                        .flat_map(|label| label.up_to.$iter().chain([&$($mutable)? label.value]))
                        .chain([&$($mutable)? switch.subject])
                        .collect(),
                    Loop(repeated) => match &$($mutable)? repeated.turns {
                        Turns::Count { from, to, step, .. } => {
                            step.$iter().chain([from, to]).collect()
                        }
                        Turns::Each { over, .. } => vec![over],
                        Turns::While(test) | Turns::Repeat { condition: test, .. } => vec![test],
                    },
                    Break | Declare(..) | Constant(_) | Fail(_) => Vec::new(),
                }
            }

            /// The blocks directly inside this statement.
            pub fn $blocks(&$($mutable)? self) -> Vec<&$($mutable)? Block> {
                match &$($mutable)? self.kind {
                    StmtKind::If { branches, otherwise } => {
                        branches.$iter().map(|(_, block)| block).chain([otherwise]).collect()
                    }
                    StmtKind::Switch(switch) => (switch.cases.$iter())
                        .map(|(_, block)| block)
                        .chain([&$($mutable)? switch.otherwise])
                        .collect(),
                    StmtKind::Loop(repeated) => vec![&$($mutable)? repeated.body],
                    _ => Vec::new(),
                }
            }
        }
    };
}

children!(operands, selection, indices, exprs, blocks, iter);
children!(operands_mut, selection_mut, indices_mut, exprs_mut, blocks_mut, iter_mut, mut);

impl Expr {
    /// Visits this expression and all those inside it.
    pub fn visit<'e>(&'e self, visitor: &mut impl FnMut(&'e Expr)) {
        visitor(self);
        for operand in self.operands() {
            operand.visit(visitor);
        }
    }

    fn rewrite(&mut self, rule: &mut impl FnMut(&mut Expr)) {
        for operand in self.operands_mut() {
            operand.rewrite(rule);
        }
        rule(self);
    }

    pub fn any(&self, mut is_wanted: impl FnMut(&ExprKind) -> bool) -> bool {
        let mut found = false;
        self.visit(&mut |expr| found |= is_wanted(&expr.kind));
        found
    }

    /// Whether it holds a `var` argument, and so may change a variable.
    pub fn passes_var(&self) -> bool {
        self.any(|kind| matches!(kind, ExprKind::VarArgument(_)))
    }

    /// Its arguments, if it is a call of that built-in.
    pub fn calls(&self, wanted: Builtin) -> Option<&[Expr]> {
        match &self.kind {
            ExprKind::Builtin(builtin, arguments) if *builtin == wanted => Some(arguments),
            _ => None,
        }
    }

    /// The calls of the program's routines, anywhere in it.
    pub fn inner_calls(&self) -> Vec<&Call> {
        let mut calls = Vec::new();
        self.visit(&mut |expr| {
            if let ExprKind::Call(call) = &expr.kind {
                calls.push(&**call);
            }
        });
        calls
    }

    /// The variable that it is.
    pub fn root(&self) -> Option<Root> {
        match self.kind {
            ExprKind::Local(slot) => Some(Root::local(slot)),
            ExprKind::Global(slot) => Some(Root::global(slot)),
            _ => None,
        }
    }

    /// The variables that it reads or passes by `var`, the global ones too.
    pub fn roots(&self) -> Vec<Root> {
        let mut roots = Vec::new();
        self.visit(&mut |it| roots.extend(it.root().or_else(|| it.var_place().map(Place::root))));
        roots
    }

    pub fn operation(&self) -> Option<&Operation> {
        use ExprKind::*;
        match &self.kind {
            Add(it) | Subtract(it) | Multiply(it) | Divide(it) | Quotient(it) | Remainder(it)
            | Power(it) | Join(it) => Some(it),
            _ => None,
        }
    }

    /// The variable of `i`, `i + 1` or `i - 1`, and what is added to it.
    pub fn shifted_variable(&self) -> Option<(Root, i64)> {
        let (sum, sign) = match &self.kind {
            ExprKind::Add(sum) => (sum, 1),
            ExprKind::Subtract(sum) => (sum, -1),
            _ => return Some((self.root()?, 0)),
        };
        // `s + 0` is no longer `s`, if that is a text.
        let offset = sum.right.literal()?.as_int().filter(|&offset| offset != 0)?;
        Some((sum.left.root()?, offset.checked_mul(sign)?))
    }

    /// The variable that it is, or is a cell or a field of.
    pub fn variable(&self) -> Option<Slot> {
        match &self.kind {
            ExprKind::Local(slot) => Some(*slot),
            ExprKind::Index(cell) => cell.base.variable(),
            ExprKind::Field(base, _) => base.variable(),
            _ => None,
        }
    }

    /// The variables that it reads or passes by `var`, each time that it names them.
    pub fn variables(&self) -> Vec<Slot> {
        let mut slots = Vec::new();
        self.visit(&mut |expr| match &expr.kind {
            ExprKind::Local(slot) => slots.push(*slot),
            _ => slots.extend(expr.var_place().map(|place| place.slot)),
        });
        slots
    }

    /// Whether it reads that variable, or passes it by `var`.
    pub fn mentions(&self, slot: Slot) -> bool {
        self.variables().contains(&slot)
    }

    pub fn var_place(&self) -> Option<&Place> {
        if let ExprKind::VarArgument(var_argument) = &self.kind {
            Some(&var_argument.place)
        } else {
            None
        }
    }

    pub fn is_integer_or_variable(&self) -> bool {
        matches!(self.kind, ExprKind::Int(_) | ExprKind::Local(_))
    }

    /// Puts it inside a new node.
    pub fn wrap(&mut self, node: impl FnOnce(Self) -> ExprKind) {
        let kind = std::mem::replace(&mut self.kind, ExprKind::Int(0));
        self.kind = node(Self::new(kind, self.span));
    }

    pub fn literal(&self) -> Option<Value> {
        match &self.kind {
            ExprKind::Int(number) => Some(Value::Int(*number)),
            ExprKind::Literal(value) => Some(value.clone()),
            _ => None,
        }
    }
}

impl ExprKind {
    /// Whether this node could give another value, or have an effect, if evaluated again.
    pub fn may_vary(&self) -> bool {
        self.may_act() || self.is_shared()
    }

    /// Whether it is a call of `Lignes`, whose file the run may write again.
    pub fn reads_lines(&self) -> bool {
        matches!(self, Self::Builtin(Builtin::Lines, _))
    }

    /// Whether evaluating this node may change anything.
    pub fn may_act(&self) -> bool {
        match self {
            Self::Builtin(builtin, _) => builtin.nature() == Nature::Random,
            Self::Shared(builtin, ..) => *builtin != Builtin::AtEnd,
            kind => matches!(kind, Self::Call(_) | Self::Change(..)),
        }
    }

    /// Whether it reads or changes what another routine may change.
    pub fn is_shared(&self) -> bool {
        match self {
            Self::VarArgument(argument) => argument.place.is_shared(),
            kind => matches!(kind, Self::Global(_) | Self::Follow(_) | Self::Shared(..)),
        }
    }
}

impl Stmt {
    /// The places that this statement itself stores into, `var` arguments apart.
    pub fn targets(&self) -> &[Place] {
        let place = match &self.kind {
            StmtKind::Set(place, _) | StmtKind::Assign(place, _) | StmtKind::Define(place, _) => {
                place
            }
            StmtKind::Read(places, _) | StmtKind::AssignSeveral(places, _) => return places,
            StmtKind::Loop(repeated) => match &repeated.turns {
                Turns::Count { counter: place, .. } | Turns::Each { element: place, .. } => place,
                Turns::While(_) | Turns::Repeat { .. } => return &[],
            },
            _ => return &[],
        };
        std::slice::from_ref(place)
    }

    /// Whether it reads or changes a global variable, a cell or a file, its calls apart.
    pub fn touches_shared(&self) -> bool {
        self.targets().iter().any(Place::is_shared)
            || self.exprs().iter().any(|expr| expr.any(ExprKind::is_shared))
    }

    /// The calls of the program's routines that this statement itself makes.
    pub fn calls(&self) -> Vec<&Call> {
        let own = if let StmtKind::Call(call) = &self.kind { Some(&**call) } else { None };
        own.into_iter().chain(self.exprs().into_iter().flat_map(Expr::inner_calls)).collect()
    }

    /// The places that its built-ins change.
    pub fn changed(&self) -> Vec<&Place> {
        let mut places = Vec::new();
        for expr in self.exprs() {
            expr.visit(&mut |expr| {
                if let ExprKind::Change(.., arguments) = &expr.kind {
                    places.extend(arguments.iter().filter_map(Expr::var_place));
                }
            });
        }
        places
    }

    /// The variables that it passes to `var` parameters, or that its built-ins change.
    pub fn passed(&self) -> Vec<Slot> {
        passed_by(self.exprs())
    }

    /// Applies a rule to each of its own expressions and to all inside them, innermost first.
    pub fn rewrite(&mut self, rule: &mut impl FnMut(&mut Expr)) {
        self.exprs_mut().into_iter().for_each(|expr| expr.rewrite(rule));
    }
}

impl Program {
    /// Visits every expression, those of the constants included.
    pub fn visit_exprs<'p>(&'p self, visitor: &mut impl FnMut(&'p Expr)) {
        self.constants.iter().for_each(|constant| constant.value.visit(visitor));
        for body in self.bodies() {
            visit(body, &mut |stmt| stmt.exprs().into_iter().for_each(|expr| expr.visit(visitor)));
        }
    }

    /// Its own routines, and the included ones that it may call.
    pub fn routines_in_use(&self, sources: &Sources) -> BTreeSet<usize> {
        let is_own = |&id: &usize| sources.line(self.routines[id].header).own().is_some();
        let mut pending = callees(&self.main);
        pending.extend((0..self.routines.len()).filter(is_own));
        self.constants.iter().for_each(|constant| {
            pending.extend(constant.value.inner_calls().iter().map(|call| call.routine))
        });
        self.reached_from(pending)
    }

    /// The given routines, and all that they may call.
    pub fn reached_from(&self, mut pending: Vec<usize>) -> BTreeSet<usize> {
        let mut found = BTreeSet::new();
        while let Some(id) = pending.pop() {
            if found.insert(id) {
                pending.extend(callees(&self.routines[id].body));
            }
        }
        found
    }

    /// The routines that have such a statement, or may call one that has.
    pub fn callers_of(&self, is_wanted: impl Fn(&Stmt) -> bool) -> HashSet<usize> {
        let (mut callers, mut pending) = (vec![Vec::new(); self.routines.len()], Vec::new());
        for (id, routine) in self.routines.iter().enumerate() {
            visit(&routine.body, &mut |stmt| {
                stmt.calls().iter().for_each(|call| callers[call.routine].push(id));
                pending.extend(is_wanted(stmt).then_some(id));
            });
        }
        let mut found = HashSet::new();
        while let Some(id) = pending.pop() {
            found.insert(id);
            pending.append(&mut callers[id]);
        }
        found
    }

    /// Whether it has such a statement anywhere.
    pub fn has(&self, is_wanted: impl Fn(&StmtKind) -> bool) -> bool {
        let mut found = false;
        self.bodies().for_each(|body| visit(body, &mut |stmt| found |= is_wanted(&stmt.kind)));
        found
    }

    pub fn reads_input(&self) -> bool {
        self.has(|kind| matches!(kind, StmtKind::Read(..)))
    }

    pub fn draws(&self) -> bool {
        self.has(|kind| matches!(kind, StmtKind::Draw(..)))
    }

    /// Whether it reads until a condition holds, as a game does.
    pub fn converses(&self) -> bool {
        let reads = |block: &[Stmt]| {
            let mut called = self.reached_from(callees(block)).into_iter();
            reads_input(block) || called.any(|id| reads_input(&self.routines[id].body))
        };
        let mut found = false;
        for body in self.bodies() {
            visit(body, &mut |stmt| {
                if let StmtKind::Loop(it) = &stmt.kind {
                    found = found
                        || matches!(it.turns, Turns::While(_) | Turns::Repeat { .. })
                            && reads(&it.body);
                }
            });
        }
        found
    }

    pub fn uses_chance(&self) -> bool {
        self.calls(|builtin| builtin == Builtin::Random)
    }

    /// Whether it calls such a built-in anywhere, those that draw or change a place apart.
    pub fn calls(&self, is_wanted: impl Fn(Builtin) -> bool) -> bool {
        let mut found = false;
        self.visit_exprs(&mut |expr| {
            if let ExprKind::Builtin(builtin, _) | ExprKind::Shared(builtin, ..) = expr.kind {
                found |= is_wanted(builtin);
            }
        });
        found
    }

    pub fn uses_files(&self) -> bool {
        self.calls(|builtin| matches!(builtin, Builtin::Lines | Builtin::Open))
    }

    pub fn frees(&self) -> bool {
        !self.targets.is_empty() && self.calls(|builtin| builtin == Builtin::Free)
    }
}

fn reads_input(block: &[Stmt]) -> bool {
    let mut found = false;
    visit(block, &mut |stmt| found |= matches!(stmt.kind, StmtKind::Read(..)));
    found
}

/// Visits the statements of a block and of the blocks inside it, in the order of the text.
pub fn visit<'s>(block: &'s [Stmt], visitor: &mut impl FnMut(&'s Stmt)) {
    for stmt in block {
        visitor(stmt);
        stmt.blocks().into_iter().for_each(|inner| visit(inner, visitor));
    }
}

pub fn visit_mut(block: &mut [Stmt], visitor: &mut impl FnMut(&mut Stmt)) {
    for stmt in block {
        visitor(stmt);
        stmt.blocks_mut().into_iter().for_each(|inner| visit_mut(inner, visitor));
    }
}

/// The routines that a block calls, once for each call in its text.
pub fn callees(block: &[Stmt]) -> Vec<usize> {
    let mut routines = Vec::new();
    visit(block, &mut |stmt| routines.extend(stmt.calls().iter().map(|call| call.routine)));
    routines
}

/// The places of the `var` arguments anywhere in these expressions.
pub fn var_places<'e>(exprs: impl IntoIterator<Item = &'e Expr>) -> Vec<&'e Place> {
    let mut places = Vec::new();
    exprs.into_iter().for_each(|expr| expr.visit(&mut |it| places.extend(it.var_place())));
    places
}

/// The variables that these expressions may change.
pub fn passed_by<'e>(exprs: impl IntoIterator<Item = &'e Expr>) -> Vec<Slot> {
    var_places(exprs).iter().map(|place| place.slot).collect()
}
