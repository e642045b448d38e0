//! A value as a line of a file of values: spelt as in a program, and read back exactly.
//!
//! Users keep these files, so the spelling only changes with the number in [`HEADING`].

use std::fmt::Write;
use std::rc::Rc;

use super::meter::Visit;
use super::{Array, Dictionary, Layout, Record, Value, parse, print};
use crate::base::diagnostic::{Fallible, Fault, FileFault};
use crate::base::limits;

pub const HEADING: &str = "// algo : fichier de valeurs, format 1\n";

/// The line, without its end. An array that starts elsewhere than at `first_index` says where, as
/// `[4, 7]@0` does.
pub fn line(value: &Value, first_index: i64) -> Fallible<String> {
    let mut writer = Writer { line: String::new(), first_index, visit: Visit::new() };
    writer.value(value, 0)?;
    Ok(writer.line)
}

struct Writer {
    line: String,
    first_index: i64,
    visit: Visit,
}

impl Writer {
    fn value(&mut self, value: &Value, depth: usize) -> Fallible<()> {
        self.visit.count(1 + value.chars().map_or(0, |chars| chars.len()))?;
        let (opener, closer) = match value {
            Value::Pointer(_) | Value::File(_) => {
                return Err(FileFault::Unstorable(value.sample()).into());
            }
            Value::Real(real) => return Ok(_ = write!(self.line, "{:?}", real.get())),
            _ if let Some(chars) = value.chars() => {
                let text = serde_json::Value::from(String::from_iter(chars.iter()));
                return Ok(_ = write!(self.line, "{text}"));
            }
            _ if depth == limits::NESTING => return Err(Fault::ValueTooDeep.into()),
            Value::Record(record) => (format!("{}(", record.layout.name), ")".into()),
            Value::Dictionary(_) => ("{".into(), "}".into()),
            Value::Array(array) if array.low == self.first_index => ("[".into(), "]".into()),
            Value::Array(array) => ("[".into(), format!("]@{}", array.low)),
            _ => return print::quoted(value).map(|text| self.line += &text),
        };
        self.line += &opener;
        for (rank, part) in value.parts().enumerate() {
            let follows_key = matches!(value, Value::Dictionary(_)) && rank % 2 == 1;
            self.line += if follows_key { " : " } else { &", "[..2 * rank.min(1)] };
            self.value(part, depth + 1)?;
        }
        self.line += &closer;
        Ok(())
    }
}

/// The value of a line. `layout` gives the program's record of that name.
pub fn value(
    line: &str,
    first_index: i64,
    layout: &dyn Fn(&str) -> Option<Rc<Layout>>,
) -> Option<Value> {
    let mut reader = Reader { rest: line, first_index, layout };
    reader.value(0).filter(|_| reader.rest.is_empty())
}

struct Reader<'r> {
    rest: &'r str,
    first_index: i64,
    layout: &'r dyn Fn(&str) -> Option<Rc<Layout>>,
}

impl<'r> Reader<'r> {
    fn value(&mut self, depth: usize) -> Option<Value> {
        if self.rest.starts_with('"') {
            let mut texts = serde_json::Deserializer::from_str(self.rest).into_iter::<String>();
            let text = texts.next()?.ok()?;
            self.rest = self.rest[texts.byte_offset()..].trim_start();
            return Value::text(&text).ok();
        }
        let word = self.word();
        Some(match (word, self.rest.chars().next()) {
            ("", Some('[')) => {
                let cells = self.parts(']', depth)?;
                let low = if self.skip('@') { self.word().parse().ok()? } else { self.first_index };
                (-limits::FIRST_INDEX..limits::FIRST_INDEX).contains(&low).then_some(())?;
                Array::new(cells, low).ok()?.into()
            }
            ("", Some('{')) => Dictionary::of_pairs(&self.parts('}', depth)?).ok()?.into(),
            (_, Some('(')) => {
                let (layout, fields) = ((self.layout)(word)?, self.parts(')', depth)?);
                (fields.len() == layout.fields.len()).then_some(())?;
                Value::Record(Rc::new(Record::new(layout, fields.into()).ok()?))
            }
            ("?", _) if depth > 0 => Value::Unset,
            _ => parse::literal(word)?,
        })
    }

    fn word(&mut self) -> &'r str {
        let end = self.rest.find(['(', ')', '[', ']', '{', '}', ',', ':']);
        let word;
        (word, self.rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        word.trim()
    }

    fn skip(&mut self, sign: char) -> bool {
        self.rest.strip_prefix(sign).map(|rest| self.rest = rest.trim_start()).is_some()
    }

    /// What stands between the bracket that starts the rest and its `closer`.
    fn parts(&mut self, closer: char, depth: usize) -> Option<Vec<Value>> {
        let mut parts = Vec::new();
        self.rest = self.rest[1..].trim_start();
        while !self.skip(closer) {
            let is_parted = parts.is_empty() || self.skip(',') || self.skip(':');
            (is_parted && depth < limits::NESTING).then_some(())?;
            parts.push(self.value(depth + 1)?);
        }
        Some(parts)
    }
}
