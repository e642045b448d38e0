//! `algo test`.

mod describe;
mod figures;
mod marks;
mod review;
mod snapshots;
mod workers;

use std::path::{Path, PathBuf};

use crate::base::french::millions;
use crate::base::limits;
use crate::cli::exit::{Outcome, Stop};
use crate::cli::options::{Rules, natural};
use crate::compile::directives::Budget;
use crate::compile::session::Settings;

#[derive(clap::Args)]
pub struct Arguments {
    /// Des figures, ou des dossiers où les chercher ; sinon, le dossier courant
    #[arg(value_name = "CHEMIN", default_value = ".")]
    paths: Vec<PathBuf>,
    /// Enregistre les instantanés des figures dont les affirmations tiennent
    #[arg(long, conflicts_with_all = ["review", "against"])]
    update: bool,
    /// Demande, figure par figure, s'il faut accepter le changement
    #[arg(long, conflicts_with_all = ["json", "against"])]
    review: bool,
    /// Corrige des copies sur les cas et les « affiche » de ce modèle
    #[arg(long, value_name = "MODÈLE")]
    against: Option<PathBuf>,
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
