//! `algo compare`.

use std::path::PathBuf;

use crate::base::french::millions;
use crate::base::limits;
use crate::cli::destination::{Destination, files_of};
use crate::cli::disk;
use crate::cli::exit::{Exit, Outcome};
use crate::cli::report::require_runnable;
use crate::cli::terminal::Progress;
use crate::run::Figure;
use crate::teach::request::compare::Options;

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(value_name = "FICHIER", required = true)]
    #[arg(help = format!(
        "Les programmes ; chaque exécution a droit à {} de pas",
        millions(limits::COMPARE_BUDGET)
    ))]
    files: Vec<PathBuf>,
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    destination: Destination,
}

pub fn main(arguments: Arguments) -> Outcome {
    let (request, settings) = (arguments.options.request()?, arguments.options.settings());
    let figures: Vec<Figure> =
        arguments.files.iter().map(|file| disk::load(file, settings)).collect();
    let runnables: Vec<_> =
        figures.iter().filter_map(|figure| require_runnable(figure).ok()).collect();
    if let Some(exit) =
        figures.iter().map(Exit::before_running).max().filter(|&exit| exit != Exit::Done)
    {
        return Ok(exit);
    }
    let mut progress = Progress::new();
    let show = move |done, total| progress.show(|| format!("entrée {}/{total}…", done + 1));
    arguments.destination.require_format(request.format.extension())?;
    let programs = || arguments.files.iter().zip(&figures);
    arguments.destination.deliver(
        || programs().flat_map(|(path, figure)| files_of(path, figure)).collect(),
        |mut out| Ok(request.write(&runnables, show, &mut out, arguments.destination.look())?),
    )?;
    Ok(Exit::Done)
}
