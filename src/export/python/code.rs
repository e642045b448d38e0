//! A Python expression as text, which knows when it needs parentheses.

use std::fmt::{self, Display, Write};

use crate::base::french::visible;
use crate::base::source::is_invisible;

/// How an operator binds, from the loosest to the tightest.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Level {
    Tuple,
    Choice,
    Or,
    And,
    Not,
    Comparison,
    Sum,
    Product,
    Signed,
    Power,
    Atom,
}

#[derive(Clone, PartialEq)]
pub struct Code {
    text: String,
    level: Level,
    /// An integer that is added to it. Kept apart, `i + 1` less 1 is `i`.
    offset: i64,
}

impl Code {
    pub fn new(text: impl Into<String>, level: Level) -> Self {
        Self { text: text.into(), level, offset: 0 }
    }

    pub fn atom(text: impl Into<String>) -> Self {
        Self::new(text, Level::Atom)
    }

    pub fn integer(number: i64) -> Self {
        Self { offset: number, ..Self::atom("") }
    }

    pub fn as_integer(&self) -> Option<i64> {
        self.text.is_empty().then_some(self.offset)
    }

    pub fn text_literal(text: &str) -> Self {
        Self::atom(format!("\"{}\"", escaped(text)))
    }

    pub fn tuple(items: impl IntoIterator<Item = Self>) -> Self {
        Self::new(commas(items), Level::Tuple)
    }

    pub fn call(function: &str, arguments: impl IntoIterator<Item = Self>) -> Self {
        Self::atom(format!("{function}({})", commas(arguments)))
    }

    pub fn method(&self, name: &str, arguments: impl IntoIterator<Item = Self>) -> Self {
        Self::call(&format!("{}.{name}", self.within(Level::Atom)), arguments)
    }

    pub fn index(&self, index: impl Display) -> Self {
        Self::atom(format!("{}[{index}]", self.within(Level::Atom)))
    }

    pub fn slice(&self, start: &Self, end: Option<&Self>) -> Self {
        let bounds = [Some(start).filter(|it| it.as_integer() != Some(0)), end];
        let is_spaced = bounds.iter().flatten().any(|it| it.level() < Level::Signed);
        let [start, end] = bounds.map(|bound| bound.map_or(String::new(), Self::to_string));
        self.index(format!("{start}{}{end}", if is_spaced { " : " } else { ":" }).trim())
    }

    pub fn binary(&self, sign: &str, right: &Self) -> Self {
        use Level::*;
        let level = match sign {
            "or" => Or,
            "and" => And,
            "+" | "-" => Sum,
            "*" | "/" | "//" | "%" => Product,
            "**" => Power,
            _ => Comparison,
        };
        let [loosest_left, loosest_right] = match level {
            Power => [Atom, Signed],
            Comparison => [Sum, Sum],
            Sum => [Sum, Product],
            Product => [Product, Signed],
            // `a or b and c` is right, but hard to read.
            Or if right.level() != Or && self.level() == Or => [Or, Not],
            And if self.level() == And => [And, Not],
            _ => [Not, Not],
        };
        let (left, right) = (self.within(loosest_left), right.within(loosest_right));
        Self::new(format!("{left} {sign} {right}"), level)
    }

    /// Only for integers, whose sums are exact in any order.
    pub fn plus(&self, number: i64) -> Self {
        match self.offset.checked_add(number) {
            Some(offset) => Self { offset, ..self.clone() },
            None => self.binary("+", &Self::integer(number)),
        }
    }

    /// The sum of two integers.
    pub fn plus_code(&self, other: &Self) -> Self {
        match (self.as_integer(), other.as_integer()) {
            (_, Some(number)) => self.plus(number),
            (Some(number), _) => other.plus(number),
            _ => {
                let [left, right] = [self, other].map(|it| Self { offset: 0, ..it.clone() });
                left.binary("+", &right).plus(self.offset).plus(other.offset)
            }
        }
    }

    pub fn not(&self) -> Self {
        Self::new(format!("not {}", self.within(Level::Signed)), Level::Not)
    }

    /// The condition itself if it is to hold, else its opposite.
    pub fn not_unless(&self, holds: bool) -> Self {
        if holds { self.clone() } else { self.not() }
    }

    pub fn level(&self) -> Level {
        match (self.as_integer(), self.offset) {
            (Some(..0), _) => Level::Signed,
            (Some(_), _) | (None, 0) => self.level,
            (None, _) => Level::Sum,
        }
    }

    /// Where nothing looser than `level` may stand.
    pub fn within(&self, level: Level) -> String {
        if self.level() < level { format!("({self})") } else { self.to_string() }
    }

    pub fn is_name(&self) -> bool {
        self.offset == 0
            && !self.text.is_empty()
            && self.text.chars().all(|c| c.is_alphanumeric() || c == '_')
    }
}

impl Display for Code {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let base = Self { offset: 0, ..self.clone() };
        match self.offset {
            number if self.text.is_empty() => write!(out, "{number}"),
            0 => out.write_str(&self.text),
            more @ 1.. => write!(out, "{} + {more}", base.within(Level::Sum)),
            less => write!(out, "{} - {}", base.within(Level::Sum), less.unsigned_abs()),
        }
    }
}

pub fn commas(items: impl IntoIterator<Item = Code>) -> String {
    Vec::from_iter(items.into_iter().map(|item| item.within(Level::Choice))).join(", ")
}

/// The inside of a literal between double quotes.
pub fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        match character {
            '\n' => escaped += "\\n",
            '\t' => escaped += "\\t",
            '"' | '\\' => escaped.extend(['\\', character]),
            _ if visible(character) != character || is_invisible(character) => {
                _ = write!(escaped, "\\u{:04x}", u32::from(character))
            }
            _ => escaped.push(character),
        }
    }
    escaped
}
