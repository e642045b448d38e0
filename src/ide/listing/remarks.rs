//! Comments of every shape, and descriptions, as `//` comments.

use std::collections::VecDeque;

use super::row::{Class, INDENT, Piece};
use crate::base::french::between;
use crate::base::source::{Source, Span};
use crate::syntax::ast::Aside;

pub struct Remark {
    pub span: Span,
    /// Each starts with `//`.
    pub lines: Vec<String>,
    pub follows_code: bool,
}

pub fn all(source: &Source, asides: &[(Span, Aside)]) -> VecDeque<Remark> {
    let title = |&(span, aside): &(Span, Aside)| matches!(aside, Aside::Title(_)).then_some(span);
    let titles = Vec::from_iter(asides.iter().filter_map(title));
    let mut asides = asides.to_vec();
    asides.retain(|(span, aside)| {
        matches!(aside, Aside::Comment | Aside::Prose) && span.start < span.end
    });
    // A title is written as it stands.
    asides.retain(|(span, _)| !titles.iter().any(|title| title.contains(*span)));
    // A description may hold a comment, and goes with its heading.
    asides.dedup_by(|(next, next_aside), (last, aside)| {
        let is_beside = source.line_number(next.start) == source.line_number(last.start);
        let joins = next.start < last.end
            || (is_beside
                && (*aside, *next_aside) == (Aside::Prose, Aside::Prose)
                && source.slice(Span::new(last.end, next.start)).trim().is_empty());
        if joins {
            last.end = last.end.max(next.end);
        }
        joins
    });
    // The end of the last comment, if no code stands before it on its line.
    let mut alone_until = source.base;
    let mut follows_code = |span: Span| {
        let line_start = span.start - source.line_before(span.start).len() as u32;
        let follows =
            !source.slice(Span::new(line_start.max(alone_until), span.start)).trim().is_empty();
        alone_until = if follows { alone_until } else { span.end };
        follows
    };
    let remark = |(span, aside): (Span, Aside)| Remark {
        span,
        lines: lines(source.slice(span), aside),
        follows_code: follows_code(span),
    };
    asides.into_iter().map(remark).collect()
}

fn lines(text: &str, aside: Aside) -> Vec<String> {
    const MARKS: [(&str, &str); 5] =
        [("/*", "*/"), ("(*", "*)"), ("{", "}"), ("#", ""), ("\\\\", "")];
    let content = match aside {
        Aside::Comment if text.starts_with("//") => return vec![text.trim_end().into()],
        Aside::Comment
            if text.starts_with("/**")
                && text.lines().skip(1).all(|it| it.trim_start().starts_with('*')) =>
        {
            &Vec::from_iter(text[1..text.len() - 1].lines().map(|it| it.trim().trim_matches('*')))
                .join("\n")
        }
        Aside::Comment => between(text, &MARKS).unwrap_or(text),
        _ => text.trim_start_matches([',', ':', ';']),
    };
    let (first, rest) = content.trim_end().split_once('\n').unwrap_or((content, ""));
    let indent = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let margin = rest.lines().filter(|line| !line.trim().is_empty()).map(indent).min().unwrap_or(0);
    let first = Some(first.trim()).filter(|first| !first.is_empty() || rest.is_empty());
    let lines = first.into_iter().chain(rest.lines().map(|line| &line[margin.min(indent(line))..]));
    lines.map(|line| format!("// {line}").trim_end().into()).collect()
}

impl Remark {
    pub fn beside(line: &str) -> [Piece; 2] {
        [
            Piece { class: Class::Gap, text: INDENT.into() },
            Piece { class: Class::Comment, text: line.into() },
        ]
    }

    /// Its lines, for rows of their own. What was no directive must not become one.
    pub fn alone(&self) -> impl Iterator<Item = String> {
        self.lines.iter().map(|line| match line.strip_prefix("//@") {
            Some(rest) if self.follows_code => format!("// @{rest}"),
            _ => line.clone(),
        })
    }
}
