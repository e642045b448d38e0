//! Bounded pictures of a run's cells and files, which a view may keep.

use std::rc::Rc;

use crate::base::french::shorten;
use crate::base::limits;
use crate::value::files::{Access, Seen};
use crate::value::heap::{Heap, Status};
use crate::value::{Value, print};

/// The latest cells that still exist.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct HeapShape {
    /// In the order of their numbers.
    pub cells: Vec<CellShape>,
    /// The earlier cells, of which nothing is known. Any other that is missing was freed.
    pub skipped: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct CellShape {
    pub number: usize,
    /// A cell that holds no record has one field, with no name.
    pub fields: Vec<FieldShape>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct FieldShape {
    pub name: Rc<str>,
    pub text: String,
    /// Whether it is a pointer or `NIL`.
    pub is_link: bool,
    /// The cells that it leads to. `None` if it is too large to tell.
    pub leads_to: Option<Vec<usize>>,
}

impl HeapShape {
    pub fn of(heap: &Heap) -> Self {
        let (mut cells, mut skipped) = (Vec::new(), heap.cells().len());
        for cell in heap.cells().iter().rev().take(limits::SCENE_SCANNED_CELLS) {
            if !matches!(cell.status, Status::FreedAt(_)) {
                if cells.len() == limits::SCENE_ALLOCATED_CELLS {
                    break;
                }
                cells.push(CellShape::of(skipped, &cell.value));
            }
            skipped -= 1;
        }
        cells.reverse();
        Self { cells, skipped }
    }
}

impl CellShape {
    fn of(number: usize, value: &Value) -> Self {
        let fields = match value {
            Value::Record(record) if !record.fields.is_empty() => record
                .layout
                .fields
                .iter()
                .cloned()
                .zip(&record.fields)
                .map(FieldShape::of)
                .collect(),
            _ => vec![FieldShape::of(("".into(), value))],
        };
        Self { number, fields }
    }

    /// As `Écrire` would show it, abbreviated.
    pub fn text(&self) -> String {
        let field = |it: &FieldShape| format!("{}: {}", it.name, it.text);
        match &self.fields[..] {
            [only] if only.name.is_empty() => only.text.clone(),
            all => format!("{{{}}}", Vec::from_iter(all.iter().map(field)).join(", ")),
        }
    }
}

impl FieldShape {
    fn of((name, value): (Rc<str>, &Value)) -> Self {
        const SEARCHED: usize = 64;
        let (mut parts, mut leads_to, mut next) = (vec![value], Vec::new(), 0);
        while let Some(&part) = parts.get(next).filter(|_| parts.len() <= SEARCHED) {
            if let Value::Pointer(address) = part {
                leads_to.push(address.number());
            }
            parts.extend(part.parts().take(SEARCHED));
            next += 1;
        }
        let is_link = matches!(value, Value::Pointer(_) | Value::Null);
        let leads_to = (next == parts.len()).then_some(leads_to);
        Self { name, text: print::abbreviated(value, 14), is_link, leads_to }
    }
}

/// The lines of a file on each side of its cursor.
#[derive(Clone, Debug, PartialEq)]
pub struct FileShape {
    pub name: Rc<str>,
    /// `None` once it is closed.
    pub access: Option<Access>,
    /// The last of them is the start of the cursor's line, which is often empty.
    pub before: Vec<String>,
    /// The first of them is the rest of that line. There is none at the end of the file.
    pub after: Vec<String>,
    /// Whether lines are missing above, and below.
    pub is_cut: [bool; 2],
}

impl FileShape {
    pub fn of(Seen { opening, text, cursor }: Seen) -> Self {
        const LINES: usize = 5;
        const SEARCHED_BYTES: usize = 2_000;
        let start = text.floor_char_boundary(cursor.saturating_sub(SEARCHED_BYTES));
        let end = text.ceil_char_boundary(cursor + SEARCHED_BYTES);
        let (mut above, mut below) = (text[start..cursor].rsplit('\n'), text[cursor..end].lines());
        let short = |line| shorten(line, 40);
        let mut before = Vec::from_iter(above.by_ref().take(LINES + 1).map(short));
        before.reverse();
        let after = below.by_ref().take(LINES).map(short).collect();
        let is_cut =
            [start > 0 || above.next().is_some(), end < text.len() || below.next().is_some()];
        let access = (!opening.is_closed).then_some(opening.access);
        Self { name: opening.name.clone(), access, before, after, is_cut }
    }

    /// Whether it is open, and what for, in French.
    pub fn state(&self) -> &'static str {
        match self.access {
            None => "fermé",
            Some(Access::Read) => "ouvert en lecture",
            Some(Access::Write | Access::Append) => "ouvert en écriture",
        }
    }
}
