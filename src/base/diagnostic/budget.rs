//! The wording of a run that its budget stopped, and of what was really going on.

use super::{Code, Diagnostic, Wording};
use crate::base::french::{count, list, quote};
use crate::base::source::{Line, Span};

#[derive(Debug)]
pub struct BudgetStop {
    pub steps: u64,
    pub cause: Cause,
    pub remedy: Remedy,
    /// The seed, if what was seen depends on the draws of `Hasard`.
    pub seed: Option<u64>,
    /// Whether the program has a loop at all.
    pub has_loop: bool,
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
    /// `repeats` are the calls that are made again most, and how often.
    Finishes {
        needs: u64,
        repeats: Vec<(String, u64)>,
    },
    /// The `variables` of the loop's condition, given with their values, stand still or cycle.
    StuckLoop {
        at: LoopHeader,
        variables: Vec<(String, String)>,
        is_cycle: bool,
        /// Whether they may have changed before they stood still.
        has_changed: bool,
    },
    /// `name` is the loop's counter.
    MovesAway {
        at: LoopHeader,
        name: String,
        movement: Movement,
    },
    EndlessRecursion {
        call: String,
        site: Span,
    },
    Fails {
        step: u64,
        line: Line,
        error: Box<Diagnostic>,
        /// Some of the calls in progress, if there are too many.
        chain: Option<Vec<String>>,
    },
    Unknown {
        seen: u64,
        needs_input: bool,
        busy: Option<Busy>,
    },
}

#[derive(Clone, Debug)]
pub struct LoopHeader {
    pub span: Span,
    pub line: Line,
}

#[derive(Debug)]
pub enum Movement {
    /// `values` are the counter's first.
    WrongWay {
        goes_up: bool,
        values: Vec<String>,
    },
    Leaps {
        before: String,
        after: String,
        target: String,
    },
    /// It met its target, but the rest of the condition kept the loop going.
    Passes {
        target: String,
    },
}

/// Where the steps of an undecided run go.
#[derive(Debug)]
pub enum Busy {
    /// `recent` has the last values of each variable that the loop's condition reads.
    Loop {
        at: LoopHeader,
        recent: Vec<(String, Vec<String>)>,
    },
    /// A `Pour`, with the turn that it had reached at `step`, and about how many steps it needs.
    Bounded {
        at: LoopHeader,
        turn: u64,
        turns: Option<u64>,
        step: u64,
        estimate: u64,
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
            Self::MovesAway { .. } => "moves-away",
            Self::EndlessRecursion { .. } => "endless-recursion",
            Self::Fails { .. } => "fails",
            Self::Unknown { .. } => "unknown",
        }
    }

    /// The loop or the call that is to blame, if one is.
    pub fn span(&self) -> Option<Span> {
        match self {
            Self::StuckLoop { at, .. }
            | Self::MovesAway { at, .. }
            | Self::Unknown {
                busy: Some(Busy::Loop { at, .. } | Busy::Bounded { at, .. }), ..
            } => Some(at.span),
            Self::EndlessRecursion { site, .. } => Some(*site),
            Self::Fails { error, chain: Some(_), .. } => error.span,
            _ => None,
        }
    }

    pub fn needs(&self) -> Option<u64> {
        if let Self::Finishes { needs, .. } = self { Some(*needs) } else { None }
    }
}

impl BudgetStop {
    /// The budget to try next, unless none can help.
    pub fn advised(&self) -> Option<u64> {
        match &self.cause {
            Cause::Finishes { needs, .. } => Some(*needs),
            Cause::Fails { chain: Some(_), .. } => None,
            Cause::Fails { error, step, .. } => {
                (error.code != Code::ValueTooLarge).then_some(*step)
            }
            Cause::Unknown { seen, busy: Some(Busy::Bounded { estimate, .. }), .. } => {
                Some(next_round(self.steps.max(*seen).max(estimate / 2)))
            }
            Cause::Unknown { seen, .. } => Some(next_round(self.steps.max(*seen))),
            Cause::StuckLoop { .. } | Cause::MovesAway { .. } | Cause::EndlessRecursion { .. } => {
                None
            }
        }
    }
}

impl Wording for BudgetStop {
    fn word(self) -> Diagnostic {
        let (advised, budget) = (self.advised(), self.advised().unwrap_or_default());
        let Self { steps, cause, remedy, seed, has_loop } = self;
        let is_recursion =
            matches!(cause, Cause::EndlessRecursion { .. } | Cause::Fails { chain: Some(_), .. });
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
        let (mut notes, help) = match cause {
            Cause::Finishes { needs, repeats } => {
                let verdict =
                    format!("En réalité, ce programme se termine : il lui faut {needs} pas.");
                (with_repeats(verdict, &repeats), format!("Pour aller au bout, {raise}."))
            }
            Cause::StuckLoop { at, variables, is_cycle, has_changed } => (
                vec![endless(at, &stuck(&variables, is_cycle, has_changed))],
                "Dans la boucle, faites avancer sa condition vers la sortie.".into(),
            ),
            Cause::MovesAway { at, name, movement } => {
                let (reason, help) = movement.words(&quote(&name));
                (vec![endless(at, &reason)], help.into())
            }
            Cause::EndlessRecursion { call, .. } => (
                vec![format!(
                    "Cette récursion ne peut jamais finir : l'appel {call} est refait, avec les \
                     mêmes arguments, avant d'être terminé."
                )],
                "Chaque appel doit se rapprocher du cas d'arrêt.".into(),
            ),
            Cause::Fails { error, chain: Some(chain), .. } => (
                vec![
                    format!("Les appels s'enchaînent sans qu'aucun se termine : {}", calls(&chain)),
                    format!("Un budget plus grand mènerait à cette erreur : {}", error.message),
                ],
                error.help.unwrap_or_default(),
            ),
            Cause::Fails { step, line, error, .. } => {
                let ahead = format!(
                    "En réalité, une erreur attend ce programme au pas {step}, à la ligne {line} :"
                );
                let mut notes: Vec<_> =
                    [ahead, error.message].into_iter().chain(error.help).collect();
                let help = advised.map(|_| format!("Pour voir cette erreur, {raise}."));
                let help = help.or_else(|| notes.pop()).unwrap_or_default();
                (notes, help)
            }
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
                let is_only_long = !needs_input && matches!(busy, Some(Busy::Bounded { .. }));
                let mut notes = if is_only_long { Vec::new() } else { vec![verdict] };
                notes.extend(busy.into_iter().flat_map(Busy::notes));
                (notes, format!("Pour aller plus loin, {raise}."))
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
        // The command keeps the words that the course quotes, even where no loop is to blame.
        let leads_with_cause = matches!(remedy, Remedy::Button) && (is_recursion || !has_loop);
        let warning = match leads_with_cause && !notes.is_empty() {
            true => {
                let found = notes.remove(0).replace("En réalité, ce", "Ce");
                format!("Arrêt après {steps} pas. {found}")
            }
            false => format!(
                "Arrêt après {steps} pas : une boucle tourne peut-être sans que sa condition de \
                 sortie avance."
            ),
        };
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
            Self::Bounded { at: LoopHeader { line, .. }, turn, turns, step, .. } => vec![format!(
                "La boucle « Pour » de la ligne {line} est seulement longue, car son nombre de \
                 tours est fixé : au pas {step}, elle en était au tour {turn}{}.",
                turns.map_or(String::new(), |turns| format!(" sur {turns}"))
            )],
            Self::Loop { at: LoopHeader { line, .. }, recent } => {
                let mut notes =
                    vec![format!("Les pas se passent dans la boucle de la ligne {line}.")];
                notes.extend(recent.iter().map(|(name, values)| {
                    let (name, values) = (quote(name), values.join(", "));
                    format!("Valeurs récentes de {name}, d'un tour à l'autre : {values}.")
                }));
                notes
            }
            Self::Routine { name, calls, repeats } => {
                let (name, calls) = (quote(&name), count(calls, "appel"));
                with_repeats(format!("Les pas se passent dans {name} : déjà {calls}."), &repeats)
            }
        }
    }
}

/// A note, then another on the calls that are made again, if there are any.
fn with_repeats(note: String, repeats: &[(String, u64)]) -> Vec<String> {
    let calls = list(repeats.iter().map(|(call, times)| format!("{call} {times} fois")));
    match repeats {
        [] => vec![note],
        _ => vec![note, format!("Il refait les mêmes appels : {calls}.")],
    }
}

impl Movement {
    /// Why the loop cannot end, and what to do.
    fn words(self, name: &str) -> (String, &'static str) {
        match self {
            Self::WrongWay { goes_up, values } => {
                let way = if goes_up { "monter" } else { "descendre" };
                let values =
                    if values.len() > 1 { &format!(" ({}…)", values.join(", ")) } else { "" };
                (
                    format!("{name} ne fait que {way}{values}, et s'éloigne ainsi de la sortie"),
                    "Faites-le avancer dans l'autre sens, ou corrigez la condition.",
                )
            }
            Self::Leaps { before, after, target } => (
                format!(
                    "{name} est passé de {before} à {after} sans valoir {target}, et s'en éloigne"
                ),
                "Comparez avec « < » ou « > » plutôt que d'attendre une valeur exacte.",
            ),
            Self::Passes { target } => (
                format!("{name} a dépassé {target} sans qu'elle s'arrête, et s'en éloigne"),
                "Le reste de la condition l'a fait continuer : vérifiez ses ET et ses OU.",
            ),
        }
    }
}

fn endless(at: LoopHeader, reason: &str) -> String {
    format!("La boucle de la ligne {} ne peut jamais finir : {reason}.", at.line)
}

/// `F(3), F(2), …, F(0), F(-1)…`
fn calls(chain: &[String]) -> String {
    format!("{}…", chain.join(", ").trim_end_matches(", …"))
}

fn stuck(variables: &[(String, String)], is_cycle: bool, has_changed: bool) -> String {
    let never = if has_changed { "plus" } else { "jamais" };
    let names = list(variables.iter().map(|(name, _)| quote(name)));
    let with_values =
        list(variables.iter().map(|(name, value)| format!("{} (qui vaut {value})", quote(name))));
    match (variables.len(), is_cycle) {
        (0, _) => "sa condition ne change jamais, et rien n'en fait sortir".into(),
        (1, false) => format!("{with_values} ne change {never}"),
        (_, false) => format!("{with_values} ne changent {never}"),
        (1, true) => format!("{names} repasse sans cesse par les mêmes valeurs"),
        (_, true) => format!("{names} repassent sans cesse par les mêmes valeurs"),
    }
}
