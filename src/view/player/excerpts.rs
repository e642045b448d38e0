//! Shows any position of one run, and keeps the last excerpts so that a small move costs no replay.

use std::cell::OnceCell;
use std::ops::{ControlFlow, Range};

use serde::Serialize;

use super::history::{Calls, Trace};
use super::scene::Scene;
use crate::base::limits;
use crate::run::record::Detail;
use crate::run::replay::{Excerpt, Move};
use crate::run::{Conclusion, Event, Figure, Frame, Input, Observer, Runnable};
use crate::syntax::directives::{Budget, ViewKind};
use crate::value::Value;
use crate::value::builtins::Builtin;
use crate::value::canvas::Canvas;
use crate::view::picture::{Memory, Pictures};
use crate::view::state::State;

const TRACE_VALUE_WIDTH: usize = 24;
/// More cells than a narrow pane shows on one row.
const LONG_ARRAY: usize = 8;

pub struct Player {
    pub figure: Figure,
    input: Input,
    scenes: ExcerptCache,
    history: ExcerptCache,
    /// The whole run, unwatched, once a scene has needed it.
    whole: OnceCell<Conclusion>,
    memory: Memory,
}

/// What a run needs room for.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Needs {
    has_routines: bool,
    /// Whether it soon holds a long container, or one inside another.
    has_wide_values: bool,
    /// Whether it draws, or has cells or files to picture.
    has_pictures: bool,
    /// The views that its directives ask for.
    views: Vec<(String, ViewKind)>,
}

/// The excerpt last asked for, and the position that it was to start from.
#[derive(Default)]
struct ExcerptCache(Option<(u64, Excerpt)>);

impl ExcerptCache {
    fn get(
        &mut self,
        runnable: Runnable,
        input: &Input,
        positions: Range<u64>,
        texts: usize,
        detail: Detail,
    ) -> Option<&Excerpt> {
        let start = positions.start;
        self.0.take_if(|(kept, _)| *kept != start);
        if self.0.is_none() {
            let excerpt = Excerpt::record(runnable, input, positions, texts, detail, None);
            self.0 = Some((start, excerpt.ok()?));
        }
        self.0.as_ref().map(|(_, excerpt)| excerpt)
    }
}

impl Player {
    pub fn new(figure: Figure, input: Input) -> Self {
        let (scenes, history, whole, memory) = Default::default();
        Self { figure, input, scenes, history, whole, memory }
    }

    /// `None` if the figure has an error, or if its run does not pass on that line again. `chosen`
    /// are the views that the user prefers to the figure's.
    pub fn scene(
        &mut self,
        from: u64,
        motion: Move,
        chosen: &[(String, ViewKind)],
    ) -> Option<Scene> {
        let runnable = self.figure.runnable()?;
        let views = self.figure.directives.views_with(chosen);
        let play = || runnable.run().keeping_output(false).play(&mut self.input.clone());
        let (whole, blank) = (|| self.whole.get_or_init(play), Canvas::default());
        let canvas = if runnable.script.program.draws() { &whole().canvas } else { &blank };
        let mut position = match motion.aim(from) {
            Some(position) => position,
            // A moment is a step or a return, and only a run that fails leaves calls without one.
            None if matches!(motion, Move::End) => whole().steps + whole().calls,
            None => motion.locate(from, runnable.run(), &mut self.input).ok()?.position,
        };
        let (texts, detail) = (limits::SCENE_TEXTS, Detail::Cells(limits::SCENE_CELLS));
        loop {
            let start = position.saturating_sub(1) / limits::SCENE_MOMENTS * limits::SCENE_MOMENTS;
            // A sentence needs the moment after its own.
            let positions = start..start + limits::SCENE_MOMENTS + 1;
            let excerpt = self.scenes.get(runnable, &self.input, positions, texts, detail)?;
            if start == 0 || excerpt.end() > start {
                let picture =
                    |state: &State| Pictures::new(state, &views, canvas, &mut self.memory);
                return Some(Scene::new(
                    excerpt,
                    position.min(excerpt.end()),
                    runnable.script,
                    picture,
                ));
            }
            // The run ends before the excerpt.
            position = excerpt.end();
        }
    }

    pub fn calls(&mut self, position: u64) -> Option<Calls> {
        Some(Calls::new(self.history_of(position)?.0, position))
    }

    pub fn trace(&mut self, position: u64) -> Option<Trace> {
        let (excerpt, runnable) = self.history_of(position)?;
        Some(Trace::new(excerpt, position, runnable.script))
    }

    pub fn needs(&self) -> Option<Needs> {
        let (runnable, mut finder) = (self.figure.runnable()?, WideValueFinder(false));
        let steps = self.figure.budget.steps().min(limits::SURVEYED_STEPS);
        let run = runnable.run().within(Budget::Steps(steps)).keeping_output(false);
        run.watch(&mut self.input.clone(), &mut finder);
        let has_routines = !runnable.script.program.routines.is_empty();
        let views = self.figure.directives.views.iter().map(|it| (it.name.clone(), it.kind));
        let program = runnable.script.program;
        let has_pictures =
            program.draws() || program.calls(|it| matches!(it, Builtin::Allocate | Builtin::Open));
        Some(Needs {
            has_routines,
            has_wide_values: finder.0,
            has_pictures,
            views: views.collect(),
        })
    }

    fn history_of(&mut self, position: u64) -> Option<(&Excerpt, Runnable<'_>)> {
        let (runnable, length) = (self.figure.runnable()?, limits::HISTORY_MOMENTS);
        let start = (position.saturating_sub(1) / length).saturating_sub(1) * length;
        let (positions, detail) = (start..start + 2 * length, Detail::Text(TRACE_VALUE_WIDTH));
        Some((self.history.get(runnable, &self.input, positions, 0, detail)?, runnable))
    }
}

struct WideValueFinder(bool);

impl Observer for WideValueFinder {
    fn see(&mut self, event: Event, _: Frame) -> ControlFlow<()> {
        if let Event::Store { whole: value, .. }
        | Event::Declare { value, .. }
        | Event::Constant { value, .. } = event
        {
            let is_nested = |part: &Value| {
                matches!(part, Value::Array(_) | Value::Record(_) | Value::Dictionary(_))
            };
            self.0 = value.parts().nth(LONG_ARRAY).is_some() || value.parts().any(is_nested);
        }
        if self.0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}
