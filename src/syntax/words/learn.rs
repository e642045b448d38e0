//! Gathers the names of the routines, which a line may call above their definition.

use std::collections::HashMap;

use super::{Among, Vocabulary, Words};
use crate::base::source::Source;
use crate::syntax::token::{Tok, Token, kind_at, past_brackets, place_length};
use crate::value::builtins::Builtin;

impl Vocabulary {
    pub fn learn_routines(&mut self, source: &Source, lines: &[&[Token]]) {
        let words = Words { source, vocabulary: self };
        let names = lines.iter().filter_map(|line| Some(words.name(routine_name(words, line)?)));
        self.routines.extend(Vec::from_iter(names));
        for (title, name) in routine_titles(Words { source, vocabulary: self }, lines) {
            self.routine_titles.insert(title);
            self.routines.insert(name);
        }
    }
}

fn routine_name(words: Words, line: &[Token]) -> Option<Token> {
    let head = words.any_head(line).filter(|head| head.kind.starts_routine())?;
    line.get(head.length).copied()
}

/// `Algorithme Pgcd(a, b)` heads a routine if the text calls it, or if it returns a value.
fn routine_titles(words: Words, lines: &[&[Token]]) -> Vec<(u32, String)> {
    let (mut titles, mut current) = (Vec::<(u32, String, bool)>::new(), None::<usize>);
    for line in lines {
        match words.keyword(line) {
            Some(head) if head.kind == Tok::Program => {
                let name = titled_routine(words, &line[head.length..]);
                current = name.is_some().then_some(titles.len());
                titles.extend(name.map(|name| (line[0].span.start, name, false)));
            }
            _ if routine_name(words, line).is_some() => current = None,
            _ => {
                if let Some(title) = current {
                    titles[title].2 |= returns(words, line);
                }
            }
        }
    }
    if titles.is_empty() {
        return Vec::new();
    }
    let uses = uses_with_brackets(words, lines);
    titles.retain(|(_, name, returns)| *returns || uses.get(name).is_some_and(|uses| *uses > 1));
    titles.into_iter().map(|(start, name, _)| (start, name)).collect()
}

fn titled_routine(words: Words, title: &[Token]) -> Option<String> {
    let title = &title[usize::from(kind_at(title, 0) == Tok::Colon)..];
    let has_parameters = kind_at(title, 0) == Tok::Word
        && kind_at(title, 1) == Tok::OpenParen
        && past_brackets(title, 1).is_some();
    (has_parameters && !words.has_routine(title[0])).then(|| words.name(title[0]))
}

fn returns(words: Words, line: &[Token]) -> bool {
    (0..line.len()).any(|at| {
        let starts_clause = at == 0
            || line[at - 1].kind == Tok::Colon
            || matches!(words.reserved(line[at - 1]), Some(Tok::Then | Tok::Else));
        starts_clause
            && words
                .head(&line[at..], Among::Declarations)
                .is_some_and(|head| head.kind == Tok::Return)
    })
}

/// How often each word comes before `(`, unless it may be an array. A built-in that gives a value
/// is left out too, as no procedure could stand in its place.
fn uses_with_brackets(words: Words, lines: &[&[Token]]) -> HashMap<String, usize> {
    let (mut uses, mut others) = (HashMap::new(), Vec::new());
    for line in lines.iter().filter(|line| !matches!(words.kind(line), Some(Tok::End(_)))) {
        let is_stored_into = kind_at(line, place_length(line)).assigns();
        for (at, &word) in line.iter().enumerate().filter(|(_, word)| word.kind == Tok::Word) {
            if kind_at(line, at + 1) == Tok::OpenParen && !(at == 0 && is_stored_into) {
                *uses.entry(words.name(word)).or_default() += 1;
            } else {
                others.push(word);
            }
        }
    }
    for word in others {
        uses.remove(&words.name(word));
    }
    uses.retain(|name, _| Builtin::named(name).is_none_or(Builtin::acts));
    uses
}
