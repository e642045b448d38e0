//! What goes wrong with pointers and their cells.

use std::rc::Rc;

use super::{Code, Sample, Sort, problems};
use crate::base::french::{count, quote, shorten};
use crate::base::source::Line;

problems! {
    pub enum PointerFault {
        Null { name: String, is_freeing: bool } => Code::NullPointer
            .says(format!(
                "{} vaut NIL : il n'y a pas de cellule à {}.",
                quote(&name),
                if is_freeing { "libérer" } else { "atteindre" }
            ))
            .help(format!("Vérifiez d'abord : « Si {} ≠ NIL Alors ».", shorten(&name, 40))),
        Freed { name: String, line: Line } => Code::FreedCell
            .says(format!("{} mène à une cellule qui a été libérée ligne {line}.", quote(&name)))
            .help(
                "Lisez ce qu'il vous faut dans une cellule avant de la libérer, et mettez à NIL \
                 les pointeurs qui y menaient.",
            ),
        FreedTwice { name: String, line: Line } => Code::FreedCell
            .says(format!(
                "{} mène à une cellule qui a déjà été libérée ligne {line}.",
                quote(&name)
            ))
            .help("Même si plusieurs pointeurs y mènent, une cellule ne se libère qu'une fois."),
        NotAPointer { name: String, found: Sample } => Code::Pointer
            .says(format!("{} n'est pas un pointeur : c'est {found}.", quote(&name)))
            .help(match found.sort {
                Sort::Record => "Le champ d'un enregistrement s'écrit sans « ^ » : « e.champ ».",
                Sort::Integer | Sort::Real => {
                    "Pour une puissance, écrivez l'exposant contre le signe : « x^-1 »."
                }
                _ => "Un pointeur se déclare « p : ^Maillon », et reçoit sa cellule d'« Allouer ».",
            }),
        FieldOfPointer { name: String, field: Rc<str> } => Code::Pointer
            .says(format!(
                "{} est un pointeur : c'est sa cellule qui a un champ {}.",
                quote(&name),
                quote(&field)
            ))
            .help(format!("Écrivez {}.", quote(&format!("{name}^.{field}")))),
        UnknownTarget { name: String } => Code::Pointer
            .says(format!("On ne sait pas quelle sorte de cellule allouer pour {}.", quote(&name)))
            .help("Déclarez son type, comme dans « Variable p : ^Maillon »."),
        Lost { cells: usize } => Code::LostCells
            .says(format!(
                "Cette ligne a alloué {} que rien n'a {}, et où plus aucun pointeur ne mène.",
                count(cells, "cellule"),
                if cells == 1 { "libérée" } else { "libérées" }
            ))
            .help("Libérez une cellule avant d'effacer le dernier pointeur qui y mène."),
    }
}
