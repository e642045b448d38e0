//! The built-in functions.

use super::Translator;
use super::code::Code;
use super::declarations::{filled, is_pure};
use super::types::*;
use crate::base::diagnostic::Untranslatable;
use crate::compile::ir::{Expr, ExprKind};
use crate::value::Arithmetic;
use crate::value::builtins::Builtin;

impl<'p> Translator<'p> {
    pub(super) fn built_in(
        &mut self,
        builtin: Builtin,
        arguments: &'p [Expr],
        expr: &'p Expr,
    ) -> Code {
        match (builtin, arguments) {
            (Builtin::Contains | Builtin::IsEmpty, _) => return self.condition(expr, true),
            (Builtin::Power, [base, exponent]) => {
                return self.arithmetic(Arithmetic::Power, [base, exponent]);
            }
            (Builtin::Concatenate, [first, ..]) if !self.types.of(first).may_be(ARRAY) => {
                return self.joined(&Vec::from_iter(arguments));
            }
            (_, [only]) if let Some(exact) = self.whole_part(builtin, only) => return exact,
            _ => {}
        }
        let codes = self.operands(arguments);
        let types = Vec::from_iter(arguments.iter().map(|it| self.types.of(it)));
        let whole = |this: &Self, rank: usize| this.as_whole(codes[rank].clone(), &arguments[rank]);
        let first = codes.first().cloned().unwrap_or(Code::atom(""));
        let ty = types.first().cloned().unwrap_or_default();
        let may_be_large = self.outgrows_reals && ty.may_be(INTEGER);
        match (builtin, codes.len()) {
            (Builtin::Length, _) => Code::call("len", codes),
            (Builtin::Abs, _) => Code::call("abs", codes),
            (Builtin::Min, _) => Code::call("min", codes),
            (Builtin::Max, _) => Code::call("max", codes),
            (Builtin::CodePoint, _) => Code::call("ord", codes),
            (Builtin::Character, _) => Code::call("chr", [whole(self, 0)]),
            (Builtin::SquareRoot, _) if may_be_large => self.helper("racine_de", codes),
            (Builtin::Log2, _) if may_be_large => {
                self.helper("logarithme_de", [first, Code::integer(2)])
            }
            (Builtin::Log10, _) if may_be_large => {
                self.helper("logarithme_de", [first, Code::integer(10)])
            }
            (Builtin::SquareRoot, _) => self.helper("math.sqrt", codes),
            (Builtin::Exp, _) => self.helper("math.exp", codes),
            (Builtin::Ln, _) => self.helper("math.log", codes),
            (Builtin::Log2, _) => self.helper("math.log2", codes),
            (Builtin::Log10, _) => self.helper("math.log10", codes),
            (Builtin::Sin, _) => self.helper("math.sin", codes),
            (Builtin::Cos, _) => self.helper("math.cos", codes),
            (Builtin::Tan, _) => self.helper("math.tan", codes),
            (Builtin::Pi, _) => Code::atom(self.support.need("math.pi")),
            (Builtin::Floor, _) => self.rounded("math.floor", first, &ty),
            (Builtin::Ceiling, _) => self.rounded("math.ceil", first, &ty),
            (Builtin::Round, 1) => self.rounded("arrondir", first, &ty),
            (Builtin::Round, _) => self.helper("avec_chiffres", [first, whole(self, 1)]),
            (Builtin::ToInteger, _) => {
                let number = self.number(first, &ty);
                self.rounded("int", number, &ty)
            }
            (Builtin::ToReal, _) => Code::call("float", [self.number(first, &ty)]),
            (Builtin::ToText, 1) => self.as_text(first, &ty),
            (Builtin::ToText, _) => {
                self.support.meet("avec_decimales", ty.sorts);
                self.helper("avec_decimales", [first, whole(self, 1)])
            }
            (Builtin::Random, 0) => self.helper("random.random", []),
            (Builtin::Random, _) => self.helper("random.randint", [whole(self, 0), whole(self, 1)]),
            (Builtin::Uppercase, _) => first.method("upper", []),
            (Builtin::Lowercase, _) => first.method("lower", []),
            (Builtin::WithoutAccents, _) => self.helper("sans_accents", codes),
            (Builtin::Split, _) => first.method("split", [codes[1].clone()]),
            (Builtin::Lines, _) => self.helper("lire_lignes", codes),
            (Builtin::Align, _) => match (self.as_text(first, &ty), whole(self, 1)) {
                (text, width) if let Some(width) = width.as_integer() => text.method(
                    if width < 0 { "ljust" } else { "rjust" },
                    [Code::integer(width.saturating_abs())],
                ),
                (text, width) => self.helper("aligner_sur", [text, width]),
            },
            (Builtin::Top, _) => first.index(-1),
            (Builtin::Array, _) => self.table(whole(self, 0), &codes[1], expr),
            (Builtin::Slice, _) => {
                let low = self.low(&ty, expr.span);
                first.slice(&whole(self, 1).plus(-low), Some(&whole(self, 2).plus(1 - low)))
            }
            (Builtin::SubArray | Builtin::SubText, _) => {
                let start = whole(self, 1).plus(-self.low(&ty, expr.span));
                // The start is written twice.
                match arguments[1..].iter().all(is_pure) && start.to_string().len() < 40 {
                    true => first.slice(&start, Some(&start.plus_code(&whole(self, 2)))),
                    false => {
                        first.slice(&start, None).slice(&Code::integer(0), Some(&whole(self, 2)))
                    }
                }
            }
            (Builtin::Position, _) => {
                self.position([first, codes[1].clone()], [&ty, &types[1]], expr)
            }
            (Builtin::Resize, 2) => {
                let size = whole(self, 1).plus(1 - self.low(&ty, expr.span));
                self.helper("redimensionne", [first, size])
            }
            (Builtin::Concatenate, _) if types.iter().all(|it| it.is(ARRAY)) => {
                codes[1..].iter().fold(first, |all, next| all.binary("+", next))
            }
            (Builtin::Dictionary | Builtin::Entries, _) => {
                let ty = self.types.of(expr);
                let entry = |([key, value], [written, _]): (&[Code; 2], &'p [Expr; 2])| {
                    let key = self.key(&ty, key.clone(), written);
                    (Code::atom(format!("{key}: {value}")), written)
                };
                let entries = Vec::from_iter(
                    codes.as_chunks().0.iter().zip(arguments.as_chunks().0).map(entry),
                );
                self.bracketed(["{", "}"], entries.into_iter(), expr.span)
            }
            (Builtin::Within, 3) => {
                self.helper("est_entre", [codes[1].clone(), first, codes[2].clone()])
            }
            (Builtin::Between | Builtin::Erase, _) => {
                let [start, end] =
                    [1, 2].map(|rank| whole(self, rank).plus(-self.program.first_index));
                match builtin {
                    Builtin::Between => first.slice(&start, Some(&end)),
                    _ => self.helper("sans_partie", [first, start, end]),
                }
            }
            (Builtin::IsNumber, _) => {
                let text = self.as_text(first, &ty);
                self.helper("est_nombre", [text])
            }
            (Builtin::Number, _) => self.number(first, &ty),
            (Builtin::RoundHalfUp, _) => self.helper("arrondi_vers_le_haut", codes),
            (Builtin::ArcCos, _) => self.helper("math.acos", codes),
            (Builtin::ArcSin, _) => self.helper("math.asin", codes),
            (Builtin::ArcTan, _) => self.helper("math.atan", codes),
            (Builtin::SignedRemainder, _) => self.helper("math.fmod", codes),
            (Builtin::Assigned, _) if ty.may_be(NUMBER) => self.helper("douze_chiffres", codes),
            (Builtin::Assigned, _) => first,
            (Builtin::Several, _) => Code::tuple(codes),
            // Any form of these that has a translation was met earlier.
            (Builtin::Contains | Builtin::IsEmpty | Builtin::Power | Builtin::Resize, _)
            | (Builtin::Within | Builtin::Factorial | Builtin::Binomial, _)
            | (Builtin::ListSum | Builtin::ListMean | Builtin::ListMin | Builtin::ListMax, _)
            | (Builtin::Concatenate | Builtin::Remove | Builtin::Append | Builtin::Swap, _)
            | (Builtin::Forward | Builtin::Backward | Builtin::TurnLeft | Builtin::TurnRight, _)
            | (Builtin::PenUp | Builtin::PenDown | Builtin::SetColour | Builtin::EraseDrawing, _)
            | (Builtin::PlotPoint | Builtin::PlotSegment | Builtin::SetWindow, _)
            | (
                Builtin::Allocate | Builtin::Free | Builtin::Open | Builtin::Close | Builtin::AtEnd,
                _,
            )
            | (
                Builtin::ReadFile | Builtin::ReadLine | Builtin::WriteFile | Builtin::WriteLine,
                _,
            )
            | (Builtin::Push | Builtin::Pop | Builtin::Enqueue | Builtin::Dequeue, _) => {
                self.refuse(Untranslatable::Form(builtin.signature()), expr.span)
            }
        }
    }

    /// A number, or the one that a text spells.
    fn number(&mut self, code: Code, ty: &Type) -> Code {
        match ty.may_be(TEXT) {
            true if ty.is(TEXT) => self.helper("lire_nombre", [code]),
            true => self.helper("lire_nombre", [Code::call("str", [code])]),
            false => code,
        }
    }

    /// The whole part of a root or of a logarithm of an integer, which a real could miss.
    fn whole_part(&mut self, rounding: Builtin, expr: &'p Expr) -> Option<Code> {
        let rounding = match rounding {
            Builtin::Floor => "math.floor",
            Builtin::Ceiling => "math.ceil",
            Builtin::ToInteger => "math.trunc",
            _ => return None,
        };
        let ExprKind::Builtin(builtin, arguments) = &expr.kind else { return None };
        let is_inverse = matches!(builtin, Builtin::SquareRoot | Builtin::Log2 | Builtin::Log10);
        let number =
            arguments.first().filter(|it| is_inverse && self.types.of(it).may_be(INTEGER))?;
        if rounding == "math.ceil" || !self.types.of(number).is(INTEGER) {
            let outgrows_reals = std::mem::replace(&mut self.outgrows_reals, true);
            let real = self.expr(expr);
            self.outgrows_reals = outgrows_reals;
            return Some(self.helper(rounding, [real]));
        }
        Some(match builtin {
            Builtin::SquareRoot => {
                let number = self.expr(number);
                self.helper("math.isqrt", [number])
            }
            Builtin::Log2 => Code::call("int.bit_length", [self.expr(number)]).plus(-1),
            Builtin::Log10 => Code::call("len", [Code::call("str", [self.expr(number)])]).plus(-1),
            _ => return None,
        })
    }

    /// `Tableau(n, v)`.
    fn table(&mut self, size: Code, cell: &Code, expr: &'p Expr) -> Code {
        let ty = self.types.of(expr);
        let must_differ = self.copies.contains_key(&std::ptr::from_ref(expr));
        if must_differ {
            self.page.remark("# Avec « * », Python mettrait le même objet dans toutes les cases.");
        }
        if is_pure(expr) {
            return filled(&size, cell, must_differ);
        }
        // The size comes first.
        let cells = size.binary("*", &Code::atom(format!("[{cell}]")));
        if must_differ { self.deep_copy(cells, &ty) } else { cells }
    }

    fn position(&mut self, codes: [Code; 2], [item, among]: [&Type; 2], expr: &Expr) -> Code {
        let low = self.low(among, expr.span);
        if low > self.program.first_index {
            return self.refuse(Untranslatable::FirstIndex, expr.span);
        }
        let rank = match &codes {
            [item, text] if among.is(TEXT) && is_pure(expr) => {
                text.method("find", [item.clone()]).plus(1)
            }
            _ if self.may_confuse(item, &among.cells()) => {
                self.exactly("position_exacte", codes, among)
            }
            _ => self.helper("position_de", codes),
        };
        rank.plus(low - 1)
    }
}
