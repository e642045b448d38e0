//! What depends on a file as a whole: some communities give the same words another meaning.
//!
//! The parser only reads the shapes that a notation adds. The resolver turns its meanings into
//! built-ins, so the evaluator knows of none.

pub mod tables;

use std::collections::HashSet;
use std::str::FromStr;

use self::tables::Table;
use super::ast::StmtKind;
use super::clause::Clause;
use super::directives::Directives;
use super::part::Part;
use super::token::{Tok, Token};
use super::words::Words;
use crate::base::diagnostic::{Diagnostic, Edit, NotationProblem, Wording};
use crate::base::french::fold;
use crate::base::source::Source;
use crate::base::table::table;
use crate::value::builtins::Builtin;

pub struct Row {
    name: &'static str,
    /// What it changes, for someone who did not ask for it.
    rules: &'static str,
    /// Its own functions, without case, accents or `_`. They hide the course's.
    functions: &'static [(&'static str, Builtin)],
}

table! {
    pub enum Notation: Row {
        Course = Row { name: "cours", rules: "", functions: &[] },
        Tunisia = Row {
            name: "tunisie",
            rules: "les indices commencent à 0, et « Sous_chaine » s'arrête avant son dernier indice.",
            functions: &[
                ("souschaine", Builtin::Between),
                ("effacer", Builtin::Erase),
                ("estnum", Builtin::IsNumber),
                ("valeur", Builtin::Number),
                ("ent", Builtin::ToInteger),
            ],
        },
        AlgoBox = Row {
            name: "algobox",
            rules: "les calculs, les listes et « POUR » suivent les règles d'AlgoBox.",
            functions: &[
                ("round", Builtin::RoundUp),
                ("algoboxarrondir", Builtin::RoundUp),
                ("log", Builtin::Ln),
                ("acos", Builtin::ArcCos),
                ("asin", Builtin::ArcSin),
                ("atan", Builtin::ArcTan),
                ("fromcharcode", Builtin::Character),
                ("algoboxfactorielle", Builtin::Factorial),
                ("algoboxcoeffbinomial", Builtin::Binomial),
                ("algoboxsomme", Builtin::ListSum),
                ("algoboxmoyenne", Builtin::ListMean),
                ("algoboxminimum", Builtin::ListMin),
                ("algoboxmaximum", Builtin::ListMax),
            ],
        },
    }
}

impl Default for Notation {
    fn default() -> Self {
        Self::ALL[0]
    }
}

impl FromStr for Notation {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let named = Self::ALL.iter().find(|notation| notation.row().name == fold(text));
        named.copied().ok_or("« cours », « tunisie » ou « algobox »")
    }
}

impl Notation {
    pub fn directive(self) -> String {
        format!("//@ notation : {}", self.row().name)
    }

    /// The edit that names it at the top of a text.
    pub fn stated_in(self, source: &Source) -> Edit {
        // A first line that starts with `#!` must stay first.
        match source.text.starts_with("#!") {
            true => Edit::insert(source.line_end(1), format!("\n{}", self.directive())),
            false => Edit::insert(source.base, self.directive() + "\n"),
        }
    }

    /// The function that it gives this name to.
    pub fn builtin(self, name: &str) -> Option<Builtin> {
        let mut functions = self.row().functions.iter();
        functions.find(|(own, _)| *own == fold(name).replace('_', "")).map(|found| found.1)
    }
}

/// Gives a text that names no notation the one that its words show, and says so. A folder's
/// notation only yields to AlgoBox's, whose files are not written by hand.
pub(super) fn settle(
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
        let is_call = |[word, next]: &&[Token; 2]| {
            next.kind == Tok::OpenParen && is_spelt(word, &["estnum", "convch", "ecrire_nl"])
        };
        let call = tokens.array_windows().find(is_call).map(|[word, _]| word.span);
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
    let (Row { name, rules, .. }, sign) = (notation.row(), words.source.slice(span).into());
    let note = NotationProblem::Recognised { name, sign, rules }.at(span);
    Some(note.offering([notation.stated_in(words.source)]))
}

/// In a text that uses `Ecrireln`, `Ecrire` stays on its line; so does `Afficher` beside
/// `Afficherln`.
pub(super) fn keep_on_their_line(words: Words, parts: &mut [Part]) {
    // Its first letters tell `Ecrire` and `ecrire_nl` from `Afficher` and `affiche_ln`.
    let verb = |part: &Part| words.spelling(part.tokens[0]).chars().take(4).collect::<String>();
    let is_read = |part: &Part, head| part.head == head && !part.tokens.is_empty();
    let with_line: HashSet<String> =
        parts.iter().filter(|part| is_read(part, Tok::WriteLine)).map(verb).collect();
    for part in parts.iter_mut().filter(|part| is_read(part, Tok::Write) && !with_line.is_empty()) {
        let stays = with_line.contains(&verb(part));
        if let Some(Clause::Statement(StmtKind::Write { items, newline })) = &mut part.clause {
            *newline &= !stays || items.is_empty();
        }
    }
}
