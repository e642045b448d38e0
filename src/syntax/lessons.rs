//! A few words on each construct, for the REPL's help and an editor's hover.

use super::lexer;
use super::token::{Closer, Tok, Token};
use super::words::{Hint, TypeWord, Vocabulary, Words};
use crate::base::source::Source;
use crate::value::Leaf;

#[derive(Clone, Copy, Debug)]
pub struct Lesson {
    /// In the course's spelling.
    pub form: &'static str,
    pub summary: &'static str,
}

/// For a keyword, a sign or a type, in any of its spellings.
pub fn on(phrase: &str, vocabulary: &Vocabulary) -> Option<Lesson> {
    let words = Words { source: &Source::detached(phrase), vocabulary };
    let tokens = vocabulary.synonyms.join(words.source, &lexer::lex(words).tokens);
    let keyword = words.any_head(&tokens).or_else(|| words.operator(&tokens));
    let kind = keyword.map(|found| found.kind).or(tokens.first().map(|first| first.kind))?;
    on_keyword(kind).or_else(|| on_word(words, &tokens))
}

/// For a type or a named value.
fn on_word(words: Words, tokens: &[Token]) -> Option<Lesson> {
    let (form, summary) = match words.awaited_type(tokens).map(|found| found.kind) {
        Some(TypeWord::Array) => return on_keyword(Tok::Array),
        Some(TypeWord::Plain(Leaf::Integer)) => {
            ("Variable n : entier", "Un nombre sans virgule, aussi grand qu'il le faut.")
        }
        Some(TypeWord::Plain(Leaf::Real)) => {
            ("Variable x : réel", "Un nombre à virgule, exact à une quinzaine de chiffres près.")
        }
        Some(TypeWord::Plain(Leaf::Boolean)) => return on_keyword(Tok::True),
        Some(TypeWord::Plain(Leaf::Text)) => {
            ("Variable nom : chaîne", "Un texte, écrit entre guillemets : \"bonjour\".")
        }
        Some(TypeWord::Plain(Leaf::Character)) => {
            ("Variable c : caractère", "Un texte d'un seul caractère.")
        }
        None if words.is(tokens, Hint::Infinity) => return on_keyword(Tok::Infinity),
        None if words.is(tokens, Hint::Null) => {
            ("suivant ← Vide", "L'absence de valeur, au bout d'une liste ou d'un arbre.")
        }
        None if words.is(tokens, Hint::DictionaryType) => (
            "Variable d : dictionnaire\nd[\"clé\"] ← valeur",
            "Associe une valeur à chaque clé. « clé dans d » dit si une clé s'y trouve.",
        ),
        _ => return None,
    };
    Some(Lesson { form, summary })
}

pub(super) fn on_keyword(kind: Tok) -> Option<Lesson> {
    use Tok::*;
    let (form, summary) = match kind {
        Arrow | Assign => ("x ← valeur", "Range une copie de la valeur. La flèche se tape « <- »."),
        Read => ("Lire a, b", "Demande une valeur pour chaque variable."),
        Write | WriteLine | NoNewline => (
            "Écrire a, b",
            "Affiche les valeurs, séparées par des espaces, puis va à la ligne, sauf si \
             l'instruction finit par « sans retour ».",
        ),
        If | Then | ElseIf | Else | End(Closer::If | Closer::Else) => (
            "Si condition Alors\n    …\nSinonSi condition Alors\n    …\nSinon\n    …\nFinSi",
            "Exécute la première branche dont la condition est vraie.",
        ),
        Switch | Case | Default | End(Closer::Switch) => (
            "Selon valeur\n    Cas 1, 2 : …\n    Cas 3..9 : …\n    Sinon …\nFinSelon",
            "Exécute le premier cas qui convient, et lui seul.",
        ),
        For | From | To | Step | Down | End(Closer::For) => (
            "Pour i de a à b Faire\n    …\nFinPour",
            "Compte de a à b inclus, de 1 en 1. Avec « pas -1 » avant « Faire », compte en \
             descendant.",
        ),
        Each => (
            "Pour chaque x dans t Faire\n    …\nFinPour",
            "Parcourt les cases d'un tableau, les caractères d'un texte ou les clés d'un \
             dictionnaire.",
        ),
        While | End(Closer::While) => (
            "TantQue condition Faire\n    …\nFinTantQue",
            "Teste la condition avant chaque tour, et continue si elle est vraie.",
        ),
        Do | End(Closer::Loop) => {
            ("TantQue condition Faire", "Annonce le corps d'un « Pour » ou d'un « TantQue ».")
        }
        Repeat | Until => (
            "Répéter\n    …\nJusqu'à condition",
            "Teste la condition après chaque tour, et s'arrête si elle est vraie.",
        ),
        Break => ("Sortir", "Quitte la boucle la plus intérieure."),
        Command(command) => (command.row().form, command.row().summary),
        Function | End(Closer::Routine) => (
            "Fonction Nom(a, b)\n    Retourner …\nFinFonction",
            "Reçoit des copies de ses arguments, et répond par son résultat. Elle ne voit pas les \
             variables du programme principal.",
        ),
        Procedure | Call => (
            "Procédure Nom(a, b)\n    …\nFinProcédure",
            "Comme une fonction, mais sans résultat : son appel est seul sur sa ligne.",
        ),
        Return => ("Retourner valeur", "Termine la fonction, et donne son résultat."),
        ByCopyBack => (
            "Procédure Nom(var a)",
            "À la fin de l'appel, ce paramètre est recopié dans son argument.",
        ),
        Variables => (
            "Variable a, b : entier",
            "Fixe un type, vérifié à chaque affectation. Déclarer est facultatif.",
        ),
        Constants => ("Constante N ← 8", "Nomme une valeur qui ne change pas."),
        Types => ("Type Vecteur = tableau[3] de réels", "Donne un nom à un type."),
        Record | End(Closer::Record) => (
            "Enregistrement Point\n    x, y : réel\nFinEnregistrement",
            "Définit un type fait de champs : « p ← Point(1, 2) », puis « p.x ».",
        ),
        Array => (
            "Variable t : tableau[1..n] d'entiers",
            "Une suite de cases, numérotées à partir de 1. On écrit aussi « t ← [4, 7] ».",
        ),
        Program | Begin | End(Closer::Any | Closer::Program) => (
            "Algorithme Nom\nDébut\n    …\nFin",
            "Encadre le programme principal, ce qui est facultatif. « Fin » ferme aussi un bloc.",
        ),
        True | False => ("VRAI, FAUX", "Les deux booléens, que donne une comparaison."),
        And => ("a ET b", "Vrai si les deux le sont. Si a est faux, b n'est pas calculé."),
        Or => ("a OU b", "Vrai si l'un au moins l'est. Si a est vrai, b n'est pas calculé."),
        Xor => ("a XOU b", "Vrai si un seul des deux l'est."),
        Not => ("NON a", "Donne le contraire d'un booléen."),
        Div => ("a div b", "Le quotient de deux entiers, arrondi vers le bas."),
        Mod => ("a mod b", "Le reste de la division de deux entiers."),
        Ampersand => ("a & b", "Met deux valeurs bout à bout, sous forme de texte."),
        In | NotIn => (
            "x dans t",
            "Dit si x est une case d'un tableau, un morceau d'un texte ou une clé d'un \
             dictionnaire. Dans un « Pour chaque », annonce ce qui est parcouru.",
        ),
        Infinity => ("meilleur ← ∞", "Plus grand que tout nombre. Il se tape « infini »."),
        _ => return None,
    };
    Some(Lesson { form, summary })
}

#[cfg(test)]
mod tests {
    use crate::syntax::{Vocabulary, course};

    #[test]
    fn every_word_that_is_offered_has_one() {
        let offered = course::heads().map(|head| head.0).chain(course::inner());
        for word in offered.chain(["tant que", "FIN POUR", "<-", "mod", "et"]) {
            assert!(super::on(word, &Vocabulary::default()).is_some(), "{word}");
        }
    }
}
