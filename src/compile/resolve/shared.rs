//! Resolves what acts on cells and on files. A verb that stores becomes an assignment.

use std::collections::HashSet;
use std::rc::Rc;

use super::Resolver;
use super::expr::INVALID;
use crate::base::diagnostic::{Departure, NameError, PointerFault};
use crate::base::source::Span;
use crate::compile::ir::{Expr, ExprKind, StmtKind};
use crate::compile::symbols::Meaning;
use crate::syntax::ast::{self, Name};
use crate::syntax::{Hint, Notation};
use crate::value::builtins::{Builtin, Nature};
use crate::value::files::Access;
use crate::value::{Kind, Leaf, Value};

impl Resolver<'_> {
    /// `None` unless that name acts on a cell or a file. The program's routines were tried first.
    pub(super) fn shared_statement(
        &mut self,
        name: &Name,
        arguments: &[ast::Expr],
        span: Span,
    ) -> Option<StmtKind> {
        let builtin =
            self.builtin_named(name).filter(|it| it.nature() == Nature::Shared && it.acts())?;
        // With one variable, `Lire_ligne` is another course's word for `Lire`.
        (builtin != Builtin::ReadLine || arguments.len() != 1).then_some(())?;
        self.refer(name, Meaning::Builtin(builtin));
        self.check_arity(builtin, arguments, span);
        Some(match (builtin, arguments) {
            _ if !builtin.accepts(arguments.len()) => {
                self.assume_assigned(arguments);
                StmtKind::Change(Expr::new(INVALID, span))
            }
            (Builtin::Allocate, [pointer]) => {
                let value = self.allocation(self.declared_kind(pointer), pointer.span, span);
                self.target(pointer).assigned(value)
            }
            (Builtin::Open, [name, file, mode]) => self.opening([name, file, mode], span),
            (Builtin::ReadLine, [file, target]) => {
                self.file_input(builtin, file, std::slice::from_ref(target), span)
            }
            _ => StmtKind::Change(self.shared_call(builtin, Kind::ANY, arguments, span)),
        })
    }

    /// `Fin_fichier(f)`, or `Nouveau(Maillon)`.
    pub(super) fn shared_value(
        &mut self,
        builtin: Builtin,
        arguments: &[ast::Expr],
        span: Span,
    ) -> ExprKind {
        if let Some(name) = self.allocated_type(builtin, arguments) {
            let leaf = Some(ast::Leaf::Named(name.clone()));
            let target = self.target_type(&ast::Type { dimensions: vec![], leaf, span: name.span });
            return self.allocation(Kind::of(Leaf::Pointer(target)), name.span, span).kind;
        }
        match (builtin, arguments) {
            (Builtin::AtEnd, _) => self.check_arity(builtin, arguments, span),
            (Builtin::ReadLine, [_]) => {}
            _ => self.report(NameError::ActionAsValue { form: builtin.signature() }, span),
        }
        self.shared_call(builtin, Kind::ANY, arguments, span).kind
    }

    /// The `Maillon` of `Nouveau(Maillon)`.
    pub(super) fn allocated_type<'e>(
        &self,
        builtin: Builtin,
        arguments: &'e [ast::Expr],
    ) -> Option<&'e Name> {
        let [ast::Expr { kind: ast::ExprKind::Name(name), .. }] = arguments else { return None };
        (builtin == Builtin::Allocate && self.own_type(name).is_some()).then_some(name)
    }

    fn shared_call<'e>(
        &mut self,
        builtin: Builtin,
        kind: Kind,
        arguments: impl IntoIterator<Item = &'e ast::Expr>,
        span: Span,
    ) -> Expr {
        let is_about_cells = matches!(builtin, Builtin::Allocate | Builtin::Free);
        self.depart(if is_about_cells { Departure::Pointers } else { Departure::Files }, span);
        let arguments = arguments.into_iter().map(|argument| self.expr(argument)).collect();
        Expr::new(ExprKind::Shared(builtin, kind, arguments), span)
    }

    /// A new cell for a pointer. An undeclared one has the program's type, if it has only one.
    fn allocation(&mut self, declared: Kind, pointer: Span, span: Span) -> Expr {
        let kind = match (declared, &self.definitions.pointers[..]) {
            (Kind::ANY, &[only]) => Kind::of(Leaf::Pointer(only)),
            _ => declared,
        };
        let name = self.sources.excerpt(pointer);
        let is_sound = self.errors == 0 && self.module.errors.is_empty();
        if is_sound && !matches!(kind, Kind { depth: 0, leaf: Leaf::Pointer(_) }) {
            self.report(PointerFault::UnknownTarget { name }, pointer);
        }
        self.shared_call(Builtin::Allocate, kind, [], span)
    }

    fn opening(&mut self, [mut name, mut file, mode]: [&ast::Expr; 3], span: Span) -> StmtKind {
        // Some courses put the variable first.
        if self.declared_kind(name).leaf.is_file() || matches!(file.kind, ast::ExprKind::Text(_)) {
            std::mem::swap(&mut name, &mut file);
        }
        let kind = self.declared_kind(file);
        let is_channel = matches!(kind.leaf, Leaf::Integer | Leaf::Real)
            || file.root().is_none_or(|root| self.constant_named(root).is_some());
        if !(is_channel || kind == Kind::ANY || kind.leaf.is_file()) {
            let name = self.sources.excerpt(file.span);
            self.report(NameError::NotAFileVariable { name }, file.span);
        }
        let mut arguments = vec![self.expr(name), self.mode(mode)];
        arguments.extend(is_channel.then(|| self.expr(file)));
        self.depart(Departure::Files, span);
        let value = Expr::new(ExprKind::Shared(Builtin::Open, kind, arguments.into()), span);
        if is_channel { StmtKind::Change(value) } else { self.target(file).assigned(value) }
    }

    /// `Lecture` needs no quotes.
    fn mode(&mut self, mode: &ast::Expr) -> Expr {
        match &mode.kind {
            ast::ExprKind::Name(word)
                if !self.is_variable(word)
                    && Access::of_mode(&word.text).is_some()
                    && let Ok(text) = Value::text(&word.text) =>
            {
                self.refer(word, Meaning::Word(Hint::On));
                Expr::new(ExprKind::Literal(text), mode.span)
            }
            _ => self.expr(mode),
        }
    }

    /// `Lire(f, a, b)`, or `Lire_ligne(f, a)`.
    pub(super) fn file_input(
        &mut self,
        builtin: Builtin,
        file: &ast::Expr,
        targets: &[ast::Expr],
        span: Span,
    ) -> StmtKind {
        let read = |target| self.shared_call(builtin, self.declared_kind(target), [file], span);
        let mut values = Vec::from_iter(targets.iter().map(read));
        match targets {
            [only] => self.target(only).assigned(values.remove(0)),
            _ => {
                let places = targets.iter().map(|target| self.target(target)).collect();
                StmtKind::AssignSeveral(places, values.into())
            }
        }
    }

    /// The value of `x ← Lire(f)`, or of `x ← Lire_ligne(f)`.
    pub(super) fn read_from(&mut self, file: &ast::Expr, call: &ast::Expr, kind: Kind) -> Expr {
        self.symbols.file_uses.insert(call.span);
        let builtin = if kind == Kind::ANY { Builtin::ReadFile } else { Builtin::ReadLine };
        self.shared_call(builtin, kind, [file], call.span)
    }

    /// `Écrire(f, x)`. In Tunisia, only `Écrire_nl` ends a line of a file.
    pub(super) fn file_output(
        &mut self,
        items: &[ast::Expr],
        newline: bool,
        span: Span,
    ) -> StmtKind {
        let ends_line = newline && (self.text().has_line_verb || !self.follows(Notation::Tunisia));
        let builtin = if ends_line { Builtin::WriteLine } else { Builtin::WriteFile };
        StmtKind::Change(self.shared_call(builtin, Kind::ANY, items, span))
    }

    /// Whether it is declared as a file, or has no type and is used as one in this body.
    pub(super) fn is_file(&self, expr: &ast::Expr) -> bool {
        let is_used_so =
            |name: &Name| self.body.files.get_or_init(|| self.used_as_files()).contains(&name.text);
        match (self.declared_kind(expr), &expr.kind) {
            (Kind::ANY, ast::ExprKind::Name(name)) => is_used_so(name),
            (kind, _) => kind.depth == 0 && kind.leaf.is_file(),
        }
    }

    fn used_as_files(&self) -> HashSet<Rc<str>> {
        let mut names = HashSet::new();
        ast::visit_exprs(self.block(), &mut |expr| {
            let Some((callee, arguments @ [first, ..])) = expr.as_call() else { return };
            let file = match (self.builtin_named(callee), arguments) {
                _ if self.routine_named(callee).is_some() => return,
                (Some(Builtin::Open), [_, file, _]) if file.root().is_some() => file,
                (Some(Builtin::Open | Builtin::AtEnd | Builtin::Close), _) => first,
                (Some(Builtin::ReadLine), [_, _]) => first,
                _ => return,
            };
            if let ast::ExprKind::Name(name) = &file.kind {
                names.insert(name.text.clone());
            }
        });
        names
    }

    /// What the declarations say of the type of a place.
    pub(super) fn declared_kind(&self, expr: &ast::Expr) -> Kind {
        let (scope, definitions) = (&self.body.scope, &self.definitions);
        let kind = match &expr.kind {
            ast::ExprKind::Name(name) => {
                scope.find(&name.text).and_then(|slot| Some(scope.locals[slot].ty.as_ref()?.kind))
            }
            ast::ExprKind::Index(base, _) => Some(self.declared_kind(base).below(1)),
            ast::ExprKind::Apply(base, all) => Some(self.declared_kind(base).below(all.len())),
            ast::ExprKind::Follow(pointer) => match self.declared_kind(pointer).leaf {
                Leaf::Pointer(target) => Some(definitions.targets[target as usize].ty.kind),
                _ => None,
            },
            // In an unknown record, it is the type that all fields of that name agree on.
            ast::ExprKind::Field(base, field) => {
                let records = match self.declared_kind(base).leaf {
                    Leaf::Record(id) => &definitions.records[id as usize..=id as usize],
                    _ => &definitions.records[..],
                };
                let mut kinds = records.iter().filter_map(|record| {
                    let rank = record.layout.position(&field.text)?;
                    Some(record.types[rank].as_ref().map_or(Kind::ANY, |ty| ty.kind))
                });
                kinds.next().filter(|first| kinds.all(|other| other == *first))
            }
            _ => None,
        };
        kind.unwrap_or(Kind::ANY)
    }
}
