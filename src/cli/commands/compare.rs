//! `algo compare`.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::ValueEnum;

use crate::base::french::{millions, printable};
use crate::base::limits;
use crate::cli::destination::{Destination, files_of};
use crate::cli::disk;
use crate::cli::exit::{Exit, Outcome, Stop};
use crate::cli::options::{Running, inputs};
use crate::cli::report::require_runnable;
use crate::cli::terminal::Progress;
use crate::compile::session::{Mode, Settings};
use crate::run::{Figure, Runnable};
use crate::syntax::directives::Budget;
use crate::teach::compare::{Cell, Comparison, Method};
use crate::teach::range::Range;
use crate::view::look::Look;
use crate::view::table::{Format, Table, markdown};

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(value_name = "FICHIER", required = true)]
    #[arg(help = format!(
        "Les programmes ; chaque exécution a droit à {} de pas",
        millions(limits::COMPARE_BUDGET)
    ))]
    pub(super) files: Vec<PathBuf>,
    /// Les entrées à essayer, comme 1..20, 10..100:10 ou 8..1024:x2 ; sinon, une par « --input »
    #[arg(long, value_name = "A..B", allow_hyphen_values = true, value_parser = Range::parse)]
    range: Option<Range>,
    /// text, markdown ou csv
    #[arg(long, value_name = "FORMAT", default_value = "text")]
    format: FormatName,
    /// Compare tout ce qui est affiché, et pas seulement les nombres de la dernière ligne
    #[arg(long)]
    whole_output: bool,
    /// Ne compte que les pas faits pendant les appels de cette fonction
    #[arg(long, value_name = "NOM", value_delimiter = ',')]
    function: Vec<String>,
    #[command(flatten)]
    pub(super) destination: Destination,
    #[command(flatten)]
    running: Running,
}

#[derive(Clone, Copy, ValueEnum)]
enum FormatName {
    Text,
    Markdown,
    Csv,
}

pub fn main(arguments: Arguments) -> Outcome {
    let (inputs, settings) = (arguments.inputs()?, arguments.settings());
    let figures: Vec<Figure> =
        arguments.files.iter().map(|file| disk::load(file, settings, Mode::File)).collect();
    let runnables: Vec<_> =
        figures.iter().filter_map(|figure| require_runnable(figure).ok()).collect();
    if let Some(exit) =
        figures.iter().map(Exit::before_running).max().filter(|&exit| exit != Exit::Done)
    {
        return Ok(exit);
    }
    let (mut progress, total) = (Progress::new(), inputs.len());
    let show = move |done| progress.show(|| format!("entrée {}/{total}…", done + 1));
    let extension = match arguments.format {
        FormatName::Text => "txt",
        FormatName::Markdown => "md",
        FormatName::Csv => "csv",
    };
    arguments.destination.require_format(extension)?;
    let programs = || arguments.files.iter().zip(&figures);
    arguments.destination.deliver(
        || programs().flat_map(|(path, figure)| files_of(path, figure)).collect(),
        |mut out| {
            arguments.write(&runnables, &inputs, show, &mut out, arguments.destination.look())
        },
    )?;
    Ok(Exit::Done)
}

impl Arguments {
    pub(super) fn inputs(&self) -> Result<Vec<Vec<String>>, Stop> {
        let lack = "Il manque les entrées à essayer : ajoutez « --range 1..20 », ou des « --input \
                    VALEUR ».";
        let inputs = inputs(self.range.as_ref(), &self.running.input);
        if inputs.is_empty() { Err(Stop::Because(lack.into())) } else { Ok(inputs) }
    }

    pub(super) fn settings(&self) -> Settings {
        let settings = self.running.settings();
        Settings {
            budget: settings.budget.or(Some(Budget::Steps(limits::COMPARE_BUDGET))),
            ..settings
        }
    }

    pub(super) fn is_markdown(&self) -> bool {
        matches!(self.format, FormatName::Markdown)
    }

    pub(super) fn write(
        &self,
        programs: &[Runnable],
        inputs: &[Vec<String>],
        on_input: impl FnMut(usize),
        out: &mut impl Write,
        look: Look,
    ) -> Result<(), Stop> {
        let method = Method {
            whole_output: self.whole_output,
            functions: self.function.clone(),
            insists: self.running.settings().budget.is_some(),
        };
        let mut comparison =
            Comparison::run(programs, inputs, &method, on_input).map_err(Stop::Because)?;
        if matches!(self.format, FormatName::Csv) {
            return Ok(write_csv(out, &comparison)?);
        }
        shorten_names(&mut comparison.names);
        let title = match &self.function[..] {
            [] => "Nombre de pas selon l'entrée".into(),
            names => format!("Nombre de pas dans {} selon l'entrée", names.join(" ou ")),
        };
        writeln!(
            out,
            "{}\n",
            if self.is_markdown() { markdown(&title) } else { look.wrap(&printable(&title)) }
        )?;
        Ok(write_report(out, &comparison, self.is_markdown(), look)?)
    }
}

/// Drops the folder, if all the files are in the same one.
fn shorten_names(names: &mut [String]) {
    let folder = |name: &str| name.rfind(['/', '\\']).map_or(0, |slash| slash + 1);
    let common = names[0][..folder(&names[0])].to_owned();
    if names.iter().all(|name| name[..folder(name)] == common) {
        names.iter_mut().for_each(|name| name.replace_range(..common.len(), ""));
    }
}

fn write_csv(out: &mut impl Write, comparison: &Comparison) -> io::Result<()> {
    let mut table = Table::new(
        out,
        Format::Csv,
        ["file", "input", "status", "steps", "result"].map(String::from).into(),
    )?;
    for (column, name) in comparison.names.iter().enumerate() {
        for (input, row) in comparison.inputs.iter().zip(&comparison.rows) {
            let Cell { status, steps, result, .. } = &row[column];
            table.row(vec![
                name.clone(),
                input.clone(),
                status.name().into(),
                steps.to_string(),
                result.clone(),
            ])?;
        }
    }
    table.flush()
}

fn write_report(
    out: &mut impl Write,
    comparison: &Comparison,
    is_markdown: bool,
    look: Look,
) -> io::Result<()> {
    let mut table = Table::new(
        &mut *out,
        if is_markdown { Format::Markdown } else { Format::Text },
        comparison.heading(),
    )?;
    comparison.table().try_for_each(|row| table.row(row))?;
    table.flush()?;
    for (heading, lines) in comparison.findings("--range ") {
        if is_markdown {
            writeln!(out, "\n{}{}", markdown(&heading), if lines.is_empty() { "" } else { "\n" })?;
            lines.iter().try_for_each(|line| writeln!(out, "- {}", markdown(line)))?;
        } else {
            writeln!(out, "\n{}", look.wrap(&heading))?;
            lines
                .iter()
                .try_for_each(|line| writeln!(out, "{}", look.wrap(&format!("  {line}"))))?;
        }
    }
    Ok(())
}
