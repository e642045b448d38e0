//! Where a line should start, from the blocks that are open above it.

use super::blocks::{self, Closers, Mark, Role};
use super::part::Part;
use super::reading::{self, Reading};
use super::token::{Closer, Tok};
use super::words::{Synonyms, Vocabulary};
use crate::base::source::Source;

pub const UNIT: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Indentation {
    pub columns: usize,
    /// Whether the line's first word put it there, as `FinSi` or `Sinon` does.
    pub is_aligned: bool,
}

/// A block, as its author has indented it.
#[derive(Clone, Copy)]
struct Level {
    head: Tok,
    header: usize,
    body: usize,
}

/// For the last line of `text`. `None` if mistakes leave it in doubt.
pub fn of_last_line(text: &str, synonyms: &Synonyms) -> Option<Indentation> {
    let source = &Source::detached(text);
    let Reading { lexed, parts: read, .. } =
        reading::read(source, Vocabulary::with(synonyms.clone()));
    if read.gave_up || lexed.open_comment.is_some() {
        return None;
    }
    // A block that is being typed has no closer yet.
    let mut marks = blocks::outline(source, &read.parts, Closers::Required).marks;
    marks.retain(|mark| mark.role != Role::Implied);
    let line_start = text.rfind('\n').map_or(0, |end| end + 1) as u32;

    let mut levels = vec![Level { head: Tok::Program, header: 0, body: 0 }];
    // The column of the declarations under a heading such as `Variables`.
    let mut section: Option<(Tok, usize)> = None;
    for Mark { part, role } in marks {
        let (part, level) = (&read.parts[part], *levels.last()?);
        if part.span.start >= line_start {
            let columns = aligned(part, role, level);
            let plain = section.map_or(level.body, |(_, columns)| columns);
            return Some(Indentation {
                columns: columns.unwrap_or(plain),
                is_aligned: columns.is_some(),
            });
        }
        if part.span.end > line_start {
            return None;
        }
        let is_section = matches!(part.head, Tok::Variables | Tok::Constants | Tok::Types);
        section = match section {
            _ if is_section && part.clause.is_none() && !part.is_broken => {
                Some((part.head, part.indent + UNIT))
            }
            Some((head, _)) if head == part.head => Some((head, part.indent)),
            _ => None,
        };
        let opened = Level { head: part.head, header: part.indent, body: part.indent + UNIT };
        match (role, part.head) {
            (Role::Open, _) => levels.push(opened),
            (Role::Nothing, Tok::Begin) if levels.len() == 1 => levels.push(opened),
            (Role::Branch, _) | (Role::Nothing, Tok::Begin) => {
                levels.last_mut()?.body = opened.body
            }
            (Role::Close, _) => _ = levels.pop(),
            (Role::Nothing, Tok::End(Closer::Any | Closer::Program))
                if level.head == Tok::Begin =>
            {
                _ = levels.pop()
            }
            (Role::Statement, _) if part.starts_line && section.is_none() => {
                levels.last_mut()?.body = part.indent
            }
            _ => {}
        }
    }
    let columns = section.map_or(levels.last()?.body, |(_, columns)| columns);
    Some(Indentation { columns, is_aligned: false })
}

fn aligned(part: &Part, role: Role, level: Level) -> Option<usize> {
    match (role, part.head) {
        (Role::Branch, _) if level.head == Tok::Switch => Some(level.header + UNIT),
        (Role::Branch | Role::Close, _) | (Role::Nothing, Tok::Begin | Tok::End(_) | Tok::Else) => {
            Some(level.header)
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    fn of_last_line(text: &str) -> Option<super::Indentation> {
        super::of_last_line(text, &super::Synonyms::default())
    }

    #[test]
    fn each_line_of_a_tidy_program_is_where_it_belongs() {
        let program = "\
Fonction F(n)
    Selon n
        Cas 1 :
            fin ← 2
        Sinon
            Répéter
                n ← n - 1
            Jusqu'à n = 0
    FinSelon
    Si n > 0 Alors Retourner 1 FinSi
    Retourner 0
FinFonction
Variables
    a : entier
    b : réel
Début
    Si a = 1 Alors
        // rien
    Sinon Si a = 2 Alors
        Pour i de 1 à 3 Faire
            Écrire i
        FinPour
    Sinon
        Écrire 0
    FinSi
Fin";
        let mut above = String::new();
        for line in program.lines() {
            let found = of_last_line(&format!("{above}{}", line.trim_start())).unwrap();
            assert_eq!(found.columns, line.len() - line.trim_start().len(), "{line}");
            above += &format!("{line}\n");
        }
    }

    #[test]
    fn the_width_that_the_author_chose_is_kept() {
        assert_eq!(of_last_line("TantQue x Faire\n  x ← 1\n").unwrap().columns, 2);
    }
}
