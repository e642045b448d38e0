//! Classes, constants, declared variables, type hints, and the conversions that a type makes.

use std::collections::HashMap;

use super::code::{Code, Level};
use super::inference::of_cells;
use super::types::*;
use super::{Translator, names};
use crate::base::diagnostic::Untranslatable;
use crate::base::source::Span;
use crate::compile::ir::{self, Bounds, Expr, ExprKind, Slot, StmtKind, walk};
use crate::syntax::ast;
use crate::value::{Kind, Leaf};

/// Whether a value is changed by a place of that type.
pub fn converts(value: &Type, declared: Kind) -> bool {
    let leaf = (0..declared.depth).fold(value.clone(), |array, _| array.cells());
    match declared.leaf {
        Leaf::Integer => leaf.may_be(REAL),
        Leaf::Real => declared.depth == 0 && leaf.may_be(INTEGER),
        _ => false,
    }
}

/// Whether a value is changed by a place, which may have no declared type.
pub fn converts_to(value: &Type, declared: Option<&ir::Type>) -> bool {
    declared.is_some_and(|declared| converts(value, declared.kind))
}

impl<'p> Translator<'p> {
    pub(super) fn classes(&mut self) -> Vec<String> {
        let mut written = HashMap::new();
        ast::visit(&self.written.module.main, &mut |stmt| {
            if let ast::StmtKind::Record(name, fields) = &stmt.kind {
                written.insert(&name.text, (stmt.span, &fields[..]));
            }
        });
        let records = self.program.records.iter().enumerate();
        records.map(|(id, it)| self.class(id, written.get(&it.layout.name).copied())).collect()
    }

    /// `written` is where the main program defines it, and its fields there.
    fn class(&mut self, id: usize, written: Option<(Span, &[ast::Declaration])>) -> String {
        let record = &self.program.records[id];
        let span = written.map(|(span, _)| span);
        self.page.floor = span.map_or(u32::MAX, |span| span.start);
        span.iter().for_each(|span| self.page.reach(span.start));
        self.page.settle();
        self.page.line(format!("@{}", self.support.need("dataclass")));
        self.page.line(format!("class {}:", self.globals.records[id]));
        self.page.depth += 1;
        for (rank, (name, ty)) in record.layout.fields.iter().zip(&record.types).enumerate() {
            let field = written.and_then(|(_, fields)| fields.get(rank));
            field.iter().for_each(|field| self.page.reach(field.name.span.start));
            let hint = ty
                .as_ref()
                .map_or("object".into(), |ty| self.hint(ty.kind, &self.types.fields[id][rank]));
            let spelling = names::field(name);
            self.page.line(format!("{spelling}: {hint}"));
            if record.layout.fields[..rank].iter().any(|other| names::field(other) == spelling) {
                self.refuse(Untranslatable::FieldName(name.clone()), span.unwrap_or_default());
            }
        }
        span.iter().for_each(|span| self.page.reach(span.end - 1));
        if record.types.is_empty() {
            self.page.line("pass");
        }
        self.page.settle();
        self.page.depth -= 1;
        self.page.take()
    }

    /// What follows a name: `: int`, or nothing if it has no declared type.
    pub(super) fn annotation(&self, declared: Option<&ir::Type>, found: &Type) -> String {
        declared.map_or(String::new(), |ty| format!(": {}", self.hint(ty.kind, found)))
    }

    pub(super) fn hint(&self, declared: Kind, found: &Type) -> String {
        match declared.leaf {
            Leaf::Any if declared.depth == 1 => "list".into(),
            _ if declared.depth > 0 => {
                format!("list[{}]", self.hint(declared.below(1), &found.cells()))
            }
            Leaf::Any => "object".into(),
            Leaf::Integer if !found.may_be(INFINITE) => "int".into(),
            Leaf::Integer | Leaf::Real => "float".into(),
            Leaf::Boolean => "bool".into(),
            Leaf::Text | Leaf::Character => "str".into(),
            Leaf::Dictionary => "dict".into(),
            Leaf::Pointer(_) if self.allocates => "Pointeur | None".into(),
            Leaf::Pointer(_) | Leaf::File | Leaf::TextFile | Leaf::FileOf(_) => "object".into(),
            Leaf::Record(id) if found.may_be(NULL) => {
                format!("{} | None", self.globals.records[id as usize])
            }
            Leaf::Record(id) => self.globals.records[id as usize].clone(),
        }
    }

    /// The `code` of an expression, as a place of that type holds it.
    pub(super) fn converted_expr(
        &mut self,
        code: Code,
        expr: &Expr,
        to: Option<&ir::Type>,
    ) -> Code {
        self.converted(code, &self.types.of(expr), to, expr.span)
    }

    /// A value as a place of that type holds it.
    pub(super) fn converted(
        &mut self,
        code: Code,
        value: &Type,
        declared: Option<&ir::Type>,
        span: Span,
    ) -> Code {
        let Some(kind) = declared.map(|ty| ty.kind).filter(|&kind| converts(value, kind)) else {
            return code;
        };
        match (kind.depth, kind.leaf, code.as_integer()) {
            (0, Leaf::Real, Some(number @ 0..)) if number < 1 << 53 => {
                Code::atom(format!("{number}.0"))
            }
            (0, Leaf::Real, _) => Code::call("float", [code]),
            (0, ..) => self.rounded("en_entier", code, value),
            (1, ..) if !value.cells().may_be(INFINITE | UNSET) => {
                let floor = Code::atom(self.support.need("en_entier"));
                Code::call("list", [Code::call("map", [floor, code])])
            }
            _ => self.refuse(Untranslatable::Conversion, span),
        }
    }

    /// The call of a function that makes an integer.
    pub(super) fn rounded(&mut self, function: &'static str, code: Code, value: &Type) -> Code {
        self.support.need(function);
        match value.may_be(INFINITE) {
            true => self.helper("sauf_infini", [Code::atom(function), code]),
            false => Code::call(function, [code]),
        }
    }

    pub(super) fn constant(&mut self, id: usize) {
        let constant = &*self.program.constants[id];
        if constant.name.is_none() && constant.is_closed && is_pure(&constant.value) {
            return;
        }
        let value = self.expr(&constant.value);
        let value = self.converted_expr(value, &constant.value, constant.ty.as_ref());
        let hint = self.annotation(constant.ty.as_ref(), &self.types.constants[id]);
        self.page.line(format!("{}{hint} = {value}", self.globals.constants[id]));
    }

    /// Whether the size in a hidden slot can be written where its array is made instead.
    pub(super) fn is_size_in_place(&self, slot: Slot, extent: &Expr) -> bool {
        let mut declarations = Vec::new();
        walk::visit(self.program.block_of(self.types.body), &mut |stmt| match &stmt.kind {
            StmtKind::Declare(_, Some(ty)) if ty.bounds.contains(&Bounds::InSlot(slot)) => {
                declarations.push(stmt.span)
            }
            _ => {}
        });
        let is_fixed = !extent.any(|kind| matches!(kind, ExprKind::Local(_)));
        is_pure(extent) && (is_fixed || declarations.iter().all(|span| span.contains(extent.span)))
    }

    /// If the next statement `is_replacing` its value, the hint waits for it.
    pub(super) fn declaration(
        &mut self,
        slot: Slot,
        declared: Option<&ir::Type>,
        is_replacing: bool,
    ) {
        let Some(ty) = declared else { return };
        let hint = self.hint(ty.kind, &self.types.variable(self.types.body, slot));
        let name = format!("{}: {hint}", self.variable(slot));
        if is_replacing {
            self.annotated = Some(name);
        } else if ty.kind.is_created_by_declaration() {
            let (blank, _) = self.blank(declared, &mut Vec::new());
            self.page.line(format!("{name} = {blank}"));
        } else {
            self.page.line(name);
        }
    }

    /// What a declaration starts with, and whether that is a container.
    pub(super) fn blank(
        &mut self,
        declared: Option<&ir::Type>,
        open: &mut Vec<usize>,
    ) -> (Code, bool) {
        let code = match declared.map(|ty| (ty, ty.bounds.first(), ty.kind.leaf)) {
            Some((ty, Some(&bounds), _)) => match self.size(bounds) {
                Some(size) => {
                    let (cell, must_differ) = self.blank(of_cells(ty).as_ref(), open);
                    filled(&size, &cell, must_differ)
                }
                None => Code::atom("[]"),
            },
            Some((_, None, Leaf::Dictionary)) => Code::atom("{}"),
            Some((_, None, Leaf::Record(id))) if !open.contains(&(id as usize)) => {
                open.push(id as usize);
                let types = &self.program.records[id as usize].types;
                let fields = Vec::from_iter(types.iter().map(|ty| self.blank(ty.as_ref(), open).0));
                open.pop();
                Code::call(&self.globals.records[id as usize], fields)
            }
            _ => return (Code::atom(self.unset), false),
        };
        (code, true)
    }

    fn size(&mut self, bounds: Bounds) -> Option<Code> {
        let extent = self.types.extent(bounds)?;
        Some(match bounds {
            Bounds::InSlot(slot) if !self.is_size_in_place(slot, extent) => self.variable(slot),
            Bounds::InConstant(id)
                if !(self.program.constants[id].is_closed && is_pure(extent)) =>
            {
                Code::atom(&self.globals.constants[id])
            }
            _ => self.expr(extent),
        })
    }

    /// The length that the bounds of a declaration give.
    pub(super) fn length(&mut self, low: Option<&'p Expr>, last: &'p Expr) -> Code {
        let Some(low) = low else { return self.whole(last) };
        let [low, last] = [low, last].map(|bound| self.whole(bound));
        match low.as_integer().and_then(|low| 1_i64.checked_sub(low)) {
            Some(more) => last.plus(more),
            None => Code::integer(1).binary("-", &low).binary("+", &last),
        }
    }
}

pub fn filled(size: &Code, cell: &Code, must_differ: bool) -> Code {
    let cell = cell.within(Level::Choice);
    match must_differ {
        true => Code::atom(format!("[{cell} for _ in range({size})]")),
        false => Code::atom(format!("[{cell}]")).binary("*", size),
    }
}

/// Whether it may be evaluated any number of times.
pub fn is_pure(expr: &Expr) -> bool {
    !expr.any(|kind| kind.may_vary() || matches!(kind, ExprKind::Keep(..)))
}
