//! Finds a phrase of several words, however its parts are glued or joined.

use std::borrow::Cow;
use std::collections::HashMap;

use foldhash::fast::FixedState;
use smallvec::SmallVec;

use crate::syntax::token::{Tok, Token, kind_at};

/// What was found at the start of some tokens.
#[derive(Clone, Copy, Debug)]
pub struct Found<T> {
    pub kind: T,
    /// How many tokens spell it.
    pub length: usize,
}

/// By their parts glued together. Each of their beginnings has an entry too, which may be empty.
#[derive(Clone, Debug)]
pub struct Phrases<T>(HashMap<Box<[u8]>, Homonyms<T>, FixedState>);

type Homonyms<T> = SmallVec<[Phrase<T>; 1]>;

/// On the stack, as each word of a text is looked up many times.
type Glued = SmallVec<[u8; 32]>;

#[derive(Clone, Debug)]
struct Phrase<T> {
    meaning: T,
    cuts: Cuts,
}

/// The offsets, as bits, at which a glued phrase is cut.
#[derive(Clone, Copy, Debug, Default)]
struct Cuts {
    between_words: u128,
    by_underscore: u128,
}

impl Cuts {
    fn allow(self, typed: Cuts) -> bool {
        typed.between_words & !self.between_words == 0
            && typed.by_underscore & !(self.between_words | self.by_underscore) == 0
    }
}

fn bit(offset: usize) -> u128 {
    1 << offset.min(127)
}

/// Adds a word to a glued phrase.
fn glue(glued: &mut Glued, cuts: &mut Cuts, word: &str) {
    if !glued.is_empty() {
        cuts.between_words |= bit(glued.len());
    }
    for byte in word.bytes() {
        if byte == b'_' { cuts.by_underscore |= bit(glued.len()) } else { glued.push(byte) }
    }
}

impl<T> Default for Phrases<T> {
    fn default() -> Self {
        Self(HashMap::default())
    }
}

impl<T> Phrases<T> {
    pub fn with_capacity(capacity: usize) -> Self {
        Self(HashMap::with_capacity_and_hasher(capacity, FixedState::default()))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// `spelling` has neither case nor accents, and a space between its words. It hides what was
    /// added before under the same spelling.
    pub fn add(&mut self, spelling: &str, meaning: T) {
        let (mut glued, mut cuts) = (Glued::new(), Cuts::default());
        for word in spelling.split(' ') {
            if !glued.is_empty() {
                self.0.entry(glued[..].into()).or_default();
            }
            glue(&mut glued, &mut cuts, word);
        }
        self.0.entry(glued[..].into()).or_default().push(Phrase { meaning, cuts });
    }

    /// The meanings of a whole phrase whose parts are glued, the latest first.
    pub fn meanings<'p>(&'p self, glued: &str) -> impl Iterator<Item = &'p T> + use<'p, T> {
        self.0.get(glued.as_bytes()).into_iter().flatten().rev().map(|phrase| &phrase.meaning)
    }

    /// The longest phrase that starts `tokens` and has a meaning that `pick` wants.
    pub fn find<'w, U>(
        &self,
        tokens: &[Token],
        spelling: impl Fn(Token) -> Cow<'w, str>,
        pick: impl Fn(&T) -> Option<U>,
    ) -> Option<Found<U>> {
        let (mut glued, mut cuts) = (Glued::new(), Cuts::default());
        let (mut length, mut longest) = (0, None);
        while matches!(kind_at(tokens, length), Tok::Word | Tok::Name) {
            let word = spelling(tokens[length]);
            if word.as_bytes().array_windows().any(|pair| pair == b"__") {
                break;
            }
            glue(&mut glued, &mut cuts, &word);
            length += 1;
            let Some(phrases) = self.0.get(&glued[..]) else { break };
            let mut fitting = phrases.iter().rev().filter(|phrase| phrase.cuts.allow(cuts));
            if let Some(kind) = fitting.find_map(|phrase| pick(&phrase.meaning)) {
                longest = Some(Found { kind, length });
            }
            if let [word, joiner, next, ..] = tokens[length - 1..]
                && (joiner.kind == Tok::Apostrophe
                    || (joiner.kind == Tok::Minus && word.touches(joiner) && joiner.touches(next)))
            {
                length += 1;
            }
        }
        longest
    }
}
