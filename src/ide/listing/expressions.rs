//! Writes expressions, with their author's parentheses and line breaks.

use super::{Class, Writer};
use crate::base::french::fold;
use crate::base::source::Span;
use crate::compile::symbols::{Meaning, Symbol, SymbolKind};
use crate::syntax::Hint;
use crate::syntax::ast::{Expr, ExprKind, Name, Operator};
use crate::value::Arithmetic;
use crate::value::builtins::{Builtin, Nature};

/// From the loosest to the tightest.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Level {
    Or,
    And,
    Not,
    Comparison,
    Join,
    Sum,
    Product,
    Signed,
    Term,
}

/// Its sign, its level, and the loosest that its two operands may have.
fn syntax(operator: Operator) -> (&'static str, Level, [Level; 2]) {
    use Level::*;
    match operator {
        Operator::Or => ("OU", Or, [Or, And]),
        Operator::Xor => ("XOU", Or, [Or, And]),
        Operator::And => ("ET", And, [And, Not]),
        Operator::In => ("dans", Comparison, [Join, Join]),
        Operator::Comparison(comparison) => (comparison.sign(), Comparison, [Join, Join]),
        Operator::Arithmetic(it @ Arithmetic::Join) => (it.sign(), Join, [Join, Sum]),
        Operator::Arithmetic(it @ (Arithmetic::Add | Arithmetic::Subtract)) => {
            (it.sign(), Sum, [Sum, Product])
        }
        Operator::Arithmetic(it @ Arithmetic::Power) => (it.sign(), Signed, [Term, Signed]),
        Operator::Arithmetic(it) => (it.sign(), Product, [Product, Signed]),
    }
}

impl Writer<'_> {
    /// Writes an expression that stands alone, and so needs no parentheses.
    pub(super) fn bare(&mut self, expr: &Expr) -> &mut Self {
        match &expr.kind {
            ExprKind::Number(digits) => {
                self.push(Class::Number, &self.source.slice(*digits).replace(',', "."))
            }
            ExprKind::Implied(number) => self.push(Class::Number, &number.to_string()),
            ExprKind::Text(text) => self.text(text, expr.span),
            ExprKind::Boolean(truth) => self.truth(*truth),
            ExprKind::Infinity => self.infinity(),
            ExprKind::Name(name) => self.named(name),
            ExprKind::Array(items) => self.bracketed(["[", "]"], items, 1, expr.span),
            ExprKind::Index(base, index) => self.cells(base, std::slice::from_ref(index)),
            ExprKind::Field(base, field) => match self.symbols.meaning(field.span) {
                Meaning::Builtin(builtin) if self.is_library(base) => {
                    self.builtin(builtin, &[], expr)
                }
                Meaning::Builtin(builtin) => {
                    self.builtin(builtin, std::slice::from_ref(base), expr)
                }
                _ => self.operand(base, Level::Term).sign(".").push(Class::Name, &field.text),
            },
            ExprKind::Follow(pointer) => self.operand(pointer, Level::Term).sign("^"),
            ExprKind::Apply(callee, arguments) => self.applied(callee, arguments, expr),
            ExprKind::Builtin(builtin, arguments) => self.builtin(*builtin, arguments, expr),
            ExprKind::Error => self.verbatim(expr),
            ExprKind::Negate(operand) => {
                let is_signed = matches!(operand.kind, ExprKind::Negate(_));
                self.sign("-").operand(operand, if is_signed { Level::Term } else { Level::Signed })
            }
            ExprKind::Not(operand) => match self.absence(expr) {
                Some((item, among)) => self
                    .operand(item, Level::Join)
                    .link("n'est pas dans")
                    .operand(among, Level::Join),
                None => self.keyword("NON").space().operand(operand, Level::Not),
            },
            ExprKind::Binary(operator, left, right) => self.binary(*operator, left, right),
        }
    }

    pub(super) fn binary(&mut self, operator: Operator, left: &Expr, right: &Expr) -> &mut Self {
        let (sign, _, levels) = syntax(operator);
        self.operand(left, levels[0]).space().sign(sign);
        // Only some signs let a line go on.
        let may_break = !matches!(operator, Operator::In | Operator::Xor);
        if !(may_break && self.break_between(left.span.end, right.span.start, self.brackets + 1)) {
            self.space();
        }
        self.operand(right, levels[1])
    }

    /// Writes an expression that may be no looser than `level` without parentheses.
    pub(super) fn operand(&mut self, expr: &Expr, level: Level) -> &mut Self {
        let own = match &expr.kind {
            ExprKind::Binary(operator, ..) => syntax(*operator).1,
            ExprKind::Not(_) if self.absence(expr).is_some() => Level::Comparison,
            ExprKind::Not(_) => Level::Not,
            ExprKind::Builtin(Builtin::Within, _) => Level::Comparison,
            ExprKind::Negate(_) | ExprKind::Implied(..0) => Level::Signed,
            _ => Level::Term,
        };
        if own < level || self.is_in_parentheses(expr) {
            self.sign("(").bare(expr).sign(")")
        } else {
            self.bare(expr)
        }
    }

    fn is_in_parentheses(&self, expr: &Expr) -> bool {
        self.source.slice(expr.span).starts_with('(')
            && expr.operands().iter().all(|operand| operand.span.start > expr.span.start)
    }

    /// The two sides of `NON x dans t`.
    fn absence<'e>(&self, expr: &'e Expr) -> Option<(&'e Expr, &'e Expr)> {
        let ExprKind::Not(test) = &expr.kind else { return None };
        let ExprKind::Binary(Operator::In, item, among) = &test.kind else { return None };
        (!self.is_in_parentheses(test)).then_some((item, among))
    }

    /// Writes expressions between commas.
    pub(super) fn list(&mut self, items: &[Expr]) -> &mut Self {
        self.groups(items, 1, self.brackets + 1)
    }

    /// A group of two is a key and its value.
    fn groups(&mut self, items: &[Expr], length: usize, levels: usize) -> &mut Self {
        for (index, item) in items.iter().enumerate() {
            if index % length > 0 {
                self.link(":");
            } else if let Some(last) = items[..index].last()
                && !self.sign(",").break_between(last.span.end, item.span.start, levels)
            {
                self.space();
            }
            self.bare(item);
        }
        self
    }

    fn bracketed(
        &mut self,
        [opener, closer]: [&str; 2],
        items: &[Expr],
        group: usize,
        span: Span,
    ) -> &mut Self {
        self.sign(opener);
        let (Some(first), Some(last)) = (items.first(), items.last()) else {
            return self.sign(closer);
        };
        let is_spread =
            opener != "(" && self.break_between(span.start, first.span.start, self.brackets + 1);
        let levels = self.brackets + 1;
        self.brackets += usize::from(is_spread);
        self.groups(items, group, levels);
        if is_spread {
            self.sign(",").break_line(last.span.end, span.end, levels - 1);
            self.brackets -= 1;
        }
        self.sign(closer)
    }

    fn cells(&mut self, base: &Expr, indices: &[Expr]) -> &mut Self {
        self.operand(base, Level::Term);
        indices.iter().for_each(|index| _ = self.sign("[").bare(index).sign("]"));
        self
    }

    /// What is stored into, where round brackets can only hold indices.
    pub(super) fn place(&mut self, place: &Expr) -> &mut Self {
        let (base, indices) = match &place.kind {
            ExprKind::Name(name) => return self.push(Class::Name, &name.text),
            ExprKind::Field(base, field) => {
                return self.place(base).sign(".").push(Class::Name, &field.text);
            }
            ExprKind::Index(base, index) => (base, std::slice::from_ref(&**index)),
            ExprKind::Apply(base, indices) => (base, &indices[..]),
            _ => return self.bare(place),
        };
        self.place(base);
        indices.iter().for_each(|index| _ = self.sign("[").bare(index).sign("]"));
        self
    }

    /// What the name that an expression is, or that it calls, refers to.
    pub(super) fn meaning(&self, expr: &Expr) -> Meaning {
        match &expr.kind {
            ExprKind::Name(name) | ExprKind::Field(_, name) => self.symbols.meaning(name.span),
            ExprKind::Apply(callee, _) if !matches!(callee.kind, ExprKind::Apply(..)) => {
                self.meaning(callee)
            }
            _ => Meaning::Unknown,
        }
    }

    fn is_library(&self, expr: &Expr) -> bool {
        self.meaning(expr) == Meaning::Word(Hint::Library)
    }

    fn applied(&mut self, callee: &Expr, arguments: &[Expr], expr: &Expr) -> &mut Self {
        let meaning = self.meaning(expr);
        let is_called = match meaning {
            Meaning::Own(_) => {
                matches!(self.symbols.kind(meaning), Some(SymbolKind::Routine | SymbolKind::Type))
            }
            other => matches!(other, Meaning::Word(_)),
        };
        match (meaning, &callee.kind) {
            (Meaning::Builtin(_), ExprKind::Field(base, method)) if !self.is_library(base) => self
                .operand(base, Level::Term)
                .sign(".")
                .push(Class::Function, &method.text)
                .arguments(arguments),
            (Meaning::Builtin(builtin), _) => self.builtin(builtin, arguments, expr),
            (_, ExprKind::Name(name)) if is_called => {
                self.push(Class::Function, &name.text).arguments(arguments)
            }
            _ => self.cells(callee, arguments),
        }
    }

    pub(super) fn arguments(&mut self, arguments: &[Expr]) -> &mut Self {
        self.bracketed(["(", ")"], arguments, 1, Span::default())
    }

    fn builtin(&mut self, builtin: Builtin, arguments: &[Expr], expr: &Expr) -> &mut Self {
        if builtin == Builtin::Entries {
            return self.bracketed(["{", "}"], arguments, 2, expr.span);
        }
        if let (Builtin::Within, [item, bounds @ ..]) = (builtin, arguments) {
            self.operand(item, Level::Join).link("dans").sign("[");
            for (rank, [low, high]) in bounds.as_chunks().0.iter().enumerate() {
                if rank > 0 {
                    self.sign(",").space();
                }
                self.bare(low).sign("..").bare(high);
            }
            return self.sign("]");
        }
        if let (true, [whole, first, last]) = (builtin == Builtin::Slice, arguments) {
            return self
                .operand(whole, Level::Term)
                .sign("[")
                .bare(first)
                .sign("..")
                .bare(last)
                .sign("]");
        }
        let callee = if let ExprKind::Apply(callee, _) = &expr.kind { callee } else { expr };
        let written =
            if let ExprKind::Name(name) = &callee.kind { Some(&*name.text) } else { None };
        // What is already called by the same letters can only be hidden by an exact homonym.
        let is_same = written.is_some_and(|written| fold(written) == fold(builtin.name()))
            && builtin.nature() != Nature::Constant;
        let hides = |symbol: &Symbol| !is_same || &*symbol.name == builtin.name();
        match (Some(builtin.name()).filter(|name| !self.names.any(name, hides)), written) {
            (Some(name), _) => self.word(Class::Function, name),
            (None, Some(written)) => self.push(Class::Function, written),
            (None, None) => return self.verbatim(expr),
        };
        if builtin.nature() == Nature::Constant { self } else { self.arguments(arguments) }
    }

    fn verbatim(&mut self, expr: &Expr) -> &mut Self {
        let mut written = self.source.slice(expr.span);
        if self.is_in_parentheses(expr) {
            written = written[1..written.len() - 1].trim();
        }
        self.push(Class::Name, written)
    }

    fn named(&mut self, name: &Name) -> &mut Self {
        let meaning = self.symbols.meaning(name.span);
        match meaning {
            Meaning::Word(Hint::Truth(truth)) => self.truth(truth),
            Meaning::Word(Hint::Null) if self.has_pointers && !self.names.hides("NIL") => {
                self.keyword("NIL")
            }
            Meaning::Word(Hint::Null) if !self.names.hides("Vide") => self.keyword("Vide"),
            Meaning::Word(Hint::Infinity) => self.infinity(),
            Meaning::Builtin(builtin) if !self.names.hides(builtin.name()) => {
                self.word(Class::Function, builtin.name())
            }
            Meaning::Own(_) if self.symbols.kind(meaning) == Some(SymbolKind::Routine) => {
                self.push(Class::Function, &name.text).arguments(&[])
            }
            _ => self.push(Class::Name, &name.text),
        }
    }

    fn truth(&mut self, truth: bool) -> &mut Self {
        self.keyword(if truth { "VRAI" } else { "FAUX" })
    }

    fn infinity(&mut self) -> &mut Self {
        match self.style.is_ascii && !self.names.hides("infini") {
            true => self.keyword("infini"),
            false => self.sign("∞"),
        }
    }

    fn text(&mut self, text: &str, span: Span) -> &mut Self {
        let written = self.source.slice(span).trim_matches(['(', ')', ' ']);
        // How `"\"` is read depends on what follows it.
        if written.starts_with('"') && written.ends_with('"') && !written.ends_with("\\\"") {
            return self.push(Class::Text, written);
        }
        let mut quoted = String::from('"');
        let mut characters = text.chars().peekable();
        while let Some(character) = characters.next() {
            match (character, characters.peek()) {
                ('\n', _) => quoted += "\\n",
                ('\t', _) => quoted += "\\t",
                ('"', _) => quoted += "\\\"",
                ('\\', None | Some('n' | 't' | '"' | '\\' | '\n' | '\t')) => quoted += "\\\\",
                _ => quoted.push(character),
            }
        }
        self.push(Class::Text, &(quoted + "\""))
    }
}
