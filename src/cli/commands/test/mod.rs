//! `algo test`.

mod choice;
mod feedback;
mod figures;
mod handout;
mod judged;
mod marks;
mod questions;
mod review;
mod workers;

use std::path::{Path, PathBuf};

use crate::base::french::millions;
use crate::base::limits;
use crate::base::range::Range;
use crate::cli::destination::Destination;
use crate::cli::exit::{Outcome, Stop};
use crate::compile::session::Settings;
use crate::syntax::directives::Budget;
use crate::teach::request::options::{Rules, natural};

#[derive(clap::Args)]
#[command(mut_arg("output", |output| {
    output.requires("against").help("Avec « --against » : écrit les notes dans ce fichier")
}))]
#[command(mut_arg("force", |force| force.requires("against")))]
pub struct Arguments {
    /// Des figures, des polycopiés en Markdown ou des dossiers ; sinon, le dossier courant
    #[arg(value_name = "CHEMIN", default_value = ".")]
    paths: Vec<PathBuf>,
    /// Enregistre les instantanés des figures dont les affirmations tiennent, et les polycopiés
    #[arg(long, conflicts_with_all = ["review", "against"])]
    update: bool,
    /// Demande s'il faut accepter chaque changement ou, avec « --against », chaque cas à relire
    #[arg(long, conflicts_with = "json")]
    review: bool,
    /// Corrige des copies, en dossier ou en archive ZIP, sur les cas de ce modèle ou de ce chapitre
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
    /// Avec « --against » : écrit un retour pour chaque élève, dans ce dossier ou ce « .zip »
    #[arg(long, value_name = "CHEMIN", requires = "against")]
    feedback: Option<PathBuf>,
    /// Avec « --against » : remplit ce formulaire d'évaluation de Moodle, dans NOM-rempli.csv
    #[arg(long, value_name = "NOM.csv", requires = "against")]
    worksheet: Option<PathBuf>,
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
