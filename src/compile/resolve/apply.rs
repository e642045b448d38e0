//! Gives `name(…)` its meaning. In order: the program's own routine, a declared array, a built-in,
//! a cell of a variable, a record's constructor, a built-in that yields to all those.

use super::Resolver;
use super::expr::INVALID;
use super::uses::Holds;
use crate::base::diagnostic::{NameError, SyntaxError, Warning};
use crate::base::french::{fold, nearest};
use crate::base::limits;
use crate::base::source::Span;
use crate::compile::ir::{Expr, ExprKind, Slot};
use crate::syntax::ast::{self, Name, Operator};
use crate::syntax::{Hint, course};
use crate::value::builtins::{self, Builtin, Change, Nature};
use crate::value::{Arithmetic, Kind, Leaf};

enum Meaning {
    Routine(usize),
    Builtin(&'static Builtin),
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
            let meaning = self.meaning(name, arguments);
            self.check_hidden(name, arguments, &meaning);
            match meaning {
                Meaning::Routine(id) => return self.call_for_value(id, arguments, span),
                Meaning::Builtin(builtin) => return self.builtin(builtin, arguments, span),
                Meaning::Constructor(id) => return self.construct(id, arguments, span),
                Meaning::Unknown => {
                    self.unknown_function(name);
                    self.exprs(arguments);
                    return INVALID;
                }
                Meaning::Cell => {}
            }
        }
        if let ast::ExprKind::Field(receiver, method) = &callee.kind
            && let Some(call) = self.method(receiver, method, arguments, span)
        {
            return call;
        }
        if arguments.is_empty() {
            self.report(NameError::NotCallable, span);
        }
        if let Some(extra) = arguments.get(limits::NESTING) {
            self.report(SyntaxError::TooManyIndices, extra.span);
            return INVALID;
        }
        let base = self.expr(callee);
        arguments.iter().fold(base, |base, index| Expr { kind: self.index(base, index), span }).kind
    }

    fn meaning(&self, name: &Name, arguments: &[ast::Expr]) -> Meaning {
        if let Some(id) = self.routine_named(name) {
            return Meaning::Routine(id);
        }
        let slot = self.body.scope.find(&name.text);
        let kind = slot.and_then(|slot| Some(self.body.scope.locals[slot].ty.as_ref()?.kind));
        let builtin = self.definitions.synonyms.builtin(&name.text);
        if let Some(builtin) = builtin.filter(|_| kind.is_none_or(|kind| kind.depth == 0)) {
            return Meaning::Builtin(builtin);
        }
        // `noeud` leaves `Noeud(…)` free, if it is known to have no cells.
        let has_cells = |kind: Kind| {
            kind.depth > 0
                || matches!(kind.leaf, Leaf::Any | Leaf::Text | Leaf::Character | Leaf::Dictionary)
        };
        // No index of an array or of a text is anything but a number.
        let is_no_index = |argument: &ast::Expr| match &argument.kind {
            ast::ExprKind::Name(name) => match self.body.scope.find(&name.text) {
                Some(other) => Some(other) == slot || self.is_no_number(other),
                None => self.named_value(name).is_some(),
            },
            other => matches!(other, ast::ExprKind::Text(_) | ast::ExprKind::Array(_)),
        };
        let is_dictionary = kind.is_some_and(|kind| kind.leaf == Leaf::Dictionary);
        let may_be_cell = !arguments.is_empty()
            && (is_dictionary || !arguments.iter().any(is_no_index))
            && match slot {
                Some(slot) => {
                    kind.is_none_or(has_cells) && self.body.hints.get(&slot) != Some(&Holds::Record)
                }
                None => self.definitions.constant_ids.contains_key(&name.text),
            };
        match (self.constructor(name), builtins::borrowed(&name.text)) {
            _ if may_be_cell => Meaning::Cell,
            // These were built-ins before there were constructors.
            (_, Some(builtin)) if builtins::listed(&name.text).is_none() => {
                Meaning::Builtin(builtin)
            }
            (Some(id), _) => Meaning::Constructor(id),
            (_, Some(builtin)) => Meaning::Builtin(builtin),
            _ if self.is_variable(name) && !arguments.is_empty() => Meaning::Cell,
            _ => Meaning::Unknown,
        }
    }

    fn constructor(&self, name: &Name) -> Option<usize> {
        match self.own_type(name)?.kind {
            Kind { depth: 0, leaf: Leaf::Record(id) } => Some(id as usize),
            _ => None,
        }
    }

    /// Warns where the order of meanings may not be the author's.
    fn check_hidden(&mut self, name: &Name, arguments: &[ast::Expr], meaning: &Meaning) {
        let fields = |id: usize| self.definitions.records[id].layout.fields.len();
        let could_construct = self.constructor(name).map(fields) == Some(arguments.len());
        let could_call =
            || builtins::listed(&name.text).is_some_and(|builtin| builtin.accepts(arguments.len()));
        let written = name.text.clone();
        let warning = match (meaning, self.body.scope.find(&written)) {
            (Meaning::Builtin(_), _) if could_construct => {
                Warning::HiddenConstructor { name: written }
            }
            (Meaning::Cell, Some(slot))
                if self.body.scope.locals[slot].name != written
                    && self.body.scope.locals[slot].ty.is_none()
                    && (could_construct || could_call()) =>
            {
                Warning::HiddenByVariable {
                    written,
                    variable: self.body.scope.locals[slot].name.clone(),
                }
            }
            _ => return,
        };
        self.report(warning, name.span);
    }

    fn is_no_number(&self, slot: Slot) -> bool {
        let is_number = |kind: Kind| {
            kind.depth == 0 && matches!(kind.leaf, Leaf::Any | Leaf::Integer | Leaf::Real)
        };
        let ty = self.body.scope.locals[slot].ty.as_ref();
        self.body.hints.contains_key(&slot) || ty.is_some_and(|ty| !is_number(ty.kind))
    }

    fn construct(&mut self, id: usize, arguments: &[ast::Expr], span: Span) -> ExprKind {
        let layout = self.definitions.records[id].layout.clone();
        if arguments.len() != layout.fields.len() {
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
    ) -> Option<(Change, &'static Builtin)> {
        let builtin = match self.meaning(name, arguments) {
            Meaning::Builtin(builtin) => builtin,
            Meaning::Cell if !is_shown => builtins::listed(&name.text)?,
            _ => return None,
        };
        Some((builtin.change()?, builtin))
    }

    pub(super) fn change(
        &mut self,
        change: Change,
        builtin: &'static Builtin,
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
        let (synonyms, folded) = (&self.definitions.synonyms, fold(&name.text));
        let builtin = synonyms.any_builtin(&name.text);
        if let ast::ExprKind::Name(library) = &receiver.kind
            && synonyms.hints(&library.text).any(|hint| hint == Hint::Library)
            && !self.is_variable(library)
            && !self.definitions.constant_ids.contains_key(&library.text)
        {
            return Some(self.builtin(builtin?, arguments, span));
        }
        let builtin = match arguments {
            [] => builtin.filter(|builtin| builtin.nature == Nature::Length)?,
            [_, _] if synonyms.hints(&name.text).any(|hint| hint == Hint::Substring) => {
                builtins::named("SousChaîne")
            }
            _ => return None,
        };
        if self.definitions.fields.iter().any(|field| fold(field) == folded) {
            return None;
        }
        let mut all: Vec<Expr> =
            std::iter::once(receiver).chain(arguments).map(|e| self.expr(e)).collect();
        if all.len() > 1 {
            // Its start always counts from 0.
            let first = Expr { kind: ExprKind::Int(self.options.first_index), span };
            let start = [all.remove(1), first];
            all.insert(
                1,
                Expr { kind: self.binary(Operator::Arithmetic(Arithmetic::Add), start), span },
            );
        }
        Some(ExprKind::Builtin(builtin, all.into()))
    }

    /// Why the language has no function or type of that name, if it belongs to something left out.
    pub(super) fn left_out(&self, name: &Name) -> Option<SyntaxError> {
        self.definitions.synonyms.hints(&name.text).find_map(|hint| match hint {
            Hint::File => Some(SyntaxError::Files),
            Hint::Pointer => Some(SyntaxError::Pointer),
            Hint::PythonFunction => Some(SyntaxError::Python),
            _ => None,
        })
    }

    fn unknown_function(&mut self, name: &Name) {
        if self.is_doubtful(&name.text) {
            return;
        }
        if let Some(error) = self.left_out(name) {
            return self.report(error, name.span);
        }
        if self.definitions.synonyms.hints(&name.text).any(|hint| matches!(hint, Hint::Input(_))) {
            return self.report(NameError::ReadAsFunction, name.span);
        }
        let own = self.definitions.routines.iter().map(|routine| &*routine.header.name.text);
        let records = self.definitions.records.iter().map(|record| &*record.layout.name);
        let candidates = own
            .chain(records)
            // `Somme` is no slip for `Sommet`.
            .chain(builtins::ALL.iter().map(|it| it.name()).filter(|_| fold(&name.text) != "somme"))
            .chain(course::HEADS.iter().map(|head| head.0));
        let alias =
            || nearest(&name.text.replace('_', ""), builtins::aliases()).map(builtins::named);
        let nearest = nearest(&name.text, candidates).or_else(|| alias().map(Builtin::name));
        self.report(
            NameError::UnknownFunction {
                name: name.text.clone(),
                nearest: nearest.map(str::to_owned),
                likely: course::likely_verb(&name.text).unwrap_or("…"),
            },
            name.span,
        );
    }

    fn builtin(
        &mut self,
        builtin: &'static Builtin,
        arguments: &[ast::Expr],
        span: Span,
    ) -> ExprKind {
        if let Some(change) = builtin.change() {
            if !change.gives_result() {
                self.report(NameError::ChangeAsValue { call: self.sources.excerpt(span) }, span);
            }
            return self.change(change, builtin, arguments, span);
        }
        self.check_arity(builtin, arguments, span);
        ExprKind::Builtin(builtin, self.exprs(arguments))
    }

    fn check_arity(&mut self, builtin: &'static Builtin, arguments: &[ast::Expr], span: Span) {
        if !builtin.accepts(arguments.len()) {
            let (signature, given) = (builtin.signature, arguments.len());
            self.report(NameError::BuiltinArity { signature, given }, span);
        }
    }
}
