//! `Lire`.

use super::Translator;
use super::code::Code;
use super::stores::Target;
use super::types::*;
use crate::base::diagnostic::Untranslatable;
use crate::base::source::Span;
use crate::compile::ir::{Place, Stmt};
use crate::value::{Kind, Leaf};

impl<'p> Translator<'p> {
    pub(super) fn read(&mut self, places: &'p [Place], asked: Kind, stmt: &Stmt) {
        let is_text = |place| {
            matches!(
                self.types.declared(place),
                Kind { depth: 0, leaf: Leaf::Text | Leaf::Character }
            )
        };
        let lines = (places.len() > 1 && !places.iter().any(is_text)).then(|| {
            let lines = self.helper("lire_plusieurs", [Code::integer(places.len() as i64)]);
            self.kept("saisies", &lines)
        });
        for (rank, place) in places.iter().enumerate() {
            // The place is fixed before the line is read.
            let target = Target { exists: false, ..self.pinned(place, &[]) };
            let line = lines.as_ref().map_or(Code::atom("input()"), |lines| lines.index(rank));
            let kind = if asked == Kind::ANY { self.types.declared(place) } else { asked };
            let ty = self.types.input(place, asked, stmt);
            let value = self.parsed(line, kind, &ty, place.span);
            self.store(&target, value, &ty);
            self.facts.forget_places(std::slice::from_ref(place));
        }
    }

    /// The value of a line that is read as that kind, and has that type.
    pub(super) fn parsed(&mut self, line: Code, kind: Kind, ty: &Type, span: Span) -> Code {
        match (kind.depth, kind.leaf) {
            (_, Leaf::Dictionary | Leaf::Record(_) | Leaf::Pointer(_)) => {
                self.refuse(Untranslatable::Input, span)
            }
            (0, Leaf::Text) => line,
            (0, Leaf::Character) => line.method("strip", []).binary("or", &Code::text_literal(" ")),
            (0, _) if ty.is(INTEGER) => Code::call("int", [line]),
            (0, _) if ty.is(REAL) => {
                let with_point = line.method("replace", [",", "."].map(Code::text_literal));
                Code::call("float", [with_point])
            }
            (0, _) if ty.is(NUMBER) => self.helper("lire_nombre", [line]),
            (0, Leaf::Any) => self.helper("deviner", [line]),
            (1, Leaf::Integer) => {
                let words = self.helper("re.findall", [Code::atom(r#"r"[^][,;\s]+""#), line]);
                Code::atom(format!("[int(n) for n in {words}]"))
            }
            _ => self.helper("lire_valeur", [line]),
        }
    }
}
