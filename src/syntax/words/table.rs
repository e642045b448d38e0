//! Every word of the language in all its spellings. A new spelling is a new entry here.
//!
//! Spellings stand apart by commas, without case or accents. A space inside one may be typed as
//! spaces, `_`, `-`, an apostrophe, or nothing; a `_` only as itself or as nothing.
//!
//! A word is built in when a textbook or two unrelated authors use it. Others are synonyms.

use self::TypeWord::{Array, Plain};
use crate::syntax::token::{Closer, Tok};
use crate::value::Leaf::{self, Boolean, Character, Integer, Real, Text};
use crate::value::builtins::Builtin;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TypeWord {
    Plain(Leaf),
    Array,
}

/// A word that only has a role where a rule looks for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hint {
    /// A keyword that can never be a name. All others are soft: their place decides.
    Reserved,
    /// A type name that nobody would give to a variable.
    PlainType,
    /// Another that may stand before the colon, as in `chaîne : nom`.
    LeadingType,
    /// What narrows a type, as in `entier positif`.
    Qualifier,
    /// What leads from a name to its type.
    Is,
    Of,
    Article,
    /// The type of a routine that has no result.
    Nothing,
    /// What leads to the type of a result.
    Gives,
    /// What may end a routine's header.
    AsFollows,
    ByCopy,
    ByCopyBack,
    /// The modes that even mark a parameter named as a type, as in `var tableau`.
    PascalMode,
    /// A mode that a call may repeat before an argument.
    ArgumentMode,
    /// What may follow the subject of a `Selon`.
    Among,
    Next,
    Up,
    /// What may follow the last bound of a `Pour`.
    Included,
    TheValue,
    TheVariable,
    TheUser,
    /// A section whose declarations may end on a description.
    Glossary,
    /// A section whose variables the routines are meant to share.
    Global,
    /// A heading above what is given to the program, or to a routine.
    Given,
    /// A `Début` that needs no `Fin`.
    Instructions,
    /// A `Début` that names the block that it opens.
    Opener,
    Heading(Heading),
    /// What starts the statement of an exercise.
    Exercise,
    /// A word that an apostrophe elides, and so gives no prime to.
    Elided,
    /// A function that reads a line, as a value of that type if it names one.
    Input(Option<Leaf>),
    Output,
    /// A dialect keyword that is as likely to name a function, when `(` touches it.
    AlsoAFunction,
    Truth(bool),
    Null,
    Infinity,
    /// Types that count only once names are known: in a description, they are common words.
    DictionaryType,
    ArrayType,
    /// A method of JavaScript's, which AlgoBox lets through, and the built-in behind it.
    JavaScript(Builtin),
    /// Its `Math.`, before the name of a function.
    Library,
    PointerType,
    /// Opens a file in a course that first gives it a name.
    FileVerb,
    /// What leads from it to the type of its cell.
    Towards,
    FileType,
    /// What stands before the number, then the mode, in `Ouvrir "a.txt" sur 1 en Lecture`.
    On,
    /// Words that are only known in order to be refused with advice.
    Instead(Tok),
    Times,
    Turns,
    PythonBlock,
    PythonImport,
    PythonFunction,
    /// What only acts on a screen or on a clock, and so can be left out.
    NoEffect,
    /// One of AlgoBox's plots, whose name ends with its colour.
    ColouredPlot,
}

/// What may stand under a heading.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heading {
    Description,
    /// A description, or beside it a statement that plainly reads or shows something.
    Data,
    /// A description, or the statements that read or show it.
    Exchange,
    Statements,
}

pub const KEYWORDS: &[(Tok, &str)] = &[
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
    (Tok::ElseIf, "sinon_si"),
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
    (Tok::Write, "ecrire, afficher"),
    (Tok::WriteLine, "ecrireln, afficherln"),
    (Tok::NoNewline, "sans retour, sans retour a la ligne"),
    (Tok::Function, "fonction"),
    (Tok::Procedure, "procedure"),
    (
        Tok::Variables,
        "variable, variables, var, declaration, declarations, variables locales, variable locale",
    ),
    (Tok::Variables, "declaration des variables, declarations des variables, lexique"),
    (Tok::Variables, "variables globales, variable globale"),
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
    (Tok::End(Closer::Loop), "fin faire, ffaire, fait, fin repeter"),
    (Tok::End(Closer::Routine), "fin fonction, fin procedure, fin fct, fin proc, ffonction"),
    (Tok::End(Closer::Record), "fin enregistrement, fin enreg, fin structure, fin type"),
    (Tok::End(Closer::Program), "fin programme, fin algorithme, fin algo, fin du programme"),
];

/// Other courses' keywords that start a line. A program's own name always wins over them.
pub const DIALECT_HEADS: &[(Tok, &str)] = &[
    (Tok::Write, "affiche, ecris, ecrit, imprimer, afficher_calcul"),
    (Tok::WriteLine, "ecrire_nl, ecrire_ligne, afficher_ligne, affiche_ln"),
    (Tok::Read, "demander, entrer, lis"),
    (Tok::Assign, "affecter, donner, mettre, stocker"),
    (Tok::Resize, "redim, redimensionner"),
    (Tok::Return, "return, renvoi, rendre"),
    (Tok::Break, "break, sortir de la boucle, quitter la boucle, quitter boucle"),
    (Tok::Call, "appeler_fonction, appeler_procedure"),
    (Tok::Switch, "choix selon, choix sur, selon le cas, suivant le cas, selon_cas"),
    (Tok::Function, "sous algorithme, sous programme, fct"),
    (Tok::Procedure, "proc"),
    (Tok::Variables, "glossaire, parametre, parametres, variables_fonction"),
    (Tok::Variables, "declaration de variables, declarations de variables"),
    (Tok::Constants, "declaration des constantes, declaration de constantes"),
    (Tok::Begin, "debut_si, debut_sinon, debut_pour, debut_tant_que, debut_selon"),
    (Tok::Begin, "debut de l algorithme, debut de programme, debut traitement"),
    (Tok::End(Closer::Else), "fin_sinon"),
    (Tok::End(Closer::If), "fin du si"),
    (Tok::End(Closer::For), "fin du pour, fin de la boucle pour, fin boucle pour"),
    (Tok::End(Closer::While), "fin du tant que, fin de la boucle tant que"),
    (Tok::End(Closer::Loop), "fin de boucle, fin de la boucle"),
    (Tok::End(Closer::Switch), "fin_choix, fin_suivant"),
    (Tok::End(Closer::Routine), "fin de la fonction, fin de fonction, fin de la procedure"),
    (Tok::End(Closer::Routine), "fin de procedure, fin sous algorithme, fin sous programme"),
    (Tok::End(Closer::Program), "fin de l algorithme, fin de programme, fin_traitement"),
];

/// Other courses' words that follow a value, where no name could stand.
pub const DIALECT_OPERATORS: &[(Tok, &str)] = &[
    (Tok::Arrow, "prend pour valeur, prend comme valeur, recoit la valeur"),
    (Tok::And, "and"),
    (Tok::Or, "or"),
    (Tok::Xor, "xou, xor, ouex"),
    (Tok::Equal, "est egal a, est egale a, egal a, egale a"),
    (Tok::NotEqual, "est different de, est differente de, different de, n est pas egal a"),
    (Tok::Less, "est inferieur a, est inferieure a, inferieur a, est plus petit que"),
    (Tok::Less, "est strictement inferieur a"),
    (Tok::Greater, "est superieur a, est superieure a, superieur a, est plus grand que"),
    (Tok::Greater, "est strictement superieur a"),
    (Tok::LessOrEqual, "est inferieur ou egal a, est inferieure ou egale a, inferieur ou egal a"),
    (Tok::GreaterOrEqual, "est superieur ou egal a, est superieure ou egale a"),
    (Tok::GreaterOrEqual, "superieur ou egal a"),
    (Tok::Divisible, "est divisible par, divisible par, est multiple de, est un multiple de"),
    (Tok::NotDivisible, "n est pas divisible par, n est pas multiple de"),
    (Tok::NotDivisible, "n est pas un multiple de"),
    (Tok::In, "est dans, appartient a"),
    (Tok::NotIn, "n est pas dans, n appartient pas a, non dans"),
    (Tok::Empty, "est vide"),
    (Tok::NotEmpty, "n est pas vide, non vide, est non vide"),
    (Tok::Even, "est pair, est paire, n est pas impair"),
    (Tok::Odd, "est impair, est impaire, n est pas pair"),
    (Tok::From, "allant, variant, partant de"),
    (Tok::Step, "avec pas, avec un pas, saut de, increment, par increment de, par increments de"),
    (Tok::Down, "decroissant, en decroissant, descendant, en descendant, en ordre decroissant"),
    (Tok::NoNewline, "sans saut de ligne, sans aller a la ligne"),
];

pub const TYPES: &[(TypeWord, &str)] = &[
    (Plain(Integer), "entier, entiers, nombre entier, entier naturel, naturel, naturels, int"),
    (Plain(Real), "reel, reels, nombre reel, flottant, flottants"),
    (Plain(Real), "numerique, numeriques, nombre, nombres"),
    (Plain(Boolean), "booleen, booleens, booleenne, bool, logique"),
    (Plain(Text), "chaine, chaines, texte, textes"),
    (Plain(Text), "chaine de caractere, chaine de caracteres"),
    (Plain(Text), "chaines de caractere, chaines de caracteres"),
    (Plain(Character), "caractere, caracteres, car"),
    (Array, "tableau, tableaux, liste, listes"),
];

/// Other courses' types. They only count where a type is awaited.
pub const DIALECT_TYPES: &[(TypeWord, &str)] = &[
    (Plain(Integer), "entiere, entieres, integer, nombres entiers"),
    (Plain(Real), "reelle, reelles, real, float, double, decimal, nombres reels, nombre decimal"),
    (Plain(Boolean), "boolean"),
    (Plain(Text), "string, chaine_caractere, chaine_caracteres, alphanumerique"),
    (Plain(Character), "char"),
    (Array, "tab, vecteur, matrice, mat, grille"),
];

pub const HINTS: &[(Hint, &str)] = &[
    (Hint::Reserved, "vrai, faux, et, ou, non, div, mod, si, alors, sinonsi, sinon, pour, tantque"),
    (Hint::Reserved, "faire, finsi, finselon, finpour, fintantque"),
    (Hint::PlainType, "entier, entiers, reel, reels, booleen, booleens, flottant, numerique, int"),
    (Hint::LeadingType, "chaine, caractere"),
    (Hint::Qualifier, "naturel, naturels, relatif, relatifs, positif, positifs, non nul"),
    (Hint::Qualifier, "non nuls, strictement positif, strictement positifs"),
    (Hint::Is, "en, est, sont, de type, du type, est de type, est du type, sont de type"),
    (Hint::Is, "sont du type"),
    (Hint::Of, "de, d"),
    (Hint::Article, "un, une, des"),
    (Hint::Nothing, "vide, rien"),
    (Hint::Gives, "delivre, resultat"),
    (Hint::AsFollows, "c est"),
    (Hint::ByCopy, "val, e, entree, d, donnee, in, valeur, par valeur, en entree"),
    (Hint::ByCopy, "donnees, entrees, entf"),
    (Hint::ByCopyBack, "resultats, sorties, donnees modifiees, sortf"),
    (Hint::ByCopyBack, "var, variable, ref, es, s, sortie, r, resultat, out, reference"),
    (Hint::ByCopyBack, "par reference, par adresse, par variable, en sortie, in out"),
    (Hint::ByCopyBack, "entree sortie, donnee resultat, donnee modifiee"),
    (Hint::PascalMode, "var, variable, ref, es, s, sortie, val, e, entree"),
    (Hint::ArgumentMode, "var, variable, ente, sorte"),
    (Hint::Among, "vaut, parmi, dans"),
    (Hint::Next, "suivant"),
    (Hint::Up, "croissant, en croissant"),
    (Hint::Included, "inclus"),
    (Hint::TheValue, "la valeur, la valeur de, une valeur de, une valeur pour, les valeurs de"),
    (Hint::TheUser, "a l utilisateur"),
    (Hint::TheVariable, "la variable"),
    (Hint::Glossary, "lexique, glossaire"),
    (Hint::Global, "variables globales, variable globale"),
    (Hint::Given, "donnee, donnees, entree, entrees, parametre, parametres"),
    (Hint::Opener, "debut si, debut sinon, debut pour, debut tant que, debut selon"),
    (Hint::Instructions, "instructions"),
    (Hint::Heading(Heading::Data), "donnee, donnees, resultat, resultats"),
    (
        Hint::Heading(Heading::Description),
        "role, but, auteur, objectif, description, specification",
    ),
    (Hint::Heading(Heading::Description), "pre condition, pre conditions, post condition"),
    (Hint::Heading(Heading::Description), "post conditions"),
    (Hint::Heading(Heading::Exchange), "entree, entrees, sortie, sorties, parametres d entree"),
    (Hint::Heading(Heading::Exchange), "parametre d entree, parametres de sortie"),
    (Hint::Heading(Heading::Exchange), "parametre de sortie"),
    (Hint::Heading(Heading::Statements), "traitement, traitements, traitement et sortie"),
    (Hint::Heading(Heading::Statements), "traitement et sorties, initialisation, initialisations"),
    (Hint::Heading(Heading::Statements), "entree et initialisation, entrees et initialisation"),
    (Hint::Heading(Heading::Statements), "fonctions_utilisees"),
    (Hint::Elided, "d, l, n, c, qu, jusqu"),
    (Hint::Exercise, "exercice, exo, enonce"),
    (Hint::Input(None), "lire, lireln, saisir, saisie, demander, entrer"),
    (Hint::Input(Some(Integer)), "lire_entier, saisir_entier, demander_entier"),
    (Hint::Input(Some(Real)), "lire_reel, saisir_reel, lire_nombre, saisir_nombre"),
    (Hint::Input(Some(Text)), "lire_chaine, saisir_chaine, lire_texte, lire_ligne"),
    (Hint::Input(Some(Character)), "lire_caractere, saisir_caractere, lire_car"),
    (Hint::Input(Some(Boolean)), "lire_booleen"),
    (Hint::AlsoAFunction, "rendre"),
    (Hint::Output, "ecrire, afficher"),
    (Hint::Truth(true), "true"),
    (Hint::Truth(false), "false"),
    (Hint::Null, "vide, nil, nul, null, nullptr"),
    (Hint::Infinity, "infini"),
    (Hint::DictionaryType, "dictionnaire, dictionnaires"),
    (Hint::ArrayType, "pile, file"),
    (Hint::JavaScript(Builtin::SubText), "substr"),
    (Hint::JavaScript(Builtin::CodePoint), "charcodeat"),
    (Hint::JavaScript(Builtin::ToText), "tostring"),
    (Hint::Library, "math, string"),
    (Hint::PointerType, "pointeur, pointeurs"),
    (Hint::Towards, "vers, sur, de, d"),
    (Hint::FileType, "fichier, fichiers"),
    (Hint::On, "sur, en, pour"),
    (Hint::FileVerb, "assigner, associer, relire, reecrire, rewrite, reset"),
    (Hint::Instead(Tok::If), "if"),
    (Hint::Instead(Tok::For), "for"),
    (Hint::Instead(Tok::While), "while, tant"),
    (Hint::Instead(Tok::Write), "print"),
    (Hint::Times, "x"),
    (Hint::Turns, "fois"),
    (Hint::PythonBlock, "def, if, elif, while, for, class"),
    (Hint::PythonImport, "import"),
    (Hint::PythonFunction, "print, input, range"),
    (Hint::NoEffect, "effacer, effacer_ecran, effacer_console, cls, clrscr, clear"),
    (Hint::ColouredPlot, "tracer_point_bleu, tracer_point_rouge, tracer_point_vert"),
    (Hint::ColouredPlot, "tracer_point_blanc, tracer_segment_bleu, tracer_segment_rouge"),
    (Hint::ColouredPlot, "tracer_segment_vert, tracer_segment_blanc"),
    (Hint::NoEffect, "pause, attendre, dormir, sleep, wait"),
];
