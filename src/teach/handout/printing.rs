//! The markers whose result is a text or a picture.

use std::io::{self, Write};

use super::figures::{failure, require_ending, runnable, without_claims, written};
use super::passages::Printed;
use crate::base::french::{size, visible};
use crate::base::limits;
use crate::export::Target;
use crate::ide::format::format;
use crate::run::Figure;
use crate::teach::quiz::{Left, final_value};
use crate::teach::request::trace::FormatName;
use crate::teach::request::{Failure, compare, export, trace, view};
use crate::value::{Value, print};
use crate::view::look::Look;

/// `input` stands for the lines given to `Lire`.
pub enum PrintAction {
    Steps { input: Vec<String> },
    Run { input: Vec<String> },
    Value { input: Vec<String>, expression: String },
    Source { whole: bool },
    Trace { input: Vec<String>, request: trace::Request },
    View { input: Vec<String>, request: view::Request },
    Compare(compare::Request),
    Format { ascii: bool },
    Export(export::Request),
}

impl PrintAction {
    pub(super) fn shows_code(&self) -> bool {
        !matches!(
            self,
            Self::Steps { .. }
                | Self::Run { .. }
                | Self::Value { .. }
                | Self::View { .. }
                | Self::Compare(_)
        )
    }
}

/// The error is in French.
pub fn print(figures: &[Figure], action: PrintAction) -> Result<Printed, String> {
    let mut out = Bounded::default();
    match print_within(figures, action, &mut out) {
        Ok(printed) if !out.is_full => Ok(printed),
        Err(Failure::Refused(reason)) if !out.is_full => Err(reason),
        _ => Err(format!(
            "Le résultat dépasse {} : c'est trop pour un polycopié.",
            size(limits::PASSAGE_BYTES)
        )),
    }
}

fn print_within(
    figures: &[Figure],
    action: PrintAction,
    out: &mut Bounded,
) -> Result<Printed, Failure> {
    let figure = &figures[0];
    let is_cut = figure.settings.budget.is_some();
    match action {
        PrintAction::Steps { input } => {
            let run = runnable(figure)?.run().impatient().keeping_output(false);
            let conclusion = run.play(&mut figure.input(&input));
            require_ending(figure, &conclusion, false)?;
            Ok(Printed::Number(conclusion.steps))
        }
        PrintAction::Run { input } => {
            let conclusion = runnable(figure)?.run().impatient().play(&mut figure.input(&input));
            require_ending(figure, &conclusion, is_cut)?;
            out.write_all(conclusion.output.as_bytes())?;
            Ok(out.printed(false, "text"))
        }
        PrintAction::Value { input, expression } => {
            let (runnable, mut left) = (runnable(figure)?, Left::default());
            let run = runnable.run().impatient().keeping_output(false);
            let run = run.on(&mut left.variables).among(&mut left.shared);
            require_ending(figure, &run.play(&mut figure.input(&input)), false)?;
            let value = final_value(runnable, &expression, left)?;
            let printed = print::abbreviated(&value, limits::PASSAGE_BYTES);
            let text = match (&value, printed.parse()) {
                (_, Ok(number)) => return Ok(Printed::Number(number)),
                (Value::Real(_), _) => printed.replace('.', ","),
                _ => value.chars().map_or(printed, |text| text.iter().collect()),
            };
            out.write_all(text.as_bytes())?;
            Ok(out.printed(false, "text"))
        }
        PrintAction::Source { whole } => {
            if figure.sources.is_empty() {
                runnable(figure)?;
            }
            let text = if whole { figure.text().into() } else { without_claims(figure) };
            out.write_all(text.as_bytes())?;
            Ok(out.printed(false, "algo"))
        }
        PrintAction::Trace { input, request } => {
            let runnable = runnable(figure)?;
            let show: trace::Recording = &|view, detail| {
                let run = runnable.run().impatient().keeping_output(false);
                run.record(&mut figure.input(&input), view, detail)
            };
            let (conclusion, _) = request.draw(runnable, show, &mut *out, Look::default())?;
            require_ending(figure, &conclusion, is_cut)?;
            match request.format {
                FormatName::Svg => Ok(Printed::Svg(out.text())),
                format => Ok(out.printed(matches!(format, FormatName::Markdown), "text")),
            }
        }
        PrintAction::View { input, request } => {
            let (runnable, mut input) = (runnable(figure)?, figure.input(&input));
            let conclusion = runnable.run().impatient().keeping_output(false).play(&mut input);
            require_ending(figure, &conclusion, is_cut)?;
            out.write_all(request.draw(runnable, &input, &conclusion)?.svg().as_bytes())?;
            Ok(Printed::Svg(out.text()))
        }
        PrintAction::Format { ascii } => {
            let text = format(written(figure)?, ascii)?;
            out.write_all(without_claims(&figure.retyped(&text)).as_bytes())?;
            Ok(out.printed(false, "algo"))
        }
        PrintAction::Export(request) => {
            let (written, target) = (written(figure)?, request.target);
            let text = crate::export::export(written, target, request.routine(written)?);
            out.write_all(text.map_err(|error| failure(figure, Some(&error)))?.as_bytes())?;
            Ok(match target {
                Target::Python => out.printed(false, "python"),
                Target::Latex => out.printed(false, "latex"),
                Target::Svg => Printed::Svg(out.text()),
            })
        }
        PrintAction::Compare(request) => {
            let programs = figures.iter().map(runnable).collect::<Result<Vec<_>, _>>()?;
            request.write(&programs, |_, _| {}, out, Look::default())?;
            Ok(out.printed(request.is_markdown(), "text"))
        }
    }
}

#[derive(Default)]
struct Bounded {
    bytes: Vec<u8>,
    is_full: bool,
}

impl Bounded {
    fn text(&self) -> String {
        let shown = |c| if c == '\n' || c == '\t' { c } else { visible(c) };
        let text = String::from_utf8_lossy(&self.bytes).replace("\r\n", "\n");
        text.trim_start_matches('\u{feff}').chars().map(shown).collect()
    }

    fn printed(&self, is_markdown: bool, language: &'static str) -> Printed {
        let text = self.text();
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
