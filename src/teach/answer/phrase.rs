//! Whether a line affirms or denies some words.

use super::tokens::{agree, is_filler, words_in};
use super::{Said, Wording};

const OPPOSITES: [[&str; 2]; 2] = [["oui", "non"], ["vrai", "faux"]];
const NEGATIONS: [&str; 7] = ["pas", "non", "faux", "ni", "jamais", "aucun", "aucune"];
/// The negations that bear on the word which follows.
const DENIALS: [&str; 4] = ["pas", "non", "aucun", "aucune"];
/// What makes another answer of the word that follows.
const DEGREES: [&str; 7] = ["tres", "assez", "peu", "trop", "plus", "moins", "presque"];
/// What shows that the word which follows qualifies a noun, as in « son premier diviseur ».
const DETERMINERS: [&str; 8] = ["", "le", "la", "les", "son", "sa", "ses", "du"];
/// What may stand between `pas` and the word that it denies, besides the fillers.
const SLIGHT: [&str; 3] = ["ete", "annee", "mot"];

pub fn is_yes_or_no(word: &str) -> bool {
    OPPOSITES.as_flattened().contains(&word)
}

pub fn is_negation(word: &str) -> bool {
    NEGATIONS.contains(&word)
}

fn is_slight(word: &str) -> bool {
    is_filler(word) || SLIGHT.contains(&word)
}

/// Some words, which may be denied: `pas premier` and `non premier` are one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Phrase {
    pub words: Vec<String>,
    is_denied: bool,
    /// Whether it is a noun, as in `aucune solution`, which a line may name without affirming it.
    is_noun: bool,
}

impl Phrase {
    pub fn of(words: &[String]) -> Self {
        let denial = words.iter().position(|word| DENIALS.contains(&&**word));
        match denial.filter(|at| at + 1 < words.len()) {
            Some(at) => {
                let is_noun =
                    words[at].starts_with("aucun") || matches!(&*words[at + 1], "de" | "d");
                Self { is_noun, ..Self::new(&words[at + 1..], true) }
            }
            None => Self::new(words, false),
        }
    }

    pub fn new(words: &[String], is_denied: bool) -> Self {
        let start =
            words.iter().take_while(|it| is_slight(it)).count().min(words.len().saturating_sub(1));
        Self { words: words[start..].into(), is_denied, is_noun: false }
    }

    /// `impair` for `pair`, `non` for `oui`, and the other way round.
    pub fn opposites(&self) -> Vec<Self> {
        let [word] = &self.words[..] else { return Vec::new() };
        let paired = OPPOSITES.iter().filter(|pair| pair.contains(&word.as_str())).flatten();
        let bare = ["im", "in"].iter().filter_map(|prefix| word.strip_prefix(prefix));
        let words = paired.copied().chain(bare.filter(|bare| bare.len() > 3)).map(String::from);
        let words = words.chain([format!("im{word}"), format!("in{word}")]);
        let others = words.filter(|other| other != word && !self.is_denied);
        others.map(|other| Self::new(&[other], false)).collect()
    }

    pub fn has_the_words_of(&self, other: &Self) -> bool {
        self.words.len() == other.words.len()
            && self.words.iter().zip(&other.words).all(|(own, others)| agree(own, others))
    }

    fn is_yes_or_no(&self) -> bool {
        matches!(&self.words[..], [word] if is_yes_or_no(word))
    }
}

/// What a line says of the answer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stance {
    For,
    Against,
    /// It only rules out another answer.
    Elsewhere,
    Unclear,
}

pub struct Judge<'j> {
    pub answer: &'j Phrase,
    pub rivals: &'j [Phrase],
    pub wording: &'j Wording,
    /// Whether the lines are those of the answer's author.
    pub is_trusting: bool,
}

impl Judge<'_> {
    /// `None` if the line names neither the answer nor a rival.
    pub fn stance(&self, line: &str) -> Option<Stance> {
        let mut words = words_in(line);
        // « Non, impair » denies nothing, and neither do the grounds before a « donc ».
        let is_reply = |(start, _): (&str, &str)| words_in(start) == ["non"];
        if let Some(at) = words.iter().rposition(|word| word == "donc")
            && (at..words.len()).any(|at| self.phrase_at(&words[at..]).is_some())
        {
            words.drain(..at);
        } else if !self.answer.is_yes_or_no()
            && line.split_once([',', ':', '!']).is_some_and(is_reply)
        {
            words.remove(0);
        }
        let mut denials = words.iter().filter(|word| is_negation(word)).count();
        let (mut stances, mut at) = (Vec::new(), 0);
        while at < words.len() {
            let Some(phrase) = self.phrase_at(&words[at..]) else {
                at += 1;
                continue;
            };
            let before =
                words[..at].iter().rfind(|word| !is_slight(word)).map_or("", String::as_str);
            let previous = at.checked_sub(1).map_or("", |previous| &words[previous]);
            at += phrase.words.len();
            let next = words.get(at).map_or("", String::as_str);
            let is_qualifier = phrase.words.len() == 1
                && !is_negation(&phrase.words[0])
                && !phrase.is_yes_or_no()
                && DETERMINERS.contains(&previous)
                && next.starts_with(char::is_alphabetic)
                && !is_yes_or_no(next);
            let is_in_figures = matches!(&words[at..], [last] if last == "0" || last == "1");
            let is_shaded =
                !self.is_trusting && (is_qualifier || is_in_figures || before == "sans");
            // « pas premier », or « premier : FAUX ».
            let is_refuted = matches!(&words[at..], [last] if last == "faux" || last == "non");
            let is_negated = DENIALS.contains(&before);
            let is_denied = (is_negated || (phrase.is_noun && before == "0"))
                != (is_refuted && !phrase.is_yes_or_no());
            let own = phrase.words.iter().filter(|word| is_negation(word)).count();
            denials = denials.saturating_sub(own + usize::from(is_denied));
            stances.push(match (phrase == self.answer, is_denied == phrase.is_denied) {
                _ if is_shaded || DEGREES.contains(&before) || (phrase.is_noun && !is_denied) => {
                    Stance::Unclear
                }
                (true, true) => Stance::For,
                (true, false) | (false, true) => Stance::Against,
                (false, false) => Stance::Elsewhere,
            });
        }
        let first = stances
            .iter()
            .copied()
            .find(|&it| it != Stance::Elsewhere)
            .or(stances.last().copied())?;
        let is_mixed = stances.iter().any(|other| ![first, Stance::Elsewhere].contains(other));
        let is_unclear =
            line.ends_with('?') || is_mixed || (denials > 0 && !self.answer.is_yes_or_no());
        Some(if is_unclear { Stance::Unclear } else { first })
    }

    /// The words of a line that are no answer.
    pub fn frame(&self, said: &Said, line: &str) -> Vec<String> {
        let phrases = || self.rivals.iter().chain([self.answer]).flat_map(|phrase| &phrase.words);
        let mut words = said.words_of(line);
        words.retain(|word| {
            !is_negation(word) && !is_filler(word) && !phrases().any(|it| agree(it, word))
        });
        words
    }

    fn phrase_at(&self, words: &[String]) -> Option<&Phrase> {
        // A word that the program computed has no feminine and no plural.
        let is_same = |(word, wanted): (&String, &String)| {
            word == wanted
                || (self.wording.words.contains(word) && agree(word, wanted))
                || matches!((&**word, &**wanted), ("vrai", "oui") | ("faux", "non"))
        };
        let starts = |phrase: &&Phrase| {
            // The mark `A` is only told from the verb where it ends a line.
            let is_plain = phrase.words.iter().all(|word| is_filler(word));
            (words.len() == phrase.words.len() || (words.len() > phrase.words.len() && !is_plain))
                && words.iter().zip(&phrase.words).all(is_same)
        };
        self.rivals.iter().chain([self.answer]).filter(starts).max_by_key(|it| it.words.len())
    }
}
