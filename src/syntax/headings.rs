//! The plain language that frames a program: an exercise's statement, and headings such as
//! `Données :` or `Traitement :`.

use super::tagger::{self, Around, Section};
use super::token::{Tok, Token, kind_at, place_length};
use super::words::{Among, Found, Heading, Hint, Words, course};
use crate::base::french::nearest;

/// The heading that starts a line, with its colon. `Résultat : entier` is a declaration instead,
/// and so is a word alone that `is_listed` under `Variables`.
pub fn find(words: Words, line: &[Token], is_listed: bool) -> Option<Found<Heading>> {
    let Found { kind, length } = words.heading(line)?;
    match kind_at(line, length) {
        Tok::Colon if length == 1 && declares(words, line) => None,
        Tok::Colon => Some(Found { kind, length: length + 1 }),
        Tok::Newline if !is_listed && !words.knows(line[0]) => Some(Found { kind, length }),
        _ => None,
    }
}

/// Whether a clause is all of a declaration, with types that exist.
fn declares(words: Words, tokens: &[Token]) -> bool {
    let tagged = tagger::clause(
        words,
        tokens,
        Around { section: Some(Section::Variables), ..Around::default() },
    );
    let kinds = || tagged.tokens.iter().map(|token| token.kind);
    let is_known = |token: &Token| {
        words.primitive(*token).is_some() || words.names_a_type(&[token.tagged(Tok::Word)])
    };
    let has_stray_word =
        tagged.tokens.windows(2).skip(2).any(|pair| {
            pair[1].kind == Tok::Name && matches!(pair[0].kind, Tok::Name | Tok::TypeName)
        });
    tagged.head == Tok::Variables
        && kinds().any(|kind| matches!(kind, Tok::TypeName | Tok::Array))
        && tagged.tokens.iter().filter(|token| token.kind == Tok::TypeName).all(is_known)
        && !has_stray_word
}

/// Whether a line is a heading followed by words, which never go on to the next line.
pub fn is_plain_language(words: Words, line: &[Token]) -> bool {
    find(words, line, true).is_some_and(|Found { kind, length }| {
        kind != Heading::Statements && describes(words, &line[length..], kind, true)
    })
}

/// Whether what stands under a heading, or beside it, only describes the program.
pub fn describes(words: Words, tokens: &[Token], heading: Heading, is_beside: bool) -> bool {
    let tokens = &tokens[usize::from(kind_at(tokens, 0) == Tok::Minus)..];
    if tokens.is_empty() || heading == Heading::Statements {
        return false;
    }
    let may_act = match heading {
        Heading::Description => !is_beside,
        Heading::Data => !is_beside || plainly_exchanges(words, tokens),
        _ => true,
    };
    let has_arrow = tokens.iter().any(|token| token.kind == Tok::Arrow);
    // `Rôle : classer des notes` declares nothing, even where `Notes` is a type.
    let may_declare = !(is_beside && heading == Heading::Description);
    let is_declaration = may_declare && !words.is(tokens, Hint::Article) && declares(words, tokens);
    !(has_arrow || is_declaration || (may_act && acts(words, tokens)))
}

/// `Afficher s`, but not `afficher le carré de n`.
fn plainly_exchanges(words: Words, tokens: &[Token]) -> bool {
    let tagged = tagger::clause(words, tokens, Around::default());
    let is_stray = |pair: &[Token]| pair[0].kind.ends_value() && pair[1].kind == Tok::Name;
    matches!(tagged.head, Tok::Read | Tok::Write) && !tagged.tokens.windows(2).any(is_stray)
}

/// Whether a clause could say what a body below it will do: `renvoie x^n`, `s = 1 + … + n`.
pub fn may_announce(words: Words, tokens: &[Token]) -> bool {
    let head = words.head(tokens, Among::Statements).map(|head| head.kind);
    matches!(head, Some(Tok::Write | Tok::Return))
        || (kind_at(tokens, 1) == Tok::Equal && tokens.iter().any(|token| token.kind == Tok::Range))
}

/// Whether a clause starts as a statement does, even a misspelt one.
fn acts(words: Words, tokens: &[Token]) -> bool {
    let after = &tokens[place_length(tokens)..];
    let verbs = course::heads().map(|head| head.0).filter(|head| head.len() > 3);
    words.head(tokens, Among::Statements).is_some()
        || words.has_routine(tokens[0])
        || kind_at(after, 0).assigns()
        || super::token::increment(after).is_some()
        || words.operator(after).is_some_and(|operator| operator.kind == Tok::Arrow)
        || (kind_at(tokens, 1) == Tok::OpenParen && after.len() < 2 && tokens[0].touches(tokens[1]))
        || (!words.is(tokens, Hint::Article) && nearest(words.text(tokens[0]), verbs).is_some())
}

/// How many lines a title takes, or the statement from `Exercice 1` down to `Algorithme`.
pub fn statement_length(words: Words, lines: &[&[Token]]) -> usize {
    let is_rule =
        |line: &[Token]| line.len() > 3 && line.iter().all(|t| t.kind.is_binary_operator());
    let is_exercise = |line: &[Token]| {
        let word = words.name(line[0]);
        let mut hints = words.vocabulary.synonyms.hints(word.trim_end_matches(char::is_numeric));
        hints.any(|hint| hint == Hint::Exercise)
    };
    // `Factorielle :`, above its declarations.
    if let [[name, colon], next, ..] = lines
        && (name.kind, colon.kind) == (Tok::Word, Tok::Colon)
        && words.any_head(&[*name]).is_none()
        && words.heading(&[*name]).is_none()
        && !words.knows(*name)
        && matches!(words.kind(next), Some(Tok::Variables | Tok::Constants | Tok::Begin))
    {
        return 1;
    }
    let Some(title) = lines.iter().position(|line| words.is_title(line)) else { return 0 };
    let is_code = |line: &&[Token]| {
        let head = words.course_head(line).map(|head| head.kind);
        kind_at(line, place_length(line)).assigns()
            || head.is_some_and(|head| head.declares() || head.starts_routine())
            || (head.is_none() && (words.knows(line[0]) || declares(words, line)) && line.len() < 4)
    };
    let is_statement = title > 0
        && (is_exercise(lines[0]) || is_rule(lines[0]))
        && !declares(words, lines[0])
        && !lines[..title].iter().any(is_code);
    if is_statement { title } else { 0 }
}
