//! Carries out the command of a handout's marker, within the document's folder. It has the options
//! of the command of that name.

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::{FromArgMatches, Subcommand};

use crate::base::diagnostic::{Code, DataError, Diagnostic};
use crate::base::french::{printable, quote, size, visible};
use crate::base::limits;
use crate::cli::commands::run::Plain;
use crate::cli::commands::{compare, export, trace};
use crate::cli::disk::{self, Folder};
use crate::cli::exit::Stop;
use crate::cli::misuse::in_french;
use crate::compile::session::Settings;
use crate::export::Target;
use crate::ide::format::format;
use crate::run::{Conclusion, Figure, Runnable, Written};
use crate::teach::case::{capped, ending, line_in};
use crate::teach::compare::{Comparison, report};
use crate::teach::handout::{MarkerRunner, Printed};
use crate::teach::snapshot::Format;
use crate::teach::verify::Runs;
use crate::view::look::Look;
use crate::view::table;

#[derive(Subcommand)]
enum Command {
    Steps(Plain),
    Run(Plain),
    Source {
        #[arg(value_name = "FICHIER")]
        file: PathBuf,
        #[arg(long)]
        whole: bool,
    },
    Trace(trace::Arguments),
    Compare(compare::Arguments),
    Format {
        #[arg(value_name = "FICHIER")]
        file: PathBuf,
        #[arg(long)]
        ascii: bool,
    },
    Export(export::Arguments),
}

/// The error is in French.
fn parse(line: &str) -> Result<Command, String> {
    // A word processor makes some spaces unbreakable.
    let line = line.replace(char::is_whitespace, " ");
    let words = shlex::split(&line).ok_or("Un guillemet ou une apostrophe n'est pas refermé.")?;
    if !words.first().is_some_and(|name| Command::has_subcommand(name)) {
        let name = quote(&printable(words.first().map_or("", String::as_str)));
        return Err(format!(
            "{name} n'est pas possible ici : il faut steps, source, run, trace, compare, \
             format ou export."
        ));
    }
    let root = clap::Command::new("algo").no_binary_name(true).disable_help_flag(true);
    let definition = Command::augment_subcommands(root).args_override_self(true);
    let parsed =
        definition.try_get_matches_from(words).and_then(|it| Command::from_arg_matches(&it));
    parsed.map_err(|error| printable(&in_french(&error)))
}

pub struct Runner<'r> {
    document: &'r Path,
    /// The settings of `algo test`, whose rules hold for each marker.
    settings: Settings,
    /// The figures of the last marker: each one's name, its file, and the settings of its test.
    loaded: Vec<(String, PathBuf, Settings)>,
    /// The tested figures whose claims have yet to be looked at.
    unchecked: HashSet<PathBuf>,
}

impl MarkerRunner for Runner<'_> {
    fn carry_out(&mut self, command: &str) -> Result<Printed, String> {
        self.loaded.clear();
        let mut out = Bounded::default();
        match self.print(parse(command)?, &mut out) {
            Ok(printed) if !out.is_full => Ok(printed),
            Err(Stop::Because(reason)) if !out.is_full => Err(reason),
            _ => Err(format!(
                "Le résultat dépasse {} : c'est trop pour un polycopié.",
                size(limits::PASSAGE_BYTES)
            )),
        }
    }

    fn rejected_figures(&mut self) -> Vec<String> {
        self.loaded.retain(|(_, file, settings)| {
            self.unchecked.remove(file)
                && Runs::of(&disk::load(file, *settings), Format::LATEST)
                    .is_some_and(|runs| !runs.broken.is_empty())
        });
        self.loaded.drain(..).map(|(name, ..)| name).collect()
    }
}

impl<'r> Runner<'r> {
    /// `tested` are the files that are checked along with the document, links resolved.
    pub fn new(document: &'r Path, settings: Settings, tested: HashSet<PathBuf>) -> Self {
        Self { document, settings, loaded: Vec::new(), unchecked: tested }
    }

    fn load(&mut self, path: &Path, settings: Settings) -> Result<Figure, String> {
        let name = disk::shown(path);
        let file = Folder::of(self.document).locate(&name).map_err(|error| {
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
        let mut figure = disk::load(&file, settings);
        figure.budget = capped(figure.budget);
        figure.rename(name.clone());
        self.loaded.push((name, file, Settings { from_zero, strict, ..self.settings }));
        Ok(figure)
    }

    fn print(&mut self, command: Command, out: &mut Bounded) -> Result<Printed, Stop> {
        match command {
            Command::Trace(trace::Arguments { destination, .. })
            | Command::Compare(compare::Arguments { destination, .. })
            | Command::Export(export::Arguments { destination, .. })
                if destination.file().is_some() =>
            {
                Err(Stop::Because("Une marque n'écrit pas de fichier : retirez « -o ».".into()))
            }
            Command::Steps(Plain { file, running, .. }) => {
                let figure = self.load(&file, running.settings())?;
                let run = runnable(&figure)?.run().impatient().keeping_output(false);
                let conclusion = run.play(&mut figure.input(&running.input));
                require_ending(&figure, &conclusion, false)?;
                Ok(Printed::Number(conclusion.steps))
            }
            Command::Run(Plain { file, running, .. }) => {
                let figure = self.load(&file, running.settings())?;
                let run = runnable(&figure)?.run().impatient();
                let conclusion = run.play(&mut figure.input(&running.input));
                require_ending(&figure, &conclusion, figure.settings.budget.is_some())?;
                out.write_all(conclusion.output.as_bytes())?;
                Ok(out.printed(false, "text"))
            }
            Command::Source { file, whole } => {
                let figure = self.load(&file, Settings::default())?;
                if figure.sources.is_empty() {
                    runnable(&figure)?;
                }
                let text = if whole { figure.text().into() } else { without_claims(&figure) };
                out.write_all(text.as_bytes())?;
                Ok(out.printed(false, "algo"))
            }
            Command::Trace(trace) => {
                let figure = self.load(&trace.file, trace.running.settings())?;
                let runnable = runnable(&figure)?;
                let run = runnable.run().impatient().keeping_output(false);
                let (conclusion, _) =
                    trace.draw(runnable, &mut *out, Look::default(), |view, detail| {
                        run.record(&mut figure.input(&trace.running.input), view, detail)
                    })?;
                require_ending(&figure, &conclusion, figure.settings.budget.is_some())?;
                Ok(out.printed(trace.is_markdown(), "text"))
            }
            Command::Format { file, ascii } => {
                let settings = Settings { skips_optimiser: true, ..Settings::default() };
                let figure = self.load(&file, settings)?;
                let text = format(written(&figure)?, ascii)?;
                out.write_all(without_claims(&figure.retyped(&text)).as_bytes())?;
                Ok(out.printed(false, "algo"))
            }
            Command::Export(export) => {
                let figure = self.load(&export.file, export.settings())?;
                let written = written(&figure)?;
                let text = crate::export::export(written, export.to, export.routine(written)?);
                out.write_all(text.map_err(|error| failure(&figure, Some(&error)))?.as_bytes())?;
                let language = if export.to == Target::Latex { "latex" } else { "python" };
                Ok(out.printed(export.to == Target::Svg, language))
            }
            Command::Compare(compare) => {
                let (inputs, method) = (compare.inputs()?, compare.method());
                let figures = compare.files.iter().map(|file| self.load(file, compare.settings()));
                let figures = figures.collect::<Result<Vec<_>, _>>()?;
                let programs = figures.iter().map(runnable).collect::<Result<Vec<_>, _>>()?;
                let comparison = Comparison::run(&programs, &inputs, &method, |_| {})?;
                report::write(out, comparison, &method.functions, compare.format, Look::default())?;
                Ok(out.printed(compare.format == table::Format::Markdown, "text"))
            }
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
