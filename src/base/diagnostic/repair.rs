//! The wording of lines that a known repair makes right.

use super::{Code, Diagnostic};
use crate::base::french::{quote, shorten};
use crate::base::table::table;

table! {
    /// What was wrong with such a line. In a message, `{}` stands for what was written.
    pub enum Slip: (Code, &'static str) {
        Spelling = (Code::Syntax, "{} ne s'écrit pas ainsi dans ce langage."),
        Extra = (Code::Syntax, "{} est en trop sur cette ligne."),
        Arrow = (Code::BadAssignment, "Une affectation s'écrit avec « ← », qui se tape « <- »."),
        RightArrow = (Code::BadAssignment, "Une affectation s'écrit avec « ← », qui se tape \
                                            « <- »."),
        Backwards = (Code::BadAssignment, "La flèche d'une affectation va de droite à gauche."),
        Swap = (Code::BadAssignment, "Un échange s'écrit comme une affectation de deux variables."),
        TwoArrows = (Code::BadAssignment, "Une affectation n'a qu'une flèche."),
        ArrowInCondition = (Code::BadAssignment, "Une condition compare avec « = », sans flèche."),
        TwoStatements = (Code::Syntax, "Cette ligne contient deux instructions."),
        Link = (Code::Syntax, "Rien ne sépare ici la condition de l'instruction qui la suit."),
        ElseIf = (Code::ElseWithCondition, "« Sinon » ne prend pas de condition."),
        Times = (Code::Syntax, "Il manque le signe « * » d'une multiplication."),
        Factor = (Code::Syntax, "Il manque le signe « * », et peut-être des parenthèses."),
        Comment = (Code::Syntax, "Un commentaire commence par « // »."),
        Subject = (Code::Syntax, "Chaque comparaison doit redire ce qu'elle compare."),
        Comma = (Code::MissingComma, "Entre deux éléments, il faut une virgule, et non {}."),
        Unclosed = (Code::MissingBracket, "Il manque une parenthèse à la fin de cette ligne."),
        Unopened = (Code::MissingBracket, "Ce {} ne referme rien."),
        ForWord = (Code::BadFor, "{} n'a pas sa place à cet endroit de la boucle « Pour »."),
        ForBounds = (Code::BadFor, "Une boucle « Pour » va « de » sa première valeur « à » la \
                                    dernière."),
        ForAdvance = (Code::BadFor, "La troisième partie de cette boucle « Pour » doit faire \
                                     avancer le compteur."),
        Turns = (Code::BadFor, "Une boucle qui compte ses tours s'écrit avec « Pour »."),
        Header = (Code::Syntax, "Un en-tête commence par « Fonction » ou « Procédure », et finit \
                                 par le type du résultat s'il y en a un."),
        Declaration = (Code::Syntax, "Cette déclaration ne s'écrit pas ainsi dans ce langage."),
        Remark = (Code::Sentence, "{} ressemble à un commentaire, sans son « // »."),
    }
}

impl Slip {
    /// `readings` are the whole line, as it should be.
    pub fn of(self, written: &str, readings: &[String]) -> Diagnostic {
        let (code, message) = self.row();
        let worded = |reading: &String| {
            let lines = reading.lines().map(|line| format!("« {} »", shorten(line.trim(), 100)));
            Vec::from_iter(lines).join(", puis à la ligne ")
        };
        let readings = Vec::from_iter(readings.iter().map(worded)).join(", ou bien ");
        code.says(message.replace("{}", &quote(written))).help(format!("Écrivez {readings}."))
    }
}
