//! What the grammar makes of one clause, and the shorthands that it spells out.

use super::ast::{
    Condition, Declaration, Dimension, Expr, ExprKind, Header, Label, Leaf, Loop, Name, Operator,
    Passing, Stmt, StmtKind, Type,
};
use super::command::Command;
use super::token::{Tok, Token};
use super::words::Words;
use crate::base::diagnostic::{Diagnostic, SyntaxError, Wording};
use crate::base::french::fold;
use crate::base::source::{Source, Span};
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

/// `x ∈ [1..5]`, with the two bounds of each interval.
pub fn within(item: Expr, bounds: Vec<Expr>, is_denied: bool, end: u32) -> Expr {
    let span = Span::new(item.span.start, end);
    let test =
        Expr { kind: ExprKind::Builtin(Builtin::Within, [vec![item], bounds].concat()), span };
    if is_denied { Expr { span, kind: ExprKind::Not(test.into()) } } else { test }
}

/// The error in `a < b < c`.
pub fn chained(source: &Source, [left, middle, right]: [&Expr; 3]) -> Diagnostic {
    let first = source.slice(left.span.to(middle.span)).to_owned();
    let second = source.slice(middle.span.to(right.span)).to_owned();
    let span = left.span.to(right.span);
    let is_denied = fold(source.line_before(span.start).trim_end()).ends_with("non");
    let both = format!("{first} ET {second}");
    let both = if is_denied { format!("({both})") } else { both };
    SyntaxError::ChainedComparison { first, second }.at(span).replacing(span, both)
}

/// `L[i] ← a : b` as `L[i], L[i + 1] ← a, b`.
pub fn fill(first: Expr, value: Expr, others: Vec<Expr>) -> StmtKind {
    let place = |offset: usize| match &first.kind {
        ExprKind::Index(list, rank) if offset > 0 => {
            let offset = implied(offset as i64, rank.span);
            let rank = Expr::binary(Operator::Arithmetic(Arithmetic::Add), *rank.clone(), offset);
            Expr { kind: ExprKind::Index(list.clone(), rank.into()), span: first.span }
        }
        _ => first.clone(),
    };
    StmtKind::AssignSeveral((0..=others.len()).map(place).collect(), [vec![value], others].concat())
}

/// `x:8:2` as `Aligner(Chaîne(x, 2), 8)`.
pub fn aligned(mut value: Expr, width: Expr, decimals: Option<Expr>) -> Expr {
    let span = value.span.to(decimals.as_ref().unwrap_or(&width).span);
    if let Some(decimals) = decimals {
        value = Expr { kind: ExprKind::Builtin(Builtin::ToText, vec![value, decimals]), span };
    }
    Expr { kind: ExprKind::Builtin(Builtin::Align, vec![value, width]), span }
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
pub fn declarations(words: Words, items: Vec<Item>) -> Vec<Declaration> {
    let mut declarations = Vec::with_capacity(items.len());
    let mut group: Vec<Item> = Vec::new();
    for item in items {
        if item.before.is_some() {
            declare_group(words, std::mem::take(&mut group), &mut declarations);
        }
        let ends_group = item.after.is_some();
        group.push(item);
        if ends_group {
            declare_group(words, std::mem::take(&mut group), &mut declarations);
        }
    }
    declare_group(words, group, &mut declarations);
    declarations
}

fn declare_group(words: Words, group: Vec<Item>, declarations: &mut Vec<Declaration>) {
    let (Some(first), Some(last)) = (group.first(), group.last()) else { return };
    let (before, after) = (first.before.clone(), last.after.clone());
    // As in Pascal, the one `var` of `var a, b : entier` covers its whole group.
    let alone = group[1..].iter().all(|item| item.mode.is_none());
    let mut shares_var = matches!(first.mode, Some(Passing::Var(_))) && alone && after.is_some();
    for mut item in group {
        // Unlike a `var`, a word such as `E/S` heads all the names up to the next mode.
        match item.mode {
            Some(Passing::Var(word)) if !alone || after.is_none() => {
                let word = fold(words.source.slice(word));
                shares_var = !matches!(&*word, "var" | "variable" | "ref" | "@" | "&")
                    && !word.starts_with("par ");
            }
            Some(Passing::Copy) => shares_var = false,
            _ => {}
        }
        let after_name = &words.source.text[words.source.range(item.name.span).end..];
        if before.as_ref().is_some_and(|ty| ty.leaf.is_none())
            && after_name.trim_start().starts_with('(')
        {
            let last =
                |it| if let Dimension::Length(last) = it { Dimension::Last(last) } else { it };
            item.dimensions = item.dimensions.into_iter().map(last).collect();
        }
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
        declarations.push(Declaration { ty, initial: item.initial, passing, ..item.name.into() });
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

/// `Fichier Texte`, or `Fichier Note` without its `de`.
pub fn file_of_word(words: Words, word: Name) -> Leaf {
    let (span, token) = (word.span, Token { kind: Tok::Word, span: word.span });
    let leaf = words.primitive(token).map_or(Leaf::Named(word), Leaf::Primitive);
    file_of(words, leaf_type(leaf, Vec::new(), span))
}

/// A file of `chaînes` holds values, where one of `texte` or of `caractères` is a text.
pub fn file_of(words: Words, values: Type) -> Leaf {
    let word = fold(words.source.slice(values.span));
    match values.leaf {
        Some(Leaf::Primitive(_)) if word == "texte" || word.starts_with("car") => {
            Leaf::Primitive(value::Leaf::TextFile)
        }
        _ => Leaf::File(values.into()),
    }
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
