//! A program as it was written: names are still text, and `t(i)` has no meaning yet.
//!
//! Every text has a tree. Where a clause did not parse, an [`ExprKind::Error`] stands for it.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::command::Command;
use super::notation::Notation;
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::value::builtins::Builtin;
use crate::value::{self, Arithmetic, Comparison};

#[derive(Debug, Default)]
pub struct Module {
    pub routines: Vec<Rc<Routine>>,
    pub main: Block,
    /// The text of the main program.
    pub text: BodyText,
    /// The syntax errors, those of the directives apart.
    pub errors: Vec<Diagnostic>,
    /// Where `Algorithme`, `Début`, `Fin` and descriptions frame the main program.
    pub frame: Vec<Span>,
    /// What is written beside the statements, in no order.
    pub asides: Vec<(Span, Aside)>,
    /// The later branches and the closer of each block, by the start of its header.
    pub dividers: HashMap<u32, Vec<Span>>,
    /// The tables whose declarations were moved to the top of their body.
    pub tables: Vec<Span>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aside {
    Comment,
    /// A heading, or a description in plain language.
    Prose,
    /// `Algorithme`, with what follows it.
    Title(Span),
    /// Around the main program.
    Begin,
    End,
}

impl Module {
    pub fn append(&mut self, later: Self) {
        self.routines.extend(later.routines);
        self.main.extend(later.main);
        self.text.mentions.extend(later.text.mentions);
        self.text.doubtful_names.extend(later.text.doubtful_names);
        (self.text.damage, self.text.given) = (later.text.damage, later.text.given);
        self.text.has_line_verb = later.text.has_line_verb;
        self.errors.extend(later.errors);
        self.frame.extend(later.frame);
        self.asides.extend(later.asides);
        self.dividers.extend(later.dividers);
        self.tables.extend(later.tables);
    }

    pub fn is_in_a_table(&self, stmt: &Stmt) -> bool {
        self.tables.iter().any(|table| table.contains(stmt.span))
    }

    /// Drops the statements of the main program that define nothing for the routines.
    pub fn keep_definitions(&mut self) {
        self.main.retain(Stmt::defines);
        let main = &self.main;
        self.text.mentions.retain(|mention| {
            let next = main.partition_point(|stmt| stmt.span.end < mention.span.end);
            main.get(next).is_some_and(|stmt| stmt.span.contains(mention.span))
        });
    }
}

/// What the lines of a routine, or of the main program, hold beyond their statements.
#[derive(Clone, Debug, Default)]
pub struct BodyText {
    /// Every name, including those of broken clauses and those that follow a closer.
    pub mentions: Vec<Mention>,
    /// The words of the broken clauses, without case or accents. Nothing is sure of these names.
    pub doubtful_names: HashSet<String>,
    pub damage: Damage,
    /// The words under a heading such as `Données`, or in the brackets of a title.
    pub given: Vec<String>,
    /// Whether its file has a verb such as `Écrire_nl`, which ends its line.
    pub has_line_verb: bool,
    /// A routine keeps that of its own file, whoever includes it.
    pub notation: Option<Notation>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Damage {
    #[default]
    None,
    /// A clause is broken or a closer is missing, but the other lines are in their place.
    Lines,
    /// Lines may have fallen in the wrong block or routine, so no error found there is sure.
    Blocks,
}

#[derive(Clone, Copy, Debug)]
pub struct Mention {
    pub span: Span,
    pub position: Position,
}

/// What the tokens around a name make of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Position {
    Target,
    Value,
    Callee,
    Field,
    Type,
    /// It follows `Début` or a closer.
    Label,
}

pub type Block = Vec<Stmt>;

#[derive(Clone, Debug)]
pub struct Name {
    pub text: Rc<str>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Routine {
    pub header: Header,
    pub body: Block,
    pub text: BodyText,
    /// From the header to the closer.
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Header {
    pub name: Name,
    pub is_function: bool,
    pub parameters: Vec<Declaration>,
    /// The type of each of its results, if it declares them.
    pub results: Vec<Type>,
    /// Whether it did not parse, so that its name and its parameters are guesses.
    pub is_broken: bool,
    pub span: Span,
}

/// A statement; the span of a loop or of a test is its header's.
#[derive(Clone, Debug)]
pub struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum StmtKind {
    Assign(Expr, Expr),
    /// `a, b ← b, a`. The counts are as written.
    AssignSeveral(Vec<Expr>, Vec<Expr>),
    /// `x += e`, `x++`.
    Update(Expr, Arithmetic, Expr),
    /// A call, or in the REPL any expression.
    Alone(Expr),
    Read(Vec<Expr>),
    Write {
        items: Vec<Expr>,
        newline: bool,
    },
    Return(Vec<Expr>),
    Command(Command, Vec<Expr>),
    Break,
    If {
        branches: Vec<(Condition, Block)>,
        otherwise: Block,
    },
    Switch {
        subject: Expr,
        cases: Vec<(Vec<Label>, Block)>,
        otherwise: Block,
    },
    /// With the span of its closer.
    Loop(Loop, Block, Span),
    Variables(Vec<Declaration>),
    Constants(Vec<Declaration>),
    Alias(Name, Type),
    Record(Name, Vec<Declaration>),
}

#[derive(Clone, Debug)]
pub enum Loop {
    Count {
        counter: Name,
        from: Expr,
        to: Expr,
        step: Option<Expr>,
    },
    Each {
        element: Name,
        over: Expr,
    },
    While(Condition),
    /// `Répéter … Jusqu'à` goes on while its condition is false, `Faire … TantQue` while it is
    /// true.
    Repeat {
        condition: Condition,
        goes_on_if: bool,
    },
}

/// A test, with the span of the line part that makes it.
#[derive(Clone, Debug)]
pub struct Condition {
    pub expr: Expr,
    pub span: Span,
}

/// `3`, `3..9` or `< 3` after `Cas`.
#[derive(Clone, Debug)]
pub struct Label {
    pub comparison: Comparison,
    pub value: Expr,
    pub up_to: Option<Expr>,
}

/// A variable, a constant, a parameter or a field.
#[derive(Clone, Debug)]
pub struct Declaration {
    pub name: Name,
    pub ty: Option<Type>,
    pub initial: Option<Expr>,
    pub passing: Passing,
    /// Whether it is written under `Variables globales`.
    pub is_global: bool,
    /// Whether the routines share it: it is global, as written or by a setting, and one may use it.
    pub is_shared: bool,
}

impl From<Name> for Declaration {
    fn from(name: Name) -> Self {
        let (ty, initial, is_global, is_shared) = Default::default();
        Self { name, ty, initial, passing: Passing::Copy, is_global, is_shared }
    }
}

/// How a parameter is passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passing {
    Copy,
    /// With the place of the word.
    Var(Span),
    /// The `var` stands before an earlier name of the same group.
    SharedVar,
}

/// `tableau[1..n, 1..p] de réels` is two dimensions of a leaf.
#[derive(Clone, Debug)]
pub struct Type {
    pub dimensions: Vec<Dimension>,
    /// `None` for the cells of a bare `tableau`.
    pub leaf: Option<Leaf>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum Leaf {
    Primitive(value::Leaf),
    Named(Name),
    Pointer(Box<Type>),
    /// A file of values.
    File(Box<Type>),
}

#[derive(Clone, Debug)]
pub enum Dimension {
    Open,
    Length(Expr),
    /// `Tableau t(n)`, which has a cell `n` wherever indices start.
    Last(Expr),
    Bounds(Expr, Expr),
}

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    /// An integer or a real, with the span of its digits.
    Number(Span),
    /// A number that is not written in digits, as in `i++` or `x²`.
    Implied(i64),
    Text(String),
    Boolean(bool),
    Infinity,
    Name(Name),
    Array(Vec<Expr>),
    Index(Box<Expr>, Box<Expr>),
    Field(Box<Expr>, Name),
    /// `p^`.
    Follow(Box<Expr>),
    /// A call, or an index in round brackets.
    Apply(Box<Expr>, Vec<Expr>),
    /// What a sign such as `√` stands for, whatever the program has named so.
    Builtin(Builtin, Vec<Expr>),
    Negate(Box<Expr>),
    Not(Box<Expr>),
    Binary(Operator, Box<Expr>, Box<Expr>),
    /// All of a clause that did not parse.
    Error,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Arithmetic(Arithmetic),
    Comparison(Comparison),
    And,
    Or,
    Xor,
    /// `dans`.
    In,
}

impl Expr {
    pub fn binary(operator: Operator, left: Expr, right: Expr) -> Self {
        Self {
            span: left.span.to(right.span),
            kind: ExprKind::Binary(operator, left.into(), right.into()),
        }
    }

    /// `m[i, j]` as `m[i][j]`.
    pub fn indexed(self, indices: impl IntoIterator<Item = Expr>, end: u32) -> Self {
        let mut indices = indices.into_iter().peekable();
        let mut expr = self;
        while let Some(index) = indices.next() {
            let end = if indices.peek().is_some() { index.span.end } else { end };
            expr = Self {
                span: Span::new(expr.span.start, end),
                kind: ExprKind::Index(expr.into(), index.into()),
            };
        }
        expr
    }

    /// Visits this expression and all those inside it.
    pub fn visit<'e>(&'e self, visitor: &mut impl FnMut(&'e Expr)) {
        visitor(self);
        self.operands().into_iter().for_each(|operand| operand.visit(visitor));
    }

    /// The expressions directly inside this one.
    pub fn operands(&self) -> Vec<&Expr> {
        match &self.kind {
            ExprKind::Field(inner, _) | ExprKind::Follow(inner) => vec![inner],
            ExprKind::Negate(inner) | ExprKind::Not(inner) => vec![inner],
            ExprKind::Index(left, right) | ExprKind::Binary(_, left, right) => vec![left, right],
            ExprKind::Array(items) | ExprKind::Builtin(_, items) => items.iter().collect(),
            ExprKind::Apply(callee, arguments) => {
                [&**callee].into_iter().chain(arguments).collect()
            }
            ExprKind::Number(_)
            | ExprKind::Implied(_)
            | ExprKind::Text(_)
            | ExprKind::Boolean(_)
            | ExprKind::Infinity
            | ExprKind::Error
            | ExprKind::Name(_) => Vec::new(),
        }
    }

    /// The name that it calls, or could call without brackets, and its arguments.
    pub fn as_call(&self) -> Option<(&Name, &[Expr])> {
        match &self.kind {
            ExprKind::Name(name) => Some((name, &[])),
            ExprKind::Apply(callee, arguments) if let ExprKind::Name(name) = &callee.kind => {
                Some((name, arguments))
            }
            _ => None,
        }
    }

    /// Whether it spells out a value.
    pub fn is_literal(&self) -> bool {
        match &self.kind {
            ExprKind::Number(_) | ExprKind::Text(_) | ExprKind::Boolean(_) | ExprKind::Infinity => {
                true
            }
            ExprKind::Builtin(Builtin::Entries, items) => items.iter().all(Self::is_literal),
            ExprKind::Negate(operand) => operand.is_literal(),
            ExprKind::Array(items) => items.iter().all(Self::is_literal),
            _ => false,
        }
    }

    /// The variable that a place starts from, if this has the shape of one.
    pub fn root(&self) -> Option<&Name> {
        match &self.kind {
            ExprKind::Name(name) => Some(name),
            ExprKind::Index(base, _) | ExprKind::Field(base, _) | ExprKind::Apply(base, _) => {
                base.root()
            }
            ExprKind::Follow(pointer) => pointer.root(),
            _ => None,
        }
    }
}

impl Type {
    pub fn sizes(&self) -> impl Iterator<Item = &Expr> {
        self.dimensions.iter().flat_map(|dimension| match dimension {
            Dimension::Open => Vec::new(),
            Dimension::Length(size) | Dimension::Last(size) => vec![size],
            Dimension::Bounds(low, high) => vec![low, high],
        })
    }
}

impl Stmt {
    /// Whether, in the main program, it defines something that routines see.
    pub fn defines(&self) -> bool {
        match &self.kind {
            StmtKind::Variables(all) => all.iter().any(|it| it.is_global || it.is_shared),
            kind => {
                matches!(kind, StmtKind::Constants(_) | StmtKind::Alias(..) | StmtKind::Record(..))
            }
        }
    }
}

impl StmtKind {
    /// The places that it stores into, a loop's variable apart.
    pub fn targets(&self) -> &[Expr] {
        match self {
            Self::Assign(target, _) | Self::Update(target, ..) => std::slice::from_ref(target),
            Self::AssignSeveral(targets, _) | Self::Read(targets) => targets,
            _ => &[],
        }
    }

    /// The expressions that this statement itself holds, its targets included.
    pub fn exprs(&self) -> Vec<&Expr> {
        match self {
            Self::Assign(target, value) | Self::Update(target, _, value) => vec![target, value],
            Self::AssignSeveral(targets, values) => targets.iter().chain(values).collect(),
            Self::Alone(expr) | Self::Loop(Loop::Each { over: expr, .. }, ..) => vec![expr],
            Self::Read(items)
            | Self::Command(_, items)
            | Self::Write { items, .. }
            | Self::Return(items) => items.iter().collect(),
            Self::Break => Vec::new(),
            Self::If { branches, .. } => {
                branches.iter().map(|(condition, _)| &condition.expr).collect()
            }
            Self::Switch { subject, cases, .. } => {
                let labels = cases.iter().flat_map(|(labels, _)| labels);
                labels
                    .flat_map(|label| label.up_to.iter().chain([&label.value]))
                    .chain([subject])
                    .collect()
            }
            Self::Loop(Loop::Count { from, to, step, .. }, ..) => {
                step.iter().chain([from, to]).collect()
            }
            Self::Loop(Loop::While(condition) | Loop::Repeat { condition, .. }, ..) => {
                vec![&condition.expr]
            }
            Self::Variables(names) | Self::Constants(names) | Self::Record(_, names) => names
                .iter()
                .flat_map(|name| name.ty.iter().flat_map(Type::sizes).chain(&name.initial))
                .collect(),
            Self::Alias(_, ty) => ty.sizes().collect(),
        }
    }

    /// The blocks directly inside this statement.
    pub fn blocks(&self) -> Vec<&Block> {
        match self {
            Self::If { branches, otherwise } => {
                branches.iter().map(|(_, block)| block).chain([otherwise]).collect()
            }
            Self::Switch { cases, otherwise, .. } => {
                cases.iter().map(|(_, block)| block).chain([otherwise]).collect()
            }
            Self::Loop(_, body, _) => vec![body],
            _ => Vec::new(),
        }
    }
}

/// Visits the statements of a block and of the blocks inside it, in the order of the text.
pub fn visit<'a>(block: &'a [Stmt], visitor: &mut impl FnMut(&'a Stmt)) {
    for stmt in block {
        visitor(stmt);
        for inner in stmt.kind.blocks() {
            visit(inner, visitor);
        }
    }
}

/// Visits every expression of a block, and all those inside each.
pub fn visit_exprs<'a>(block: &'a [Stmt], visitor: &mut impl FnMut(&'a Expr)) {
    visit(block, &mut |stmt| stmt.kind.exprs().into_iter().for_each(|expr| expr.visit(visitor)));
}
