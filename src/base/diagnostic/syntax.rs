//! The wording of mistakes within one line.

use super::source::as_synonym;
use super::{Code, Diagnostic, problems};
use crate::base::french::{quote, shorten};
use crate::base::limits;
use crate::base::table::table;

table! {
    /// What the line needed at the place where it went wrong, with the help for it.
    pub enum Expected: &'static str {
        Statement = "Une ligne commence par un mot du langage (Si, Pour, Écrire…) ou par la \
                     variable qui reçoit une valeur.",
        Value = "Ajoutez un nombre, un texte ou une variable, ou retirez le signe en trop.",
        Condition = "Une condition compare deux valeurs, par exemple « x > 0 ».",
        Operator = "Il manque peut-être un opérateur (+, =, ET…), une flèche « ← » ou un retour à \
                    la ligne.",
        Header = "Un en-tête s'écrit « Fonction Nom(a, b) », ou avec des types « Fonction Nom(a : \
                  entier) : entier ».",
        Declaration = "Une déclaration s'écrit « Variable a, b : entier », « Variable t : \
                       tableau[1..5] d'entiers » ou « Constante N ← 8 ».",
        TypeDefinition = "Écrivez « Type Vecteur = tableau[3] de réels », ou « Enregistrement \
                          Point » suivi de ses champs. À la place d'un type énuméré, écrivez des \
                          constantes.",
    }
}

const COURSE_STYLE: &str = "Ici on écrit « x ← 1 », « Lire x », « Écrire x », « Si … Alors … \
                            FinSi » et « Pour i de 1 à n Faire … FinPour ».";

problems! {
    pub enum SyntaxError {
        Unexpected { after: Option<String>, found: Option<String>, expected: Expected } =>
            unexpected(after, found, expected),
        ReservedWord { written: String } => Code::Syntax
            .says(format!("{} est un mot réservé, qui n'a pas sa place ici.", quote(&written)))
            .help(
                "S'il s'agit d'une variable, donnez-lui un autre nom ; sinon, commencez une \
                 nouvelle ligne.",
            ),
        UnknownCharacter(character: char) => Code::UnknownCharacter
            .says(format!(
                "Le caractère « {character} » (U+{:04X}) ne veut rien dire ici.",
                u32::from(character)
            ))
            .help(match character {
                '|' => {
                    "Écrivez « OU » entre deux conditions, et « Abs(x) » pour une valeur \
                     absolue."
                }
                '\\' => "La division entière s'écrit « a div b ».",
                '»' => "Il manque le guillemet ouvrant de ce texte.",
                _ => "Retirez-le, ou mettez-le entre guillemets s'il fait partie d'un texte.",
            }),
        /// What an old encoding left of an arrow, or of a comparison.
        LostSign { written: String, is_arrow: bool } => {
            let (signs, typed) = match is_arrow {
                true => ("une flèche « ← »", "« <- »"),
                false => ("un signe « ≤ », « ≥ » ou « ≠ »", "« <= », « >= » ou « <> »"),
            };
            Code::UnknownCharacter
                .says(format!(
                    "Ce {} était sans doute {signs}, qu'un enregistrement en ANSI a fait \
                     disparaître.",
                    quote(&written)
                ))
                .help(format!(
                    "Retapez le signe et choisissez l'encodage UTF-8 en enregistrant, ou \
                     écrivez {typed}."
                ))
        },
        TwiceEncoded => Code::UnknownCharacter
            .says(
                "Ces caractères sont ce qui reste d'un signe ou d'un accent, dans un fichier \
                 en UTF-8 qui a été ouvert en ANSI.",
            )
            .help(
                "Reprenez le fichier d'origine, ou retapez-les : « â† » était une flèche, et \
                 « Ã© » un « é ».",
            ),
        UnclosedText => {
            Code::MissingQuote.says("Ce guillemet ouvre un texte qui n'est pas refermé.").help(
                "Ajoutez le guillemet qui manque : un texte commence et finit sur la même \
                 ligne.",
            )
        },
        UnclosedComment => Code::UnclosedComment
            .says("Ce commentaire n'est jamais refermé.")
            .help("Terminez « /* » par « */ », et « (* » par « *) »."),
        UnclosedBracket(sign: char) => {
            let (opener, closer) = match sign {
                '(' => ("Cette parenthèse n'est pas refermée.", ')'),
                '[' => ("Ce crochet n'est pas refermé.", ']'),
                '{' => ("Cette accolade n'est pas refermée.", '}'),
                '|' => ("Cette barre n'est pas refermée.", '|'),
                '⌊' => ("Ce signe n'est pas refermé.", '⌋'),
                _ => ("Ce signe n'est pas refermé.", '⌉'),
            };
            Code::MissingBracket
                .says(opener)
                .help(format!("Ajoutez « {closer} » là où se termine son contenu."))
        },
        UnopenedBracket(sign: char) => Code::MissingBracket
            .says(format!("Ce « {sign} » ne referme rien."))
            .help("Retirez-le, ou ajoutez plus tôt la parenthèse ou le crochet qui l'ouvre."),
        MisspeltKeyword { written: String, keyword: &'static str, is_certain: bool } =>
            Code::UnknownKeyword
                .says(format!("{} n'est pas un mot du langage.", quote(&written)))
                .help(match is_certain {
                    true => format!("Vouliez-vous écrire « {keyword} » ?"),
                    false => {
                        format!("Vouliez-vous écrire « {keyword} » ? {}", as_synonym(&written, "…"))
                    }
                }),
        MissingComma { before: String, after: String } => Code::MissingComma
            .says(format!(
                "Il manque une virgule entre {} et {}.",
                quote(&before),
                quote(&after)
            ))
            .help(format!(
                "Séparez les éléments par des virgules : « {}, {} ».",
                shorten(&before, 40),
                shorten(&after, 40)
            )),
        DecimalComma { written: String } => Code::DecimalComma
            .says("Ici, un nombre décimal doit s'écrire avec un point.")
            .help(format!(
                "Écrivez {} ; s'il s'agit d'un couple, écrivez {}.",
                quote(&written.replace(',', ".")),
                quote(&format!("[{}]", written.replace(',', ", ")))
            )),
        BadRead => Code::BadRead
            .says("« Lire » attend des noms de variables, séparés par des virgules.")
            .help("Écrivez par exemple « Lire n », ou « Lire a, b »."),
        QuotedRead { text: String } => {
            let is_name =
                !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || c == '_');
            Code::BadRead
                .says("« Lire » attend une variable, pas un texte entre guillemets.")
                .help(if is_name {
                    format!("Retirez les guillemets : {}.", quote(&format!("Lire {text}")))
                } else {
                    "Affichez d'abord la question avec « Écrire », puis écrivez « Lire x », \
                     sans guillemets."
                        .into()
                })
        },
        NotAPlace => Code::BadAssignment
            .says("Seuls une variable, une case ou un champ peuvent recevoir une valeur.")
            .help(
                "Le nom va à gauche de la flèche, et le calcul à droite : « total ← a + b ». \
                 Un nom ne contient pas d'espace.",
            ),
        SeveralTargets => Code::BadAssignment
            .says(
                "Une affectation n'a qu'une flèche, avec seulement des variables à sa gauche.",
            )
            .help("Écrivez une affectation par ligne, ou bien « a, b ← 1, 2 »."),
        ArrowInCondition => Code::BadAssignment
            .says("Une condition ne peut pas contenir une affectation.")
            .help("Pour comparer deux valeurs, écrivez « = » à la place de la flèche."),
        ChainedComparison { first: String, second: String } => Code::ChainedComparison
            .says("Deux comparaisons ne peuvent pas s'enchaîner.")
            .help(format!(
                "Reliez-les par ET : « {} ET {} ».",
                shorten(&first, 60),
                shorten(&second, 60)
            )),
        ConditionAsLabel => Code::Syntax
            .says(
                "Ce « Cas » ne donne ni des valeurs, ni une condition sur celle du « Selon ».",
            )
            .help(
                "Écrivez « Cas 1, 2 : » ou « Cas 3..9 : ». Pour tester une condition, \
                 utilisez « Si ».",
            ),
        /// A sign or a word of another notation, with the course's own.
        OtherSpelling { written: String, meant: String } => Code::Syntax
            .says(format!("{} ne s'écrit pas ainsi dans ce langage.", quote(&written)))
            .help(format!("Écrivez {}.", quote(&meant))),
        SpaceInName { written: String } => Code::Syntax
            .says(format!("Un nom ne contient pas d'espace, et {} en a une.", quote(&written)))
            .help(format!(
                "Écrivez {}, ou mettez une virgule s'il s'agit de deux noms.",
                quote(&written.replace(' ', "_"))
            )),
        /// A word that leads a line as a keyword would.
        UnknownHead { written: String, likely: &'static str } => Code::Syntax
            .says(format!("{} n'est pas un mot du langage.", quote(&written)))
            .help(format!(
                "Si c'est une variable, il manque une flèche « ← ». {}",
                as_synonym(&written, likely)
            )),
        UnknownMode { written: String, likely: &'static str } => Code::Syntax
            .says(format!("{} n'est ni un type ni un mode de passage.", quote(&written)))
            .help(format!(
                "Entre deux paramètres, il faut une virgule. {} Un paramètre recopié au retour \
                 est « var », les autres sont « val ».",
                as_synonym(&written, likely)
            )),
        TypedDictionary => Code::UnknownType
            .says("Un dictionnaire ne déclare ni le type de ses clés, ni celui de ses valeurs.")
            .help("Écrivez « dictionnaire », sans rien après."),
        MisspeltType { written: String, meant: &'static str } => Code::UnknownType
            .says(format!("Le type {} n'existe pas.", quote(&written)))
            .help(format!("Vouliez-vous écrire « {meant} » ?")),
        UnquotedText { written: String } => Code::MissingComma
            .says(format!("{} ressemble à un texte sans ses guillemets.", quote(&written)))
            .help(format!(
                "Mettez-le entre guillemets : {}.",
                quote(&format!("\"{written}\""))
            )),
        UnopenedText { written: String } => Code::MissingQuote
            .says(format!("Il manque un guillemet devant {}.", quote(&written)))
            .help("Un texte commence et finit par un guillemet."),
        HyphenInName { written: String } => Code::BadAssignment
            .says(format!(
                "Un nom ne contient pas de tiret : {} serait une soustraction.",
                quote(&written)
            ))
            .help(format!("Écrivez {}.", quote(&written.replace('-', "_")))),
        ResizeWithoutSize => Code::Syntax
            .says("Il manque la nouvelle taille de ce tableau.")
            .help("Écrivez son dernier indice entre parenthèses : « Redim t(n) »."),
        /// It holds the form of the statement, which has too many values or too few.
        CommandArity(form: &'static str) => Code::Syntax
            .says("Cette instruction n'a pas le nombre de valeurs qu'elle attend.")
            .help(format!("Elle s'écrit {}.", quote(form))),
        Braces => Code::Braces
            .says("Cette accolade n'ouvre ni un bloc ni un commentaire d'une seule ligne.")
            .help(
                "Celle d'un bloc se place à la fin de son en-tête. Un commentaire de plusieurs \
                 lignes s'écrit entre « /* » et « */ ».",
            ),
        Pointer => Code::Pointer
            .says("Un pointeur ne s'écrit pas ainsi.")
            .help(
                "On le déclare « p : ^Maillon ». « Allouer(p) » lui donne une cellule, qui \
                 s'écrit « p^ ». Il ne peut pas mener à une variable.",
            ),
        Files => Code::Files
            .says("Cette instruction de fichier ne s'écrit pas ainsi.")
            .help(
                "Écrivez « Ouvrir(\"notes.txt\", f, \"r\") », puis « Lire_ligne(f, ligne) » ou \
                 « Écrire(f, x) », et enfin « Fermer(f) ».",
            ),
        Python => Code::OtherLanguage
            .says("Ceci ressemble à du Python, pas au pseudo-code du cours.")
            .help(COURSE_STYLE),
        Sentence => Code::Sentence
            .says("Cette ligne ressemble à un titre ou à une phrase, pas à une instruction.")
            .help("Pour en faire un commentaire, commencez-la par « // »."),
        BracketsTooDeep => Code::Nesting
            .says(format!(
                "Plus de {} parenthèses ou crochets sont ouverts à la fois : c'est la limite.",
                limits::NESTING
            ))
            .help("Découpez le calcul avec des variables intermédiaires."),
        TooManyIndices => Code::Nesting
            .says(format!(
                "Cette case a plus de {} indices : c'est la limite.",
                limits::NESTING
            ))
            .help(
                "Pour créer un tableau, écrivez ses valeurs après une flèche : « t ← [1, 2, \
                 3] ».",
            ),
        ExpressionTooLong => Code::ExpressionTooLong
            .says(format!(
                "Cette expression dépasse la limite de {} termes et opérateurs.",
                limits::TERMS
            ))
            .help("Rangez les valeurs dans un tableau, et parcourez-le avec une boucle."),
    }
}

fn unexpected(after: Option<String>, found: Option<String>, expected: Expected) -> Diagnostic {
    let (after, found) = (after.as_deref().map(quote), found.as_deref().map(quote));
    let missing = match expected {
        Expected::Value => "une valeur",
        Expected::Condition => "une condition",
        _ => "quelque chose",
    };
    let message = match (after, found) {
        (Some(after), None) => format!("Il manque {missing} après {after}."),
        (Some(after), Some(found)) if matches!(expected, Expected::Value | Expected::Condition) => {
            format!("Il manque {missing} entre {after} et {found}.")
        }
        (Some(after), Some(found)) => format!("{found} ne peut pas suivre {after}."),
        (None, Some(found)) => format!("Une instruction ne peut pas commencer par {found}."),
        (None, None) => "Cette instruction est incomplète.".into(),
    };
    Code::Syntax.says(message).help(*expected.row())
}
