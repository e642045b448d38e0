//! The words as the course spells them, for suggestions and completion.

use crate::base::french::fold;
use crate::syntax::command::Command;
use crate::syntax::token::{Closer, Tok};

/// The keywords that start a line.
pub fn heads<'w>() -> impl Iterator<Item = (&'w str, Tok)> + Clone {
    let commands = Command::ALL.iter().map(|&it| (it.row().word, Tok::Command(it)));
    HEADS.iter().copied().chain(commands)
}

const HEADS: &[(&str, Tok)] = &[
    ("Écrire", Tok::Write),
    ("Afficher", Tok::Write),
    ("Lire", Tok::Read),
    ("Saisir", Tok::Read),
    ("Si", Tok::If),
    ("Alors", Tok::Then),
    ("Sinon", Tok::Else),
    ("SinonSi", Tok::ElseIf),
    ("FinSi", Tok::End(Closer::If)),
    ("Selon", Tok::Switch),
    ("Cas", Tok::Case),
    ("FinSelon", Tok::End(Closer::Switch)),
    ("Pour", Tok::For),
    ("Faire", Tok::Do),
    ("FinPour", Tok::End(Closer::For)),
    ("TantQue", Tok::While),
    ("FinTantQue", Tok::End(Closer::While)),
    ("Répéter", Tok::Repeat),
    ("Jusqu'à", Tok::Until),
    ("Sortir", Tok::Break),
    ("Retourner", Tok::Return),
    ("Renvoyer", Tok::Return),
    ("Fonction", Tok::Function),
    ("FinFonction", Tok::End(Closer::Routine)),
    ("Procédure", Tok::Procedure),
    ("FinProcédure", Tok::End(Closer::Routine)),
    ("Variable", Tok::Variables),
    ("Variables", Tok::Variables),
    ("Constante", Tok::Constants),
    ("Type", Tok::Types),
    ("Enregistrement", Tok::Record),
    ("FinEnregistrement", Tok::End(Closer::Record)),
    ("Algorithme", Tok::Program),
    ("Début", Tok::Begin),
    ("Fin", Tok::End(Closer::Any)),
];

/// The longer words that stand inside a line.
pub fn inner<'w>() -> impl Iterator<Item = &'w str> + Clone {
    ["VRAI", "FAUX", "Vide", "infini", "chaque", "dans"]
        .into_iter()
        .chain(TYPES.iter().map(|name| &**name))
}

pub const TYPES: &[&str] =
    &["entier", "réel", "booléen", "caractère", "chaîne", "tableau", "dictionnaire"];

/// A name for the counter of a new loop.
pub fn unused_counter(text: &str, skipped: usize) -> &'static str {
    let is_free = |name: &&str| {
        text.split(|c: char| !c.is_alphanumeric()).all(|word| !word.eq_ignore_ascii_case(name))
    };
    ["i", "j", "k", "tour", "rang", "passage"]
        .into_iter()
        .filter(is_free)
        .nth(skipped)
        .unwrap_or("répétition")
}

/// The keyword that an unknown word seems to stand for, as `écrireEcran` does.
pub fn likely_verb(word: &str) -> Option<&'static str> {
    // These would lose their file.
    let word = Some(fold(word)).filter(|word| !word.contains("fich") || word.contains("affich"))?;
    [
        ("ecri", "Écrire"),
        ("affich", "Écrire"),
        ("montr", "Écrire"),
        ("imprim", "Écrire"),
        ("print", "Écrire"),
        ("lire", "Lire"),
        ("sais", "Lire"),
    ]
    .into_iter()
    .find_map(|(stem, verb)| word.starts_with(stem).then_some(verb))
}
