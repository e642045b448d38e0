//! The wording of mistakes about names, found before running.

use std::rc::Rc;

use super::source::as_synonym;
use super::{Code, Diagnostic, problems};
use crate::base::french::{count, fold, quote, shorten, suggest};
use crate::base::limits;
use crate::base::source::Line;

type Name = Rc<str>;

/// What an expression alone on its line looks like.
#[derive(Debug)]
pub enum Alone {
    Word,
    Comparison,
    AfterSemicolon,
    /// `about` is the variable that it seems meant to change.
    Value {
        about: Option<Name>,
    },
}

/// The forms that depart from the course's rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Departure {
    CopiedBack,
    Bounds,
    FromZero,
    Globals,
    Pointers,
    Files,
}

problems! {
    pub enum NameError {
        UnknownName {
            name: Name, nearest: Option<String>, is_function: bool, is_indexed: bool,
        } => {
            let short = shorten(&name, 40);
            let help = match suggest(nearest.as_ref()) {
                Some(suggestion) => suggestion,
                None if is_indexed => {
                    format!(
                        "Créez d'abord le tableau : « {short} ← [] », ou « {short} ← \
                         Tableau(n, 0) »."
                    )
                }
                None if is_function => {
                    format!(
                        "Pour appeler la fonction de ce nom, ajoutez des parenthèses : « \
                         {short}(…) ». Si c'est une variable, donnez-lui d'abord une valeur."
                    )
                }
                None => format!(
                    "Donnez-lui une valeur avec « {short} ← … » ou « Lire {short} ». Si c'est \
                     un texte, mettez-le entre guillemets."
                ),
            };
            Code::UnknownName
                .says(format!("{} ne reçoit jamais de valeur.", quote(&name)))
                .help(help)
        },
        NeverAssigned { name: Name } => Code::NoValue
            .says(format!(
                "La variable {} est déclarée, mais ne reçoit jamais de valeur.",
                quote(&name)
            ))
            .help(format!(
                "Déclarer ne donne pas de valeur : écrivez d'abord « {0} ← … » ou « Lire {0} \
                 ».",
                shorten(&name, 40)
            )),
        /// A declared variable gets no value, because that goes to a name that is nearly its own.
        AssignedAmiss { name: Name, written: Name } => Code::NoValue
            .says(format!(
                "La valeur va dans {}, et la variable déclarée {} n'en reçoit jamais.",
                quote(&written),
                quote(&name)
            ))
            .help(format!("Vouliez-vous écrire {} ?", quote(&name))),
        ActionAsValue { form: &'static str } => Code::NoResult
            .says("Cette instruction ne donne pas de valeur.")
            .help(format!("Elle s'écrit seule sur sa ligne : « {form} ».")),
        NotAFileVariable { name: String } => Code::Files
            .says(format!("{} est déclaré d'un autre type que celui d'un fichier.", quote(&name)))
            .help("Déclarez un « Fichier Texte », ou par exemple un « Fichier d'entiers »."),
        MainVariable { name: Name, routine: Name } => main_variable(&name, &routine),
        /// `likely` is a word that the name could be a synonym of.
        UnknownFunction { name: Name, nearest: Option<String>, likely: &'static str } =>
            Code::UnknownFunction
                .says(format!("La fonction {} n'existe pas.", quote(&name)))
                .help(unknown_function(&name, nearest, likely)),
        UnknownType { name: Name, nearest: Option<String> } => Code::UnknownType
            .says(format!("Le type {} n'existe pas.", quote(&name)))
            .help(suggest(nearest).unwrap_or_else(|| {
                format!(
                    "Les types sont entier, réel, booléen, caractère, chaîne, tableau et \
                     dictionnaire. {} Un commentaire commence par « // ».",
                    as_synonym(&name, "entier")
                )
            })),
        UnknownField { name: Name, nearest: Option<String>, function: Option<&'static str> } => {
            let as_function = function.map(|signature| {
                format!("C'est une fonction, qui s'appelle ainsi : « {signature} ».")
            });
            Code::UnknownField
                .says(format!("Aucun enregistrement n'a de champ {}.", quote(&name)))
                .help(suggest(nearest).or(as_function).unwrap_or_else(|| {
                    "Les champs se déclarent entre « Enregistrement Nom » et « \
                     FinEnregistrement »."
                        .into()
                }))
        },
        NotCallable => Code::Syntax
            .says("Ces parenthèses vides ne suivent pas le nom d'une fonction.")
            .help("Retirez-les."),
        ReadAsFunction => {
            Code::BadRead.says("Une lecture ne se fait pas au milieu d'un calcul.").help(
                "Affichez la question avec « Écrire », puis écrivez « Lire x » seul sur sa \
                 ligne.",
            )
        },
        Arity { name: Name, parameters: Vec<Name>, given: usize } => Code::Arity
            .says(format!(
                "{} attend {}, mais en reçoit {given}.",
                quote(&name),
                count(parameters.len(), "argument")
            ))
            .help(format!(
                "Son en-tête est {}.",
                quote(&format!("{name}({})", parameters.join(", ")))
            )),
        BuiltinArity { signature: &'static str, given: usize } => Code::Arity
            .says(format!(
                "« {} » ne s'appelle pas avec {}.",
                signature.split('(').next().unwrap_or(signature),
                count(given, "argument")
            ))
            .help(match (signature.split('(').next(), given) {
                (Some("Échanger"), 3) => {
                    "Nommez les deux cases : « Échanger(t[i], t[j]) ».".into()
                }
                (Some("Ajouter"), 3) => "Une clé s'ajoute ainsi : « d[clé] ← valeur ».".into(),
                _ => format!("Écrivez « {signature} »."),
            }),
        AlreadyDefined { name: Name, line: Line } => Code::AlreadyDefined
            .says(format!("Le nom {} est déjà défini à la ligne {line}.", quote(&name)))
            .help("Choisissez un autre nom, ou retirez l'une des deux définitions."),
        Redeclared { name: Name } => Code::AlreadyDefined
            .says(format!("Le nom {} est déjà déclaré autrement.", quote(&name)))
            .help(
                "Une variable garde le même type du début à la fin : choisissez un autre nom.",
            ),
        VariableAndConstant { name: Name } => Code::AlreadyDefined
            .says(format!(
                "{} ne peut pas être à la fois une variable et une constante.",
                quote(&name)
            ))
            .help("Choisissez un autre nom pour l'une des deux."),
        DeclaredTooLate { name: Name, line: usize } => Code::LateDeclaration
            .says(format!("{} sert ici, avant sa déclaration à la ligne {line}.", quote(&name)))
            .help("Remontez la déclaration au-dessus de cette ligne."),
        ConstantAssigned { name: Name } => Code::ConstantAssigned
            .says(format!(
                "{} est une constante : sa valeur ne peut pas changer.",
                quote(&name)
            ))
            .help(
                "Si elle doit changer, faites-en une variable en retirant le mot « Constante \
                 ».",
            ),
        ConstantWithoutValue { name: Name } => Code::Syntax
            .says(format!("Il manque la valeur de la constante {}.", quote(&name)))
            .help(format!("Écrivez « Constante {} ← … ».", shorten(&name, 40))),
        DefaultArgument => Code::Syntax
            .says("Un paramètre n'a pas de valeur par défaut.")
            .help("Donnez cette valeur à chaque appel."),
        FieldWithValue => Code::Syntax
            .says("Un champ n'a pas de valeur initiale.")
            .help("Donnez-lui sa valeur après avoir déclaré une variable : « p.x ← 0 »."),
        /// In a loop, the size of an array is only set on some turns.
        UnsteadySize { name: Name } => Code::BadSize
            .says(format!(
                "La taille de {} ne reçoit sa valeur qu'à certains tours d'une boucle.",
                quote(&name)
            ))
            .help("Donnez-lui sa valeur avant la boucle, ou déclarez le tableau sans taille."),
        FieldSizeNotConstant => Code::BadSize
            .says("La taille d'un champ ne peut pas dépendre d'un nom propre à une fonction.")
            .help(
                "Écrivez un nombre, une constante du programme principal, ou « tableau » sans \
                 taille.",
            ),
        TypeTooDeep => Code::Nesting
            .says(format!(
                "Ce type a plus de {} dimensions : c'est la limite.",
                limits::NESTING
            ))
            .help("Réduisez le nombre de tableaux imbriqués."),
        ValueAsVarArgument { parameter: Name } => Code::VarArgument
            .says(format!(
                "Le paramètre {} est marqué « var » : il lui faut une variable, une case ou \
                 un champ.",
                quote(&parameter)
            ))
            .help("Rangez cette valeur dans une variable, et passez la variable."),
        /// A built-in that changes its argument is given a mere value.
        ChangeOfValue { function: &'static str } => Code::VarArgument
            .says(format!(
                "« {function} » modifie ce qu'on lui donne : il lui faut une variable, une \
                 case ou un champ."
            ))
            .help("Rangez cette valeur dans une variable, et vérifiez l'ordre des arguments."),
        /// A built-in that gives no result is used as a value.
        ChangeAsValue { call: String } => Code::NoResult
            .says(format!(
                "{} modifie son argument, et ne donne pas de résultat.",
                quote(&call)
            ))
            .help("Écrivez cet appel seul sur sa ligne."),
        DrawingAsValue { call: String } => Code::NoResult
            .says(format!("{} dessine, et ne donne pas de résultat.", quote(&call)))
            .help("Écrivez cet appel seul sur sa ligne."),
        DecimalCommas => Code::DecimalComma
            .says("Ici, la virgule sépare deux valeurs : cela en fait trop.")
            .help("Écrivez les nombres décimaux avec un point, comme « 2.5 »."),
        ValueCount { places: usize, values: usize } => Code::ValueCount
            .says(format!(
                "Il y a {} pour {}.",
                count(values, "valeur"),
                count(places, "variable")
            ))
            .help(match places {
                1 => "Pour en faire un tableau, mettez-les entre crochets : « t ← [1, 2] ».",
                _ => {
                    "Il en faut autant de chaque côté de la flèche, et un tableau ne compte \
                     que pour une : « a, b ← t[1], t[2] »."
                }
            }),
        AssignedTwice { name: Name } => Code::BadAssignment
            .says(format!("{} reçoit deux valeurs à la fois.", quote(&name)))
            .help("La seconde écraserait la première : prenez deux variables différentes."),
        VarArgumentTwice { name: Name } => Code::VarArgument
            .says(format!(
                "{} est passée à deux paramètres « var » du même appel.",
                quote(&name)
            ))
            .help(
                "Au retour, une copie écraserait l'autre : passez deux variables différentes.",
            ),
        ProcedureAsValue { name: Name } => Code::NoResult
            .says(format!(
                "{} est une procédure : elle ne donne pas de résultat.",
                quote(&name)
            ))
            .help(
                "Appelez-la seule sur sa ligne, ou faites-en une « Fonction » qui finit par « \
                 Retourner ».",
            ),
        ValueFromProcedure { name: Name } => Code::NoResult
            .says(format!(
                "{} est une procédure : elle ne peut pas retourner de valeur.",
                quote(&name)
            ))
            .help("Remplacez « Procédure » par « Fonction », ou écrivez « Retourner » seul."),
        ReturnOutsideRoutine => Code::Misplaced
            .says("« Retourner » ne s'emploie que dans une fonction ou une procédure.")
            .help("Dans le programme principal, affichez le résultat avec « Écrire »."),
        BreakOutsideLoop => {
            Code::Misplaced.says("« Sortir » ne s'emploie que dans une boucle.").help(
                "Pour quitter une fonction, écrivez « Retourner ». Un « Cas » se termine tout \
                 seul.",
            )
        },
        ExpressionAlone { text: String, shape: Alone } => expression_alone(&text, shape),
        HalfComparison { sign: &'static str, value: String, meant: String } => Code::NotBoolean
            .says(format!(
                "« {sign} » relie deux conditions, et {} n'en est pas une.",
                quote(&value)
            ))
            .help(format!("Répétez la comparaison : « {meant} ».")),
        Strict(kind: Departure) => match kind {
            Departure::CopiedBack => Code::Strict
                .says("Avec --strict, un paramètre est toujours une copie : « var » est refusé.")
                .help("Faites une fonction qui retourne la nouvelle valeur : « t ← F(t) »."),
            Departure::Bounds => Code::Strict
                .says("Avec --strict, un tableau commence toujours à l'indice 1.")
                .help("Écrivez « tableau[1..n] », et décalez les indices."),
            Departure::Globals => Code::Strict
                .says("Avec --strict, il n'y a pas de variable globale.")
                .help("Passez la variable en paramètre, et retournez sa nouvelle valeur."),
            Departure::Pointers => Code::Strict
                .says("Avec --strict, il n'y a pas de pointeur : une valeur est toujours copiée.")
                .help(
                    "Pour une liste ou un arbre, un champ peut avoir le type de son \
                     enregistrement, et valoir Vide : « suivant : Maillon ».",
                ),
            Departure::Files => Code::Strict
                .says("Avec --strict, un programme n'ouvre pas de fichier.")
                .help("« t ← Lignes(\"données.txt\") » donne les lignes d'un fichier."),
            Departure::FromZero => Code::Strict
                .says("Avec --strict, les indices commencent toujours à 1.")
                .help("Mettez « //@ indices : 1 », et comptez à partir de 1."),
        },
    }
}

pub(super) fn main_variable(name: &str, routine: &str) -> Diagnostic {
    Code::OutOfScope
        .says(format!(
            "{} est une variable du programme principal : {} ne la voit pas.",
            quote(name),
            quote(routine)
        ))
        .help(format!(
            "Passez-la en paramètre : {}. Ou déclarez-la sous « Variables globales » ; pour tout \
             un cours, mettez « //@ variables : globales » dans algo.conf.",
            quote(&format!("{routine}(…, {name})"))
        ))
}

fn expression_alone(text: &str, shape: Alone) -> Diagnostic {
    let alone = Code::ExpressionAlone
        .says(format!("{} est seul sur sa ligne : ce n'est pas une instruction.", quote(text)));
    alone.help(match shape {
        Alone::Word => format!(
            "Pour lui donner une valeur, écrivez « {text} ← … » ; pour l'afficher, « Écrire \
             {text} » ; pour le déclarer, « Variable {text} ». Un commentaire commence par « // »."
        ),
        Alone::AfterSemicolon => {
            "Le « ; » qui précède termine une instruction : entre deux éléments, mettez \
             une virgule."
                .into()
        }
        Alone::Comparison => {
            format!(
                "Pour tester, écrivez « Si {text} Alors » ; pour donner une valeur, utilisez « ← \
                 »."
            )
        }
        Alone::Value { about } => {
            format!(
                "Rangez le résultat, « {} ← {text} », ou affichez-le, « Écrire {text} ».",
                shorten(about.as_deref().unwrap_or("x"), 40)
            )
        }
    })
}

fn unknown_function(name: &str, nearest: Option<String>, likely: &str) -> String {
    if nearest.as_deref().is_some_and(|keyword| fold(keyword) == fold(name)) {
        return "Ce mot commence une instruction : il se place en tête de ligne.".into();
    }
    let synonym = as_synonym(name, likely);
    match suggest(nearest) {
        // A short name is near too many others.
        Some(suggestion) if name.chars().count() > 4 => suggestion,
        Some(suggestion) => format!("{suggestion} {synonym}"),
        None => format!(
            "Définissez-la avec « Fonction {}(…) », ou vérifiez son nom. {synonym}",
            shorten(name, 40)
        ),
    }
}
