//! The built-in functions.

use super::Translator;
use super::code::{Code, Level, commas};
use super::declarations::{filled, is_pure};
use super::types::*;
use crate::base::diagnostic::Untranslatable;
use crate::compile::ir::{Expr, ExprKind};
use crate::value::Arithmetic;
use crate::value::builtins::Builtin;

impl<'p> Translator<'p> {
    pub(super) fn built_in(
        &mut self,
        builtin: &Builtin,
        arguments: &'p [Expr],
        expr: &'p Expr,
    ) -> Code {
        match (builtin.name(), arguments) {
            ("x dans t" | "EstVide", _) => return self.condition(expr, true),
            ("Puissance", [base, exponent]) => {
                return self.arithmetic(Arithmetic::Power, [base, exponent]);
            }
            ("Concat", [first, ..]) if !self.types.of(first).may_be(ARRAY) => {
                return self.joined(&Vec::from_iter(arguments));
            }
            ("Plancher", [only]) if let Some(exact) = self.whole_part(only, "math.floor") => {
                return exact;
            }
            ("Plafond", [only]) if let Some(exact) = self.whole_part(only, "math.ceil") => {
                return exact;
            }
            ("Entier", [only]) if let Some(exact) = self.whole_part(only, "math.trunc") => {
                return exact;
            }
            _ => {}
        }
        let (codes, types) = (
            self.operands(arguments),
            Vec::from_iter(arguments.iter().map(|it| self.types.of(it))),
        );
        let whole = |this: &Self, rank: usize| this.as_whole(codes[rank].clone(), &arguments[rank]);
        let (first, ty) = (
            codes.first().cloned().unwrap_or(Code::atom("")),
            types.first().cloned().unwrap_or_default(),
        );
        let may_be_large = self.outgrows_reals && ty.may_be(INTEGER);
        match (builtin.name(), codes.len()) {
            ("Longueur", _) => Code::call("len", codes),
            ("Abs", _) => Code::call("abs", codes),
            ("Min", _) => Code::call("min", codes),
            ("Max", _) => Code::call("max", codes),
            ("Code", _) => Code::call("ord", codes),
            ("Caractère", _) => Code::call("chr", [whole(self, 0)]),
            ("Racine", _) if may_be_large => self.helper("racine_de", codes),
            ("Log2", _) if may_be_large => self.helper("logarithme_de", [first, Code::integer(2)]),
            ("Log10", _) if may_be_large => {
                self.helper("logarithme_de", [first, Code::integer(10)])
            }
            ("Racine", _) => self.helper("math.sqrt", codes),
            ("Exp", _) => self.helper("math.exp", codes),
            ("Ln", _) => self.helper("math.log", codes),
            ("Log2", _) => self.helper("math.log2", codes),
            ("Log10", _) => self.helper("math.log10", codes),
            ("Sin", _) => self.helper("math.sin", codes),
            ("Cos", _) => self.helper("math.cos", codes),
            ("Tan", _) => self.helper("math.tan", codes),
            ("Pi", _) => Code::atom(format!("{}.pi", self.support.need("math"))),
            ("Plancher", _) => self.rounded("math.floor", first, &ty),
            ("Plafond", _) => self.rounded("math.ceil", first, &ty),
            ("Arrondi", 1) => self.rounded("arrondir", first, &ty),
            ("Arrondi", _) => self.helper("avec_chiffres", [first, whole(self, 1)]),
            ("Entier", _) => {
                let number = self.number(first, &ty);
                self.rounded("int", number, &ty)
            }
            ("Réel", _) => Code::call("float", [self.number(first, &ty)]),
            ("Chaîne", 1) => self.as_text(first, &ty),
            ("Chaîne", _) => {
                self.support.meet("avec_decimales", ty.sorts);
                self.helper("avec_decimales", [first, whole(self, 1)])
            }
            ("Hasard", 0) => self.helper("random.random", []),
            ("Hasard", _) => self.helper("random.randint", [whole(self, 0), whole(self, 1)]),
            ("Majuscule", _) => first.method("upper", []),
            ("Minuscule", _) => first.method("lower", []),
            ("SansAccents", _) => self.helper("sans_accents", codes),
            ("Découper", _) => first.method("split", [codes[1].clone()]),
            ("Lignes", _) => self.helper("lire_lignes", codes),
            ("Aligner", _) => match (self.as_text(first, &ty), whole(self, 1)) {
                (text, width) if let Some(width) = width.as_integer() => text.method(
                    if width < 0 { "ljust" } else { "rjust" },
                    [Code::integer(width.saturating_abs())],
                ),
                (text, width) => self.helper("aligner_sur", [text, width]),
            },
            ("Sommet", _) => first.index(-1),
            ("Tableau", _) => self.table(whole(self, 0), &codes[1], expr),
            ("t[a..b]", _) => {
                let low = self.low(&ty, expr.span);
                first.slice(&whole(self, 1).plus(-low), Some(&whole(self, 2).plus(1 - low)))
            }
            ("SousTableau" | "SousChaîne", _) => {
                let start = whole(self, 1).plus(-self.low(&ty, expr.span));
                // The start is written twice.
                match arguments[1..].iter().all(is_pure) && start.to_string().len() < 40 {
                    true => first.slice(&start, Some(&start.plus_code(&whole(self, 2)))),
                    false => {
                        first.slice(&start, None).slice(&Code::integer(0), Some(&whole(self, 2)))
                    }
                }
            }
            ("Position", _) => self.position([first, codes[1].clone()], [&ty, &types[1]], expr),
            ("Redim t", 2) => {
                let size = whole(self, 1).plus(1 - self.low(&ty, expr.span));
                self.helper("redimensionne", [first, size])
            }
            ("Concat", _) if types.iter().all(|it| it.is(ARRAY)) => {
                codes[1..].iter().fold(first, |all, next| all.binary("+", Level::Sum, next))
            }
            ("Dictionnaire" | "{clé : valeur}", _) => {
                let ty = self.types.of(expr);
                let entry = |([key, value], [written, _]): (&[Code; 2], &'p [Expr; 2])| {
                    (
                        Code::atom(format!("{}: {value}", self.key(&ty, key.clone(), written))),
                        written,
                    )
                };
                let entries = Vec::from_iter(
                    codes.as_chunks().0.iter().zip(arguments.as_chunks().0).map(entry),
                );
                self.bracketed(["{", "}"], entries.into_iter(), expr.span)
            }
            ("Retourner a, b", _) => Code::new(commas(codes), Level::Tuple),
            _ => self.refuse(Untranslatable::Form(builtin.signature), expr.span),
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
    fn whole_part(&mut self, expr: &'p Expr, rounding: &'static str) -> Option<Code> {
        let ExprKind::Builtin(builtin, arguments) = &expr.kind else { return None };
        let is_inverse = matches!(builtin.name(), "Racine" | "Log2" | "Log10");
        let number =
            arguments.first().filter(|it| is_inverse && self.types.of(it).may_be(INTEGER))?;
        if rounding == "math.ceil" || !self.types.of(number).is(INTEGER) {
            let outgrows_reals = std::mem::replace(&mut self.outgrows_reals, true);
            let real = self.expr(expr);
            self.outgrows_reals = outgrows_reals;
            return Some(self.helper(rounding, [real]));
        }
        Some(match builtin.name() {
            "Racine" => {
                let number = self.expr(number);
                self.helper("math.isqrt", [number])
            }
            "Log2" => Code::call("int.bit_length", [self.expr(number)]).plus(-1),
            "Log10" => Code::call("len", [Code::call("str", [self.expr(number)])]).plus(-1),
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
        let cells = size.binary("*", Level::Product, &Code::atom(format!("[{cell}]")));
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
