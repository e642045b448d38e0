//! The codes of errors and warnings. Snapshots and claims hold them, so they never change.

use super::Severity;
use crate::base::french::{fold, nearest};

/// The manual's page on errors, with a `## code` section for each.
const MANUAL: &str = include_str!("../../../docs/erreurs.md");

macro_rules! codes {
    ($($severity:ident { $($variant:ident = $name:literal,)* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Code {
            $($($variant,)*)*
        }

        impl Code {
            pub const ALL: &[Self] = &[$($(Self::$variant,)*)*];

            pub fn name(self) -> &'static str {
                match self {
                    $($(Self::$variant => $name,)*)*
                }
            }

            pub fn severity(self) -> Severity {
                match self {
                    $($(Self::$variant)|* => Severity::$severity,)*
                }
            }
        }
    };
}

codes! {
    Error {
        UnreadableFile = "fichier-illisible",
        BinaryFile = "fichier-binaire",
        FileTooLarge = "fichier-trop-gros",
        Directive = "directive",
        Inclusion = "inclusion",

        Syntax = "syntaxe",
        UnknownCharacter = "caractere-inconnu",
        MissingQuote = "guillemet-manquant",
        UnclosedComment = "commentaire-ouvert",
        MissingBracket = "parenthese-manquante",
        UnknownKeyword = "mot-cle-inconnu",
        MissingComma = "virgule-manquante",
        DecimalComma = "virgule-decimale",
        BadRead = "lecture-invalide",
        ExpressionAlone = "expression-seule",
        BadAssignment = "affectation-invalide",
        ChainedComparison = "comparaisons-enchainees",
        BadFor = "pour-invalide",
        UnclosedBlock = "bloc-ouvert",
        StrayCloser = "fermeture-inattendue",
        Misplaced = "hors-de-place",
        Braces = "accolades",
        Pointer = "pointeur",
        Files = "fichiers",
        OtherLanguage = "autre-langage",
        Sentence = "phrase",
        Nesting = "imbrication",
        ExpressionTooLong = "expression-trop-longue",

        UnknownName = "nom-inconnu",
        OutOfScope = "variable-hors-de-portee",
        UnknownFunction = "fonction-inconnue",
        UnknownType = "type-inconnu",
        Arity = "nombre-d-arguments",
        ValueCount = "nombre-de-valeurs",
        AlreadyDefined = "deja-defini",
        LateDeclaration = "declaration-tardive",
        ConstantAssigned = "constante-modifiee",
        VarArgument = "argument-var",
        Strict = "mode-strict",
        NoResult = "sans-resultat",

        NoValue = "sans-valeur",
        OutOfRange = "indice-hors-limites",
        MissingKey = "cle-absente",
        BadKey = "cle-invalide",
        EmptyArray = "tableau-vide",
        NoRecord = "enregistrement-vide",
        Assertion = "affirmation-fausse",
        IntegerWanted = "entier-attendu",
        DivisionByZero = "division-par-zero",
        BadOperation = "operation-impossible",
        NotBoolean = "condition-non-booleenne",
        WrongType = "type-incompatible",
        UnknownField = "champ-inconnu",
        BadArgument = "argument-invalide",
        NoRealResult = "calcul-impossible",
        ZeroStep = "pas-nul",
        BadSize = "taille-invalide",
        BadInput = "entree-invalide",
        NoMoreInput = "entree-epuisee",
        DataFile = "donnees-illisibles",
        TooManyCalls = "recursion-trop-profonde",
        ValueTooLarge = "valeur-trop-grande",
        Memory = "memoire",
        Budget = "budget",
        Interrupted = "interruption",
        TooLong = "calcul-trop-long",

        Untranslatable = "traduction-impossible",
    }
    Warning {
        LostCopy = "copie-perdue",
        NotTheMainVariable = "variable-locale",
        NoTurn = "boucle-sans-tour",
        CounterAssigned = "compteur-modifie",
        CloseReals = "reels-proches",
        NumberAndText = "nombre-et-texte",
        OtherEmptiness = "vides-differents",
        OtherRecordType = "types-differents",
        Truncated = "reel-tronque",
        Twins = "noms-jumeaux",
        DivisionAsComment = "division-en-commentaire",
        AmbiguousArrow = "fleche-ambigue",
        AmbiguousComma = "virgule-ambigue",
        ElseWithCondition = "sinon-avec-condition",
        IgnoredDirective = "directive-ignoree",
        OtherFirstIndex = "indices-differents",
        FunctionToCome = "fonction-a-venir",
        Encoding = "encodage-douteux",
        ImpliedCloser = "fermeture-implicite",
        MisleadingIndentation = "indentation-trompeuse",
        DoubtfulCase = "cas-douteux",
        DoubtfulSigns = "signes-trompeurs",
        DoubtfulName = "nom-douteux",
        Forecast = "erreur-a-prevoir",
    }
}

impl Code {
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
