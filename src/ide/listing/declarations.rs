//! Writes declarations, types and the headers of routines.

use super::{Class, Role, Writer};
use crate::base::french::fold;
use crate::base::source::Span;
use crate::syntax::Synonyms;
use crate::syntax::ast::{Declaration, Dimension, Leaf, Name, Passing, Routine, Type};
use crate::value;

/// Whether two names in a row share the type that is written once for both.
fn shares_type(first: &Declaration, second: &Declaration) -> bool {
    let shape = |it: &Declaration| {
        it.ty
            .as_ref()
            .map(|ty| (ty.span, ty.dimensions.len(), Vec::from_iter(ty.sizes().map(|it| it.span))))
    };
    let shares_mode = matches!(
        (first.passing, second.passing),
        (Passing::Copy, Passing::Copy) | (_, Passing::SharedVar)
    );
    shape(first) == shape(second)
        && first.initial.is_none()
        && second.initial.is_none()
        && shares_mode
}

impl Writer<'_> {
    pub(super) fn routine(&mut self, routine: &Routine) {
        let header = &routine.header;
        let word = if header.is_function { "Fonction" } else { "Procédure" };
        self.start(Role::Routine, header.span).keyword(word).space();
        self.push(Class::Function, &header.name.text).sign("(");
        let mut last: Option<&Declaration> = None;
        for group in header.parameters.chunk_by(shares_type) {
            if let Some(last) = last {
                // After a comma, a type would also go to the names that have none.
                let is_typed_later = header.parameters.iter().any(|it| it.ty.is_some());
                if last.ty.is_none() && is_typed_later {
                    self.space().sign(";")
                } else {
                    self.sign(",")
                };
                self.space();
            }
            if matches!(group[0].passing, Passing::Var(_)) {
                self.keyword("var").space();
            }
            self.group(group);
            last = group.last();
        }
        self.sign(")");
        for (index, ty) in header.results.iter().enumerate() {
            if index == 0 { self.link(":") } else { self.sign(",").space() }.ty(ty);
        }
        self.block(&routine.body);
        let closer = Span::new(self.dividers(header.span).1.start, routine.span.end);
        self.remarks_before(closer.start);
        self.divide(Role::RoutineEnd, closer).keyword(&format!("Fin{word}"));
    }

    pub(super) fn record(&mut self, name: &Name, fields: &[Declaration], span: Span) {
        self.start(Role::Record, Span::new(span.start, name.span.end)).keyword("Enregistrement");
        self.space().push(Class::Function, &name.text);
        self.depth += 1;
        for group in fields.chunk_by(shares_type) {
            let (first, last) = (&group[0], &group[group.len() - 1]);
            let end = last.ty.as_ref().map_or(0, |ty| ty.span.end).max(last.name.span.end);
            self.declarations(None, group, Span::new(first.name.span.start, end));
        }
        let closer = self.dividers(span).1;
        self.divide(Role::Close, closer).keyword("FinEnregistrement");
    }

    /// A row for each type.
    pub(super) fn declarations(&mut self, word: Option<&str>, all: &[Declaration], span: Span) {
        // Names on several lines may each have a comment.
        let source = self.source;
        let line = |it: &Declaration| source.line_number(it.name.span.start);
        let groups = Vec::from_iter(
            all.chunk_by(|first, next| shares_type(first, next) && line(first) == line(next)),
        );
        for (rank, group) in (1..).zip(&groups) {
            let start = if rank == 1 { span.start } else { group[0].name.span.start };
            let end =
                if rank == groups.len() { span.end } else { group[group.len() - 1].name.span.end };
            self.start(
                if group[0].initial.is_some() { Role::Action } else { Role::Declaration },
                Span::new(start, end),
            );
            // `Variable locale` would be a heading.
            let is_phrase = |word: &&str| {
                Synonyms::default().is_keyword(&format!("{word}{}", group[0].name.text))
            };
            let word = match group[0].is_global {
                true => Some("Variable globale"),
                false => word.filter(|word| group[0].ty.is_none() || !is_phrase(word)),
            };
            word.into_iter().for_each(|word| _ = self.keyword(word).space());
            self.group(group);
        }
    }

    fn group(&mut self, group: &[Declaration]) {
        for (index, declaration) in group.iter().enumerate() {
            if index > 0 {
                self.sign(",").space();
            }
            self.push(Class::Name, &declaration.name.text);
        }
        group[0].ty.iter().for_each(|ty| self.link(":").ty(ty));
        group[0].initial.iter().for_each(|initial| _ = self.link("←").bare(initial));
    }

    pub(super) fn ty(&mut self, ty: &Type) {
        let is_sized = |dimension: &Dimension| !matches!(dimension, Dimension::Open);
        // These say what the array is for.
        let written = fold(self.source.slice(ty.span));
        let noun =
            ["pile", "file"].into_iter().find(|noun| written.split(' ').next() == Some(noun));
        let arrays = ty.dimensions.chunk_by(|first, second| is_sized(first) && is_sized(second));
        for (index, dimensions) in arrays.enumerate() {
            match index {
                0 => self.word(Class::Function, noun.unwrap_or("tableau")),
                _ => self.space().word(Class::Function, "de tableaux"),
            };
            for (rank, dimension) in dimensions.iter().filter(|it| is_sized(it)).enumerate() {
                if rank == 0 {
                    self.sign("[")
                } else {
                    self.sign(",").space()
                };
                match dimension {
                    Dimension::Bounds(low, high) => self.bare(low).sign("..").bare(high),
                    Dimension::Last(last) if self.first_index == 0 => {
                        self.push(Class::Number, "0").sign("..").bare(last)
                    }
                    Dimension::Length(length) | Dimension::Last(length) => self.bare(length),
                    Dimension::Open => self,
                };
            }
            if is_sized(&dimensions[0]) {
                self.sign("]");
            }
        }
        self.leaf(ty, !ty.dimensions.is_empty());
    }

    /// What a type has inside its arrays. If it `is_plural`, it follows what holds it.
    fn leaf(&mut self, ty: &Type, is_plural: bool) {
        let (one, many) = match &ty.leaf {
            Some(Leaf::Primitive(value::Leaf::Integer)) => ("entier", "d'entiers"),
            Some(Leaf::Primitive(value::Leaf::Real)) => ("réel", "de réels"),
            Some(Leaf::Primitive(value::Leaf::Boolean)) => ("booléen", "de booléens"),
            Some(Leaf::Primitive(value::Leaf::Text)) => ("chaîne", "de chaînes"),
            Some(Leaf::Primitive(value::Leaf::Character)) => ("caractère", "de caractères"),
            Some(Leaf::Primitive(value::Leaf::File)) => ("Fichier", "de Fichiers"),
            Some(Leaf::Primitive(value::Leaf::TextFile)) => ("Fichier Texte", "de Fichiers Texte"),
            None | Some(Leaf::Primitive(_)) => return,
            Some(leaf @ (Leaf::Pointer(inner) | Leaf::File(inner))) => {
                if is_plural {
                    self.space().word(Class::Function, "de").space();
                }
                return match (leaf, &inner.leaf, &inner.dimensions[..]) {
                    (Leaf::Pointer(_), ..) => self.sign("^").ty(inner),
                    (_, Some(Leaf::Primitive(_)), []) => {
                        self.word(Class::Function, "Fichier").leaf(inner, true)
                    }
                    _ => self.word(Class::Function, "Fichier de").space().ty(inner),
                };
            }
            Some(Leaf::Named(name)) => {
                if is_plural {
                    self.space().word(Class::Function, "de").space();
                }
                let is_built_in =
                    fold(&name.text) == "dictionnaire" && !self.names.hides(&name.text);
                self.push(Class::Function, if is_built_in { "dictionnaire" } else { &name.text });
                return;
            }
        };
        match is_plural {
            false => self.word(Class::Function, one),
            true => self.space().word(Class::Function, many),
        };
    }
}
