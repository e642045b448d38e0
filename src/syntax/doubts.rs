//! Refuses the clauses that parse, but have another reading, and offers each reading as an edit.

use super::ast::StmtKind;
use super::clause::Clause;
use super::lexer::Lexed;
use super::part::Part;
use super::token::{
    Tok, Token, increment, kind_at, outside_brackets, past_brackets, span_of, splits_decimal,
    unmatched,
};
use super::words::{Hint, Words, course};
use crate::base::diagnostic::{Diagnostic, Doubt, Edit, Wording};
use crate::base::french::nearest;
use crate::base::limits;
use crate::base::source::Span;
use crate::value::builtins::Builtin;

pub fn find(words: Words, parts: &[Part], lexed: &Lexed) -> Vec<Diagnostic> {
    let in_a_clause =
        [inner_increment, other_sign, percentage, hyphen_as_range, interval, keyword_as_name];
    let has_long_arrows = parts.iter().any(|part| shows_long_arrow(words, &part.tokens));
    let doubts = (0..parts.len()).filter(|&at| !parts[at].is_broken).filter_map(|at| {
        let part = &parts[at];
        (decimal_comma(words, part))
            .or_else(|| in_a_clause.iter().find_map(|doubt| doubt(words, &part.tokens)))
            .or_else(|| long_arrow(words, &part.tokens).filter(|_| !has_long_arrows))
            .or_else(|| division(words, part, &lexed.divisions))
            .or_else(|| else_with_condition(words, &parts[at..]))
            .or_else(|| empty_case(words, &parts[at..], &lexed.comments))
    });
    doubts.take(limits::ERRORS).collect()
}

/// `Écrire 3,5`, `[1,5, 2]`, `Arrondi(3,7)` or `Cas < 18,5`.
fn decimal_comma(words: Words, Part { tokens, clause, .. }: &Part) -> Option<Diagnostic> {
    let is_tight = |&index: &usize| splits_decimal(tokens, index);
    let parts_values = matches!(
        clause,
        Some(Clause::Statement(
            StmtKind::Write { .. } | StmtKind::Return(_) | StmtKind::AssignSeveral(..)
        ))
    );
    let is_among_decimals = |&index: &usize| {
        let fraction = words.text(tokens[index + 1]);
        let before = index.checked_sub(2).map(|at| tokens[at]);
        let is_senseless =
            before.is_some_and(|sign| match (sign.kind, words.text(tokens[index - 1])) {
                (Tok::Star | Tok::Slash, "0" | "1") | (Tok::Plus | Tok::Minus, "0") => true,
                (Tok::Range, _) => words.text(sign) != ".." || fraction == "99",
                // The values of a case go up.
                (Tok::Case, whole) => {
                    !matches!(kind_at(tokens, index + 2), Tok::Comma | Tok::Range)
                        && (fraction.len(), fraction) < (whole.len(), whole)
                }
                (kind, _) => kind.compares() && tokens[0].kind == Tok::Case,
            });
        let (start, commas) = list_around(tokens, index);
        let callee = start.checked_sub(1).map(|at| tokens[at]).filter(|it| it.kind == Tok::Name);
        let builtin = callee.filter(|it| !words.has_routine(*it));
        let builtin = builtin.and_then(|it| Builtin::named(&words.spelling(it)));
        // Nobody rounds an integer that is written out.
        let is_rounded = matches!(builtin, Some(Builtin::Round | Builtin::ToText))
            && tokens[start + 1..index - 1].iter().all(|sign| sign.kind == Tok::Minus);
        let is_list = (callee.is_none() && tokens[start].kind.opens())
            || matches!(builtin, Some(Builtin::Min | Builtin::Max));
        let is_spaced = |&at: &usize| tokens.get(at + 1).is_some_and(|it| !tokens[at].touches(*it));
        let is_paired =
            kind_at(tokens, index + 2) == Tok::Comma && splits_decimal(tokens, index + 4);
        (is_list && commas.iter().any(is_spaced))
            || is_rounded
            || is_paired
            || is_senseless
            || (fraction.len() > 1 && fraction.starts_with('0'))
    };
    let comma =
        (outside_brackets(tokens).filter(|_| parts_values).find(is_tight)).or_else(|| {
            (0..tokens.len()).filter(is_tight).take(limits::TERMS / 100).find(is_among_decimals)
        })?;
    let span = span_of(&tokens[comma - 1..=comma + 1]);
    let written = words.source.slice(span);
    let readings = [".", ", "].map(|sign| written.replace(',', sign));
    Some(Doubt::DecimalComma { written: written.into() }.at(span).read_as(readings))
}

/// The bracket that opens the list around a token, or else 0, and the commas of that list.
fn list_around(tokens: &[Token], index: usize) -> (usize, Vec<usize>) {
    let start = unmatched(tokens, (0..index).rev(), Tok::opens, Tok::closes);
    let end = start.and_then(|start| past_brackets(tokens, start)).unwrap_or(tokens.len());
    let start = start.unwrap_or(0);
    let inside = outside_brackets(&tokens[start + 1..end]).map(|at| start + 1 + at);
    (start, inside.filter(|&at| tokens[at].kind == Tok::Comma).collect())
}

/// The arrow of `x <-- …`, and what follows it.
fn after_long_arrow(words: Words, tokens: &[Token]) -> Option<([Token; 2], bool)> {
    let &[arrow, next] = tokens.array_windows().find(|[arrow, _]| arrow.kind == Tok::Arrow)?;
    let may_be_negative = arrow.touches(next)
        && matches!(next.kind, Tok::Integer | Tok::Real)
        && words.text(next) != "0";
    words.text(arrow).starts_with("<--").then_some(([arrow, next], may_be_negative))
}

fn shows_long_arrow(words: Words, tokens: &[Token]) -> bool {
    after_long_arrow(words, tokens).is_some_and(|(_, may_be_negative)| !may_be_negative)
}

/// `x<--1`.
fn long_arrow(words: Words, tokens: &[Token]) -> Option<Diagnostic> {
    let (written, _) = after_long_arrow(words, tokens).filter(|found| found.1)?;
    let number = words.text(written[1]);
    let readings = ["<-- ", "<- -"].map(|arrow| format!("{arrow}{number}"));
    Some(Doubt::LongArrow { number: number.into() }.at(span_of(&written)).read_as(readings))
}

/// `m ← (a + b) // 2`. Only what ends on a value can be divided.
fn division(words: Words, part: &Part, comments: &[Span]) -> Option<Diagnostic> {
    let comment = *comments.get(comments.partition_point(|it| it.start < part.span.end))?;
    let last = part.tokens.last()?;
    let calculates = match part.clause.as_ref()? {
        Clause::Statement(StmtKind::Alone(_)) => words.vocabulary.is_entry,
        Clause::Statement(StmtKind::Read(_)) | Clause::Routine(_) | Clause::Record(_) => false,
        _ => !part.head.declares() || part.tokens.iter().any(|it| it.kind == Tok::Arrow),
    };
    // `Écrire (a + b) // 2` has lost its brackets, as `Écrire(x) // 2` has.
    let is_grouped = part.head == Tok::Write
        && part.tokens.len() > 2
        && words.source.slice(Span::new(part.tokens[0].span.end, part.span.end)).starts_with(' ');
    let ends_on_value = last.span.end == part.span.end || is_grouped;
    // `a ← b // a = 5` says where the program has got to.
    let is_test = part.head.leads_block() || matches!(part.head, Tok::Until | Tok::Return);
    let is_trace = !is_test && words.source.slice(comment).contains(['=', '<', '>', '←']);
    (calculates && !is_trace && ends_on_value && comment.start - part.span.end <= 1).then(|| {
        let rest = words.source.slice(comment)["//".len()..].trim();
        let space = if comment.start == part.span.end { " " } else { "" };
        let readings = [format!("{space}div {rest}"), format!("/* {rest} */")];
        Doubt::DivisionAsComment.at(comment).read_as(readings)
    })
}

/// `m ← ++n`, `m ← n++ + 1`. In `a--b`, the second sign is that of `b`.
fn inner_increment(words: Words, tokens: &[Token]) -> Option<Diagnostic> {
    (1..tokens.len()).find_map(|at| {
        let sign = if increment(&tokens[at..])? == Tok::Increment { '+' } else { '-' };
        let (before, after) = (tokens[at - 1], *tokens.get(at + 2)?);
        let (name, is_first) = match before.kind.ends_value() {
            true if before.touches(tokens[at]) && !tokens[at + 1].touches(after) => (before, false),
            false if tokens[at + 1].touches(after) => (after, true),
            _ => return None,
        };
        let (signs, written) = (span_of(&tokens[at..at + 2]), words.text(name));
        let (whole, change) = (span_of(tokens), format!("{written} ← {written} {sign} 1"));
        let apart = match is_first {
            true => Edit::before(words.source, whole.start, &change),
            false => Edit::insert(whole.end, format!(" ; {change}")),
        };
        // A test is made again at each turn, and a cell is more than its name.
        let is_plain = !tokens[0].kind.leads_block()
            && tokens[0].kind != Tok::Until
            && !(is_first && matches!(kind_at(tokens, at + 3), Tok::Dot | Tok::OpenBracket));
        let error = Doubt::InnerIncrement { sign, name: written.into() }.at(signs);
        let moved = [apart, Edit::new(signs, "")].into_iter().filter(|_| is_plain);
        (name.kind == Tok::Name).then(|| error.offering(moved).read_as([String::new()]))
    })
}

/// `x =+ 1`, and `a = b = 0`.
fn other_sign(words: Words, tokens: &[Token]) -> Option<Diagnostic> {
    let [target @ Token { kind: Tok::Name, .. }, equal, first, second, ..] = *tokens else {
        return None;
    };
    if equal.kind != Tok::Arrow || words.text(equal) != "=" {
        return None;
    }
    let swapped = |sign: char| {
        let readings = [format!("{sign}="), format!("= {sign}")];
        Doubt::SwappedSigns { sign }.at(equal.span.to(first.span)).read_as(readings)
    };
    let is_swapped = equal.touches(first) && !first.touches(second) && !target.touches(equal);
    Some(match (first.kind, second.kind) {
        (Tok::Plus, _) if equal.touches(first) => swapped('+'),
        (Tok::Minus, _) if is_swapped => swapped('-'),
        (Tok::Name, Tok::Equal) if !tokens.iter().any(|t| matches!(t.kind, Tok::And | Tok::Or)) => {
            let [first, second] = [target, first].map(|name| words.text(name).to_owned());
            let value = words.source.slice(span_of(&tokens[4..]));
            let readings = [
                format!("{second} ← {value} ; {first} ← {second}"),
                format!("{first} ← ({second} = {value})"),
            ];
            Doubt::ChainedAssignment { first, second }.at(span_of(tokens)).read_as(readings)
        }
        _ => return None,
    })
}

/// `x * 20% + 5`.
fn percentage(words: Words, tokens: &[Token]) -> Option<Diagnostic> {
    tokens.array_windows().find_map(|&[number, sign, next, after]| {
        let is_percentage = matches!(number.kind, Tok::Integer | Tok::Real)
            && words.text(sign) == "%"
            && matches!(next.kind, Tok::Plus | Tok::Minus)
            && (next.kind == Tok::Plus || !next.touches(after));
        is_percentage.then(|| {
            let (span, number) = (number.span.to(sign.span), words.text(number).to_owned());
            let readings = [format!("({number} / 100)"), format!("{number} mod")];
            Doubt::Percentage { number }.at(span).read_as(readings)
        })
    })
}

/// `Cas 6-10`.
fn hyphen_as_range(words: Words, tokens: &[Token]) -> Option<Diagnostic> {
    let labels = tokens.split_first().filter(|(head, _)| head.kind == Tok::Case)?.1;
    labels.split(|token| token.kind == Tok::Comma).find_map(|label| {
        let &[low, sign, high] = label else { return None };
        ([low.kind, sign.kind, high.kind] == [Tok::Integer, Tok::Minus, Tok::Integer]).then(|| {
            let [low, high] = [low, high].map(|bound| words.text(bound).to_owned());
            let range = format!("{low}..{high}");
            Doubt::HyphenAsRange { low, high }.at(span_of(label)).replacing(span_of(label), range)
        })
    })
}

/// `x ∈ [1, 5]` and `x dans [1 ; 5]`, each of which is half a course's and half mathematics'.
fn interval(words: Words, tokens: &[Token]) -> Option<Diagnostic> {
    const LONGEST: usize = 16;
    (1..tokens.len()).filter(|_| tokens[0].kind != Tok::For).find_map(|at| {
        let is_test = matches!(tokens[at].kind, Tok::In | Tok::NotIn)
            && kind_at(tokens, at + 1) == Tok::OpenBracket;
        let near = &tokens[at + 1..tokens.len().min(at + LONGEST)];
        let list = &near[..is_test.then(|| past_brackets(near, 0))??];
        let inside = &list[1..list.len() - 1];
        let mut signs = outside_brackets(inside)
            .filter(|&at| matches!(inside[at].kind, Tok::Comma | Tok::Range));
        let (Some(comma), None) = (signs.next(), signs.next()) else { return None };
        let [low, high] = [&inside[..comma], &inside[comma + 1..]]
            .map(|bound| words.source.slice(span_of(bound)).to_owned());
        let is_maths = words.text(inside[comma]) == ";" || words.is_mathematical(tokens[at]);
        let letters: String = [&low, &high].into_iter().flat_map(|it| it.chars().nth(1)).collect();
        let may_be_bounds = inside.iter().all(|token| token.kind != Tok::Text)
            || (low.len() + high.len() == 6 && matches!(&*letters, "az" | "AZ" | "09"));
        (inside[comma].kind == Tok::Comma && is_maths && may_be_bounds && !high.is_empty()).then(
            || {
                let readings = [format!("[{low}..{high}]"), format!("{{{low}, {high}}}")];
                Doubt::Interval { low, high }.at(span_of(list)).read_as(readings)
            },
        )
    })
}

/// `Ecrir nombre`.
fn keyword_as_name(words: Words, tokens: &[Token]) -> Option<Diagnostic> {
    let [declares, name, colon, ty] = *tokens else { return None };
    let is_bare = declares.kind == Tok::Variables && declares.is_implied() && colon.is_implied();
    let verbs =
        course::heads().filter(|head| matches!(head.1, Tok::Write | Tok::Read | Tok::Return));
    let keyword = is_bare.then(|| nearest(words.text(name), verbs.map(|head| head.0)))??;
    let written = words.text(name);
    let error = Doubt::KeywordAsName { written: written.into(), keyword }.at(name.span);
    let is_plain = words.is(&[ty.tagged(Tok::Word)], Hint::PlainType);
    (!is_plain).then(|| error.read_as([keyword.into(), format!("{written} :")]))
}

/// `Sinon x = 2`, with a block under it: the author meant `SinonSi`.
fn else_with_condition(words: Words, parts: &[Part]) -> Option<Diagnostic> {
    let [otherwise, test, next, ..] = parts else { return None };
    let sign = test.tokens.get(1).filter(|sign| words.text(**sign) == "=")?;
    let is_condition = otherwise.head == Tok::Else
        && otherwise.starts_line
        && test.head == Tok::Name
        && !test.starts_line;
    // Two assignments under each other are the lines of one branch.
    let column = |part: &Part| words.source.column(part.span.start);
    let has_block = next.starts_line
        && next.indent > test.indent
        && !matches!(next.head, Tok::End(_))
        && (next.head != Tok::Name || column(next) != column(test));
    (is_condition && has_block).then(|| {
        let error = Doubt::ElseWithCondition.at(otherwise.span.to(test.span));
        error.offering([Edit::new(otherwise.span, "SinonSi")]).offering([Edit::new(sign.span, "←")])
    })
}

/// `Cas 6 :` right above `Cas 7 :`, with no comment to say that it is meant to do nothing.
fn empty_case(words: Words, parts: &[Part], comments: &[Span]) -> Option<Diagnostic> {
    let [case @ Part { head: Tok::Case, .. }, next @ Part { head: Tok::Case, .. }, ..] = parts
    else {
        return None;
    };
    let comment = comments.get(comments.partition_point(|comment| comment.start < case.span.end));
    if next.is_broken || comment.is_some_and(|comment| comment.start <= next.span.start) {
        return None;
    }
    let [own, following] = [case, next].map(|part| span_of(&part.tokens[1..]));
    let [labels, next] = [own, following].map(|span| words.source.slice(span).into());
    let end = words.source.line_end(words.source.line_number(own.end));
    let remark = (end < following.start).then(|| Edit::insert(end, "    // Rien à faire."));
    let error = Doubt::EmptyCase { labels, next }.at(case.span);
    let joined =
        Edit::new(own.to(following), [own, following].map(|it| words.source.slice(it)).join(", "));
    Some(error.offering([joined]).offering(remark))
}
