//! The edits that hand a variable of the main program to the routines that take it for theirs.

use std::collections::{BTreeSet, HashMap};

use super::Resolver;
use super::scope::assigned_names;
use crate::base::diagnostic::Edit;
use crate::base::french::fold;
use crate::base::limits;
use crate::base::source::Span;
use crate::syntax::ast::{self, Declaration, Expr, ExprKind, Header, Passing, Routine, StmtKind};

fn has_name(declarations: &[Declaration], name: &str) -> bool {
    declarations.iter().any(|declaration| fold(&declaration.name.text) == fold(name))
}

fn assigns(stmt: &StmtKind, name: &str) -> bool {
    assigned_names(stmt).iter().any(|own| *own.text == *name)
}

fn is_named(expr: &Expr, name: &str) -> bool {
    matches!(&expr.kind, ExprKind::Name(own) if *own.text == *name)
}

fn has_declaration(routine: &Routine, is_wanted: impl Fn(&Declaration) -> bool) -> bool {
    let mut found = false;
    ast::visit(&routine.body, &mut |stmt| {
        if let StmtKind::Variables(declared) | StmtKind::Constants(declared) = &stmt.kind {
            found |= declared.iter().any(&is_wanted);
        }
    });
    found
}

fn declares(routine: &Routine, name: &str) -> bool {
    has_declaration(routine, |it| fold(&it.name.text) == fold(name))
}

/// Whether a routine hides the global variable that is spelt exactly so.
pub fn declares_its_own(routine: &Routine, name: &str) -> bool {
    has_declaration(routine, |it| !it.is_global && *it.name.text == *name)
}

fn counts_with(routine: &Routine, name: &str) -> bool {
    let mut found = false;
    ast::visit(&routine.body, &mut |stmt| {
        found |= matches!(stmt.kind, StmtKind::Loop(..)) && assigns(&stmt.kind, name);
    });
    found
}

/// Whether a routine gives a variable a value before it looks at it.
fn sets_first(routine: &Routine, name: &str) -> bool {
    let (mut first_set, mut uses) = (None, Vec::new());
    ast::visit(&routine.body, &mut |stmt| {
        let sets = assigns(&stmt.kind, name);
        first_set =
            first_set.or((sets && !matches!(stmt.kind, StmtKind::Update(..))).then_some(stmt.span));
    });
    ast::visit_exprs(&routine.body, &mut |expr| {
        uses.extend(is_named(expr, name).then_some(expr.span));
    });
    first_set.is_some_and(|set: Span| uses.iter().filter(|it| it.start < set.end).count() <= 1)
}

/// Whether a routine stores into all of a variable, and whether into a cell or a field of it.
pub fn stores(routine: &Routine, name: &str) -> (bool, bool) {
    let (mut whole, mut part) = (false, false);
    ast::visit(&routine.body, &mut |stmt| {
        let is_whole = assigns(&stmt.kind, name);
        let mut roots = stmt.kind.targets().iter().filter_map(Expr::root);
        (whole, part) =
            (whole || is_whole, part || (!is_whole && roots.any(|it| *it.text == *name)));
    });
    (whole, part)
}

impl Resolver<'_> {
    /// The routines that use a name which is neither a parameter nor a declared variable of theirs.
    pub(super) fn users_of(&self, name: &str) -> BTreeSet<usize> {
        let is_user = |routine: &Routine| {
            let mut is_used = false;
            ast::visit_exprs(&routine.body, &mut |expr| {
                is_used |= is_named(expr, name);
            });
            is_used && !has_name(&routine.header.parameters, name) && !declares(routine, name)
        };
        (0..self.module.routines.len()).filter(|&id| is_user(&self.module.routines[id])).collect()
    }

    /// Gives one more parameter to those routines and to their callers, and an argument to each
    /// of their calls. There is no edit if one of them may have its own variable by that name.
    pub(super) fn share(&self, name: &str) -> Vec<Edit> {
        let (routines, calls) = (&self.module.routines, self.call_sites());
        let mut is_declared = false;
        ast::visit(&self.module.main, &mut |stmt| {
            is_declared |= matches!(&stmt.kind, StmtKind::Variables(all) if has_name(all, name));
        });
        // In Pascal, a procedure sets the variables that the main program declares.
        let has_its_own = |routine: &Routine| {
            has_name(&routine.header.parameters, name)
                || declares(routine, name)
                || counts_with(routine, name)
                || (sets_first(routine, name) && (!is_declared || routine.header.is_function))
        };
        let mut sharing = self.users_of(name);
        sharing.retain(|&id| !has_its_own(&routines[id]));
        let mut size = 0;
        while size != sharing.len() && sharing.len() <= limits::SHARING_ROUTINES {
            size = sharing.len();
            let calls = calls.iter().filter(|call| sharing.contains(&call.1));
            sharing.extend(Vec::from_iter(calls.filter_map(|call| call.0)));
        }
        if !self.module.errors.is_empty()
            || size != sharing.len()
            || sharing.iter().any(|&id| has_its_own(&routines[id]))
        {
            return Vec::new();
        }
        // A built-in or another routine may change what it is handed.
        let is_changed = sharing.iter().any(|&id| stores(&routines[id], name) != (false, false))
            || self.is_handed_over(&sharing, name);
        let parameter = format!("{}{name}", if is_changed { "var " } else { "" });
        let headers =
            sharing.iter().map(|&id| self.with_parameters(&routines[id].header, &parameter));
        let arguments = calls.iter().filter(|call| sharing.contains(&call.1)).map(|&(.., call)| {
            match &call.kind {
                ExprKind::Apply(_, arguments) if let Some(last) = arguments.last() => {
                    Edit::insert(last.span.end, format!(", {name}"))
                }
                ExprKind::Apply(callee, _) => {
                    Edit::insert(self.closing(callee.span, call.span), name)
                }
                _ => Edit::insert(call.span.end, format!("({name})")),
            }
        });
        headers.chain(arguments).collect()
    }

    fn is_handed_over(&self, routines: &BTreeSet<usize>, name: &str) -> bool {
        let mut found = false;
        for &id in routines {
            ast::visit_exprs(&self.module.routines[id].body, &mut |expr| {
                let Some((callee, arguments)) = expr.as_call() else { return };
                let may_change = self.routine_named(callee).is_some()
                    || self.builtin_named(callee).is_some_and(|it| it.change().is_some());
                found |= may_change
                    && arguments.iter().filter_map(Expr::root).any(|it| *it.text == *name);
            });
        }
        found
    }

    /// Each call of a routine of this text: its caller unless that is the main program, its
    /// callee, and the call.
    fn call_sites(&self) -> Vec<(Option<usize>, usize, &Expr)> {
        let (routines, mut calls) = (&self.module.routines, Vec::new());
        // Of two routines with one name, the first is the one that is called.
        let ids: HashMap<String, usize> = routines
            .iter()
            .enumerate()
            .rev()
            .map(|(id, it)| (fold(&it.header.name.text), id))
            .collect();
        let bodies = routines.iter().enumerate().map(|(id, routine)| (Some(id), &routine.body));
        for (caller, body) in bodies.chain([(None, &self.module.main)]) {
            let mut last_callee = Span::default();
            ast::visit_exprs(body, &mut |expr| {
                let Some((name, _)) = expr.as_call().filter(|it| it.0.span != last_callee) else {
                    return;
                };
                last_callee = name.span;
                let Some(&id) = ids.get(&fold(&name.text)) else { return };
                let is_bare_call = routines[id].header.parameters.is_empty() && caller != Some(id);
                if is_bare_call || matches!(expr.kind, ExprKind::Apply(..)) {
                    calls.push((caller, id, expr));
                }
            });
        }
        calls
    }

    pub(super) fn with_parameters(&self, header: &Header, more: &str) -> Edit {
        let after = self.sources.slice(Span::new(header.name.span.end, header.span.end));
        if !after.trim_start().starts_with('(') {
            return Edit::insert(header.name.span.end, format!("({more})"));
        }
        // A comma would extend a type or a mode to them.
        let is_plain = |it: &Declaration| it.ty.is_none() && it.passing == Passing::Copy;
        let separator = match &header.parameters[..] {
            [] => "",
            all if all.iter().all(is_plain) => ", ",
            _ => " ; ",
        };
        Edit::insert(self.closing(header.name.span, header.span), format!("{separator}{more}"))
    }

    /// The offset of the bracket that closes the list after `name`.
    fn closing(&self, name: Span, whole: Span) -> u32 {
        let mut depth = 0;
        let length = self.sources.slice(Span::new(name.end, whole.end)).find(|sign| {
            depth += i32::from(sign == '(') - i32::from(sign == ')');
            sign == ')' && depth == 0
        });
        length.map_or(whole.end, |length| name.end + length as u32)
    }
}
