//! Reaches any moment of a long run quickly, and in bounded memory.
//!
//! A moment is a step, or the resumption of a line after a call; a position counts those that have
//! passed. Recording is slow, so the run is first skimmed to learn what is worth recording.

mod filter;
mod locate;

use std::convert::Infallible;
use std::ops::{ControlFlow, Range};

use self::filter::{EventFilter, Selection, starts_moment};
pub use self::locate::{Landing, Move, Refusal};
use super::conclusion::{Conclusion, Ending};
use super::eval::{Event, Frame, Observer, Script};
use super::figure::Runnable;
use super::record::{Action, Detail, Recorder, Tally, View};
use super::world::{Input, Interruption, RunHost};

/// Some moments of a run, with what is needed to understand them.
pub struct Excerpt {
    /// What still shows of the earlier moments: the calls in progress, the last change of each of
    /// their variables, and the last texts read or written.
    pub earlier: Vec<Action>,
    /// The position, the step and the calls when `actions` start.
    pub position: u64,
    step: u64,
    pub tally: Tally,
    /// Whether some texts are missing from `earlier`.
    pub lacks_texts: bool,
    actions: Vec<Action>,
    /// How the run ends; `None` if it goes on after `actions`.
    pub conclusion: Option<Conclusion>,
}

impl Excerpt {
    /// Records the moments between two positions, and that many earlier `texts`. The `host` is
    /// only asked whether to go on.
    pub fn record(
        runnable: Runnable,
        input: &Input,
        positions: Range<u64>,
        texts: usize,
        detail: Detail,
        host: Option<&mut dyn RunHost>,
    ) -> Result<Self, Refusal> {
        let mut host = MutedHost(host);
        let mut replay = |observer: &mut dyn Observer| {
            let run = runnable.run().keeping_output(false).hosted_by(&mut host);
            let conclusion = run.watch(&mut input.clone(), observer);
            match conclusion.ending {
                Ending::Interrupted(_) => Err(Refusal::Interrupted),
                Ending::Stopped => Ok(None),
                _ => Ok(Some(conclusion)),
            }
        };
        let length = positions.end - positions.start;
        let mut filter = EventFilter::new(runnable.script.program, positions.start, texts);
        if positions.start > 0 {
            replay(&mut filter)?;
        }
        let selection = filter.finish(length as usize);

        let mut collector = Collector { actions: Vec::new(), room: selection.kept_steps + length };
        let recorder = Recorder::new(runnable.script, &mut collector, detail);
        let mut filtered = FilteredRecorder {
            recorder,
            kept: &selection.kept,
            skipped: selection.events,
            step: selection.step,
            events: 0,
            tally: Tally::default(),
        };
        let conclusion = replay(&mut filtered)?;
        let FilteredRecorder { recorder, tally, .. } = filtered;
        let Ok(()) = recorder.finish();

        let Selection { moments: position, step, lacks_texts, kept_steps, .. } = selection;
        let mut earlier = collector.actions;
        let first = moment_indices(&earlier).nth(kept_steps as usize).unwrap_or(earlier.len());
        let actions = earlier.split_off(if position == 0 { 0 } else { first });
        Ok(Self { earlier, position, step, tally, lacks_texts, actions, conclusion })
    }

    /// Gives its own actions up to a position, and those that follow. The declarations that end a
    /// run have no later moment to go with.
    pub fn split_at(&self, position: u64) -> (&[Action], &[Action]) {
        if self.conclusion.is_some() && position >= self.end() {
            return (&self.actions, &[]);
        }
        let moments = position.saturating_sub(self.position) as usize;
        let last = moment_indices(&self.actions).take(moments).last();
        self.actions.split_at(last.map_or(0, |last| last + 1))
    }

    /// All the actions that show at a position, in order.
    pub fn up_to(&self, position: u64) -> impl Iterator<Item = &Action> {
        self.earlier.iter().chain(self.split_at(position).0)
    }

    /// The number of the last step that has started at a position.
    pub fn step_at(&self, position: u64) -> u64 {
        self.split_at(position).0.iter().rev().find_map(Action::step).unwrap_or(self.step)
    }

    /// The position after its last moment.
    pub fn end(&self) -> u64 {
        self.position + moment_indices(&self.actions).count() as u64
    }
}

fn moment_indices(actions: &[Action]) -> impl Iterator<Item = usize> {
    (0..actions.len()).filter(|&index| actions[index].is_moment())
}

/// Lets a user interrupt a replay, whose output and questions they have already seen.
struct MutedHost<'h>(Option<&'h mut dyn RunHost>);

impl RunHost for MutedHost<'_> {
    fn poll(&mut self, steps: u64) -> Result<(), Interruption> {
        self.0.as_mut().map_or(Ok(()), |host| host.poll(steps))
    }
}

/// Keeps from the recorder the earlier events that no longer show.
struct FilteredRecorder<'r> {
    recorder: Recorder<'r, Infallible>,
    /// The numbers of the earlier events still to let through, in order.
    kept: &'r [u64],
    /// The events before the excerpt.
    skipped: u64,
    /// The last step among them.
    step: u64,
    events: u64,
    tally: Tally,
}

impl Observer for FilteredRecorder<'_> {
    fn see(&mut self, event: Event, frame: Frame) -> ControlFlow<()> {
        let number = self.events;
        // The filter has numbered none of these.
        if number <= self.skipped && self.step > 0 && event.is_detail() {
            return ControlFlow::Continue(());
        }
        self.events += 1;
        if number == self.skipped {
            self.tally = self.recorder.tally;
        }
        if self.kept.first() == Some(&number) {
            self.kept = &self.kept[1..];
        } else if number < self.skipped {
            self.recorder.count(event);
            // Changes from two moments must stay apart, for a view to tell which came last.
            if starts_moment(event) {
                let Ok(()) = self.recorder.hand_over();
            }
            return ControlFlow::Continue(());
        }
        self.recorder.see(event, frame)
    }

    fn first_detailed_step(&self) -> u64 {
        self.step
    }
}

struct Collector {
    actions: Vec<Action>,
    /// The moments that it still takes.
    room: u64,
}

impl View for Collector {
    type Error = Infallible;

    fn add(&mut self, action: Action, _: Script) -> Result<(), Infallible> {
        self.room -= u64::from(action.is_moment());
        self.actions.push(action);
        Ok(())
    }

    fn is_stepwise(&self) -> bool {
        true
    }

    fn is_full(&self) -> bool {
        self.room == 0
    }
}
