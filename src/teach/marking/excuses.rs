//! What may make a right submission give another result than the model's.

use super::attempt::Attempt;
use super::support::records;
use super::trial::Trial;
use crate::base::french::{fold, quote};
use crate::compile::symbols::Meaning;
use crate::run::Figure;
use crate::syntax::Notation;
use crate::teach::doubt::Doubt;
use crate::value::builtins::Builtin;

pub struct Excuses<'e> {
    figure: &'e Figure,
    draws: bool,
    /// How its first index differs from the model's, if that may matter.
    pub shift: Option<String>,
    /// Whether its words gave it that first index, which its author may not have meant.
    is_tunisian: bool,
    records: Vec<Vec<String>>,
}

impl<'e> Excuses<'e> {
    /// `first_index` is the model's.
    pub fn new(figure: &'e Figure, first_index: i64) -> Self {
        use Builtin::{Between, Erase, Position, SubArray, SubText};
        let own = figure.settings.first_index(&figure.directives);
        let counts = figure.text().contains('[')
            || calls(figure, &[Position, SubText, SubArray, Between, Erase]);
        let is_tunisian = figure.directives.notation == Some(Notation::Tunisia);
        let why = if is_tunisian { ", car il est lu en notation tunisienne" } else { "" };
        let shift =
            format!("ses indices partent de {own}, et ceux du modèle de {first_index}{why}");
        let shift = (own != first_index && counts).then_some(shift);
        let records = figure.tree.iter().flat_map(|tree| records(&tree.module.main)).collect();
        Self { figure, draws: draws(figure), shift, is_tunisian, records }
    }

    /// What the teacher is asked, if that attempt has failed.
    pub fn of(&self, trial: &Trial, attempt: &Attempt) -> Option<Doubt> {
        let (condition, has_run) = (trial.condition(), attempt.steps.is_some());
        let routines = || self.figure.tree.iter().flat_map(|tree| &tree.module.routines);
        let is_own = |name: &str| routines().any(|it| fold(&it.header.name.text) == fold(name));
        let mut helpers = condition.iter().flat_map(|it| &it.helpers);
        let mut records = condition.iter().flat_map(|it| &it.records);
        let (what, reason) =
            if trial.depends_on_chance && self.draws && attempt.why_unfinished().is_none() {
                ("d'autres tirages que ceux du modèle", "ce cas dépend du hasard".into())
            } else if let Some(shift) = &self.shift
                && has_run
                && (self.is_tunisian || condition.is_some())
            {
                ("un autre premier indice que celui du modèle", shift.clone())
            } else if has_run
                && !self.records.is_empty()
                && records.any(|it| !self.records.contains(it))
            {
                (
                    "d'autres enregistrements que ceux du modèle",
                    "ses enregistrements ne sont pas ceux du modèle".into(),
                )
            } else if has_run && attempt.has_other_globals {
                (
                    "d'autres variables globales que celles du modèle",
                    "ce cas nomme une variable globale que la copie n'a pas".into(),
                )
            } else {
                let helper = helpers.find(|it| has_run && !it.judges && is_own(&it.name))?;
                let reason = format!(
                    "ce cas emploie le {} du modèle, et non celui de la copie",
                    quote(&helper.name)
                );
                ("sa propre version d'une fonction du modèle", reason)
            };
        Some(Doubt::about_code(self.figure.text(), &format!("un programme qui a {what}"), reason))
    }
}

pub fn draws(figure: &Figure) -> bool {
    calls(figure, &[Builtin::Random])
}

fn calls(figure: &Figure, builtins: &[Builtin]) -> bool {
    let mut meanings = figure.tree.iter().flat_map(|tree| tree.symbols.mentions.values());
    meanings.any(|meaning| matches!(meaning, Meaning::Builtin(it) if builtins.contains(it)))
}
