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
use crate::teach::compare::{Cell, Comparison, Given, Method, Order};
use crate::view::look::Look;
use crate::view::table::{Format, Table, markdown};

#[derive(clap::Args)]
pub struct Options {
    /// Les entrées à essayer, comme 1..20, 10..100:10 ou 8..1024:x2 ; sinon, une par « --input »
    #[arg(long, value_name = "A..B", allow_hyphen_values = true, value_parser = Range::parse)]
    range: Option<Range>,
    /// Si le programme lit un tableau, « --range » en donne la taille : random, sorted ou reversed
    #[arg(long, value_name = "ORDRE", value_delimiter = ',', value_parser = one_of(&ORDERS))]
    data: Vec<Order>,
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

const ORDERS: [(&str, Order); 3] =
    [("random", Order::Random), ("sorted", Order::Sorted), ("reversed", Order::Reversed)];

impl Options {
    pub fn request(&self) -> Result<Request, String> {
        let lack = "Il manque les entrées à essayer : ajoutez « --range 1..20 », ou des « --input \
                    VALEUR ».";
        let sizes = self.range.iter().flat_map(Range::numbers).map(|&size| Given::Size(size));
        let lines = inputs(None, &self.running.input).into_iter().map(Given::Lines);
        let inputs = Vec::from_iter(sizes.chain(lines));
        if inputs.is_empty() {
            return Err(lack.into());
        }
        let method = Method {
            whole_output: self.whole_output,
            functions: self.function.clone(),
            orders: self.data.clone(),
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
    inputs: Vec<Given>,
    pub method: Method,
    pub format: Format,
}

impl Request {
    pub fn is_markdown(&self) -> bool {
        self.format == Format::Markdown
    }

    /// `on_input` hears how many inputs are done, and out of how many.
    pub fn write(
        &self,
        programs: &[Runnable],
        on_input: impl FnMut(usize, usize),
        out: &mut impl Write,
        look: Look,
    ) -> Result<(), Failure> {
        let comparisons = Comparison::run(programs, &self.inputs, &self.method, on_input)?;
        if self.format == Format::Csv {
            return Ok(write_csv(out, &comparisons)?);
        }
        let counted = match &self.method.functions[..] {
            [] => "Nombre de pas".into(),
            names => format!("Nombre de pas dans {}", names.join(" ou ")),
        };
        for (rank, mut comparison) in comparisons.into_iter().enumerate() {
            shorten_names(&mut comparison.names);
            let title = match comparison.order {
                Some(order) => format!("{counted} selon la taille d'un tableau {}", order.row()),
                None => format!("{counted} selon l'entrée"),
            };
            let title =
                if self.is_markdown() { markdown(&title) } else { look.wrap(&printable(&title)) };
            writeln!(out, "{}{title}\n", if rank > 0 { "\n" } else { "" })?;
            write_report(out, &comparison, self.format, look)?;
        }
        Ok(())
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

/// Made-up arrays add a last column, with their order.
fn write_csv(out: &mut impl Write, comparisons: &[Comparison]) -> io::Result<()> {
    let data = comparisons.iter().find_map(|it| it.order.and(Some("data")));
    let heading = ["file", "input", "status", "steps", "result"].into_iter().chain(data);
    let mut table = Table::new(out, Format::Csv, heading)?;
    for Comparison { order, names, inputs, rows } in comparisons {
        let order = ORDERS.iter().find(|it| Some(it.1) == *order).map(|it| it.0);
        for (column, name) in names.iter().enumerate() {
            for (input, row) in inputs.iter().zip(rows) {
                let Cell { status, steps, result, .. } = &row[column];
                let cells = [name, input, status.name(), &steps.to_string(), result];
                table.row(Vec::from_iter(cells.into_iter().chain(order).map(String::from)))?;
            }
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
