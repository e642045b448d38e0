//! A comparison, written as a table and its findings.

use std::io::{self, Write};

use super::{Cell, Comparison};
use crate::base::french::printable;
use crate::view::look::Look;
use crate::view::table::{Format, Table, markdown};

/// `functions` are those whose steps were counted, if not all were.
pub fn write(
    out: &mut impl Write,
    mut comparison: Comparison,
    functions: &[String],
    format: Format,
    look: Look,
) -> io::Result<()> {
    if format == Format::Csv {
        return write_csv(out, &comparison);
    }
    shorten_names(&mut comparison.names);
    let is_markdown = format == Format::Markdown;
    let title = match functions {
        [] => "Nombre de pas selon l'entrée".into(),
        names => format!("Nombre de pas dans {} selon l'entrée", names.join(" ou ")),
    };
    let title = if is_markdown { markdown(&title) } else { look.wrap(&printable(&title)) };
    writeln!(out, "{title}\n")?;

    let mut table = Table::new(&mut *out, format, comparison.heading())?;
    comparison.table().try_for_each(|row| table.row(row))?;
    table.flush()?;
    for (heading, lines) in comparison.findings("--range ") {
        if is_markdown {
            writeln!(out, "\n{}{}", markdown(&heading), if lines.is_empty() { "" } else { "\n" })?;
            lines.iter().try_for_each(|line| writeln!(out, "- {}", markdown(line)))?;
        } else {
            writeln!(out, "\n{}", look.wrap(&heading))?;
            for line in lines {
                writeln!(out, "{}", look.wrap(&format!("  {line}")))?;
            }
        }
    }
    Ok(())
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
            table
                .row([name, input, status.name(), &steps.to_string(), result].map(String::from))?;
        }
    }
    table.flush()
}
