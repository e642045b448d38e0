//! Resolves expressions.

use std::rc::Rc;

use super::Resolver;
use super::scope::{Local, Origin};
use crate::base::diagnostic::{Departure, Fallible, NameError};
use crate::base::french::fold;
use crate::base::source::Span;
use crate::compile::ir::shortcut::Dead;
use crate::compile::ir::{Expr, ExprKind, Index, Operation, Slot};
use crate::compile::symbols::Meaning;
use crate::syntax::ast::{self, Name, Operator};
use crate::syntax::{Hint, Notation};
use crate::value::builtins::{Builtin, Nature};
use crate::value::{self, Arithmetic, Comparison, Value, integer};

/// What stands in for an expression that has an error.
pub const INVALID: ExprKind = ExprKind::Literal(Value::Unset);

/// What a name alone stands for.
pub enum Operand {
    Constant(usize),
    Builtin(Builtin),
    /// A routine that is called without brackets.
    Routine(usize),
    Word(Hint, Value),
    Variable,
}

impl Resolver<'_> {
    pub(super) fn expr(&mut self, expr: &ast::Expr) -> Expr {
        let span = expr.span;
        let kind = match &expr.kind {
            ast::ExprKind::Number(digits) => {
                self.literal(number(self.sources.slice(*digits)), span)
            }
            ast::ExprKind::Implied(number) => ExprKind::Int(*number),
            ast::ExprKind::Builtin(builtin, arguments) => {
                ExprKind::Builtin(*builtin, self.exprs(arguments))
            }
            ast::ExprKind::Text(text) => self.literal(Value::text(text), span),
            ast::ExprKind::Boolean(truth) => ExprKind::Literal((*truth).into()),
            ast::ExprKind::Infinity => ExprKind::Literal(Value::Infinity),
            ast::ExprKind::Error => INVALID,
            ast::ExprKind::Name(name) => self.name(name),
            ast::ExprKind::Array(items) => ExprKind::Array(self.exprs(items)),
            ast::ExprKind::Index(base, index) => {
                let base = self.expr(base);
                self.index(base, index)
            }
            ast::ExprKind::Field(base, field) => {
                let is_known = self.definitions.fields.contains_key(&field.text);
                let method = if is_known { None } else { self.method(base, field, &[], span) };
                method.unwrap_or_else(|| ExprKind::Field(self.expr(base).into(), self.field(field)))
            }
            ast::ExprKind::Follow(pointer) => {
                self.depart(Departure::Pointers, span);
                ExprKind::Follow(self.expr(pointer).into())
            }
            ast::ExprKind::Apply(callee, arguments) => self.apply(callee, arguments, span),
            ast::ExprKind::Negate(operand) => {
                let operand = self.expr(operand);
                match operand.literal().filter(Value::is_number) {
                    Some(number) => self.literal(value::negate(&number), span),
                    None => ExprKind::Negate(operand.into()),
                }
            }
            ast::ExprKind::Not(operand) => ExprKind::Not(self.expr(operand).into()),
            ast::ExprKind::Binary(operator, left, right) => {
                let operands = [self.expr(left), self.expr(right)];
                self.binary(*operator, operands)
            }
        };
        Expr::new(kind, span)
    }

    pub(super) fn exprs(&mut self, exprs: &[ast::Expr]) -> Box<[Expr]> {
        exprs.iter().map(|expr| self.expr(expr)).collect()
    }

    fn literal(&mut self, value: Fallible<Value>, span: Span) -> ExprKind {
        match value {
            Ok(Value::Int(number)) => ExprKind::Int(number),
            Ok(value) => ExprKind::Literal(value),
            Err(fault) => {
                self.report(*fault, span);
                INVALID
            }
        }
    }

    fn name(&mut self, name: &Name) -> ExprKind {
        let operand = self.operand(name);
        // Reading a variable records it, and creates it if need be.
        if !matches!(operand, Operand::Variable)
            && let Some(meaning) = self.operand_meaning(name, &operand)
        {
            self.refer(name, meaning);
        }
        match operand {
            Operand::Constant(id) => ExprKind::Constant(id),
            Operand::Builtin(builtin) => ExprKind::Builtin(builtin, Box::new([])),
            Operand::Routine(id) => self.call_for_value(id, &[], name.span),
            Operand::Word(_, value) => ExprKind::Literal(value),
            Operand::Variable => self.variable(name),
        }
    }

    pub(super) fn operand(&self, name: &Name) -> Operand {
        let variable = self.body.scope.find(&name.text).map(|slot| &self.body.scope.locals[slot]);
        // Declaring `Pi` without a value does not hide it.
        let is_empty = |local: &Local| {
            local.origin == Origin::Declared && !local.has_value && !self.options.keeps_state
        };
        let takes_nothing =
            |&id: &usize| self.definitions.routines[id].header.parameters.is_empty();
        if let Some(id) = self.constant_named(name) {
            Operand::Constant(id)
        } else if variable.is_some_and(|local| !is_empty(local)) {
            Operand::Variable
        } else if let (None, Some(id)) = (variable, self.routine_named(name).filter(takes_nothing))
        {
            Operand::Routine(id)
        } else if let Some(builtin) = self.builtin_constant(name) {
            Operand::Builtin(builtin)
        } else if let (None, Some((hint, value))) = (variable, self.named_value(name)) {
            Operand::Word(hint, value)
        } else {
            Operand::Variable
        }
    }

    /// The constant of the main program that has that name, unless this body has its own.
    pub(super) fn constant_named(&self, name: &Name) -> Option<usize> {
        let id = self.definitions.constant_ids.get(&name.text)?;
        self.body.scope.exactly(&name.text).is_none().then_some(*id)
    }

    /// What `true`, `Vide` or `infini` stands for, unless the program may mean a name of its own.
    pub(super) fn named_value(&self, name: &Name) -> Option<(Hint, Value)> {
        let is_own = || {
            let is_twin = |own: &str| fold(own) == fold(&name.text);
            let is_exact = |own: &str| *own == *name.text;
            let mut variables = self.body.scope.names().chain(self.definitions.main.names());
            self.definitions.constant_ids.keys().any(|own| is_twin(own))
                || variables.any(|own| is_exact(own) || (is_twin(own) && *name.text != *"Vide"))
        };
        self.definitions.synonyms.hints(&name.text).find_map(|hint| match hint {
            Hint::Truth(truth) => Some((hint, truth.into())),
            Hint::Null if !is_own() => Some((hint, Value::Null)),
            Hint::Infinity if !is_own() => Some((hint, Value::Infinity)),
            _ => None,
        })
    }

    pub(super) fn builtin_constant(&self, name: &Name) -> Option<Builtin> {
        self.definitions.synonyms.builtin(&name.text).filter(|it| it.nature() == Nature::Constant)
    }

    pub(super) fn variable(&mut self, name: &Name) -> ExprKind {
        let slot = self.read(name);
        self.body.scope.locals[slot].global.map_or(ExprKind::Local(slot), ExprKind::Global)
    }

    pub(super) fn read(&mut self, name: &Name) -> Slot {
        let slot = self.mention(name);
        let local = &mut self.body.scope.locals[slot];
        local.is_read_first |= local.first_store.is_none() && self.body.loops == 0;
        local.first_read.get_or_insert(name.span);
        slot
    }

    pub(super) fn mention(&mut self, name: &Name) -> Slot {
        let slot = self.body.scope.find_or_add(name);
        self.refer(name, self.local_meaning(slot));
        if let Some(declaration) = self.body.scope.locals[slot].declared_below.take() {
            let line = self.sources.line_number(declaration);
            self.report(NameError::DeclaredTooLate { name: name.text.clone(), line }, name.span);
        }
        slot
    }

    pub(super) fn index(&mut self, base: Expr, index: &ast::Expr) -> ExprKind {
        ExprKind::Index(Box::new(Index { base, index: self.expr(index) }))
    }

    /// The one shared copy of a field's name, and where it is first declared.
    pub(super) fn field_named(&self, field: &Name) -> Option<(Rc<str>, Span)> {
        let fields = &self.definitions.fields;
        let twin = || fields.iter().filter(|(known, _)| fold(known) == fold(&field.text)).min();
        fields.get_key_value(&field.text).or_else(twin).map(|(name, at)| (name.clone(), *at))
    }

    pub(super) fn field(&mut self, field: &Name) -> Rc<str> {
        if let Some((known, definition)) = self.field_named(field) {
            self.refer(field, Meaning::Own(definition));
            return known;
        }
        self.unknown_field(field);
        field.text.clone()
    }

    pub(super) fn binary(&mut self, operator: Operator, operands: [Expr; 2]) -> ExprKind {
        let operator = match operator {
            Operator::Arithmetic(Arithmetic::Remainder) if self.follows(Notation::AlgoBox) => {
                return ExprKind::Builtin(Builtin::SignedRemainder, operands.into());
            }
            Operator::Arithmetic(operator) => operator,
            Operator::Comparison(comparison) => {
                return ExprKind::Compare(comparison, operands.into());
            }
            Operator::In => return ExprKind::Builtin(Builtin::Contains, operands.into()),
            // `NON` checks that each side is a condition.
            Operator::Xor => {
                let not = |mut operand: Expr| {
                    operand.wrap(|inner| ExprKind::Not(inner.into()));
                    operand
                };
                return ExprKind::Compare(Comparison::NotEqual, operands.map(not).into());
            }
            Operator::And | Operator::Or => {
                let is_and = operator == Operator::And;
                self.check_joined_conditions(if is_and { "ET" } else { "OU" }, &operands);
                return if is_and {
                    ExprKind::And(operands.into())
                } else {
                    ExprKind::Or(operands.into())
                };
            }
        };
        let node = match operator {
            Arithmetic::Add => ExprKind::Add,
            Arithmetic::Subtract => ExprKind::Subtract,
            Arithmetic::Multiply => ExprKind::Multiply,
            Arithmetic::Divide => ExprKind::Divide,
            Arithmetic::Quotient => ExprKind::Quotient,
            Arithmetic::Remainder => ExprKind::Remainder,
            Arithmetic::Power => ExprKind::Power,
            Arithmetic::Join => ExprKind::Join,
        };
        let [left, right] = operands;
        node(Box::new(Operation {
            operator,
            left,
            right,
            dead: Dead::default(),
            spent: [None; 2],
            takes_left: false,
        }))
    }
}

fn number(digits: &str) -> Fallible<Value> {
    integer::from_digits(digits)
        .unwrap_or_else(|| Value::real(digits.replace(',', ".").parse().unwrap_or(f64::NAN)))
}
