//! The errors met while running.

use std::rc::Rc;

use super::forecast::{as_condition, as_first_value};
use super::names::main_variable;
use super::{
    Code, DataError, Diagnostic, FileFault, Leaf, PointerFault, Sample, Sort, TypeName, Wanted,
    problems,
};
use crate::base::french::{count, grouped, list, millions, quote, shorten, size};
use crate::base::limits;

pub(super) const BROWSER_STACK: &str = "la pile de ce navigateur est pleine";
const GROWS: &str = "Cherchez une valeur qui grandit à chaque tour de boucle ou à chaque appel.";

/// Boxed, to keep the successful path small.
pub type Fallible<T> = Result<T, Box<Fault>>;

problems! {
    pub enum Fault with culprits {
        UnsetVariable { name: Rc<str> } => Code::NoValue
            .says(format!("La variable {} n'a pas encore de valeur.", quote(&name)))
            .help(as_first_value(&name)),
        UnsetCell { name: String } => Code::NoValue
            .says(format!("{} n'a pas encore de valeur.", quote(&name)))
            .help(if name.ends_with(char::is_alphanumeric) {
                "Déclarer un enregistrement ne remplit pas ses champs : donnez-leur une valeur. \
                 Un arbre ou une liste sans rien dedans s'écrit « a ← Vide »."
            } else {
                "Les cases et les champs sont vides au départ : remplissez-les avant de les lire. \
                 « Tableau(n, 0) » crée n cases à 0."
            }),
        UnknownSize => Code::NoValue
            .says("La taille de ce type n'est pas encore connue.")
            .help("Définissez le type plus haut que cette ligne."),
        UnsetConstant { name: Rc<str> } => Code::NoValue
            .says(format!("La constante {} n'a pas encore de valeur.", quote(&name)))
            .help("Définissez-la plus haut, et sans l'utiliser dans sa propre définition."),
        MainVariable { name: Rc<str>, routine: Rc<str> } => main_variable(&name, &routine),
        NoResult { name: Rc<str>, namesake: Option<Rc<str>> } => Code::NoResult
            .says(format!(
                "La fonction {} s'est terminée sans donner de résultat.",
                quote(&name)
            ))
            .help(match namesake {
                Some(variable) => format!(
                    "Chaque chemin doit passer par « Retourner » ou, si la fonction \
                     n'en a aucun, par {}.",
                    quote(&format!("{variable} ← …"))
                ),
                None => "Chaque chemin de la fonction doit finir par « Retourner » suivi \
                         d'une valeur."
                    .into(),
            }),
        OutOfRange {
            name: String, index: i64, low: i64, length: usize, is_text: bool, may_append: bool,
        } => out_of_range(&name, index, low, length, is_text, may_append),
        PartOutOfRange {
            function: &'static str, start: i64, length: i64, low: i64, total: usize,
        } => Code::OutOfRange
            .says(format!(
                "« {function} » ne peut pas prendre {} à partir de l'indice {start} : {}.",
                count(length, "élément"),
                indices(low, total)
            ))
            .help("Le troisième argument est une longueur, pas l'indice de la fin."),
        SliceOutOfRange { first: i64, last: i64, low: i64, total: usize } => Code::OutOfRange
            .says(format!(
                "Il n'y a pas de tranche de {first} à {last} : {}.",
                indices(low, total)
            ))
            .help("« t[a..b] » comprend ses deux bornes ; elle est vide si b vaut a - 1."),
        EndOutOfRange {
            function: &'static str, first: i64, end: i64, low: i64, total: usize,
        } => Code::OutOfRange
            .says(format!(
                "« {function} » ne peut pas aller de {first} à {end} : {}.",
                indices(low, total)
            ))
            .help("Le dernier indice est exclu : il vaut au plus la longueur du texte."),
        /// `keys` are the first few of the dictionary's.
        MissingKey { name: Option<String>, key: Sample, keys: Vec<String>, total: usize } =>
            missing_key(name.as_deref(), &key, &keys, total),
        /// `d[i][j] ← x`, without a `d[i]`.
        MissingRow { name: String, key: Sample } => Code::MissingKey
            .says(format!("La clé {} n'est pas dans le dictionnaire {}.", key.text, quote(&name)))
            .note(
                "Une affectation ne crée que sa dernière clé, et « d[i, j] » veut dire « \
                 d[i][j] ».",
            )
            .help(format!(
                "Donnez d'abord une valeur à {}, ou prenez un couple pour clé : « d[[i, j]] ».",
                quote(&format!("{name}[{}]", key.text))
            )),
        RepeatedKey(key: Sample) => Code::BadKey
            .says(format!("La clé {} figure deux fois dans ce dictionnaire.", key.text))
            .help("Une clé n'a qu'une valeur. Pour en garder plusieurs, donnez-lui un tableau."),
        DictionaryAsKey => Code::BadKey
            .says("Une clé ne peut ni être un dictionnaire, ni en contenir un.")
            .help("Prenez pour clé un nombre, un texte, ou un tableau comme [i, j]."),
        NothingToTake { function: &'static str } => {
            let (noun, name) = if function == "Défiler" { ("file", "f") } else { ("pile", "p") };
            Code::EmptyArray
                .says(format!("« {function} » n'a rien à donner : cette {noun} est vide."))
                .help(format!(
                    "Vérifiez d'abord qu'il y reste un élément : « Si NON EstVide({name}) Alors »."
                ))
        },
        FixedLength { function: &'static str, length: usize } => Code::WrongType
            .says(format!(
                "« {function} » ne peut pas changer la taille d'un tableau déclaré avec {}.",
                count(length, "case")
            ))
            .help("Déclarez-le sans taille, « tableau d'entiers », ou partez de « t ← [] »."),
        FieldOfNull { name: String, field: Rc<str> } => Code::NoRecord
            .says(format!(
                "{} vaut Vide, et n'a donc pas de champ {}.",
                quote(&name),
                quote(&field)
            ))
            .help(format!(
                "Traitez d'abord le cas où il n'y a rien : « Si {} = Vide Alors ».",
                shorten(&name, 40)
            )),
        /// A call gives `found` values where `wanted` are awaited.
        ValueCount { call: String, found: usize, wanted: usize } => {
            let names = Vec::from_iter(["a", "b", "c", "…"].into_iter().take(found)).join(", ");
            let wanted = if wanted == 1 { "une seule".into() } else { wanted.to_string() };
            let help = if found == 1 {
                "Pour en donner plusieurs, une fonction finit par « Retourner a, b », sans \
                 crochets.".into()
            } else {
                let example = quote(&format!("{names} ← {call}"));
                format!("Rangez chacune dans sa variable : {example}.")
            };
            let (call, found) = (quote(&call), count(found, "valeur"));
            Code::ValueCount
                .says(format!("{call} donne {found}, et il en faut {wanted}."))
                .help(help)
        },
        /// `values` tells what each of the condition's terms stood for.
        Assertion { text: String, values: Vec<(String, String)> } => {
            let facts = list(values.iter().map(|(term, is)| format!("{} vaut {is}", quote(term))));
            let colon = if values.is_empty() { "" } else { " : " };
            Code::Assertion
                .says(format!("L'affirmation {} est fausse{colon}{facts}.", quote(&text)))
                .help("Cherchez d'où viennent ces valeurs : une entrée, un argument ou un calcul.")
        },
        Undetermined { sign: &'static str, left: Sample, right: Sample } => Code::NoRealResult
            .says(format!("Le calcul « {} {sign} {} » n'a pas de résultat.", left.text, right.text))
            .help("Mettez à part le cas de l'infini, avec un test comme « Si x ≠ ∞ Alors »."),
        NotIndexable { name: String, found: Sample } => Code::BadOperation
            .says(format!("{} n'a pas de cases : c'est {found}.", quote(&name)))
            .help(
                "Seuls un tableau, un texte et un dictionnaire en ont. Pour multiplier, \
                 écrivez « * ».",
            ),
        NotARecord { name: String, field: Rc<str>, found: Sample } => Code::UnknownField
            .says(format!(
                "{} n'a pas de champ {} : c'est {found}.",
                quote(&name),
                quote(&field)
            ))
            .help(
                "Seul un enregistrement a des champs : déclarez-le, par exemple « Variable p \
                 : Point ».",
            ),
        NoSuchField { name: String, field: Rc<str>, fields: Vec<Rc<str>> } => Code::UnknownField
            .says(format!("{} n'a pas de champ {}.", quote(&name), quote(&field)))
            .help(format!("Ses champs sont : {}.", shorten(&list(fields), 200))),
        NotASequence(found: Sample) => Code::BadOperation
            .says(format!(
                "« Pour chaque » parcourt un tableau, un texte ou un dictionnaire, pas {found}."
            ))
            .help("Pour compter, écrivez « Pour i de 1 à n Faire »."),
        NotBoolean { text: String, found: Sample } => Code::NotBoolean
            .says(format!(
                "Une condition vaut VRAI ou FAUX, mais {} donne {found}.",
                quote(&text)
            ))
            .help(as_condition(&text, found.sort == Sort::Text)),
        WholeIndex(found: Sample) => match (integer_wanted("Un indice", &found), found.sort) {
            (error, Sort::Real | Sort::Infinity) => error,
            (error, _) => error.note(
                "Pour d'autres clés, il faut un dictionnaire : « d ← Dictionnaire() ». « [] » et \
                 « {} » sont des tableaux.",
            ),
        },
        LastBound(found: Sample) => integer_wanted("Une borne de « Pour »", &found),
        WholeBound(found: Sample) => {
            let error = integer_wanted("La première valeur ou le pas d'un « Pour »", &found);
            let note = "Pour avancer d'un pas décimal, il faut une boucle « TantQue ».";
            if found.sort == Sort::Real { error.note(note) } else { error }
        },
        WholeSize(found: Sample) => integer_wanted("La taille d'un tableau", &found),
        WholeOperand { sign: &'static str, found: Sample } => Code::IntegerWanted
            .says(format!("« {sign} » ne s'applique qu'à des entiers, et reçoit {found}."))
            .help("Arrondissez d'abord avec Plancher(x), ou divisez avec « / »."),
        Operands { sign: &'static str, left: Sample, right: Sample } =>
            operands(sign, &left, &right),
        Negation(found: Sample) => Code::BadOperation
            .says(format!("Le signe « - » ne s'applique pas à ceci : {found}."))
            .help("Il attend un nombre. Le contraire d'une condition s'écrit « NON »."),
        Repetition(found: Sample) => Code::BadOperation
            .says(format!("Un texte ne peut pas être répété {} fois.", found.text))
            .help("Le nombre de répétitions est un entier positif ou nul."),
        DivisionByZero => Code::DivisionByZero
            .says("Division par zéro.")
            .help("Vérifiez avec un « Si » que le diviseur n'est pas nul."),
        NotANumber => Code::NoRealResult
            .says("Ce calcul n'a pas de résultat parmi les réels.")
            .help("Un nombre négatif, par exemple, n'a pas de puissance fractionnaire."),
        RealTooLarge => Code::NoRealResult
            .says("Ce nombre dépasse la limite des réels, environ 1.8e308.")
            .help(
                "Les entiers, eux, restent exacts bien au-delà : évitez « / » et les nombres \
                 décimaux.",
            ),
        /// A loop such as `de n à 1`.
        NoStep { from: i64, to: i64 } => Code::NoTurn
            .says(format!(
                "Cette boucle ne ferait aucun tour : de {from} à {to}, il faudrait descendre."
            ))
            .help("Écrivez « pas -1 » avant « Faire » ; si elle ne doit que monter, « pas 1 »."),
        Lookalikes { left: Sample, right: Sample } => Code::NumberAndText
            .says(format!("Bien qu'ils se ressemblent, {left} et {right} ne sont pas égaux."))
            .help(
                "Comparez deux valeurs de la même sorte : retirez les guillemets, ou écrivez VRAI \
                 ou FAUX. Pour que « Lire » donne un texte, déclarez une chaîne.",
            ),
        OtherEmptiness { left: Sample, right: Sample } => Code::OtherEmptiness
            .says(format!("Bien que vides tous les deux, {left} et {right} ne sont pas égaux."))
            .help("Pour savoir s'il n'y a rien dans x, écrivez « EstVide(x) »."),
        OtherRecordType { left: Rc<str>, right: Rc<str> } => Code::OtherRecordType
            .says(format!(
                "Ces enregistrements ont les mêmes champs, mais l'un est de type {} et l'autre \
                 de type {}.",
                quote(&left),
                quote(&right)
            ))
            .help("Comparez leurs champs un à un, ou nommez-les autrement dans l'un des types."),
        ZeroStep => Code::ZeroStep
            .says("Le pas de cette boucle vaut 0 : elle n'avancerait jamais.")
            .help("Choisissez un pas positif pour monter, négatif pour descendre."),
        NegativeSize { low: Option<i64>, last: i64 } => Code::BadSize
            .says(low.map_or(format!("Un tableau ne peut pas avoir {last} cases."), |low| {
                format!("Un tableau ne peut pas aller de l'indice {low} à l'indice {last}.")
            }))
            .help("Vérifiez la valeur de la taille à l'endroit de la déclaration."),
        WrongType { name: String, expected: TypeName, found: Sample } => {
            let help = match (expected.depth, expected.leaf, found.sort) {
                (0, Leaf::Integer | Leaf::Real, Sort::Text) => {
                    "Convertissez le texte avec Entier(x) ou Réel(x), ou changez le type \
                     déclaré."
                }
                (0, Leaf::Text, _) => {
                    "Convertissez la valeur avec Chaîne(x), ou changez le type déclaré."
                }
                (0, Leaf::Character, Sort::Text) => {
                    "Cette place reçoit exactement un caractère ; un texte d'une autre \
                     longueur est une « chaîne »."
                }
                (0, Leaf::Dictionary, Sort::Array) => {
                    "Un dictionnaire vide s'écrit « Dictionnaire() » : « {} » est un tableau."
                }
                (0, Leaf::Record(_), Sort::Record) => {
                    "Cet enregistrement est d'un autre type, même s'il a les mêmes champs."
                }
                (0, Leaf::Record(_), Sort::Pointer) => "La cellule où mène p s'écrit « p^ ».",
                (0, Leaf::Pointer(_), Sort::Record) => {
                    "Un pointeur reçoit sa cellule d'« Allouer(p) » ; « p^ ← … » la remplit."
                }
                (1.., _, Sort::Null) => "Un tableau vide s'écrit « [] ».",
                (.., Sort::Several) => "Déclarez un type par valeur : « : entier, entier ».",
                _ => "Changez la valeur, ou le type déclaré.",
            };
            Code::WrongType
                .says(format!("{} doit être {expected}, mais reçoit {found}.", quote(&name)))
                .help(help)
        },
        WrongLength { name: String, expected: usize, found: usize } => Code::WrongType
            .says(format!(
                "Le tableau {} est déclaré avec {}, mais en reçoit {found}.",
                quote(&name),
                count(expected, "case")
            ))
            .help(
                "Pour que sa taille puisse changer, déclarez-le sans taille : « tableau \
                 d'entiers ».",
            ),
        Argument { signature: &'static str, wanted: Wanted, found: Sample } => Code::BadArgument
            .says(format!(
                "« {} » attend {}, mais reçoit {found}.",
                signature.split('(').next().unwrap_or(signature),
                wanted.row()
            ))
            .help(match (wanted, found.sort) {
                (Wanted::Array, Sort::Null) => "Un tableau vide s'écrit « [] ».".into(),
                (Wanted::Integer, Sort::Real) => {
                    "Pour diviser sans virgule, écrivez « div ».".into()
                }
                (Wanted::Dictionary, Sort::Array) => {
                    "Pour ôter une case, écrivez « t ← t[1..i - 1] + t[i + 1..Longueur(t)] »."
                        .into()
                }
                _ => format!("Vérifiez les arguments et leur ordre : « {signature} »."),
            }),
        EmptyRange { low: Sample, high: Sample } => Code::BadArgument
            .says(format!(
                "« Hasard » ne peut pas tirer un entier de {} à {}.",
                low.text, high.text
            ))
            .help("Donnez la plus petite borne en premier."),
        BadInput { name: String, text: String, expected: TypeName } => {
            let example = match (expected.depth, expected.leaf) {
                (1.., _) => "Un tableau se tape entre crochets : [4, 3, 1].",
                (_, Leaf::Integer) => "Tapez un entier en chiffres, comme 12 ou -3.",
                (_, Leaf::Real) => "Tapez un nombre en chiffres, comme 12 ou 3,5.",
                (_, Leaf::Boolean) => "Tapez VRAI ou FAUX.",
                (_, Leaf::Dictionary) => "Un dictionnaire se tape ainsi : {\"a\" : 1}.",
                (_, Leaf::Record(_)) => {
                    "Un enregistrement se lit champ par champ : « Lire p.x »."
                }
                (_, Leaf::Pointer(_)) => "Un pointeur ne se tape pas. Écrivez « Lire p^ ».",
                _ => "Pour lire un texte plus long, déclarez une « chaîne ».",
            };
            Code::BadInput
                .says(format!(
                    "{} doit être {expected}, mais l'entrée est {}.",
                    quote(&name),
                    quote(&text)
                ))
                .help(example)
        },
        NoMoreInput { name: String } => Code::NoMoreInput
            .says(format!("Il n'y a plus d'entrée à lire pour {}.", quote(&name)))
            .help(
                "Donnez une valeur à chaque variable lue : au clavier, avec --input, ou avec \
                 « //@ cas : 4 ; 5 » pour un test.",
            ),
        LineTooLong => Code::BadInput
            .says(format!(
                "Cette ligne d'entrée dépasse la limite de {}.",
                size(limits::DATA_BYTES)
            ))
            .help("Répartissez les données sur plusieurs lignes."),
        InputNotText => Code::BadInput
            .says("Cette entrée n'est pas du texte, ou son encodage n'est pas reconnu.")
            .help("Enregistrez-la en UTF-8."),
        DataFile { name: String, error: DataError } => data_file(&name, error),
        File(fault: FileFault) => fault.word(),
        Pointer(fault: PointerFault) => fault.word(),
        /// A routine has changed a global variable that a `Pour` is counting with.
        SharedCounter { name: String } => Code::CounterAssigned
            .says(format!(
                "Le compteur {} est une variable globale, et un appel l'a modifié pendant ce tour.",
                quote(&name)
            ))
            .help(format!(
                "Donnez à la fonction appelée sa propre variable : {}.",
                quote(&format!("Variable {name} : entier"))
            )),
        ChangedUnderTwoNames { name: String, routine: Rc<str> } => Code::VarArgument
            .says(format!(
                "{} a changé pendant l'appel de {}, qui en a aussi une copie dans un paramètre \
                 « var » : la recopier effacerait ce changement.",
                quote(&name),
                quote(&routine)
            ))
            .help("Dans cet appel, modifiez soit le paramètre, soit l'original, pas les deux."),
        TooManyCalls { name: Rc<str>, depth: usize } => Code::TooManyCalls
            .says(format!(
                "Trop d'appels en cours : {} est appelée alors que {depth} appels attendent \
                 déjà leur fin, et c'est la limite.",
                quote(&name)
            ))
            .help(
                "Vérifiez que la récursion a un cas d'arrêt, et que chaque appel s'en \
                 rapproche.",
            ),
        /// `depth` counts the calls in progress, unless the stack overflowed before that.
        BrowserStack { depth: Option<usize> } => match depth {
            Some(depth) => Code::TooManyCalls
                .says(format!(
                    "Trop d'appels en cours : {BROWSER_STACK} après {depth} appels emboîtés."
                ))
                .help(format!(
                    "Vérifiez que la récursion a un cas d'arrêt, et que chaque appel s'en \
                     rapproche. Un Chrome ou un Firefox récent, comme la commande « algo », va \
                     jusqu'à {} appels.",
                    grouped(limits::CALLS as u64)
                )),
            None => Code::TooManyCalls
                .says(
                    "La pile de ce navigateur est pleine : trop d'appels sont emboîtés, ou une \
                     expression est trop longue pour lui.",
                )
                .help(
                    "Vérifiez le cas d'arrêt de la récursion, ou coupez l'expression en \
                     plusieurs. La commande « algo » va plus loin.",
                ),
        },
        BrowserMemory => Code::Memory
            .says("Ce navigateur n'a pas assez de mémoire pour ce programme.")
            .help(GROWS),
        ArrayTooLarge => Code::ValueTooLarge
            .says(format!(
                "Ce tableau dépasserait la limite de {} de cases.",
                millions(limits::CELLS as u64)
            ))
            .help("Vérifiez le calcul de sa taille."),
        TextTooLong => Code::ValueTooLarge
            .says(format!(
                "Ce texte dépasserait la limite de {} de caractères.",
                millions(limits::CELLS as u64)
            ))
            .help(GROWS),
        IntegerTooLarge => Code::ValueTooLarge
            .says(format!(
                "Cet entier dépasserait la limite d'{} de chiffres.",
                millions(limits::DIGITS as u64)
            ))
            .help(
                "Si seul un reste vous intéresse, appliquez « mod » à chaque étape du calcul.",
            ),
        TooManyStrokes => Code::ValueTooLarge
            .says(format!(
                "Ce dessin dépasserait la limite de {} traits et points.",
                grouped(limits::STROKES as u64)
            ))
            .help("Prenez moins de points, ou une récursion moins profonde."),
        StrokeTooFar => Code::ValueTooLarge
            .says(format!(
                "Ce dessin sortirait du plan, où une coordonnée ne dépasse pas {:e}.",
                limits::COORDINATE
            ))
            .help(GROWS),
        EmptyWindow => Code::BadArgument
            .says("Dans « Repère », chaque minimum doit être plus petit que son maximum.")
            .help("L'ordre est : Repère(xmin, xmax, ymin, ymax)."),
        UnknownColour { found: Sample, known: Vec<&'static str> } => Code::BadArgument
            .says(format!("Il faut le nom d'une couleur, mais voici {found}."))
            .help(format!("Les couleurs s'écrivent entre guillemets : {}.", list(known))),
        TooManyCellsVisited => Code::ValueTooLarge
            .says(format!(
                "Afficher ou comparer cette valeur dépasserait la limite de {} de cases.",
                millions(limits::CELLS as u64)
            ))
            .help(GROWS),
        ValueTooDeep => Code::Nesting
            .says(format!(
                "Cette valeur a plus de {} niveaux imbriqués : c'est la limite pour \
                 l'afficher ou la comparer.",
                limits::NESTING
            ))
            .help(
                "« t ← [t] » range t dans un nouveau tableau ; pour ajouter une case, écrivez \
                 « t ← t + [x] ».",
            ),
        OutOfMemory => Code::Memory
            .says(format!(
                "Le programme dépasse la limite de {} de mémoire.",
                size(limits::MEMORY_BYTES)
            ))
            .help(GROWS),
        TooLong => Code::TooLong
            .says(
                "Ce programme manipule de si grandes valeurs que cette commande ne l'attend \
                 pas jusqu'au bout.",
            )
            .help("Essayez une entrée plus petite, ou lancez-le seul avec « algo run »."),
        Interrupted { steps: u64 } =>
            Code::Interrupted.says(format!("Interrompu après {steps} pas.")),
    }
}

fn indices(low: i64, length: usize) -> String {
    match length {
        0 => "il n'y en a aucun".into(),
        1 => format!("le seul indice est {low}"),
        _ => format!("les indices vont de {low} à {}", low + length as i64 - 1),
    }
}

fn out_of_range(
    name: &str,
    index: i64,
    low: i64,
    length: usize,
    is_text: bool,
    may_append: bool,
) -> Diagnostic {
    let noun = if is_text { "texte" } else { "tableau" };
    let range = if length == 0 { format!("ce {noun} est vide") } else { indices(low, length) };
    let shown =
        if index == i64::MAX || index == i64::MIN { "demandé".into() } else { index.to_string() };
    let short = shorten(name, 40);
    Code::OutOfRange
        .says(format!("L'indice {shown} n'existe pas dans le {noun} {} : {range}.", quote(name)))
        .help(match index {
            0 if low == 1 && (length > 0 || may_append) => {
                "Ici, les indices commencent à 1. Si votre cours compte à partir de 0, ajoutez la \
                 ligne « //@ indices : 0 » en haut du fichier, ou déclarez « tableau[0..n] »."
                    .into()
            }
            _ if length == 0 && !may_append => {
                format!("Vérifiez que Longueur({short}) n'est pas 0 avant d'y chercher un élément.")
            }
            _ if index < low => {
                format!("Le premier indice est {low} : vérifiez le calcul de l'indice.")
            }
            _ if may_append => format!(
                "Un tableau ne grandit que d'une case à la fois : la prochaine est {short}[{}]. \
                 Pour des indices quelconques, prenez un dictionnaire : « Dictionnaire() ».",
                low + length as i64
            ),
            _ => {
                format!(
                    "Vérifiez les bornes de la boucle ou le calcul de l'indice : \
                     Longueur({short}) vaut {length}."
                )
            }
        })
}

fn integer_wanted(what: &str, found: &Sample) -> Diagnostic {
    Code::IntegerWanted.says(format!("{what} doit être un entier, pas {found}.")).help(match found
        .sort
    {
        Sort::Real => {
            "Pour une division sans virgule, écrivez « div » à la place de « / » ; sinon, \
             arrondissez avec Plancher(x)."
        }
        Sort::Text => {
            "Convertissez le texte avec Entier(x), ou prenez le numéro d'une lettre avec Code(c)."
        }
        Sort::Infinity => "Pour répéter sans borne connue, écrivez une boucle « TantQue ».",
        _ => "Pour la taille d'un tableau, écrivez Longueur(t).",
    })
}

fn operands(sign: &str, left: &Sample, right: &Sample) -> Diagnostic {
    let has = |sort| left.sort == sort || right.sort == sort;
    Code::BadOperation.says(format!("« {sign} » ne s'applique pas entre {left} et {right}.")).help(
        match sign {
            "+" if has(Sort::Array) => {
                "Pour ajouter une case à un tableau, écrivez « t + [x] » ; pour lire une case, « \
                 t[i] »."
            }
            "*" if has(Sort::Array) => {
                "Pour un tableau de n cases égales, écrivez « Tableau(n, valeur) » ; pour lire une \
                 case, « t[i] »."
            }
            _ if has(Sort::Null) => {
                "Vide n'est ni 0, ni un texte : il ne se compare qu'avec = et ≠."
            }
            _ if has(Sort::Pointer) => {
                "La cellule où mène p s'écrit « p^ ». Avant un signe, laissez une espace : \
                 « p^ - 1 »."
            }
            _ if has(Sort::Dictionary) => "Choisissez la valeur d'une clé : « d[clé] ».",
            _ if has(Sort::Array) || has(Sort::Record) => {
                "Choisissez une case, « t[i] », ou un champ, « p.x »."
            }
            _ if has(Sort::Text) => {
                "Un texte n'est pas un nombre. S'il en représente un, comme \"12\", \
                 convertissez-le avec Entier(x) ou Réel(x)."
            }
            _ if has(Sort::Unset) => "Donnez d'abord une valeur à toutes les cases.",
            _ => "VRAI et FAUX ne sont pas des nombres : ils se combinent avec ET, OU et NON.",
        },
    )
}

impl From<PointerFault> for Fault {
    fn from(fault: PointerFault) -> Self {
        Self::Pointer(fault)
    }
}

impl From<FileFault> for Box<Fault> {
    fn from(fault: FileFault) -> Self {
        Box::new(Fault::File(fault))
    }
}

fn data_file(name: &str, error: DataError) -> Diagnostic {
    Code::DataFile.says(format!("Impossible de lire {} : {error}.", quote(name))).help(
        match error {
            DataError::NotInPage => DataError::HOW_TO_ADD,
            _ => {
                "Un programme lit les fichiers de texte placés dans son dossier, ou dans un de ses \
                 sous-dossiers."
            }
        },
    )
}

fn missing_key(name: Option<&str>, key: &Sample, keys: &[String], total: usize) -> Diagnostic {
    let which =
        name.map_or("ce dictionnaire".into(), |name| format!("le dictionnaire {}", quote(name)));
    let others = (total > keys.len()).then(|| count(total - keys.len(), "autre"));
    let test = format!("Si {} dans {} Alors", key.text, shorten(name.unwrap_or("d"), 40));
    let help = if keys.contains(&key.text) && key.sort == Sort::Real {
        "Un arrondi sépare deux réels qui s'affichent pareil. Prenez pour clé un entier.".into()
    } else if key.sort != Sort::Array && keys.first().is_some_and(|key| key.starts_with('[')) {
        "Si la clé est un tableau, elle a ses propres crochets : « d[[i, j]] ».".into()
    } else {
        format!("Vérifiez d'abord qu'elle y est : « {test} ».")
    };
    Code::MissingKey
        .says(format!("La clé {} n'est pas dans {which}.", key.text))
        .note(match keys {
            [] => "Il est vide.".into(),
            [only] => format!("Sa seule clé est {only}."),
            _ => format!("Ses clés sont {}.", list(keys.iter().cloned().chain(others))),
        })
        .help(help)
}
