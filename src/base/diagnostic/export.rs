//! What cannot be carried over to Python.

use std::rc::Rc;

use super::{Code, Diagnostic, problems};
use crate::base::french::quote;

problems! {
    pub enum Untranslatable {
        ChangingCase => refusal(
            "un « Cas » qui modifie un paramètre « var »",
            "Faites cet appel avant le « Selon ».",
        ),
        Conversion => refusal(
            "la conversion que le type déclaré ferait subir à ces nombres",
            "Déclarez le même type, entier ou réel, des deux côtés.",
        ),
        EarlyConstant => refusal(
            "une constante calculée qui peut servir avant sa ligne",
            "Remontez sa définition en tête du programme.",
        ),
        FieldName(name: Rc<str>) => refusal(
            &format!("le nom du champ {}", quote(&name)),
            "Écrivez-le partout de la même façon, sans apostrophe ni « _ » final.",
        ),
        File => refusal(
            "un fichier numéroté, ou dont le type ou le mode ne sont pas écrits",
            "Déclarez un « Fichier Texte » ou un « Fichier de … », et ouvrez-le avec un mode \
             entre guillemets.",
        ),
        FirstIndex => refusal(
            "un tableau dont le premier indice n'est pas connu d'avance",
            "Donnez le même premier indice, 0 ou 1, à tous les tableaux qui passent par ici.",
        ),
        Form(signature: &'static str) => refusal(
            &format!("cet emploi de {}", quote(signature)),
            "Écrivez-le avec une boucle, ou avec les opérateurs du cours.",
        ),
        Input => refusal(
            "la lecture d'un dictionnaire ou d'un enregistrement",
            "Lisez ses valeurs une à une.",
        ),
        Mistake => refusal("une ligne qui ne peut qu'échouer", "Corrigez-la d'abord."),
        Nesting => refusal(
            "autant de blocs emboîtés, de cas ou de termes",
            "Mettez-en une partie dans une fonction.",
        ),
        RecordAsKey => refusal(
            "des clés de deux types d'enregistrements qui ont les mêmes champs",
            "Nommez autrement les champs de l'un des deux.",
        ),
    }
}

fn refusal(what: &str, help: &str) -> Diagnostic {
    Code::Untranslatable
        .says(format!("La traduction en Python ne sait pas rendre {what}."))
        .help(help)
}
