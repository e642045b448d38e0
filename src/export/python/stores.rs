//! Assignments, and the built-ins that change a place.

use super::code::{Code, commas};
use super::declarations::{converts, converts_to, is_pure};
use super::inference::of_cells;
use super::types::*;
use super::{Translator, bounds};
use crate::base::diagnostic::Untranslatable;
use crate::compile::ir::walk::passed_by;
use crate::compile::ir::{Expr, ExprKind, Place, Select};
use crate::value::builtins::Change;

/// A place whose indices have been evaluated.
pub struct Target<'p> {
    pub place: &'p Place,
    pub indices: Vec<Code>,
    /// Whether its cell has been read, and so exists.
    pub exists: bool,
}

impl<'p> Translator<'p> {
    /// The place, as far as there are `indices` and fields.
    pub(super) fn path(&mut self, place: &'p Place, indices: &[Code]) -> Code {
        self.prefix(place, indices, place.path.len())
    }

    fn prefix(&mut self, place: &'p Place, indices: &[Code], length: usize) -> Code {
        let mut code = if place.is_shared() { Code::atom("") } else { self.variable(place.slot) };
        let mut indices = indices.iter().cloned();
        for (level, selector) in place.path[..length].iter().enumerate() {
            let container = self.types.at(place, level).0;
            code = match &selector.by {
                Select::Global(slot) => self.global(*slot),
                Select::Cell(_) => Self::followed(&indices.next().unwrap_or(code)),
                Select::Field(name) => self.field(&code, &container, name, place.span),
                Select::Index(index) => {
                    self.cell([code, indices.next().unwrap_or(Code::integer(0))], &container, index)
                }
            };
        }
        code
    }

    /// A place with its indices as they are written.
    fn target(&mut self, place: &'p Place) -> Target<'p> {
        Target { place, indices: self.operands(place.indices()), exists: false }
    }

    /// Evaluates a place's indices now, so that it stays the same whatever the variables that are
    /// `changing` become, and however often it is written.
    pub(super) fn pinned(&mut self, place: &'p Place, changing: &[usize]) -> Target<'p> {
        let pin = |index: &'p Expr| {
            let code = self.expr(index);
            let may_move =
                index.any(|kind| matches!(kind, ExprKind::Local(slot) if changing.contains(slot)));
            if may_move || !is_pure(index) { self.kept("indice", &code) } else { code }
        };
        Target { place, indices: place.indices().map(pin).collect(), exists: true }
    }

    /// Whether `place = value` is right as it stands.
    fn is_plain(&mut self, place: &Place, exists: bool) -> bool {
        let Some(last) = place.path.len().checked_sub(1) else { return true };
        let container = self.types.at(place, last).0;
        let low = container.lows.first().copied().unwrap_or_default();
        !matches!(place.path[last].by, Select::Index(_))
            || (!is_doubtful(&container)
                && (exists || !container.may_be(GROWS) || self.facts.has(place, low)))
    }

    pub(super) fn assignment(&mut self, place: &'p Place, value: &'p Expr) {
        let code = self.expr(value);
        self.assign(place, code, &self.types.of(value), is_pure(value));
    }

    /// Evaluates a value, then the indices of its place.
    pub(super) fn assign(
        &mut self,
        place: &'p Place,
        mut value: Code,
        ty: &Type,
        is_pure_value: bool,
    ) {
        let has_effects = !place.indices().all(is_pure);
        let moves = (place.indices())
            .any(|index| index.passes_var() || (place.is_shared() && index.any(ExprKind::may_act)));
        let is_overtaken = !self.is_plain(place, false)
            && (has_effects || (!is_pure_value && (self.passes_var_here || place.is_shared())));
        let target = if moves || is_overtaken {
            value = self.kept("valeur", &value);
            Target { exists: false, ..self.pinned(place, &passed_by(place.indices())) }
        } else {
            self.target(place)
        };
        self.store(&target, value, ty);
    }

    pub(super) fn store(&mut self, target: &Target<'p>, value: Code, ty: &Type) {
        let (place, length) = (target.place, target.place.path.len());
        if let Some(Select::Field(name)) = place.path.last().map(|selector| &selector.by) {
            let fields = self.types.fields_named(&self.types.at(place, length - 1).0, name);
            let kind = |(id, rank): (usize, usize)| {
                Some(self.program.records[id].types[rank].as_ref()?.kind)
            };
            let kinds = Vec::from_iter(fields.into_iter().map(kind));
            // Which conversion to make depends on the record.
            if kinds.iter().any(|it| *it != kinds[0])
                && kinds.iter().flatten().any(|&it| converts(ty, it))
            {
                self.refuse(Untranslatable::Conversion, place.span);
            }
        }
        let value = self.converted(value, ty, self.types.at(place, length).1.as_ref(), place.span);
        if self.is_plain(place, target.exists) {
            let annotated = self.annotated.take();
            let path = annotated.unwrap_or_else(|| self.path(place, &target.indices).to_string());
            return self.page.line(format!("{path} = {value}"));
        }
        self.store_at(target, length, value);
    }

    /// Stores into a text, or into an array that the store may lengthen.
    fn store_at(&mut self, target: &Target<'p>, length: usize, value: Code) {
        let (place, indices) = (target.place, &target.indices);
        let container = self.types.at(place, length.saturating_sub(1)).0;
        let last = place.path[..length].last().map(|selector| &selector.by);
        let (Some(Select::Index(index)), true) =
            (last, is_doubtful(&container) || length == place.path.len())
        else {
            let path = self.prefix(place, indices, length);
            return self.page.line(format!("{path} = {value}"));
        };
        let rank = place.path[..length - 1]
            .iter()
            .filter(|it| matches!(it.by, Select::Index(_) | Select::Cell(_)))
            .count();
        let base = self.prefix(place, indices, length - 1);
        let offset = self.subscript([base.clone(), indices[rank].clone()], &container, index);
        self.support.meet("ranger_dans", container.sorts);
        self.support.meet("avec_case", container.sorts);
        if container.is(TEXT) {
            let start = base.slice(&Code::integer(0), Some(&offset)).binary("+", &value);
            let end = base.slice(&offset.plus(1), None);
            self.store_at(target, length - 1, start.binary("+", &end))
        } else if container.may_be(TEXT) {
            let whole = self.helper("avec_case", [base, offset, value]);
            self.store_at(target, length - 1, whole)
        } else if container.is(ARRAY)
            && bounds::is_past_the_end(place, self.low(&container, place.span))
        {
            self.page.line(base.method("append", [value]).to_string())
        } else {
            let call = self.helper("ranger_dans", [base, offset, value]);
            self.page.line(call.to_string())
        }
    }

    /// Whether `a, b = values` is right as it stands.
    fn are_plain(&mut self, places: &[(&'p Place, bool)], types: &[Type]) -> bool {
        places.iter().zip(types).all(|(&(place, exists), ty)| {
            self.is_plain(place, exists) && !converts_to(ty, self.types.of_place(place).1.as_ref())
        })
    }

    /// `first` takes one more value before those of the targets.
    pub(super) fn store_all(
        &mut self,
        first: Option<Code>,
        targets: &[Target<'p>],
        values: &Code,
        types: &[Type],
    ) {
        let is_plain =
            self.are_plain(&Vec::from_iter(targets.iter().map(|it| (it.place, it.exists))), types);
        let names = Vec::from_iter(targets.iter().map(|target| match is_plain {
            true => self.path(target.place, &target.indices),
            false => Code::atom(self.names.invent("valeur")),
        }));
        self.page.line(format!("{} = {values}", commas(first.into_iter().chain(names.clone()))));
        if !is_plain {
            for ((target, name), ty) in targets.iter().zip(names).zip(types) {
                self.store(target, name, ty);
            }
        }
    }

    pub(super) fn assign_several(&mut self, places: &'p [Place], values: &'p [Expr]) {
        let types = self.types.assigned(values);
        let values = match values {
            [call] => self.expr(call),
            _ => Code::tuple(self.operands(values)),
        };
        // An earlier store may move a later place.
        let facts = self.facts.clone();
        self.facts.forget_places(places);
        let is_simple = places.iter().flat_map(Place::indices).all(is_pure);
        if is_simple && self.are_plain(&Vec::from_iter(places.iter().map(|it| (it, false))), &types)
        {
            let target = |place| Target { exists: true, ..self.target(place) };
            let targets = Vec::from_iter(places.iter().map(target));
            self.store_all(None, &targets, &values, &types);
        } else {
            let names =
                Vec::from_iter(places.iter().map(|_| Code::atom(self.names.invent("valeur"))));
            self.page.line(format!("{} = {values}", commas(names.clone())));
            for ((place, name), ty) in places.iter().zip(names).zip(&types) {
                self.facts = Default::default();
                self.assign(place, name, ty, true);
            }
        }
        self.facts = facts;
    }

    /// `Dépiler` or `Défiler`.
    pub(super) fn change(&mut self, change: Change, arguments: &'p [Expr]) -> Code {
        let container = self.changed_place(arguments);
        container.method("pop", (change == Change::RemoveFirst).then(|| Code::integer(0)))
    }

    /// The first argument, fixed if anything after it could move it.
    fn changed_place(&mut self, arguments: &'p [Expr]) -> Code {
        let Some(place) = arguments[0].var_place() else { return Code::atom("None") };
        let changing = passed_by(place.indices().chain(&arguments[1..]));
        let may_move = place.is_shared() && arguments.iter().any(|it| it.any(ExprKind::may_act));
        let indices = match changing[..] {
            [] if !may_move => self.operands(place.indices()),
            _ => self.pinned(place, &changing).indices,
        };
        self.path(place, &indices)
    }

    pub(super) fn change_alone(&mut self, expr: &'p Expr) {
        let ExprKind::Change(change, _, arguments) = &expr.kind else { return };
        let places = Vec::from_iter(arguments.iter().filter_map(Expr::var_place));
        if let [first, second] = places[..] {
            let either = self.types.of(&arguments[0]).or(&self.types.of(&arguments[1]));
            if either.may_be(CONTAINER) && may_nest(first, second) {
                self.refuse(Untranslatable::Form("Échanger"), expr.span);
            }
            let changing = passed_by(arguments);
            let targets = [first, second].map(|place| self.pinned(place, &changing));
            let values = targets.each_ref().map(|it| self.path(it.place, &it.indices));
            let types = [&arguments[1], &arguments[0]].map(|it| self.types.of(it));
            return self.store_all(None, &targets, &Code::tuple(values.into_iter().rev()), &types);
        }
        let [_, operand] = &**arguments else {
            let taken = self.change(*change, arguments);
            return self.page.line(taken.to_string());
        };
        let (place, container) = (places[0], self.changed_place(arguments));
        let (mut code, (ty, declared)) = (self.expr(operand), self.types.of_place(place));
        if (!place.path.is_empty() && passed_by([operand]).contains(&place.slot))
            || (place.is_shared() && operand.any(ExprKind::may_act))
        {
            code = self.kept("valeur", &code);
        }
        let line = match change {
            Change::RemoveKey => format!("del {}", container.index(self.key(&ty, code, operand))),
            _ => {
                let cells = declared.and_then(|it| of_cells(&it));
                let cell = self.converted_expr(code, operand, cells.as_ref());
                container.method("append", [cell]).to_string()
            }
        };
        self.page.line(line);
    }
}

/// Whether Python cannot simply store into a cell of it.
fn is_doubtful(container: &Type) -> bool {
    container.may_be(TEXT) || container.is_mixed()
}

/// Whether one of the places could be a part of the other.
fn may_nest(first: &Place, second: &Place) -> bool {
    let mut selectors = first.path.iter().zip(&second.path).map(|(a, b)| (&a.by, &b.by));
    (first.slot, first.global()) == (second.slot, second.global())
        && first.path.len() != second.path.len()
        && !selectors.any(|pair| matches!(pair, (Select::Field(a), Select::Field(b)) if a != b))
}
