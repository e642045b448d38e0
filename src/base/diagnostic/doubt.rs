//! The wording of lines that run, but perhaps not with the meaning that their author gave them.

use super::{Code, Diagnostic, Wording};
use crate::base::french::{quote, shorten};

#[derive(Debug)]
pub enum Doubt {
    LongArrow {
        number: String,
    },
    DecimalComma {
        written: String,
        is_printed: bool,
    },
    ElseWithCondition,
    /// `++` or `--` inside an expression.
    InnerIncrement {
        sign: char,
        name: String,
    },
    /// `=+` for `+=`.
    SwappedSigns {
        sign: char,
    },
    ChainedAssignment {
        first: String,
        second: String,
    },
    Percentage {
        number: String,
    },
    Interval,
    HyphenAsRange {
        low: String,
        high: String,
    },
    EmptyCase {
        labels: String,
        next: String,
    },
    RepeatedCase {
        label: String,
        line: usize,
    },
    BreakInCase,
    /// `Ecrir nombre`, which declares a variable.
    KeywordAsName {
        written: String,
        keyword: &'static str,
    },
    /// `Écrire ← x`.
    KeywordAssigned {
        written: String,
    },
    NearName {
        name: String,
        other: String,
    },
}

impl Wording for Doubt {
    fn word(self) -> Diagnostic {
        match self {
            Self::LongArrow { number } => Code::AmbiguousArrow
                .says(format!(
                    "Tous ces tirets font partie de la flèche : la valeur est {0}, et non -{0}.",
                    shorten(&number, 40)
                ))
                .help(format!(
                    "Ajoutez une espace : « <-- {0} », ou « <- -{0} ».",
                    shorten(&number, 40)
                )),
            Self::DecimalComma { written, is_printed } => Code::AmbiguousComma
                .says(format!(
                    "{} {} deux nombres : la virgule les sépare.",
                    quote(&written),
                    if is_printed { "affiche" } else { "fait" }
                ))
                .help(format!(
                    "Pour un nombre décimal, écrivez {} ; sinon, ajoutez une espace après la \
                     virgule.",
                    quote(&written.replace(',', "."))
                )),
            Self::ElseWithCondition => Code::ElseWithCondition
                .says(
                    "« Sinon » ne prend pas de condition : ce « = » donne une valeur à la \
                     variable.",
                )
                .help("Pour faire un autre test, écrivez « SinonSi … Alors »."),
            Self::InnerIncrement { sign, name } => Code::DoubtfulSigns
                .says(format!(
                    "Dans un calcul, « {sign}{sign} » n'est que deux signes « {sign} » : {} ne \
                     change pas.",
                    quote(&name)
                ))
                .help(format!(
                    "Pour changer sa valeur, écrivez « {0} ← {0} {sign} 1 » sur une ligne à part.",
                    shorten(&name, 40)
                )),
            Self::SwappedSigns { sign } => Code::DoubtfulSigns
                .says(format!(
                    "« ={sign} » remplace la valeur de la variable : le « {sign} » est le signe de \
                     ce qui suit."
                ))
                .help(format!(
                    "Pour partir de l'ancienne valeur, écrivez « {sign}= » ; sinon, mettez une \
                     espace après « = »."
                )),
            Self::ChainedAssignment { first, second } => Code::DoubtfulSigns
                .says(format!(
                    "Le second « = » est une comparaison : {} reçoit VRAI ou FAUX, et {} ne change \
                     pas.",
                    quote(&first),
                    quote(&second)
                ))
                .help(
                    "Écrivez une affectation par ligne, ou mettez la comparaison entre \
                     parenthèses.",
                ),
            Self::Percentage { number } => Code::DoubtfulSigns
                .says("« % » donne le reste d'une division : ce n'est pas un pourcentage.")
                .help(format!("Écrivez {}.", quote(&format!("{number} / 100")))),
            Self::Interval => Code::DoubtfulSigns
                .says("Ceci est un tableau de deux cases, et non un intervalle.")
                .help("Pour un intervalle, écrivez « a ≤ x ET x ≤ b » ; sinon, « x dans [a, b] »."),
            Self::HyphenAsRange { low, high } => Code::DoubtfulCase
                .says(format!("{} est une soustraction.", quote(&format!("{low}-{high}"))))
                .help(format!("Pour un intervalle, écrivez {}.", quote(&format!("{low}..{high}")))),
            Self::EmptyCase { labels, next } => Code::DoubtfulCase
                .says("Ce cas ne fait rien : il ne se poursuit pas dans le suivant.")
                .help(format!(
                    "Pour les réunir, écrivez {}. Si c'est voulu, dites-le par un commentaire.",
                    quote(&format!("Cas {labels}, {next} :"))
                )),
            Self::RepeatedCase { label, line } => Code::DoubtfulCase
                .says(format!(
                    "Ce cas {} ne sert jamais : celui de la ligne {line} passe avant lui.",
                    quote(&label)
                ))
                .help("Seul le premier cas qui convient est exécuté : vérifiez cette valeur."),
            Self::BreakInCase => Code::DoubtfulCase
                .says("Ceci quitte la boucle qui entoure le « Selon », et pas seulement le cas.")
                .help("Un cas se termine tout seul : retirez ce mot à la fin de chacun."),
            Self::KeywordAsName { written, keyword } => Code::DoubtfulName
                .says(format!("Cette ligne déclare une variable nommée {}.", quote(&written)))
                .help(format!("Vouliez-vous écrire « {keyword} » ?")),
            Self::KeywordAssigned { written } => Code::DoubtfulName
                .says(format!(
                    "Cette ligne n'affiche rien : elle donne une valeur à une variable nommée {}.",
                    quote(&written)
                ))
                .help("Pour afficher cette valeur, retirez la flèche."),
            Self::NearName { name, other } => Code::DoubtfulName
                .says(format!("{} reçoit une valeur, mais ne sert jamais.", quote(&name)))
                .help(format!("Vouliez-vous écrire {} ?", quote(&other))),
        }
    }
}
