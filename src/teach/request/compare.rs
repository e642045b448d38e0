//! A comparison of programs, as a table and its findings.

use std::io::{self, Write};

use super::Failure;
use super::options::{Running, inputs, one_of};
use crate::base::french::printable;
use crate::base::limits;
use crate::base::range::Range;
use crate::compile::session::Settings;
use crate::run::Runnable;
use crate::syntax::directives::Budget;
use crate::teach::compare::{Cell, Comparison, Method};
use crate::view::look::Look;
use crate::view::table::{Format, Table, markdown};

#[derive(clap::Args)]
pub struct Options {
    /// Les entrées à essayer, comme 1..20, 10..100:10 ou 8..1024:x2 ; sinon, une par « --input »
    #[arg(long, value_name = "A..B", allow_hyphen_values = true, value_parser = Range::parse)]
    range: Option<Range>,
    /// text, markdown ou csv
    #[arg(long, value_name = "FORMAT", default_value = "text", value_parser = one_of(&FORMATS))]
    format: Format,
    /// Compare tout ce qui est affiché, et pas seulement les nombres de la dernière ligne
    #[arg(long)]
    whole_output: bool,
    /// Ne compte que les pas faits pendant les appels de cette fonction
    #[arg(long, value_name = "NOM", value_delimiter = ',')]
    function: Vec<String>,
    #[command(flatten)]
    running: Running,
}

const FORMATS: [(&str, Format); 3] =
    [("text", Format::Text), ("markdown", Format::Markdown), ("csv", Format::Csv)];

impl Options {
    pub fn request(&self) -> Result<Request, String> {
        let lack = "Il manque les entrées à essayer : ajoutez « --range 1..20 », ou des « --input \
                    VALEUR ».";
        let inputs = inputs(self.range.as_ref(), &self.running.input);
        if inputs.is_empty() {
            return Err(lack.into());
        }
        let method = Method {
            whole_output: self.whole_output,
            functions: self.function.clone(),
            keeps_budget: self.running.settings().budget.is_some(),
        };
        Ok(Request { inputs, method, format: self.format })
    }

    pub fn settings(&self) -> Settings {
        let settings = self.running.settings();
        Settings {
            budget: settings.budget.or(Some(Budget::Steps(limits::COMPARE_BUDGET))),
            ..settings
        }
    }
}

pub struct Request {
    /// The lines of each run.
    pub inputs: Vec<Vec<String>>,
    pub method: Method,
    pub format: Format,
}

impl Request {
    pub fn is_markdown(&self) -> bool {
        self.format == Format::Markdown
    }

    /// `on_input` hears how many inputs are done.
    pub fn write(
        &self,
        programs: &[Runnable],
        on_input: impl FnMut(usize),
        out: &mut impl Write,
        look: Look,
    ) -> Result<(), Failure> {
        let mut comparison = Comparison::run(programs, &self.inputs, &self.method, on_input)?;
        if self.format == Format::Csv {
            return Ok(write_csv(out, &comparison)?);
        }
        shorten_names(&mut comparison.names);
        let title = match &self.method.functions[..] {
            [] => "Nombre de pas selon l'entrée".into(),
            names => format!("Nombre de pas dans {} selon l'entrée", names.join(" ou ")),
        };
        let title =
            if self.is_markdown() { markdown(&title) } else { look.wrap(&printable(&title)) };
        writeln!(out, "{title}\n")?;
        Ok(write_report(out, &comparison, self.format, look)?)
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
    let mut table = Table::new(out, Format::Csv, ["file", "input", "status", "steps", "result"])?;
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
    format: Format,
    look: Look,
) -> io::Result<()> {
    let mut table = Table::new(&mut *out, format, comparison.heading())?;
    comparison.table().try_for_each(|row| table.row(row))?;
    table.flush()?;
    for (heading, lines) in comparison.findings("--range ") {
        if format == Format::Markdown {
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
