//! Resolves assignments and `Lire`, as each is sometimes written as the other.

use super::Resolver;
use super::apply::Callee;
use super::place::is_a_name;
use super::scope::Origin;
use crate::base::diagnostic::{Doubt, Wording};
use crate::base::french::fold;
use crate::base::source::Span;
use crate::compile::ir::{Place, Stmt, StmtKind};
use crate::compile::symbols::Meaning;
use crate::syntax::Hint;
use crate::syntax::ast::{self, Expr, ExprKind, Name};
use crate::value::builtins::Builtin;
use crate::value::{Kind, Leaf};

impl Resolver<'_> {
    /// `Lire "Quel âge ?", âge` asks its question first.
    pub(super) fn input(&mut self, items: &[Expr], span: Span, out: &mut Vec<Stmt>) -> StmtKind {
        let asks =
            matches!(items, [Expr { kind: ExprKind::Text(text), .. }, _, ..] if !is_a_name(text));
        let (question, targets) = items.split_at(asks.into());
        self.ask(question, span, out);
        let kind = if self.are_texts(targets) { Kind::of(Leaf::Text) } else { Kind::ANY };
        StmtKind::Read(targets.iter().map(|target| self.input_target(target)).collect(), kind)
    }

    fn ask(&mut self, question: &[Expr], span: Span, out: &mut Vec<Stmt>) {
        if !question.is_empty() {
            out.push(Stmt {
                kind: StmtKind::Write { items: self.exprs(question), newline: true },
                span,
            });
        }
    }

    pub(super) fn assignment(
        &mut self,
        target: &Expr,
        value: &Expr,
        span: Span,
        out: &mut Vec<Stmt>,
    ) -> StmtKind {
        match self.idle_verb(target) {
            // `Lire ← âge`.
            Some((name, verb @ Hint::Input(_))) if self.is_variable_place(value) => {
                self.refer(name, Meaning::Word(verb));
                return StmtKind::Read(Box::new([self.target(value)]), Kind::ANY);
            }
            Some((name, Hint::Output)) if !matches!(value.kind, ExprKind::Boolean(_)) => {
                let error = Doubt::KeywordAssigned { written: name.text.to_string() }.word();
                let arrow = Span::new(target.span.end, value.span.start.max(target.span.end));
                self.report(error.replacing(arrow, " "), span)
            }
            _ => {}
        }
        // `n ← Lire(n)` asks no question.
        if let Some(([question], kind)) = self.input_call(value)
            && self.sources.slice(question.span) == self.sources.slice(target.span)
        {
            return StmtKind::Read(Box::new([self.target(target)]), kind);
        }
        self.store(|resolver| resolver.target(target), value, span, out)
    }

    /// Gives a place its value, which may be read as in `x ← Lire()`.
    pub(super) fn store(
        &mut self,
        place: impl FnOnce(&mut Self) -> Place,
        value: &Expr,
        span: Span,
        out: &mut Vec<Stmt>,
    ) -> StmtKind {
        if let Some((question, kind)) = self.input_call(value) {
            if let [file] = question
                && self.is_file(file)
            {
                let value = self.read_from(file, value, kind);
                return place(self).assigned(value);
            }
            self.ask(question, span, out);
            return StmtKind::Read(Box::new([place(self)]), kind);
        }
        let value = self.assigned_value(value);
        place(self).assigned(value)
    }

    /// The question and the type of `LireEntier("Combien ?")`, or of `Entier(Lire())`.
    fn input_call<'e>(&mut self, value: &'e Expr) -> Option<(&'e [Expr], Kind)> {
        let (callee, arguments, may_be_variable) = match &value.kind {
            ExprKind::Apply(callee, arguments) => {
                (&**callee, &arguments[..], !arguments.is_empty())
            }
            _ => (value, &[][..], true),
        };
        let ExprKind::Name(name) = &callee.kind else { return None };
        // Without brackets, `saisie` is more likely a variable that lacks its value.
        let is_noun = std::ptr::eq(callee, value) && !self.is_verb_of_input(name);
        if self.routine_named(name).is_some()
            || is_noun
            || (may_be_variable && self.is_variable(name))
        {
            return None;
        }
        if let Some(ty) = self.definitions.synonyms.hints(&name.text).find_map(as_input) {
            self.refer(name, Meaning::Word(Hint::Input(ty)));
            return Some((arguments, ty.map_or(Kind::ANY, Kind::of)));
        }
        let converted = match self.callee(name, arguments) {
            Callee::Builtin(Builtin::ToInteger) => Leaf::Integer,
            Callee::Builtin(Builtin::ToReal) => Leaf::Real,
            Callee::Builtin(Builtin::ToText) => Leaf::Text,
            _ => return None,
        };
        let [inner] = arguments else { return None };
        // `Entier(LireRéel())` must round, which no reading does.
        let (question, read) = self.input_call(inner)?;
        (read.leaf != Leaf::Real || converted == Leaf::Real)
            .then_some((question, Kind::of(converted)))
    }

    fn is_verb_of_input(&self, name: &Name) -> bool {
        self.verb(name) == Some(Hint::Input(None))
            && !self.definitions.constant_ids.contains_key(&name.text)
    }

    pub(super) fn is_variable(&self, name: &Name) -> bool {
        self.body.scope.find(&name.text).is_some() || self.definitions.has_variable(&name.text)
    }

    fn is_variable_place(&self, expr: &Expr) -> bool {
        let is_call = matches!(expr.kind, ExprKind::Apply(..));
        expr.root().is_some_and(|root| {
            !self.definitions.constant_ids.contains_key(&root.text)
                && (self.is_variable(root) || !is_call)
                && self.routine_named(root).is_none()
        })
    }

    /// A variable that is named `lire` or `écrire`, and that nothing declares or reads.
    fn idle_verb<'e>(&self, target: &'e Expr) -> Option<(&'e Name, Hint)> {
        let ExprKind::Name(name) = &target.kind else { return None };
        let verb = self.verb(name)?;
        let local = &self.body.scope.locals[self.body.scope.find(&name.text)?];
        let is_idle = local.origin == Origin::Undeclared
            && !self.body.verbs_in_use.contains(&fold(&name.text))
            && !(self.options.is_entry && self.body.routine.is_none());
        is_idle.then_some((name, verb))
    }

    fn verb(&self, name: &Name) -> Option<Hint> {
        let is_verb = |hint: &Hint| matches!(hint, Hint::Input(None) | Hint::Output);
        let mut hints = self.definitions.synonyms.hints(&name.text);
        hints.find(is_verb).filter(|_| self.definitions.synonyms.is_keyword(&name.text))
    }

    /// Notes the verbs that a body really uses as variables.
    pub(super) fn note_verbs(&mut self, block: &ast::Block) {
        let (mut assigned, mut read) = (false, Vec::new());
        ast::visit(block, &mut |stmt| {
            if let ast::StmtKind::Assign(Expr { kind: ExprKind::Name(name), .. }, _) = &stmt.kind {
                assigned |= self.verb(name).is_some();
            }
        });
        ast::visit(if assigned { block } else { &[] }, &mut |stmt| {
            let is_whole =
                matches!(stmt.kind, ast::StmtKind::Assign(Expr { kind: ExprKind::Name(_), .. }, _));
            for expr in stmt.kind.exprs().into_iter().skip(is_whole.into()) {
                expr.visit(&mut |expr| {
                    read.extend(expr.root().filter(|name| self.verb(name).is_some()))
                });
            }
        });
        self.body.verbs_in_use = read.into_iter().map(|name| fold(&name.text)).collect();
    }
}

fn as_input(hint: Hint) -> Option<Option<Leaf>> {
    if let Hint::Input(ty) = hint { Some(ty) } else { None }
}
