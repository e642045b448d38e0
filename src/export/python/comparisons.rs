//! Conditions, equality and keys. Python takes `True` for 1, and no list for a key.

use super::Translator;
use super::code::Code;
use super::types::*;
use crate::base::diagnostic::Untranslatable;
use crate::compile::ir::{Expr, ExprKind};
use crate::value::builtins::Builtin;
use crate::value::{Comparison, Value};

impl<'p> Translator<'p> {
    /// A condition or, unless it is to `hold`, its opposite.
    pub(super) fn condition(&mut self, expr: &'p Expr, holds: bool) -> Code {
        let code = match &expr.kind {
            ExprKind::Not(operand) => return self.condition(operand, !holds),
            ExprKind::Compare(comparison, sides) => {
                let codes = self.pair([&sides[0], &sides[1]]);
                return self.comparison(*comparison, codes, [&sides[0], &sides[1]], holds);
            }
            ExprKind::And(sides) => self.logic(sides, true),
            ExprKind::Or(sides) => self.logic(sides, false),
            _ if let Some([item, among]) = expr.calls(Builtin::Contains) => {
                return self.membership(item, among, holds);
            }
            _ if let Some([tested]) = expr.calls(Builtin::IsEmpty) => {
                return self.emptiness(tested, holds);
            }
            _ => self.expr(expr),
        };
        code.not_unless(holds)
    }

    fn logic(&mut self, [first, second]: &'p [Expr; 2], is_and: bool) -> Code {
        let (left, facts) = (self.expr(first), self.facts.clone());
        let code = if self.needs_lines(second) {
            let truth = self.kept("condition", &left);
            self.page.line(format!("if {}:", truth.not_unless(is_and)));
            self.page.depth += 1;
            let right = self.expr(second);
            self.page.line(format!("{truth} = {right}"));
            self.page.depth -= 1;
            truth
        } else {
            left.binary(if is_and { "and" } else { "or" }, &self.expr(second))
        };
        self.facts = facts;
        code
    }

    pub(super) fn comparison(
        &mut self,
        comparison: Comparison,
        [left, right]: [Code; 2],
        sides: [&Expr; 2],
        holds: bool,
    ) -> Code {
        let types = sides.map(|side| self.types.of(side));
        let comparison = if holds { comparison } else { comparison.opposite() };
        let is_equal = comparison == Comparison::Equal;
        let sign = match (comparison, sides.map(Expr::literal)) {
            (Comparison::Less | Comparison::Greater, _) => comparison.sign(),
            (Comparison::LessOrEqual, _) => "<=",
            (Comparison::GreaterOrEqual, _) => ">=",
            (.., [None, Some(truth @ (Value::True | Value::False))]) if types[0].is(BOOLEAN) => {
                return left.not_unless(is_equal == matches!(truth, Value::True));
            }
            (_, [None, Some(Value::Null | Value::True | Value::False)])
            | (_, [Some(Value::Null | Value::True | Value::False), None]) => {
                if is_equal {
                    "is"
                } else {
                    "is not"
                }
            }
            _ if self.may_confuse(&types[0], &types[1]) => {
                return self.exactly("sont_egaux", [left, right], &types[0]).not_unless(is_equal);
            }
            _ if is_equal => "==",
            _ => "!=",
        };
        left.binary(sign, &right)
    }

    /// The call of a support function that compares as the course does.
    pub(super) fn exactly(
        &mut self,
        name: &'static str,
        arguments: [Code; 2],
        compared: &Type,
    ) -> Code {
        self.support.meet("sont_egaux", self.all_sorts(compared));
        self.helper(name, arguments)
    }

    /// Whether `==` could give another answer than `=`.
    pub(super) fn may_confuse(&self, left: &Type, right: &Type) -> bool {
        let mixes = |left: &Type, right: &Type| {
            let (left, right) = (left.flat(), right.flat());
            (left.may_be(BOOLEAN) && right.may_be(NUMBER))
                || (right.may_be(BOOLEAN) && left.may_be(NUMBER))
                || self.has_twins(&left, &right)
        };
        let meets = |sort| left.may_be(sort) && right.may_be(sort);
        let has_records = left.flat().may_be(RECORD) && right.flat().may_be(RECORD);
        // Cells are only compared if both sides may be containers of one sort.
        let has_cells = meets(ARRAY) || meets(DICTIONARY);
        let compared =
            |ty: &Type| if has_cells { ty.clone() } else { ty.clone().but(ARRAY | DICTIONARY) };
        mixes(&compared(left), &compared(right))
            || (has_records && self.types.fields.iter().flatten().any(|field| mixes(field, field)))
    }

    fn membership(&mut self, item: &'p Expr, among: &'p Expr, holds: bool) -> Code {
        let ([code, container], ty) = (self.pair([item, among]), self.types.of(among));
        let code = match ty.may_be(DICTIONARY) {
            true if ty.is_mixed() => {
                self.note_key(&self.types.of(item));
                return self.exactly("est_dans", [code, container], &ty).not_unless(holds);
            }
            true => self.key(&ty, code, item),
            false if self.may_confuse(&self.types.of(item), &ty.cells()) => {
                let rank = self.exactly("position_exacte", [code, container], &ty);
                return rank.binary(if holds { ">" } else { "==" }, &Code::integer(0));
            }
            false => code,
        };
        code.binary(if holds { "in" } else { "not in" }, &container)
    }

    fn emptiness(&mut self, tested: &'p Expr, holds: bool) -> Code {
        let (code, ty) = (self.expr(tested), self.types.of(tested));
        match (ty.may_be(RECORD | POINTER | NULL), holds) {
            (false, _) => {
                Code::call("len", [code]).binary(if holds { "==" } else { ">" }, &Code::integer(0))
            }
            _ if ty.is(RECORD | POINTER | NULL) => {
                code.binary(if holds { "is" } else { "is not" }, &Code::atom("None"))
            }
            (true, true) => code.not(),
            (true, false) => Code::call("bool", [code]),
        }
    }

    fn note_key(&mut self, ty: &Type) {
        let sorts = self.all_sorts(ty);
        self.support.meet("en_cle", sorts);
        self.support.meet("depuis_cle", sorts);
    }

    /// Whether they may hold records of two types that have the same fields.
    fn has_twins(&self, left: &Type, right: &Type) -> bool {
        let (layout, others) =
            (|id: usize| &self.program.records[id].layout.fields, right.flat().records);
        let has_twin =
            |&id: &usize| others.iter().any(|&other| other != id && layout(other) == layout(id));
        left.flat().records.iter().any(has_twin)
    }

    /// What stands for a key of that dictionary.
    pub(super) fn key(&mut self, dictionary: &Type, code: Code, key: &Expr) -> Code {
        let ty = self.types.of(key);
        if self.has_twins(&ty, &dictionary.keys()) {
            return self.refuse(Untranslatable::RecordAsKey, key.span);
        }
        let is_plain = |ty: &Type| !ty.may_be(ODD_KEY);
        self.note_key(&ty);
        match (&key.kind, code.to_string().strip_prefix('[').and_then(|it| it.strip_suffix(']'))) {
            _ if is_plain(&ty) => code,
            (ExprKind::Array(items), Some(inside)) if items.len() > 1 && is_plain(&ty.cells()) => {
                Code::atom(format!("({inside})"))
            }
            _ if ty.is(ARRAY) && is_plain(&ty.cells()) => Code::call("tuple", [code]),
            _ => self.helper("en_cle", [code]),
        }
    }
}
