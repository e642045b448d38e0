//! A run's entries as compact JSON. Texts and values are kept once, in tables that all runs share.
//!
//! An entry is `[step, line, …effects]`, with step 0 when it is not one. An effect is its tag, then
//! its operands; `text`, `name` and `value` are indices into the tables.
//!
//! | Effect | Operands |
//! |---|---|
//! | 0 call | label text, times, `[name, value, …]` of the parameters |
//! | 1 return | result text, or -1 |
//! | 2 store | name, value of the whole variable, `[offset, …]` of what was written |
//! | 3 declare, 4 constant | name, value |
//! | 5 test, 6 turn | 1 if it holds or goes on, else 0 |
//! | 7 choice, 8 input, 9 output | text |
//!
//! A value is a string, `[low, length, cell value, …]` for an array, or `{"fields": [name, value,
//! …]}`.

use std::collections::HashMap;
use std::convert::Infallible;

use serde_json::{Value as Json, json};

use crate::compile::ir::Program;
use crate::run::Script;
use crate::run::record::{Effect, Entry, Shape, View};

#[derive(Default)]
pub struct Tables {
    pub texts: Vec<Json>,
    pub values: Vec<Json>,
    /// Both tables' indices, by whether it is a value and by the JSON text.
    indices: HashMap<(bool, String), usize>,
}

pub struct Recording<'r> {
    tables: &'r mut Tables,
    program: &'r Program,
    room: usize,
    pub entries: Vec<Json>,
    /// What this run has added to the page.
    pub bytes: usize,
    pub is_cut: bool,
}

impl<'r> Recording<'r> {
    pub fn new(tables: &'r mut Tables, program: &'r Program, room: usize) -> Self {
        Self { tables, program, room, entries: Vec::new(), bytes: 0, is_cut: false }
    }

    fn intern(&mut self, is_value: bool, item: Json) -> Json {
        let table = if is_value { &mut self.tables.values } else { &mut self.tables.texts };
        let index = self.tables.indices.entry((is_value, item.to_string())).or_insert_with_key(
            |(_, text)| {
                self.bytes += text.len() + 1 + 5 * text.matches('<').count();
                table.push(item);
                table.len() - 1
            },
        );
        json!(index)
    }

    fn text(&mut self, text: &str) -> Json {
        self.intern(false, text.into())
    }

    fn value(&mut self, shape: &Shape) -> Json {
        let item = match shape {
            Shape::Unset | Shape::Text(_) => shape.text().into(),
            Shape::Array { low, length, cells } => [json!(low), json!(length)]
                .into_iter()
                .chain(cells.iter().map(|cell| self.value(cell)))
                .collect(),
            Shape::Record(fields) => {
                json!({ "fields": self.named(fields.iter().map(|(name, field)| (&**name, field))) })
            }
        };
        self.intern(true, item)
    }

    fn named<'s>(&mut self, pairs: impl Iterator<Item = (&'s str, &'s Shape)>) -> Json {
        pairs.flat_map(|(name, shape)| [self.text(name), self.value(shape)]).collect()
    }

    fn effect(&mut self, effect: &Effect, routine: Option<usize>) -> Vec<Json> {
        let variables = self.program.variables_of(routine);
        let (tag, operands) = match effect {
            Effect::Call { label, arguments, times, .. } => {
                let parameters = variables.iter().map(|variable| variable.label()).zip(arguments);
                (0, vec![self.text(label), json!(times), self.named(parameters)])
            }
            Effect::Return { result, .. } => {
                (1, vec![result.as_ref().map_or(json!(-1), |result| self.text(result))])
            }
            Effect::Store { slot, whole, offsets, .. } => {
                (2, vec![self.text(variables[*slot].label()), self.value(whole), json!(offsets)])
            }
            Effect::Declare { slot, whole } => {
                (3, vec![self.text(variables[*slot].label()), self.value(whole)])
            }
            Effect::Constant { name, value } => (4, vec![self.text(name), self.value(value)]),
            Effect::Test(holds) => (5, vec![json!(u8::from(*holds))]),
            Effect::Turn { again } => (6, vec![json!(u8::from(*again))]),
            Effect::Choice(text) => (7, vec![self.text(text)]),
            Effect::Input(text) => (8, vec![self.text(text)]),
            Effect::Output { text, .. } => (9, vec![self.text(text)]),
        };
        std::iter::once(json!(tag)).chain(operands).collect()
    }
}

impl View for Recording<'_> {
    type Error = Infallible;

    fn add(&mut self, entry: Entry, _: Script) -> Result<(), Infallible> {
        self.is_cut = self.bytes > self.room;
        if !self.is_cut {
            let mut fields = vec![json!(entry.step().unwrap_or(0)), json!(entry.line)];
            fields.extend(
                entry.effects.iter().flat_map(|effect| self.effect(effect, entry.frame.routine)),
            );
            let entry = Json::Array(fields);
            self.bytes += entry.to_string().len() + 1;
            self.entries.push(entry);
        }
        Ok(())
    }

    fn is_full(&self) -> bool {
        self.is_cut
    }
}
