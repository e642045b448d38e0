//! Reads an answer that is a word, or a few.

use super::tokens::{agree, words_in};
use super::{Reading, Said, among_others, not_last, parts_of, quoted, shows};

const OPPOSITES: [[&str; 2]; 2] = [["oui", "non"], ["vrai", "faux"]];
const NEGATIONS: [&str; 7] = ["pas", "non", "faux", "ni", "jamais", "aucun", "aucune"];
/// What makes another answer of the word that follows.
const DEGREES: [&str; 7] = ["tres", "assez", "peu", "trop", "plus", "moins", "presque"];
/// What may stand between `pas` and the word that it denies.
const FILLERS: [&str; 9] = ["un", "une", "de", "d", "ete", "nombre", "entier", "annee", "mot"];

/// Some words, which may be denied: `pas premier` and `non premier` are one.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Phrase {
    words: Vec<String>,
    is_denied: bool,
}

impl Phrase {
    fn of(words: &[String]) -> Self {
        let denial = words.iter().position(|word| word == "pas" || word == "non");
        match denial.filter(|at| at + 1 < words.len()) {
            Some(at) => Self::affirming(&words[at + 1..], true),
            None => Self::affirming(words, false),
        }
    }

    fn affirming(words: &[String], is_denied: bool) -> Self {
        let is_slight = |word: &&String| FILLERS.contains(&word.as_str()) || *word == "est";
        let start = words.iter().take_while(is_slight).count().min(words.len().saturating_sub(1));
        Self { words: words[start..].into(), is_denied }
    }

    /// `impair` for `pair`, `non` for `oui`, and the other way round.
    fn opposites(&self) -> Vec<Self> {
        let [word] = &self.words[..] else { return Vec::new() };
        let paired = OPPOSITES.iter().filter(|pair| pair.contains(&word.as_str())).flatten();
        let bare = ["im", "in"].iter().filter_map(|prefix| word.strip_prefix(prefix));
        let words = paired.copied().chain(bare.filter(|bare| bare.len() > 3)).map(String::from);
        let words = words.chain([format!("im{word}"), format!("in{word}")]);
        let others = words.filter(|other| other != word);
        others.map(|other| Self { words: vec![other], is_denied: false }).collect()
    }

    fn is_yes_or_no(&self) -> bool {
        matches!(&self.words[..], [word] if is_yes_or_no(word))
    }
}

/// What a line says of the answer.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stance {
    For,
    Against,
    /// It names the answer and a rival, or asks.
    Both,
    Unclear,
}

/// `known` holds the answers of all the cases.
pub fn read(answer: &[String], known: &[&str], said: &Said) -> Reading {
    let answer = Phrase::of(answer);
    let input: Vec<String> = said.input.iter().flat_map(|line| words_in(line)).collect();
    let known = known.iter().map(|answer| parts_of(answer).1).filter(|words| !words.is_empty());
    let known: Vec<Phrase> = known.map(|words| Phrase::of(&words)).collect();
    // A few answers that come back are a choice, which can be put in other words.
    let is_choice = answer.is_yes_or_no()
        || answer.is_denied
        || answer.opposites().iter().any(|opposite| known.contains(opposite))
        || (1..known.len()).any(|at| known[..at].iter().any(|it| it.words == known[at].words));
    let mut rivals: Vec<Phrase> = known.into_iter().chain(answer.opposites()).collect();
    rivals.retain(|rival| {
        rival.words != answer.words && !rival.words.iter().all(|word| input.contains(word))
    });

    let judge = Judge { answer: &answer, rivals: &rivals, input: &input, is_choice };
    let stances: Vec<(&String, Stance)> =
        said.lines.iter().filter_map(|line| Some((line, judge.stance(line)?))).collect();
    let Some((&(line, stance), earlier)) = stances.split_last() else {
        let last = said.lines.last().map_or("", String::as_str);
        return if is_choice { in_other_words(last) } else { shows(last) };
    };
    let contrary = if stance == Stance::For { Stance::Against } else { Stance::For };
    // A title may name the answer, and a later line say yes or no.
    let mut later = said.lines.iter().rev().take_while(|other| !std::ptr::eq(*other, line));
    let verdict = later.find(|other| words_in(other).iter().any(|word| is_yes_or_no(word)));
    match (stance, earlier.iter().rfind(|(_, other)| *other == contrary), verdict) {
        (Stance::Both, ..) => among_others(line),
        (Stance::Unclear, ..) => in_other_words(line),
        (_, Some((before, _)), _) => not_last(before, line),
        (.., Some(verdict)) => not_last(line, verdict),
        (Stance::For, ..) => Reading::Right,
        (Stance::Against, ..) => shows(line),
    }
}

fn is_yes_or_no(word: &str) -> bool {
    OPPOSITES.as_flattened().contains(&word)
}

fn in_other_words(line: &str) -> Reading {
    Reading::Doubtful(format!("il le dit peut-être autrement : {}", quoted(line)))
}

struct Judge<'j> {
    answer: &'j Phrase,
    rivals: &'j [Phrase],
    input: &'j [String],
    /// Only the words of a choice agree: elsewhere, a letter more is a mistake.
    is_choice: bool,
}

impl Judge<'_> {
    /// `None` if the line names neither the answer nor a rival.
    fn stance(&self, line: &str) -> Option<Stance> {
        let mut words = words_in(line);
        // « Non, impair » denies nothing.
        let is_reply = |(start, _): (&str, &str)| words_in(start) == ["non"];
        if !self.answer.is_yes_or_no() && line.split_once([',', ':', '!']).is_some_and(is_reply) {
            words.remove(0);
        }
        let is_negation = |word: &&String| NEGATIONS.contains(&word.as_str());
        let mut denials = words.iter().filter(is_negation).count();
        let (mut stances, mut at) = (Vec::new(), 0);
        while at < words.len() {
            let phrases = self.rivals.iter().chain([self.answer]);
            let starting = phrases.filter(|phrase| self.starts(&words[at..], phrase));
            let Some(phrase) = starting.max_by_key(|phrase| phrase.words.len()) else {
                at += 1;
                continue;
            };
            let before = words[..at].iter().rfind(|word| !FILLERS.contains(&word.as_str()));
            let before = before.map_or("", String::as_str);
            at += phrase.words.len();
            // « pas premier », or « premier : FAUX ».
            let is_refuted = matches!(&words[at..], [last] if last == "faux" || last == "non");
            let is_denied =
                matches!(before, "pas" | "non") != (is_refuted && !phrase.is_yes_or_no());
            let own = phrase.words.iter().filter(is_negation).count();
            denials = denials.saturating_sub(own + usize::from(is_denied));
            stances.push(match phrase == self.answer {
                true if DEGREES.contains(&before) => Stance::Unclear,
                true if is_denied == phrase.is_denied => Stance::For,
                false if is_denied => Stance::Unclear,
                _ => Stance::Against,
            });
        }
        let first = *stances.first()?;
        let asks = line.ends_with('?');
        Some(if asks || stances.iter().any(|&other| other != first) || self.only_echoes(&words) {
            Stance::Both
        } else if denials > 0 && !self.answer.is_yes_or_no() {
            Stance::Unclear
        } else {
            first
        })
    }

    fn starts(&self, words: &[String], phrase: &Phrase) -> bool {
        let is_same = |(word, wanted): (&String, &String)| {
            word == wanted || (self.is_choice && agree(word, wanted))
        };
        words.len() >= phrase.words.len() && words.iter().zip(&phrase.words).all(is_same)
    }

    /// Whether the answer is only there as a part of the input, which the line repeats.
    fn only_echoes(&self, words: &[String]) -> bool {
        let times = |words: &[String]| {
            (0..words.len()).filter(|&at| self.starts(&words[at..], self.answer)).count()
        };
        self.input.len() > self.answer.words.len()
            && (1..=times(self.input)).contains(&times(words))
            && self.input.iter().all(|word| words.contains(word))
    }
}
