//! The wording of a run that its budget stopped, and of what was really going on.

use super::{Code, Diagnostic, Wording};
use crate::base::french::{count, list, quote};

#[derive(Debug)]
pub struct BudgetStop {
    pub steps: u64,
    pub cause: Cause,
    pub remedy: Remedy,
    /// The seed, if what was seen depends on the draws of `Hasard`.
    pub seed: Option<u64>,
}

/// How the user can raise the budget from where they are.
#[derive(Clone, Copy, Debug)]
pub enum Remedy {
    Option,
    ReplCommand,
    /// A page, which offers [`BudgetStop::advised`].
    Button,
}

#[derive(Debug)]
pub enum Cause {
    /// With the calls that repeat most, and how often.
    Finishes {
        needs: u64,
        repeats: Vec<(String, u64)>,
    },
    /// With the variables of its condition and their values, and whether they stand still or cycle.
    StuckLoop {
        line: usize,
        variables: Vec<(String, String)>,
        is_cycle: bool,
    },
    EndlessRecursion {
        call: String,
    },
    Fails {
        step: u64,
        line: usize,
        error: Box<Diagnostic>,
    },
    Unknown {
        seen: u64,
        needs_input: bool,
        busy: Option<Busy>,
    },
}

/// Where the steps of an undecided run go.
#[derive(Debug)]
pub enum Busy {
    /// With the recent values of each variable that its condition reads.
    Loop {
        line: usize,
        recent: Vec<(String, Vec<String>)>,
    },
    Routine {
        name: String,
        calls: u64,
        repeats: Vec<(String, u64)>,
    },
}

impl Cause {
    /// Its name in JSON.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Finishes { .. } => "finishes",
            Self::StuckLoop { .. } => "stuck-loop",
            Self::EndlessRecursion { .. } => "endless-recursion",
            Self::Fails { .. } => "fails",
            Self::Unknown { .. } => "unknown",
        }
    }

    pub fn needs(&self) -> Option<u64> {
        if let Self::Finishes { needs, .. } = self { Some(*needs) } else { None }
    }
}

impl BudgetStop {
    /// The budget to try next.
    pub fn advised(&self) -> u64 {
        match self.cause {
            Cause::Finishes { needs, .. } => needs,
            Cause::Fails { step, .. } => step,
            Cause::Unknown { seen, .. } => next_round(self.steps.max(seen)),
            Cause::StuckLoop { .. } | Cause::EndlessRecursion { .. } => next_round(self.steps),
        }
    }
}

impl Wording for BudgetStop {
    fn word(self) -> Diagnostic {
        let budget = self.advised();
        let Self { steps, cause, remedy, seed } = self;
        let raise = match remedy {
            Remedy::Button => format!("portez le budget à {budget} pas"),
            Remedy::Option => {
                format!(
                    "ajoutez l'option --budget {budget}, ou mettez dans le fichier « //@ budget : \
                     {budget} »"
                )
            }
            Remedy::ReplCommand => {
                format!(
                    "tapez « :budget {budget} », puis recommencez : des variables ont pu changer"
                )
            }
        };
        let (mut notes, help): (Vec<String>, _) = match cause {
            Cause::Finishes { needs, repeats } => (
                [format!("En réalité, ce programme se termine : il lui faut {needs} pas.")]
                    .into_iter()
                    .chain(repeated(&repeats))
                    .collect(),
                format!("Pour aller au bout, {raise}."),
            ),
            Cause::StuckLoop { line, variables, is_cycle } => (
                vec![format!(
                    "La boucle de la ligne {line} ne peut jamais finir : {}.",
                    stuck(&variables, is_cycle)
                )],
                format!(
                    "Dans la boucle, faites avancer sa condition vers la sortie. Pour la regarder \
                     tourner plus longtemps, {raise}."
                ),
            ),
            Cause::EndlessRecursion { call } => (
                vec![format!(
                    "Cette récursion ne peut jamais finir : l'appel {call} est refait, avec les \
                     mêmes arguments, avant d'être terminé."
                )],
                format!(
                    "Chaque appel doit se rapprocher du cas d'arrêt. Pour la regarder tourner \
                     plus longtemps, {raise}."
                ),
            ),
            Cause::Fails { step, line, error } => (
                [
                    format!(
                        "En réalité, une erreur attend ce programme au pas {step}, à la ligne \
                         {line} :"
                    ),
                    error.message,
                ]
                .into_iter()
                .chain(error.help)
                .collect(),
                format!("Pour voir cette erreur, {raise}."),
            ),
            Cause::Unknown { seen, needs_input, busy } => {
                let verdict = match needs_input {
                    true => "La suite dépend d'une entrée qui n'a pas encore été donnée : \
                             impossible de dire si le programme se termine."
                        .into(),
                    false if seen > steps => format!(
                        "Il n'a pas fini non plus après {seen} pas : il est peut-être sans fin, \
                         ou seulement long."
                    ),
                    false => "Rien ne prouve qu'il finira, ni le contraire.".into(),
                };
                (
                    [verdict].into_iter().chain(busy.into_iter().flat_map(Busy::notes)).collect(),
                    format!("Pour aller plus loin, {raise}."),
                )
            }
        };
        notes.extend(seed.map(|seed| match remedy {
            Remedy::Option => {
                format!("Cela vaut pour ces tirages de « Hasard », que --seed {seed} reproduit.")
            }
            Remedy::Button => "Cela vaut pour ces tirages de « Hasard ».".into(),
            Remedy::ReplCommand => {
                "Cela vaut pour ces tirages de « Hasard » : les prochains seront différents.".into()
            }
        }));
        let warning = format!(
            "Arrêt après {steps} pas : une boucle tourne peut-être sans que sa condition de \
             sortie avance."
        );
        Diagnostic { notes, ..Code::Budget.says(warning).help(help) }
    }
}

/// A power of ten that is at least a few times larger.
fn next_round(steps: u64) -> u64 {
    10_u64.saturating_pow(steps.saturating_mul(3).max(1).ilog10() + 1)
}

impl Busy {
    fn notes(self) -> Vec<String> {
        match self {
            Self::Loop { line, recent } => {
                let values = recent.iter().map(|(name, values)| {
                    format!(
                        "Valeurs récentes de {}, d'un tour à l'autre : {}.",
                        quote(name),
                        values.join(", ")
                    )
                });
                [format!("Les pas se passent dans la boucle de la ligne {line}.")]
                    .into_iter()
                    .chain(values)
                    .collect()
            }
            Self::Routine { name, calls, repeats } => [format!(
                "Les pas se passent dans {} : déjà {}.",
                quote(&name),
                count(calls, "appel")
            )]
            .into_iter()
            .chain(repeated(&repeats))
            .collect(),
        }
    }
}

fn repeated(repeats: &[(String, u64)]) -> Option<String> {
    let calls = repeats.iter().map(|(call, times)| format!("{call} {times} fois"));
    (!repeats.is_empty()).then(|| format!("Il refait les mêmes appels : {}.", list(calls)))
}

fn stuck(variables: &[(String, String)], is_cycle: bool) -> String {
    let names = list(variables.iter().map(|(name, _)| quote(name)));
    let with_values =
        list(variables.iter().map(|(name, value)| format!("{} (qui vaut {value})", quote(name))));
    match (variables.len(), is_cycle) {
        (0, _) => "sa condition ne change jamais, et rien n'en fait sortir".into(),
        (1, false) => format!("{with_values} ne change jamais"),
        (_, false) => format!("{with_values} ne changent jamais"),
        (1, true) => format!("{names} repasse sans cesse par les mêmes valeurs"),
        (_, true) => format!("{names} repassent sans cesse par les mêmes valeurs"),
    }
}
