//! Plain language that stands around the code, and only lacks the `//` of a comment.
//!
//! Among statements, a sentence may be a step of the algorithm. So it is never taken out unasked.

use crate::base::diagnostic::{Code, Diagnostic, Edit, SyntaxError, Wording};
use crate::base::limits;
use crate::base::source::{Source, Span};
use crate::syntax::ast::{Expr, ExprKind, StmtKind};
use crate::syntax::clause::Clause;
use crate::syntax::notation::Notation;
use crate::syntax::part::Part;
use crate::syntax::parts::Parts;
use crate::syntax::token::Tok;
use crate::syntax::words::{Hint, Words};

pub fn comment_out_prose(words: Words, read: &mut Parts) {
    let is_word = |line: &[Part]| match line {
        [
            Part {
                clause: Some(Clause::Statement(StmtKind::Alone(Expr { kind, .. }))),
                tokens,
                ..
            },
        ] => {
            matches!(kind, ExprKind::Name(_))
                && !words.knows(tokens[0])
                && !words.vocabulary.is_entry
        }
        _ => false,
    };
    let is_sound = |line: &[Part]| !is_word(line) && line.iter().all(|part| !part.is_broken);
    let lines = Vec::from_iter(read.parts.chunk_by(|_, next| !next.starts_line));
    // AlgoBox prints a name and a date above its variables.
    let is_first = |head: Tok| {
        head == Tok::Program || (head.declares() && words.notation() == Notation::AlgoBox)
    };
    let title = lines.iter().position(|line| is_first(line[0].head));
    let (mut has_begun, mut has_code, mut previous) = (false, false, Tok::Newline);
    let (mut next, mut titles) = (0, Vec::new());
    for (index, line) in lines.iter().enumerate() {
        let head = line[0].head;
        if is_sound(line) {
            let frames = head.starts_routine() || matches!(head, Tok::Program | Tok::End(_));
            has_begun = match head {
                Tok::End(closer) if closer.is_for_statements() => true,
                _ => !frames && (has_begun || !(head.declares() || head == Tok::Heading)),
            };
            has_code |= head.starts_routine() || head == Tok::Begin;
            previous = head;
            continue;
        }
        next =
            (next.max(index)..lines.len()).find(|&at| is_sound(lines[at])).unwrap_or(lines.len());
        has_code |= head.starts_routine();
        let is_above_title = !has_code && title.is_some_and(|title| index < title);
        let is_at_margin = match lines.get(next).map(|next| &next[0]) {
            None => matches!(previous, Tok::End(closer) if !closer.is_for_statements()),
            Some(Part { head: after, indent, .. }) => {
                let is_heading = line[0].tokens.len() <= 2 && *indent > line[0].indent;
                let frames = matches!(after, Tok::Begin | Tok::Program | Tok::Heading);
                !has_begun && (is_heading || frames || after.declares() || after.starts_routine())
            }
        };
        let span = line[0].span.to(line[line.len() - 1].span);
        if is_word(line)
            && (is_above_title || is_at_margin)
            && !read.gave_up
            && titles.len() < limits::WARNINGS
        {
            read.errors.push(SyntaxError::Sentence.at(span));
            titles.push(span);
        }
        // A final colon is outside the span.
        let is_here =
            |error: &&mut Diagnostic| error.span.is_some_and(|it| span.touches(it.start as usize));
        let Some(error) = read.errors.iter_mut().find(is_here) else { continue };
        let is_prose =
            error.code == Code::Sentence || (head == Tok::Record && line[0].tokens.len() == 1);
        if (is_prose || is_above_title) && !error.mends.iter().any(|mend| mend.is_sure) {
            // A declaration that is not understood is still one.
            let declares = line[0].tokens.iter().take(4).any(|token| {
                token.kind == Tok::Array
                    || (token.kind == Tok::TypeName && words.primitive(*token).is_some())
            });
            let is_title = is_above_title
                || line[0]
                    .tokens
                    .first()
                    .is_some_and(|it| words.is(&[it.tagged(Tok::Word)], Hint::Exercise));
            let is_sure = is_title || (is_at_margin && !declares);
            *error =
                SyntaxError::Sentence.at(span).with_mend(is_sure, commented(words.source, span));
            titles.extend(is_sure.then_some(span));
        }
    }
    // Whatever its first word is, such a line opens no block.
    for part in read.parts.iter_mut().filter(|part| titles.iter().any(|it| it.contains(part.span)))
    {
        (part.head, part.clause, part.is_broken) = (Tok::Name, None, true);
    }
}

fn commented(source: &Source, span: Span) -> impl Iterator<Item = Edit> {
    let later =
        source.slice(span).match_indices('\n').map(move |(at, _)| span.start + at as u32 + 1);
    [span.start].into_iter().chain(later).map(|start| Edit::insert(start, "// "))
}
