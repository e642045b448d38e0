//! What the library offers besides the command. All of it is promised for good, so there is little.

use std::rc::Rc;

use crate::base::diagnostic::Remedy;
use crate::base::files::NoFiles;
use crate::base::stack;
use crate::compile::session::{Mode, Settings};
use crate::run::Figure;
use crate::syntax::directives::Budget;
use crate::view::report::Report;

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
        let figure =
            Figure::new("programme", program, Rc::new(NoFiles), options.settings, Mode::File);
        let mut input = figure.input(&options.input);
        let conclusion = figure
            .runnable()
            .map(|runnable| runnable.run().diagnosed(Remedy::Option).play(&mut input));
        Report::new(&figure, conclusion)
    })
}
