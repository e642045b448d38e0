//! The wording of lines that could run, but perhaps not with the meaning that their author gave
//! them. They are errors all the same: a beginner reads the output, and a marker nothing else.

use std::rc::Rc;

use super::{Code, problems};
use crate::base::french::{quote, shorten};

problems! {
    pub enum Doubt {
        DivisionAsComment => Code::DivisionAsComment
            .says(
                "Ce « // » peut être une division, comme en Python, ou le début d'un commentaire.",
            )
            .help(
                "Pour une division entière, écrivez « div » ; pour un commentaire, laissez deux \
                 espaces devant « // ».",
            ),
        HashAsComment => Code::DoubtfulSigns
            .says("« # » commence un commentaire : la fin de cette condition serait ignorée.")
            .help("Pour « différent de », écrivez « ≠ » ou « <> »."),
        DirectiveAfterCode => Code::IgnoredDirective
            .says("Une directive ne se place pas après du code.")
            .help("Mettez-la seule sur sa ligne."),
        LongArrow { number: String } => Code::AmbiguousArrow
            .says(format!(
                "La valeur peut être {0} ou -{0} : le dernier tiret fait-il partie de la flèche ?",
                shorten(&number, 40)
            ))
            .help(format!(
                "Ajoutez une espace : « <-- {0} », ou « <- -{0} ».",
                shorten(&number, 40)
            )),
        DecimalComma { written: String } => Code::AmbiguousComma
            .says(format!(
                "Ici, {} peut être un nombre décimal, ou deux valeurs.",
                quote(&written)
            ))
            .help(format!(
                "Écrivez {} avec un point, ou {} avec une espace.",
                quote(&written.replace(',', ".")),
                quote(&written.replace(',', ", "))
            )),
        ElseWithCondition => Code::ElseWithCondition
            .says(
                "« Sinon » ne prend pas de condition : ce « = » donnerait une valeur à la \
                 variable.",
            )
            .help("Pour faire un autre test, écrivez « SinonSi … Alors » ; sinon, « ← »."),
        /// `++` or `--` inside an expression.
        InnerIncrement { sign: char, name: String } => Code::DoubtfulSigns
            .says(format!(
                "Dans un calcul, « {sign}{sign} » n'est que deux signes « {sign} » : {} ne \
                 changerait pas.",
                quote(&name)
            ))
            .help(format!(
                "Pour changer sa valeur, écrivez « {0} ← {0} {sign} 1 » sur une ligne à part.",
                shorten(&name, 40)
            )),
        /// `=+` for `+=`.
        SwappedSigns { sign: char } => Code::DoubtfulSigns
            .says(format!(
                "« ={sign} » remplacerait la valeur de la variable : le « {sign} » est le signe \
                 de ce qui suit."
            ))
            .help(format!(
                "Pour partir de l'ancienne valeur, écrivez « {sign}= » ; sinon, mettez une \
                 espace après « = »."
            )),
        ChainedAssignment { first: String, second: String } => Code::DoubtfulSigns
            .says(format!(
                "Le second « = » serait une comparaison : {} recevrait VRAI ou FAUX, et {} ne \
                 changerait pas.",
                quote(&first),
                quote(&second)
            ))
            .help(
                "Écrivez une affectation par ligne, ou mettez la comparaison entre \
                 parenthèses.",
            ),
        Percentage { number: String } => Code::DoubtfulSigns
            .says("« % » donne le reste d'une division : ce n'est pas un pourcentage.")
            .help(format!("Écrivez {}, ou bien « mod ».", quote(&format!("{number} / 100")))),
        Interval { low: String, high: String } => Code::DoubtfulSigns
            .says("Ceci peut être un intervalle, ou un tableau de deux cases.")
            .help(format!(
                "Pour un intervalle, écrivez {} ; pour ces deux valeurs seules, {}.",
                quote(&format!("[{low}..{high}]")),
                quote(&format!("{{{low}, {high}}}"))
            )),
        HyphenAsRange { low: String, high: String } => Code::DoubtfulCase
            .says(format!("{} serait une soustraction.", quote(&format!("{low}-{high}"))))
            .help(format!("Pour un intervalle, écrivez {}.", quote(&format!("{low}..{high}")))),
        EmptyCase { labels: String, next: String } => Code::DoubtfulCase
            .says("Ce cas ne ferait rien : il ne se poursuit pas dans le suivant.")
            .help(format!(
                "Pour les réunir, écrivez {}. Si c'est voulu, dites-le par un commentaire.",
                quote(&format!("Cas {labels}, {next} :"))
            )),
        BreakInCase => Code::DoubtfulCase
            .says("Ceci quitterait la boucle qui entoure le « Selon », et pas seulement le cas.")
            .help(
                "Un cas se termine tout seul : retirez ce mot à la fin de chacun. Pour quitter \
                 la boucle, écrivez « Sortir de la boucle ».",
            ),
        /// `Ecrir nombre`, which declares a variable.
        KeywordAsName { written: String, keyword: &'static str } => Code::DoubtfulName
            .says(format!("Cette ligne déclarerait une variable nommée {}.", quote(&written)))
            .help(format!("Vouliez-vous écrire « {keyword} » ?")),
        /// `Écrire ← x`.
        KeywordAssigned { written: String } => Code::DoubtfulName
            .says(format!(
                "Cette ligne n'afficherait rien : elle donne une valeur à une variable nommée {}.",
                quote(&written)
            ))
            .help("Pour afficher cette valeur, retirez la flèche."),
        NearName { name: String, other: String } => Code::DoubtfulName
            .says(format!("{} reçoit une valeur, mais ne sert jamais.", quote(&name)))
            .help(format!(
                "Vouliez-vous écrire {} ? Sinon, déclarez cette variable.",
                quote(&other)
            )),
        Twins { name: Rc<str>, other: Rc<str> } => Code::Twins
            .says(format!(
                "{} et {} seraient deux variables différentes.",
                quote(&name),
                quote(&other)
            ))
            .help(
                "S'il s'agit de la même, écrivez-la partout avec les mêmes majuscules et les \
                 mêmes accents ; sinon, déclarez les deux.",
            ),
        /// A routine sets a variable that the main program declares.
        MainOrOwn { name: Rc<str>, routine: Rc<str> } => Code::OutOfScope
            .says(format!(
                "{} ne voit pas la variable {} du programme principal : cette ligne en \
                 changerait une autre, du même nom.",
                quote(&routine),
                quote(&name)
            ))
            .help(
                "Pour changer celle du programme, passez-la dans un paramètre marqué « var » ; \
                 sinon, déclarez celle-ci ici.",
            ),
        NoTurn { from: i64, to: i64, step: i64 } => Code::NoTurn
            .says(format!(
                "Cette boucle ne ferait aucun tour : de {from} à {to}, il faudrait {}.",
                if step > 0 { "descendre" } else { "monter" }
            ))
            .help(format!(
                "Écrivez « pas {} » avant « Faire », ou échangez les bornes.",
                step.saturating_neg()
            )),
        CounterReused { name: Rc<str>, other: &'static str } => Code::CounterAssigned
            .says(format!(
                "{} est déjà le compteur de la boucle qui entoure celle-ci.",
                quote(&name)
            ))
            .help(format!("Donnez-lui un compteur à elle, comme {}.", quote(other))),
        CounterAssigned { name: Rc<str> } => Code::CounterAssigned
            .says(format!(
                "{} est le compteur d'une boucle « Pour » : le modifier ne changerait pas les \
                 tours.",
                quote(&name)
            ))
            .help(
                "La boucle avance toute seule. Pour la quitter, écrivez « Sortir » ; pour \
                 choisir l'avance, donnez un « pas », ou utilisez « TantQue ».",
            ),
        NumberAndText { number: String, text: String } => Code::NumberAndText
            .says(format!(
                "{} est un nombre et {} un texte : ils ne sont jamais égaux.",
                quote(&number),
                quote(&text)
            ))
            .help("Vérifiez le type déclaré, ou comparez deux valeurs du même type."),
        EmptyBraces => Code::OtherEmptiness
            .says("« {} » est un tableau vide : « dans » y chercherait une valeur, pas une clé.")
            .help("Pour un dictionnaire, écrivez « Dictionnaire() » ; sinon, « [] »."),
    }
}
