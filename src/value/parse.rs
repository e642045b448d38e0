//! Values from the text that a user types.

use super::{Array, Dictionary, Kind, Leaf, Value, integer};
use crate::base::french::fold;
use crate::base::limits;

/// Reads a line of input as the declared type says; without one, as what it looks like.
pub fn input(line: &str, kind: Kind, first_index: i64) -> Option<Value> {
    let trimmed = line.trim();
    let literal = |is_declared| Reader { rest: trimmed, first_index, is_declared }.whole();
    let value = match (kind.depth, kind.leaf) {
        (0, Leaf::Any) => literal(false).or_else(|| Value::text(line).ok())?,
        (0, Leaf::Text) => Value::text(line).ok()?,
        (0, Leaf::Character) => {
            Value::text(if trimmed.is_empty() { line } else { trimmed }).ok()?
        }
        _ => literal(true)?,
    };
    kind.admits(&value).then_some(value)
}

/// A value as it prints, or as a user would type it. A bare word is none.
pub fn literal(text: &str) -> Option<Value> {
    Reader { rest: text.trim(), first_index: 1, is_declared: true }.whole()
}

/// An integer, or a real with a point or a comma. Its thousands may stand apart.
pub fn number(text: &str) -> Option<Value> {
    let text = text.trim();
    if let Some((first, others)) = text.split_once(char::is_whitespace) {
        let digits = |group: &str| group.chars().take_while(char::is_ascii_digit).count();
        let first = first.trim_start_matches(['-', '+', '−', '–']);
        let (whole, _) = others.split_once([',', '.']).unwrap_or((others, ""));
        let is_grouped = (digits(first) == first.len() && (1..=3).contains(&first.len()))
            && !first.starts_with('0')
            && whole.split(char::is_whitespace).all(|group| group.len() == 3 && digits(group) == 3);
        return is_grouped.then(|| number(&text.replace(char::is_whitespace, "")))?;
    }
    if let Some(magnitude) = text.strip_prefix(['−', '–']) {
        return magnitude
            .starts_with(|c: char| c.is_ascii_digit())
            .then(|| number(&format!("-{magnitude}")))?;
    }
    if let Some(whole) = integer::from_digits(text) {
        return whole.ok();
    }
    let is_digit = |c: char| c.is_ascii_digit();
    let is_plain = text.strip_prefix(['-', '+']).unwrap_or(text).starts_with(is_digit)
        && text.ends_with(is_digit);
    Value::real(is_plain.then(|| text.replacen(',', ".", 1).parse().ok())??).ok()
}

struct Reader<'t> {
    rest: &'t str,
    first_index: i64,
    /// Whether a type is asked for. Without one, `vide`, `infini` and `{}` are texts.
    is_declared: bool,
}

impl Reader<'_> {
    fn whole(mut self) -> Option<Value> {
        if !self.rest.starts_with(['[', '{']) {
            return self.scalar(self.rest);
        }
        self.part(0).filter(|_| self.rest.is_empty())
    }

    fn scalar(&self, text: &str) -> Option<Value> {
        const LONGEST_WORD: usize = 8;
        number(text).or_else(|| match &*(text.len() <= LONGEST_WORD).then(|| fold(text))? {
            "vrai" => Some(Value::True),
            "faux" => Some(Value::False),
            _ if !self.is_declared => None,
            "vide" | "nil" | "nul" | "null" => Some(Value::Null),
            "∞" | "+∞" | "infini" | "+infini" => Some(Value::Infinity),
            "-∞" | "−∞" | "-infini" => Some(Value::MinusInfinity),
            _ => None,
        })
    }

    /// Reads the value that starts the rest, and moves past it.
    fn part(&mut self, depth: usize) -> Option<Value> {
        let value = match self.rest.chars().next()? {
            '[' | '{' if depth == limits::NESTING => return None,
            '[' => self.array(depth + 1)?,
            '{' if self.is_declared => self.dictionary(depth + 1)?,
            quote @ ('"' | '\'') => {
                let (content, after) = self.rest[1..].split_once(quote)?;
                self.rest = after;
                Value::text(content).ok()?
            }
            _ => {
                let (word, after) = self.rest.split_at(self.rest.find([',', ';', ':', ']', '}'])?);
                self.rest = after;
                self.scalar(word.trim())?
            }
        };
        self.rest = self.rest.trim_start();
        Some(value)
    }

    fn array(&mut self, depth: usize) -> Option<Value> {
        let mut cells = Array::new(Vec::new(), self.first_index).ok()?;
        let has_decimals = self.uses_semicolons();
        self.items(']', |reader| {
            let decimal = has_decimals.then(|| reader.decimal()).flatten();
            cells.push(decimal.or_else(|| reader.part(depth))?).ok()
        })?;
        Some(cells.into())
    }

    /// Whether a `;` parts the items of the list that starts the rest.
    fn uses_semicolons(&self) -> bool {
        let mut depth = 0;
        let mut own = self.rest.chars().map_while(|sign| {
            depth += i32::from(sign == '[') - i32::from(sign == ']');
            (depth > 0).then_some(sign == ';' && depth == 1)
        });
        own.any(|is_semicolon| is_semicolon)
    }

    /// Reads a number whose comma is no separator.
    fn decimal(&mut self) -> Option<Value> {
        let (word, after) = self.rest.split_at(self.rest.find([';', '[', ']'])?);
        let number = number(word)?;
        self.rest = after;
        Some(number)
    }

    fn dictionary(&mut self, depth: usize) -> Option<Value> {
        let mut parts = Array::new(Vec::new(), 0).ok()?;
        self.items('}', |reader| {
            let key = reader.part(depth)?;
            reader.rest = reader.rest.strip_prefix(':')?.trim_start();
            parts.append(&[key, reader.part(depth)?]).ok()
        })?;
        Dictionary::of_pairs(parts.cells()).ok().map(Value::from)
    }

    /// Reads each item between the bracket that starts the rest and its `closer`.
    fn items(&mut self, closer: char, mut item: impl FnMut(&mut Self) -> Option<()>) -> Option<()> {
        self.rest = self.rest[1..].trim_start();
        while !self.rest.starts_with(closer) {
            item(self)?;
            if !self.rest.starts_with(closer) {
                self.rest = self.rest.strip_prefix([',', ';'])?.trim_start();
            }
        }
        self.rest = &self.rest[1..];
        Some(())
    }
}
