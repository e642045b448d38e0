//! The built-in functions, in one table that feeds the resolver, the help and the completion.

mod algobox;
mod arguments;
mod chance;
mod data;
mod drawing;
mod inverses;
mod numbers;
mod sequences;
mod structures;
mod texts;

use std::cmp::Ordering;
use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::sync::LazyLock;

pub use chance::Chance;
pub use data::DataFiles;

use self::arguments::Arguments;
use crate::base::diagnostic::Fallible;
use crate::base::french::fold;
use crate::base::table::table;
use crate::value::Value;
use crate::value::canvas::Canvas;
use crate::value::files::RunFiles;

/// What the compiler needs to know of a built-in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nature {
    /// Its result only depends on its arguments, or for `Lignes` on a file.
    Plain,
    /// It is plain, and makes its result out of an argument that nothing else holds.
    Reusing,
    /// It is written without brackets.
    Constant,
    Random,
    /// It changes the place that it is given. Calling it only checks its arguments and gives its
    /// result, if it has one: the evaluator then makes the change.
    Changing(Change),
    /// It draws, and gives no result.
    Drawing,
    /// It acts on a cell or on a file, which the evaluator does itself.
    Shared,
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
    pub files: &'r RunFiles,
    pub canvas: &'r mut Canvas,
}

pub struct Row {
    signature: &'static str,
    /// Its other names, apart by spaces, without case or accents.
    aliases: &'static str,
    arity: RangeInclusive<usize>,
    run: fn(&mut Arguments) -> Fallible<Value>,
    summary: &'static str,
    nature: Nature,
    /// Whether only a notation gives it its name.
    is_apart: bool,
}

const fn row(
    signature: &'static str,
    aliases: &'static str,
    arity: RangeInclusive<usize>,
    run: fn(&mut Arguments) -> Fallible<Value>,
    summary: &'static str,
) -> Row {
    Row { signature, aliases, arity, run, summary, nature: Nature::Plain, is_apart: false }
}

const fn apart(
    signature: &'static str,
    arity: RangeInclusive<usize>,
    run: fn(&mut Arguments) -> Fallible<Value>,
) -> Row {
    Row { is_apart: true, ..row(signature, "", arity, run, "") }
}

const fn shared(
    signature: &'static str,
    aliases: &'static str,
    arity: RangeInclusive<usize>,
    summary: &'static str,
) -> Row {
    row(signature, aliases, arity, |_| Ok(Value::Unset), summary).being(Nature::Shared)
}

impl Row {
    const fn being(self, nature: Nature) -> Self {
        Self { nature, ..self }
    }
}

table! {
    pub enum Builtin: Row {
        Length = row("Longueur(t)", "taille long len length lg nbcar", 1..=1, sequences::length,
            "le nombre de cases, de caractères ou de clés"),
        Array = row("Tableau(n, valeur)", "", 2..=2, sequences::filled,
            "un tableau de n cases qui contiennent cette valeur"),
        SubArray = row("SousTableau(t, début, longueur)", "", 3..=3, sequences::sub_array,
            "une copie d'une partie du tableau")
            .being(Nature::Reusing),
        Position = row("Position(x, t)", "pos", 2..=2, sequences::position,
            "l'indice du premier x dans un tableau ou un texte, 0 s'il n'y est pas"),
        Abs = row("Abs(x)", "valeurabsolue absolu", 1..=1, numbers::absolute,
            "la valeur absolue"),
        Min = row("Min(a, b)", "", 1..=usize::MAX, |x| numbers::extreme(x, Ordering::Less),
            "la plus petite des valeurs, ou des cases d'un tableau"),
        Max = row("Max(a, b)", "", 1..=usize::MAX, |x| numbers::extreme(x, Ordering::Greater),
            "la plus grande des valeurs, ou des cases d'un tableau"),
        SquareRoot = row("Racine(x)", "sqrt racinecarree raccarree racinecarre rac", 1..=1,
            inverses::square_root,
            "la racine carrée"),
        Power = row("Puissance(x, n)", "pow", 2..=2, numbers::power,
            "x ^ n"),
        Floor = row("Plancher(x)", "ent partieentiere floor", 1..=1,
            |x| numbers::to_integer(x, f64::floor),
            "l'entier juste en dessous"),
        Ceiling = row("Plafond(x)", "ceil", 1..=1, |x| numbers::to_integer(x, f64::ceil),
            "l'entier juste au-dessus"),
        Round = row("Arrondi(x, chiffres)", "arrondir round algoboxarrondir", 1..=2, numbers::round,
            "l'arrondi le plus proche ; sans « chiffres », un entier"),
        Exp = row("Exp(x)", "", 1..=1, |x| Value::real(libm::exp(x.real(0)?)),
            "l'exponentielle"),
        Ln = row("Ln(x)", "", 1..=1, inverses::ln,
            "le logarithme népérien"),
        Log2 = row("Log2(x)", "", 1..=1, |x| inverses::in_base(x, 2, libm::log2),
            "le logarithme en base 2"),
        Log10 = row("Log10(x)", "", 1..=1, |x| inverses::in_base(x, 10, libm::log10),
            "le logarithme en base 10"),
        Sin = row("Sin(x)", "", 1..=1, |x| Value::real(libm::sin(x.real(0)?)),
            "le sinus d'un angle en radians"),
        Cos = row("Cos(x)", "", 1..=1, |x| Value::real(libm::cos(x.real(0)?)),
            "le cosinus d'un angle en radians"),
        Tan = row("Tan(x)", "", 1..=1, |x| Value::real(libm::tan(x.real(0)?)),
            "la tangente d'un angle en radians"),
        Pi = row("Pi", "π", 0..=0, |_| Value::real(std::f64::consts::PI),
            "le nombre π")
            .being(Nature::Constant),
        SubText = row("SousChaîne(s, début, longueur)", "mid extraire", 3..=3, sequences::sub_text,
            "une partie du texte")
            .being(Nature::Reusing),
        Uppercase = row("Majuscule(s)", "majuscules majus", 1..=1,
            |s| texts::convert(s, str::to_uppercase, char::to_ascii_uppercase),
            "le texte en majuscules"),
        Lowercase = row("Minuscule(s)", "minuscules", 1..=1,
            |s| texts::convert(s, str::to_lowercase, char::to_ascii_lowercase),
            "le texte en minuscules"),
        WithoutAccents = row("SansAccents(s)", "sansaccent", 1..=1, texts::without_accents,
            "le texte sans accents ni cédilles"),
        CodePoint = row("Code(c)", "ord asc", 1..=1, texts::code,
            "le numéro Unicode d'un caractère"),
        Character = row("Caractère(n)", "chr car", 1..=1, texts::character,
            "le caractère qui porte ce numéro"),
        Align = row("Aligner(x, largeur)", "", 2..=2, texts::align,
            "x précédé d'espaces, ou suivi d'espaces si la largeur est négative"),
        ToInteger = row("Entier(x)", "enentier tronquer", 1..=1, numbers::integer,
            "un nombre ou un texte converti en entier, sans sa partie décimale"),
        ToReal = row("Réel(x)", "enreel", 1..=1, numbers::real,
            "un nombre ou un texte converti en réel"),
        ToText = row("Chaîne(x, décimales)", "enchaine convch", 1..=2, numbers::text,
            "une valeur convertie en texte ; « décimales » est facultatif"),
        Random = row("Hasard(a, b)", "alea aleatoire random algoboxaleaent", 0..=2, chance::draw,
            "un entier de a à b inclus ; sans argument, un réel entre 0 et 1")
            .being(Nature::Random),
        Lines = row("Lignes(fichier)", "", 1..=1, data::lines,
            "les lignes non vides d'un fichier du dossier du programme"),
        Split = row("Découper(s, séparateur)", "", 2..=2, texts::split,
            "le tableau des morceaux du texte, entre les séparateurs"),
        Dictionary = row("Dictionnaire()", "", 0..=0, structures::dictionary,
            "un dictionnaire sans aucune clé"),
        Remove = row("Supprimer(d, clé)", "", 2..=2, structures::can_remove,
            "retire la clé et sa valeur du dictionnaire")
            .being(Nature::Changing(Change::RemoveKey)),
        Append = row("Ajouter(t, x)", "", 2..=2, structures::can_grow,
            "ajoute x à la fin du tableau")
            .being(Nature::Changing(Change::Push)),
        Push = row("Empiler(p, x)", "", 2..=2, structures::can_grow,
            "pose x au sommet de la pile, c'est-à-dire à la fin du tableau")
            .being(Nature::Changing(Change::Push)),
        Pop = row("Dépiler(p)", "", 1..=1, |p| structures::end(p, <[_]>::last),
            "retire le sommet de la pile, et le donne")
            .being(Nature::Changing(Change::RemoveLast)),
        Top = row("Sommet(p)", "", 1..=1, |p| structures::end(p, <[_]>::last),
            "le sommet de la pile, sans le retirer"),
        Enqueue = row("Enfiler(f, x)", "", 2..=2, structures::can_grow,
            "met x au bout de la file, c'est-à-dire à la fin du tableau")
            .being(Nature::Changing(Change::Push)),
        Dequeue = row("Défiler(f)", "", 1..=1, |f| structures::end(f, <[_]>::first),
            "retire le premier de la file, et le donne")
            .being(Nature::Changing(Change::RemoveFirst)),
        IsEmpty = row("EstVide(t)", "", 1..=1, structures::is_empty,
            "VRAI pour un tableau, un texte ou un dictionnaire sans rien dedans, et pour Vide"),
        Swap = row("Échanger(a, b)", "", 2..=2, |_| Ok(Value::Unset),
            "échange les valeurs de deux variables, cases ou champs")
            .being(Nature::Changing(Change::Swap)),
        Forward = row("Avancer(distance)", "", 1..=1, drawing::advance,
            "fait avancer la tortue, qui trace un trait si son crayon est baissé")
            .being(Nature::Drawing),
        Backward = row("Reculer(distance)", "", 1..=1, drawing::advance,
            "fait reculer la tortue, sans la tourner")
            .being(Nature::Drawing),
        TurnLeft = row("TournerGauche(degrés)", "tourneragauche", 1..=1, drawing::turn,
            "tourne la tortue vers sa gauche")
            .being(Nature::Drawing),
        TurnRight = row("TournerDroite(degrés)", "tourneradroite", 1..=1,
            drawing::turn,
            "tourne la tortue vers sa droite")
            .being(Nature::Drawing),
        PenUp = row("LeverCrayon()", "leverlecrayon", 0..=0, drawing::move_pen,
            "la tortue se déplacera sans tracer")
            .being(Nature::Drawing),
        PenDown = row("BaisserCrayon()", "baisserlecrayon", 0..=0, drawing::move_pen,
            "la tortue tracera de nouveau")
            .being(Nature::Drawing),
        SetColour = row("Couleur(nom)", "", 1..=1, drawing::set_colour,
            "choisit la couleur des prochains tracés, comme \"rouge\"")
            .being(Nature::Drawing),
        PlotPoint = row("TracerPoint(x, y, couleur)", "", 2..=3, drawing::plot,
            "place un point dans un repère ; « couleur » est facultative")
            .being(Nature::Drawing),
        PlotSegment = row("TracerSegment(x1, y1, x2, y2, couleur)", "", 4..=5, drawing::plot,
            "relie deux points d'un repère ; « couleur » est facultative")
            .being(Nature::Drawing),
        SetWindow = row("Repère(xmin, xmax, ymin, ymax)", "", 4..=4, drawing::set_window,
            "choisit la partie du plan qui est montrée ; sinon, c'est tout le dessin")
            .being(Nature::Drawing),
        EraseDrawing = row("EffacerDessin()", "effacergraphique", 0..=0, drawing::erase,
            "efface tout ce qui est tracé, sans déplacer la tortue")
            .being(Nature::Drawing),
        Allocate = shared("Allouer(p)", "nouveau new", 1..=1,
            "crée une cellule, et y fait mener le pointeur p"),
        Free = shared("Libérer(p)", "desallouer disposer dispose", 1..=1,
            "détruit la cellule où mène le pointeur p"),
        Open = shared("Ouvrir(nom, f, mode)", "ouvrirfichier", 3..=3,
            "ouvre un fichier pour le lire (\"r\"), le remplacer (\"w\") ou le prolonger (\"a\")"),
        ReadLine = shared("Lire_ligne(f, ligne)", "lirefichier", 2..=2,
            "lit la prochaine ligne d'un fichier de texte"),
        AtEnd = shared("Fin_fichier(f)", "eof fdf findefichier", 1..=1,
            "VRAI s'il n'y a plus rien à lire dans le fichier"),
        Close = shared("Fermer(f)", "fermerfichier", 1..=1,
            "ferme le fichier"),
        // A row without a summary is left out of the help and of the completion.
        Concatenate = row("Concat(a, b)", "concatener", 2..=usize::MAX, texts::concatenate, "")
            .being(Nature::Reusing),
        WriteLine = shared("ÉcrireFichier(f, x)", "", 2..=usize::MAX, ""),
        // Tunisia's.
        Between = apart("Sous_chaine(ch, début, fin)", 3..=3, sequences::between),
        Erase = apart("Effacer(ch, début, fin)", 3..=3, sequences::erase),
        IsNumber = apart("Estnum(ch)", 1..=1, numbers::is_number),
        Number = apart("Valeur(ch)", 1..=1, |x| numbers::convertible(x)),
        // AlgoBox's.
        RoundHalfUp = apart("round(x)", 1..=2, algobox::round),
        ArcCos = apart("acos(x)", 1..=1, |x| Value::real(libm::acos(x.real(0)?))),
        ArcSin = apart("asin(x)", 1..=1, |x| Value::real(libm::asin(x.real(0)?))),
        ArcTan = apart("atan(x)", 1..=1, |x| Value::real(libm::atan(x.real(0)?))),
        Factorial = apart("ALGOBOX_FACTORIELLE(n)", 1..=1, algobox::factorial),
        Binomial = apart("ALGOBOX_COEFF_BINOMIAL(n, p)", 2..=2, algobox::binomial),
        ListSum = apart("ALGOBOX_SOMME(liste, premier, dernier)", 3..=3, algobox::of_list),
        ListMean = apart("ALGOBOX_MOYENNE(liste, premier, dernier)", 3..=3, algobox::of_list),
        ListMin = apart("ALGOBOX_MINIMUM(liste, premier, dernier)", 3..=3, algobox::of_list),
        ListMax = apart("ALGOBOX_MAXIMUM(liste, premier, dernier)", 3..=3, algobox::of_list),
        SignedRemainder = apart("a % b", 2..=2, algobox::remainder),
        Assigned = apart("x PREND_LA_VALEUR valeur", 1..=1, algobox::assigned),
        // These are forms of the language, whose signature spells no name.
        Resize = row("Redim t(n)", "", 2..=usize::MAX,
            sequences::resize, "").being(Nature::Reusing),
        Contains = row("x dans t", "", 2..=2, sequences::contains, ""),
        Within = row("x ∈ [a..b]", "", 3..=usize::MAX, sequences::within, ""),
        Slice = row("t[a..b]", "", 3..=3, sequences::slice, "").being(Nature::Reusing),
        Entries = row("{clé : valeur}", "", 2..=usize::MAX, structures::dictionary, ""),
        ReadFile = shared("Lire f, x", "", 1..=1, ""),
        WriteFile = shared("Écrire f, x", "", 1..=usize::MAX, ""),
        // The evaluator gathers these values itself.
        Several = row("Retourner a, b", "", 2..=usize::MAX, |_| Ok(Value::Unset), ""),
    }
}

impl Builtin {
    /// The built-ins that the help lists.
    pub fn listed() -> impl Iterator<Item = Self> + Clone {
        Self::ALL.iter().copied().filter(|builtin| !builtin.summary().is_empty())
    }

    /// The built-in of that name, whatever its case, accents and `_`.
    pub fn named(name: &str) -> Option<Self> {
        static BY_NAME: LazyLock<HashMap<String, Builtin>> = LazyLock::new(|| {
            let names = |it: Builtin| {
                it.aliases().map(str::to_owned).chain([fold(it.name()).replace('_', "")])
            };
            Builtin::ALL
                .iter()
                .filter(|it| !it.row().is_apart)
                .flat_map(|&it| names(it).map(move |name| (name, it)))
                .collect()
        });
        BY_NAME.get(&fold(name).replace('_', "")).copied()
    }

    /// How to call it, in the course's spelling.
    pub fn signature(self) -> &'static str {
        self.row().signature
    }

    pub fn summary(self) -> &'static str {
        self.row().summary
    }

    #[inline(always)]
    pub fn nature(self) -> Nature {
        self.row().nature
    }

    pub fn change(self) -> Option<Change> {
        if let Nature::Changing(change) = self.nature() { Some(change) } else { None }
    }

    /// Whether a call of it is a whole statement.
    pub fn acts(self) -> bool {
        matches!(self.nature(), Nature::Changing(_) | Nature::Drawing | Nature::Shared)
            && self != Self::AtEnd
    }

    pub fn name(self) -> &'static str {
        self.signature().split('(').next().unwrap_or_default()
    }

    pub fn aliases(self) -> impl Iterator<Item = &'static str> + Clone {
        self.row().aliases.split_whitespace()
    }

    pub fn accepts(self, arguments: usize) -> bool {
        // The two bounds of `Hasard` come together.
        self.row().arity.contains(&arguments) && (self, arguments) != (Self::Random, 1)
    }

    #[inline(always)]
    pub fn call(self, values: &mut [Value], context: Context) -> Fallible<Value> {
        (self.row().run)(&mut Arguments { builtin: self, values, context })
    }
}
