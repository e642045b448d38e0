//! `algo page`.

mod target;

use std::io::Write;
use std::path::{Path, PathBuf};

use crate::base::french::{count, shorten};
use crate::base::limits;
use crate::cli::exit::{Exit, Outcome, Stop};
use crate::cli::options::{Range, Running, inputs};
use crate::cli::report::require_runnable;
use crate::cli::{disk, terminal};
use crate::compile::session::Mode;
use crate::run::Figure;
use crate::tools::{page, verify};

#[derive(clap::Args)]
pub struct Arguments {
    /// La figure
    #[arg(value_name = "FICHIER")]
    file: PathBuf,
    /// La page à écrire, ou « - » pour la sortie standard ; sinon, FICHIER.html
    #[arg(long, short, value_name = "PAGE.html")]
    output: Option<PathBuf>,
    /// Des entrées à proposer en plus des cas du fichier, comme 1..12
    #[arg(long, value_name = "A..B", allow_hyphen_values = true, value_parser = Range::parse)]
    range: Option<Range>,
    #[command(flatten)]
    running: Running,
}

pub fn main(arguments: Arguments) -> Outcome {
    let Arguments { file, output, range, running } = arguments;
    let (file, is_given) = (disk::as_stored(&file), output.is_some());
    let output = output.unwrap_or_else(|| {
        if file == Path::new("-") { file.clone() } else { file.with_extension("html") }
    });
    // The page shows the file's name, not the teacher's folders.
    let title = disk::shown(Path::new(file.file_name().unwrap_or_default()));
    let mut figure = disk::load(&file, running.settings(), Mode::File);
    require_runnable(&figure)?;
    figure.sources.rename(&title);
    figure.budget = verify::capped(figure.budget);
    let runnable = figure.runnable().ok_or(Stop::Quietly(Exit::Failed))?;

    let (offered, first) = offered_inputs(&figure, range, &running.input);
    if offered.len() > limits::PAGE_RUNS {
        return Err(Stop::Because(format!(
            "Une page propose au plus {} entrées : réduisez « --range ».",
            limits::PAGE_RUNS
        )));
    }
    let page = page::build(runnable, &title, &offered, first);
    if output == Path::new("-") {
        let mut out = terminal::stdout();
        out.write_all(page.html.as_bytes()).and_then(|()| out.flush())?;
    } else {
        target::check(&output, is_given, &file, &figure)?;
        disk::write_atomically(&output, page.html.as_bytes())
            .map_err(|error| Stop::Because(disk::cannot_write(&output, &error)))?;
        terminal::say_line(format!(
            "« {} » : {}, {} ko.",
            disk::shown(&output),
            count(offered.len(), "exécution"),
            page.html.len().div_ceil(1000)
        ));
    }
    for (inputs, what) in [
        (page.cut, "Trop de pas : la page ne montre que le début"),
        (page.failed, "Le programme finit sur une erreur"),
    ] {
        if !inputs.is_empty() {
            terminal::say_line(format!("{what} (entrée : {}).", shorten(&inputs.join(", "), 80)));
        }
    }
    Ok(Exit::Done)
}

/// The inputs that the page offers, each once, and the index of the one that it opens on.
fn offered_inputs(
    figure: &Figure,
    range: Option<Range>,
    given: &[String],
) -> (Vec<Vec<String>>, usize) {
    let mut offered = inputs(range, &[]);
    let cases = figure.directives.cases.iter().map(|case| case.input.clone());
    for input in (!given.is_empty()).then(|| given.to_vec()).into_iter().chain(cases) {
        // The case that a file has by default is only of use when there is no other input.
        if !offered.contains(&input)
            && (!input.is_empty() || offered.is_empty() || figure.directives.cases.len() > 1)
        {
            offered.push(input);
        }
    }
    let number =
        |input: &Vec<String>| if let [only] = &input[..] { only.parse::<i64>().ok() } else { None };
    if offered.iter().all(|input| number(input).is_some()) {
        offered.sort_by_key(number);
    }
    let preferred = if given.is_empty() { figure.default_input() } else { given };
    let first = offered.iter().position(|input| input == preferred).unwrap_or(0);
    (offered, first)
}
