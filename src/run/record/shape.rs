//! A bounded picture of a value, which a view may keep where it must not keep the value.

use std::rc::Rc;

use crate::value::{Value, print};

/// How much of each variable a view needs.
#[derive(Clone, Copy, Debug)]
pub enum Detail {
    None,
    /// Its text, up to about this width.
    Text(usize),
    /// Its cells, up to this many, to be drawn.
    Cells(usize),
}

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(untagged)]
pub enum Shape {
    Unset,
    Text(String),
    /// `length` may be more than the cells that were kept.
    Array {
        #[serde(serialize_with = "in_figures")]
        low: i64,
        length: usize,
        cells: Rc<[Shape]>,
    },
    Record(Rc<[(Rc<str>, Shape)]>),
}

impl Shape {
    pub fn of(value: &Value, detail: Detail) -> Self {
        match detail {
            _ if value.is_unset() => Self::Unset,
            Detail::None => Self::Text(String::new()),
            Detail::Text(width) => Self::Text(print::abbreviated(value, width)),
            Detail::Cells(mut cells) => Self::drawn(value, &mut cells, 0),
        }
    }

    fn drawn(value: &Value, room: &mut usize, depth: usize) -> Self {
        const DEEPEST: usize = 3;
        match value {
            Value::Unset => Self::Unset,
            Value::Array(array) if depth < DEEPEST => {
                let cell = |cell| {
                    *room = room.checked_sub(1)?;
                    Some(Self::drawn(cell, room, depth + 1))
                };
                Self::Array {
                    low: array.low,
                    length: array.cells().len(),
                    cells: array.cells().iter().map_while(cell).collect(),
                }
            }
            Value::Record(record) if depth < DEEPEST && record.fields.len() <= *room => {
                *room -= record.fields.len();
                let fields = record.layout.fields.iter().zip(&record.fields);
                Self::Record(
                    fields
                        .map(|(name, field)| (name.clone(), Self::drawn(field, room, depth + 1)))
                        .collect(),
                )
            }
            _ => Self::Text(print::abbreviated(value, if depth == 0 { 80 } else { 30 })),
        }
    }

    /// The text of a shape that was made with [`Detail::Text`].
    pub fn text(&self) -> &str {
        match self {
            Self::Unset => "?",
            Self::Text(text) => text,
            _ => "…",
        }
    }
}

/// JavaScript would round a large number.
fn in_figures<S: serde::Serializer>(number: &i64, out: S) -> Result<S::Ok, S::Error> {
    out.collect_str(number)
}
