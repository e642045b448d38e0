//! A variable that is read and never given a value: why, and the edit that would give it one.

use super::scope::{Local, Origin};
use super::{Resolver, sharing};
use crate::base::diagnostic::{Diagnostic, Edit, NameError, Wording};
use crate::base::french::{fold, nearest};
use crate::base::limits;
use crate::base::source::Span;
use crate::compile::symbols::Meaning;
use crate::syntax::ast::{self, ExprKind, Passing, Stmt, StmtKind};
use crate::value::builtins::{Builtin, Nature};

/// Whether two names are a slip apart. `note1` and `note2`, `max` and `min`, `mot` and `mots` are
/// not.
pub fn is_typo(name: &str, other: &str) -> bool {
    let (name, other) = (fold(name), fold(other));
    let stem = |name: &str| name.trim_end_matches(|c: char| c.is_ascii_digit()).to_owned();
    let differs_last = name.chars().rev().skip(1).eq(other.chars().rev().skip(1));
    (5..40).contains(&name.len())
        && strsim::osa_distance(&name, &other) == 1
        && stem(&name) != stem(&other)
        && !(differs_last || name.starts_with(&other) || other.starts_with(&name))
}

impl Resolver<'_> {
    /// Gives a variable another name, wherever it stands.
    pub(super) fn renamed(&self, local: &Local, name: &str) -> Vec<Edit> {
        let own = self.symbols.mentions.iter().filter(|it| *it.1 == Meaning::Own(local.definition));
        own.map(|(span, _)| Edit::new(*span, name)).collect()
    }

    /// The error, and where it is: at `read`, unless the value goes to a misspelt name.
    pub(super) fn never_given_a_value(&self, local: &Local, read: Span) -> (Diagnostic, Span) {
        let name = local.name.clone();
        let respelt = |error: NameError, wrong: &Local, right: &str| {
            // A declared name that never gets a value is a strong sign.
            let [wrong_name, right_name] = [&wrong.name, right].map(fold);
            let is_cut = local.origin == Origin::Declared
                && right_name.strip_prefix(&wrong_name) == Some("s");
            let is_sure = is_typo(&wrong.name, right) || wrong_name == right_name || is_cut;
            error.word().with_mend(is_sure, self.renamed(wrong, right))
        };
        let error = if local.origin != Origin::Undeclared {
            let is_stray = |other: &&Local| other.origin == Origin::Undeclared && other.has_value;
            let strays = || self.body.scope.locals.iter().filter(is_stray);
            let near = nearest(&name, strays().map(|other| &*other.name));
            if let Some(stray) = strays().find(|other| Some(&*other.name) == near)
                && let Some(span) = stray.first_store
            {
                let written = stray.name.clone();
                return (
                    respelt(NameError::AssignedAmiss { name, written }, stray, &local.name),
                    span,
                );
            }
            NameError::NeverAssigned { name }.word()
        } else if let Some(error) = self.main_variable(local) {
            return (error, read);
        } else {
            let constants =
                self.definitions.constants.iter().filter_map(|constant| constant.name.as_deref());
            let near =
                nearest(&name, self.body.scope.names().chain(constants).chain(["VRAI", "FAUX"]));
            let is_function = self.definitions.routine_ids.contains_key(&*fold(&name))
                || Builtin::named(&name).is_some_and(|it| !matches!(it.nature(), Nature::Drawing));
            let (nearest, is_indexed) = (near.map(str::to_owned), local.is_indexed_by_store);
            let error = NameError::UnknownName { name, nearest, is_function, is_indexed };
            match near.filter(|_| !self.is_given(local)) {
                Some(near) => respelt(error, local, near),
                None => error.word(),
            }
        };
        // A line that is wrong may be the one that was to give it.
        let is_open = !error.mends.iter().any(|mend| mend.is_sure) && self.module.errors.is_empty();
        let mend = is_open.then(|| self.first_value_for(local, read)).flatten();
        (error.mended_by(mend.unwrap_or_default()), read)
    }

    /// The error of a routine that takes a variable of the main program for its own.
    pub(super) fn main_variable(&self, local: &Local) -> Option<Diagnostic> {
        let header = self.body.routine.as_ref().map(|it| &it.header).filter(|it| !it.is_broken)?;
        self.definitions.main.find(&local.name)?;
        let error =
            NameError::MainVariable { name: local.name.clone(), routine: header.name.text.clone() };
        let mend = self.is_given(local).then(|| self.as_given()).flatten();
        let mend = mend.map_or_else(|| self.share(&local.name), |edit| vec![edit]);
        Some(error.word().mended_by(mend).offering(self.made_global(&local.name)))
    }

    fn first_value_for(&self, local: &Local, read: Span) -> Option<Vec<Edit>> {
        let name = &*local.name;
        let is_set_elsewhere = || {
            self.body.routine.is_none()
                && self
                    .users_of(name)
                    .iter()
                    .any(|&id| sharing::stores(&self.module.routines[id], name).0)
        };
        if self.is_given(local) {
            Some(vec![self.as_given()?])
        } else if local.origin == Origin::Declared && is_set_elsewhere() {
            Some(self.share(name))
        } else if local.is_indexed_by_store && local.origin == Origin::Undeclared {
            Some(vec![self.as_function(name).or_else(|| self.at_start(&format!("{name} ← []")))?])
        } else {
            self.as_result(local, read).or_else(|| Some(vec![self.as_answer(name, read)?]))
        }
    }

    /// `f(x) = 2 * x`, as in mathematics.
    fn as_function(&self, name: &str) -> Option<Edit> {
        let is_unknown = |argument: &ast::Expr| match &argument.kind {
            ExprKind::Name(own) => {
                let scope = &self.body.scope;
                scope.find(&own.text).is_some_and(|it| !scope.locals[it].has_value)
            }
            _ => false,
        };
        self.module.main.iter().find_map(|stmt| {
            let StmtKind::Assign(target, value) = &stmt.kind else { return None };
            let (own, arguments) = target.as_call()?;
            let [header, value] = [target, value].map(|it| self.sources.slice(it.span));
            (*own.text == *name && arguments.iter().all(is_unknown)).then(|| {
                Edit::new(
                    stmt.span,
                    format!("Fonction {header}\n    Retourner {value}\nFinFonction"),
                )
            })
        })
    }

    fn is_given(&self, local: &Local) -> bool {
        let is_set_first =
            local.first_store.zip(local.first_read).is_some_and(|(store, read)| store < read);
        self.text().given.contains(&fold(&local.name))
            && matches!(local.origin, Origin::Declared | Origin::Undeclared)
            && local.first_read.is_some()
            && (local.is_read_first || !is_set_first)
    }

    /// Makes parameters of what `Données` lists or, in the main program, reads it.
    fn as_given(&self) -> Option<Edit> {
        let mut names: Vec<&str> = Vec::new();
        for word in self.text().given.iter().take(limits::REPAIRED_TOKENS) {
            let is_meant = |local: &&Local| fold(&local.name) == *word && self.is_given(local);
            let local = self.body.scope.locals.iter().find(is_meant);
            names.extend(local.map(|it| &*it.name).filter(|name| !names.contains(name)));
        }
        match &self.body.routine {
            Some(routine) => Some(self.with_parameters(&routine.header, &names.join(", "))),
            None => self.at_start(&format!("Lire {}", names.join(", "))),
        }
    }

    /// Puts a statement before the first of this body that declares nothing.
    pub(super) fn at_start(&self, statement: &str) -> Option<Edit> {
        let acts = |stmt: &&Stmt| !stmt.defines() && !matches!(stmt.kind, StmtKind::Variables(_));
        let first = self.block().iter().filter(acts).map(|stmt| stmt.span).take(2).min()?;
        Some(Edit::before(self.sources.of(first), first.start, statement))
    }

    /// Lets the routine that it is handed to fill it.
    fn as_result(&self, local: &Local, read: Span) -> Option<Vec<Edit>> {
        let mut handed = None;
        ast::visit_exprs(self.block(), &mut |expr| {
            if let Some((callee, arguments)) = expr.as_call()
                && let Some(position) = arguments.iter().position(|argument| argument.span == read)
            {
                handed = self.routine_named(callee).map(|id| (id, position));
            }
        });
        let (routine, position) = handed.map(|(id, at)| (&self.definitions.routines[id], at))?;
        let parameter = routine.header.parameters.get(position)?;
        let (whole, part) = sharing::stores(routine, &parameter.name.text);
        // A type may stand before the name.
        let start =
            parameter.ty.iter().map(|ty| ty.span).fold(parameter.name.span, Span::min).start;
        let marked = ((whole || part) && parameter.passing == Passing::Copy)
            .then(|| Edit::insert(start, "var "));
        let created =
            (part && !whole).then(|| self.at_start(&format!("{} ← []", local.name))).flatten();
        Some(Vec::from_iter([marked?].into_iter().chain(created)))
    }

    /// Reads it after the question that names it, and that nothing answers.
    fn as_answer(&self, name: &str, read: Span) -> Option<Edit> {
        let names_it = |item: &ast::Expr| match &item.kind {
            ExprKind::Text(text) => {
                fold(text).split(|c: char| !c.is_alphanumeric()).any(|word| word == fold(name))
            }
            _ => false,
        };
        let is_question = |[asked, next]: &&[Stmt; 2]| {
            let StmtKind::Write { items, .. } = &asked.kind else { return false };
            !items.is_empty()
                && items.iter().all(names_it)
                && !matches!(next.kind, StmtKind::Read(_))
                && asked.span.end < read.start
        };
        let [asked, _] =
            self.block().array_windows().rfind(is_question).filter(|_| name.len() > 2)?;
        let source = self.sources.of(asked.span);
        let end = source.line_end(source.line_number(asked.span.end));
        Some(Edit::insert(end, format!("\n{}Lire {name}", source.margin(asked.span.start))))
    }
}
