//! The `calls` view: the tree of calls, with their results and the repeats marked.

use std::collections::{HashMap, VecDeque};
use std::io::{self, Write};

use super::indent;
use super::picture::{self, Call};
use crate::base::french::{count, list};
use crate::base::limits;
use crate::run::Script;
use crate::run::record::{Action, Effect, View};
use crate::view::look::{Look, MARKED};
use crate::view::table::{Format, Table, markdown};

const LISTED_REPEATS: usize = 8;

pub enum Drawing<W: Write> {
    Text(W, Look),
    Markdown(W),
    Rows(Table<W>),
    /// A picture keeps the calls so far, as it needs them all.
    Picture(W, Vec<Call>),
}

pub struct CallTree<W: Write> {
    drawing: Drawing<W>,
    /// The calls that are not written yet, in order.
    waiting: VecDeque<Call>,
    /// The number of each call in progress, from 0.
    open: Vec<u64>,
    calls: u64,
    /// The calls made more than once, by label, with how often.
    repeats: HashMap<String, u64>,
}

impl<W: Write> Drawing<W> {
    pub fn new(out: W, format: Format, look: Look) -> io::Result<Self> {
        let heading = ["profondeur", "appel", "résultat", "fois"];
        Ok(match format {
            Format::Text => Self::Text(out, look),
            Format::Markdown => Self::Markdown(out),
            _ => Self::Rows(Table::new(out, format, heading)?),
        })
    }

    fn write(&mut self, call: Call) -> io::Result<()> {
        let mut text = call.label.clone();
        text.extend(call.result.as_ref().map(|result| format!(" → {result}")));
        let mark = call.repeat().map(|repeat| format!("  ({repeat})"));
        match self {
            Self::Text(out, look) => {
                let mark = mark.map(|mark| look.paint(MARKED, mark)).unwrap_or_default();
                writeln!(out, "{}{text}{mark}", indent(call.depth - 1))
            }
            Self::Markdown(out) => {
                let margin = "  ".repeat((call.depth - 1).min(50));
                writeln!(out, "{margin}- {}{}", markdown(&text), mark.unwrap_or_default())
            }
            Self::Picture(_, calls) => {
                calls.push(call);
                Ok(())
            }
            Self::Rows(table) => {
                let Call { depth, label, result, times, .. } = call;
                let times = times.map(|times| times.to_string()).unwrap_or_default();
                table.row([depth.to_string(), label, result.unwrap_or_default(), times])
            }
        }
    }
}

impl<W: Write> CallTree<W> {
    pub fn new(drawing: Drawing<W>) -> Self {
        let (waiting, open, repeats) = Default::default();
        Self { drawing, waiting, open, calls: 0, repeats }
    }

    /// Whether the run was stopped because a picture could hold no more.
    pub fn is_full(&self) -> bool {
        matches!(self.drawing, Drawing::Picture(..)) && self.calls == limits::DRAWN_CALLS
    }

    /// How many calls there were, and which repeat most.
    pub fn summary(&self) -> String {
        let mut repeats: Vec<_> = self.repeats.iter().collect();
        repeats.sort_by_key(|&(label, times)| (std::cmp::Reverse(times), label));
        let listed = repeats.iter().take(LISTED_REPEATS);
        let listed = listed.map(|(label, times)| format!("{label} {times} fois"));
        let others = (repeats.len() > LISTED_REPEATS).then(|| "d'autres".into());
        let among_them = if repeats.is_empty() { "" } else { ", dont " };
        format!("{}{among_them}{}.", count(self.calls, "appel"), list(listed.chain(others)))
    }

    fn write_ready(&mut self, most_waiting: usize) -> io::Result<()> {
        while let is_crowded = self.waiting.len() > most_waiting
            && let Some(call) = self.waiting.pop_front_if(|call| is_crowded || !call.is_open)
        {
            self.drawing.write(call)?;
        }
        Ok(())
    }
}

impl<W: Write> View for CallTree<W> {
    type Error = io::Error;

    fn add(&mut self, action: Action, _: Script) -> io::Result<()> {
        let depth = action.frame.depth;
        match action.effects.into_iter().next() {
            Some(Effect::Call { label, times, .. }) => {
                if self.is_full() {
                    return Err(io::ErrorKind::QuotaExceeded.into());
                }
                if times > 1 {
                    self.repeats.insert(label.clone(), times);
                }
                let (result, times) = (Some("…".into()), Some(times));
                self.waiting.push_back(Call { depth, label, result, times, is_open: true });
                self.open.push(self.calls);
                self.calls += 1;
            }
            Some(Effect::Return { result, .. }) => {
                // Calls leave the queue in order, so one that is still there is found from its end.
                let later_calls = self.open.pop().map_or(0, |number| self.calls - number) as usize;
                match self.waiting.len().checked_sub(later_calls) {
                    Some(position) => {
                        let call = &mut self.waiting[position];
                        (call.result, call.is_open) = (result, false);
                    }
                    None if result.is_some() => {
                        self.write_ready(0)?;
                        let (depth, label) = (depth + 1, "↳".into());
                        self.drawing.write(Call {
                            depth,
                            label,
                            result,
                            times: None,
                            is_open: false,
                        })?;
                    }
                    None => {}
                }
            }
            _ => return Ok(()),
        }
        self.write_ready(limits::TRACE_WAITING_CALLS)
    }

    fn flush(&mut self) -> io::Result<()> {
        match &mut self.drawing {
            Drawing::Text(out, _) | Drawing::Markdown(out) => out.flush(),
            Drawing::Rows(table) => table.flush(),
            Drawing::Picture(..) => Ok(()),
        }
    }

    fn finish(&mut self) -> io::Result<()> {
        self.write_ready(0)?;
        if let Drawing::Picture(out, calls) = &mut self.drawing {
            out.write_all(picture::draw(calls).svg().as_bytes())?;
            out.flush()?;
        }
        self.flush()
    }
}
