//! The built-in functions, in one table that feeds the resolver, the help and the completion.

mod arguments;
mod chance;
mod data;
mod inverses;
mod numbers;
mod sequences;
mod structures;
mod texts;

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::sync::LazyLock;

pub use chance::Chance;
pub use data::DataFiles;

use self::arguments::Arguments;
use crate::base::diagnostic::Fallible;
use crate::base::french::fold;
use crate::value::Value;

pub struct Builtin {
    /// How to call it, in the course's spelling.
    pub signature: &'static str,
    pub summary: &'static str,
    /// Other names, apart by spaces, without case or accents.
    aliases: &'static str,
    arity: RangeInclusive<usize>,
    pub nature: Nature,
    /// Whether the program's variables and record types hide it. A new built-in takes no name away.
    yields: bool,
    run: fn(&mut Arguments) -> Fallible<Value>,
}

/// What the compiler needs to know of a built-in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nature {
    /// The same arguments give the same result.
    Plain,
    /// Plain too, and so common that the evaluator has a node for it.
    Length,
    /// Plain too, and it makes its result out of an argument that nothing else holds.
    Reusing,
    /// It is written without brackets.
    Constant,
    Random,
    /// It reads a file, once for the whole run.
    Reading,
    /// It changes the place that it is given. Calling it only checks its arguments and gives its
    /// result, if it has one: the evaluator then makes the change.
    Changing(Change),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Push,
    RemoveLast,
    RemoveFirst,
    RemoveKey,
    Swap,
}

impl Change {
    /// How many of the first arguments are places.
    pub fn places(self) -> usize {
        if self == Self::Swap { 2 } else { 1 }
    }

    pub fn gives_result(self) -> bool {
        matches!(self, Self::RemoveLast | Self::RemoveFirst)
    }
}

/// What a built-in may use beyond its arguments.
pub struct Context<'r> {
    pub first_index: i64,
    pub chance: &'r mut Chance,
    pub data: &'r DataFiles,
}

const fn builtin(
    signature: &'static str,
    aliases: &'static str,
    arity: RangeInclusive<usize>,
    run: fn(&mut Arguments) -> Fallible<Value>,
    summary: &'static str,
) -> Builtin {
    Builtin { signature, summary, aliases, arity, nature: Nature::Plain, yields: false, run }
}

#[rustfmt::skip]
pub static ALL: &[Builtin] = &[
    builtin("Longueur(t)", "taille long len", 1..=1, sequences::length,
        "le nombre de cases, de caractères ou de clés")
        .being(Nature::Length),
    builtin("Tableau(n, valeur)", "", 2..=2, sequences::filled,
        "un tableau de n cases qui contiennent cette valeur"),
    builtin("SousTableau(t, début, longueur)", "", 3..=3, sequences::sub_array,
        "une copie d'une partie du tableau")
        .being(Nature::Reusing),
    builtin("Position(x, t)", "", 2..=2, sequences::position,
        "l'indice du premier x dans un tableau ou un texte, 0 s'il n'y est pas"),
    builtin("Abs(x)", "", 1..=1, numbers::absolute,
        "la valeur absolue"),
    builtin("Min(a, b)", "", 1..=usize::MAX, numbers::minimum,
        "la plus petite des valeurs, ou des cases d'un tableau"),
    builtin("Max(a, b)", "", 1..=usize::MAX, numbers::maximum,
        "la plus grande des valeurs, ou des cases d'un tableau"),
    builtin("Racine(x)", "sqrt racinecarree", 1..=1, inverses::square_root,
        "la racine carrée"),
    builtin("Puissance(x, n)", "", 2..=2, numbers::power,
        "x ^ n"),
    builtin("Plancher(x)", "ent partieentiere floor", 1..=1, |x| numbers::to_integer(x, f64::floor),
        "l'entier juste en dessous"),
    builtin("Plafond(x)", "ceil", 1..=1, |x| numbers::to_integer(x, f64::ceil),
        "l'entier juste au-dessus"),
    builtin("Arrondi(x, chiffres)", "arrondir", 1..=2, numbers::round,
        "l'arrondi le plus proche ; sans « chiffres », un entier"),
    builtin("Exp(x)", "", 1..=1, |x| Value::real(libm::exp(x.real(0)?)),
        "l'exponentielle"),
    builtin("Ln(x)", "", 1..=1, inverses::ln,
        "le logarithme népérien"),
    builtin("Log2(x)", "", 1..=1, inverses::log2,
        "le logarithme en base 2"),
    builtin("Log10(x)", "", 1..=1, inverses::log10,
        "le logarithme en base 10"),
    builtin("Sin(x)", "", 1..=1, |x| Value::real(libm::sin(x.real(0)?)),
        "le sinus d'un angle en radians"),
    builtin("Cos(x)", "", 1..=1, |x| Value::real(libm::cos(x.real(0)?)),
        "le cosinus d'un angle en radians"),
    builtin("Tan(x)", "", 1..=1, |x| Value::real(libm::tan(x.real(0)?)),
        "la tangente d'un angle en radians"),
    builtin("Pi", "π", 0..=0, |_| Value::real(std::f64::consts::PI),
        "le nombre π")
        .being(Nature::Constant),
    builtin("SousChaîne(s, début, longueur)", "mid", 3..=3, sequences::sub_text,
        "une partie du texte")
        .being(Nature::Reusing),
    builtin("Majuscule(s)", "majuscules", 1..=1,
        |s| texts::convert(s, str::to_uppercase, char::to_ascii_uppercase),
        "le texte en majuscules"),
    builtin("Minuscule(s)", "minuscules", 1..=1,
        |s| texts::convert(s, str::to_lowercase, char::to_ascii_lowercase),
        "le texte en minuscules"),
    builtin("SansAccents(s)", "sansaccent", 1..=1, texts::without_accents,
        "le texte sans accents ni cédilles"),
    builtin("Code(c)", "ord", 1..=1, texts::code,
        "le numéro Unicode d'un caractère"),
    builtin("Caractère(n)", "chr", 1..=1, texts::character,
        "le caractère qui porte ce numéro"),
    builtin("Aligner(x, largeur)", "", 2..=2, texts::align,
        "x précédé d'espaces, ou suivi d'espaces si la largeur est négative"),
    builtin("Entier(x)", "", 1..=1, numbers::integer,
        "un nombre ou un texte converti en entier, sans sa partie décimale"),
    builtin("Réel(x)", "", 1..=1, numbers::real,
        "un nombre ou un texte converti en réel"),
    builtin("Chaîne(x, décimales)", "", 1..=2, numbers::text,
        "une valeur convertie en texte ; « décimales » est facultatif"),
    builtin("Hasard(a, b)", "alea aleatoire", 0..=2, chance::draw,
        "un entier de a à b inclus ; sans argument, un réel entre 0 et 1")
        .being(Nature::Random),
    builtin("Lignes(fichier)", "", 1..=1, data::lines,
        "les lignes non vides d'un fichier du dossier du programme")
        .being(Nature::Reading),
    builtin("Découper(s, séparateur)", "", 2..=2, texts::split,
        "le tableau des morceaux du texte, entre les séparateurs")
        .yielding(),
    builtin("Dictionnaire()", "", 0..=0, structures::dictionary,
        "un dictionnaire sans aucune clé")
        .yielding(),
    builtin("Supprimer(d, clé)", "", 2..=2, structures::can_remove,
        "retire la clé et sa valeur du dictionnaire")
        .changing(Change::RemoveKey),
    builtin("Ajouter(t, x)", "", 2..=2, structures::can_grow,
        "ajoute x à la fin du tableau")
        .changing(Change::Push),
    builtin("Empiler(p, x)", "", 2..=2, structures::can_grow,
        "pose x au sommet de la pile, c'est-à-dire à la fin du tableau")
        .changing(Change::Push),
    builtin("Dépiler(p)", "", 1..=1, structures::last,
        "retire le sommet de la pile, et le donne")
        .changing(Change::RemoveLast),
    builtin("Sommet(p)", "", 1..=1, structures::last,
        "le sommet de la pile, sans le retirer")
        .yielding(),
    builtin("Enfiler(f, x)", "", 2..=2, structures::can_grow,
        "met x au bout de la file, c'est-à-dire à la fin du tableau")
        .changing(Change::Push),
    builtin("Défiler(f)", "", 1..=1, structures::first,
        "retire le premier de la file, et le donne")
        .changing(Change::RemoveFirst),
    builtin("EstVide(t)", "", 1..=1, structures::is_empty,
        "VRAI pour un tableau, un texte ou un dictionnaire sans rien dedans, et pour Vide")
        .yielding(),
    builtin("Échanger(a, b)", "", 2..=2, |_| Ok(Value::Unset),
        "échange les valeurs de deux variables, cases ou champs")
        .changing(Change::Swap),
];

// What some forms of the language call. These have no name of their own.
pub static RESIZE: Builtin =
    builtin("Redim t(n)", "", 2..=usize::MAX, sequences::resize, "").being(Nature::Reusing);
pub static CONTAINS: Builtin = builtin("x dans t", "", 2..=2, sequences::contains, "");
pub static SLICE: Builtin =
    builtin("t[a..b]", "", 3..=3, sequences::slice, "").being(Nature::Reusing);
pub static DICTIONARY: Builtin =
    builtin("{clé : valeur}", "", 2..=usize::MAX, structures::dictionary, "");
/// The evaluator gathers its values itself.
pub static SEVERAL: Builtin =
    builtin("Retourner a, b", "", 2..=usize::MAX, |_| Ok(Value::Unset), "");

/// Other courses' names, which a variable of the program hides.
#[rustfmt::skip]
const BORROWED: &[(&str, &str)] = &[
    ("Longueur", "length lg nbcar"),
    ("SousChaîne", "extraire"),
    ("Position", "pos"),
    ("Puissance", "pow"),
    ("Racine", "raccarree racinecarre rac"),
    ("Arrondi", "round algoboxarrondir"),
    ("Abs", "valeurabsolue absolu"),
    ("Hasard", "random algoboxaleaent"),
    ("Majuscule", "majus"),
    ("Code", "asc"),
    ("Caractère", "car"),
    ("Entier", "enentier tronquer"),
    ("Réel", "enreel"),
    ("Chaîne", "enchaine convch"),
];

static CONCATENATE: Builtin =
    builtin("Concat(a, b)", "", 2..=usize::MAX, texts::concatenate, "").being(Nature::Reusing);

/// The built-in of that name, if the program's own names hide it.
pub fn borrowed(name: &str) -> Option<&'static Builtin> {
    if let Some(builtin) = listed(name) {
        return builtin.yields.then_some(builtin);
    }
    let name = fold(name).replace('_', "");
    let own = BORROWED.iter().find(|(_, others)| others.split(' ').any(|other| other == name));
    match own {
        Some((own, _)) => find(own),
        None => matches!(&*name, "concat" | "concatener").then_some(&CONCATENATE),
    }
}

/// The built-in of that name, borrowed or not.
pub fn any(name: &str) -> Option<&'static Builtin> {
    find(name).or_else(|| borrowed(name))
}

/// The other names of the built-ins, without case or accents.
pub fn aliases() -> impl Iterator<Item = &'static str> {
    ALL.iter().flat_map(|builtin| builtin.aliases.split_whitespace())
}

/// For a name that is known to be in the table.
pub fn named(name: &str) -> &'static Builtin {
    listed(name).expect("the table has that built-in")
}

/// The built-in of that name, unless it is [`borrowed`].
pub fn find(name: &str) -> Option<&'static Builtin> {
    listed(name).filter(|builtin| !builtin.yields)
}

/// The one of [`ALL`] that has that name, whatever its case, accents and `_`.
pub fn listed(name: &str) -> Option<&'static Builtin> {
    static BY_NAME: LazyLock<HashMap<String, &Builtin>> = LazyLock::new(|| {
        ALL.iter()
            .flat_map(|builtin| builtin.spellings().map(move |spelling| (spelling, builtin)))
            .collect()
    });
    BY_NAME.get(&fold(name).replace('_', "")).copied()
}

impl Builtin {
    const fn being(self, nature: Nature) -> Self {
        Self { nature, ..self }
    }

    const fn yielding(self) -> Self {
        Self { yields: true, ..self }
    }

    const fn changing(self, change: Change) -> Self {
        self.yielding().being(Nature::Changing(change))
    }

    pub fn change(&self) -> Option<Change> {
        if let Nature::Changing(change) = self.nature { Some(change) } else { None }
    }

    pub fn name(&self) -> &'static str {
        self.signature.split('(').next().unwrap_or(self.signature)
    }

    /// All its names, without case or accents.
    fn spellings(&self) -> impl Iterator<Item = String> {
        self.aliases.split_whitespace().map(str::to_owned).chain([fold(self.name())])
    }

    pub fn accepts(&self, arguments: usize) -> bool {
        // The two bounds of `Hasard` come together.
        self.arity.contains(&arguments) && !(arguments == 1 && self.nature == Nature::Random)
    }

    pub fn call(&'static self, values: &mut [Value], context: Context) -> Fallible<Value> {
        (self.run)(&mut Arguments { builtin: self, values, context })
    }
}

impl std::fmt::Debug for Builtin {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(self.name())
    }
}
