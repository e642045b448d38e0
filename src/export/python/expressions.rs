//! Expressions, in the order that the course evaluates them.

use std::rc::Rc;

use super::code::{Code, Level, commas};
use super::declarations::is_pure;
use super::inference::UNKNOWN_LOW;
use super::types::*;
use super::{Translator, names};
use crate::base::diagnostic::Untranslatable;
use crate::base::french::quote;
use crate::base::source::Span;
use crate::compile::ir::walk::passed_by;
use crate::compile::ir::{Expr, ExprKind};
use crate::value::builtins::Builtin;
use crate::value::{Arithmetic, Value, print};

/// Past this many terms or branches in a row, CPython's compiler runs out of stack.
pub const DEEPEST_TREE: usize = 900;

impl<'p> Translator<'p> {
    pub(super) fn expr(&mut self, expr: &'p Expr) -> Code {
        // CPython takes five times fewer parentheses than levels of its tree.
        let weight =
            if matches!(expr.kind, ExprKind::Add(_) | ExprKind::Subtract(_)) { 1 } else { 5 };
        self.nesting += weight;
        let code = if self.nesting > DEEPEST_TREE {
            self.refuse(Untranslatable::Nesting, expr.span)
        } else {
            self.shared(expr)
        };
        self.nesting -= weight;
        if matches!(&expr.kind, ExprKind::Builtin(Builtin::Array, _)) {
            return code;
        }
        self.copied(code, expr)
    }

    /// The value of an expression, copied if it must not be shared.
    pub(super) fn copied(&mut self, code: Code, expr: &Expr) -> Code {
        let Some(&levels) = self.copies.get(&std::ptr::from_ref(expr)) else { return code };
        let name = quote(&code.to_string().replace('\n', " "));
        self.page.remark(&format!(
            "# Sans copie, Python partagerait {name} : un changement se verrait des deux côtés."
        ));
        let ty = self.types.of(expr);
        if levels == 1 && (ty.is(ARRAY) || ty.is(DICTIONARY)) {
            return code.method("copy", []);
        }
        self.deep_copy(code, &ty)
    }

    pub(super) fn deep_copy(&mut self, code: Code, ty: &Type) -> Code {
        self.support.meet("copie_de", self.all_sorts(ty));
        self.helper("copie_de", [code])
    }

    /// The sorts of a value and of all that it holds.
    pub(super) fn all_sorts(&self, ty: &Type) -> Sorts {
        let (mut all, mut seen) = (ty.flat(), 0);
        while std::mem::replace(&mut seen, all.records.len()) < all.records.len() {
            let fields = Vec::from_iter(all.records.iter().flat_map(|&id| &self.types.fields[id]));
            all = fields.into_iter().fold(all, |all, field| all.or(&field.flat()));
        }
        all.sorts
    }

    fn shared(&mut self, expr: &'p Expr) -> Code {
        match &expr.kind {
            ExprKind::Int(number) => Code::integer(*number),
            ExprKind::Local(slot) => self.variable(*slot),
            ExprKind::Global(slot) => self.global(*slot),
            ExprKind::Follow(pointer) => Self::followed(&self.expr(pointer)),
            ExprKind::Shared(builtin, kind, _) => self.shared_value(*builtin, *kind, expr),
            ExprKind::Literal(value) => self.literal(value),
            ExprKind::Constant(id) => Code::atom(&self.globals.constants[*id]),
            ExprKind::Array(items) => {
                let codes = self.operands(items);
                self.bracketed(["[", "]"], codes.into_iter().zip(items), expr.span)
            }
            ExprKind::Index(cell) => {
                let codes = self.pair([&cell.base, &cell.index]);
                if !self.passes_var_here {
                    self.facts.note_read(&cell.base, &cell.index);
                }
                self.cell(codes, &self.types.of(&cell.base), &cell.index)
            }
            ExprKind::Field(base, name) => {
                let code = self.expr(base);
                self.field(&code, &self.types.of(base), name, expr.span)
            }
            ExprKind::Negate(operand) => {
                Code::new(format!("-{}", self.expr(operand).within(Level::Power)), Level::Signed)
            }
            ExprKind::Compare(..) | ExprKind::And(_) | ExprKind::Or(_) | ExprKind::Not(_) => {
                self.condition(expr, true)
            }
            ExprKind::Call(call) => self.call_for_value(call),
            ExprKind::Builtin(builtin, arguments) => self.built_in(*builtin, arguments, expr),
            ExprKind::Change(change, _, arguments) => self.change(*change, arguments),
            ExprKind::Construct(id, arguments) => {
                let (codes, types) = (self.operands(arguments), &self.program.records[*id].types);
                let field =
                    |((code, it), ty): (_, &Option<_>)| self.converted_expr(code, it, ty.as_ref());
                let fields = Vec::from_iter(codes.into_iter().zip(arguments).zip(types).map(field));
                Code::call(&self.globals.records[*id], fields)
            }
            ExprKind::Keep(slot, inner) => {
                Code::atom(format!("({} := {})", self.variable(*slot), self.expr(inner)))
            }
            ExprKind::Extent(low, last) => self.length(low.as_deref(), last),
            ExprKind::Reuse(reuse) => self.expr(&reuse.call),
            ExprKind::VarArgument(argument) => {
                let indices = self.operands(argument.place.indices());
                self.path(&argument.place, &indices)
            }
            ExprKind::Add(it)
            | ExprKind::Subtract(it)
            | ExprKind::Multiply(it)
            | ExprKind::Divide(it)
            | ExprKind::Quotient(it)
            | ExprKind::Remainder(it)
            | ExprKind::Power(it)
            | ExprKind::Join(it) => match self.joined_parts(expr) {
                parts if parts.len() > DEEPEST_TREE => {
                    self.refuse(Untranslatable::Nesting, expr.span)
                }
                parts if parts.len() > 1 => self.joined(&parts),
                _ => self.arithmetic(it.operator, [&it.left, &it.right]),
            },
        }
    }

    fn literal(&mut self, value: &Value) -> Code {
        let text = match value {
            Value::True => "True".into(),
            Value::False => "False".into(),
            Value::Infinity => self.support.need("math.inf").into(),
            Value::MinusInfinity => format!("-{}", self.support.need("math.inf")),
            Value::Real(real) => format!("{:?}", real.get()),
            // Python refuses a longer one in decimal, even before it is told otherwise.
            Value::Big(big) if big.digits() > 4_000 => format!("{:#x}", big.get()),
            Value::Int(_) | Value::Big(_) => print::quoted(value).unwrap_or_default(),
            _ => {
                return value.chars().map_or(Code::atom("None"), |text| {
                    Code::text_literal(&String::from_iter(text.iter()))
                });
            }
        };
        let level = if text.starts_with('-') { Level::Signed } else { Level::Atom };
        Code::new(text, level)
    }

    /// An array or a dictionary, on several lines if its author wrote it so.
    pub(super) fn bracketed(
        &self,
        [opener, closer]: [&str; 2],
        items: impl Iterator<Item = (Code, &'p Expr)>,
        span: Span,
    ) -> Code {
        let sources = &self.written.figure.sources;
        let items =
            Vec::from_iter(items.map(|(code, expr)| (code, sources.line_number(expr.span))));
        if items.last().is_none_or(|(_, line)| *line == sources.line_number(span)) {
            let items = commas(items.into_iter().map(|it| it.0));
            return Code::atom(format!("{opener}{items}{closer}"));
        }
        let lines = items.chunk_by(|first, second| first.1 == second.1);
        let lines = lines.map(|line| format!("\n{},", commas(line.iter().map(|it| it.0.clone()))));
        let lines = String::from_iter(lines).replace('\n', "\n    ");
        Code::atom(format!("{opener}{lines}\n{closer}"))
    }

    /// Whether it must be written as statements, before the line that uses it.
    pub(super) fn needs_lines(&self, expr: &Expr) -> bool {
        expr.any(|kind| match kind {
            ExprKind::Call(call) => !self.returned[call.routine].is_empty(),
            ExprKind::Change(.., arguments) => {
                arguments.iter().any(|it| it.operands().iter().any(|index| index.passes_var()))
            }
            _ => false,
        })
    }

    /// Writes operands from left to right, and keeps those that later lines could overtake.
    pub(super) fn operands(&mut self, exprs: impl IntoIterator<Item = &'p Expr>) -> Vec<Code> {
        let exprs = Vec::from_iter(exprs);
        let last_with_lines = exprs.iter().rposition(|expr| self.needs_lines(expr)).unwrap_or(0);
        let passed = passed_by(exprs.iter().copied());
        let operand = |(rank, expr): (usize, &&'p Expr)| {
            let code = self.expr(expr);
            let may_change =
                expr.any(|kind| matches!(kind, ExprKind::Local(slot) if passed.contains(slot)));
            let is_kept = matches!(expr.kind, ExprKind::Call(_)) && code.is_name();
            if rank < last_with_lines && !is_kept && (may_change || !is_pure(expr)) {
                self.kept("valeur", &code)
            } else {
                code
            }
        };
        exprs.iter().enumerate().map(operand).collect()
    }

    pub(super) fn pair(&mut self, exprs: [&'p Expr; 2]) -> [Code; 2] {
        let codes = self.operands(exprs);
        [codes[0].clone(), codes[1].clone()]
    }

    /// An expression that must be a whole number, which Python wants as an `int`.
    pub(super) fn whole(&mut self, expr: &'p Expr) -> Code {
        let code = self.expr(expr);
        self.as_whole(code, expr)
    }

    pub(super) fn as_whole(&self, code: Code, expr: &Expr) -> Code {
        if self.types.of(expr).may_be(REAL) { Code::call("int", [code]) } else { code }
    }

    /// The first index of an array or of a text.
    pub(super) fn low(&mut self, container: &Type, span: Span) -> i64 {
        let mut lows = container.lows.clone();
        lows.extend(container.may_be(TEXT).then_some(self.program.first_index));
        if lows.len() > 1 || lows.contains(&UNKNOWN_LOW) {
            self.refuse(Untranslatable::FirstIndex, span);
            return 0;
        }
        lows.first().copied().unwrap_or(self.program.first_index)
    }

    /// A cell, from the code of its container and of its index.
    pub(super) fn cell(&mut self, codes: [Code; 2], container: &Type, index: &Expr) -> Code {
        match container.is_mixed() {
            true => self.in_either("case_de", codes, container, index),
            false => codes[0].clone().index(self.subscript(codes, container, index)),
        }
    }

    /// What goes between the brackets.
    pub(super) fn subscript(
        &mut self,
        [base, code]: [Code; 2],
        container: &Type,
        index: &Expr,
    ) -> Code {
        if container.is_mixed() {
            return self.in_either("indice_dans", [base, code], container, index);
        } else if container.may_be(DICTIONARY) {
            return self.key(container, code, index);
        }
        let low = self.low(container, index.span);
        self.as_whole(code, index).plus(-low)
    }

    fn in_either(
        &mut self,
        helper: &'static str,
        [base, code]: [Code; 2],
        container: &Type,
        index: &Expr,
    ) -> Code {
        let (key, low) = (self.key(container, code, index), self.low(container, index.span));
        self.helper(helper, [base, key, Code::integer(low)])
    }

    pub(super) fn field(&mut self, base: &Code, ty: &Type, name: &Rc<str>, span: Span) -> Code {
        let records = &self.program.records;
        let fields = self.types.fields_named(ty, name);
        let mut spellings = fields.into_iter().map(|(id, rank)| &records[id].layout.fields[rank]);
        let spelling = spellings.next().unwrap_or(name);
        if spellings.any(|other| other != spelling) {
            return self.refuse(Untranslatable::FieldName(name.clone()), span);
        }
        Code::atom(format!("{}.{}", base.within(Level::Atom), names::field(spelling)))
    }

    pub(super) fn arithmetic(&mut self, operator: Arithmetic, sides: [&'p Expr; 2]) -> Code {
        let ([left, right], types) = (self.pair(sides), sides.map(|side| self.types.of(side)));
        let (both, either) = (
            |sorts| types.iter().all(|it| it.is(sorts)),
            |sorts| types.iter().any(|it| it.may_be(sorts)),
        );
        // A positive integer that is added or taken away joins the offset of the other side.
        let shift = match (left.as_integer(), right.as_integer()) {
            (None, Some(number @ 1..)) if both(INTEGER) => Some(number),
            _ => None,
        };
        match operator {
            Arithmetic::Add if let Some(number) = shift => left.plus(number),
            Arithmetic::Subtract if let Some(number) = shift => left.plus(-number),
            Arithmetic::Add | Arithmetic::Join if either(TEXT) => {
                types.iter().for_each(|ty| self.prepare_text(ty));
                self.helper("additionner", [left, right])
            }
            Arithmetic::Add | Arithmetic::Join => left.binary("+", &right),
            Arithmetic::Subtract => left.binary("-", &right),
            Arithmetic::Multiply if types[0].is(TEXT) => {
                left.binary("*", &self.as_whole(right, sides[1]))
            }
            Arithmetic::Multiply if types[1].is(TEXT) => {
                self.as_whole(left, sides[0]).binary("*", &right)
            }
            Arithmetic::Multiply => left.binary("*", &right),
            Arithmetic::Divide if types.iter().all(|it| it.may_be(INTEGER)) => {
                self.helper("diviser", [left, right])
            }
            Arithmetic::Divide => left.binary("/", &right),
            Arithmetic::Quotient if types[0].may_be(INFINITE) => {
                self.helper("quotient_de", [left, right])
            }
            Arithmetic::Quotient | Arithmetic::Remainder => {
                let sign = if operator == Arithmetic::Quotient { "//" } else { "%" };
                self.as_whole(left, sides[0]).binary(sign, &self.as_whole(right, sides[1]))
            }
            Arithmetic::Power => left.binary("**", &right),
        }
    }
}
