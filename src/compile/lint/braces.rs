//! `{}`, which is an array, in a program that seems to take it for a dictionary.

use std::collections::HashSet;

use crate::base::diagnostic::{Diagnostic, Doubt, Wording};
use crate::base::source::Sources;
use crate::compile::ir::{ExprKind, Program, walk};
use crate::value::builtins::Builtin;

/// The sign is `k dans d` beside `d[k] ← …`. `start` is where the new text starts.
pub fn check(program: &Program, sources: &Sources, start: u32) -> Option<Diagnostic> {
    let has_keys = |body| {
        let (mut searched, mut stored) = (HashSet::new(), HashSet::new());
        walk::visit(body, &mut |stmt| {
            for place in stmt.targets() {
                let key = place.indices().next();
                stored.extend(key.map(|key| (place.slot, sources.slice(key.span))));
            }
            for expr in stmt.exprs() {
                expr.visit(&mut |expr| {
                    if let Some([key, among]) = expr.calls(Builtin::Contains)
                        && let ExprKind::Local(slot) = among.kind
                    {
                        searched.insert((slot, sources.slice(key.span)));
                    }
                });
            }
        });
        !searched.is_disjoint(&stored)
    };
    let mut braces = None;
    program.visit_exprs(&mut |expr| {
        let is_empty = matches!(&expr.kind, ExprKind::Array(items) if items.is_empty());
        if is_empty && expr.span.start >= start && sources.slice(expr.span).starts_with('{') {
            braces.get_or_insert(expr.span);
        }
    });
    let braces = braces?;
    program
        .bodies()
        .any(|body| has_keys(body))
        .then(|| Doubt::EmptyBraces.at(braces).read_as(["Dictionnaire()", "[]"].map(String::from)))
}
