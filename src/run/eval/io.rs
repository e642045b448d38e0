//! `Lire` and `Écrire`.

use super::{Event, Halt, Halting, Machine, Reason, StepKind, emit};
use crate::base::diagnostic::{Fault, FileFault, Wording};
use crate::base::source::{self, Span};
use crate::compile::ir::{Expected, Expr, ExprKind, Place, Select};
use crate::run::world::SoFar;
use crate::value::{Kind, Leaf, Value, meter, parse, print};

impl<'r, const WATCHED: bool> Machine<'r, WATCHED> {
    #[inline(never)]
    pub(super) fn write(&mut self, items: &'r [Expr], newline: bool, span: Span) -> Halting<()> {
        self.step(StepKind::Write, &span)?;
        let start = self.push_all(items)?;
        if let Some(rank) =
            self.memory.stack[start..].iter().position(|it| matches!(it, Value::File(_)))
        {
            return Err(self.undeclared_file(items[rank].span));
        }
        self.line.clear();
        let written = print::write_items(&mut self.line, &self.memory.stack[start..]);
        let is_number =
            WATCHED && matches!(&self.memory.stack[start..], [only] if only.is_number());
        self.pop_to(start);
        self.at(span, written)?;
        if newline {
            self.line.push('\n');
        }
        self.send_line(is_number, span)
    }

    /// Prints the value of an expression typed in the REPL. Showing takes no step.
    #[inline(never)]
    pub(super) fn show(&mut self, expr: &'r Expr) -> Halting<()> {
        let value = match &expr.kind {
            ExprKind::Call(call) => self.call(call)?,
            ExprKind::Change(..) => {
                self.step(StepKind::Assign, &expr.span).and_then(|()| self.eval(expr))?
            }
            _ => self.eval(expr)?,
        };
        if value.is_unset() {
            return Ok(());
        }
        self.line = self.at(expr.span, print::quoted(&value))? + "\n";
        self.send_line(value.is_number(), expr.span)
    }

    pub(super) fn send_line(&mut self, is_number: bool, span: Span) -> Halting<()> {
        self.world.write(&self.line).map_err(|interruption| self.interrupt(interruption, span))?;
        emit!(self, Event::Output { text: &self.line, is_number });
        self.after_bulk_work(span)
    }

    #[inline(never)]
    pub(super) fn read(&mut self, places: &'r [Place], asked: Kind, span: Span) -> Halting<()> {
        self.step(StepKind::Read, &span)?;
        let mut may_share =
            places.len() > 1 && !places.iter().any(|place| self.is_declared_text(place));
        // The numbers of a shared line that are still to be stored, last first.
        let mut shared: Vec<String> = Vec::new();
        for place in places {
            let start = self.push_keys(place)?.start;
            let keys = self.keys.split_off(start);
            let declared = self.expected_at(place, &keys)?.kind;
            if keys.len() <= 1 && matches!(self.root(place.slot, &keys), (Value::File(_), [])) {
                return Err(self.undeclared_file(place.span));
            }
            let kind = if asked == Kind::ANY { declared } else { asked };
            let name = self.place_name(place, &keys);
            let value = loop {
                let mut text = match shared.pop() {
                    Some(number) => number,
                    None => self.next_line(&name, place.span)?,
                };
                if may_share && let Some(numbers) = exactly_numbers(&text, places.len()) {
                    shared = numbers;
                    text = shared.pop().unwrap_or_default();
                }
                if let Some(value) = parse::input(&text, kind, self.memory.program.first_index) {
                    break value;
                }
                shared.clear();
                let refusal =
                    Fault::BadInput { name: name.clone(), text, expected: self.type_name(kind) }
                        .at(place.span);
                if !self.world.asks_again(&refusal) {
                    return Err(self.halt(Reason::Failed(Box::new(refusal))));
                }
            };
            may_share = false;
            self.store(place, &keys, value)?;
        }
        Ok(())
    }

    #[cold]
    fn undeclared_file(&mut self, span: Span) -> Halt {
        self.fail(Fault::File(FileFault::Undeclared(self.sources.excerpt(span))), span)
    }

    fn next_line(&mut self, name: &str, span: Span) -> Halting<String> {
        let Self { calls, depth, ref canvas, .. } = *self;
        let so_far = SoFar { steps: self.steps(), calls, depth, canvas };
        let line = self
            .world
            .read_line(name, so_far)
            .map_err(|interruption| self.interrupt(interruption, span))?;
        let line = source::normalize(
            &line.ok_or_else(|| self.fail(Fault::NoMoreInput { name: name.into() }, span))?,
        );
        if line.contains('\0') {
            return Err(self.fail(Fault::InputNotText, span));
        }
        meter::work(line.len());
        emit!(self, Event::Input { name, line: &line });
        Ok(line)
    }

    /// Goes by the declarations alone, as a place's indices may depend on what is read before it.
    fn is_declared_text(&self, place: &'r Place) -> bool {
        let mut expected = Expected::from(place.ty.as_ref());
        for selector in &place.path {
            expected = match (&selector.by, expected.kind) {
                (Select::Field(field), Kind { depth: 0, leaf: Leaf::Record(id) }) => {
                    self.expected_of_field(&self.memory.program.records[id as usize].layout, field)
                }
                (Select::Global(_), _) => expected,
                (Select::Cell(pointer), _) => match self.peek(pointer) {
                    Some(Value::Pointer(address)) => self.memory.program.target_of(address),
                    _ => None.into(),
                },
                _ => expected.of_cells(),
            };
        }
        matches!(expected.kind, Kind { depth: 0, leaf: Leaf::Text | Leaf::Character })
    }
}

/// The numbers of a line, last first, if it holds exactly `count` of them and nothing else.
fn exactly_numbers(line: &str, count: usize) -> Option<Vec<String>> {
    let words = line.split(|c: char| c.is_whitespace() || c == ';').filter(|word| !word.is_empty());
    let words: Vec<&str> = words.take(count + 1).collect();
    // `1 000` is one number, where `1 200` may be two.
    let is_group =
        |word: &&str| word.len() == 3 && word.starts_with('0') && !word.contains([',', '.']);
    let is_one = words.iter().any(is_group) && parse::number(line).is_some();
    let is_numbers =
        words.len() == count && !is_one && words.iter().all(|word| parse::number(word).is_some());
    is_numbers.then(|| words.into_iter().rev().map(str::to_owned).collect())
}
