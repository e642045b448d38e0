//! Opens, reads, writes and closes the files of a run.

use std::rc::Rc;

use super::{Event, Halting, Machine, emit};
use crate::base::diagnostic::{Fallible, Fault, FileFault, Wanted};
use crate::base::french::fold;
use crate::base::source::Span;
use crate::compile::ir::{Expected, Expr};
use crate::value::builtins::Builtin;
use crate::value::files::{Access, Holding};
use crate::value::{Array, Handle, Kind, Leaf, Record, Value, parse, print, stored};

impl<'r, const WATCHED: bool> Machine<'r, WATCHED> {
    /// `kind` is the declared type of the place that takes the result, if there is one.
    #[inline(never)]
    pub(super) fn use_file(
        &mut self,
        builtin: Builtin,
        kind: Kind,
        arguments: &'r [Expr],
        span: Span,
    ) -> Halting<Value> {
        let start = self.push_all(arguments)?;
        let handle = match builtin {
            Builtin::Open => self.open_file(kind, start),
            _ => self.files.find(&self.memory.stack[start], || self.name_of(&arguments[0])),
        };
        let handle = self.at(span, handle)?;
        self.line.clear();
        let result = match builtin {
            Builtin::Open => Value::File(handle),
            Builtin::AtEnd => {
                self.pop_to(start);
                let is_at_end = self.files.rest(handle).map(|rest| rest.is_empty().into());
                return self.at(span, is_at_end);
            }
            Builtin::Close => {
                self.files.close(handle);
                Value::Unset
            }
            Builtin::ReadFile | Builtin::ReadLine => self.read_file(builtin, handle, kind, span)?,
            _ => self.write_file(builtin, handle, start + 1, span).map(|()| Value::Unset)?,
        };
        self.pop_to(start);
        emit!(self, Event::File { builtin, text: &self.line, file: self.files.seen(handle) });
        self.after_bulk_work(span).map(|()| result)
    }

    /// Its name, its mode and perhaps its number lie on the stack from `start` up.
    fn open_file(&mut self, declared: Kind, start: usize) -> Fallible<Handle> {
        let arguments = &self.memory.stack[start..];
        let text = |value: &Value| value.chars().map(|chars| String::from_iter(chars.iter()));
        let refusal = |wanted, value: &Value| Fault::Argument {
            signature: Builtin::Open.signature(),
            wanted,
            found: value.sample(),
        };
        let name = text(&arguments[0]).ok_or_else(|| refusal(Wanted::Text, &arguments[0]))?;
        let name = without_drive(&name);
        let mode = text(&arguments[1]).and_then(|mode| Access::of_mode(&mode));
        let (access, is_binary) = mode.ok_or_else(|| FileFault::BadMode(arguments[1].sample()))?;
        let holding = match (declared.leaf, is_binary) {
            (Leaf::FileOf(target), _) => Holding::Values(Some(target)),
            (Leaf::TextFile, true) => return Err(FileFault::BinaryMode.into()),
            (_, true) => Holding::Values(None),
            (_, false) => Holding::Text,
        };
        let number = |it: &Value| it.to_clamped().ok_or_else(|| refusal(Wanted::Integer, it));
        let channel = arguments.get(2).map(number).transpose()?;
        let handle = self.files.open(&name, access, holding, || self.world.data.contents(&name))?;
        channel.into_iter().for_each(|channel| self.files.connect(channel, handle));
        Ok(handle)
    }

    fn values_of(&self, target: Option<u32>) -> Expected<'r> {
        target.map(|target| &self.memory.program.targets[target as usize].ty).into()
    }

    /// Leaves what it has read in [`Machine::line`].
    fn read_file(
        &mut self,
        verb: Builtin,
        handle: Handle,
        kind: Kind,
        span: Span,
    ) -> Halting<Value> {
        let taken = self.take_text(verb, handle, kind);
        self.at(span, taken)?;
        let (opening, first_index) = (self.files.opening(handle), self.memory.program.first_index);
        let (name, holding) = (opening.name.clone(), opening.holding);
        let (value, expected) = match holding {
            Holding::Text if takes_any_text(kind) => {
                return self.at(span, Value::text(&self.line));
            }
            Holding::Text => (parse::input(&self.line, kind, first_index), kind),
            Holding::Values(target) => {
                let layouts = self.memory.program.records.iter().rev().map(|record| &record.layout);
                let layout = |name: &str| {
                    let exactly = layouts.clone().find(|it| *it.name == *name);
                    exactly
                        .or_else(|| layouts.clone().find(|it| fold(&it.name) == fold(name)))
                        .cloned()
                };
                let expected = self.values_of(target);
                let value = stored::value(&self.line, first_index, &layout);
                let value = value.filter(|value| expected.kind.admits(value));
                (value.map(|it| self.restored(it, expected, span)).transpose()?, expected.kind)
            }
        };
        value.ok_or_else(|| {
            let (line, expected) = (self.line.clone(), self.type_name(expected));
            self.fail(Fault::File(FileFault::BadLine { name, line, expected }), span)
        })
    }

    /// `Lire` takes all the rest of a text, unless its variable is declared to hold less.
    fn take_text(&mut self, verb: Builtin, handle: Handle, kind: Kind) -> Fallible<()> {
        let (rest, opening) = (self.files.rest(handle)?, self.files.opening(handle));
        let (is_text, name) = (opening.holding == Holding::Text, || opening.name.clone());
        let (text, length) = match (verb, kind) {
            (Builtin::ReadLine, _) if !is_text => return Err(FileFault::NoLines(name()).into()),
            (Builtin::ReadFile, Kind::ANY | Kind { depth: 0, leaf: Leaf::Text }) if is_text => {
                (rest, rest.len())
            }
            // Blank lines hold no value, and an editor often leaves one at the end.
            _ if is_text && !takes_any_text(kind) && !rest.trim_start().is_empty() => {
                let start = rest.len() - without_blank_lines(rest).len();
                let (line, after) = rest[start..].split_once('\n').unwrap_or((&rest[start..], ""));
                (line, rest.len() - without_blank_lines(after).len())
            }
            _ if rest.is_empty() => return Err(FileFault::Ended(name()).into()),
            (Builtin::ReadFile, Kind { depth: 0, leaf: Leaf::Character }) if is_text => {
                (&rest[..rest.ceil_char_boundary(1)], rest.ceil_char_boundary(1))
            }
            _ => {
                rest.split_once('\n').map_or((rest, rest.len()), |(line, _)| (line, line.len() + 1))
            }
        };
        self.line.push_str(text);
        self.files.advance(handle, length);
        Ok(())
    }

    /// A value from a file, once each of its records has the types that the program declares.
    fn restored(&mut self, mut value: Value, expected: Expected<'r>, span: Span) -> Halting<Value> {
        match &mut value {
            Value::Record(record) => {
                let types = &self.memory.program.records[record.layout.id as usize].types;
                let fields = &mut self.at(span, Record::unique(record))?.fields;
                for (field, ty) in fields.iter_mut().zip(types) {
                    *field = self.restored(std::mem::take(field), ty.as_ref().into(), span)?;
                }
            }
            Value::Array(array) => {
                for cell in self.at(span, Array::unique(array))?.cells_mut() {
                    *cell = self.restored(std::mem::take(cell), None.into(), span)?;
                }
            }
            Value::Dictionary(dictionary) => {
                for entry in Rc::get_mut(dictionary).into_iter().flat_map(|it| it.values_mut()) {
                    *entry = self.restored(std::mem::take(entry), None.into(), span)?;
                }
            }
            _ => {}
        }
        self.conform(value, expected, span, &|machine| machine.sources.excerpt(span))
    }

    /// Writes what lies on the stack from `start` up, and leaves its text in [`Machine::line`].
    fn write_file(
        &mut self,
        verb: Builtin,
        handle: Handle,
        start: usize,
        span: Span,
    ) -> Halting<()> {
        if let Holding::Values(target) = self.files.opening(handle).holding {
            let mut lines = String::new();
            for rank in start..self.memory.stack.len() {
                let name = &|machine: &Self| machine.files.opening(handle).name.to_string();
                let value = self.conform(
                    self.memory.stack[rank].clone(),
                    self.values_of(target),
                    span,
                    name,
                )?;
                lines.extend([
                    &self.at(span, stored::line(&value, self.memory.program.first_index))?,
                    "\n",
                ]);
            }
            self.line = lines;
        } else {
            let written = print::write_items(&mut self.line, &self.memory.stack[start..]);
            self.at(span, written)?;
            self.line.extend((verb == Builtin::WriteLine).then_some('\n'));
        }
        let written = self.files.write(handle, &self.line);
        self.at(span, written)
    }
}

fn takes_any_text(kind: Kind) -> bool {
    matches!(kind, Kind::ANY | Kind { depth: 0, leaf: Leaf::Text | Leaf::Character })
}

fn without_blank_lines(text: &str) -> &str {
    let blanks = &text[..text.len() - text.trim_start().len()];
    if blanks == text { "" } else { &text[blanks.rfind('\n').map_or(0, |end| end + 1)..] }
}

/// Examination papers write `C:\bac\notes.txt`, whose `\n` is no end of line.
fn without_drive(name: &str) -> String {
    let name = name.replace('\n', "/n").replace('\t', "/t");
    match name.as_bytes() {
        [drive, b':', b'\\' | b'/', ..] if drive.is_ascii_alphabetic() => name[3..].into(),
        _ => name,
    }
}
