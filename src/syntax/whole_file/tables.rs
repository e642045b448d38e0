//! Tunisia's tables of objects (TDO) and of new types (TDNT), which often follow their algorithm.
//!
//! Each row is read as a declaration where it stands, then moved to the top of its body.

use std::rc::Rc;

use crate::base::french::fold;
use crate::base::source::{Source, Span};
use crate::syntax::ast::{Module, Routine, Stmt, StmtKind};
use crate::syntax::token::{Tok, Token, kind_at, span_of};
use crate::syntax::words::Words;

pub struct Table {
    /// The words of its first line.
    pub title: Span,
    span: Span,
    holds: Holds,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Holds {
    Types,
    Globals,
    Locals,
    /// Its title does not say whose.
    Objects,
}

/// Turns the rows into declarations. Returns the tables, and the plain language taken out of them.
pub fn rewrite(words: Words, tokens: &mut Vec<Token>) -> (Vec<Table>, Vec<Span>) {
    let (mut tables, mut prose, mut kept) = (Vec::<Table>::new(), Vec::new(), Vec::new());
    // The open table, whether it has a row yet, and whether that is inside a record.
    let (mut open, mut has_rows, mut in_record) = (None::<Holds>, false, false);
    // Where the last line starts, if it may be the top of a table's frame.
    let mut frame = None;
    for whole in tokens.split_inclusive(|token| token.kind == Tok::Newline) {
        let (line, end) = whole
            .split_at(whole.len() - usize::from(kind_at(whole, whole.len() - 1) == Tok::Newline));
        let is_rule = line.iter().all(|token| token.kind != Tok::Word);
        let just_titled = open.filter(|_| !has_rows);
        if let Some(holds) = title(words, line, just_titled) {
            if just_titled.is_none() {
                kept.truncate(frame.unwrap_or(kept.len()));
                let title = Vec::from_iter(line.iter().copied().filter(|it| it.kind == Tok::Word));
                tables.push(Table { title: span_of(&title), span: span_of(line), holds });
            }
            (open, has_rows, in_record) = (Some(holds), false, false);
        } else if is_rule {
            let is_drawn = !line.is_empty() && words.source.slice(span_of(line)).len() > 5;
            frame = (is_drawn && open.is_none()).then_some(kept.len());
            kept.extend(line.iter().filter(|_| open.is_none()));
            kept.extend(end);
            continue;
        } else if let Some(holds) = open
            && let Some(table) = tables.last_mut()
            && (in_record || is_row(words, line, holds))
        {
            let cells = cells(words, line, holds);
            (table.span, has_rows) = (table.span.to(span_of(line)), true);
            let row = match holds {
                Holds::Types => type_row(words, cells.concat(), &mut in_record),
                _ => object_row(words, &cells, &mut prose),
            };
            kept.extend(row);
        } else {
            open = None;
            kept.extend(line);
        }
        kept.extend(end);
        frame = None;
    }
    *tokens = kept;
    (tables, prose)
}

/// What a table holds, if this line is its title or the names of its columns.
fn title(words: Words, line: &[Token], just_titled: Option<Holds>) -> Option<Holds> {
    const COLUMNS: [&str; 9] =
        ["objet", "objets", "type", "types", "nature", "nouveau", "nouveaux", "role", "roles"];
    let first = line.iter().find(|token| token.kind == Tok::Word)?;
    if line.len() > 20 || !words.text(*first).starts_with(['T', 't', 'O', 'o', 'N', 'n']) {
        return None;
    }
    let all = line.iter().filter(|token| token.kind == Tok::Word);
    let all = Vec::from_iter(all.map(|word| words.name(*word)));
    let (glued, has) = (all.concat(), |word: &str| all.iter().any(|it| it == word));
    let is_code = |token: &Token| token.kind.assigns() || token.kind == Tok::OpenBracket;
    let long = glued.strip_prefix("tableaudedeclaration");
    let short = ["tdnt", "tdol", "tdog", "tdo"].iter().find(|it| glued.starts_with(**it));
    let is_scoped = |start: &str| all.iter().any(|word| word.starts_with(start));
    let is_short = short
        .is_some_and(|it| glued == *it || (has(it) && kind_at(line, 1) != Tok::Colon))
        || (short.is_some() && (is_scoped("loca") || is_scoped("globa")));
    let is_call = kind_at(line, 1) == Tok::OpenParen && line[0].touches(line[1]);
    if is_call || line.iter().any(is_code) {
        None
    } else if long.is_some() || is_short {
        Some(match short.copied() {
            _ if glued.starts_with("tdnt") || has("types") => Holds::Types,
            _ if glued.starts_with("tdog") || is_scoped("globa") => Holds::Globals,
            Some("tdol") => Holds::Locals,
            _ if is_scoped("loca") => Holds::Locals,
            _ => Holds::Objects,
        })
    } else {
        let names_columns = all.iter().all(|word| COLUMNS.contains(&&**word));
        let is_whole = all[0].starts_with("objet") && has("nature") && has("type");
        just_titled.or(is_whole.then_some(Holds::Objects)).filter(|_| names_columns)
    }
}

fn is_border(words: Words, token: Token) -> bool {
    matches!(words.text(token), "|" | "||" | "│" | "║" | "┃")
}

fn is_row(words: Words, line: &[Token], holds: Holds) -> bool {
    let is_statement = words.course_head(line).is_some() && cells(words, line, holds).len() < 2;
    let sign = kind_at(line, 1);
    match holds {
        _ if line.iter().any(|token| token.kind == Tok::Arrow) => false,
        _ if is_border(words, line[0]) => true,
        Holds::Types => sign == Tok::Equal,
        _ => !is_statement && !sign.opens(),
    }
}

/// Bars part the cells or, without any, a tab or several spaces do.
fn cells<'l>(words: Words, line: &'l [Token], holds: Holds) -> Vec<&'l [Token]> {
    let has_borders = line.iter().any(|token| is_border(words, *token));
    let are_close = |last: &Token, next: &Token| {
        let gap = words.source.slice(Span::new(last.span.end, next.span.start));
        has_borders || holds == Holds::Types || matches!(gap, "" | " ")
    };
    let bordered = line.split(|token| is_border(words, *token));
    bordered.flat_map(|cell| cell.chunk_by(are_close)).collect()
}

fn implied(kind: Tok, offset: u32) -> Token {
    Token { kind, span: Span::new(offset, offset) }
}

fn type_row(words: Words, mut row: Vec<Token>, in_record: &mut bool) -> Vec<Token> {
    if *in_record {
        *in_record =
            !matches!(words.course_head(&row), Some(head) if matches!(head.kind, Tok::End(_)));
    } else if let Some(&first) = row.first() {
        *in_record = words.kind(&row[row.len() - 1..]) == Some(Tok::Record);
        row.insert(0, implied(Tok::Types, first.span.start));
    }
    row
}

fn object_row(words: Words, cells: &[&[Token]], prose: &mut Vec<Span>) -> Vec<Token> {
    let (names, nature) = match cells {
        [] => return Vec::new(),
        [whole] => {
            whole.split_at(whole.iter().position(|it| it.kind == Tok::Colon).unwrap_or(1).max(1))
        }
        [names, nature, role @ ..] => {
            prose.extend(role.iter().map(|cell| span_of(cell)));
            (*names, *nature)
        }
    };
    let nature = &nature[usize::from(kind_at(nature, 0) == Tok::Colon)..];
    let (start, end) = (span_of(names).start, span_of(names).end);
    let (keyword, link, nature) = match words.kind(nature) {
        // A routine is declared where it is defined.
        Some(Tok::Function | Tok::Procedure) => return Vec::new(),
        // `Constante = 5`, `Constante de valeur 5`.
        Some(Tok::Constants) => {
            let is_link =
                |token: &&Token| matches!(token.kind, Tok::Word | Tok::Equal | Tok::Colon);
            let links = nature.iter().take_while(is_link).count().min(nature.len() - 1);
            (Tok::Constants, Some(Tok::Arrow), &nature[links..])
        }
        _ => (
            Tok::Variables,
            matches!(kind_at(nature, 0), Tok::Word | Tok::Caret).then_some(Tok::Colon),
            nature,
        ),
    };
    let link = link.map(|kind| implied(kind, end));
    [&[implied(keyword, start)], names, link.as_slice(), nature].concat()
}

/// Moves the declarations of each table to the top of the body that they belong to.
pub fn hoist(source: &Source, module: &mut Module, tables: &[Table]) {
    let rank = |stmt: &Stmt| match stmt.kind {
        _ if !tables.iter().any(|table| table.span.contains(stmt.span)) => 3,
        StmtKind::Constants(_) => 0,
        StmtKind::Variables(_) => 2,
        _ => 1,
    };
    for table in tables.iter().filter(|it| matches!(it.holds, Holds::Locals | Holds::Objects)) {
        let above = module.routines.iter_mut().rfind(|it| it.span.end <= table.span.start);
        let Some(routine) = above.and_then(Rc::get_mut) else { continue };
        let between = Span::new(routine.span.end, table.span.start);
        let is_next =
            !module.main.iter().any(|stmt| between.contains(stmt.span) && rank(stmt) == 3);
        let is_in_table = |stmt: &Stmt| table.span.contains(stmt.span);
        let mut rows = module.main.iter().filter(|stmt| is_in_table(stmt));
        if is_next
            && (table.holds == Holds::Locals || rows.all(|row| is_local(source, row, routine)))
        {
            routine.body.extend(module.main.extract_if(.., |stmt| is_in_table(stmt)));
            routine.body.sort_by_key(rank);
            let mentions = module.text.mentions.extract_if(.., |it| table.span.contains(it.span));
            routine.text.mentions.extend(mentions);
        }
    }
    if !tables.is_empty() {
        module.main.sort_by_key(rank);
    }
    module.tables.extend(tables.iter().map(|table| table.span));
}

/// Whether a routine uses all the names of a declaration, and has none as a parameter.
fn is_local(source: &Source, row: &Stmt, routine: &Routine) -> bool {
    let (StmtKind::Variables(declared) | StmtKind::Constants(declared)) = &row.kind else {
        return false;
    };
    declared.iter().map(|it| fold(&it.name.text)).all(|name| {
        routine.text.mentions.iter().any(|it| fold(source.slice(it.span)) == name)
            && !routine.header.parameters.iter().any(|it| fold(&it.name.text) == name)
    })
}
