//! Carries out the command of a marker, within the document's folder.

use std::collections::HashSet;
use std::io::{self, Write};

use super::passages::Printed;
use crate::base::diagnostic::{Code, DataError, Diagnostic};
use crate::base::french::{printable, size, visible};
use crate::base::limits;
use crate::compile::session::{Mode, Settings};
use crate::export::Target;
use crate::ide::format::format;
use crate::run::{Conclusion, Figure, Runnable, Written};
use crate::teach::case::{capped, ending, line_in};
use crate::teach::handle::FileHandle;
use crate::teach::request::{Failure, compare, export, trace};
use crate::teach::snapshot::Format;
use crate::teach::verify::Runs;
use crate::view::look::Look;

/// What a marker asks for.
pub struct Marker {
    /// The names of its figures. There is one at least, and only a comparison has more.
    pub files: Vec<String>,
    pub settings: Settings,
    pub action: Action,
}

/// `input` stands for the lines given to `Lire`.
pub enum Action {
    Steps { input: Vec<String> },
    Run { input: Vec<String> },
    Source { whole: bool },
    Trace { input: Vec<String>, request: trace::Request },
    Compare(compare::Request),
    Format { ascii: bool },
    Export(export::Request),
}

/// Reads the command of a marker. The error is in French.
pub type ParseMarker = fn(&str) -> Result<Marker, String>;

pub struct MarkerRunner<F> {
    pub(super) document: F,
    parse: ParseMarker,
    /// The settings of `algo test`, whose rules hold for each marker.
    settings: Settings,
    /// The figures of the last marker: each one's name, its file, and the settings of its test.
    loaded: Vec<(String, F, Settings)>,
    /// The tested figures whose claims have yet to be looked at.
    unchecked: HashSet<F>,
}

impl<F: FileHandle> MarkerRunner<F> {
    /// `tested` are the files that are checked along with the document, links resolved.
    pub fn new(document: F, parse: ParseMarker, settings: Settings, tested: HashSet<F>) -> Self {
        Self { document, parse, settings, loaded: Vec::new(), unchecked: tested }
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

    /// The error is in French.
    pub(super) fn carry_out(&mut self, command: &str) -> Result<Printed, String> {
        self.loaded.clear();
        let Marker { files, settings, action } = (self.parse)(command)?;
        let figures = files.into_iter().map(|name| self.load(name, settings));
        let mut out = Bounded::default();
        match print(&figures.collect::<Result<Vec<_>, _>>()?, action, &mut out) {
            Ok(printed) if !out.is_full => Ok(printed),
            Err(Failure::Refused(reason)) if !out.is_full => Err(reason),
            _ => Err(format!(
                "Le résultat dépasse {} : c'est trop pour un polycopié.",
                size(limits::PASSAGE_BYTES)
            )),
        }
    }

    fn load(&mut self, name: String, settings: Settings) -> Result<Figure, String> {
        let file = self.document.locate(&name).map_err(|error| {
            let reason = match error {
                DataError::CannotRead(reason) => reason,
                DataError::OutsideFolder => "il est hors du dossier du document".into(),
                _ => "ce n'est pas un fichier ordinaire".into(),
            };
            format!("Impossible de lire « {name} » : {reason}.")
        })?;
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

fn print(figures: &[Figure], action: Action, out: &mut Bounded) -> Result<Printed, Failure> {
    let figure = &figures[0];
    let is_cut = figure.settings.budget.is_some();
    match action {
        Action::Steps { input } => {
            let run = runnable(figure)?.run().impatient().keeping_output(false);
            let conclusion = run.play(&mut figure.input(&input));
            require_ending(figure, &conclusion, false)?;
            Ok(Printed::Number(conclusion.steps))
        }
        Action::Run { input } => {
            let conclusion = runnable(figure)?.run().impatient().play(&mut figure.input(&input));
            require_ending(figure, &conclusion, is_cut)?;
            out.write_all(conclusion.output.as_bytes())?;
            Ok(out.printed(false, "text"))
        }
        Action::Source { whole } => {
            if figure.sources.is_empty() {
                runnable(figure)?;
            }
            let text = if whole { figure.text().into() } else { without_claims(figure) };
            out.write_all(text.as_bytes())?;
            Ok(out.printed(false, "algo"))
        }
        Action::Trace { input, request } => {
            let runnable = runnable(figure)?;
            let show: trace::Recording = &|view, detail| {
                let run = runnable.run().impatient().keeping_output(false);
                run.record(&mut figure.input(&input), view, detail)
            };
            let (conclusion, _) = request.draw(runnable, show, &mut *out, Look::default())?;
            require_ending(figure, &conclusion, is_cut)?;
            Ok(out.printed(request.is_markdown(), "text"))
        }
        Action::Format { ascii } => {
            let text = format(written(figure)?, ascii)?;
            out.write_all(without_claims(&figure.retyped(&text)).as_bytes())?;
            Ok(out.printed(false, "algo"))
        }
        Action::Export(request) => {
            let (written, target) = (written(figure)?, request.target);
            let text = crate::export::export(written, target, request.routine(written)?);
            out.write_all(text.map_err(|error| failure(figure, Some(&error)))?.as_bytes())?;
            let language = if target == Target::Latex { "latex" } else { "python" };
            Ok(out.printed(target == Target::Svg, language))
        }
        Action::Compare(request) => {
            let programs = figures.iter().map(runnable).collect::<Result<Vec<_>, _>>()?;
            request.write(&programs, |_| {}, out, Look::default())?;
            Ok(out.printed(request.is_markdown(), "text"))
        }
    }
}

fn runnable(figure: &Figure) -> Result<Runnable<'_>, String> {
    figure.runnable().ok_or_else(|| failure(figure, figure.first_error()))
}

fn written(figure: &Figure) -> Result<Written<'_>, String> {
    figure.written().ok_or_else(|| failure(figure, figure.first_error()))
}

fn failure(figure: &Figure, error: Option<&Diagnostic>) -> String {
    let line = error.and_then(|error| line_in(&figure.sources, error.span));
    let line = line.map_or(String::new(), |line| format!(", ligne {line}"));
    let message = error.map_or(String::new(), |error| printable(&error.message));
    format!("Dans « {} »{line} : {message}", figure.name)
}

/// A run may only stop early as its figure claims, or where the marker `is_cut` by its own budget.
fn require_ending(figure: &Figure, conclusion: &Conclusion, is_cut: bool) -> Result<(), String> {
    let Some(stop) = conclusion.stop() else { return Ok(()) };
    let is_claimed = figure.directives.cases.iter().any(|case| case.claims_stop(stop.code));
    if is_claimed || (is_cut && stop.code == Code::Budget) {
        return Ok(());
    }
    let ending = ending(Some(stop), conclusion.steps, &figure.sources);
    Err(format!("« {} » devrait finir normalement, mais {ending}", figure.name))
}

/// A figure's text without its cases and claims, which would give the answers away.
fn without_claims(figure: &Figure) -> String {
    let (source, mut text, mut from) = (figure.sources.first(), String::new(), 0);
    for range in figure.directives.other_lines.iter().map(|&span| source.range(span)) {
        text += source.text[from..range.start].trim_end_matches([' ', '\t']);
        let was_alone = text.is_empty() || text.ends_with('\n');
        from = range.end + usize::from(was_alone && source.text[range.end..].starts_with('\n'));
    }
    (text + &source.text[from..]).trim_matches('\n').replace("\n\n\n", "\n\n")
}

#[derive(Default)]
struct Bounded {
    bytes: Vec<u8>,
    is_full: bool,
}

impl Bounded {
    fn printed(&self, is_markdown: bool, language: &'static str) -> Printed {
        let shown = |c| if c == '\n' || c == '\t' { c } else { visible(c) };
        let text = String::from_utf8_lossy(&self.bytes).replace("\r\n", "\n");
        let text = text.trim_start_matches('\u{feff}').chars().map(shown).collect();
        if is_markdown { Printed::Markdown(text) } else { Printed::Verbatim(text, language) }
    }
}

impl Write for Bounded {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.is_full |= self.bytes.len() + bytes.len() > limits::PASSAGE_BYTES;
        if self.is_full { Err(io::ErrorKind::FileTooLarge.into()) } else { self.bytes.write(bytes) }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
