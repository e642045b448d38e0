//! The wording of warnings, which never stop a run.

use std::rc::Rc;

use super::{Code, problems};
use crate::base::french::quote;

problems! {
    pub enum Warning {
        EmptyBraces => Code::OtherEmptiness
            .says("« {} » est un tableau vide : « dans » y cherche une valeur, pas une clé.")
            .help("Pour un dictionnaire, écrivez « Dictionnaire() » ; sinon, « [] »."),
        NotTheMainVariable { name: Rc<str> } => Code::NotTheMainVariable
            .says(format!(
                "Cette ligne ne change pas la variable {} du programme principal, mais une \
                 autre du même nom.",
                quote(&name)
            ))
            .help(
                "Retournez la valeur, ou passez la variable dans un paramètre marqué « var ».",
            ),
        NoTurn { from: i64, to: i64, step: i64 } => Code::NoTurn
            .says(format!(
                "Cette boucle ne fait aucun tour : de {from} à {to}, il faudrait {}.",
                if step > 0 { "descendre" } else { "monter" }
            ))
            .help(format!(
                "Écrivez « pas {} » avant « Faire », ou échangez les bornes.",
                step.saturating_neg()
            )),
        CounterAssigned { name: Rc<str> } => Code::CounterAssigned
            .says(format!(
                "{} est le compteur d'une boucle « Pour » : le modifier ne change pas les \
                 tours.",
                quote(&name)
            ))
            .help(
                "La boucle avance toute seule. Pour la quitter, écrivez « Sortir » ; pour \
                 choisir l'avance, utilisez « TantQue ».",
            ),
        CloseReals { shown: String } => Code::CloseReals
            .says(format!(
                "Ces deux réels s'affichent tous deux {shown}, mais un arrondi les rend \
                 différents."
            ))
            .help("Comparez-les à une petite marge près : « Abs(a - b) < 0.000001 »."),
        NumberAndText { number: String, text: String } => Code::NumberAndText
            .says(format!("Le nombre {number} et le texte {text} ne sont jamais égaux."))
            .help(
                "Retirez les guillemets, ou convertissez le texte avec Entier(x) ou Réel(x).",
            ),
        NumberAndTextTypes { number: String, text: String } => Code::NumberAndText
            .says(format!(
                "{} est un nombre et {} un texte : ils ne sont jamais égaux.",
                quote(&number),
                quote(&text)
            ))
            .help("Vérifiez le type déclaré, ou comparez deux valeurs du même type."),
        Truncated { name: String, real: String, whole: String } => Code::Truncated
            .says(format!("{} est un entier : {real} y devient {whole}.", quote(&name)))
            .help(
                "Pour une division entière, écrivez « div » ; pour garder les décimales, \
                 déclarez un réel.",
            ),
        Twins { name: Rc<str>, other: Rc<str> } => Code::Twins
            .says(format!(
                "{} et {} sont deux variables différentes.",
                quote(&name),
                quote(&other)
            ))
            .help(
                "S'il s'agit de la même, écrivez-la partout avec les mêmes majuscules et les \
                 mêmes accents.",
            ),
        StoredIntoTwin { written: Rc<str>, declared: Rc<str> } => Code::Twins
            .says(format!(
                "{} désigne ici la variable déclarée {}.",
                quote(&written),
                quote(&declared)
            ))
            .help(
                "Écrivez-la comme dans sa déclaration ; s'il s'agit d'une autre variable, \
                 déclarez-la aussi.",
            ),
        OtherEmptiness { left: String, right: String } => Code::OtherEmptiness
            .says(format!("Bien que vides tous les deux, {left} et {right} ne sont pas égaux."))
            .help("Pour savoir s'il n'y a rien dans x, écrivez « EstVide(x) »."),
        OtherRecordType { left: Rc<str>, right: Rc<str> } => Code::OtherRecordType
            .says(format!(
                "Ces enregistrements sont égaux, bien que l'un soit de type {} et l'autre de \
                 type {}.",
                quote(&left),
                quote(&right)
            ))
            .help("Seuls les champs sont comparés : nommez-les autrement dans l'un des types."),
        DivisionAsComment => Code::DivisionAsComment
            .says("« // » commence un commentaire : la fin de cette ligne est ignorée.")
            .help("Pour une division entière, écrivez « div »."),
        HashAsComment => Code::DoubtfulSigns
            .says("« # » commence un commentaire : la fin de cette condition est ignorée.")
            .help("Pour « différent de », écrivez « ≠ » ou « <> »."),
        DirectiveAfterCode => Code::IgnoredDirective
            .says("Après du code, « //@ » n'est qu'un commentaire.")
            .help("Mettez la directive seule sur sa ligne."),
        LostCharacter => Code::Encoding
            .says("Dans ce texte, « � » tient la place d'un caractère mal enregistré.")
            .help("Retapez ce caractère, puis enregistrez le fichier en UTF-8."),
    }
}
