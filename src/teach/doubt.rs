//! What only the teacher can settle about a case.

use crate::base::french::{printable, shorten};
use crate::value::digest::fingerprint;

/// Characters of a wording past which a digest stands for the rest.
const WORDING_WIDTH: usize = 120;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    /// What some words mean.
    Words,
    /// Which numbers of an output are the answer.
    Numbers,
    /// Whether something that a program does is acceptable.
    Conduct,
}

/// Doubts that have one key are settled together, whatever the submission and the case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Doubt {
    pub topic: Topic,
    /// What the submission says or does. Decisions are stored under it, so its form is fixed.
    pub subject: String,
    /// What that would have to mean. It is empty if the subject is no wording.
    pub meaning: String,
    /// The two as they are put to the teacher, with this submission's own words.
    pub question: String,
    /// What the student is told, after « mais ».
    pub reason: String,
}

impl Doubt {
    /// `subject` is a phrase that the teacher can accept or refuse as it stands.
    pub fn about(subject: impl Into<String>, reason: String) -> Self {
        let subject = printable(&subject.into());
        Self {
            topic: Topic::Conduct,
            question: subject.clone(),
            subject,
            meaning: String::new(),
            reason,
        }
    }

    /// A doubt that no other submission shares, unless it has the same text.
    pub fn about_code(text: &str, what: &str, reason: String) -> Self {
        let doubt = Self::about(format!("{what} (copie {})", fingerprint([text])), reason);
        Self { question: what.into(), ..doubt }
    }

    pub fn of_numbers(wording: &str, meaning: &str, reason: String) -> Self {
        Self { topic: Topic::Numbers, ..Self::of_words(wording, meaning, reason) }
    }

    pub fn of_words(wording: &str, meaning: &str, reason: String) -> Self {
        let short = shorten(wording, WORDING_WIDTH);
        let subject = match short == wording {
            true => format!("« {wording} »"),
            false => format!("« {short} » ({})", fingerprint([wording])),
        };
        let doubt = Self {
            topic: Topic::Words,
            meaning: printable(meaning),
            ..Self::about(subject, reason)
        };
        Self { question: doubt.key(), ..doubt }
    }

    pub fn shown_as(self, wording: String, meaning: String) -> Self {
        Self { question: format!("{wording} pour {meaning}"), ..self }
    }

    pub fn key(&self) -> String {
        match self.meaning.is_empty() {
            true => self.subject.clone(),
            false => format!("{} pour {}", self.subject, self.meaning),
        }
    }
}
