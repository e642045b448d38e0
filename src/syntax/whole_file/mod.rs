//! What a line cannot tell by itself: the file's notation, and the habits of its author.

pub mod tables;

use std::collections::HashSet;

use self::tables::Table;
use super::ast::{Expr, StmtKind};
use super::clause::Clause;
use super::directives::Directives;
use super::notation::{Notation, Row};
use super::part::Part;
use super::token::{Tok, Token};
use super::words::Words;
use crate::base::diagnostic::{Diagnostic, NotationProblem, Wording};
use crate::value::builtins::Builtin;

/// Gives a text that names no notation the one that its words show, and says so. A folder's
/// notation only yields to AlgoBox's, whose files are not written by hand.
pub(super) fn settle_notation(
    words: Words,
    tokens: &[Token],
    tables: &[Table],
    directives: &mut Directives,
) -> Option<Diagnostic> {
    let around = words.vocabulary.notation;
    let is_spelt = |token: &Token, signs: &[&str]| {
        token.kind == Tok::Word
            && signs.contains(&&*words.name(*token))
            && !words.has_routine(*token)
    };
    let algobox = || {
        let has_arrows = tokens.iter().any(|token| token.kind == Tok::Arrow);
        let is_sign = |token: &&Token| {
            is_spelt(token, &["est_du_type"])
                || (words.text(**token) == "DEBUT_ALGORITHME" && !has_arrows)
        };
        Some((Notation::AlgoBox, tokens.iter().find(is_sign)?.span))
    };
    let tunisia = || {
        let is_sign = |[word, _]: &&[Token; 2]| is_spelt(word, &["estnum", "convch", "ecrire_nl"]);
        let mut uses = tokens.array_windows().filter(is_sign).peekable();
        // With no bracket after it, it is one of the program's variables.
        let call = uses.peek().map(|[word, _]| word.span);
        let call = call.filter(|_| uses.all(|[_, next]| next.kind == Tok::OpenParen));
        let may_be = around.is_none() && !matches!(directives.first_index, Some((1, _)));
        Some((Notation::Tunisia, call.or(tables.first().map(|it| it.title)).filter(|_| may_be)?))
    };
    let is_open = directives.notation.is_none() && !words.vocabulary.is_entry;
    let found = is_open.then(|| algobox().or_else(tunisia)).flatten();
    directives.notation = directives.notation.or(found.map(|(notation, _)| notation));
    if directives.notation == Some(Notation::Tunisia) {
        directives.first_index.get_or_insert((0, None));
    }
    let (notation, span) = found.filter(|(notation, _)| around != Some(*notation))?;
    let Row { name, rules, .. } = notation.row();
    let sign = Vec::from_iter(words.source.slice(span).split_whitespace()).join(" ");
    let note = NotationProblem::Recognised { name, sign, rules }.at(span);
    Some(note.offering([notation.stated_in(words.source)]))
}

/// In a text that uses `Ecrireln`, `Ecrire` stays on its line; so does `Afficher` beside
/// `Afficherln`. What is only written to files says nothing of the screen.
pub(super) fn keep_on_their_line(words: Words, parts: &mut [Part]) {
    // Its first letters tell `Ecrire` and `ecrire_nl` from `Afficher` and `affiche_ln`.
    let verb = |part: &Part| words.spelling(part.tokens[0]).chars().take(4).collect::<String>();
    let is_read = |part: &Part, head| part.head == head && !part.tokens.is_empty();
    let files = file_names(words, parts);
    let is_to_file = |part: &Part| match &part.clause {
        Some(Clause::Statement(StmtKind::Write { items, .. })) => {
            items.first().and_then(Expr::root).is_some_and(|name| files.contains(&*name.text))
        }
        _ => false,
    };
    let with_line = parts.iter().filter(|part| is_read(part, Tok::WriteLine));
    let with_line = HashSet::<_>::from_iter(with_line.map(|part| (verb(part), is_to_file(part))));
    for part in parts.iter_mut().filter(|part| is_read(part, Tok::Write) && !with_line.is_empty()) {
        let stays =
            [false, is_to_file(part)].iter().any(|&it| with_line.contains(&(verb(part), it)));
        if let Some(Clause::Statement(StmtKind::Write { items, newline })) = &mut part.clause {
            *newline &= !stays || items.is_empty();
        }
    }
}

/// The names on the lines that declare or close a file.
fn file_names(words: Words, parts: &[Part]) -> HashSet<String> {
    let is_about_files = |part: &&Part| {
        let closes =
            |first: &Token| Builtin::named(&words.spelling(*first)) == Some(Builtin::Close);
        part.tokens.iter().any(|it| it.kind == Tok::File) || part.tokens.first().is_some_and(closes)
    };
    if !parts.iter().any(|part| part.head == Tok::WriteLine) {
        return HashSet::new();
    }
    let tokens = parts.iter().filter(is_about_files).flat_map(|part| &part.tokens);
    tokens.filter(|it| it.kind == Tok::Name).map(|it| words.text(*it).into()).collect()
}
