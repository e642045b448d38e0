//! Guesses what the author meant by a clause that the grammar refuses.

use lalrpop_util::ParseError;

use super::heads::Vocabulary;
use super::notations::other_notation;
use super::tagger::HEADINGS;
use super::token::{Tok, Token, kind_at, span_of};
use super::{foreign, keywords};
use crate::base::diagnostic::{Diagnostic, Expected, SyntaxError, Warning, Wording};
use crate::base::french::{fold, nearest};
use crate::base::source::{Source, Span};

pub struct Mistake {
    pub error: Diagnostic,
    /// The keyword that the clause was meant to start with.
    pub meant: Option<Tok>,
}

pub fn explain(
    source: &Source,
    tokens: &[Token],
    vocabulary: &Vocabulary,
    refusal: ParseError<u32, Tok, Box<Diagnostic>>,
) -> Mistake {
    let at = match refusal {
        ParseError::User { error } => return Mistake { error: *error, meant: None },
        ParseError::UnrecognizedToken { token: (start, kind, _), .. }
        | ParseError::ExtraToken { token: (start, kind, _) } => {
            tokens.iter().position(|token| token.span.start == start && token.kind == kind)
        }
        ParseError::UnrecognizedEof { .. } | ParseError::InvalidToken { .. } => None,
    };
    let refused = Refused { source, tokens, at: at.unwrap_or(tokens.len()) };
    if let Some((error, meant)) = other_notation(source, tokens) {
        return Mistake { error, meant };
    }
    let is_sentence = refused.sentence().is_some();
    if let Some(error) = refused.lost_sign().filter(|_| !is_sentence) {
        return Mistake { error, meant: None };
    }
    let misspelt = misspelt_head(source, tokens, vocabulary)
        .filter(|mistake| !is_sentence || matches!(mistake.meant, Some(Tok::For | Tok::Program)));
    if let Some(mistake) = misspelt {
        return mistake;
    }
    let guesses = [
        Refused::sentence,
        Refused::quotes,
        |refused: &Refused| foreign::construct(refused.source, refused.tokens),
        Refused::unknown_character,
        Refused::brackets,
        Refused::misspelt_link,
        Refused::for_header,
        Refused::decimal_comma,
        Refused::read,
        Refused::missing_comma,
        Refused::assignment,
    ];
    let error =
        guesses.iter().find_map(|guess| guess(&refused)).unwrap_or_else(|| refused.unexpected());
    Mistake { error, meant: None }
}

/// `Ecrir n`, `Tant qe x < 3`, `FinSii`.
pub fn misspelt_head(
    source: &Source,
    tokens: &[Token],
    vocabulary: &Vocabulary,
) -> Option<Mistake> {
    let first = tokens.first().filter(|token| token.kind == Tok::Name)?;
    let is_assigned = tokens.iter().take(2).any(|token| token.kind.assigns());
    if is_assigned || vocabulary.knows(&source.word(first.span)) {
        return None;
    }
    let is_word = |token: &Token| source.slice(token.span).starts_with(char::is_alphabetic);
    let two_words =
        tokens.get(..2).filter(|pair| is_word(&pair[1]) && source.slice(pair[1].span).len() > 1);
    [Some(&tokens[..1]), two_words].into_iter().flatten().find_map(|words| {
        let glued: String = words.iter().map(|word| source.word(word.span)).collect();
        let keyword = nearest(&glued, keywords::HEADS.iter().map(|(spelling, _)| *spelling))?;
        let meant = keywords::HEADS
            .iter()
            .find(|(spelling, _)| *spelling == keyword)
            .map(|(_, kind)| *kind);
        let written = source.slice(span_of(words)).into();
        // A keyword that is rightly spelt but read as a name is another mistake.
        (fold(keyword) != fold(&glued)).then(|| Mistake {
            error: SyntaxError::MisspeltKeyword { written, keyword }.at(span_of(words)),
            meant,
        })
    })
}

/// `Debu` alone after a section of variables, which would otherwise declare one more.
pub fn misspelt_begin(
    source: &Source,
    tokens: &[Token],
    vocabulary: &Vocabulary,
) -> Option<Mistake> {
    let [keyword @ Token { kind: Tok::Variables, .. }, _] = tokens else { return None };
    misspelt_head(source, &tokens[1..], vocabulary)
        .filter(|mistake| keyword.is_implied() && mistake.meant == Some(Tok::Begin))
}

/// A warning for a clause that parses, but perhaps not as its author thinks.
pub fn ambiguity(source: &Source, tokens: &[Token]) -> Option<Diagnostic> {
    if tokens[0].kind == Tok::Write {
        let mut depth = 0;
        let comma = (0..tokens.len()).find(|&index| {
            depth += i32::from(tokens[index].kind.opens()) - i32::from(tokens[index].kind.closes());
            depth == 0 && splits_decimal(tokens, index)
        })?;
        let span = span_of(&tokens[comma - 1..=comma + 1]);
        return Some(Warning::DecimalComma { written: source.slice(span).into() }.at(span));
    }
    let [arrow, number] = *tokens.windows(2).find(|pair| pair[0].kind == Tok::Arrow)? else {
        return None;
    };
    let is_ambiguous = source.slice(arrow.span).starts_with("<--")
        && arrow.touches(number)
        && matches!(number.kind, Tok::Integer | Tok::Real)
        && source.slice(number.span) != "0";
    is_ambiguous.then(|| {
        Warning::LongArrow { number: source.slice(number.span).into() }
            .at(arrow.span.to(number.span))
    })
}

/// Whether the token at `index` is the comma of `3,5`, rather than one of `1,2,3`.
fn splits_decimal(tokens: &[Token], index: usize) -> bool {
    let is_tight =
        |index: usize| match index.checked_sub(1).and_then(|before| tokens.get(before..=index + 1))
        {
            Some(&[whole, comma, fraction]) => {
                [whole.kind, comma.kind, fraction.kind] == [Tok::Integer, Tok::Comma, Tok::Integer]
                    && whole.touches(comma)
                    && comma.touches(fraction)
            }
            _ => false,
        };
    is_tight(index) && !is_tight(index + 2) && !is_tight(index.saturating_sub(2))
}

/// A clause, and the index of the first token that the grammar could not place.
struct Refused<'a> {
    source: &'a Source,
    tokens: &'a [Token],
    at: usize,
}

impl Refused<'_> {
    fn head(&self) -> Tok {
        self.tokens[0].kind
    }

    fn found(&self) -> Tok {
        kind_at(self.tokens, self.at)
    }

    fn previous(&self) -> Option<Token> {
        self.tokens[..self.at].iter().rfind(|token| !token.is_implied()).copied()
    }

    fn text(&self, token: Token) -> String {
        self.source.slice(token.span).into()
    }

    fn find(&self, kind: Tok) -> Option<Token> {
        self.tokens.iter().find(|token| token.kind == kind).copied()
    }

    /// The refused token, or the last one if the clause ends too soon.
    fn place(&self) -> Span {
        self.tokens.get(self.at).copied().or(self.previous()).unwrap_or(self.tokens[0]).span
    }

    /// A title or a sentence: words in a row, on a line that no keyword leads and nothing assigns.
    fn sentence(&self) -> Option<Diagnostic> {
        let is_led = !self.tokens[0].is_implied() && self.head() != Tok::Name;
        let is_code =
            self.tokens.iter().any(|token| token.kind.assigns() || matches!(token.kind, Tok::Text));
        let is_word = |token: &Token| {
            matches!(token.kind, Tok::Name | Tok::TypeName | Tok::Apostrophe | Tok::For | Tok::And)
        };
        let in_a_row = self.tokens.windows(3).any(|words| words.iter().all(is_word));
        let is_title = self.head() == Tok::Name
            && matches!(kind_at(self.tokens, 1), Tok::Integer | Tok::Colon)
            && matches!(kind_at(self.tokens, 2), Tok::Colon | Tok::Minus | Tok::Newline)
            && self.source.slice(self.tokens[0].span).chars().count() > 3
            && nearest(
                self.source.slice(self.tokens[0].span),
                keywords::HEADS.iter().map(|head| head.0),
            )
            .is_none();
        let is_heading = keywords::is_word(self.source, self.tokens.first(), HEADINGS)
            && kind_at(self.tokens, 1) == Tok::Colon;
        let is_rule = self.tokens.len() > 3
            && self.tokens[..3].iter().all(|token| token.kind.is_binary_operator());
        let is_prose = !is_led
            && !is_code
            && (in_a_row || is_title)
            && foreign::construct(self.source, self.tokens).is_none();
        (is_prose || is_heading || is_rule).then(|| SyntaxError::Sentence.at(span_of(self.tokens)))
    }

    fn quotes(&self) -> Option<Diagnostic> {
        let opening = self.find(Tok::UnclosedText)?.span.start;
        let quote =
            self.source.slice(Span::new(opening, span_of(self.tokens).end)).chars().next()?;
        Some(SyntaxError::UnclosedText.at(Span::new(opening, opening + quote.len_utf8() as u32)))
    }

    /// `x ? 3`: saving as ANSI ate a sign that stood between two values.
    fn lost_sign(&self) -> Option<Diagnostic> {
        let at = self.tokens.iter().position(|token| token.kind == Tok::Unknown)?;
        let (before, sign, after) = (&self.tokens[..at], self.tokens[at], &self.tokens[at + 1..]);
        let (previous, next) = (before.last()?.kind, after.first()?.kind);
        let is_between_values = (previous.ends_value() || previous == Tok::TypeName)
            && (next.is_literal()
                || next.opens()
                || matches!(next, Tok::Name | Tok::Minus | Tok::Not));
        // As in C: `condition ? a : b`.
        let is_choice = after.windows(2).any(|pair| pair[0].kind == Tok::Colon);
        let is_arrow =
            matches!(self.head(), Tok::Name | Tok::For | Tok::Variables | Tok::Constants)
                && !before.iter().any(|token| token.kind.assigns());
        (is_between_values && !is_choice && matches!(self.source.slice(sign.span), "?" | "�" | "¬"))
            .then(|| SyntaxError::LostSign { written: self.text(sign), is_arrow }.at(sign.span))
    }

    fn unknown_character(&self) -> Option<Diagnostic> {
        let token = self.find(Tok::Unknown)?;
        let character = self.source.slice(token.span).chars().next()?;
        // The first of the bytes that UTF-8 gives to a sign or an accent, read as a letter.
        let follows_first_byte = self.source.line_before(token.span.start).ends_with(['â', 'Ã']);
        let error = match character {
            '†' | '‰' | '©' | '¨' if follows_first_byte => SyntaxError::TwiceEncoded,
            _ => SyntaxError::UnknownCharacter(character),
        };
        Some(error.at(token.span))
    }

    fn brackets(&self) -> Option<Diagnostic> {
        let sign = |token: Token| self.source.slice(token.span).chars().next().unwrap_or('(');
        let mut open: Vec<Token> = Vec::new();
        for &token in self.tokens {
            if token.kind.opens() {
                open.push(token);
            } else if token.kind.closes() {
                let Some(opener) = open.pop() else {
                    return Some(SyntaxError::UnopenedBracket(sign(token)).at(token.span));
                };
                if !matches!((sign(opener), sign(token)), ('(', ')') | ('[', ']') | ('{', '}')) {
                    return Some(SyntaxError::UnclosedBracket(sign(opener)).at(opener.span));
                }
            }
        }
        open.pop().map(|opener| SyntaxError::UnclosedBracket(sign(opener)).at(opener.span))
    }

    /// `Si x > 0 Alor`, `Pour i de 1 à 3 Fair`.
    fn misspelt_link(&self) -> Option<Diagnostic> {
        let links: &[&'static str] = match self.head() {
            Tok::If | Tok::ElseIf => &["Alors"],
            Tok::While | Tok::Switch => &["Faire"],
            Tok::For => &["Faire", "dans", "allant", "chaque", "jusqu'à"],
            _ => return None,
        };
        let word = *self.tokens.get(self.at).filter(|token| token.kind == Tok::Name)?;
        let keyword = nearest(self.source.slice(word.span), links.iter().copied())?;
        let is_misspelt = fold(keyword) != fold(self.source.slice(word.span));
        is_misspelt.then(|| {
            SyntaxError::MisspeltKeyword { written: self.text(word), keyword }.at(word.span)
        })
    }

    fn for_header(&self) -> Option<Diagnostic> {
        if self.head() != Tok::For {
            return None;
        }
        let counter = self.find(Tok::Name).map_or_else(|| "i".into(), |name| self.text(name));
        if self.find(Tok::Semicolon).is_some() {
            return Some(SyntaxError::CStyleFor { counter }.at(span_of(self.tokens)));
        }
        let is_in_bound =
            self.previous().is_some_and(|previous| previous.kind.is_binary_operator());
        (!is_in_bound).then(|| SyntaxError::BadFor { counter }.at(self.place()))
    }

    fn decimal_comma(&self) -> Option<Diagnostic> {
        let comma = Some(self.at).filter(|&index| splits_decimal(self.tokens, index))?;
        let span = span_of(&self.tokens[comma - 1..=comma + 1]);
        Some(SyntaxError::DecimalComma { written: self.source.slice(span).into() }.at(span))
    }

    fn read(&self) -> Option<Diagnostic> {
        let is_list = self.found() == Tok::Name && self.at > 1;
        (self.head() == Tok::Read && !is_list).then(|| SyntaxError::BadRead.at(self.place()))
    }

    fn missing_comma(&self) -> Option<Diagnostic> {
        let (before, after) = (self.previous()?, *self.tokens.get(self.at)?);
        let starts_value = after.kind.is_literal() || after.kind == Tok::Name;
        if !before.kind.ends_value() || !starts_value {
            return None;
        }
        let span = before.span.to(after.span);
        if matches!(before.kind, Tok::Integer | Tok::Real)
            && after.kind == Tok::Name
            && before.touches(after)
        {
            return Some(
                SyntaxError::MissingTimes { number: self.text(before), name: self.text(after) }
                    .at(span),
            );
        }
        if self.head() == Tok::Variables && (before.kind, after.kind) == (Tok::Name, Tok::Name) {
            return Some(self.space_in_name()?.at(span));
        }
        let depth: i32 = self.tokens[..self.at]
            .iter()
            .map(|token| {
                i32::from(token.kind == Tok::OpenBracket)
                    - i32::from(token.kind == Tok::CloseBracket)
            })
            .sum();
        let is_list =
            matches!(self.head(), Tok::Write | Tok::Read | Tok::Variables | Tok::Case) || depth > 0;
        is_list.then(|| {
            SyntaxError::MissingComma { before: self.text(before), after: self.text(after) }
                .at(after.span)
        })
    }

    fn space_in_name(&self) -> Option<SyntaxError> {
        let written =
            format!("{} {}", self.text(self.previous()?), self.text(*self.tokens.get(self.at)?));
        Some(SyntaxError::SpaceInName { written })
    }

    fn assignment(&self) -> Option<Diagnostic> {
        let error = match (self.head(), self.found()) {
            (Tok::If | Tok::ElseIf | Tok::While | Tok::Until, Tok::Arrow) => {
                SyntaxError::ArrowInCondition
            }
            (Tok::Name, Tok::Comma)
                if self.tokens[self.at..].iter().any(|token| token.kind.assigns()) =>
            {
                SyntaxError::SeveralTargets
            }
            (_, Tok::Arrow)
                if self.tokens[..self.at].iter().any(|token| token.kind == Tok::Arrow) =>
            {
                SyntaxError::SeveralTargets
            }
            (Tok::Name | Tok::Integer | Tok::OpenParen, Tok::Arrow) => SyntaxError::NotAPlace,
            (_, Tok::RightArrow) => SyntaxError::ArrowBackwards,
            (Tok::Name, Tok::Name) if self.at == 1 && kind_at(self.tokens, 2).assigns() => {
                self.space_in_name()?
            }
            (Tok::Case, found) if found.is_binary_operator() => SyntaxError::ConditionAsLabel,
            _ => return None,
        };
        Some(error.at(self.place()))
    }

    fn unexpected(&self) -> Diagnostic {
        let previous = self.previous();
        let found = self.tokens.get(self.at).copied();
        let reserved = [
            found,
            self.tokens.first().copied().filter(|_| self.found().assigns() && self.at == 1),
        ]
        .into_iter()
        .flatten()
        .find(|token| {
            keywords::reserved(self.source, token.tagged(Tok::Word)).is_some()
                && !token.kind.is_binary_operator()
        });
        if let Some(word) = reserved {
            return SyntaxError::ReservedWord { written: self.text(word) }.at(word.span);
        }
        let expected = match (self.head(), previous.map(|token| token.kind)) {
            (Tok::Function | Tok::Procedure, _) => Expected::Header,
            (Tok::Variables | Tok::Constants, _) => Expected::Declaration,
            (Tok::Types | Tok::Record, _) => Expected::TypeDefinition,
            (_, None) => Expected::Statement,
            (_, Some(Tok::If | Tok::ElseIf | Tok::While | Tok::Until)) => Expected::Condition,
            (_, Some(kind)) if kind.ends_value() || kind == Tok::Break => Expected::Operator,
            _ => Expected::Value,
        };
        let (after, found) =
            (previous.map(|token| self.text(token)), found.map(|token| self.text(token)));
        SyntaxError::Unexpected { after, found, expected }.at(self.place())
    }
}
