//! `Écrire` and `&`: a plain `print` or an f-string wherever Python gives the same text.

use super::Translator;
use super::code::{Code, commas, escaped};
use super::types::*;
use crate::compile::ir::{Expr, ExprKind};
use crate::value::print::{is_tight_end, is_tight_start};

/// A piece of a text.
struct TextPiece {
    code: Code,
    ty: Type,
    literal: Option<String>,
}

/// Whether `Écrire` puts a space before an item, or after it. `None` if it depends on its value.
fn spaces(part: &TextPiece, is_last: bool) -> [Option<bool>; 2] {
    let Some(text) = &part.literal else {
        return [TIGHT_START, TIGHT_END].map(|edge| (!part.ty.may_be(edge)).then_some(true));
    };
    [!text.starts_with(|first| is_tight_start(first, is_last)), !text.ends_with(is_tight_end)]
        .map(Some)
}

impl<'p> Translator<'p> {
    /// The values that `&`, and `+` beside a text, set end to end.
    pub(super) fn joined_parts(&self, expr: &'p Expr) -> Vec<&'p Expr> {
        let is_text =
            |side: &Expr| self.types.of(side).is(TEXT) && self.types.of(side).may_be(TEXT);
        let (mut parts, mut pending) = (Vec::new(), vec![expr]);
        while let Some(expr) = pending.pop() {
            match &expr.kind {
                ExprKind::Join(it) => pending.extend([&it.right, &it.left]),
                ExprKind::Add(it) if is_text(&it.left) || is_text(&it.right) => {
                    pending.extend([&it.right, &it.left])
                }
                _ => parts.push(expr),
            }
        }
        parts
    }

    pub(super) fn joined(&mut self, exprs: &[&'p Expr]) -> Code {
        let parts = self.parts(exprs);
        self.glued(&parts, true)
    }

    /// Each expression as something that `str` writes as the course does.
    fn parts(&mut self, exprs: &[&'p Expr]) -> Vec<TextPiece> {
        let codes = self.operands(exprs.iter().copied());
        let part = |(code, expr): (Code, &&Expr)| {
            let (ty, literal) = (self.types.of(expr), expr.literal());
            let literal = literal.and_then(|value| Some(String::from_iter(value.chars()?.iter())));
            if prints_alike(&ty) {
                return TextPiece { code, ty, literal };
            }
            let text = TEXT | (ty.sorts & ANY_TEXT);
            TextPiece { code: self.as_text(code, &ty), ty: text.into(), literal }
        };
        codes.into_iter().zip(exprs).map(part).collect()
    }

    pub(super) fn as_text(&mut self, code: Code, ty: &Type) -> Code {
        if ty.is(TEXT) {
            return code;
        } else if prints_alike(ty) {
            return Code::call("str", [code]);
        } else if ty.is(REAL) {
            return self.helper("reel_en_texte", [code]);
        }
        self.prepare_text(ty);
        self.helper("en_texte", [code])
    }

    pub(super) fn prepare_text(&mut self, ty: &Type) {
        self.support.meet("en_texte", self.all_sorts(ty));
    }

    /// Sets parts end to end. With `is_text`, even a part alone must be a `str`.
    fn glued(&mut self, parts: &[TextPiece], is_text: bool) -> Code {
        if let ([only], false) = (parts, is_text) {
            return only.code.clone();
        }
        let field = |part: &TextPiece| match &part.literal {
            Some(text) => Some(escaped(text).replace('{', "{{").replace('}', "}}")),
            // Before Python 3.12, an f-string holds none of these.
            None => Some(format!("{{{}}}", part.code))
                .filter(|it| !it[1..it.len() - 1].contains(['"', '\\', '#', '{', '\n'])),
        };
        match parts.iter().map(field).collect::<Option<String>>() {
            Some(fields) if parts.iter().any(|part| !part.ty.is(TEXT)) => {
                Code::atom(format!("f\"{fields}\""))
            }
            _ => {
                let texts = parts.iter().map(|part| self.as_text(part.code.clone(), &part.ty));
                texts.reduce(|all, next| all.binary("+", &next)).unwrap_or(Code::text_literal(""))
            }
        }
    }

    pub(super) fn write(&mut self, items: &'p [Expr], newline: bool, file: Option<Code>) {
        let mut parts = self.parts(&Vec::from_iter(items));
        parts.retain(|part| part.literal.as_deref() != Some(""));
        let sides =
            Vec::from_iter((1..).zip(&parts).map(|(rank, part)| spaces(part, rank == parts.len())));
        // A text that may be empty would bring its two neighbours together.
        let is_unsure = |rank: usize| sides[rank] == [None, None];
        let joint = |rank: usize| match (sides[rank - 1][1], sides[rank][0]) {
            (Some(false), _) if !is_unsure(rank) || rank + 1 == parts.len() => Some(false),
            (_, Some(false)) if !is_unsure(rank - 1) || rank == 1 => Some(false),
            (Some(true), Some(true)) => Some(true),
            _ => None,
        };
        let is_dot = |it: &TextPiece| it.literal.as_ref().is_some_and(|it| it.starts_with('.'));
        // A full stop is only tight if it comes last, which an empty text after it would make it.
        let may_end_on_dot = parts.iter().rev().skip(1).any(is_dot) && is_unsure(parts.len() - 1);
        let (function, arguments) = match (1..parts.len()).map(joint).collect::<Option<Vec<_>>>() {
            Some(joints) if !may_end_on_dot => {
                let mut joints = joints.into_iter();
                let words = parts.chunk_by(|_, _| joints.next() == Some(false));
                ("print", Vec::from_iter(words.map(|word| self.glued(word, false))))
            }
            _ => (self.support.need("ecrire"), parts.into_iter().map(|part| part.code).collect()),
        };
        let end = (!newline).then(|| Code::atom("end=\"\""));
        let file = file.map(|file| Code::atom(format!("file={file}")));
        let arguments = commas(arguments.into_iter().chain(end).chain(file));
        self.page.line(format!("{function}({arguments})"));
    }
}

/// Integers and texts, and arrays of integers.
fn prints_alike(ty: &Type) -> bool {
    let inside = ty.cells().flat();
    ty.is(INTEGER | TEXT | ARRAY)
        && (!ty.may_be(ARRAY) || (inside.is(INTEGER | ARRAY) && !inside.may_be(UNSET)))
}
