//! The type of what each operator and each built-in gives.

use super::types::*;
use crate::compile::ir::{Expr, ExprKind};
use crate::value::Arithmetic;
use crate::value::builtins::Builtin;

pub fn any_of(types: &[Type]) -> Type {
    types.iter().fold(Type::default(), Type::or)
}

fn when(condition: bool, sorts: Sorts) -> Sorts {
    if condition { sorts } else { 0 }
}

fn is_never_negative(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Builtin(builtin, _) => builtin.name() == "Longueur",
        kind => matches!(kind, ExprKind::Int(0..)),
    }
}

/// `second` is the right operand as it is written, and `low` the program's first index.
pub fn arithmetic(
    operator: Arithmetic,
    [left, right]: [&Type; 2],
    second: &Expr,
    low: i64,
) -> Type {
    let both = |sorts| left.may_be(sorts) && right.may_be(sorts);
    let either = |sorts| left.may_be(sorts) || right.may_be(sorts);
    let joined = TEXT | (left.sorts & TIGHT_START) | (right.sorts & TIGHT_END);
    let infinite = when(both(NUMBER) && either(INFINITE), INFINITE);
    let finite = when(both(INTEGER), INTEGER) | when(both(INTEGER | REAL) && either(REAL), REAL);
    // `1 / ∞` is 0.0 in Python.
    let inexact = finite | infinite | when(both(NUMBER), REAL);
    match operator {
        Arithmetic::Join => joined.into(),
        Arithmetic::Add if both(ARRAY) => Type::array(left.cells().or(&right.cells()), low, true)
            .or(&(finite | infinite | when(either(TEXT), joined)).into()),
        Arithmetic::Add => (finite | infinite | when(either(TEXT), joined)).into(),
        Arithmetic::Subtract => (finite | infinite).into(),
        Arithmetic::Multiply => (finite | infinite | when(either(TEXT), ANY_TEXT)).into(),
        Arithmetic::Quotient => (INTEGER | infinite).into(),
        Arithmetic::Remainder => INTEGER.into(),
        Arithmetic::Power if is_never_negative(second) => (finite | infinite).into(),
        Arithmetic::Divide | Arithmetic::Power => inexact.into(),
    }
}

pub fn built_in(builtin: &Builtin, arguments: &[Expr], types: &[Type], low: i64) -> Type {
    let first = types.first().cloned().unwrap_or_default();
    let infinite = first.sorts & INFINITE;
    let list = |cells| Type::array(cells, low, true);
    match (builtin.name(), types) {
        ("Longueur" | "Position" | "Code", _) | ("Hasard", [_, _]) => INTEGER.into(),
        ("Plancher" | "Plafond" | "Entier", _) | ("Arrondi", [_]) => (INTEGER | infinite).into(),
        ("Abs" | "Arrondi", _) => first.but(!NUMBER),
        ("Réel", _) => (REAL | infinite).into(),
        ("Min" | "Max", [_]) => first.cells().but(!(NUMBER | ANY_TEXT)),
        ("Min" | "Max", _) => any_of(types).but(!(NUMBER | ANY_TEXT)),
        ("Puissance", [base, exponent]) => {
            arithmetic(Arithmetic::Power, [base, exponent], &arguments[1], low)
        }
        ("x dans t" | "EstVide", _) => BOOLEAN.into(),
        ("Chaîne" | "Majuscule" | "Minuscule", _) => (TEXT | (first.sorts & ANY_TEXT)).into(),
        ("SousChaîne" | "SansAccents" | "Caractère" | "Aligner", _) => ANY_TEXT.into(),
        ("Lignes" | "Découper", _) => list(ANY_TEXT.into()),
        ("Tableau", [_, value]) => list(value.clone()),
        ("SousTableau", _) => list(first.cells()),
        ("t[a..b]", _) if !first.may_be(ARRAY) => when(first.may_be(TEXT), ANY_TEXT).into(),
        ("t[a..b]", _) => list(first.cells()).or(&when(first.may_be(TEXT), ANY_TEXT).into()),
        ("Redim t", _) => first.or(&GROWS.into()).holding(UNSET.into(), Type::default()),
        ("Sommet", _) => first.cells().but(UNSET),
        ("Concat", _) if first.may_be(ARRAY) => any_of(types).or(&list(Type::default())),
        ("Concat", _) => ANY_TEXT.into(),
        ("Dictionnaire" | "{clé : valeur}", _) => {
            let pairs = types.as_chunks().0.iter();
            pairs.fold(DICTIONARY.into(), |all: Type, [key, value]| {
                all.holding(value.clone(), key.clone())
            })
        }
        ("Retourner a, b", _) => any_of(types),
        _ => REAL.into(),
    }
}
