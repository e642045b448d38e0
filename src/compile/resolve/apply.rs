//! Gives `name(…)` its meaning. The program's own names win: a routine, a cell of a variable, a
//! record's constructor, and only then a built-in.

use super::Resolver;
use super::expr::INVALID;
use super::scope::{Holds, Origin};
use crate::base::diagnostic::{Edit, NameError, Slip, SyntaxError, Wording};
use crate::base::limits;
use crate::base::source::Span;
use crate::compile::ir::{Constant, Expr, ExprKind, Index};
use crate::compile::symbols::Meaning;
use crate::syntax::Hint;
use crate::syntax::ast::{self, Damage, Name, Operator};
use crate::value::builtins::{Builtin, Change, Nature};
use crate::value::{Arithmetic, Kind, Leaf};

pub enum Callee {
    Routine(usize),
    Builtin(Builtin),
    Constructor(usize),
    Cell,
    Unknown,
}

impl Resolver<'_> {
    pub(super) fn apply(
        &mut self,
        callee: &ast::Expr,
        arguments: &[ast::Expr],
        span: Span,
    ) -> ExprKind {
        if let ast::ExprKind::Name(name) = &callee.kind {
            let meant = self.callee(name, arguments);
            self.callee_meaning(name, &meant).into_iter().for_each(|it| self.refer(name, it));
            match meant {
                Callee::Routine(id) => return self.call_for_value(id, arguments, span),
                Callee::Builtin(builtin) => {
                    self.check_one_meaning(name, builtin, arguments);
                    return self.builtin(builtin, arguments, span);
                }
                Callee::Constructor(id) => return self.construct(id, arguments, span),
                Callee::Unknown => {
                    self.unknown_function(name, arguments, span, false);
                    return INVALID;
                }
                Callee::Cell => {}
            }
        }
        if let ast::ExprKind::Field(receiver, method) = &callee.kind
            && let Some(call) = self.method(receiver, method, arguments, span)
        {
            return call;
        }
        if let (ast::ExprKind::Number(_) | ast::ExprKind::Binary(..), [factor]) =
            (&callee.kind, arguments)
        {
            let error =
                Slip::Times.of("", &[format!("{} * (…)", self.sources.excerpt(callee.span))]);
            // In `1/(a+b)(a-b)`, the whole product may divide.
            let before = self.sources.of(span).line_before(span.start);
            let is_sure = !before.trim_end_matches([' ', '(']).ends_with(['/', '÷', '^']);
            self.report(error.with_mend(is_sure, [Edit::insert(callee.span.end, " * ")]), span);
            self.expr(factor);
        } else if arguments.is_empty() {
            self.report(NameError::NotCallable, span);
        }
        if let Some(extra) = arguments.get(limits::NESTING) {
            self.report(SyntaxError::TooManyIndices, extra.span);
            return INVALID;
        }
        let base = self.expr(callee);
        arguments.iter().fold(base, |base, index| Expr::new(self.index(base, index), span)).kind
    }

    pub(super) fn callee(&self, name: &Name, arguments: &[ast::Expr]) -> Callee {
        if let Some(id) = self.routine_named(name) {
            return Callee::Routine(id);
        }
        let record = match self.own_type(name).map(|own| own.ty.kind) {
            Some(Kind { depth: 0, leaf: Leaf::Record(id) }) => Some(id as usize),
            _ => None,
        };
        match (record, self.builtin_named(name)) {
            (_, Some(builtin)) if self.allocated_type(builtin, arguments).is_some() => {
                Callee::Builtin(builtin)
            }
            _ if self.is_cell(name, arguments) => Callee::Cell,
            (Some(id), _) => Callee::Constructor(id),
            // What only acts has no value, so `couleur(i)` can only be a cell of the variable.
            (_, Some(builtin)) if !builtin.acts() || builtin.change().is_some() => {
                Callee::Builtin(builtin)
            }
            _ if self.is_variable(name) && !arguments.is_empty() => Callee::Cell,
            (_, Some(builtin)) => Callee::Builtin(builtin),
            _ => Callee::Unknown,
        }
    }

    /// Whether a variable of that name has cells, and the arguments can be their indices.
    /// Functions and variables have separate names, so `max ← Max(a, b)` must stay a call.
    fn is_cell(&self, name: &Name, arguments: &[ast::Expr]) -> bool {
        let Some((declared, seems_to_have_cells)) = self.homonym(name) else { return false };
        let has_cells = |kind: Kind| {
            kind.depth > 0 || matches!(kind.leaf, Leaf::Text | Leaf::Character | Leaf::Dictionary)
        };
        let is_dictionary = declared.is_some_and(|kind| kind.leaf == Leaf::Dictionary);
        declared.map_or(seems_to_have_cells, has_cells)
            && !arguments.is_empty()
            && (is_dictionary || arguments.iter().all(|index| self.may_be_index(index, name)))
    }

    /// For the constant or the variable that may hide a function of that name: its declared type,
    /// and whether it seems to have cells without one.
    fn homonym(&self, name: &Name) -> Option<(Option<Kind>, bool)> {
        if let Some(id) = self.constant_named(name) {
            let Constant { ty, value, .. } = &*self.definitions.constants[id];
            let is_text = value.literal().is_some_and(|value| value.is_text());
            let is_container =
                matches!(value.kind, ExprKind::Array(_) | ExprKind::Builtin(Builtin::Entries, _));
            return Some((ty.as_ref().map(|ty| ty.kind), is_text || is_container));
        }
        let local = &self.body.scope.locals[self.body.scope.find(&name.text)?];
        let declared = local.ty.as_ref().map(|ty| ty.kind).filter(|kind| *kind != Kind::ANY);
        // `Chaîne(n)` is a conversion beside a text named `chaine`.
        if local.name != name.text && declared.is_none_or(|kind| kind.depth == 0) {
            return None;
        }
        let seems_to_have_cells = match local.holds {
            Holds::Result => return None,
            Holds::Cells => true,
            Holds::Anything => matches!(local.origin, Origin::Parameter | Origin::CopiedBack),
            Holds::Single | Holds::Record => false,
        };
        Some((declared, seems_to_have_cells))
    }

    /// Only a number indexes an array or a text.
    fn may_be_index(&self, argument: &ast::Expr, indexed: &Name) -> bool {
        let is_number = |kind: Kind| {
            kind.depth == 0 && matches!(kind.leaf, Leaf::Any | Leaf::Integer | Leaf::Real)
        };
        let ast::ExprKind::Name(name) = &argument.kind else {
            return !matches!(argument.kind, ast::ExprKind::Text(_) | ast::ExprKind::Array(_));
        };
        let Some(slot) = self.body.scope.find(&name.text) else {
            return self.named_value(name).is_none();
        };
        let local = &self.body.scope.locals[slot];
        Some(slot) != self.body.scope.find(&indexed.text)
            && !matches!(local.holds, Holds::Cells | Holds::Record)
            && local.ty.as_ref().is_none_or(|ty| is_number(ty.kind))
    }

    fn construct(&mut self, id: usize, arguments: &[ast::Expr], span: Span) -> ExprKind {
        let layout = self.definitions.records[id].layout.clone();
        // A line that did not parse may have been one of its fields.
        let is_whole = self.module.text.damage.max(self.text().damage) == Damage::None;
        if is_whole && arguments.len() != layout.fields.len() {
            let (name, parameters) = (layout.name.clone(), layout.fields.clone());
            self.report(NameError::Arity { name, parameters, given: arguments.len() }, span);
        }
        ExprKind::Construct(id, self.exprs(arguments))
    }

    /// The built-in that a call alone on its line names, if it changes a place. Unless its value is
    /// shown, a cell would make no sense there.
    pub(super) fn change_named(
        &self,
        name: &Name,
        arguments: &[ast::Expr],
        is_shown: bool,
    ) -> Option<(Change, Builtin)> {
        let builtin = match self.callee(name, arguments) {
            Callee::Builtin(builtin) => builtin,
            Callee::Cell if !is_shown => Builtin::named(&name.text)?,
            _ => return None,
        };
        Some((builtin.change()?, builtin))
    }

    pub(super) fn change(
        &mut self,
        change: Change,
        builtin: Builtin,
        arguments: &[ast::Expr],
        span: Span,
    ) -> ExprKind {
        self.check_arity(builtin, arguments, span);
        let (places, values) = arguments.split_at(change.places().min(arguments.len()));
        let mut resolved = Vec::new();
        for place in places {
            let known = place.root().and_then(|root| self.body.scope.find(&root.text));
            let had_value = known.is_some_and(|slot| self.body.scope.locals[slot].has_value);
            let passed =
                self.pass_var(place, NameError::ChangeOfValue { function: builtin.name() });
            // Unlike a `var` parameter, it needs a value to start from.
            if let Some(local) =
                passed.var_place().map(|place| &mut self.body.scope.locals[place.slot])
                && local.own_name().is_some()
            {
                local.has_value = had_value;
                local.is_indexed_by_store |= !matches!(change, Change::Swap | Change::RemoveKey);
            }
            resolved.push(passed);
        }
        resolved.extend(self.exprs(values));
        ExprKind::Change(change, builtin, resolved.into())
    }

    /// `t.longueur`, `s.substr(0, 2)` and `Math.PI`, unless a record has such a field.
    pub(super) fn method(
        &mut self,
        receiver: &ast::Expr,
        name: &Name,
        arguments: &[ast::Expr],
        span: Span,
    ) -> Option<ExprKind> {
        let builtin = self.builtin_named(name);
        if let ast::ExprKind::Name(library) = &receiver.kind
            && self.has_hint(library, Hint::Library)
            && !self.is_variable(library)
            && !self.definitions.constant_ids.contains_key(&library.text)
        {
            self.refer(name, Meaning::Builtin(builtin?));
            self.refer(library, Meaning::Word(Hint::Library));
            return Some(self.builtin(builtin?, arguments, span));
        }
        let is_javascript = |builtin| self.has_hint(name, Hint::JavaScript(builtin));
        let builtin = match arguments {
            [] if is_javascript(Builtin::ToText) => Builtin::ToText,
            [] => builtin.filter(|builtin| *builtin == Builtin::Length)?,
            [_] if is_javascript(Builtin::CodePoint) => Builtin::CodePoint,
            [_, _] if is_javascript(Builtin::SubText) => Builtin::SubText,
            _ => return None,
        };
        if self.field_named(name).is_some() {
            return None;
        }
        self.refer(name, Meaning::Builtin(builtin));
        let mut all: Vec<Expr> =
            std::iter::once(receiver).chain(arguments).map(|e| self.expr(e)).collect();
        if all.len() > 1 {
            // Its start always counts from 0.
            let first = Expr::new(ExprKind::Int(self.options.first_index), span);
            let start = [all.remove(1), first];
            all.insert(
                1,
                Expr::new(self.binary(Operator::Arithmetic(Arithmetic::Add), start), span),
            );
        }
        if builtin == Builtin::CodePoint {
            let cell = Index { base: all.remove(0), index: all.remove(0) };
            all.push(Expr::new(ExprKind::Index(cell.into()), span));
        }
        Some(ExprKind::Builtin(builtin, all.into()))
    }

    fn builtin(&mut self, builtin: Builtin, arguments: &[ast::Expr], span: Span) -> ExprKind {
        if builtin.nature() == Nature::Shared {
            return self.shared_value(builtin, arguments, span);
        }
        if builtin.nature() == Nature::Drawing {
            self.report(NameError::DrawingAsValue { call: self.sources.excerpt(span) }, span);
        }
        if let Some(change) = builtin.change() {
            if !change.gives_result() {
                self.report(NameError::ChangeAsValue { call: self.sources.excerpt(span) }, span);
            }
            return self.change(change, builtin, arguments, span);
        }
        self.check_arity(builtin, arguments, span);
        ExprKind::Builtin(builtin, self.exprs(arguments))
    }

    pub(super) fn check_arity(&mut self, builtin: Builtin, arguments: &[ast::Expr], span: Span) {
        if !builtin.accepts(arguments.len()) {
            let (signature, given) = (builtin.signature(), arguments.len());
            let error = NameError::BuiltinArity { signature, given }.word();
            let error = match arguments {
                [count] if builtin == Builtin::Random => {
                    error.mended_by([self.drawn_below(count, span)])
                }
                _ => {
                    self.decimal_commas(arguments, |count| builtin.accepts(count)).unwrap_or(error)
                }
            };
            self.report(error, span);
        }
    }
}
