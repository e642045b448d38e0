//! The wording of lines that run, but perhaps not with the meaning that their author gave them.

use super::{Code, problems};
use crate::base::french::{quote, shorten};

problems! {
    pub enum Doubt {
        LongArrow { number: String } => Code::AmbiguousArrow
            .says(format!(
                "Tous ces tirets font partie de la flèche : la valeur est {0}, et non -{0}.",
                shorten(&number, 40)
            ))
            .help(format!(
                "Ajoutez une espace : « <-- {0} », ou « <- -{0} ».",
                shorten(&number, 40)
            )),
        DecimalComma { written: String, is_printed: bool } => Code::AmbiguousComma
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
        ElseWithCondition => Code::ElseWithCondition
            .says(
                "« Sinon » ne prend pas de condition : ce « = » donne une valeur à la \
                 variable.",
            )
            .help("Pour faire un autre test, écrivez « SinonSi … Alors »."),
        /// `++` or `--` inside an expression.
        InnerIncrement { sign: char, name: String } => Code::DoubtfulSigns
            .says(format!(
                "Dans un calcul, « {sign}{sign} » n'est que deux signes « {sign} » : {} ne \
                 change pas.",
                quote(&name)
            ))
            .help(format!(
                "Pour changer sa valeur, écrivez « {0} ← {0} {sign} 1 » sur une ligne à part.",
                shorten(&name, 40)
            )),
        /// `=+` for `+=`.
        SwappedSigns { sign: char } => Code::DoubtfulSigns
            .says(format!(
                "« ={sign} » remplace la valeur de la variable : le « {sign} » est le signe de \
                 ce qui suit."
            ))
            .help(format!(
                "Pour partir de l'ancienne valeur, écrivez « {sign}= » ; sinon, mettez une \
                 espace après « = »."
            )),
        ChainedAssignment { first: String, second: String } => Code::DoubtfulSigns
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
        Percentage { number: String } => Code::DoubtfulSigns
            .says("« % » donne le reste d'une division : ce n'est pas un pourcentage.")
            .help(format!("Écrivez {}.", quote(&format!("{number} / 100")))),
        Interval => Code::DoubtfulSigns
            .says("Ceci est un tableau de deux cases, et non un intervalle.")
            .help("Pour un intervalle, écrivez « a ≤ x ET x ≤ b » ; sinon, « x dans [a, b] »."),
        HyphenAsRange { low: String, high: String } => Code::DoubtfulCase
            .says(format!("{} est une soustraction.", quote(&format!("{low}-{high}"))))
            .help(format!("Pour un intervalle, écrivez {}.", quote(&format!("{low}..{high}")))),
        EmptyCase { labels: String, next: String } => Code::DoubtfulCase
            .says("Ce cas ne fait rien : il ne se poursuit pas dans le suivant.")
            .help(format!(
                "Pour les réunir, écrivez {}. Si c'est voulu, dites-le par un commentaire.",
                quote(&format!("Cas {labels}, {next} :"))
            )),
        RepeatedCase { label: String, line: usize } => Code::DoubtfulCase
            .says(format!(
                "Ce cas {} ne sert jamais : celui de la ligne {line} passe avant lui.",
                quote(&label)
            ))
            .help("Seul le premier cas qui convient est exécuté : vérifiez cette valeur."),
        BreakInCase => Code::DoubtfulCase
            .says("Ceci quitte la boucle qui entoure le « Selon », et pas seulement le cas.")
            .help("Un cas se termine tout seul : retirez ce mot à la fin de chacun."),
        /// `Ecrir nombre`, which declares a variable.
        KeywordAsName { written: String, keyword: &'static str } => Code::DoubtfulName
            .says(format!("Cette ligne déclare une variable nommée {}.", quote(&written)))
            .help(format!("Vouliez-vous écrire « {keyword} » ?")),
        /// `Écrire ← x`.
        KeywordAssigned { written: String } => Code::DoubtfulName
            .says(format!(
                "Cette ligne n'affiche rien : elle donne une valeur à une variable nommée {}.",
                quote(&written)
            ))
            .help("Pour afficher cette valeur, retirez la flèche."),
        NearName { name: String, other: String } => Code::DoubtfulName
            .says(format!("{} reçoit une valeur, mais ne sert jamais.", quote(&name)))
            .help(format!("Vouliez-vous écrire {} ?", quote(&other))),
    }
}
