//! An exercise as its teacher marks it, with its hidden and its unseen cases.

use super::handed::Handed;
use super::model_files::ModelFiles;
use crate::compile::session::{Mode, Settings};
use crate::run::Figure;
use crate::syntax::directives::Scoring;
use crate::teach::handle::FileHandle;
use crate::teach::marking::{Model, reading};

pub struct Exercise<F> {
    pub model: Model,
    shared: ModelFiles<Handed<F>>,
    /// What a submission is loaded with.
    settings: Settings,
}

impl<F: FileHandle> Exercise<F> {
    pub fn read(file: &F, settings: Settings, remarks: &mut Vec<String>) -> Result<Self, String> {
        let figure = file.load(file.files(), settings, Mode::File).lenient();
        Self::new(file, &figure, settings, Vec::new(), remarks)
    }

    /// `more` are inputs for the model to answer, besides its `essais`.
    pub fn new(
        file: &F,
        figure: &Figure,
        settings: Settings,
        more: Vec<Vec<String>>,
        remarks: &mut Vec<String>,
    ) -> Result<Self, String> {
        let mut unseen = figure.directives.marking.unseen.clone();
        unseen.push((more, Scoring::default()));
        let model = reading::read(figure, &unseen, remarks)?;
        let shared = ModelFiles {
            model: Handed::as_it_is(file.clone()),
            folder: Handed::as_it_is(file.folder().resolved().unwrap_or_else(|| file.folder())),
            data: file.used_by(figure).into_iter().map(Handed::as_it_is).collect(),
            conf: model.conf(),
        };
        Ok(Self { settings: model.settings(settings), model, shared })
    }

    /// The model and its data, links resolved.
    pub fn files(&self) -> impl Iterator<Item = F> {
        let data = self.shared.data.iter().map(|file| file.outer.clone());
        data.chain(self.shared.model.outer.resolved())
    }

    pub fn load(&self, file: &Handed<F>) -> Figure {
        file.load(self.shared.for_submission(file), self.settings, Mode::Submission)
    }

    /// Loads one of the programs that a file holds.
    pub fn load_text(&self, file: &Handed<F>, text: &str) -> Figure {
        let files = self.shared.for_submission(file);
        Figure::new(&file.shown(), text.as_bytes(), files, self.settings, Mode::Submission)
    }
}
