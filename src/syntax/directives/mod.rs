//! The `//@` lines: a figure's settings, its cases and the claims made about them.

mod display;
mod marking;

use std::fmt;
use std::str::FromStr;

pub use self::display::{Choices, View, ViewKind};
use self::marking::Latest;
pub use self::marking::{Marking, Rule, Scoring};
use super::notation::Notation;
use crate::base::diagnostic::{Code, Diagnostic, DirectiveError, Wording};
use crate::base::french::{fold, nearest};
use crate::base::limits;
use crate::base::source::{Source, Span};

/// The directives that are no case and no claim come first.
#[rustfmt::skip]
const NAMES: [&str; 29] = [
    "budget", "graine", "indices", "notation", "variables", "synonyme", "inclure", "vue", "choix",
    "cas", "entrée", "pas au plus", "pas", "appels", "lignes", "affiche", "dessin", "arrêt",
    "réponse", "vérifie", "exercice", "précision", "interdit", "exige", "points", "caché",
    "essais", "conseil", "départ",
];

/// How many steps a run may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Budget {
    Steps(u64),
    Unlimited,
}

impl Budget {
    pub fn steps(self) -> u64 {
        match self {
            Self::Steps(steps) => steps,
            Self::Unlimited => u64::MAX,
        }
    }
}

impl Default for Budget {
    fn default() -> Self {
        Self::Steps(limits::DEFAULT_BUDGET)
    }
}

impl FromStr for Budget {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match number(text) {
            Some(steps @ 1..) => Ok(Self::Steps(steps)),
            _ if fold(text.trim()) == "illimite" => Ok(Self::Unlimited),
            _ => Err("un nombre de pas (1 ou plus), ou « illimité »"),
        }
    }
}

impl fmt::Display for Budget {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Steps(steps) => write!(out, "{steps}"),
            Self::Unlimited => write!(out, "illimité"),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Directives {
    pub budget: Option<Budget>,
    pub seed: Option<u64>,
    /// The first index, and where it was asked for, unless that is in a folder's settings.
    pub first_index: Option<(i64, Option<Span>)>,
    /// The one that it names, or that its words give away.
    pub notation: Option<Notation>,
    /// Whether all that the main program declares is global, and where that was asked for.
    pub globals: Option<(bool, Option<Span>)>,
    pub synonyms: Vec<(Synonym, Span)>,
    pub inclusions: Vec<(String, Span)>,
    pub views: Vec<View>,
    pub choices: Vec<Choices>,
    /// The variables that its views and choices name, and where.
    pub displayed: Vec<(String, Span)>,
    /// Whether a line marks the file as a model, or holds what students must not see.
    pub is_model: bool,
    /// The lines that are no settings.
    pub other_lines: Vec<Span>,
    pub default_input: Option<Vec<String>>,
    /// Never empty: a file with no case has one, without input.
    pub cases: Vec<Case>,
    pub checks: Vec<Check>,
    pub marking: Marking,
    /// What a student who is stuck is told, in order.
    pub hints: Vec<(String, Span)>,
    /// The line under which a comment holds the program that a student starts from.
    pub start: Option<Span>,
}

/// A course's own word or phrase, and the word of the language that it stands for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Synonym {
    pub written: String,
    pub meant: String,
}

impl FromStr for Synonym {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let is_word = |word: &str| {
            word.starts_with(char::is_alphabetic)
                && word.chars().all(|c| c.is_alphanumeric() || c == '_')
        };
        let is_phrase = |text: &str| {
            let mut words = text.split(|c: char| c.is_whitespace() || "'’-".contains(c));
            text.len() <= limits::SYNONYM_BYTES
                && text.starts_with(char::is_alphabetic)
                && words.all(|word| word.is_empty() || is_word(word))
        };
        match text.split_once('=').map(|(written, meant)| (written.trim(), meant.trim())) {
            Some((written, meant)) if is_phrase(written) && !meant.is_empty() => {
                Ok(Self { written: written.into(), meant: meant.into() })
            }
            _ => Err("un ou quelques mots, « = » et le mot du langage, comme « montrer = Écrire »"),
        }
    }
}

impl fmt::Display for Synonym {
    /// As a directive.
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "//@ synonyme : {} = {}", self.written, self.meant)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Case {
    pub input: Vec<String>,
    pub claims: Vec<Claim>,
    /// Its first directive; `None` for the case of a file that has none.
    pub span: Option<Span>,
    /// Whether it is the `entrée`.
    pub is_default: bool,
    pub scoring: Scoring,
}

impl Case {
    /// The texts of its `affiche` claims.
    pub fn shows(&self) -> impl Iterator<Item = &str> {
        self.claims.iter().filter_map(|claim| match &claim.kind {
            ClaimKind::Shows(text) => Some(text.as_str()),
            _ => None,
        })
    }

    pub fn answer(&self) -> Option<&str> {
        self.claims.iter().find_map(|claim| match &claim.kind {
            ClaimKind::Answer(text) => Some(text.as_str()),
            _ => None,
        })
    }

    pub fn draws(&self) -> bool {
        self.claims.iter().any(|claim| claim.kind == ClaimKind::Draws)
    }

    pub fn claims_stop(&self, code: Code) -> bool {
        self.claims.iter().any(|claim| claim.kind == ClaimKind::Stops(code))
    }

    pub fn may_stop(&self) -> bool {
        self.claims.iter().any(|claim| matches!(claim.kind, ClaimKind::Stops(_)))
    }
}

/// A `vérifie`: a case of its own, which runs the file's definitions without its main program.
#[derive(Clone, Debug)]
pub struct Check {
    pub text: String,
    /// The whole directive.
    pub span: Span,
    pub scoring: Scoring,
}

#[derive(Clone, Debug)]
pub struct Claim {
    pub kind: ClaimKind,
    /// The whole directive.
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ClaimKind {
    Steps(u64),
    Calls(u64),
    Lines(u64),
    Shows(String),
    Answer(String),
    /// The case draws something, and a student must draw the same.
    Draws,
    Stops(Code),
}

/// Reads the directives at `lines`, each of which starts with `//@`.
pub fn read(source: &Source, lines: &[Span], problems: &mut Vec<Diagnostic>) -> Directives {
    let mut directives = Directives::default();
    let mut errors = 0;
    for &span in lines {
        if let Err(error) = directives.add(source, span)
            && errors < limits::ERRORS
        {
            problems.push(error.at(span));
            errors += 1;
        }
    }
    if directives.cases.is_empty() {
        directives.cases.push(Case::default());
    }
    directives
}

/// Whether a text starts with the name of a directive.
pub fn is_known(text: &str) -> bool {
    split_name(text).is_some()
}

/// Whether a line is the `départ` directive.
pub fn is_start(line: &str) -> bool {
    name_of(line) == Some("départ")
}

/// Whether a line is a directive that only bears on what a page shows.
pub fn is_display(line: &str) -> bool {
    matches!(name_of(line), Some("vue" | "choix"))
}

fn name_of(line: &str) -> Option<&'static str> {
    Some(split_name(line.trim_start().strip_prefix("//@")?)?.0)
}

/// The name that a text starts with, and what follows it.
fn split_name(text: &str) -> Option<(&'static str, &str)> {
    NAMES.into_iter().find_map(|name| {
        let rest = name.split(' ').try_fold(text, |text, wanted| {
            let (word, rest) = first_word(text);
            (fold(word) == fold(wanted)).then_some(rest)
        });
        Some((name, rest?))
    })
}

fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    text.split_at(text.find(|c: char| !c.is_alphabetic()).unwrap_or(text.len()))
}

impl Directives {
    /// Whether one of its cases claims to stop on that error.
    pub fn claims_stop(&self, code: Code) -> bool {
        self.cases.iter().any(|case| case.claims_stop(code))
    }

    pub fn makes_globals(&self) -> bool {
        self.globals.is_some_and(|(are_global, _)| are_global)
    }

    /// Its views, once each of these variables has the kind beside it.
    pub fn views_with(&self, chosen: &[(String, ViewKind)]) -> Vec<View> {
        let mut views = self.views.clone();
        for (name, kind) in chosen.iter().cloned() {
            match views.iter_mut().find(|view| view.name == name) {
                Some(view) => view.kind = kind,
                None => views.push(View { name, kind, others: Vec::new(), span: Span::default() }),
            }
        }
        views
    }

    fn add(&mut self, source: &Source, span: Span) -> Result<(), DirectiveError> {
        let line = &source.slice(span)["//@".len()..];
        let written = first_word(line).0;
        // A slip in such a line must not publish a solution.
        self.is_model |= nearest(written, ["exercice", "caché", "essais", "départ"]).is_some();
        let Some((name, rest)) = split_name(line) else {
            return Err(DirectiveError::Unknown { written: written.into(), known: &NAMES });
        };
        if !NAMES[..9].contains(&name) {
            self.other_lines.push(span);
        }
        let is_alone = rest.split("//").next().is_none_or(|rest| rest.trim().is_empty());
        match name {
            "exercice" if is_alone => return Ok(()),
            "caché" if is_alone => return self.hide_latest_case(),
            "départ" if is_alone => return set_once(&mut self.start, span, name),
            "dessin" if is_alone => {
                self.current_case(span).claims.push(Claim { kind: ClaimKind::Draws, span });
                return Ok(());
            }
            "caché" | "départ" | "dessin" => return Err(DirectiveError::TakesNoValue(name)),
            _ => {}
        }
        let rest =
            rest.trim_start().strip_prefix(':').ok_or(DirectiveError::NoColon(name))?.trim_start();
        let text = rest.trim_end();
        // Only settings and counts can be followed by a comment: in a text, `//` is text.
        let setting = text.split("//").next().unwrap_or(text).trim_end();

        let invalid = |expected| DirectiveError::Invalid { name, expected };
        let count = || number(setting).ok_or(invalid("un nombre entier positif"));
        let placed = |name: &str| (name.to_owned(), source.span_of(name));
        let kind = match name {
            "budget" => return set_once(&mut self.budget, setting.parse().map_err(invalid)?, name),
            "graine" => return set_once(&mut self.seed, count()?, name),
            "indices" => {
                let first = number(setting).filter(|&first| first <= 1).ok_or(invalid("0 ou 1"))?;
                return set_once(&mut self.first_index, (first as i64, Some(span)), name);
            }
            "notation" => {
                return set_once(&mut self.notation, setting.parse().map_err(invalid)?, name);
            }
            "variables" => {
                let rank = ["locales", "globales"].iter().position(|it| *it == fold(setting));
                let are_global = rank.ok_or(invalid("« globales » ou « locales »"))? == 1;
                return set_once(&mut self.globals, (are_global, Some(span)), name);
            }
            "synonyme" => {
                let synonym = setting.parse().map_err(invalid)?;
                self.synonyms.push((synonym, span));
                return Ok(());
            }
            "inclure" => {
                let file =
                    setting.trim_matches(|c: char| c.is_whitespace() || "\"«»“”".contains(c));
                if file.is_empty() {
                    return Err(invalid("le nom d'un fichier, comme « outils.algo »"));
                }
                self.inclusions.push((file.into(), span));
                return Ok(());
            }
            "vue" => {
                let (views, variables) = View::parse(setting, span).map_err(invalid)?;
                self.views.extend(views);
                self.displayed.extend(variables.into_iter().map(placed));
                return Ok(());
            }
            "choix" => {
                let (choices, variable) = Choices::parse(setting).map_err(invalid)?;
                self.choices.push(choices);
                self.displayed.push(placed(variable));
                return Ok(());
            }
            "cas" | "entrée" => {
                let input = split_input(text);
                let (span, is_default) = (Some(span), name == "entrée");
                self.cases.push(Case { input: input.clone(), span, is_default, ..Case::default() });
                self.marking.latest = Some(Latest::Case);
                return if is_default {
                    set_once(&mut self.default_input, input, name)
                } else {
                    Ok(())
                };
            }
            "vérifie" if setting.is_empty() => {
                return Err(invalid("une condition, comme « Double(2) = 4 »"));
            }
            "vérifie" => {
                self.checks.push(Check { text: text.into(), span, scoring: Scoring::default() });
                self.marking.latest = Some(Latest::Check);
                return Ok(());
            }
            "conseil" if text.is_empty() => return Err(invalid("une phrase qui aide l'élève")),
            "conseil" => {
                self.hints.push((text.into(), span));
                return Ok(());
            }
            "essais" => return self.add_unseen(text),
            "exercice" | "interdit" | "exige" | "précision" | "points" | "pas au plus" => {
                return self.add_marking(name, setting, span);
            }
            "réponse"
                if !answer_parts(text).iter().all(|it| it.1.contains(char::is_alphanumeric)) =>
            {
                return Err(invalid("le nombre ou les mots attendus, ou « min = 8 ; max = 16 »"));
            }
            "réponse" if self.cases.last().is_some_and(|case| case.answer().is_some()) => {
                return Err(DirectiveError::Repeated(name));
            }
            "réponse" => ClaimKind::Answer(text.into()),
            "pas" => ClaimKind::Steps(count()?),
            "appels" => ClaimKind::Calls(count()?),
            "lignes" => ClaimKind::Lines(count()?),
            "affiche" if text.is_empty() => return Err(invalid("le texte attendu")),
            "affiche" => ClaimKind::Shows(text.into()),
            _ => ClaimKind::Stops(Code::named(setting).ok_or_else(|| {
                DirectiveError::UnknownCode {
                    written: setting.into(),
                    nearest: Code::nearest(setting),
                }
            })?),
        };
        self.current_case(span).claims.push(Claim { kind, span });
        Ok(())
    }

    /// Claims above the first `cas` form a case of their own, without input.
    fn current_case(&mut self, claim: Span) -> &mut Case {
        if self.cases.is_empty() {
            self.cases.push(Case { span: Some(claim), ..Case::default() });
        }
        self.marking.latest = Some(Latest::Case);
        let last = self.cases.len() - 1;
        &mut self.cases[last]
    }
}

fn set_once<T>(
    setting: &mut Option<T>,
    value: T,
    name: &'static str,
) -> Result<(), DirectiveError> {
    match setting.replace(value) {
        Some(_) => Err(DirectiveError::Repeated(name)),
        None => Ok(()),
    }
}

/// A count, whose thousands may stand apart as in `10 000`.
fn number(text: &str) -> Option<u64> {
    text.replace(|c: char| c.is_whitespace() || c == '_', "").parse().ok()
}

/// The lines of input in `4 ; [1; 2] ; oui`. A `;` inside brackets belongs to its value.
pub fn split_input(text: &str) -> Vec<String> {
    if text.trim().is_empty() {
        return Vec::new();
    }
    let mut depth = 0_usize;
    let is_separator = |character| {
        match character {
            '[' => depth += 1,
            ']' => depth = depth.saturating_sub(1),
            _ => {}
        }
        character == ';' && depth == 0
    };
    text.split(is_separator).map(|value| value.trim().to_owned()).collect()
}

/// The name and the value of each part of `min = 8 ; max = 16`. Any other answer is one part,
/// without a name.
pub fn answer_parts(text: &str) -> Vec<(String, String)> {
    let named = |part: &String| {
        let (name, value) = part.split_once('=')?;
        let is_name = name.starts_with(char::is_alphabetic)
            && name.chars().all(|c| c.is_alphanumeric() || " _-'’".contains(c));
        (is_name && !value.contains('=')).then(|| (name.trim().into(), value.trim().into()))
    };
    let pieces = split_input(text.trim_end_matches(';'));
    let parts: Option<Vec<_>> = pieces.iter().map(named).collect();
    parts.filter(|parts| !parts.is_empty()).unwrap_or_else(|| vec![(String::new(), text.into())])
}
