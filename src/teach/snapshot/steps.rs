//! The trace of a snapshot: a line for each of the first steps, then digests of the others.

use std::borrow::Cow;
use std::ops::ControlFlow;

use super::ruler::Ruler;
use super::{Format, Rulers, drawing, escape, values};
use crate::base::french::fold;
use crate::base::limits::format_1;
use crate::base::source::Span;
use crate::compile::ir::Program;
use crate::run::{Event, Frame, Holder, Key, Observer, StepKind};
use crate::value::Value;
use crate::value::builtins::Builtin;
use crate::value::digest::Digest;
use crate::value::files::{Access, Opening};
use crate::value::heap::{Address, Heap};

#[derive(Default)]
pub struct Trace {
    pub lines: Vec<String>,
    pub rulers: Rulers,
    /// Where the first steps stand in today's source. It is no part of the snapshot.
    pub places: Vec<Span>,
}

pub struct StepLog<'p> {
    format: Format,
    program: &'p Program,
    /// Function names ignore case and accents, so the snapshot does too.
    routine_names: Vec<String>,
    frame: Frame,
    step: u64,
    /// The first step of the range being digested. Ranges double, to tell roughly where a change
    /// is.
    range_start: u64,
    digest: Digest,
    /// Along the steps of that range.
    ruler: Ruler,
    /// The step that the last event belongs to.
    open_step: u64,
    trace: Trace,
    /// What goes before the next words on the last line.
    separators: &'static [&'static str],
    /// A call whose step is about to start.
    pending_call: Option<String>,
}

impl<'p> StepLog<'p> {
    pub fn new(program: &'p Program, format: Format) -> Self {
        let digest = if format == Format::First { Digest::new } else { Digest::of_printed_forms };
        Self {
            format,
            program,
            routine_names: program.routines.iter().map(|routine| fold(&routine.name)).collect(),
            frame: Frame::default(),
            step: 0,
            range_start: format_1::STEPS + 1,
            digest: digest(format_1::DIGESTED_CELLS),
            ruler: Ruler::default(),
            open_step: 0,
            trace: Trace::default(),
            separators: &[],
            pending_call: None,
        }
    }

    pub fn finish(mut self) -> Trace {
        self.close_step();
        self.close_range();
        self.trace
    }

    fn close_step(&mut self) {
        if self.open_step >= self.range_start {
            self.ruler.advance(&mut self.digest);
        }
    }

    fn close_range(&mut self) {
        if self.step >= self.range_start {
            let mark = self.trace.rulers.mark(&mut self.digest, std::mem::take(&mut self.ruler));
            self.trace.lines.push(format!("pas {} à {} {mark}", self.range_start, self.step));
            self.range_start = self.step + 1;
        }
    }

    fn variable(&self, holder: Holder) -> Cow<'p, str> {
        holder.name(self.program, self.frame.routine)
    }

    fn start_line(&mut self, label: impl std::fmt::Display) {
        self.trace
            .lines
            .push(format!("{label:>3} {}", ". ".repeat(self.frame.depth.min(format_1::INDENT))));
        self.separators = &["", " : "];
    }

    fn add(&mut self, effect: &str) {
        if self.trace.lines.is_empty() {
            self.start_line("");
        }
        let separator = self.separators.split_off_first().unwrap_or(&" ; ");
        if let Some(line) = self.trace.lines.last_mut() {
            line.extend([*separator, effect]);
        }
    }

    fn written(&mut self, value: &Value) -> String {
        values::written(value, self.format, &mut self.digest, &mut self.trace.rulers)
    }

    fn write_out(&mut self, event: Event) {
        let effect = match event {
            Event::Step { number, kind, .. } => {
                self.start_line(number);
                self.pending_call.take().unwrap_or_else(|| name(kind).into())
            }
            Event::Store { holder, path, value, .. } => {
                let place =
                    path.iter().fold(self.variable(holder).into_owned(), |place, key| match key {
                        Key::Index(index) => format!("{place}[{index}]"),
                        Key::Other(key) => format!("{place}[{}]", self.written(key.value())),
                        Key::Field(field) => format!("{place}.{}", fold(field)),
                        Key::Shared(_) => place,
                    });
                format!("{place} ← {}", self.written(value))
            }
            Event::Test(holds) => if holds { "VRAI" } else { "FAUX" }.into(),
            Event::Turn { again, .. } => if again { "continue" } else { "s'arrête" }.into(),
            Event::Choice(subject) => self.written(subject),
            Event::Call { routine, variables, .. } => {
                let arguments: Vec<String> =
                    variables.own.iter().map(|argument| self.written(argument)).collect();
                return self.pending_call = Some(format!(
                    "appel {}({})",
                    self.routine_names[routine],
                    arguments.join(", ")
                ));
            }
            Event::Return(result) => {
                self.start_line("");
                self.separators = &[""];
                if result.is_unset() {
                    "fin de l'appel".into()
                } else {
                    format!("résultat {}", self.written(result))
                }
            }
            Event::Input { line: text, .. } | Event::Output { text, .. } if text.len() > 100 => {
                self.trace.rulers.mark_line(text, self.format)
            }
            Event::Input { line: text, .. } | Event::Output { text, .. } => {
                format!("\"{}\"", escape(text.strip_suffix('\n').unwrap_or(text)))
            }
            Event::Draw { builtin, before, canvas } => drawing::change(builtin, before, canvas),
            Event::Cell { address, heap } => cell_change(address, heap),
            Event::File { builtin, text, file } => {
                let text = match text.len() {
                    0 => String::new(),
                    1..=100 => format!(" \"{}\"", escape(text)),
                    _ => format!(" {}", self.trace.rulers.mark_line(text, self.format)),
                };
                file_change(builtin, file.opening) + &text
            }
            _ => return,
        };
        self.add(&effect);
    }

    fn digest(&mut self, event: Event) {
        match event {
            Event::Step { kind, .. } => self.digest.bytes(&name(kind).as_bytes()[..2]),
            Event::Store { holder, path, value, .. } => {
                self.digest.text(&self.variable(holder));
                for key in path {
                    match key {
                        Key::Index(index) => self.digest.number(b'[', *index as u64),
                        Key::Other(key) => {
                            self.digest.bytes(b"{");
                            self.digest.value(key.value());
                        }
                        Key::Field(field) => self.digest.text(&fold(field)),
                        Key::Shared(_) => {}
                    }
                }
                self.digest.value(value);
            }
            Event::Test(outcome) | Event::Turn { again: outcome, .. } => {
                self.digest.bytes(&[outcome.into()])
            }
            Event::Choice(value) | Event::Return(value) => self.digest.value(value),
            Event::Call { routine, variables, .. } => {
                self.digest.text(&self.routine_names[routine]);
                variables.own.iter().for_each(|argument| self.digest.value(argument));
            }
            Event::Input { line: text, .. } | Event::Output { text, .. } => self.digest.text(text),
            Event::Draw { builtin, before, canvas } => {
                self.digest.text(&drawing::change(builtin, before, canvas))
            }
            Event::Cell { address, heap } => self.digest.text(&cell_change(address, heap)),
            Event::File { builtin, text, file } => {
                self.digest.text(&file_change(builtin, file.opening));
                self.digest.text(text)
            }
            _ => {}
        }
    }
}

impl Observer for StepLog<'_> {
    fn see(&mut self, event: Event, frame: Frame) -> ControlFlow<()> {
        self.frame = frame;
        // A call's event comes just before its step, and belongs with it.
        let step = match event {
            Event::Step { number, .. } => number,
            Event::Call { .. } => self.step + 1,
            _ => self.step,
        };
        if step != self.open_step {
            self.close_step();
            self.open_step = step;
        }
        if step > (self.range_start - 1) * 2 {
            self.close_range();
        }
        if let Event::Step { span, .. } = event {
            self.step = step;
            // As far as a ruler tells each step from the next.
            self.trace.places.extend((step <= 2 * format_1::STEPS).then_some(span));
        }
        if step <= format_1::STEPS {
            self.write_out(event)
        } else {
            self.digest(event)
        }
        ControlFlow::Continue(())
    }
}

fn cell_change(address: Address, heap: &Heap) -> String {
    format!("{} {address}", if heap.freed_at(address).is_some() { "libère" } else { "alloue" })
}

fn file_change(builtin: Builtin, file: &Opening) -> String {
    let verb = match (builtin, file.access) {
        (Builtin::Open, Access::Read) => "ouvre",
        (Builtin::Open, Access::Write) => "crée",
        (Builtin::Open, Access::Append) => "prolonge",
        (Builtin::Close, _) => "ferme",
        (_, Access::Read) => "lit",
        _ => "écrit",
    };
    format!("{verb} {}", escape(&file.name))
}

fn name(kind: StepKind) -> &'static str {
    match kind {
        StepKind::Assign => "affectation",
        StepKind::Read => "lecture",
        StepKind::Write => "écriture",
        StepKind::Draw => "dessin",
        StepKind::Return => "retour",
        StepKind::Break => "sortie",
        StepKind::Test => "test",
        StepKind::Command(command) => command.row().snapshot_name,
        StepKind::Choice => "choix",
        StepKind::Turn => "boucle",
        StepKind::Call => "appel",
    }
}
