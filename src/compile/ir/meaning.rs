//! What a program does, without where it is written, so that two texts can be compared.

use std::hash::{Hash, Hasher};
use std::mem::discriminant;

use xxhash_rust::xxh3::Xxh3;

use super::{
    Bounds, Expr, ExprKind, Place, Program, Select, Slot, Stmt, StmtKind, Turns, Type, Variable,
};
use crate::base::french::fold;
use crate::value::{Kind, Leaf, print};

impl Program {
    /// A digest that two programs share if they only differ by their spelling.
    pub fn meaning(&self) -> u128 {
        self.meaning_apart_from(&[])
    }

    /// A digest of the program in which these names may stand for each other.
    pub fn meaning_apart_from(&self, names: &[&str]) -> u128 {
        let blanked = names.iter().map(|name| fold(name)).collect();
        let main = &self.variables;
        let mut meaning = Meaning { digest: Xxh3::new(), variables: main, main, blanked };
        meaning.add(self.first_index);
        for routine in &self.routines {
            meaning.name(&routine.name);
            meaning.add((routine.is_function, &routine.copied_back));
            for (parameter, variable) in routine.parameters.iter().zip(&routine.variables) {
                meaning.name(variable.label());
                meaning.ty(parameter.ty.as_ref());
            }
            routine.results.iter().for_each(|ty| meaning.ty(Some(ty)));
            meaning.body(&routine.variables, &routine.body);
        }
        meaning.body(&self.variables, &self.main);
        for constant in &self.constants {
            meaning.name(constant.name.as_deref().unwrap_or_default());
            meaning.ty(constant.ty.as_ref());
            meaning.expr(&constant.value);
        }
        for record in &self.records {
            [&record.layout.name]
                .into_iter()
                .chain(&record.layout.fields)
                .for_each(|name| meaning.name(name));
            record.types.iter().for_each(|ty| meaning.ty(ty.as_ref()));
        }
        self.targets.iter().for_each(|target| meaning.ty(Some(&target.ty)));
        meaning.digest.digest128()
    }
}

struct Meaning<'p> {
    digest: Xxh3,
    variables: &'p [Variable],
    main: &'p [Variable],
    blanked: Vec<String>,
}

impl<'p> Meaning<'p> {
    fn add(&mut self, fact: impl Hash) {
        fact.hash(&mut self.digest);
        self.digest.write_u8(0);
    }

    fn name(&mut self, name: &str) {
        let is_blanked = !self.blanked.is_empty() && self.blanked.contains(&fold(name));
        self.add((!is_blanked).then_some(name));
    }

    /// By its name, as a word such as `Lire` may take a slot that nothing uses.
    fn slot(&mut self, slot: Slot) {
        let variables = self.variables;
        match variables.get(slot).and_then(|variable| variable.name.as_ref()) {
            Some(name) => self.name(name),
            None => self.add(variables.iter().take(slot).filter(|it| it.name.is_none()).count()),
        }
    }

    fn body(&mut self, variables: &'p [Variable], block: &[Stmt]) {
        self.variables = variables;
        self.block(block);
    }

    fn block(&mut self, block: &[Stmt]) {
        self.add(block.len());
        block.iter().for_each(|stmt| self.stmt(stmt));
    }

    fn stmt(&mut self, stmt: &Stmt) {
        let mut exprs = stmt.exprs();
        self.add((discriminant(&stmt.kind), exprs.len()));
        match &stmt.kind {
            StmtKind::Call(call) => self.add(call.routine),
            StmtKind::Read(_, kind) => self.kind(*kind),
            StmtKind::Write { newline, .. } => self.add(newline),
            StmtKind::Command(command, _) => self.add(command),
            StmtKind::Draw(builtin, _) => self.add(builtin),
            StmtKind::Constant(id) => self.add(id),
            StmtKind::Declare(slot, ty) => {
                self.slot(*slot);
                self.ty(ty.as_ref());
            }
            StmtKind::Switch(switch) => {
                for (labels, _) in &switch.cases {
                    self.add(Vec::from_iter(labels.iter().map(|label| {
                        (label.comparison.map(|it| it as u8), label.up_to.is_some())
                    })));
                }
            }
            StmtKind::Loop(repeated) => {
                self.add(discriminant(&repeated.turns));
                // `TantQue c` is `Jusqu'à NON c`.
                if let Turns::Repeat { condition, goes_on_if } = &repeated.turns {
                    let (mut condition, mut goes_on_if) = (condition, *goes_on_if);
                    while let ExprKind::Not(inner) = &condition.kind {
                        (condition, goes_on_if) = (inner, !goes_on_if);
                    }
                    exprs = match &condition.kind {
                        ExprKind::Compare(test, sides) => {
                            self.add(if goes_on_if { test.opposite() } else { *test } as u8);
                            sides.iter().collect()
                        }
                        _ => {
                            self.add(goes_on_if);
                            vec![condition]
                        }
                    };
                }
            }
            _ => {}
        }
        stmt.targets().iter().for_each(|place| self.place(place));
        exprs.into_iter().for_each(|expr| self.expr(expr));
        stmt.blocks().into_iter().for_each(|block| self.block(block));
    }

    fn expr(&mut self, expr: &Expr) {
        let operands = expr.operands();
        self.add((discriminant(&expr.kind), operands.len()));
        match &expr.kind {
            ExprKind::Int(number) => self.add(number),
            ExprKind::Local(slot) | ExprKind::Keep(slot, _) => self.slot(*slot),
            ExprKind::Constant(id) | ExprKind::Construct(id, _) => self.add(id),
            ExprKind::Literal(value) => {
                self.add((print::quoted(value).ok(), value.to_f64().map(f64::to_bits)))
            }
            ExprKind::Global(slot) => self.name(self.main[*slot].label()),
            ExprKind::Shared(builtin, kind, _) => {
                self.add(builtin);
                self.kind(*kind);
            }
            ExprKind::Field(_, field) => self.name(field),
            ExprKind::Compare(comparison, _) => self.add(*comparison as u8),
            ExprKind::Call(call) => self.add(call.routine),
            ExprKind::Builtin(builtin, _) | ExprKind::Change(_, builtin, _) => self.add(builtin),
            ExprKind::VarArgument(var_argument) => self.place(&var_argument.place),
            _ => {}
        }
        operands.into_iter().for_each(|operand| self.expr(operand));
    }

    fn place(&mut self, place: &Place) {
        self.slot(place.slot);
        self.add(place.path.len());
        self.ty(place.ty.as_ref());
        for selector in &place.path {
            self.name(match &selector.by {
                Select::Field(field) => field,
                Select::Global(slot) => self.main[*slot].label(),
                Select::Cell(_) => "^",
                Select::Index(_) => "",
            });
        }
    }

    fn ty(&mut self, ty: Option<&Type>) {
        self.add(ty.is_some());
        let Some(ty) = ty else { return };
        self.kind(ty.kind);
        for bounds in &*ty.bounds {
            self.add(discriminant(bounds));
            match bounds {
                Bounds::Open => {}
                Bounds::From(low) => self.add(low),
                Bounds::InSlot(slot) => self.slot(*slot),
                Bounds::InConstant(id) => self.add(id),
            }
        }
    }

    fn kind(&mut self, kind: Kind) {
        let record = match kind.leaf {
            Leaf::Record(id) | Leaf::Pointer(id) | Leaf::FileOf(id) => Some(id),
            _ => None,
        };
        self.add((kind.depth, discriminant(&kind.leaf), record));
    }
}
