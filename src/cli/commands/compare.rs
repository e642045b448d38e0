//! `algo compare`.

use std::path::PathBuf;

use crate::base::french::millions;
use crate::base::limits;
use crate::base::range::Range;
use crate::cli::destination::{Destination, files_of};
use crate::cli::disk;
use crate::cli::exit::{Exit, Outcome};
use crate::cli::options::{Running, inputs, one_of};
use crate::cli::report::require_runnable;
use crate::cli::terminal::Progress;
use crate::compile::session::Settings;
use crate::run::Figure;
use crate::syntax::directives::Budget;
use crate::teach::compare::Method;
use crate::teach::request::compare::Request;
use crate::view::table::Format;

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
    #[arg(long, value_name = "FORMAT", default_value = "text", value_parser = one_of(&FORMATS))]
    format: Format,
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

const FORMATS: [(&str, Format); 3] =
    [("text", Format::Text), ("markdown", Format::Markdown), ("csv", Format::Csv)];

pub fn main(arguments: Arguments) -> Outcome {
    let (request, settings) = (arguments.request()?, arguments.settings());
    let figures: Vec<Figure> =
        arguments.files.iter().map(|file| disk::load(file, settings)).collect();
    let runnables: Vec<_> =
        figures.iter().filter_map(|figure| require_runnable(figure).ok()).collect();
    if let Some(exit) =
        figures.iter().map(Exit::before_running).max().filter(|&exit| exit != Exit::Done)
    {
        return Ok(exit);
    }
    let (mut progress, total) = (Progress::new(), request.inputs.len());
    let show = move |done| progress.show(|| format!("entrée {}/{total}…", done + 1));
    arguments.destination.require_format(arguments.format.extension())?;
    let programs = || arguments.files.iter().zip(&figures);
    arguments.destination.deliver(
        || programs().flat_map(|(path, figure)| files_of(path, figure)).collect(),
        |mut out| Ok(request.write(&runnables, show, &mut out, arguments.destination.look())?),
    )?;
    Ok(Exit::Done)
}

impl Arguments {
    pub(super) fn request(&self) -> Result<Request, String> {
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

    pub(super) fn settings(&self) -> Settings {
        let settings = self.running.settings();
        Settings {
            budget: settings.budget.or(Some(Budget::Steps(limits::COMPARE_BUDGET))),
            ..settings
        }
    }
}
