//! A bounded picture of a value, which a view may keep where it must not keep the value.

use std::rc::Rc;

use crate::base::limits;
use crate::value::{Array, Hashed, Layout, Record, Value, print};

/// How much of each variable a view needs.
#[derive(Clone, Copy, Debug)]
pub enum Detail {
    None,
    /// A value's text, up to about this width.
    Text(usize),
    /// A value's cells, up to this many, to be drawn.
    Cells(usize),
}

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub enum Shape {
    Unset,
    Text(String),
    /// `length` may be more than the cells that were kept.
    Array {
        /// The first index, in figures, as JavaScript would round a large number.
        low: String,
        length: usize,
        cells: Rc<[Shape]>,
    },
    Record(Rc<[(Rc<str>, Shape)]>),
    /// A record of a list or of a tree. `links` are the ranks of the fields that lead to others.
    Node {
        fields: Rc<[(Rc<str>, Shape)]>,
        links: Rc<[usize]>,
    },
    Dictionary {
        length: usize,
        entries: Rc<[(String, Shape)]>,
    },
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
                Self::of_cells(array, room, |cell, room| Self::drawn(cell, room, depth + 1))
            }
            Value::Dictionary(dictionary) if depth < DEEPEST => {
                let entry = |(key, value): &(Hashed, Value)| {
                    *room = room.checked_sub(2)?;
                    Some((print::abbreviated(key.value(), 30), Self::drawn(value, room, depth + 1)))
                };
                Self::Dictionary {
                    length: dictionary.len(),
                    entries: dictionary.entries().map_while(entry).collect(),
                }
            }
            Value::Record(record)
                if depth < DEEPEST
                    && let Some(links) = links(record) =>
            {
                Structure { layout: &record.layout, links, depth }.linked(value, room, 0)
            }
            Value::Record(record) if depth < DEEPEST && record.fields.len() <= *room => {
                *room -= record.fields.len();
                let fields = record.layout.fields.iter().zip(&record.fields);
                let fields =
                    fields.map(|(name, it)| (name.clone(), Self::drawn(it, room, depth + 1)));
                Self::Record(fields.collect())
            }
            _ => Self::Text(print::abbreviated(value, if depth <= 1 { 80 } else { 30 })),
        }
    }

    fn of_cells(
        array: &Array,
        room: &mut usize,
        draw: impl Fn(&Value, &mut usize) -> Self,
    ) -> Self {
        let cell = |cell| {
            *room = room.checked_sub(1)?;
            Some(draw(cell, room))
        };
        let cells = array.cells().iter().map_while(cell).collect();
        Self::Array { low: array.low.to_string(), length: array.cells().len(), cells }
    }

    /// How many cells or entries it has, kept or not. `None` unless it is an array or a dictionary.
    pub fn length(&self) -> Option<usize> {
        match self {
            Self::Array { length, .. } | Self::Dictionary { length, .. } => Some(*length),
            _ => None,
        }
    }

    /// The cell, the field or the entry's value at an offset.
    pub fn part(&self, offset: usize) -> Option<&Self> {
        match self {
            Self::Array { cells, .. } => cells.get(offset),
            Self::Record(fields) | Self::Node { fields, .. } => Some(&fields.get(offset)?.1),
            Self::Dictionary { entries, .. } => Some(&entries.get(offset)?.1),
            Self::Unset | Self::Text(_) => None,
        }
    }

    pub fn parts(&self) -> impl Iterator<Item = &Self> {
        (0..).map_while(|offset| self.part(offset))
    }

    pub fn at(&self, offsets: &[usize]) -> Option<&Self> {
        offsets.iter().try_fold(self, |whole, &offset| whole.part(offset))
    }

    /// The offset of the kept part whose index or key is written so.
    pub fn offset_of(&self, key: &str) -> Option<usize> {
        match self {
            Self::Array { low, cells, .. } => {
                let offset = key.parse::<i64>().ok()?.checked_sub(low.parse().ok()?)?;
                usize::try_from(offset).ok().filter(|&offset| offset < cells.len())
            }
            Self::Dictionary { entries, .. } => entries.iter().position(|(own, _)| own == key),
            _ => None,
        }
    }

    /// The offset of a second index, in an array of arrays or of texts.
    pub fn column_of(&self, index: &str) -> Option<usize> {
        let Self::Array { low, cells, .. } = self else { return None };
        let in_text = |row: &Self| {
            let length = row.text().strip_prefix('"')?.chars().count().saturating_sub(1);
            index.parse::<usize>().ok()?.checked_sub(low.parse().ok()?).filter(|&it| it < length)
        };
        cells.iter().find_map(|row| row.offset_of(index).or_else(|| in_text(row)))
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

/// The fields by which a record leads to others of its type, or to `Vide`. `None` if it has none.
fn links(record: &Record) -> Option<Rc<[usize]>> {
    let is_link = |&rank: &usize| match &record.fields[rank] {
        Value::Array(children) => {
            children.cells().first().is_some_and(|first| record.links_by(first))
        }
        field => record.links_by(field),
    };
    let links: Rc<[usize]> = (0..record.fields.len()).filter(is_link).collect();
    (!links.is_empty()).then_some(links)
}

/// A list or a tree, all of whose records are drawn with the links of the first.
struct Structure<'v> {
    layout: &'v Layout,
    links: Rc<[usize]>,
    depth: usize,
}

impl Structure<'_> {
    /// What a link holds, that many links away from the first record.
    fn linked(&self, value: &Value, room: &mut usize, distance: usize) -> Shape {
        match value {
            Value::Record(_) | Value::Array(_)
                if distance >= limits::SCENE_LINKS || *room < self.layout.fields.len() =>
            {
                Shape::Text("…".into())
            }
            Value::Record(record) if record.layout.id == self.layout.id => {
                *room -= record.fields.len();
                let field = |(rank, (name, value)): (usize, (&Rc<str>, &Value))| {
                    let shape = match self.links.contains(&rank) {
                        true => self.linked(value, room, distance + 1),
                        false => Shape::drawn(value, room, self.depth + 1),
                    };
                    (name.clone(), shape)
                };
                let fields = self.layout.fields.iter().zip(&record.fields).enumerate();
                Shape::Node { fields: fields.map(field).collect(), links: self.links.clone() }
            }
            Value::Array(children) => Shape::of_cells(children, room, |child, room| {
                self.linked(child, room, distance + 1)
            }),
            _ => Shape::drawn(value, room, self.depth + 1),
        }
    }
}
