//! What the library offers besides the command. All of it is promised for good, so there is little.

use std::fmt;
use std::path::Path;

use crate::base::stack;
use crate::compile::directives::Budget;
use crate::compile::session::{Mode, Settings};
use crate::run::figure::Figure;
use crate::tools::message::{Look, render};
use crate::tools::report::Report;
use crate::tools::verify;

/// How to [`run`] a program. Each setting beats the program's own directive.
#[derive(Clone, Debug, Default)]
pub struct Options {
    input: Vec<String>,
    settings: Settings,
}

impl Options {
    /// The lines that `Lire` reads. Without any, the program's `//@ entrée` is used.
    #[must_use]
    pub fn input(mut self, lines: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.input = lines.into_iter().map(Into::into).collect();
        self
    }

    /// The most steps that the run may take.
    #[must_use]
    pub fn budget(mut self, steps: u64) -> Self {
        self.settings.budget = Some(Budget::Steps(steps));
        self
    }

    /// The seed of `Hasard`; 0 if the program sets none either.
    #[must_use]
    pub fn seed(mut self, seed: u64) -> Self {
        self.settings.seed = Some(seed);
        self
    }
}

/// Runs a program, given as text or as the bytes of a file. It can read no data file.
pub fn run(program: impl AsRef<[u8]>, options: &Options) -> Report {
    let program = program.as_ref();
    stack::on_large_stack(|| {
        let figure = Figure::from_bytes("programme", program, None, options.settings, Mode::File);
        let input = if options.input.is_empty() { figure.default_input() } else { &options.input };
        let mut host = figure.host(input);
        let conclusion = figure.play(&mut host, None).map(|outcome| figure.conclude(outcome, input));
        Report::new(&figure, conclusion, std::mem::take(&mut host.output))
    })
}

/// The body of the snapshot that locks the figure at `path`, as `algo test` records it.
///
/// # Errors
///
/// If the figure cannot be read, has an error, or breaks one of its claims.
pub fn snapshot(path: impl AsRef<Path>) -> Result<String, SnapshotError> {
    let path = path.as_ref();
    stack::on_large_stack(|| {
        let figure = Figure::load(path, Settings::default(), Mode::File);
        let Some(cases) = verify::run_cases(&figure) else {
            let errors = figure.diagnostics.iter().map(|error| render(error, &figure.sources, Look::default()));
            return Err(SnapshotError(errors.collect()));
        };
        match verify::broken_claims(&figure, &cases).first() {
            Some(broken) => Err(SnapshotError(format!("{} : {broken}", path.display()))),
            None => Ok(crate::tools::snapshot::body(&cases)),
        }
    })
}

/// Why a figure has no snapshot. It prints in French.
#[derive(Clone, Debug)]
pub struct SnapshotError(String);

impl fmt::Display for SnapshotError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0)
    }
}

impl std::error::Error for SnapshotError {}
