//! The directives that say how a model marks.

use super::{Directives, number, set_once, split_input};
use crate::base::diagnostic::DirectiveError;
use crate::base::range::Range;
use crate::base::source::Span;

#[derive(Clone, Debug, Default)]
pub struct Marking {
    /// The routines that its `exercice` line asks for, if that names any.
    pub asked: Vec<(String, Span)>,
    pub rules: Vec<Rule>,
    /// What stands above the first case, and so holds for each.
    pub common: Scoring,
    /// The inputs of each `essais`.
    pub unseen: Vec<(Vec<Vec<String>>, Scoring)>,
    /// The first `précision`, wherever it stands, unless it would let one integer pass for another.
    tolerance: Option<f64>,
    pub(super) latest: Option<Latest>,
}

/// One word of an `interdit` or of an `exige`.
#[derive(Clone, Debug)]
pub struct Rule {
    pub word: String,
    pub is_required: bool,
    /// The whole directive.
    pub span: Span,
}

/// How a case is judged, and how it counts.
#[derive(Clone, Copy, Debug, Default)]
pub struct Scoring {
    pub points: Option<f64>,
    pub tolerance: Option<f64>,
    /// With the directive that sets it.
    pub most_steps: Option<(u64, Span)>,
    pub is_hidden: bool,
}

/// The sort of case that was written last, which a `points` or a `caché` then applies to.
#[derive(Clone, Copy, Debug)]
pub(super) enum Latest {
    Case,
    Check,
    Unseen,
}

impl Marking {
    /// A case's own scoring, completed by the file's.
    pub fn of(&self, own: Scoring) -> Scoring {
        Scoring {
            points: own.points.or(self.common.points),
            tolerance: own.tolerance.or(self.common.tolerance).or(self.tolerance),
            most_steps: own.most_steps.or(self.common.most_steps),
            is_hidden: own.is_hidden,
        }
    }
}

impl Directives {
    pub(super) fn add_marking(
        &mut self,
        name: &'static str,
        value: &str,
        span: Span,
    ) -> Result<(), DirectiveError> {
        let invalid = |expected| DirectiveError::Invalid { name, expected };
        let real = value.replace(',', ".").parse::<f64>().ok();
        let real = real.filter(|real| (0.0..=1e9).contains(real));
        let words = value.split([',', ';']).map(str::trim).filter(|word| !word.is_empty());
        match name {
            "points" => {
                let points = real.filter(|&points| points > 0.0);
                let points = points.ok_or(invalid("un nombre positif, comme 2 ou 0,5"))?;
                set_once(&mut self.latest_scoring().points, points, name)
            }
            "précision" => {
                let tolerance = real.ok_or(invalid("l'écart permis, comme 0.01"))?;
                self.marking.tolerance =
                    self.marking.tolerance.or((tolerance < 1.0).then_some(tolerance));
                set_once(&mut self.latest_scoring().tolerance, tolerance, name)
            }
            "pas au plus" => {
                let steps = number(value).ok_or(invalid("un nombre entier positif"))?;
                set_once(&mut self.latest_scoring().most_steps, (steps, span), name)
            }
            "exercice" => {
                self.marking.asked.extend(words.map(|word| (word.into(), span)));
                Ok(())
            }
            _ if words.clone().next().is_none() => {
                Err(invalid("des mots du langage, comme « Max, TantQue » ou « récursion »"))
            }
            _ => {
                let is_required = name == "exige";
                self.marking.rules.extend(words.map(|it| Rule {
                    word: it.into(),
                    is_required,
                    span,
                }));
                Ok(())
            }
        }
    }

    /// `text` is a range, or the lines of one input.
    pub(super) fn add_unseen(&mut self, text: &str) -> Result<(), DirectiveError> {
        let expected = "une entrée, ou un intervalle comme 1..30, de 10 000 valeurs au plus";
        let invalid = DirectiveError::Invalid { name: "essais", expected };
        let is_range =
            text.contains("..") && text.starts_with(|c: char| c.is_numeric() || c == '-');
        let inputs = match Range::parse(text.split("//").next().unwrap_or(text)) {
            Ok(range) => range.inputs().collect(),
            Err(_) if is_range || text.is_empty() => return Err(invalid),
            Err(_) => vec![split_input(text)],
        };
        self.marking.unseen.push((inputs, Scoring::default()));
        self.marking.latest = Some(Latest::Unseen);
        Ok(())
    }

    pub(super) fn hide_latest_case(&mut self) -> Result<(), DirectiveError> {
        self.marking.latest.ok_or(DirectiveError::HidesNothing)?;
        self.latest_scoring().is_hidden = true;
        Ok(())
    }

    fn latest_scoring(&mut self) -> &mut Scoring {
        let Marking { latest, unseen, common, .. } = &mut self.marking;
        let own = latest.and_then(|latest| match latest {
            Latest::Case => self.cases.last_mut().map(|case| &mut case.scoring),
            Latest::Check => self.checks.last_mut().map(|check| &mut check.scoring),
            Latest::Unseen => unseen.last_mut().map(|(_, scoring)| scoring),
        });
        own.unwrap_or(common)
    }
}
