//! Resolves types, and gives their sizes a place to be kept.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::Resolver;
use super::definitions::NamedType;
use crate::base::diagnostic::{Departure, NameError};
use crate::base::french::fold;
use crate::base::limits;
use crate::base::source::Span;
use crate::compile::ir::{Bounds, Expr, ExprKind, Place, RecordType, Stmt, StmtKind, Target, Type};
use crate::compile::symbols::{Meaning, SymbolKind};
use crate::syntax::ast::{self, Dimension, Name};
use crate::syntax::{Hint, Notation};
use crate::value::{Kind, Layout, Leaf};

impl Resolver<'_> {
    /// The type of a parameter, a result or a constant, which takes an array of any length.
    pub(super) fn unsized_type(&mut self, ty: &ast::Type) -> Type {
        let mut resolved = self.ty(ty, |resolver, dimension, _| {
            resolver.literal_low(dimension).map_or(Bounds::Open, Bounds::From)
        });
        let without_size =
            |bounds: &Bounds| if let Bounds::From(_) = bounds { *bounds } else { Bounds::Open };
        resolved.bounds = resolved.bounds.iter().map(without_size).collect();
        resolved
    }

    /// The type of a variable. Its sizes are evaluated here, into the slots of its `earlier` type
    /// if it has one.
    pub(super) fn sized_type(
        &mut self,
        ty: &ast::Type,
        earlier: Option<&Type>,
        out: &mut Vec<Stmt>,
    ) -> Type {
        self.ty(ty, |resolver, dimension, level| {
            let Some(extent) = resolver.extent(dimension) else { return Bounds::Open };
            let slot = match earlier.and_then(|earlier| earlier.bounds.get(level)) {
                Some(&Bounds::InSlot(slot)) => slot,
                _ => resolver.body.scope.add_hidden(),
            };
            let place = Place::new(slot, Vec::new(), None, ty.span);
            out.push(Stmt { kind: StmtKind::Define(place, extent), span: ty.span });
            Bounds::InSlot(slot)
        })
    }

    /// The type of a global variable. Its sizes are evaluated here, for every routine to see.
    pub(super) fn global_type(&mut self, ty: &ast::Type, out: &mut Vec<Stmt>) -> Type {
        let mut constants = Vec::new();
        let resolved = self.shared_type(ty, &mut constants);
        let reach = |id| Stmt { kind: StmtKind::Constant(id), span: ty.span };
        out.extend(constants.into_iter().map(reach));
        resolved
    }

    /// The index of the type that a pointer leads to, or that a file holds.
    pub(super) fn target_type(&mut self, written: &ast::Type) -> u32 {
        let ty = self.shared_type(written, &mut Vec::new());
        let targets = &mut self.definitions.targets;
        // Two types with sizes are told apart by their text, as each has its own constants.
        let name: Rc<str> = self.sources.excerpt(written.span).into();
        let is_same = |it: &Rc<Target>| it.ty == ty || (it.ty.kind == ty.kind && it.name == name);
        let known = targets.iter().position(is_same);
        targets.extend(known.is_none().then(|| Rc::new(Target { ty, name })));
        known.unwrap_or(targets.len() - 1) as u32
    }

    /// A type that other frames will use. Its sizes become constants, whose indices go to
    /// `constants`.
    fn shared_type(&mut self, ty: &ast::Type, constants: &mut Vec<usize>) -> Type {
        let resolved = self.ty(ty, |resolver, dimension, _| {
            let Some(extent) = resolver.extent(dimension) else { return Bounds::Open };
            let id = resolver.add_constant(None, extent);
            constants.push(id);
            Bounds::InConstant(id)
        });
        let reads_routine_variables = resolved.bounds.iter().any(|bounds| match bounds {
            Bounds::InSlot(_) => true,
            Bounds::InConstant(id) => {
                constants.contains(id) && !self.definitions.constants[*id].is_closed
            }
            _ => false,
        });
        if self.body.routine.is_some() && reads_routine_variables {
            self.report(NameError::FieldSizeNotConstant, ty.span);
        }
        resolved
    }

    fn ty(
        &mut self,
        ty: &ast::Type,
        mut bounds_of: impl FnMut(&mut Self, &Dimension, usize) -> Bounds,
    ) -> Type {
        let mut bounds = Vec::new();
        // A list of AlgoBox takes any rank, and may have gaps.
        if self.follows(Notation::AlgoBox)
            && matches!((&ty.dimensions[..], &ty.leaf), ([Dimension::Open], None))
        {
            return Type { kind: Kind::of(Leaf::Dictionary), bounds: bounds.into() };
        }
        for (level, dimension) in ty.dimensions.iter().enumerate() {
            self.check_low(dimension);
            bounds.push(bounds_of(self, dimension, level));
        }
        let leaf = match &ty.leaf {
            None => Leaf::Any,
            Some(ast::Leaf::Primitive(primitive)) => *primitive,
            Some(ast::Leaf::File(values)) => Leaf::FileOf(self.target_type(values)),
            Some(ast::Leaf::Pointer(cell)) => {
                self.depart(Departure::Pointers, ty.span);
                let target = self.target_type(cell);
                if !self.definitions.pointers.contains(&target) {
                    self.definitions.pointers.push(target);
                }
                Leaf::Pointer(target)
            }
            Some(ast::Leaf::Named(name)) => self.named_type(name).map_or(Leaf::Any, |named| {
                bounds.extend(named.bounds.iter());
                named.kind.leaf
            }),
        };
        if leaf.is_file() {
            self.depart(Departure::Files, ty.span);
        }
        if bounds.len() > limits::NESTING {
            self.report(NameError::TypeTooDeep, ty.span);
            bounds.clear();
        }
        Type { kind: Kind { depth: bounds.len() as u8, leaf }, bounds: bounds.into() }
    }

    pub(super) fn own_type(&self, name: &Name) -> Option<&NamedType> {
        let key = fold(&name.text);
        self.body.types.get(&key).or(self.definitions.types.get(&key))
    }

    fn named_type(&mut self, name: &Name) -> Option<Type> {
        let built_in = |hint| match hint {
            Hint::DictionaryType => {
                Some(Type { kind: Kind::of(Leaf::Dictionary), bounds: Rc::new([]) })
            }
            Hint::ArrayType => Some(Type {
                kind: Kind { depth: 1, leaf: Leaf::Any },
                bounds: Rc::new([Bounds::Open]),
            }),
            _ => None,
        };
        let found = self
            .own_type(name)
            .map(|own| own.ty.clone())
            .or_else(|| self.definitions.synonyms.hints(&name.text).find_map(built_in));
        if found.is_none() {
            self.unknown_type(name);
        }
        found
    }

    fn extent(&mut self, dimension: &Dimension) -> Option<Expr> {
        let (low, last) = match dimension {
            Dimension::Open => return None,
            Dimension::Last(last) if self.options.first_index == 0 => {
                let zero = ast::Expr { kind: ast::ExprKind::Implied(0), span: last.span };
                return self.extent(&Dimension::Bounds(zero, last.clone()));
            }
            Dimension::Length(length) | Dimension::Last(length) => (None, length),
            Dimension::Bounds(low, high) => (Some(low), high),
        };
        let span = low.unwrap_or(last).span.to(last.span);
        Some(Expr::new(
            ExprKind::Extent(low.map(|low| self.expr(low).into()), self.expr(last).into()),
            span,
        ))
    }

    fn literal_low(&self, dimension: &Dimension) -> Option<i64> {
        match dimension {
            Dimension::Bounds(low, _) => {
                self.sources.slice(low.span).parse::<i32>().ok().map(i64::from)
            }
            Dimension::Last(_) if self.options.first_index == 0 => Some(0),
            _ => None,
        }
    }

    fn check_low(&mut self, dimension: &Dimension) {
        if let Dimension::Bounds(low, _) = dimension
            && self.options.strict
            && self.literal_low(dimension) != Some(1)
        {
            self.report(NameError::Strict(Departure::Bounds), low.span);
        }
    }

    /// Defines the main program's types, which are visible everywhere. Records come first by name
    /// and last by content, so that any type may mention any record.
    pub(super) fn define_types(&mut self, main: &ast::Block) {
        let (mut aliases, mut records, mut defined) = (Vec::new(), Vec::new(), HashMap::new());
        ast::visit(main, &mut |stmt| {
            let name = match &stmt.kind {
                ast::StmtKind::Alias(name, ty) => {
                    aliases.push((stmt.span, name, ty));
                    name
                }
                ast::StmtKind::Record(name, fields) => {
                    records.push((stmt.span, self.name_record(name, stmt.span), fields));
                    name
                }
                _ => return,
            };
            if let Some(first) = defined.insert(fold(&name.text), name.span)
                && !self.is_doubtful(&name.text)
            {
                let line = self.sources.line(first);
                self.report(NameError::AlreadyDefined { name: name.text.clone(), line }, name.span);
            }
        });
        // A size may read a variable declared between the top of the program and its type.
        let pending: Vec<_> =
            self.body.scope.locals.iter_mut().map(|local| local.declared_below.take()).collect();
        // As in Pascal, a pointer may lead to a type that is named further down.
        let later = HashSet::<String>::from_iter(aliases.iter().map(|it| fold(&it.1.text)));
        let is_ahead = |ty: &ast::Type| match &ty.leaf {
            Some(ast::Leaf::Pointer(cell)) if let Some(ast::Leaf::Named(name)) = &cell.leaf => {
                later.contains(&fold(&name.text)) && defined[&fold(&name.text)] > ty.span
            }
            _ => false,
        };
        aliases.sort_by_key(|(.., ty)| is_ahead(ty));
        for (span, name, ty) in aliases {
            let mut constants = Vec::new();
            let ty = self.shared_type(ty, &mut constants);
            self.name_type(name, ty, span);
            self.body.type_bounds.insert(span, constants);
        }
        for (span, id, fields) in records {
            let constants = self.fill_record(id, fields);
            self.body.type_bounds.insert(span, constants);
        }
        self.body
            .scope
            .locals
            .iter_mut()
            .zip(pending)
            .for_each(|(local, declaration)| local.declared_below = declaration);
    }

    /// Reaches the definition of a type, where its sizes are evaluated.
    pub(super) fn type_definition(&mut self, stmt: &ast::Stmt, out: &mut Vec<Stmt>) {
        let span = stmt.span;
        match &stmt.kind {
            ast::StmtKind::Alias(name, ty) if self.body.routine.is_some() => {
                let ty = self.sized_type(ty, None, out);
                self.name_type(name, ty, span);
            }
            ast::StmtKind::Record(name, fields) if self.body.routine.is_some() => {
                let id = self.name_record(name, span);
                self.fill_record(id, fields);
            }
            _ => {
                let constants = self.body.type_bounds.remove(&span).unwrap_or_default();
                out.extend(
                    constants.into_iter().map(|id| Stmt { kind: StmtKind::Constant(id), span }),
                );
            }
        }
    }

    fn name_record(&mut self, name: &Name, declaration: Span) -> u32 {
        let id = self.definitions.records.len() as u32;
        let layout = Rc::new(Layout { id, name: name.text.clone(), fields: Vec::new() });
        self.definitions.records.push(Rc::new(RecordType { layout, types: Vec::new() }));
        let ty = Type { kind: Kind::of(Leaf::Record(id)), bounds: Rc::new([]) };
        self.name_type(name, ty, declaration);
        id
    }

    fn name_type(&mut self, name: &Name, ty: Type, declaration: Span) {
        let types = match self.body.routine {
            Some(_) => &mut self.body.types,
            None => &mut self.definitions.types,
        };
        types.insert(fold(&name.text), NamedType { ty, name: name.clone() });
        if !name.text.is_empty() {
            self.define(name, SymbolKind::Type, declaration);
        }
    }

    /// Returns the constants that hold the sizes of its fields.
    fn fill_record(&mut self, id: u32, declarations: &[ast::Declaration]) -> Vec<usize> {
        let (mut fields, mut types, mut constants, mut defined) =
            (Vec::new(), Vec::new(), Vec::new(), HashMap::new());
        for ast::Declaration { name, ty, initial, .. } in declarations {
            if let Some(first) = defined.insert(&name.text, name.span) {
                let line = self.sources.line(first);
                self.report(NameError::AlreadyDefined { name: name.text.clone(), line }, name.span);
            }
            if let Some(initial) = initial {
                self.report(NameError::FieldWithValue, initial.span);
            }
            let first = self.definitions.fields.entry(name.text.clone());
            fields.push(first.key().clone());
            let first = *first.or_insert(name.span);
            self.refer(name, Meaning::Own(first));
            let whole = ty
                .as_ref()
                .map_or(name.span, |ty| name.span.min(ty.span).to(name.span.max(ty.span)));
            self.define(name, SymbolKind::Field, whole);
            types.push(ty.as_ref().map(|ty| self.shared_type(ty, &mut constants)));
        }
        let record = &mut self.definitions.records[id as usize];
        let layout = Rc::new(Layout { id, name: record.layout.name.clone(), fields });
        *record = Rc::new(RecordType { layout, types });
        constants
    }
}
