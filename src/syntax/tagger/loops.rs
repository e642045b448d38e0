//! Tags the header of a `Pour`.

use super::Cursor;
use super::expressions::Context;
use crate::base::french::nearest;
use crate::syntax::token::{Tok, Token, kind_at, outside_brackets, past_brackets};
use crate::syntax::words::Hint;

impl Cursor<'_> {
    pub(super) fn for_header(&mut self) {
        if let Some(parts) = self.three_parts() {
            return self.three_part_header(parts);
        }
        if self.peek() == Tok::OpenParen {
            self.take(1, Tok::OpenParen);
        }
        let is_each = self.words.kind(self.rest) == Some(Tok::Each) && !self.is_counter(0);
        if is_each {
            self.take(1, Tok::Each);
        }
        // `Pour chaque élément x`, `Pour entier i`. In `Pour k alant de`, `k` is the counter.
        let may_describe =
            (is_each && !self.is_misspelt_link(1)) || self.words.names_a_type(self.rest);
        if may_describe && self.peek() == Tok::Word && !self.is_counter(0) && self.is_counter(1) {
            self.skip(1);
        }
        self.name();
        if matches!(self.peek(), Tok::Arrow | Tok::Equal) {
            self.take(1, Tok::From);
        }
        self.expression(Context::For);

        let down = (kind_at(&self.tagged, 1) == Tok::Down).then(|| self.tagged.remove(1));
        self.unwrap_items();
        self.find_step();
        self.unwrap_range();
        // Inside brackets, `..` cuts a slice and `dans` is a test.
        let links: Vec<usize> = outside_brackets(&self.tagged).collect();
        let counts = links.iter().any(|&at| matches!(self.tagged[at].kind, Tok::To | Tok::Range));
        for at in links {
            let token = &mut self.tagged[at];
            token.kind = match token.kind {
                Tok::From if is_each && !counts => Tok::In,
                Tok::In if counts => Tok::From,
                Tok::Range => Tok::To,
                kind => kind,
            };
        }
        self.tagged.extend(down);
    }

    fn is_misspelt_link(&self, index: usize) -> bool {
        let word = self.rest.get(index).map_or("", |&word| self.words.text(word));
        nearest(word, ["allant", "variant"]).is_some()
    }

    /// Whether the word at `index` is followed by what follows a counter, as in `de` or `←`.
    fn is_counter(&self, index: usize) -> bool {
        let links = |index| {
            matches!(kind_at(self.rest, index), Tok::Arrow | Tok::Equal | Tok::In)
                || self.words.is(self.ahead(index), Hint::Up)
                || (self.words.operator(self.ahead(index)))
                    .is_some_and(|link| matches!(link.kind, Tok::In | Tok::From | Tok::Down))
        };
        // In `chaque de dans t`, the element is named `de`.
        let is_named_as_a_link = self.words.kind(self.ahead(index + 2)) == Some(Tok::In);
        kind_at(self.rest, index) == Tok::Word && links(index + 1) && !is_named_as_a_link
    }

    /// `, pas = 2` and `(pas = -1)`. The latter would otherwise be an index of the last bound.
    fn find_step(&mut self) {
        let (words, tagged) = (self.words, &self.tagged);
        let step_after = |at: usize| {
            let is_word = |token: &&Token| words.text(**token).starts_with(char::is_alphabetic);
            let phrase = tagged[at + 1..].iter().take(5).take_while(is_word);
            let phrase: Vec<Token> = phrase.map(|token| token.tagged(Tok::Word)).collect();
            let step = words.operator(&phrase).filter(|step| step.kind == Tok::Step)?;
            let end = at + 1 + step.length;
            let has_sign = kind_at(tagged, end) == Tok::Equal;
            let is_apart = match tagged[at].kind {
                Tok::Comma => true,
                Tok::OpenParen | Tok::OpenBracket => {
                    // `Abs (pas + 1)` is a call.
                    let is_call = tagged[at - 1].touches(tagged[at])
                        || words.knows(tagged[at - 1])
                        || end + 1 >= tagged.len();
                    past_brackets(tagged, at) == Some(tagged.len())
                        && tagged[at - 1].kind.ends_value()
                        && (has_sign || !is_call)
                }
                _ => false,
            };
            is_apart.then_some((at, end + usize::from(has_sign)))
        };
        let mut depth = 0_usize;
        let is_outermost = |&at: &usize| {
            let (kind, before) = (tagged[at].kind, depth);
            depth = (depth + usize::from(kind.opens())).saturating_sub(kind.closes().into());
            before == 0 && at > 1
        };
        if let Some((start, end)) = (0..tagged.len()).filter(is_outermost).find_map(step_after) {
            if self.tagged[start].kind.opens() {
                self.tagged.pop();
            }
            self.tagged.splice(start..end, [self.tagged[start + 1].tagged(Tok::Step)]);
        }
    }

    /// `dans [1..n]`.
    fn unwrap_range(&mut self) {
        let Some(open) = self.tagged.iter().position(|token| token.kind == Tok::In) else { return };
        let is_range = |inside: &[Token]| {
            outside_brackets(inside).any(|index| inside[index].kind == Tok::Range)
        };
        if kind_at(&self.tagged, open + 1) == Tok::OpenBracket
            && past_brackets(&self.tagged, open + 1) == Some(self.tagged.len())
            && is_range(&self.tagged[open + 2..])
        {
            self.tagged.pop();
            self.tagged.remove(open + 1);
        }
    }

    /// The lengths of the parts of `(i ← 1 ; i ≤ n ; i++)`, which commas may part too.
    fn three_parts(&self) -> Option<[usize; 3]> {
        let mut semicolons = 0;
        let ends = |&at: &usize| {
            semicolons += usize::from(kind_at(self.rest, at) == Tok::Semicolon);
            semicolons == 3 || self.ends_header_at(at)
        };
        let inside = match self.peek() {
            Tok::OpenParen => &self.rest[1..past_brackets(self.rest, 0)? - 1],
            _ => &self.rest[..(0..=self.rest.len()).find(ends)?],
        };
        let mut separators = outside_brackets(inside)
            .filter(|&index| matches!(inside[index].kind, Tok::Semicolon | Tok::Comma));
        let (first, second) = (separators.next()?, separators.next()?);
        let end = separators.next().unwrap_or(inside.len());
        let has_dots = kind_at(inside, first + 1) == Tok::Range;
        let counts = has_dots
            || (1..first).any(|at| {
                let is_word =
                    matches!(self.words.kind(&inside[at..]), Some(Tok::To | Tok::Until | Tok::In));
                inside[at - 1].kind.ends_value() && (is_word || inside[at].kind == Tok::Range)
            });
        let is_comparison = |token: &Token| token.kind.compares() && token.kind != Tok::Equal;
        let is_set =
            inside[..first].iter().any(|token| token.kind.assigns() || is_comparison(token));
        (is_set && !counts).then_some([first, second - first - 1, end - second - 1])
    }

    fn three_part_header(&mut self, [start, test, advance]: [usize; 3]) {
        let is_wrapped = self.skip_if(Tok::OpenParen);
        self.within(start, |cursor| {
            if kind_at(cursor.rest, 1) == Tok::Word && kind_at(cursor.rest, 2).assigns() {
                // The counter's type.
                cursor.skip(1);
            }
            cursor.assignment_or_call();
        });
        self.separator();
        self.within(test.min(self.rest.len()), |cursor| cursor.expression(Context::Header));
        self.separator();
        self.within(advance.min(self.rest.len()), Self::assignment_or_call);
        if is_wrapped {
            self.skip_if(Tok::Semicolon);
            self.skip_if(Tok::CloseParen);
        }
    }

    fn separator(&mut self) {
        if matches!(self.peek(), Tok::Semicolon | Tok::Comma) {
            self.take(1, Tok::Semicolon);
        }
    }
}
