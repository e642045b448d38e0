//! The codes of errors and warnings. Snapshots and claims hold them, so they never change.

use super::Severity::{self, Error, Note, Warning};
use crate::base::french::{fold, nearest};
use crate::base::table::table;

/// The manual's page on errors, with a `## code` section for each.
const MANUAL: &str = include_str!("../../../docs/erreurs.md");

table! {
    pub enum Code: (&'static str, Severity) {
        UnreadableFile = ("fichier-illisible", Error),
        BinaryFile = ("fichier-binaire", Error),
        FileTooLarge = ("fichier-trop-gros", Error),
        Directive = ("directive", Error),
        Inclusion = ("inclusion", Error),

        Syntax = ("syntaxe", Error),
        UnknownCharacter = ("caractere-inconnu", Error),
        MissingQuote = ("guillemet-manquant", Error),
        UnclosedComment = ("commentaire-ouvert", Error),
        MissingBracket = ("parenthese-manquante", Error),
        UnknownKeyword = ("mot-cle-inconnu", Error),
        MissingComma = ("virgule-manquante", Error),
        DecimalComma = ("virgule-decimale", Error),
        BadRead = ("lecture-invalide", Error),
        ExpressionAlone = ("expression-seule", Error),
        BadAssignment = ("affectation-invalide", Error),
        ChainedComparison = ("comparaisons-enchainees", Error),
        BadFor = ("pour-invalide", Error),
        UnclosedBlock = ("bloc-ouvert", Error),
        StrayCloser = ("fermeture-inattendue", Error),
        Misplaced = ("hors-de-place", Error),
        Braces = ("accolades", Error),
        Pointer = ("pointeur", Error),
        Files = ("fichiers", Error),
        OtherLanguage = ("autre-langage", Error),
        Sentence = ("phrase", Error),
        Nesting = ("imbrication", Error),
        ExpressionTooLong = ("expression-trop-longue", Error),

        UnknownName = ("nom-inconnu", Error),
        OutOfScope = ("variable-hors-de-portee", Error),
        UnknownFunction = ("fonction-inconnue", Error),
        UnknownType = ("type-inconnu", Error),
        Arity = ("nombre-d-arguments", Error),
        ValueCount = ("nombre-de-valeurs", Error),
        AlreadyDefined = ("deja-defini", Error),
        LateDeclaration = ("declaration-tardive", Error),
        ConstantAssigned = ("constante-modifiee", Error),
        VarArgument = ("argument-var", Error),
        Strict = ("mode-strict", Error),
        NoResult = ("sans-resultat", Error),

        NoValue = ("sans-valeur", Error),
        OutOfRange = ("indice-hors-limites", Error),
        MissingKey = ("cle-absente", Error),
        BadKey = ("cle-invalide", Error),
        EmptyArray = ("tableau-vide", Error),
        NoRecord = ("enregistrement-vide", Error),
        NullPointer = ("pointeur-nul", Error),
        FreedCell = ("cellule-liberee", Error),
        EndOfFile = ("fin-de-fichier", Error),
        Assertion = ("affirmation-fausse", Error),
        IntegerWanted = ("entier-attendu", Error),
        DivisionByZero = ("division-par-zero", Error),
        BadOperation = ("operation-impossible", Error),
        NotBoolean = ("condition-non-booleenne", Error),
        WrongType = ("type-incompatible", Error),
        UnknownField = ("champ-inconnu", Error),
        BadArgument = ("argument-invalide", Error),
        NoRealResult = ("calcul-impossible", Error),
        ZeroStep = ("pas-nul", Error),
        BadSize = ("taille-invalide", Error),
        BadInput = ("entree-invalide", Error),
        NoMoreInput = ("entree-epuisee", Error),
        DataFile = ("donnees-illisibles", Error),
        TooManyCalls = ("recursion-trop-profonde", Error),
        ValueTooLarge = ("valeur-trop-grande", Error),
        Memory = ("memoire", Error),
        Budget = ("budget", Error),
        Interrupted = ("interruption", Error),
        TooLong = ("calcul-trop-long", Error),

        Untranslatable = ("traduction-impossible", Error),

        NoTurn = ("boucle-sans-tour", Error),
        CounterAssigned = ("compteur-modifie", Error),
        NumberAndText = ("nombre-et-texte", Error),
        OtherEmptiness = ("vides-differents", Error),
        OtherRecordType = ("types-differents", Error),
        Twins = ("noms-jumeaux", Error),
        DivisionAsComment = ("division-en-commentaire", Error),
        AmbiguousArrow = ("fleche-ambigue", Error),
        AmbiguousComma = ("virgule-ambigue", Error),
        AmbiguousFunction = ("fonction-ambigue", Error),
        ElseWithCondition = ("sinon-avec-condition", Error),
        IgnoredDirective = ("directive-ignoree", Error),
        OtherFirstIndex = ("indices-differents", Error),
        MisleadingIndentation = ("indentation-trompeuse", Error),
        DoubtfulCase = ("cas-douteux", Error),
        DoubtfulSigns = ("signes-trompeurs", Error),
        DoubtfulName = ("nom-douteux", Error),

        LostCopy = ("copie-perdue", Warning),
        LostCells = ("cellules-perdues", Warning),
        NotTheMainVariable = ("variable-locale", Warning),
        RepeatedCase = ("cas-repete", Warning),
        NothingToShow = ("variable-absente", Warning),
        CloseReals = ("reels-proches", Warning),
        Truncated = ("reel-tronque", Warning),
        FunctionToCome = ("fonction-a-venir", Warning),
        Encoding = ("encodage-douteux", Warning),
        ImpliedCloser = ("fermeture-implicite", Warning),
        Forecast = ("erreur-a-prevoir", Warning),

        Notation = ("notation-reconnue", Note),
    }
}

impl Code {
    pub fn name(self) -> &'static str {
        self.row().0
    }

    pub fn severity(self) -> Severity {
        self.row().1
    }

    /// The code of that name, whatever its case and accents.
    pub fn named(name: &str) -> Option<Self> {
        let name = fold(name.trim());
        Self::ALL.iter().copied().find(|code| code.name() == name)
    }

    pub fn nearest(name: &str) -> Option<&'static str> {
        let names = || Self::ALL.iter().map(|code| code.name());
        let part = fold(name);
        nearest(name, names())
            .or_else(|| names().find(|code| part.len() > 3 && code.contains(&part)))
    }

    /// The first line of its section of the manual.
    pub fn summary(self) -> &'static str {
        self.section().lines().next().unwrap_or_default()
    }

    /// Its section of the manual as plain text, each example indented once `paint` has coloured it.
    /// With `is_to_be_wrapped`, each paragraph is one line.
    pub fn explanation(self, is_to_be_wrapped: bool, paint: impl Fn(&str) -> String) -> String {
        // Fences alternate prose and code.
        let part = |(index, part): (usize, &str)| match part.split_once('\n') {
            Some((_, code)) if index % 2 == 1 => {
                format!("\n{}\n", textwrap::indent(&paint(code), "    "))
            }
            _ if is_to_be_wrapped => {
                let paragraphs = part.trim_matches('\n').split("\n\n");
                Vec::from_iter(paragraphs.map(|lines| lines.replace('\n', " "))).join("\n\n") + "\n"
            }
            _ => format!("{}\n", part.trim_matches('\n')),
        };
        self.section().split("```").enumerate().map(part).collect::<String>().trim_end().into()
    }

    fn section(self) -> &'static str {
        let section =
            MANUAL.split("\n## ").find(|section| section.lines().next() == Some(self.name()));
        section.map_or("", |section| section[self.name().len()..].trim())
    }
}
