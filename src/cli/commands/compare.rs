//! `algo compare`.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::ValueEnum;

use crate::base::french::{millions, printable};
use crate::base::limits;
use crate::cli::disk;
use crate::cli::exit::{Exit, Outcome, Stop};
use crate::cli::options::{Range, Running, inputs};
use crate::cli::report::require_runnable;
use crate::cli::terminal::{self, Progress};
use crate::compile::directives::Budget;
use crate::compile::session::{Mode, Settings};
use crate::run::Figure;
use crate::tools::compare::{Cell, Comparison};
use crate::tools::table::{Format, Table, markdown};

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(value_name = "FICHIER", required = true)]
    #[arg(help = format!(
        "Les programmes ; chaque exécution a droit à {} de pas",
        millions(limits::COMPARE_BUDGET)
    ))]
    files: Vec<PathBuf>,
    /// Les entrées à essayer, comme 1..20 ; sinon, une par « --input »
    #[arg(long, value_name = "A..B", allow_hyphen_values = true, value_parser = Range::parse)]
    range: Option<Range>,
    /// text, markdown ou csv
    #[arg(long, value_name = "FORMAT", default_value = "text")]
    format: FormatName,
    /// Compare tout ce qui est affiché, et pas seulement les nombres de la dernière ligne
    #[arg(long)]
    whole_output: bool,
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
    let inputs = inputs(arguments.range, &arguments.running.input);
    if inputs.is_empty() {
        return Err(Stop::Because(
            "Il manque les entrées à essayer : ajoutez « --range 1..20 », ou des « --input VALEUR \
             »."
            .into(),
        ));
    }
    let settings = arguments.running.settings();
    let settings = Settings {
        budget: settings.budget.or(Some(Budget::Steps(limits::COMPARE_BUDGET))),
        ..settings
    };
    let figures: Vec<Figure> =
        arguments.files.iter().map(|file| disk::load(file, settings, Mode::File)).collect();
    let runnables: Vec<_> =
        figures.iter().filter_map(|figure| require_runnable(figure).ok()).collect();
    if let Some(exit) =
        figures.iter().map(Exit::before_running).max().filter(|&exit| exit != Exit::Done)
    {
        return Ok(exit);
    }

    let (mut rows, mut progress) = (Vec::new(), Progress::new());
    for (done, input) in inputs.iter().enumerate() {
        progress.show(|| format!("entrée {}/{}…", done + 1, inputs.len()));
        rows.push(
            runnables
                .iter()
                .map(|&runnable| Cell::run(runnable, input, arguments.whole_output))
                .collect(),
        );
    }
    drop(progress);
    let inputs = inputs.iter().map(|input| printable(&input.join(" ; "))).collect();
    let mut comparison = Comparison {
        names: figures.iter().map(|figure| figure.name.clone()).collect(),
        inputs,
        rows,
    };

    let mut out = terminal::stdout();
    match arguments.format {
        FormatName::Csv => write_csv(&mut out, &comparison)?,
        FormatName::Text | FormatName::Markdown => {
            shorten_names(&mut comparison.names);
            write_report(&mut out, &comparison, matches!(arguments.format, FormatName::Markdown))?;
        }
    }
    out.flush()?;
    Ok(Exit::Done)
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
) -> io::Result<()> {
    writeln!(out, "Nombre de pas selon l'entrée\n")?;
    let mut table = Table::new(
        &mut *out,
        if is_markdown { Format::Markdown } else { Format::Text },
        comparison.heading(),
    )?;
    comparison.table().try_for_each(|row| table.row(row))?;
    table.flush()?;
    let growths = Some(comparison.growths()).filter(|(_, lines)| !lines.is_empty());
    for (heading, lines) in growths.into_iter().chain(comparison.disagreements()) {
        if is_markdown {
            writeln!(out, "\n{}{}", markdown(&heading), if lines.is_empty() { "" } else { "\n" })?;
            lines.iter().try_for_each(|line| writeln!(out, "- {}", markdown(line)))?;
        } else {
            writeln!(out, "\n{heading}")?;
            lines.iter().try_for_each(|line| writeln!(out, "  {line}"))?;
        }
    }
    Ok(())
}
