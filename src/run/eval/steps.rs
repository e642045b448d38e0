//! Counts steps against the budget, and lets the world have its say from time to time.

use super::{Event, Halt, Halting, Machine, Reason, StepKind, emit};
use crate::base::diagnostic::Fault;
use crate::base::source::Span;
use crate::run::world::Interruption;
use crate::value::meter;

/// Steps between two polls of the world.
const STEPS_PER_POLL: u64 = 1 << 14;
/// Units of bulk work between two polls.
pub const WORK_PER_POLL: u64 = 1 << 20;

impl<const WATCHED: bool> Machine<'_, WATCHED> {
    pub(super) fn steps(&self) -> u64 {
        self.granted - self.fuel
    }

    /// Starts a step. This is the only rule: a step is counted as it starts. The span is
    /// borrowed so that it is not even read until it is needed.
    #[inline(always)]
    pub(super) fn step(&mut self, kind: StepKind, span: &Span) -> Halting<()> {
        self.count_step(span)?;
        self.announce_step(kind, *span)
    }

    #[inline(always)]
    pub(super) fn count_step(&mut self, span: &Span) -> Halting<()> {
        let is_spent;
        (self.fuel, is_spent) = self.fuel.overflowing_sub(1);
        if is_spent { self.refuel(*span) } else { Ok(()) }
    }

    #[inline(always)]
    pub(super) fn announce_step(&mut self, kind: StepKind, span: Span) -> Halting<()> {
        if WATCHED {
            self.skims = self.steps() < self.first_detailed_step;
        }
        emit!(self, Event::Step { number: self.granted - self.fuel, kind, span });
        Ok(())
    }

    /// Grants more steps, and takes the first.
    #[cold]
    #[inline(never)]
    fn refuel(&mut self, span: Span) -> Halting<()> {
        self.fuel = 0;
        if self.granted == self.budget {
            return Err(self.halt(Reason::Budget(span)));
        }
        self.poll(span)?;
        self.fuel = STEPS_PER_POLL.min(self.budget - self.granted);
        self.granted += self.fuel;
        self.fuel -= 1;
        Ok(())
    }

    /// To be called after an operation that may have been long.
    #[inline]
    pub(super) fn after_bulk_work(&mut self, span: Span) -> Halting<()> {
        if meter::work_done() > self.next_poll { self.poll(span) } else { Ok(()) }
    }

    #[cold]
    fn poll(&mut self, span: Span) -> Halting<()> {
        self.next_poll = meter::work_done() + WORK_PER_POLL;
        let work = meter::work_done() - self.work_at_start;
        self.world
            .poll(self.steps(), work)
            .map_err(|interruption| self.interrupt(interruption, span))
    }

    pub(super) fn interrupt(&mut self, interruption: Interruption, span: Span) -> Halt {
        match interruption {
            Interruption::User => self.halt(Reason::Interrupted(span)),
            Interruption::Quiet => self.halt(Reason::Stopped),
            Interruption::TooLong => self.fail(Fault::TooLong, span),
            Interruption::OutOfMemory => self.fail(Fault::OutOfMemory, span),
            Interruption::LineTooLong => self.fail(Fault::LineTooLong, span),
        }
    }
}
