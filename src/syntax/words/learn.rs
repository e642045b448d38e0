//! Gathers the names that a line may use above their definition.

use std::collections::HashMap;

use super::{Among, Hint, Vocabulary, Words};
use crate::base::source::Source;
use crate::syntax::token::{Tok, Token, kind_at, past_brackets, place_length};
use crate::value::builtins;

impl Vocabulary {
    pub fn learn(&mut self, source: &Source, lines: &[&[Token]]) {
        let words = Words { source, vocabulary: self };
        let names = |find: fn(Words, &[Token]) -> Option<Token>| -> Vec<String> {
            lines.iter().filter_map(|line| Some(words.name(find(words, line)?))).collect()
        };
        let (routines, types, records) =
            (names(routine_name), names(type_name), names(record_name));
        let assigns_assert = lines.iter().any(|line| {
            (kind_at(line, 1).assigns() || kind_at(line, 1) == Tok::Colon)
                && words.any_head(line).is_some_and(|head| head.kind == Tok::Assert)
        });
        self.assigns_assert = assigns_assert;
        self.records.extend(records);
        self.routines.extend(routines);
        self.likely_types.extend(types);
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

/// Errs towards yes: a wrong guess only keeps a borrowed word from naming a type.
fn type_name(words: Words, line: &[Token]) -> Option<Token> {
    let is_keyword = |at: usize| {
        matches!(words.kind(line.get(at..).unwrap_or_default()), Some(Tok::Types | Tok::Record))
    };
    let name = (0..line.len()).find(|&at| !is_keyword(at) && line[at].kind != Tok::Colon)?;
    let is_defined = match kind_at(line, name + 1) {
        _ if name > 0 => true,
        Tok::Equal => kind_at(line, 2) == Tok::Word,
        Tok::Colon => is_keyword(2),
        _ => false,
    };
    is_defined.then_some(line[name])
}

/// That of `Enregistrement Liste`, `Liste = Enregistrement` or `Type Liste = Maillon`.
fn record_name(words: Words, line: &[Token]) -> Option<Token> {
    let (name, last) = (type_name(words, line)?, &line[line.len() - 1..]);
    let is_alias = line.len() == 4
        && words.kind(line) == Some(Tok::Types)
        && last[0].kind == Tok::Word
        && words.awaited_type(last).is_none()
        && !words.is(last, Hint::ArrayType);
    let is_record = |tokens| words.kind(tokens) == Some(Tok::Record);
    let heads = |tokens| {
        is_record(tokens) && line.len() <= 4 && !line.iter().any(|token| token.kind.assigns())
    };
    (is_alias || heads(line) || heads(&line[1..]) || (is_record(last) && line.len() > 2))
        .then_some(name)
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

/// How often each word comes before `(`, unless it is a built-in or may be an array.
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
    uses.retain(|name, _| builtins::find(name).is_none());
    uses
}
