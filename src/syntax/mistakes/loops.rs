//! Finds which part of the header of a `Pour` is wrong.

use super::refused::Refused;
use crate::base::diagnostic::{BadFor, Diagnostic, Wording};
use crate::syntax::token::{Tok, span_of};

impl Refused<'_> {
    pub(super) fn for_header(&self) -> Option<Diagnostic> {
        if self.head() != Tok::For {
            return None;
        }
        let counter = self.find(Tok::Name).map_or_else(|| "i".into(), |name| self.text(name));
        let before = &self.tokens[..self.at];
        let is_linked = self.find(Tok::In).or(self.find(Tok::From)).is_some();
        if self.find(Tok::Semicolon).is_some() && !is_linked {
            let index = before.iter().filter(|token| token.kind == Tok::Semicolon).count();
            let part = self.tokens[1..].split(|token| token.kind == Tok::Semicolon).nth(index);
            let span = part.filter(|part| !part.is_empty()).map_or(self.place(), span_of);
            return Some(BadFor::Part { index, counter }.at(span));
        }
        let previous = self.previous()?.kind;
        if previous.is_binary_operator() {
            return None;
        }
        let is_link = |kind| matches!(kind, Tok::From | Tok::In | Tok::To | Tok::Step);
        let link = before.iter().rposition(|token| is_link(token.kind));
        let rest = &self.tokens[self.at..];
        let error = match link.map(|at| (before[at].kind, &before[at + 1..])) {
            None if previous != Tok::Name => BadFor::Counter,
            None if self.found() == Tok::Comma && self.find(Tok::In).is_some() => {
                BadFor::SeveralNames { counter }
            }
            None => BadFor::Start { counter },
            Some((Tok::From | Tok::In, [])) => BadFor::FirstValue { counter },
            Some((Tok::From, first)) => {
                // `de 1 <= 10`.
                let first = first.split(|token| token.kind.compares()).next().unwrap_or(first);
                BadFor::LastValue { counter, first: self.quoted(first) }
            }
            Some((Tok::To, [])) => return None,
            Some((Tok::Step, [])) => BadFor::Step,
            Some(_) if rest.is_empty() => return None,
            Some(_) => BadFor::Extra { written: self.quoted(&rest[..1]) },
        };
        Some(error.at(self.place()))
    }
}
