//! Questions put to a file's definitions, without its main program: a `vérifie`, or a column of a
//! trace table.

mod library;
mod signature;

use std::ops::Range;
use std::rc::Rc;

pub use self::library::Library;
pub use self::signature::Signature;
use crate::base::diagnostic::{Diagnostic, DirectiveError, Wording};
use crate::base::french::fold;
use crate::base::source::{Sources, Span};
use crate::compile::ir::{self, Program, Slot};
use crate::compile::symbols::Symbols;
use crate::syntax;
use crate::syntax::ast::{self, Expr, ExprKind, Operator, StmtKind};
use crate::value::Comparison;
use crate::value::builtins::Builtin;

/// A program that leaves the values of some expressions in its variables.
pub struct Query {
    pub program: Program,
    /// The file, then the question.
    pub sources: Sources,
    /// One for each expression.
    pub slots: Range<Slot>,
    /// One for each variable that the caller is to fill.
    pub given: Vec<Slot>,
}

impl Query {
    fn calls(&self) -> bool {
        self.program.main.iter().any(|stmt| !stmt.calls().is_empty())
    }

    /// Whether it may need the cells or the files of a run.
    pub fn may_follow(&self) -> bool {
        self.calls() || self.program.main.iter().any(ir::Stmt::touches_shared)
    }

    /// Whether its routines would take a cell of that program for one of another type.
    pub fn mistakes_cells_of(&self, program: &Program) -> bool {
        let kinds = |it: &Program| Vec::from_iter(it.targets.iter().map(|target| target.ty.kind));
        self.calls() && kinds(&self.program) != kinds(program)
    }

    /// Whether its last value comes from a global variable, a cell or a file, or may change one.
    pub fn ends_on_shared(&self) -> bool {
        let program = &self.program;
        let writes_files = program.calls(|builtin| builtin == Builtin::Open);
        let shares = |stmt: &ir::Stmt| {
            stmt.touches_shared()
                || writes_files && stmt.exprs().iter().any(|it| it.any(ir::ExprKind::reads_lines))
        };
        let sharing = program.callers_of(shares);
        let calls_one =
            |stmt: &ir::Stmt| stmt.calls().iter().any(|it| sharing.contains(&it.routine));
        program.main.last().is_some_and(|last| shares(last) || calls_one(last))
    }
}

/// `PREPARATION ; CONDITION`, parsed.
pub struct Question {
    sources: Sources,
    /// What it does first, as written.
    preparation: Span,
    pub written_condition: Span,
    statements: ast::Block,
    condition: Expr,
}

/// One of the conditions that `ET` joins.
pub enum Term<'q> {
    Comparison(Comparison, [&'q Expr; 2]),
    Truth(&'q Expr),
}

impl Term<'_> {
    pub fn operands(&self) -> &[&Expr] {
        match self {
            Self::Comparison(_, sides) => sides,
            Self::Truth(expr) => std::slice::from_ref(expr),
        }
    }
}

impl Library {
    /// Returns the sources with the question at their end, and the span of each of its pieces.
    fn parse(&self, pieces: &[&str]) -> (Sources, Vec<Span>, syntax::Parsed) {
        let (mut sources, mut text, mut ranges) = (self.sources.clone(), String::new(), Vec::new());
        for (rank, piece) in (1..).zip(pieces) {
            // The last is the test of a `Si`, where `=` compares and mistakes are explained.
            text += if rank == pieces.len() {
                "\nSi "
            } else if rank > 1 {
                " ; "
            } else {
                ""
            };
            ranges.push(text.len()..text.len() + piece.len());
            text += piece;
        }
        let source = sources.add_unseen("vérifie", text + " Alors\nFinSi");
        let spans = ranges.into_iter().map(|range| source.span(range)).collect();
        let mut vocabulary = self.definitions.vocabulary();
        vocabulary.notation = self.options.notation;
        let parsed = syntax::parse(source, vocabulary, syntax::Closers::Required);
        (sources, spans, parsed)
    }

    /// Adds to `symbols` the names of a question that is written in the file, at `span`.
    pub fn add_symbols(&self, span: Span, symbols: &mut Symbols) {
        let pieces = syntax::statements(self.sources.slice(span));
        let (sources, spans, parsed) = self.parse(&pieces);
        let mut own = self.symbols_of(&parsed.module, &sources);
        own.all.iter_mut().for_each(|symbol| symbol.header = Some(span));
        symbols.merge(own, |name| {
            let (piece, at) = pieces.iter().zip(&spans).find(|(_, at)| at.contains(name))?;
            let start = self.sources.of(span).span_of(piece).start;
            Some(Span::new(start + name.start - at.start, start + name.end - at.start))
        });
    }

    /// The error is about the question itself.
    pub fn read(&self, text: &str) -> Result<Question, Box<Diagnostic>> {
        let mut pieces = syntax::statements(text);
        pieces.resize(pieces.len().max(1), "");
        let (sources, mut spans, parsed) = self.parse(&pieces);
        if let Some(error) = parsed.problems.into_iter().find(Diagnostic::is_error) {
            return Err(error.into());
        }
        let (written_condition, start) = (spans.pop().unwrap_or_default(), sources.last().base);
        let preparation = Span::new(start, spans.last().map_or(start, |last| last.end));
        let mut statements = parsed.module.main;
        let Some(StmtKind::If { mut branches, .. }) = statements.pop().map(|last| last.kind) else {
            return Err(DirectiveError::NotACondition.word().into());
        };
        let condition = branches.swap_remove(0).0.expr;
        Ok(Question { sources, preparation, written_condition, statements, condition })
    }

    /// A query for the operands of each of the question's terms.
    pub fn ask(&self, question: &Question) -> Result<Query, Box<Diagnostic>> {
        let terms = question.terms();
        let operands = terms.iter().flat_map(Term::operands).map(|&expr| expr.clone()).collect();
        self.query(question, operands, &[])
    }

    /// A query for one value. The variables that are named are for the caller to fill.
    pub fn formula(&self, text: &str, variables: &[Rc<str>]) -> Result<Query, Box<Diagnostic>> {
        let question = self.read(text)?;
        let value = question.condition.clone();
        self.query(&question, vec![value], variables)
    }

    fn query(
        &self,
        question: &Question,
        items: Vec<Expr>,
        variables: &[Rc<str>],
    ) -> Result<Query, Box<Diagnostic>> {
        if let Some(lost) = question.names().iter().find_map(|name| self.lost(name)) {
            return Err(lost.clone().into());
        }
        // Where the caller fills the variables, a declaration would empty them.
        let globals = self.globals().filter(|_| variables.is_empty());
        let main = globals.chain(&question.statements).cloned().collect();
        let mut module = ast::Module { main, ..Default::default() };
        let kind = StmtKind::Write { items, newline: false };
        module.main.push(ast::Stmt { kind, span: question.condition.span });
        let (mut program, given) = self.resolve(&module, &question.sources, variables)?;
        let slots = keep_instead_of_writing(&mut program);
        self.optimise(&mut program);
        Ok(Query { program, sources: question.sources.clone(), slots, given })
    }
}

/// Sends the items of the last `Écrire` to hidden variables, which takes no step.
fn keep_instead_of_writing(program: &mut Program) -> Range<Slot> {
    let (mut main, first) = (std::mem::take(&mut program.main).into_vec(), program.variables.len());
    if let Some(ir::StmtKind::Write { items, .. }) = main.pop().map(|last| last.kind) {
        for item in items {
            let (slot, span) = (program.variables.len(), item.span);
            program.variables.push(ir::Variable::HIDDEN);
            let place = ir::Place::new(slot, Vec::new(), None, span);
            main.push(ir::Stmt { kind: ir::StmtKind::Define(place, item), span });
        }
    }
    program.main = main.into();
    first..program.variables.len()
}

impl Question {
    pub fn text(&self, span: Span) -> &str {
        self.sources.slice(span)
    }

    /// All of it, without its comment.
    pub fn whole(&self) -> String {
        self.with(Vec::new())
    }

    /// Its whole text, with something else in each of these places.
    pub fn with(&self, mut edits: Vec<(Span, String)>) -> String {
        edits.sort();
        let edited = |whole: Span| {
            let (mut text, mut from) = (String::new(), whole.start);
            for (span, new) in edits.iter().filter(|(span, _)| whole.contains(*span)) {
                text.extend([self.text(Span::new(from, span.start)), new]);
                from = span.end;
            }
            text + self.text(Span::new(from, whole.end))
        };
        match edited(self.preparation) {
            preparation if preparation.is_empty() => edited(self.written_condition),
            preparation => format!("{preparation} ; {}", edited(self.written_condition)),
        }
    }

    pub fn terms(&self) -> Vec<Term<'_>> {
        let (mut terms, mut pending) = (Vec::new(), vec![&self.condition]);
        while let Some(expr) = pending.pop() {
            match &expr.kind {
                ExprKind::Binary(Operator::And, left, right) => pending.extend([&**right, left]),
                ExprKind::Binary(Operator::Comparison(comparison), left, right)
                    if !matches!(right.kind, ExprKind::Implied(_)) =>
                {
                    terms.push(Term::Comparison(*comparison, [left, right]));
                }
                _ => terms.push(Term::Truth(expr)),
            }
        }
        terms
    }

    /// Every name in it, without case or accents, in the order of the text.
    pub fn names(&self) -> Vec<String> {
        let mut names = Vec::new();
        self.visit(&mut |expr| {
            if let ExprKind::Name(name) = &expr.kind {
                names.push(fold(&name.text));
            }
        });
        names
    }

    /// What it assigns or hands to a routine, in the order of the text.
    pub fn data(&self) -> Vec<&Expr> {
        let assigned = self.statements.iter().filter_map(|stmt| match &stmt.kind {
            StmtKind::Assign(_, value) => Some(value),
            _ => None,
        });
        let mut data: Vec<&Expr> = assigned.collect();
        self.visit(&mut |expr| {
            if let ExprKind::Apply(_, arguments) = &expr.kind {
                data.extend(arguments);
            }
        });
        data.sort_by_key(|expr| expr.span);
        data
    }

    /// Every expression in it, each before those that it holds.
    pub fn exprs(&self) -> Vec<&Expr> {
        let mut exprs = Vec::new();
        self.visit(&mut |expr| exprs.push(expr));
        exprs
    }

    fn visit<'q>(&'q self, visitor: &mut impl FnMut(&'q Expr)) {
        ast::visit(&self.statements, &mut |stmt| {
            stmt.kind.exprs().into_iter().for_each(|expr| expr.visit(visitor));
        });
        self.condition.visit(visitor);
    }
}
