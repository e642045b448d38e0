//! The wording of problems with a file as a whole, and with its directives.

use super::{Code, problems};
use crate::base::french::{list, nearest, quote, shorten, size, suggest};
use crate::base::limits;
use crate::base::source::Unreadable;

const SYNONYM_SIDES: &str =
    "Le mot de votre cours va à gauche de « = », et celui du langage à droite.";

problems! {
    pub enum SourceError {
        /// The system's reason, already in French.
        CannotRead(reason: String) => Code::UnreadableFile.says(reason),
        NotText(kind: Unreadable) => Code::BinaryFile
            .says(match kind {
                Unreadable::Pdf => "Ce fichier est un document PDF, pas du texte brut.",
                Unreadable::WordProcessor => {
                    "Ce fichier est un document Word ou LibreOffice, ou une archive : pas du \
                     texte brut."
                }
                Unreadable::Binary => "Ce fichier est binaire : ce n'est pas du texte.",
            })
            .help(
                "Copiez le programme dans un éditeur de texte (le Bloc-notes, par exemple) et \
                 enregistrez-le en texte brut.",
            ),
        DamagedAlgoBox => Code::BinaryFile
            .says("Ce fichier d'AlgoBox est incomplet ou abîmé.")
            .help("Enregistrez-le de nouveau depuis AlgoBox, ou copiez le texte du programme."),
        TooLarge => Code::FileTooLarge
            .says(format!(
                "Ce fichier dépasse {}, la limite pour un programme.",
                size(limits::SOURCE_BYTES)
            ))
            .help(
                "Mettez les données dans un fichier à part, et lisez-les avec \
                 Lignes(\"données.txt\").",
            ),
    }
}

/// The line that would make a word known. `likely` is a guess at what it means.
pub(super) fn as_synonym(written: &str, likely: &str) -> String {
    format!(
        "Si c'est un mot de votre cours, dites ce qu'il désigne par une ligne comme « //@ synonyme \
         : {} = {likely} ».",
        shorten(written, 40)
    )
}

problems! {
    pub enum DirectiveError {
        Unknown { written: String, known: &'static [&'static str] } => Code::Directive
            .says(if written.is_empty() {
                "Il manque le nom de la directive après « //@ ».".into()
            } else {
                format!("La directive {} n'existe pas.", quote(&written))
            })
            .help(
                suggest(nearest(&written, known.iter().copied()))
                    .unwrap_or_else(|| format!("Les directives sont : {}.", list(known))),
            ),
        NoColon(name: &'static str) => Code::Directive
            .says(format!("Il manque « : » après « {name} »."))
            .help(format!("Écrivez « //@ {name} : … ».")),
        TakesNoValue(name: &'static str) => Code::Directive
            .says(format!("La directive « {name} » ne prend pas de valeur."))
            .help(format!("Écrivez « //@ {name} », seul sur sa ligne.")),
        Invalid { name: &'static str, expected: &'static str } => Code::Directive
            .says(format!("La valeur de la directive « {name} » ne convient pas."))
            .help(format!("Après les deux-points, écrivez {expected}.")),
        Repeated(name: &'static str) => match name {
            "entrée" => Code::Directive
                .says("Un fichier n'a qu'une directive « entrée ».")
                .help("Pour essayer d'autres entrées, écrivez « //@ cas : … »."),
            "réponse" => Code::Directive
                .says("Un cas n'a qu'une directive « réponse ».")
                .help("Nommez plutôt chaque résultat : « //@ réponse : min = 8 ; max = 16 »."),
            "points" | "précision" | "pas au plus" => Code::Directive
                .says(format!("La directive « {name} » est donnée deux fois pour le même cas."))
                .help("Elle se place sous le « cas » ou le « vérifie » qu'elle concerne."),
            _ => Code::Directive
                .says(format!("La directive « {name} » est donnée deux fois."))
                .help("Elle vaut pour tout le fichier : n'en gardez qu'une."),
        },
        HidesNothing => Code::Directive
            .says("Aucun cas ne précède cette directive.")
            .help("Placez « //@ caché » sous le « cas » ou le « vérifie » à cacher."),
        ReservedSynonym { written: String } => Code::Directive
            .says(format!("{} est un mot réservé : son sens ne change pas.", quote(&written)))
            .help(SYNONYM_SIDES),
        UnknownMeaning { meant: String, nearest: Option<&'static str> } => Code::Directive
            .says(format!(
                "{} n'est ni un mot-clé, ni un type, ni une fonction prédéfinie.",
                quote(&meant)
            ))
            .help(suggest(nearest).unwrap_or_else(|| SYNONYM_SIDES.into())),
        TooManySynonyms => Code::Directive
            .says(format!("Il y a plus de {} synonymes : c'est la limite.", limits::SYNONYMS))
            .help("Ne gardez que ceux dont le cours se sert."),
        /// What ends a `vérifie`.
        NotACondition => Code::Directive
            .says("Il faut finir par une condition.")
            .help("Écrivez par exemple « Double(2) = 4 »."),
        /// A claim or a statement, in a folder's settings.
        NotASetting => Code::Directive
            .says("Ce fichier ne peut contenir que des réglages et des commentaires.")
            .help(
                "Un réglage s'écrit « //@ indices : 0 » ; les autres sont budget, \
                 graine, notation, variables et synonyme.",
            ),
        UnknownCode { written: String, nearest: Option<&'static str> } => Code::Directive
            .says(format!("{} n'est ni « budget » ni le code d'une erreur.", quote(&written)))
            .help(
                suggest(nearest)
                    .unwrap_or_else(|| "« algo explain » donne la liste des codes.".into()),
            ),
    }
}
