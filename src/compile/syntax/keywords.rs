//! Every keyword and type name in all its spellings. A new spelling is a new entry here.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::ast::Primitive;
use super::token::{Closer, Tok, Token, kind_at};
use crate::base::french::fold;
use crate::base::source::Source;

/// Spellings stand apart by commas, without case or accents. A space inside one may be typed as
/// spaces, `_`, `-`, an apostrophe, or nothing.
const KEYWORDS: &[(Tok, &str)] = &[
    (Tok::True, "vrai"),
    (Tok::False, "faux"),
    (Tok::And, "et"),
    (Tok::Or, "ou"),
    (Tok::Not, "non"),
    (Tok::Div, "div"),
    (Tok::Mod, "mod, modulo"),
    (Tok::Arrow, "prend la valeur, recoit"),
    (Tok::If, "si"),
    (Tok::Then, "alors"),
    // `Sinon Si` in two words is two keywords: whether they share a closer is decided later.
    (Tok::ElseIf, "sinonsi, sinon_si"),
    (Tok::Else, "sinon"),
    (Tok::Switch, "selon, selon que"),
    (Tok::Case, "cas"),
    (
        Tok::Default,
        "autrement, defaut, par defaut, autre, autres, autre cas, autres cas, cas par defaut, cas \
         sinon",
    ),
    (Tok::For, "pour"),
    (Tok::Each, "chaque, tout"),
    (Tok::From, "de, allant de, variant de, depuis"),
    (Tok::To, "a"),
    (Tok::Step, "pas, pas de, par pas de, par pas, par, avec un pas de, avec pas de, au pas de"),
    (Tok::In, "dans"),
    (Tok::While, "tant que, tq"),
    (Tok::Do, "faire"),
    (Tok::Repeat, "repeter"),
    (Tok::Until, "jusqu a, jusqu a ce que, jusque"),
    (Tok::Break, "sortir"),
    (Tok::Return, "retourner, retourne, renvoyer, renvoie, retour"),
    (Tok::Call, "appeler, appel"),
    (Tok::Read, "lire, saisir, lireln"),
    (Tok::Write, "ecrire, afficher, ecrireln, afficherln"),
    (Tok::NoNewline, "sans retour, sans retour a la ligne"),
    (Tok::Function, "fonction"),
    (Tok::Procedure, "procedure"),
    (
        Tok::Variables,
        "variable, variables, var, declaration, declarations, variables locales, variable locale",
    ),
    (Tok::Variables, "declaration des variables, declarations des variables, lexique"),
    (Tok::Constants, "constante, constantes, const"),
    (Tok::Types, "type, types"),
    (Tok::Record, "enregistrement, structure"),
    (Tok::Program, "algorithme, algo, programme, programme principal"),
    (Tok::Begin, "debut, debut programme, debut algorithme, debut algo, instructions"),
    (Tok::Begin, "debut fonction, debut procedure, debut du programme"),
    (Tok::End(Closer::Any), "fin"),
    (Tok::End(Closer::If), "fin si, fsi, fin de si"),
    (Tok::End(Closer::Switch), "fin selon, fselon, fin selon que, fin cas"),
    (Tok::End(Closer::For), "fin pour, fpour, fin pour chaque, fin de pour"),
    (
        Tok::End(Closer::While),
        "fin tant que, ftq, fin tq, ftant, ftant que, fin tant, fin de tant que",
    ),
    (Tok::End(Closer::Loop), "fin faire, ffaire, fait"),
    (Tok::End(Closer::Routine), "fin fonction, fin procedure, fin fct, fin proc, ffonction"),
    (Tok::End(Closer::Record), "fin enregistrement, fin enreg, fin structure, fin type"),
    (Tok::End(Closer::Program), "fin programme, fin algorithme, fin algo, fin du programme"),
];

/// The words that can never be a name. All other keywords are soft: their place decides.
const RESERVED: &str = "vrai faux et ou non div mod si alors sinonsi sinon pour tantque faire \
                        finsi finselon finpour fintantque";

const TYPES: &[(TypeWord, &str)] = &[
    (
        TypeWord::Primitive(Primitive::Integer),
        "entier, entiers, nombre entier, entier naturel, naturel, naturels, int",
    ),
    (TypeWord::Primitive(Primitive::Real), "reel, reels, nombre reel, flottant, flottants"),
    (TypeWord::Primitive(Primitive::Real), "numerique, numeriques, nombre, nombres"),
    (TypeWord::Primitive(Primitive::Boolean), "booleen, booleens, booleenne, bool, logique"),
    (TypeWord::Primitive(Primitive::Text), "chaine, chaines, texte, textes"),
    (TypeWord::Primitive(Primitive::Text), "chaine de caractere, chaine de caracteres"),
    (TypeWord::Primitive(Primitive::Text), "chaines de caractere, chaines de caracteres"),
    (TypeWord::Primitive(Primitive::Character), "caractere, caracteres, car"),
    (TypeWord::Array, "tableau, tableaux, liste, listes"),
];

/// The course's spelling of the keywords that start a line, for suggestions and completion.
pub const HEADS: &[(&str, Tok)] = &[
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

/// The same for the longer words that stand inside a line.
pub const INNER: &[&str] = &[
    "VRAI",
    "FAUX",
    "chaque",
    "dans",
    "entier",
    "réel",
    "booléen",
    "caractère",
    "chaîne",
    "tableau",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TypeWord {
    Primitive(Primitive),
    Array,
}

/// A phrase found at the start of some tokens.
#[derive(Clone, Copy, Debug)]
pub struct Found<T> {
    pub kind: T,
    /// How many tokens spell it.
    pub length: usize,
}

/// The longest keyword that starts `tokens`.
pub fn find(source: &Source, tokens: &[Token]) -> Option<Found<Tok>> {
    static PHRASES: LazyLock<Phrases<Tok>> = LazyLock::new(|| Phrases::new(KEYWORDS));
    PHRASES.find(source, tokens)
}

/// The longest built-in type name that starts `tokens`.
pub fn find_type(source: &Source, tokens: &[Token]) -> Option<Found<TypeWord>> {
    TYPE_PHRASES.find(source, tokens)
}

/// The built-in type that a whole type name spells.
pub fn primitive(name: &str) -> Option<Primitive> {
    let glued: String = fold(name).chars().filter(|c| c.is_alphanumeric()).collect();
    match TYPE_PHRASES.0.get(&glued) {
        Some(Some(TypeWord::Primitive(primitive))) => Some(*primitive),
        _ => None,
    }
}

/// The keyword that a word always is, wherever it stands.
pub fn reserved(source: &Source, token: Token) -> Option<Tok> {
    let keyword = find(source, &[token])?;
    let word = fold(&source.word(token.span));
    RESERVED.split(' ').any(|reserved| reserved == word).then_some(keyword.kind)
}

/// Whether the token is one of the space-separated `words`, whatever its case and accents.
pub fn is_word(source: &Source, token: Option<&Token>, words: &str) -> bool {
    token.is_some_and(|token| {
        matches!(token.kind, Tok::Word | Tok::Name) && {
            let word = fold(&source.word(token.span));
            words.split(' ').any(|candidate| candidate == word)
        }
    })
}

static TYPE_PHRASES: LazyLock<Phrases<TypeWord>> = LazyLock::new(|| Phrases::new(TYPES));

/// Each way to glue each spelling, and with `None` each of their beginnings.
struct Phrases<T>(HashMap<String, Option<T>>);

impl<T: Copy> Phrases<T> {
    fn new(table: &[(T, &str)]) -> Self {
        let mut phrases = HashMap::with_capacity(table.len() * 12);
        for &(kind, spellings) in table {
            for spelling in spellings.split(", ") {
                let mut forms = vec![String::new()];
                for part in spelling.split(' ') {
                    for form in std::mem::take(&mut forms) {
                        forms.push([&form, part].concat());
                        if !form.is_empty() {
                            forms.push([&form, " ", part].concat());
                            phrases.entry(form).or_insert(None);
                        }
                    }
                }
                phrases.extend(forms.into_iter().map(|form| (form, Some(kind))));
            }
        }
        Self(phrases)
    }

    fn find(&self, source: &Source, tokens: &[Token]) -> Option<Found<T>> {
        let (mut phrase, mut length, mut longest) = (String::new(), 0, None);
        while kind_at(tokens, length) == Tok::Word {
            phrase += &fold(&source.word(tokens[length].span));
            length += 1;
            let entry = self.0.get(&phrase).or_else(|| {
                phrase = phrase.replace('_', " ");
                self.0.get(&phrase)
            });
            match entry {
                Some(&Some(kind)) => longest = Some(Found { kind, length }),
                Some(None) => {}
                None => break,
            }
            phrase.push(' ');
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
