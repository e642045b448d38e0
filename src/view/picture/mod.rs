//! The pictures of a run: its variables in their views, its cells, its files, and what it draws.
//!
//! A view reads the [`Shape`]s of a [`State`], so it cannot change a run, and shows the same at a
//! position however that was reached.

mod bars;
mod cells;
mod file;
mod graph;
mod grid;
mod heap;
mod memory;
pub mod plane;
mod towers;

use serde::Serialize;

pub use self::memory::Memory;
use super::drawing::Drawing;
use super::state::{NamedValue, State};
use crate::base::french::quote;
use crate::base::limits;
use crate::run::record::{Detail, Shape};
use crate::run::replay::Excerpt;
use crate::run::{Input, Runnable};
use crate::syntax::directives::{View, ViewKind};
use crate::value::canvas::Canvas;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Picture {
    /// The variable that it shows, or what else it is.
    pub name: String,
    pub drawing: Drawing,
}

#[derive(Default)]
pub struct Pictures {
    pub drawn: Vec<Picture>,
    /// The containers that they show, which need not be shown again.
    pub shown: Vec<String>,
    /// Why some variables do not fit their views, in French.
    pub misfits: Vec<String>,
}

impl Picture {
    /// All that a run has left on its canvas, if it used it.
    pub fn of_canvas(canvas: &Canvas) -> Option<Self> {
        let drawing = || plane::draw(canvas.visible(), canvas.visible(), canvas, canvas.turtle);
        canvas.is_used().then(|| Self { name: plane::NAME.into(), drawing: drawing() })
    }
}

impl Pictures {
    /// `canvas` is that of the whole run, so that the frame does not move while it is filled.
    pub fn new(state: &State, views: &[View], canvas: &Canvas, memory: &mut Memory) -> Self {
        let mut pictures = Self::default();
        let found = Vec::from_iter(views.iter().filter_map(|it| Some((it, state.find(&it.name)?))));
        for (view, main) in found.iter().filter(|(view, _)| view.kind == ViewKind::Bars) {
            bars::scale(main, &view.group(), memory);
        }
        for (view, main) in found {
            if let Err(reason) = pictures.add(state, view, &main, memory) {
                let (kind, name) = (view.kind.row(), quote(&main.name));
                pictures
                    .misfits
                    .push(format!("Pour la vue « {kind} » de {name}, il faut {reason}."));
            }
        }
        pictures
            .drawn
            .extend(heap::draw(state).map(|drawing| Picture { name: heap::NAME.into(), drawing }));
        let mut files = Vec::from_iter(&state.stack.files);
        files.sort_by_key(|file| &file.name);
        for file in files {
            pictures.drawn.push(Picture { name: file.name.to_string(), drawing: file::draw(file) });
        }
        if canvas.is_used() {
            let progress = state.stack.drawing;
            let strokes = canvas.strokes.get(progress.erased..progress.drawn).unwrap_or_default();
            let drawing = plane::draw(strokes, &canvas.strokes, canvas, progress.turtle);
            pictures.drawn.push(Picture { name: plane::NAME.into(), drawing });
        }
        pictures
    }

    /// The pictures at a position of a run, or with `None` at its end.
    pub fn at(
        runnable: Runnable,
        input: &Input,
        position: Option<u64>,
        views: &[View],
        canvas: &Canvas,
    ) -> Self {
        let start = position.map_or(u64::MAX - 2, |position| position.saturating_sub(1));
        let detail = Detail::Cells(limits::SCENE_CELLS);
        let Ok(excerpt) = Excerpt::record(runnable, input, start..start + 2, 0, detail, None)
        else {
            return Self::default();
        };
        let state = State::new(&excerpt, position.unwrap_or(u64::MAX), runnable.script.program);
        if position.is_some() {
            return Self::new(&state, views, canvas, &mut Memory::default());
        }
        let mut pictures = Self::new(&state, views, &Canvas::default(), &mut Memory::default());
        pictures.drawn.extend(Picture::of_canvas(canvas));
        pictures
    }

    /// What a run shows as it ends, or waits. Its views cost a replay, so a long one has none.
    pub fn after(runnable: Runnable, input: &Input, steps: u64, canvas: &Canvas) -> Self {
        let views = &runnable.figure.directives.views;
        if views.is_empty() || steps > limits::PICTURED_STEPS {
            let drawn = Vec::from_iter(Picture::of_canvas(canvas));
            return Self { drawn, ..Self::default() };
        }
        Self::at(runnable, input, None, views, canvas)
    }

    /// All of them on one sheet. `None` if there is none.
    pub fn sheet(self) -> Option<Drawing> {
        self.drawn.into_iter().map(|picture| picture.drawing).reduce(Drawing::above)
    }

    /// The error follows « il faut ».
    fn add(
        &mut self,
        state: &State,
        view: &View,
        main: &NamedValue,
        memory: &mut Memory,
    ) -> Result<(), String> {
        if view.kind != ViewKind::Plain && is_cut(&main.value) {
            return Err(cells::too_many());
        }
        // A view leaves `None` for each that it cannot use. The others keep their rank and colour.
        let mut others = Vec::from_iter(view.others.iter().map(|name| state.find(name)));
        let drawing = match view.kind {
            ViewKind::Plain => return Ok(()),
            ViewKind::Bars => {
                others.clear();
                bars::draw(main, &view.group(), memory)?
            }
            ViewKind::Towers => towers::draw(main, &mut others, memory)?,
            ViewKind::Grid => grid::draw(main, &mut others, memory)?,
            ViewKind::Graph if others.is_empty() => {
                let own = state.variables(state.stack.depth()).filter(|it| it.name != main.name);
                graph::draw(main, &mut Vec::from_iter(own.map(Some)), false, memory)?
            }
            ViewKind::Graph => graph::draw(main, &mut others, true, memory)?,
        };
        let is_peg =
            |other: &NamedValue| view.kind == ViewKind::Towers && other.value.length().is_some();
        let pegs = others.iter().flatten().filter(|it| is_peg(it)).map(|it| &*it.name);
        let name = pegs.fold(main.name.clone(), |all, next| format!("{all}, {next}"));
        self.shown.extend(others.iter().flatten().chain([main]).map(|it| it.name.clone()));
        self.drawn.push(Picture { name, drawing });
        Ok(())
    }
}

fn is_cut(shape: &Shape) -> bool {
    shape.length().is_some_and(|length| shape.parts().count() < length || shape.parts().any(is_cut))
}
