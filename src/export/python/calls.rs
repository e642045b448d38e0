//! Routines, their calls and their results.

use std::collections::HashSet;

use super::Translator;
use super::code::{Code, commas};
use super::declarations::{converts, is_pure};
use super::stores::Target;
use crate::base::french::{list, quote};
use crate::compile::ir::walk::{passed_by, var_places};
use crate::compile::ir::{
    Call, Expr, ExprKind, Parameter, Place, Slot, Stmt, StmtKind, Turns, walk,
};
use crate::value::builtins::Builtin;

impl<'p> Translator<'p> {
    pub(super) fn routine(&mut self, id: usize) {
        let (routine, body) = (&self.program.routines[id], Some(id));
        self.enter(body);
        self.page.floor = routine.header.start;
        self.page.reach(routine.header.start);
        let parameter = |slot: Slot| {
            let declared = routine.parameters[slot].ty.as_ref();
            let hint = self.annotation(declared, &self.types.variable(body, slot));
            Code::atom(format!("{}{hint}", self.variable(slot)))
        };
        let parameters = commas((0..routine.parameters.len()).map(parameter));
        let found = |rank: usize| self.types.results[id].get(rank).cloned().unwrap_or_default();
        let hints = Vec::from_iter(
            routine.results.iter().enumerate().map(|(rank, ty)| self.hint(ty.kind, &found(rank))),
        );
        let result = match &hints[..] {
            [] => String::new(),
            _ if !self.returned[id].is_empty() => " -> tuple".into(),
            [only] => format!(" -> {only}"),
            _ => format!(" -> tuple[{}]", hints.join(", ")),
        };
        self.page.line(format!("def {}({parameters}){result}:", self.globals.routines[id]));
        self.indented(self.closer(routine.header), |this| {
            let returned = this.returned_variables(id);
            if !returned.is_empty() {
                let names = list(returned.iter().map(|name| quote(&name.to_string())));
                this.page.remark(&format!(
                    "# Python n'a pas de « var » : on retourne {names} à l'appelant."
                ));
            }
            this.declare_globals();
            this.start_unset_variables();
            this.block(&routine.body);
            if !returned.is_empty() && !always_returns(&routine.body) {
                this.give_back(None);
            }
        });
    }

    fn returned_variables(&mut self, id: usize) -> Vec<Code> {
        self.returned[id].clone().into_iter().map(|slot| self.variable(slot)).collect()
    }

    /// Sets the variables that are passed, returned or named before they surely have a value.
    pub(super) fn start_unset_variables(&mut self) {
        let parameters = self.types.body.map_or(0, |id| self.program.routines[id].parameters.len());
        let mut missing = Vec::new();
        let (block, variables) =
            (self.program.block_of(self.types.body), self.program.variables_of(self.types.body));
        find_unset(block, (0..parameters).collect(), &mut missing);
        // One that an earlier turn of a loop sets would seem undefined to a checker.
        let mut stored = HashSet::<Slot>::from_iter(0..parameters);
        walk::visit(block, &mut |stmt| {
            let is_last = matches!(&stmt.kind, StmtKind::Loop(it)
                if matches!(it.turns, Turns::Repeat { .. }));
            stored.extend(stmt.targets().iter().map(|place| place.slot));
            for expr in if is_last { Vec::new() } else { stmt.exprs() } {
                expr.visit(&mut |expr| {
                    if let ExprKind::Local(slot) = expr.kind
                        && variables[slot].name.is_some()
                        && !stored.contains(&slot)
                        && !missing.contains(&slot)
                    {
                        missing.push(slot)
                    }
                });
            }
            if let StmtKind::Declare(slot, Some(_)) = stmt.kind {
                stored.insert(slot);
            }
        });
        if self.types.body.is_none() && !self.globals.variables.is_empty() {
            missing.extend(self.passed_globals());
        }
        for slot in missing {
            let name = self.variable(slot);
            self.page.line(format!("{name} = {}", self.unset));
        }
    }

    fn gives_result(&self, id: usize) -> bool {
        let mut found = false;
        walk::visit(&self.program.routines[id].body, &mut |stmt| {
            found |= matches!(stmt.kind, StmtKind::Return(Some(_)) | StmtKind::Yield(_))
        });
        found
    }

    pub(super) fn give_back(&mut self, value: Option<&'p Expr>) {
        let id = self.types.body.unwrap_or_default();
        let declared = &self.program.routines[id].results;
        let mut result = value.map(|value| match (value.calls(Builtin::Several), &**declared) {
            (Some(values), _) => {
                let codes = self.operands(values).into_iter().zip(values).enumerate();
                let converted =
                    |(rank, (code, it))| self.converted_expr(code, it, declared.get(rank));
                Code::tuple(codes.map(converted))
            }
            (_, [_, _, ..]) => {
                let (code, types) = (self.expr(value), self.types.several(value));
                if !types.iter().zip(declared).any(|(ty, to)| converts(ty, to.kind)) {
                    return code;
                }
                let results = self.kept("resultats", &code);
                Code::tuple(types.iter().enumerate().map(|(rank, ty)| {
                    self.converted(results.index(rank), ty, declared.get(rank), value.span)
                }))
            }
            _ => {
                let code = self.expr(value);
                self.converted_expr(code, value, declared.first())
            }
        });
        let returned = self.returned_variables(id);
        if !returned.is_empty() {
            result = result.or_else(|| self.gives_result(id).then(|| Code::atom("None")));
            result = Some(Code::tuple(result.into_iter().chain(returned)));
        }
        self.page.line(result.map_or("return".into(), |result| format!("return {result}")));
    }

    pub(super) fn call_for_value(&mut self, call: &'p Call) -> Code {
        if self.returned[call.routine].is_empty() {
            return self.plain_call(call);
        }
        let result = Code::atom(self.names.invent("resultat"));
        self.returning_call(call, result.clone());
        result
    }

    pub(super) fn call_alone(&mut self, call: &'p Call) {
        if !self.returned[call.routine].is_empty() {
            return self.returning_call(call, Code::atom("_"));
        }
        let code = self.plain_call(call);
        self.page.line(code.to_string());
    }

    fn plain_call(&mut self, call: &'p Call) -> Code {
        let codes = self.operands(&call.arguments);
        self.applied(call, codes)
    }

    fn applied(&mut self, call: &'p Call, codes: Vec<Code>) -> Code {
        let parameters = &self.program.routines[call.routine].parameters;
        let arguments = codes.into_iter().zip(&call.arguments).zip(parameters);
        let converted =
            |((code, it), to): (_, &Parameter)| self.converted_expr(code, it, to.ty.as_ref());
        let arguments = Vec::from_iter(arguments.map(converted));
        Code::call(&self.globals.routines[call.routine], arguments)
    }

    /// The call as a statement, which stores its result, then its `var` parameters.
    pub(super) fn returning_call(&mut self, call: &'p Call, result: Code) {
        let (changing, returned) =
            (passed_by(&call.arguments), self.returned[call.routine].clone());
        let needs_lines =
            |it: &Expr| self.needs_lines(it) || (it.var_place().is_some() && !is_pure(it));
        let last_with_lines = call.arguments.iter().rposition(needs_lines).unwrap_or(0);
        // An index that is pinned later must see what such an argument changes.
        let last_passing_var =
            call.arguments.iter().rposition(|it| it.var_place().is_none() && it.passes_var());
        let (mut codes, mut targets, mut types) = (Vec::new(), Vec::new(), Vec::new());

        for (slot, argument) in call.arguments.iter().enumerate() {
            let code = match argument.var_place() {
                Some(place) if returned.contains(&slot) => {
                    let exists = !may_shorten(&call.arguments, place);
                    let target = Target { exists, ..self.pinned(place, &changing) };
                    let code = self.path(place, &target.indices);
                    targets.push(target);
                    types.push(self.types.variable(Some(call.routine), slot));
                    self.copied(code, argument)
                }
                _ => self.expr(argument),
            };
            let is_kept = (slot < last_with_lines || Some(slot) <= last_passing_var)
                && argument.literal().is_none();
            codes.push(if is_kept { self.kept("valeur", &code) } else { code });
        }
        let code = self.applied(call, codes);
        self.store_all(self.gives_result(call.routine).then_some(result), &targets, &code, &types);
    }
}

fn always_returns(block: &[Stmt]) -> bool {
    block.last().is_some_and(|last| match &last.kind {
        StmtKind::Return(_) | StmtKind::Yield(_) => true,
        StmtKind::If { .. } | StmtKind::Switch(_) => {
            last.blocks().into_iter().all(|it| always_returns(it))
        }
        _ => false,
    })
}

/// Finds the variables that are passed or returned where they may not be `set` yet.
fn find_unset(block: &[Stmt], mut set: HashSet<Slot>, missing: &mut Vec<Slot>) -> HashSet<Slot> {
    for stmt in block {
        let arguments = stmt.calls().into_iter().flat_map(|call| &call.arguments);
        let wholes = arguments.filter_map(Expr::var_place).filter(|place| place.path.is_empty());
        let mut needed = Vec::from_iter(wholes.map(|place| place.slot));
        if let StmtKind::Yield(Expr { kind: ExprKind::Local(slot), .. }) = stmt.kind {
            needed.push(slot);
        }
        for slot in needed {
            if !set.contains(&slot) && !missing.contains(&slot) {
                missing.push(slot);
            }
        }
        let own = stmt.targets().iter().map(|place| place.slot);
        match &stmt.kind {
            StmtKind::Declare(slot, Some(ty)) if ty.kind.is_created_by_declaration() => {
                _ = set.insert(*slot)
            }
            StmtKind::Loop(repeated) => {
                _ = find_unset(&repeated.body, set.iter().copied().chain(own).collect(), missing)
            }
            _ => {
                let branches =
                    stmt.blocks().into_iter().map(|it| find_unset(it, set.clone(), missing));
                let in_all = branches.reduce(|all, next| &all & &next).unwrap_or_default();
                set.extend(own.chain(in_all));
            }
        }
    }
    set
}

/// Whether a `var` argument is an array that holds the place, which may then lie past its end.
fn may_shorten(arguments: &[Expr], place: &Place) -> bool {
    var_places(arguments).iter().any(|it| it.slot == place.slot && it.path.len() < place.path.len())
}
