//! Text to tokens: single words, numbers, texts and signs, in all their spellings.
//!
//! The lexer never fails. What it cannot read becomes a token that its line is blamed for.

mod braces;
mod pointers;

use logos::{Lexer, Logos};

use super::directives;
use super::token::{Tok, Token};
use super::words::{Hint, Words};
use crate::base::diagnostic::{Diagnostic, Doubt, Edit, SyntaxError, Warning, Wording};
use crate::base::limits;
use crate::base::source::{Source, Span};

#[derive(Clone, Copy, Debug, Logos)]
#[logos(skip r"[\t\x0b\x0c\p{Zs}\u{ad}\u{200b}-\u{200f}\u{2060}\u{feff}]+")]
enum Lexeme {
    #[regex(r"[\p{L}_][\p{L}\p{M}0-9_\u{ad}\u{200b}-\u{200f}\u{2060}\u{feff}]*", |_| Tok::Word)]
    #[regex("[0-9]+", |_| Tok::Integer)]
    #[regex(r"[0-9]+(\.[0-9]+|(\.[0-9]+)?[eE][+-]?[0-9]+)", |_| Tok::Real)]
    #[regex("<[-–—−]+|:=|[←⟵⇐⬅🡐🡨\u{f0df}\u{f0ac}\u{f0e7}]\u{fe0f}?", |_| Tok::Arrow)]
    #[token("=", |_| Tok::Equal)]
    #[token("==", |_| Tok::DoubleEqual)]
    #[regex("≠|<>|!=", |_| Tok::NotEqual)]
    #[token("<", |_| Tok::Less)]
    #[regex("≤|⩽|<=", |_| Tok::LessOrEqual)]
    #[token(">", |_| Tok::Greater)]
    #[regex("≥|⩾|>=", |_| Tok::GreaterOrEqual)]
    #[token("+", |_| Tok::Plus)]
    #[regex("[-–−‑]", |_| Tok::Minus)]
    #[regex("[*×⋅·∗]", |_| Tok::Star)]
    #[regex("[/÷]", |_| Tok::Slash)]
    #[regex(r"[\^↑]|\*\*", |_| Tok::Caret)]
    #[token("%", |_| Tok::Mod)]
    #[token("&", |_| Tok::Ampersand)]
    #[regex("&&|∧", |_| Tok::And)]
    #[regex(r"\|\||∨", |_| Tok::Or)]
    #[token("∈", |_| Tok::In)]
    #[token("∉", |_| Tok::NotIn)]
    #[token("∞", |_| Tok::Infinity)]
    #[token("|", |_| Tok::Bar)]
    #[token("√", |_| Tok::Root)]
    #[regex("[⁰¹²³⁴-⁹]+", |_| Tok::Superscript)]
    #[token("⌊", |_| Tok::OpenFloor)]
    #[token("⌋", |_| Tok::CloseFloor)]
    #[token("⌈", |_| Tok::OpenCeiling)]
    #[token("⌉", |_| Tok::CloseCeiling)]
    #[token("!", |_| Tok::Not)]
    #[token("+=", |_| Tok::PlusEqual)]
    #[token("-=", |_| Tok::MinusEqual)]
    #[token("*=", |_| Tok::StarEqual)]
    #[token("/=", |_| Tok::Unknown)]
    #[token("(", |_| Tok::OpenParen)]
    #[token(")", |_| Tok::CloseParen)]
    #[token("[", |_| Tok::OpenBracket)]
    #[token("]", |_| Tok::CloseBracket)]
    #[token("}", |_| Tok::CloseBrace)]
    #[token(",", |_| Tok::Comma)]
    #[token(":", |_| Tok::Colon)]
    #[token(";", |_| Tok::Semicolon)]
    #[token(".", |_| Tok::Dot)]
    #[regex(r"\.\.\.?|…", |_| Tok::Range)]
    #[token("@", |_| Tok::At)]
    #[regex("->|→", |_| Tok::RightArrow)]
    #[token("\n", |_| Tok::Newline)]
    Plain(Tok),
    #[regex("[\"“”«]")]
    Quote,
    #[regex("['‘’]")]
    Apostrophe,
    #[token("{")]
    Brace,
    #[regex(r"//|#|\\\\")]
    LineComment,
    #[token("/*")]
    #[token("(*")]
    BlockComment,
}

#[derive(Default)]
pub struct Lexed {
    pub tokens: Vec<Token>,
    pub comments: Vec<Span>,
    pub directives: Vec<Span>,
    /// The opening of a block comment that runs to the end of the text.
    pub open_comment: Option<Span>,
    /// The comments that could be a division.
    pub divisions: Vec<Span>,
    pub problems: Vec<Diagnostic>,
}

pub fn lex(words: Words) -> Lexed {
    let source = words.source;
    let mut scanner = Scanner {
        source,
        words,
        lexer: Lexeme::lexer(&source.text),
        lexed: Lexed::default(),
        open_braces: 0,
        no_brace_before: 0,
        no_escapes_before: 0,
    };
    while let Some(lexeme) = scanner.lexer.next() {
        match lexeme {
            Ok(Lexeme::Plain(kind)) => scanner.push(kind),
            Ok(Lexeme::Quote) => scanner.text(),
            Ok(Lexeme::Apostrophe) => scanner.apostrophe(),
            Ok(Lexeme::Brace) => scanner.brace(),
            Ok(Lexeme::LineComment) => scanner.line_comment(),
            Ok(Lexeme::BlockComment) => scanner.block_comment(),
            Err(()) => scanner.push(Tok::Unknown),
        }
    }
    pointers::mark(words, &mut scanner.lexed.tokens);
    scanner.lexed
}

/// Reads what depends on the tokens before it: quotes, braces and comments.
struct Scanner<'s> {
    source: &'s Source,
    words: Words<'s>,
    lexer: Lexer<'s, Lexeme>,
    lexed: Lexed,
    /// Arrays and dictionaries in braces that are still open.
    open_braces: usize,
    /// No `}` stands before this offset, which saves searching a long line again.
    no_brace_before: usize,
    /// No text that starts before this offset can close with its escapes read as such.
    no_escapes_before: usize,
}

impl<'s> Scanner<'s> {
    fn span(&self) -> Span {
        self.source.span(self.lexer.span())
    }

    fn push(&mut self, kind: Tok) {
        if kind == Tok::CloseBrace {
            self.open_braces = self.open_braces.saturating_sub(1);
        }
        self.lexed.tokens.push(Token { kind, span: self.span() });
    }

    fn report(&mut self, problem: Diagnostic) {
        if self.lexed.problems.len() < limits::WARNINGS {
            self.lexed.problems.push(problem);
        }
    }

    /// The previous token, if it stands on this line.
    fn previous(&self) -> Option<Token> {
        self.lexed.tokens.last().copied().filter(|token| token.kind != Tok::Newline)
    }

    fn keyword(&self, token: Token) -> Option<Tok> {
        let kind = self.words.kind(&[token])?;
        Some(if kind == Tok::WriteLine { Tok::Write } else { kind })
    }

    fn rest_of_line(&self) -> &'s str {
        let rest = self.lexer.remainder();
        &rest[..rest.find('\n').unwrap_or(rest.len())]
    }

    fn text(&mut self) {
        let closers: &[char] = match self.lexer.slice() {
            "\"" => &['"'],
            "«" => &['»'],
            "“" | "”" => &['”', '“', '"'],
            "'" => &['\''],
            _ => &['’', '\''],
        };
        let rest = self.lexer.remainder();
        // In `"\"` the backslash can only stand for itself.
        let may_escape = self.lexer.span().end >= self.no_escapes_before;
        let length = may_escape.then(|| text_length(rest, closers, true)).flatten();
        if length.is_none() && may_escape {
            self.no_escapes_before = self.lexer.span().end + self.rest_of_line().len();
        }
        let length = length.or_else(|| text_length(rest, closers, false));
        self.lexer.bump(length.unwrap_or_else(|| self.rest_of_line().len()));
        if self.lexer.slice().contains(char::REPLACEMENT_CHARACTER) {
            self.report(Warning::LostCharacter.at(self.span()));
        }
        self.push(if length.is_some() { Tok::Text } else { Tok::UnclosedText });
    }

    fn apostrophe(&mut self) {
        let elides = self.previous().is_some_and(|word| {
            word.kind == Tok::Word
                && word.span.end == self.span().start
                && self.keyword(word) != Some(Tok::Write)
        });
        let Some(word) = self.previous().filter(|_| elides) else { return self.text() };
        let rest = self.lexer.remainder();
        let next =
            if self.words.is(&[word], Hint::Elided) { rest.trim_start_matches(' ') } else { rest };
        let primes = self.words.text(word).chars().rev().take_while(|c| "'’".contains(*c)).count();
        if next.starts_with(char::is_alphanumeric)
            || self.keyword(word).is_some()
            || primes == limits::PRIMES
        {
            return self.push(Tok::Apostrophe);
        }
        // The prime of `x'` is part of the name.
        let span = word.span.to(self.span());
        self.lexed.tokens.pop();
        self.lexed.tokens.push(Token { span, ..word });
    }

    fn line_comment(&mut self) {
        let (opener, comment) = (self.lexer.slice(), self.rest_of_line());
        self.lexer.bump(comment.len());
        let span = self.span();
        self.lexed.comments.push(span);
        match self.previous() {
            Some(_) if opener == "#" && self.hides_a_condition(comment) => {
                let sign = Span::new(span.start, span.start + 1);
                self.report(Doubt::HashAsComment.at(span).replacing(sign, "<>"))
            }
            _ if opener != "//" => {}
            None if comment.starts_with('@') => self.lexed.directives.push(span),
            Some(code) if comment.strip_prefix('@').is_some_and(directives::is_known) => {
                let moved = Span::new(code.span.end, span.end);
                let text = format!("\n{}", self.source.slice(span));
                self.report(Doubt::DirectiveAfterCode.at(span).offering([Edit::new(moved, text)]))
            }
            Some(token) if self.could_be_divided(token, comment) => self.lexed.divisions.push(span),
            _ => {}
        }
    }

    /// `Si a # b Alors`, where some courses mean `≠`.
    fn hides_a_condition(&self, comment: &str) -> bool {
        let Some((_, last)) = comment.trim_end().rsplit_once(' ') else { return false };
        let end = self.span().end - (comment.len() - comment.trim_end().len()) as u32;
        let last = Token { kind: Tok::Word, span: Span::new(end - last.len() as u32, end) };
        let line = self.lexed.tokens.iter().rev().take_while(|token| token.kind != Tok::Newline);
        let is_link = |token: Token| matches!(self.keyword(token), Some(Tok::Then | Tok::Do));
        let is_test = |&head: &Token| {
            matches!(self.keyword(head), Some(Tok::If | Tok::While))
                || self.words.is(&[head], Hint::Instead(Tok::While))
        };
        is_link(last) && !line.clone().copied().any(is_link) && line.last().is_some_and(is_test)
    }

    /// Whether `token // comment` reads like Python's integer division.
    fn could_be_divided(&self, token: Token, comment: &str) -> bool {
        let is_operand = matches!(token.kind, Tok::Integer | Tok::CloseParen | Tok::CloseBracket)
            || (token.kind == Tok::Word && matches!(self.keyword(token), None | Some(Tok::To)));
        if !is_operand {
            return false;
        }
        let gap = self.span().start - token.span.end;
        let mut lexer = Lexeme::lexer(comment);
        let (mut after_value, mut first, mut has_value) = (false, true, false);
        while let Some(lexeme) = lexer.next() {
            let kind = match lexeme {
                Ok(Lexeme::Plain(kind)) => kind,
                Ok(Lexeme::LineComment) => break,
                _ => return false,
            };
            // A lone word is far more often a remark than a divisor, unless it is a name in use.
            let is_remark = kind == Tok::Word
                && !has_value
                && gap > 0
                && !self.is_recent_name(token, lexer.slice());
            let (start, range) = (self.span().end - comment.len() as u32, lexer.span());
            let span = Span::new(start + range.start as u32, start + range.end as u32);
            if after_value
                && matches!(self.keyword(Token { kind, span }), Some(Tok::Then | Tok::Do))
            {
                break;
            }
            let is_value = matches!(kind, Tok::Word | Tok::Integer);
            if is_remark
                || (is_value && after_value)
                || (first && !is_value && kind != Tok::OpenParen)
            {
                return false;
            }
            has_value |= is_value;
            (after_value, first) = (kind.ends_value() || kind == Tok::Semicolon, false);
        }
        // A comment set well apart from the code was meant as one.
        after_value && gap <= 1
    }

    /// Whether `word` is among the last names, and so could divide `dividend`.
    fn is_recent_name(&self, dividend: Token, word: &str) -> bool {
        let recent = self.lexed.tokens.iter().rev().take(limits::DIVISOR_LOOKBEHIND);
        let is_word =
            |token: &Token| token.kind == Tok::Word && self.source.slice(token.span) == word;
        let mut own_line = recent.clone().take_while(|token| token.kind != Tok::Newline);
        // `somme ← 0 // somme` and `n ← 10 // taille` say what a number stands for.
        let is_label = dividend.kind == Tok::Integer
            && (matches!(self.source.slice(dividend.span), "0" | "1") || own_line.any(is_word));
        !is_label && recent.skip_while(|token| token.kind != Tok::Newline).any(is_word)
    }

    fn block_comment(&mut self) {
        let closer = if self.lexer.slice() == "/*" { "*/" } else { "*)" };
        let (opening, rest) = (self.span(), self.lexer.remainder());
        let after_name = rest.trim_start_matches(|it: char| it.is_alphanumeric() || it == '_');
        // C's `(*p).x` would hide all the lines up to the next comment.
        if closer == "*)" && after_name.len() < rest.len() && after_name.starts_with(").") {
            self.lexed.problems.push(SyntaxError::Pointer.at(opening));
            self.lexer.bump(rest.find('\n').unwrap_or(rest.len()));
            return;
        }
        let length = rest.find(closer).map(|at| at + closer.len());
        if length.is_none() {
            self.lexed.open_comment = Some(opening);
        }
        self.lexer.bump(length.unwrap_or(rest.len()));
        self.lexed.comments.push(self.span());
        if self.lexer.slice().contains('\n') {
            self.push(Tok::Newline);
        }
    }
}

/// The length of a text's content with its closing quote, which must be on this line.
fn text_length(rest: &str, closers: &[char], escapes: bool) -> Option<usize> {
    let mut characters = rest.char_indices().peekable();
    let mut previous = ' ';
    while let Some((at, character)) = characters.next() {
        let next = characters.peek().map_or('\n', |&(_, next)| next);
        let is_apostrophe = matches!(character, '\'' | '’');
        match character {
            '\n' => return None,
            '\\' if escapes && (next == '\\' || closers.contains(&next)) => drop(characters.next()),
            _ if !closers.contains(&character) => {}
            // Pascal doubles the apostrophe; others just write `'l'été'`.
            '\'' if next == '\'' => drop(characters.next()),
            _ if escapes
                && is_apostrophe
                && at > 0
                && previous.is_alphabetic()
                && next.is_alphabetic() => {}
            _ => return Some(at + character.len_utf8()),
        }
        previous = character;
    }
    None
}

/// The text that a [`Tok::Text`] stands for.
pub fn unquote(literal: &str) -> String {
    let mut characters = literal.chars();
    let opener = characters.next();
    characters.next_back();
    let mut content = characters.as_str();
    if opener == Some('«') {
        let is_space = |c: char| c.is_whitespace();
        content = content.strip_prefix(is_space).unwrap_or(content);
        content = content.strip_suffix(is_space).unwrap_or(content);
    }
    let single = opener == Some('\'');
    let mut text = String::with_capacity(content.len());
    let mut characters = content.chars().peekable();
    while let Some(character) = characters.next() {
        let escaped = match (character, characters.peek()) {
            ('\\', Some('n')) => '\n',
            ('\\', Some('t')) => '\t',
            ('\\', Some(&quoted @ ('"' | '\\'))) => quoted,
            ('\\' | '\'', Some('\'')) if single => '\'',
            _ => {
                text.push(character);
                continue;
            }
        };
        characters.next();
        text.push(escaped);
    }
    text
}
