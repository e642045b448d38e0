//! The options that several subcommands and markers share.

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::base::range::Range;
use crate::compile::session::Settings;
use crate::syntax::directives::{Budget, split_input};

/// Which rules of the language apply.
#[derive(Args, Clone, Copy)]
pub struct Rules {
    /// Fait commencer à 0 les tableaux et les textes
    #[arg(long, conflicts_with = "strict")]
    from_zero: bool,
    /// Refuse ce qui s'écarte du cours : « var », autres bornes que 1
    #[arg(long)]
    strict: bool,
}

/// How a program runs.
#[derive(Args, Clone)]
pub struct Running {
    /// Une ligne d'entrée pour « Lire » ; à répéter pour en donner plusieurs
    #[arg(long, short, value_name = "VALEUR", allow_hyphen_values = true)]
    pub input: Vec<String>,
    /// Le nombre de pas permis, ou « illimité »
    #[arg(long, short, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = str::parse::<Budget>)]
    budget: Option<Budget>,
    /// La graine de « Hasard », pour retrouver les mêmes tirages
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = natural)]
    seed: Option<u64>,
    #[command(flatten)]
    rules: Rules,
}

impl Rules {
    pub fn settings(self) -> Settings {
        Settings { from_zero: self.from_zero, strict: self.strict, ..Settings::default() }
    }
}

impl Running {
    pub fn settings(&self) -> Settings {
        Settings { budget: self.budget, seed: self.seed, ..self.rules.settings() }
    }
}

/// Parses one of these words into the value beside it.
pub fn one_of<T: Copy + Send + Sync + 'static>(
    choices: &'static [(&'static str, T)],
) -> impl TypedValueParser<Value = T> {
    let value = |word| choices.iter().find(|it| it.0 == word).map(|it| it.1).ok_or("un autre mot");
    PossibleValuesParser::new(choices.iter().map(|it| it.0))
        .try_map(move |word: String| value(word))
}

pub fn natural(text: &str) -> Result<u64, &'static str> {
    text.trim().parse().map_err(|_| "un nombre entier positif")
}

/// The inputs of a command that runs a program many times: the range, then each `--input`,
/// in which `;` parts the lines of one run.
pub fn inputs(range: Option<&Range>, given: &[String]) -> Vec<Vec<String>> {
    let counted = range.into_iter().flat_map(Range::inputs);
    counted.chain(given.iter().map(|input| split_input(input))).collect()
}
