//! `algo test`.

mod feedback;
mod figures;
mod handout;
mod judged;
mod markers;
mod marks;
mod review;
mod workers;

use std::path::{Path, PathBuf};

use crate::base::french::millions;
use crate::base::limits;
use crate::cli::destination::Destination;
use crate::cli::exit::{Outcome, Stop};
use crate::cli::options::{Rules, natural};
use crate::compile::session::Settings;
use crate::syntax::directives::Budget;
use crate::teach::range::Range;

#[derive(clap::Args)]
#[command(mut_arg("output", |output| {
    output.requires("against").help("Avec « --against » : écrit les notes dans ce fichier")
}))]
#[command(mut_arg("force", |force| force.requires("output")))]
pub struct Arguments {
    /// Des figures, des polycopiés en Markdown ou des dossiers ; sinon, le dossier courant
    #[arg(value_name = "CHEMIN", default_value = ".")]
    paths: Vec<PathBuf>,
    /// Enregistre les instantanés des figures dont les affirmations tiennent, et les polycopiés
    #[arg(long, conflicts_with_all = ["review", "against"])]
    update: bool,
    /// Demande, figure par figure, s'il faut accepter le changement
    #[arg(long, conflicts_with_all = ["json", "against"])]
    review: bool,
    /// Corrige des copies sur les « vérifie », « réponse » et « affiche » de ce modèle
    #[arg(long, value_name = "MODÈLE")]
    against: Option<PathBuf>,
    /// Avec « --against » : des cas de plus, comme 1..30, auxquels le modèle répond
    #[arg(long, value_name = "A..B", allow_hyphen_values = true, value_parser = Range::parse)]
    #[arg(requires = "against")]
    range: Option<Range>,
    /// Avec « --against » : un cas de plus ; « ; » sépare ses lignes
    #[arg(long, short, value_name = "VALEUR", allow_hyphen_values = true, requires = "against")]
    input: Vec<String>,
    /// Avec « --against » : text, ou csv pour un tableur français
    #[arg(long, value_name = "FORMAT", requires = "against", conflicts_with = "json")]
    format: Option<FormatName>,
    /// Avec « --against » : écrit dans ce dossier un retour pour chaque élève
    #[arg(long, value_name = "DOSSIER", requires = "against")]
    feedback: Option<PathBuf>,
    #[command(flatten)]
    destination: Destination,
    #[arg(help = format!(
        "Remplace le budget de chaque figure ; « illimité » vaut ici {} de pas",
        millions(limits::TEST_UNLIMITED_BUDGET)
    ))]
    #[arg(long, short, value_name = "N", value_parser = str::parse::<Budget>)]
    budget: Option<Budget>,
    /// Remplace la graine de « Hasard »
    #[arg(long, value_name = "N", value_parser = natural)]
    seed: Option<u64>,
    #[command(flatten)]
    rules: Rules,
    /// Donne une ligne de JSON par fichier
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum FormatName {
    Text,
    Csv,
}

pub fn main(arguments: Arguments) -> Outcome {
    let settings =
        Settings { budget: arguments.budget, seed: arguments.seed, ..arguments.rules.settings() };
    if arguments.paths.iter().any(|path| path == Path::new("-")) {
        return Err(Stop::Because(
            "« algo test » vérifie des fichiers, pas l'entrée standard.".into(),
        ));
    }
    match &arguments.against {
        Some(model) => marks::mark(model, &arguments, settings),
        None => figures::verify(&arguments, settings),
    }
}
