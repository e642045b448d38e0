//! One file or folder for each subcommand.

mod check;
mod compare;
mod examples;
mod explain;
mod export;
mod format;
mod lsp;
mod page;
mod repl;
mod run;
mod step;
mod test;
mod trace;
mod view;

use clap::Subcommand;

use super::exit::Outcome;
use super::terminal::interrupt;
use crate::base::stack;

#[derive(Subcommand)]
pub enum Command {
    /// Exécute un programme
    Run(run::Arguments),
    /// Ouvre le mode interactif
    Repl(repl::Arguments),
    /// Signale les erreurs et les avertissements, sans exécuter
    Check(check::Arguments),
    /// Montre une exécution : ses pas, son tableau de trace ou ses appels
    Trace(trace::Arguments),
    /// Parcourt une exécution pas à pas, en avant et en arrière
    Step(step::Arguments),
    /// Dessine en SVG les vues d'un programme, et ce qu'il trace, à l'un de ses pas
    View(view::Arguments),
    /// Vérifie des figures ou un polycopié, ou corrige des copies
    Test(test::Arguments),
    /// Compare les pas et les résultats de programmes quand l'entrée grandit
    Compare(compare::Arguments),
    /// Met des programmes dans l'écriture du cours
    Format(format::Arguments),
    /// Traduit un programme en Python ou en LaTeX, ou dessine son organigramme
    Export(export::Arguments),
    /// Écrit une page web autonome : un chapitre, un cours, une figure ou l'atelier
    Page(page::Arguments),
    /// Liste les programmes du cours, ou les écrit dans un dossier
    Examples(examples::Arguments),
    /// Explique une erreur, avec un exemple faux et un exemple juste
    Explain(explain::Arguments),
    /// Sert un éditeur, par le protocole LSP
    Lsp(lsp::Arguments),
}

impl Command {
    pub fn run(self) -> Outcome {
        if !matches!(self, Self::Run(_)) {
            #[cfg(unix)]
            interrupt::install_for_termination();
            interrupt::install();
        }
        stack::on_large_stack(|| match self {
            Self::Run(arguments) => run::main(arguments),
            Self::Repl(arguments) => repl::main(arguments),
            Self::Check(arguments) => check::main(arguments),
            Self::Trace(arguments) => trace::main(arguments),
            Self::Step(arguments) => step::main(arguments),
            Self::View(arguments) => view::main(arguments),
            Self::Test(arguments) => test::main(arguments),
            Self::Compare(arguments) => compare::main(arguments),
            Self::Format(arguments) => format::main(arguments),
            Self::Export(arguments) => export::main(arguments),
            Self::Page(arguments) => page::main(arguments),
            Self::Examples(arguments) => examples::main(arguments),
            Self::Explain(arguments) => explain::main(arguments),
            Self::Lsp(arguments) => lsp::main(arguments),
        })
    }
}
