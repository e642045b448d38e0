//! Watches a run for what a model's rules ask of it.

use std::ops::ControlFlow;

use super::method::Feature;
use crate::base::source::Span;
use crate::run::{Event, Frame, Observer};

#[derive(Default)]
pub struct Tally {
    /// Where the submission's texts end. A later step is the check's, or one of its helpers'.
    pub end: u32,
    pub own_steps: u64,
    /// The places of each required feature that no step has reached yet.
    pub awaited: Vec<(Feature, Span)>,
    pub reached: Vec<Feature>,
}

impl Observer for Tally {
    fn see(&mut self, event: Event, _: Frame) -> ControlFlow<()> {
        if let Event::Step { span, .. } = event {
            self.own_steps += u64::from(span.start < self.end);
            let is_here =
                |(_, place): &&(_, Span)| place.start < span.end && span.start < place.end;
            while let Some((feature, _)) = self.awaited.iter().find(is_here).cloned() {
                self.awaited.retain(|(other, _)| *other != feature);
                self.reached.push(feature);
            }
        }
        ControlFlow::Continue(())
    }
}
