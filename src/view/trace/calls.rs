//! The `calls` view: the tree of calls, with their results and the repeats marked.

use std::collections::{HashMap, VecDeque};
use std::io::{self, Write};

use super::{indent, picture};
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
    Picture(W, Vec<picture::DrawnCall>),
}

pub struct CallTree<W: Write> {
    drawing: Drawing<W>,
    /// The calls that are not written yet, in order.
    waiting: VecDeque<Node>,
    /// The number of each call in progress, from 0.
    open: Vec<u64>,
    calls: u64,
    /// The calls made more than once, by label, with how often.
    repeats: HashMap<String, u64>,
}

struct Node {
    depth: usize,
    label: String,
    /// `None` on the line of a result that comes after its call was written.
    times: Option<u64>,
    state: CallState,
}

#[derive(PartialEq, Eq)]
enum CallState {
    InProgress,
    Returned(Option<String>),
}

impl Node {
    fn result(&self) -> Option<&str> {
        match &self.state {
            CallState::InProgress => Some("…"),
            CallState::Returned(result) => result.as_deref(),
        }
    }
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

    fn write(&mut self, node: Node) -> io::Result<()> {
        let (depth, times, result) = (node.depth, node.times, node.result());
        let label = if times.is_some() { node.label.clone() } else { "↳".into() };
        let mut text = label.clone();
        text.extend(result.map(|result| format!(" → {result}")));
        let mark = times.filter(|&times| times > 1).map(|times| format!("  ({times}e fois)"));
        match self {
            Self::Text(out, look) => {
                let mark = mark.map(|mark| look.paint(MARKED, mark)).unwrap_or_default();
                writeln!(out, "{}{text}{mark}", indent(depth - 1))
            }
            Self::Markdown(out) => {
                let margin = "  ".repeat((depth - 1).min(50));
                writeln!(out, "{margin}- {}{}", markdown(&text), mark.unwrap_or_default())
            }
            Self::Picture(_, calls) => {
                let (result, times) = (result.map(String::from), times.unwrap_or(1));
                calls.push(picture::DrawnCall { depth, label, result, times });
                Ok(())
            }
            Self::Rows(table) => {
                let times = times.map(|times| times.to_string()).unwrap_or_default();
                table.row(vec![depth.to_string(), label, result.unwrap_or_default().into(), times])
            }
        }
    }
}

impl<W: Write> CallTree<W> {
    pub fn new(drawing: Drawing<W>) -> Self {
        Self {
            drawing,
            waiting: VecDeque::new(),
            open: Vec::new(),
            calls: 0,
            repeats: HashMap::new(),
        }
    }

    /// Whether the run was stopped because a picture could hold no more.
    pub fn is_full(&self) -> bool {
        matches!(self.drawing, Drawing::Picture(..)) && self.calls == limits::DRAWN_CALLS
    }

    /// How many calls there were, and which repeat most.
    pub fn summary(&self) -> String {
        let mut repeats: Vec<_> = self.repeats.iter().collect();
        repeats.sort_by_key(|&(label, times)| (std::cmp::Reverse(times), label));
        let listed = repeats
            .iter()
            .take(LISTED_REPEATS)
            .map(|(label, times)| format!("{label} {times} fois"));
        let listed =
            list(listed.chain((repeats.len() > LISTED_REPEATS).then(|| "d'autres".into())));
        let among_them = if repeats.is_empty() { "" } else { ", dont " };
        format!("{}{among_them}{listed}.", count(self.calls, "appel"))
    }

    fn write_ready(&mut self, most_waiting: usize) -> io::Result<()> {
        while let Some(node) = {
            let is_crowded = self.waiting.len() > most_waiting;
            self.waiting.pop_front_if(|node| is_crowded || node.state != CallState::InProgress)
        } {
            self.drawing.write(node)?;
        }
        Ok(())
    }
}

impl<W: Write> View for CallTree<W> {
    type Error = io::Error;

    fn add(&mut self, action: Action, _: Script) -> io::Result<()> {
        match action.effects.into_iter().next() {
            Some(Effect::Call { label, times, .. }) => {
                if self.is_full() {
                    return Err(io::ErrorKind::QuotaExceeded.into());
                }
                if times > 1 {
                    self.repeats.insert(label.clone(), times);
                }
                self.waiting.push_back(Node {
                    depth: action.frame.depth,
                    label,
                    times: Some(times),
                    state: CallState::InProgress,
                });
                self.open.push(self.calls);
                self.calls += 1;
            }
            Some(Effect::Return { label, result }) => {
                // Calls leave the queue in order, so one that is still there is found from its end.
                let later_calls = self.open.pop().map_or(0, |number| self.calls - number) as usize;
                match self.waiting.len().checked_sub(later_calls) {
                    Some(position) => self.waiting[position].state = CallState::Returned(result),
                    None if result.is_some() => {
                        self.write_ready(0)?;
                        self.drawing.write(Node {
                            depth: action.frame.depth + 1,
                            label,
                            times: None,
                            state: CallState::Returned(result),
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
