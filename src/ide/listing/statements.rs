//! Writes statements and blocks.

use super::expressions::Level;
use super::{Class, Role, Writer};
use crate::base::source::Span;
use crate::compile::symbols::{Meaning, Symbol, SymbolKind};
use crate::syntax::Hint;
use crate::syntax::ast::{Block, Condition, Expr, ExprKind, Label, Loop, Operator, Stmt, StmtKind};
use crate::value::Comparison;
use crate::value::builtins::Builtin;
use crate::value::builtins::Nature;

impl Writer<'_> {
    pub(super) fn block(&mut self, block: &[Stmt]) {
        self.depth += 1;
        block.iter().for_each(|stmt| self.statement(stmt));
    }

    pub(super) fn statement(&mut self, stmt: &Stmt) {
        let is_moved = self.module.is_in_a_table(stmt);
        let span = if is_moved { Span::new(self.reached, self.reached) } else { stmt.span };
        match &stmt.kind {
            StmtKind::Assign(target, value) => self.assignment(target, value, span),
            StmtKind::AssignSeveral(targets, values) => {
                self.start(Role::Action, span).places(targets).link("←").list(values);
            }
            StmtKind::Update(target, operator, operand) => {
                self.start(Role::Action, span).place(target);
                match self.symbols.single_targets.contains(&target.span) {
                    true => self.link(&format!("{}=", operator.sign())).bare(operand),
                    false => {
                        self.link("←").binary(Operator::Arithmetic(*operator), target, operand)
                    }
                };
            }
            StmtKind::Alone(expr) => {
                let is_call = self.symbols.kind(self.meaning(expr)) == Some(SymbolKind::Routine);
                let role = match self.meaning(expr) {
                    _ if is_call => Role::Call,
                    Meaning::Builtin(it) if it.nature() == Nature::Drawing => Role::InputOutput,
                    Meaning::Builtin(Builtin::ReadLine | Builtin::WriteLine) => Role::InputOutput,
                    _ => Role::Action,
                };
                self.start(role, span);
                match &expr.kind {
                    ExprKind::Name(_) if role == Role::InputOutput => {
                        self.bare(expr).arguments(&[])
                    }
                    ExprKind::Name(name) => self.push(Class::Function, &name.text).arguments(&[]),
                    _ => self.bare(expr),
                };
            }
            StmtKind::Read(items) => {
                let asks = matches!(items[0].kind, ExprKind::Text(_));
                let (question, targets) = items.split_at(asks.into());
                self.read(question, targets, span);
            }
            StmtKind::Write { items, newline } => self.write(items, *newline, span),
            StmtKind::Return(values) => {
                self.start(Role::Return, span).verb(["Retourner", "Renvoyer"]).after_space(values);
            }
            StmtKind::Command(command, values) => {
                let role = if command.row().prints { Role::InputOutput } else { Role::Action };
                self.start(role, span).keyword(command.row().word).after_space(values);
            }
            StmtKind::Break => {
                // At the end of every case, the short word is refused.
                let names_loop = self.source.slice(span).to_lowercase().contains("boucle");
                self.start(Role::Break, span).keyword(if names_loop {
                    "Sortir de la boucle"
                } else {
                    "Sortir"
                });
            }
            StmtKind::If { branches, otherwise } => self.test(branches, otherwise, span),
            StmtKind::Switch { subject, cases, otherwise } => {
                self.switch(subject, cases, otherwise, span)
            }
            StmtKind::Loop(turns, body, closer) => self.repetition(turns, body, span, *closer),
            StmtKind::Variables(variables) => self.declarations(Some("Variable"), variables, span),
            StmtKind::Constants(constants) => self.declarations(Some("Constante"), constants, span),
            StmtKind::Alias(name, ty) => {
                self.start(Role::Declaration, span).keyword("Type").space();
                self.push(Class::Function, &name.text).link("=").ty(ty);
            }
            StmtKind::Record(name, fields) => self.record(name, fields, span),
        }
    }

    /// The first of these spellings that no routine of the program hides.
    fn verb<const N: usize>(&mut self, spellings: [&str; N]) -> &mut Self {
        let is_routine = |symbol: &Symbol| symbol.kind == SymbolKind::Routine;
        let free = spellings.into_iter().find(|verb| !self.names.any(verb, is_routine));
        self.keyword(free.unwrap_or(spellings[0]))
    }

    fn after_space(&mut self, items: &[Expr]) -> &mut Self {
        if items.is_empty() { self } else { self.space().list(items) }
    }

    fn places(&mut self, places: &[Expr]) -> &mut Self {
        for (index, place) in places.iter().enumerate() {
            if index > 0 {
                self.sign(",").space();
            }
            self.place(place);
        }
        self
    }

    fn write(&mut self, items: &[Expr], newline: bool, span: Span) {
        self.start(Role::InputOutput, span);
        match newline && self.tells_line_ends && self.symbols.file_uses.contains(&span) {
            true => self.keyword("Écrire_nl"),
            false => self.verb(["Écrire", "Afficher", "Imprimer"]),
        };
        match self.symbols.file_uses.contains(&span) {
            true => self.arguments(items),
            false => self.after_space(items),
        };
        if !newline {
            self.space().keyword("sans retour");
        }
    }

    fn read(&mut self, question: &[Expr], targets: &[Expr], span: Span) {
        if !question.is_empty() {
            self.write(question, true, span);
        }
        self.start(Role::InputOutput, span).verb(["Lire", "Saisir", "Entrer"]);
        match self.symbols.file_uses.contains(&span) {
            true => self.sign("(").places(targets).sign(")"),
            false => self.space().places(targets),
        };
    }

    fn assignment(&mut self, target: &Expr, value: &Expr, span: Span) {
        const READ: Meaning = Meaning::Word(Hint::Input(None));
        match (self.meaning(value), &value.kind) {
            // `Lire ← x`.
            _ if self.meaning(target) == READ => self.read(&[], std::slice::from_ref(value), span),
            (READ, kind) if !self.symbols.file_uses.contains(&value.span) => {
                let question =
                    if let ExprKind::Apply(_, question) = kind { &question[..] } else { &[] };
                // `n ← Lire(n)` asks no question.
                let text = |expr: &Expr| self.source.slice(expr.span);
                let is_echo = matches!(question, [only] if text(only) == text(target));
                self.read(if is_echo { &[] } else { question }, std::slice::from_ref(target), span)
            }
            (_, ExprKind::Builtin(builtin, sizes)) if *builtin == Builtin::Resize => {
                self.start(Role::Action, span).keyword("Redim").space();
                self.place(target).arguments(&sizes[1..]);
            }
            _ => {
                let mut reads = false;
                value.visit(&mut |it| {
                    reads |= matches!(self.meaning(it), Meaning::Word(Hint::Input(_)))
                });
                self.start(if reads { Role::InputOutput } else { Role::Action }, span);
                self.place(target).link("←").bare(value);
            }
        }
    }

    /// The later branches of the block whose header is at `span`, and its closer.
    pub(super) fn dividers(&self, span: Span) -> (Vec<Span>, Span) {
        let mut branches = self.module.dividers.get(&span.start).cloned().unwrap_or_default();
        let closer = branches.pop().unwrap_or(span);
        (branches, closer)
    }

    fn test(&mut self, branches: &[(Condition, Block)], otherwise: &Block, span: Span) {
        let (dividers, closer) = self.dividers(span);
        for (index, (condition, block)) in branches.iter().enumerate() {
            match index {
                0 => self.start(Role::If, span).keyword("Si"),
                _ => self.divide(Role::ElseIf, condition.span).keyword("SinonSi"),
            };
            self.space().bare(&condition.expr).space().keyword("Alors").block(block);
        }
        if let Some(&divider) = dividers.get(branches.len() - 1) {
            self.divide(Role::Else, divider).keyword("Sinon").block(otherwise);
        }
        self.divide(Role::Close, closer).keyword("FinSi");
    }

    fn switch(
        &mut self,
        subject: &Expr,
        cases: &[(Vec<Label>, Block)],
        otherwise: &Block,
        span: Span,
    ) {
        let (dividers, closer) = self.dividers(span);
        self.start(Role::Switch, span).keyword("Selon");
        // Without a subject, each case is a condition.
        if subject.span.start > span.start {
            self.space().bare(subject);
        }
        self.depth += 1;
        for (index, &divider) in dividers.iter().enumerate() {
            let role = if index < cases.len() { Role::Case } else { Role::Else };
            if index == 0 {
                self.start(role, divider)
            } else {
                self.divide(role, divider)
            };
            match cases.get(index) {
                Some((labels, block)) => {
                    self.keyword("Cas").labels(labels).space().sign(":").block(block)
                }
                None => self.keyword("Sinon").block(otherwise),
            }
        }
        if !dividers.is_empty() {
            self.remarks_before(closer.start);
            self.depth -= 1;
        }
        self.divide(Role::Close, closer).keyword("FinSelon");
    }

    fn labels(&mut self, labels: &[Label]) -> &mut Self {
        for (index, Label { comparison, value, up_to }) in labels.iter().enumerate() {
            if index > 0 {
                self.sign(",");
            }
            match comparison {
                Comparison::Equal => self.space().operand(value, Level::Or),
                _ => self.link(comparison.sign()).operand(value, Level::Join),
            };
            if let Some(high) = up_to {
                self.sign("..").operand(high, Level::Or);
            }
        }
        self
    }

    fn repetition(&mut self, turns: &Loop, body: &Block, span: Span, closer: Span) {
        let word = match turns {
            Loop::Count { counter, from, to, step } => {
                self.start(Role::For, span)
                    .keyword("Pour")
                    .space()
                    .push(Class::Name, &counter.text);
                self.link("de").bare(from).link("à").bare(to);
                step.iter().for_each(|step| _ = self.link("pas").bare(step));
                "FinPour"
            }
            Loop::Each { element, over } => {
                self.start(Role::For, span).keyword("Pour").link("chaque");
                self.push(Class::Name, &element.text).link("dans").bare(over);
                "FinPour"
            }
            Loop::While(condition) => {
                self.start(Role::While, span).keyword("TantQue").space().bare(&condition.expr);
                "FinTantQue"
            }
            Loop::Repeat { condition, goes_on_if } => {
                self.start(Role::Repeat, span).keyword("Répéter").block(body);
                self.divide(Role::Until, closer).keyword("Jusqu'à").space();
                match (&condition.expr.kind, goes_on_if) {
                    (_, false) => self.bare(&condition.expr),
                    (ExprKind::Not(opposite), true) => self.bare(opposite),
                    (ExprKind::Binary(Operator::Comparison(test), left, right), true) => {
                        self.binary(Operator::Comparison(test.opposite()), left, right)
                    }
                    _ => self.keyword("NON").space().sign("(").bare(&condition.expr).sign(")"),
                };
                return;
            }
        };
        // The third part of a `Pour`, which is written in its header, comes after all the rest.
        let (body, advance) = body.split_at(
            body.len() - usize::from(body.last().is_some_and(|it| span.contains(it.span))),
        );
        self.space().keyword("Faire").block(body);
        self.remarks_before(closer.start);
        advance.iter().for_each(|stmt| self.statement(stmt));
        self.divide(Role::Close, closer).keyword(word);
    }
}
