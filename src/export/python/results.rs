//! The type of what each operator and each built-in gives.

use super::types::*;
use crate::compile::ir::{Expr, ExprKind};
use crate::value::Arithmetic;
use crate::value::builtins::Builtin;

pub fn any_of(types: &[Type]) -> Type {
    types.iter().fold(Type::default(), Type::or)
}

fn is_never_negative(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Builtin(builtin, _) => *builtin == Builtin::Length,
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

pub fn built_in(builtin: Builtin, arguments: &[Expr], types: &[Type], low: i64) -> Type {
    let first = types.first().cloned().unwrap_or_default();
    let infinite = first.sorts & INFINITE;
    let list = |cells| Type::array(cells, low, true);
    match (builtin, types) {
        (Builtin::Length | Builtin::Position | Builtin::CodePoint, _)
        | (Builtin::Random, [_, _]) => INTEGER.into(),
        (Builtin::Floor | Builtin::Ceiling | Builtin::ToInteger, _) | (Builtin::Round, [_]) => {
            (INTEGER | infinite).into()
        }
        (Builtin::Abs | Builtin::Round, _) => first.but(!NUMBER),
        (Builtin::ToReal, _) => (REAL | infinite).into(),
        (Builtin::Min | Builtin::Max, [_]) => first.cells().but(!(NUMBER | ANY_TEXT)),
        (Builtin::Min | Builtin::Max, _) => any_of(types).but(!(NUMBER | ANY_TEXT)),
        (Builtin::Power, [base, exponent]) => {
            arithmetic(Arithmetic::Power, [base, exponent], &arguments[1], low)
        }
        (Builtin::Contains | Builtin::IsEmpty | Builtin::Within | Builtin::IsNumber, _) => {
            BOOLEAN.into()
        }
        (Builtin::Between | Builtin::Erase, _) => ANY_TEXT.into(),
        (Builtin::Number, _) => (INTEGER | REAL).into(),
        (Builtin::Assigned, _) => first.clone().or(&when(first.may_be(INTEGER), REAL).into()),
        (Builtin::ToText | Builtin::Uppercase | Builtin::Lowercase, _) => {
            (TEXT | (first.sorts & ANY_TEXT)).into()
        }
        (Builtin::SubText | Builtin::WithoutAccents | Builtin::Character | Builtin::Align, _) => {
            ANY_TEXT.into()
        }
        (Builtin::Lines | Builtin::Split, _) => list(ANY_TEXT.into()),
        (Builtin::Array, [_, value]) => list(value.clone()),
        (Builtin::SubArray, _) => list(first.cells()),
        (Builtin::Slice, _) if !first.may_be(ARRAY) => when(first.may_be(TEXT), ANY_TEXT).into(),
        (Builtin::Slice, _) => list(first.cells()).or(&when(first.may_be(TEXT), ANY_TEXT).into()),
        (Builtin::Resize, _) => first.or(&GROWS.into()).holding(UNSET.into(), Type::default()),
        (Builtin::Top, _) => first.cells().but(UNSET),
        (Builtin::Concatenate, _) if first.may_be(ARRAY) => {
            any_of(types).or(&list(Type::default()))
        }
        (Builtin::Concatenate, _) => ANY_TEXT.into(),
        (Builtin::Dictionary | Builtin::Entries, _) => {
            let pairs = types.as_chunks().0.iter();
            pairs.fold(DICTIONARY.into(), |all: Type, [key, value]| {
                all.holding(value.clone(), key.clone())
            })
        }
        (Builtin::Several, _) => any_of(types),
        (Builtin::SquareRoot | Builtin::Exp | Builtin::Ln | Builtin::Log2 | Builtin::Log10, _)
        | (Builtin::RoundHalfUp | Builtin::ArcCos | Builtin::ArcSin | Builtin::ArcTan, _)
        | (Builtin::Factorial | Builtin::Binomial | Builtin::SignedRemainder, _)
        | (Builtin::ListSum | Builtin::ListMean | Builtin::ListMin | Builtin::ListMax, _)
        | (Builtin::Sin | Builtin::Cos | Builtin::Tan | Builtin::Pi | Builtin::Random, _) => {
            REAL.into()
        }
        // What changes, draws or shares is another node. The resolver has counted the arguments.
        (
            Builtin::Remove | Builtin::Append | Builtin::Swap | Builtin::Power | Builtin::Array,
            _,
        )
        | (Builtin::Forward | Builtin::Backward | Builtin::TurnLeft | Builtin::TurnRight, _)
        | (Builtin::PenUp | Builtin::PenDown | Builtin::SetColour | Builtin::EraseDrawing, _)
        | (Builtin::PlotPoint | Builtin::PlotSegment | Builtin::SetWindow, _)
        | (
            Builtin::Allocate | Builtin::Free | Builtin::Open | Builtin::Close | Builtin::AtEnd,
            _,
        )
        | (Builtin::ReadFile | Builtin::ReadLine | Builtin::WriteFile | Builtin::WriteLine, _)
        | (Builtin::Push | Builtin::Pop | Builtin::Enqueue | Builtin::Dequeue, _) => {
            Type::default()
        }
    }
}
