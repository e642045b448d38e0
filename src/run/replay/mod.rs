//! Reaches any moment of a long run quickly, and in bounded memory.
//!
//! A moment is a step, or the resumption of a line after a call; a position counts those that have
//! passed. Recording is slow, so the run is first skimmed to learn what is worth recording.

mod filter;
mod locate;

use std::convert::Infallible;
use std::ops::{ControlFlow, Range};

use self::filter::{EventFilter, Past};
pub use self::locate::{Target, locate};
use super::conclusion::{Conclusion, Ending};
use super::eval::{Event, Frame, Observer, Script};
use super::figure::Runnable;
use super::record::{Detail, Entry, Recorder, Tally, View};
use super::world::Input;

/// Some moments of a run, with what is needed to understand them.
#[derive(Default)]
pub struct Excerpt {
    /// What still shows of the earlier moments: the calls in progress, the last change of each of
    /// their variables, and the last texts read or written.
    pub past: Vec<Entry>,
    /// The position, the step and the calls when `entries` start.
    pub position: u64,
    pub step: u64,
    pub tally: Tally,
    /// Whether some earlier texts are missing from `past`.
    pub lacks_texts: bool,
    pub entries: Vec<Entry>,
    /// `None` if the run goes on after `entries`.
    pub conclusion: Option<Conclusion>,
}

impl Excerpt {
    /// Records the moments between two positions, and that many earlier `texts`.
    pub fn record(
        runnable: Runnable,
        input: &Input,
        positions: Range<u64>,
        texts: usize,
        detail: Detail,
    ) -> Self {
        let run = || runnable.run().keeping_output(false);
        let length = positions.end - positions.start;
        let mut past = Past::default();
        if positions.start > 0 {
            let mut filter = EventFilter::new(runnable.script.program, positions.start, texts);
            run().watch(&mut input.clone(), &mut filter);
            past = filter.finish(length as usize);
        }

        let mut collector = Collector { entries: Vec::new(), room: past.kept_steps + length };
        let recorder = Recorder::new(runnable.script, &mut collector, detail);
        let mut skipper = Skipper {
            recorder,
            kept: &past.kept,
            skipped: past.events,
            events: 0,
            tally: Tally::default(),
        };
        let conclusion = run().watch(&mut input.clone(), &mut skipper);
        let Skipper { recorder, tally, .. } = skipper;
        let Ok(()) = recorder.finish();

        let mut entries = collector.entries;
        let boundary = past_moments(&entries, past.kept_steps);
        Self {
            past: entries.drain(..boundary).collect(),
            position: past.moments,
            step: past.step,
            tally,
            lacks_texts: past.lacks_texts,
            entries,
            conclusion: Some(conclusion).filter(|last| !matches!(last.ending, Ending::Stopped)),
        }
    }

    /// Its entries up to a position, and those that follow. The declarations that end a run have no
    /// later moment to go with.
    pub fn split_at(&self, position: u64) -> (&[Entry], &[Entry]) {
        let is_last = self.conclusion.is_some() && position >= self.end();
        let moments = position.saturating_sub(self.position);
        self.entries.split_at(if is_last {
            self.entries.len()
        } else {
            past_moments(&self.entries, moments)
        })
    }

    /// The position after its last moment.
    pub fn end(&self) -> u64 {
        self.position + self.entries.iter().filter(|entry| entry.is_moment()).count() as u64
    }
}

/// The index that follows that many moments.
fn past_moments(entries: &[Entry], count: u64) -> usize {
    let moments = entries.iter().enumerate().filter(|(_, entry)| entry.is_moment());
    moments.take(count as usize).last().map_or(0, |(at, _)| at + 1)
}

/// Keeps from the recorder the earlier events that no longer show.
struct Skipper<'r> {
    recorder: Recorder<'r, Infallible>,
    /// The numbers of those still to let through, in order.
    kept: &'r [u64],
    /// The events before the excerpt.
    skipped: u64,
    events: u64,
    tally: Tally,
}

impl Observer for Skipper<'_> {
    fn see(&mut self, event: Event, frame: Frame) -> ControlFlow<()> {
        let number = self.events;
        self.events += 1;
        if number == self.skipped {
            self.tally = self.recorder.tally;
        }
        if self.kept.first() == Some(&number) {
            self.kept = &self.kept[1..];
        } else if number < self.skipped {
            self.recorder.count(event);
            return ControlFlow::Continue(());
        }
        self.recorder.see(event, frame)
    }
}

struct Collector {
    entries: Vec<Entry>,
    /// The moments that it still takes.
    room: u64,
}

impl View for Collector {
    type Error = Infallible;

    fn add(&mut self, entry: Entry, _: Script) -> Result<(), Infallible> {
        self.room -= u64::from(entry.is_moment());
        self.entries.push(entry);
        Ok(())
    }

    fn is_full(&self) -> bool {
        self.room == 0
    }
}
