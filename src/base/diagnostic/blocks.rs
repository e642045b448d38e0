//! The wording of blocks that do not open and close as they should.

use super::{Code, problems};
use crate::base::french::{count, quote};
use crate::base::limits;
use crate::base::table::table;

table! {
    /// A kind of block, with its opener and its closer.
    pub enum BlockKind: (&'static str, &'static str) {
        Main = ("Début", "Fin"),
        If = ("Si", "FinSi"),
        Switch = ("Selon", "FinSelon"),
        For = ("Pour", "FinPour"),
        While = ("TantQue", "FinTantQue"),
        Repeat = ("Répéter", "Jusqu'à condition"),
        Do = ("Faire", "TantQue condition"),
        Function = ("Fonction", "FinFonction"),
        Procedure = ("Procédure", "FinProcédure"),
        Record = ("Enregistrement", "FinEnregistrement"),
    }
}

impl BlockKind {
    pub fn has_branches(self) -> bool {
        matches!(self, Self::If | Self::Switch)
    }

    pub fn ends_on_a_test(self) -> bool {
        matches!(self, Self::Repeat | Self::Do)
    }

    pub fn is_routine(self) -> bool {
        matches!(self, Self::Function | Self::Procedure)
    }

    /// Whether it is a test or a loop.
    pub fn holds_statements(self) -> bool {
        !matches!(self, Self::Main | Self::Function | Self::Procedure | Self::Record)
    }

    pub fn closer(self) -> &'static str {
        self.row().1
    }
}

problems! {
    pub enum BlockError {
        Unclosed(block: BlockKind) => {
            let (opener, closer) = block.row();
            Code::UnclosedBlock
                .says(format!("Il manque le « {closer} » de ce bloc « {opener} »."))
                .help(format!(
                    "Ajoutez « {closer} » après la dernière ligne du bloc : ici, \
                     l'indentation ne suffit pas à le fermer."
                ))
        },
        WrongCloser { written: String, block: BlockKind, line: usize } => {
            let (opener, closer) = block.row();
            Code::StrayCloser
                .says(format!(
                    "{} ne peut pas fermer le bloc « {opener} » de la ligne {line}.",
                    quote(&written)
                ))
                .help(format!("Ce bloc se ferme par « {closer} »."))
        },
        StrayCloser { written: String } => Code::StrayCloser
            .says(format!("{} ne ferme aucun bloc ouvert.", quote(&written)))
            .help(
                "Retirez cette ligne si elle est en trop, ou ajoutez plus haut celle qui \
                 ouvre le bloc.",
            ),
        BranchWithoutBlock { written: String, in_switch: bool } => {
            let (opener, closer) =
                if in_switch { BlockKind::Switch } else { BlockKind::If }.row();
            Code::Misplaced
                .says(format!("{} n'est dans aucun bloc « {opener} ».", quote(&written)))
                .help(format!(
                    "Sa place est entre « {opener} » et « {closer} » : le bloc est peut-être \
                     fermé trop tôt."
                ))
        },
        AfterElse { written: String } => Code::Misplaced
            .says(format!("{} vient après le « Sinon » de son bloc.", quote(&written)))
            .help("« Sinon » est toujours la dernière branche, et il n'y en a qu'un."),
        ThenWithoutIf => {
            Code::Misplaced.says("Cet « Alors » ne suit aucun « Si ».").help(
                "Écrivez « Si condition Alors », ou « SinonSi condition Alors » pour un autre \
                 test.",
            )
        },
        BeforeFirstCase => Code::Misplaced
            .says("Dans un « Selon », chaque instruction appartient à un « Cas ».")
            .help("Ajoutez au-dessus une ligne comme « Cas 1 : »."),
        AfterEnd => Code::Misplaced
            .says("Cette instruction vient après le « Fin » du programme.")
            .help("Déplacez-la avant « Fin », ou retirez le « Fin » en trop."),
        SecondProgram => {
            Code::Misplaced.says("Le programme principal a déjà commencé plus haut.").help(
                "Un fichier contient un seul programme principal : mettez l'autre dans son \
                 propre fichier.",
            )
        },
        NestedRoutine => Code::Misplaced
            .says(
                "Une fonction ou une procédure ne se définit pas à l'intérieur d'un autre \
                 bloc.",
            )
            .help("Déplacez-la avant ou après ce bloc : elle pourra être appelée de partout."),
        /// `header` and `line` are where the block opens and closes; `written` is its closer.
        StillInside { block: BlockKind, header: usize, line: usize, written: String } => {
            let (opener, closer) = block.row();
            Code::MisleadingIndentation
                .says(format!(
                    "Malgré son indentation, cette ligne serait dans le bloc « {opener} » de la \
                     ligne {header}, que ferme le {} de la ligne {line}.",
                    quote(&written)
                ))
                .help(format!(
                    "Pour l'en sortir, fermez le bloc au-dessus d'elle, par « \
                     {closer} » ; sinon, indentez-la."
                ))
        },
        ExtraBegin => Code::Misplaced
            .says("Ce « Début » est en trop : l'en-tête qui le suit ouvre déjà son bloc.")
            .help("Retirez-le."),
        TooDeep => Code::Nesting
            .says(format!(
                "Plus de {} blocs sont ouverts à la fois : c'est la limite.",
                limits::NESTING
            ))
            .help(
                "Vérifiez que chaque bloc est fermé, ou déplacez une partie dans une fonction.",
            ),
    }
}

problems! {
    pub enum BlockWarning {
        /// `others` counts the other blocks that have no closer.
        Implied { block: BlockKind, last_line: usize, others: usize } => {
            let (opener, closer) = block.row();
            let warning = Code::ImpliedCloser
                .says(format!(
                    "Ce bloc « {opener} » n'a pas de « {closer} » : d'après l'indentation, il \
                     se termine à la ligne {last_line}."
                ))
                .help(format!("Pour lever le doute, ajoutez « {closer} » après cette ligne."));
            match others {
                0 => warning,
                1 => warning.note("Un autre bloc est lu de la même façon."),
                _ => warning.note(format!("Il en va de même pour {}.", count(others, "bloc"))),
            }
        },
    }
}
