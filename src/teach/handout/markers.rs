//! Carries out the command of a marker, within the document's folder.

use std::collections::HashSet;

use super::command::{Action, Marker, parse};
use super::live::{self, Live, LiveAction};
use super::passages::{Passage, Printed};
use super::printing::print;
use crate::base::diagnostic::DataError;
use crate::base::french::printable;
use crate::base::source::line_end;
use crate::compile::session::{Mode, Settings};
use crate::run::Figure;
use crate::teach::case::capped;
use crate::teach::handle::FileHandle;
use crate::teach::snapshot::Format;
use crate::teach::verify::Runs;

const NOT_INLINE: &str =
    "Ce résultat ne tient pas dans une phrase : mettez chaque marque seule sur sa ligne.";

/// A passage, once its marker has been carried out.
pub struct Filled {
    /// What the passage should hold.
    pub text: String,
    pub is_stale: bool,
    pub printed: Printed,
    /// What a page puts in its place, if that is more than its text.
    pub live: Option<Live>,
    /// The name and the text of each file whose code it shows.
    pub shown: Vec<(String, String)>,
}

pub struct MarkerRunner<F> {
    pub(super) document: F,
    /// The settings of `algo test`, whose rules hold for each marker.
    settings: Settings,
    /// The figures of the last marker: each one's name, its file, and the settings of its test.
    loaded: Vec<(String, F, Settings)>,
    /// The tested figures whose claims have yet to be looked at.
    unchecked: HashSet<F>,
}

impl<F: FileHandle> MarkerRunner<F> {
    /// `tested` are the files that are checked along with the document, links resolved.
    pub fn new(document: F, settings: Settings, tested: HashSet<F>) -> Self {
        Self { document, settings, loaded: Vec::new(), unchecked: tested }
    }

    /// The tested figures of the last marker that have a false claim. Each is only named once.
    pub(super) fn rejected_figures(&mut self) -> impl Iterator<Item = String> {
        let mut figures = std::mem::take(&mut self.loaded);
        figures.retain(|(_, file, settings)| {
            self.unchecked.remove(file)
                && Runs::of(&file.load(file.files(), *settings, Mode::File), Format::LATEST)
                    .is_some_and(|runs| !runs.broken.is_empty())
        });
        figures.into_iter().map(|(name, ..)| name)
    }

    /// `document` is the text that holds the passage. The error is in French.
    pub fn fill(&mut self, passage: &Passage, document: &str) -> Result<Filled, String> {
        self.loaded.clear();
        let Marker { files, settings, action } = parse(passage.command)?;
        let figures = files.into_iter().map(|name| self.load(name, settings));
        let figures = figures.collect::<Result<Vec<_>, _>>()?;
        let shows_code = match &action {
            Action::Print(action) => action.shows_code(),
            Action::Live(action) => !matches!(action, LiveAction::Exercise { .. }),
        };
        let sources = figures.iter().filter(|it| shows_code && !it.sources.is_empty());
        let sources = sources.flat_map(|it| it.sources.included().chain([it.sources.first()]));
        let shown = sources.map(|source| (source.name.clone(), source.text.clone())).collect();

        let present = &document[passage.range.clone()];
        let (printed, live) = match action {
            Action::Live(action) => {
                let live = live::prepare(action, figures, &passage.lines(present).join("\n"))?;
                (live.on_paper(), Some(live))
            }
            Action::Print(action) => (print(&figures, action)?, None),
        };
        let text = passage.filled(present, &printed, line_end(document)).ok_or(NOT_INLINE)?;
        let is_stale = passage.lines(&text) != passage.lines(present);
        Ok(Filled { text, is_stale, printed, live, shown })
    }

    fn load(&mut self, name: String, settings: Settings) -> Result<Figure, String> {
        let file = locate(&self.document, &name)?;
        let from_zero = settings.from_zero || self.settings.from_zero;
        let strict = settings.strict || self.settings.strict;
        let settings = Settings { from_zero, strict, ..settings };
        let mut figure = file.load(file.files(), settings, Mode::File);
        figure.budget = capped(figure.budget);
        figure.rename(name.clone());
        self.loaded.push((name, file, Settings { from_zero, strict, ..self.settings }));
        Ok(figure)
    }
}

/// The file that a document means by `name`. The error is in French.
pub fn locate<F: FileHandle>(document: &F, name: &str) -> Result<F, String> {
    document.locate(name).map_err(|error| {
        let reason = match error {
            DataError::OutsideFolder => "il est hors du dossier du document".into(),
            other => other.to_string(),
        };
        format!("Impossible de lire « {} » : {reason}.", printable(name))
    })
}
