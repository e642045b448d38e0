//! What the grammar makes of one clause, and the shorthands that it spells out.

use super::ast::{
    Condition, Declaration, Dimension, Expr, ExprKind, Header, Label, Leaf, Loop, Name, Operator,
    Passing, Stmt, StmtKind, Type,
};
use super::command::Command;
use crate::base::diagnostic::{Diagnostic, SyntaxError, Wording};
use crate::base::source::Span;
use crate::value::builtins::Builtin;
use crate::value::{self, Arithmetic, Comparison};

/// A statement, or what opens, divides or closes a block.
#[derive(Clone, Debug)]
pub enum Clause {
    Statement(StmtKind),
    If(Expr),
    ElseIf(Expr),
    Else,
    Switch(Expr),
    Case(Vec<Label>),
    For(Loop),
    ThreePartFor(Box<ThreePartFor>),
    While(Expr),
    Repeat,
    Until(Expr),
    /// The `TantQue` that ends a `Faire`.
    FinalWhile(Expr),
    Routine(Header),
    Record(Name),
    End,
}

/// `Pour (i ← 1 ; i ≤ n ; i++)`.
#[derive(Clone, Debug)]
pub struct ThreePartFor {
    pub start: Stmt,
    pub condition: Condition,
    pub advance: Stmt,
}

pub fn command(
    command: Command,
    values: Vec<Expr>,
    span: Span,
) -> Result<StmtKind, Box<Diagnostic>> {
    if !command.row().arity.contains(&values.len()) {
        return Err(SyntaxError::CommandArity(command.row().form).at(span).into());
    }
    Ok(StmtKind::Command(command, values))
}

/// `x++` as `x += 1`.
pub fn increment(target: Expr, operator: Arithmetic, span: Span) -> StmtKind {
    StmtKind::Update(target, operator, implied(1, span))
}

fn implied(number: i64, span: Span) -> Expr {
    Expr { kind: ExprKind::Implied(number), span }
}

/// The step of a `Pour` that is said to go down, at `span`.
pub fn downwards(step: Option<Expr>, span: Span) -> Expr {
    match step {
        Some(step @ Expr { kind: ExprKind::Negate(_), .. }) => step,
        Some(step) => Expr { span: step.span, kind: ExprKind::Negate(step.into()) },
        None => implied(-1, span),
    }
}

/// `x²` as `x ^ 2`.
pub fn raised(base: Expr, superscript: &str, span: Span) -> ExprKind {
    let digit = |sign| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().position(|digit| digit == sign).unwrap_or(0) as i64;
    let exponent = (superscript.chars().map(digit))
        .fold(0_i64, |number, digit| number.saturating_mul(10).saturating_add(digit));
    Expr::binary(Operator::Arithmetic(Arithmetic::Power), base, implied(exponent, span)).kind
}

/// `a est divisible par b` as `a mod b = 0`. Without a divisor, it asks whether `a` is even.
pub fn divisible(a: Expr, b: Option<Expr>, comparison: Comparison, end: u32) -> Expr {
    let end = Span::new(end, end);
    let divisor = b.unwrap_or(implied(2, end));
    let remainder = Expr::binary(Operator::Arithmetic(Arithmetic::Remainder), a, divisor);
    Expr::binary(Operator::Comparison(comparison), remainder, implied(0, end))
}

/// `x ∉ t` as `NON x dans t`.
pub fn membership(item: Expr, among: Expr, is_denied: bool) -> Expr {
    let test = Expr::binary(Operator::In, item, among);
    if is_denied { Expr { span: test.span, kind: ExprKind::Not(test.into()) } } else { test }
}

/// `√x` as `Racine(x)`.
pub fn sign(builtin: Builtin, operand: Expr) -> ExprKind {
    ExprKind::Builtin(builtin, vec![operand])
}

/// `Redim t(n)` as an assignment to `t`. `None` if it has no size.
pub fn resize(sized: Expr) -> Option<StmtKind> {
    let (mut array, mut sizes) = (sized.clone(), Vec::new());
    loop {
        match array.kind {
            ExprKind::Apply(base, indices) => (array, sizes) = (*base, [indices, sizes].concat()),
            ExprKind::Index(base, index) => {
                (array, sizes) = (*base, [vec![*index], sizes].concat())
            }
            _ if sizes.is_empty() => return None,
            _ => break,
        }
    }
    sizes.insert(0, array.clone());
    Some(StmtKind::Assign(array, Expr { kind: ExprKind::Builtin(Builtin::Resize, sizes), ..sized }))
}

/// One name of a declaration, with what is written around it.
pub struct Item {
    pub mode: Option<Passing>,
    /// As in `entier x`.
    pub before: Option<Type>,
    pub name: Name,
    /// As in `t[5]`.
    pub dimensions: Vec<Dimension>,
    /// As in `x : entier`.
    pub after: Option<Type>,
    pub initial: Option<Expr>,
}

/// Shares out the types: in `a, b : entier` and in `entier a, b`, both names are integers.
pub fn declarations(items: Vec<Item>) -> Vec<Declaration> {
    let mut declarations = Vec::with_capacity(items.len());
    let mut group: Vec<Item> = Vec::new();
    for item in items {
        if item.before.is_some() {
            declare_group(std::mem::take(&mut group), &mut declarations);
        }
        let ends_group = item.after.is_some();
        group.push(item);
        if ends_group {
            declare_group(std::mem::take(&mut group), &mut declarations);
        }
    }
    declare_group(group, &mut declarations);
    declarations
}

fn declare_group(group: Vec<Item>, declarations: &mut Vec<Declaration>) {
    let (Some(first), Some(last)) = (group.first(), group.last()) else { return };
    let (before, after) = (first.before.clone(), last.after.clone());
    // As in Pascal, the one `var` of `var a, b : entier` covers its whole group.
    let alone = group[1..].iter().all(|item| item.mode.is_none());
    let shares_var = matches!(first.mode, Some(Passing::Var(_))) && alone && after.is_some();
    for item in group {
        let is_bare_array =
            |ty: &Type| ty.leaf.is_none() && matches!(ty.dimensions[..], [Dimension::Open]);
        let ty = match (before.clone(), after.clone()) {
            // `Tableau t(5) en Entier`, `Tableau t : entier`.
            (Some(array), cells) if array.leaf.is_none() => {
                let sized = is_bare_array(&array) && !item.dimensions.is_empty();
                let dimensions = if sized { item.dimensions } else { array.dimensions };
                Some(array_type(dimensions, cells, array.span))
            }
            (before, after) if item.dimensions.is_empty() => after.or(before),
            (before, after) => {
                let mut cells = after.or(before);
                // `t[5] : tableau d'entiers` names the same dimension twice.
                if let Some(cells) = &mut cells
                    && matches!(cells.dimensions.first(), Some(Dimension::Open))
                {
                    cells.dimensions.remove(0);
                }
                Some(array_type(item.dimensions, cells, item.name.span))
            }
        };
        let passing =
            item.mode.unwrap_or(if shares_var { Passing::SharedVar } else { Passing::Copy });
        declarations.push(Declaration { name: item.name, ty, initial: item.initial, passing });
    }
}

/// `entier`, `entier[5]`. The length in `chaîne[20]` is a capacity, which texts do not need.
pub fn leaf_type(leaf: Leaf, mut dimensions: Vec<Dimension>, span: Span) -> Type {
    if matches!(
        (&leaf, &dimensions[..]),
        (Leaf::Primitive(value::Leaf::Text), [Dimension::Length(_)])
    ) {
        dimensions.clear();
    }
    Type { dimensions, leaf: Some(leaf), span }
}

pub fn array_type(mut dimensions: Vec<Dimension>, cells: Option<Type>, span: Span) -> Type {
    if dimensions.is_empty() {
        dimensions.push(Dimension::Open);
    }
    let leaf = cells.and_then(|cells| {
        dimensions.extend(cells.dimensions);
        cells.leaf
    });
    Type { dimensions, leaf, span }
}
