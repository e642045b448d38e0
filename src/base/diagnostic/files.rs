//! What goes wrong with the files that a program opens.

use std::rc::Rc;

use super::{Code, Sample, TypeName, problems};
use crate::base::french::{printable, quote, shorten, size};
use crate::base::limits;

const OPEN: &str = "« Ouvrir(\"notes.txt\", f, \"r\") »";

fn named(name: &str) -> String {
    quote(&printable(name))
}

problems! {
    pub enum FileFault {
        NotAFile { name: String, found: Sample } => Code::Files
            .says(format!("{} n'est pas un fichier : c'est {found}.", quote(&name)))
            .help(format!("Donnez la variable f de {OPEN}, plutôt que le nom du fichier.")),
        /// `Lire` or `Écrire` is given a file that nothing in its routine announces.
        Undeclared(name: String) => Code::Files
            .says(format!("{} est un fichier, mais rien ne le déclare ici.", quote(&name)))
            .help(format!(
                "Déclarez {}, et mettez-le en premier dans « Lire » ou « Écrire ».",
                quote(&format!("{name} : Fichier"))
            )),
        NotOpen(name: String) => Code::Files
            .says(format!("Le fichier {} n'est pas ouvert.", quote(&name)))
            .help(format!(
                "Commencez par {OPEN}. Une procédure qui l'ouvre pour son appelant le reçoit \
                 avec « var »."
            )),
        Closed(name: Rc<str>) => Code::Files
            .says(format!("Le fichier {} est déjà fermé.", named(&name)))
            .help("Ouvrez-le de nouveau, ou fermez-le plus tard."),
        NotForReading(name: Rc<str>) => Code::Files
            .says(format!("Le fichier {} est ouvert pour écrire, pas pour lire.", named(&name)))
            .help("Fermez-le, puis ouvrez-le avec le mode \"r\"."),
        NotForWriting(name: Rc<str>) => Code::Files
            .says(format!("Le fichier {} est ouvert pour lire, pas pour écrire.", named(&name)))
            .help("Ouvrez-le avec \"w\" pour le remplacer, ou avec \"a\" pour écrire à sa suite."),
        BadMode(found: Sample) => Code::Files
            .says(format!("Il faut un mode d'ouverture, mais voici {found}."))
            .help(
                "\"r\" lit, \"w\" remplace et \"a\" ajoute. Pour un fichier de valeurs, ce sont \
                 \"rb\", \"wb\" et \"ab\".",
            ),
        BinaryMode => Code::Files
            .says("Ce mode ouvre un fichier de valeurs, mais la variable est un « Fichier Texte ».")
            .help("Retirez le « b » du mode, ou déclarez un type comme « Fichier d'entiers »."),
        BadName(name: String) => Code::Files
            .says(format!("Un programme ne peut pas écrire de fichier nommé {}.", named(&name)))
            .help("Donnez un nom simple, sans lecteur ni dossier parent, comme \"notes.txt\"."),
        OtherHolding { name: Rc<str>, has_values: bool } => match has_values {
            true => Code::Files
                .says(format!("{} n'est pas un fichier de valeurs écrit par algo.", named(&name)))
                .help("Un fichier de texte se déclare « Fichier Texte », et s'ouvre sans « b »."),
            false => Code::Files
                .says(format!("{} est un fichier de valeurs, pas de texte.", named(&name)))
                .help("Déclarez le type de ses valeurs, comme dans « Fichier d'entiers »."),
        },
        NoLines(name: Rc<str>) => Code::Files
            .says(format!("{} est un fichier de valeurs : il n'a pas de lignes.", named(&name)))
            .help("« Lire(f, x) » en lit une valeur."),
        Ended(name: Rc<str>) => Code::EndOfFile
            .says(format!("Il n'y a plus rien à lire dans {}.", named(&name)))
            .help("Lisez dans une boucle « TantQue NON Fin_fichier(f) Faire »."),
        BadLine { name: Rc<str>, line: String, expected: TypeName } => Code::Files
            .says(format!(
                "Il faut lire {expected} dans {}, mais voici {}.",
                named(&name),
                quote(&printable(&shorten(&line, 80)))
            ))
            .help("Vérifiez que le type déclaré est bien celui de ce que contient le fichier."),
        Unstorable(found: Sample) => Code::Files
            .says(format!(
                "Un fichier ne peut pas garder {found}, qui ne vaut que pour une exécution."
            ))
            .help("Écrivez les valeurs elles-mêmes, une à une."),
        TooLarge(name: Rc<str>) => Code::ValueTooLarge
            .says(format!(
                "Le fichier {} dépasserait la limite de {}.",
                named(&name),
                size(limits::DATA_BYTES)
            ))
            .help("Vérifiez que la boucle qui y écrit se termine."),
        TooMany => Code::ValueTooLarge
            .says(format!(
                "Une exécution ne peut pas écrire plus de {} fichiers.",
                limits::WRITTEN_FILES
            ))
            .help("Rassemblez ces données dans un seul."),
    }
}
