//! Turns a session back into a program, for `:enregistrer`.
//!
//! A file defines each name once and has no expression alone on a line, so the entries cannot
//! simply be put end to end: the last definitions come first, then the statements that succeeded.

use std::fmt::Write;
use std::rc::Rc;

use crate::base::limits;
use crate::base::source::{Sources, Span};
use crate::compile::ir::{self, Program};
use crate::compile::session::{Mode, Session};
use crate::syntax::ast::{self, ExprKind, Module, StmtKind};
use crate::syntax::conf::ALL_GLOBAL;
use crate::value::builtins::Builtin;

#[derive(Clone, Default)]
pub struct Transcript {
    /// The constants and the types: the names that each piece of text defines, and that text.
    definitions: Vec<(Vec<Rc<str>>, String)>,
    statements: Vec<String>,
    steps: u64,
}

impl Transcript {
    pub fn add(
        &mut self,
        module: &Module,
        program: &Program,
        mode: Mode,
        steps: u64,
        sources: &Sources,
    ) {
        let Some(first) = module.main.first() else { return };
        self.steps += steps + 1;
        // What to put in the place of each piece that does not stay as it is.
        let removed =
            module.routines.iter().map(|routine| routine.span).chain(module.frame.clone());
        let mut edits = Vec::from_iter(removed.map(|span| (span, String::new())));
        for stmt in &module.main {
            let from = |name: &Span| sources.slice(name.to(stmt.span));
            let is_open =
                |it: &Rc<ir::Constant>| !it.is_closed && stmt.span.contains(it.value.span);
            let (names, text) = match &stmt.kind {
                // A constant that reads a variable must stay after that variable is set.
                StmtKind::Constants(constants) if !program.constants.iter().any(is_open) => (
                    constants.iter().map(|constant| constant.name.text.clone()).collect(),
                    format!("Constante {}", from(&constants[0].name.span)),
                ),
                StmtKind::Alias(name, _) => {
                    (vec![name.text.clone()], format!("Type {}", from(&name.span)))
                }
                StmtKind::Record(name, _) => {
                    (vec![name.text.clone()], sources.slice(stmt.span).into())
                }
                _ => continue,
            };
            self.definitions
                .retain(|(earlier, _)| !earlier.iter().all(|name| names.contains(name)));
            self.definitions.push((names, text));
            edits.push((stmt.span, String::new()));
        }
        // `Écrire` takes one value from each of its items.
        let gives_one = |call: &ir::Call| {
            let (routine, mut gives_several) = (&program.routines[call.routine], false);
            ir::walk::visit(&routine.body, &mut |stmt| {
                if let ir::StmtKind::Return(Some(value)) = &stmt.kind {
                    gives_several |= value.calls(Builtin::Several).is_some();
                }
            });
            routine.is_function && !gives_several
        };
        for stmt in &program.main {
            if let ir::StmtKind::Show(expr) = &stmt.kind
                && !matches!(&expr.kind, ir::ExprKind::Call(call) if !gives_one(call))
            {
                edits.push((Span::new(stmt.span.start, stmt.span.start), "Écrire ".into()));
            }
        }
        // After `Écrire`, the comma of `3,5` could part two values.
        for stmt in module.main.iter().filter(|stmt| matches!(stmt.kind, StmtKind::Alone(_))) {
            ast::visit_exprs(std::slice::from_ref(stmt), &mut |expr| {
                if let ExprKind::Number(digits) = expr.kind {
                    edits.push((digits, sources.slice(digits).replace(',', ".")));
                }
            });
        }
        if mode != Mode::Definitions {
            self.statements.push(edited(sources, sources.in_program(first.span), edits));
        }
    }

    pub fn program(&self, session: &Session) -> String {
        let mut header = String::new();
        if self.steps > limits::DEFAULT_BUDGET {
            let _ = writeln!(header, "//@ budget : {}", self.steps.next_multiple_of(1_000));
        }
        if session.settings.from_zero || session.counts_from_zero {
            header.push_str("//@ indices : 0\n");
        }
        header.extend(session.makes_globals.then(|| format!("{ALL_GLOBAL}\n")));
        header.extend(session.notation.map(|notation| notation.directive() + "\n"));
        for synonym in &session.definitions.synonyms.list {
            let _ = writeln!(header, "{synonym}");
        }
        let definitions = joined(self.definitions.iter().map(|(_, text)| text.as_str()), "\n");
        let statements = joined(self.statements.iter().map(String::as_str), "\n");
        let routines = session.definitions.routines().iter();
        let routines = routines.map(|routine| session.sources.slice(routine.span));
        let parts = [header.trim_end(), &definitions].into_iter().chain(routines);
        joined(parts.chain([statements.as_str()]), "\n\n") + "\n"
    }
}

/// Joins the texts that are not empty.
fn joined<'t>(texts: impl Iterator<Item = &'t str>, separator: &str) -> String {
    Vec::from_iter(texts.filter(|text| !text.is_empty())).join(separator)
}

/// The source that holds `place`, with the edits made, and without its directives or empty lines.
fn edited(sources: &Sources, place: Span, mut edits: Vec<(Span, String)>) -> String {
    let source = sources.of(place);
    edits.retain(|(span, _)| sources.of(*span).base == source.base);
    edits.sort();
    let text = source.edited(edits.iter().map(|(span, text)| (*span, text.as_str())));
    let is_kept = |line: &&str| !line.trim_start().starts_with("//@") && !line.trim().is_empty();
    joined(text.lines().filter(is_kept), "\n")
}
