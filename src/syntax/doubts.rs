//! Warns of clauses that parse, but perhaps not as their author thinks.

use super::part::Part;
use super::token::{
    Tok, Token, increment, kind_at, outside_brackets, past_brackets, span_of, splits_decimal,
};
use super::words::{Hint, Words, course};
use crate::base::diagnostic::{Diagnostic, Doubt, Wording};
use crate::base::french::nearest;
use crate::base::limits;
use crate::base::source::Span;

pub fn find(words: Words, parts: &[Part], comments: &[Span]) -> Vec<Diagnostic> {
    let in_a_clause = [
        decimal_comma,
        long_arrow,
        inner_increment,
        other_sign,
        percentage,
        hyphen_as_range,
        interval,
        keyword_as_name,
    ];
    let doubts = (0..parts.len()).filter(|&at| !parts[at].is_broken).filter_map(|at| {
        (in_a_clause.iter().find_map(|doubt| doubt(words, &parts[at].tokens)))
            .or_else(|| else_with_condition(words, &parts[at..]))
            .or_else(|| empty_case(words, &parts[at..], comments))
    });
    doubts.take(limits::WARNINGS).collect()
}

/// `Écrire 3,5`, `[1,5 ; 2,5]`, `Arrondi(x * 1,5)` or `Cas < 18,5`.
fn decimal_comma(words: Words, tokens: &[Token]) -> Option<Diagnostic> {
    let is_tight = |&index: &usize| splits_decimal(tokens, index);
    let is_printed = kind_at(tokens, 0) == Tok::Write;
    let printed = outside_brackets(tokens).filter(|_| is_printed).find(is_tight);
    let is_among_decimals = |&index: &usize| {
        let is_paired =
            kind_at(tokens, index + 2) == Tok::Comma && splits_decimal(tokens, index + 4);
        let fraction = words.text(tokens[index + 1]);
        let sign = index.checked_sub(2).map(|at| tokens[at]);
        let is_senseless =
            sign.is_some_and(|sign| match (sign.kind, words.text(tokens[index - 1])) {
                (Tok::Star | Tok::Slash, "0" | "1") | (Tok::Plus | Tok::Minus, "0") => true,
                (Tok::Range, _) => words.text(sign) != "..",
                (kind, _) => kind.compares() && tokens[0].kind == Tok::Case,
            });
        is_paired || is_senseless || (fraction.len() > 1 && fraction.starts_with('0'))
    };
    let comma = printed.or_else(|| (0..tokens.len()).filter(is_tight).find(is_among_decimals))?;
    let span = span_of(&tokens[comma - 1..=comma + 1]);
    let written = words.source.slice(span).into();
    Some(Doubt::DecimalComma { written, is_printed: printed.is_some() }.at(span))
}

/// `x<--1`.
fn long_arrow(words: Words, tokens: &[Token]) -> Option<Diagnostic> {
    let [arrow, number] = *tokens.windows(2).find(|pair| pair[0].kind == Tok::Arrow)? else {
        return None;
    };
    let is_ambiguous = words.text(arrow).starts_with("<--")
        && arrow.touches(number)
        && matches!(number.kind, Tok::Integer | Tok::Real)
        && words.text(number) != "0";
    is_ambiguous.then(|| {
        Doubt::LongArrow { number: words.text(number).into() }.at(arrow.span.to(number.span))
    })
}

/// `m ← ++n`, `m ← n++ + 1`. In `a--b`, the second sign is that of `b`.
fn inner_increment(words: Words, tokens: &[Token]) -> Option<Diagnostic> {
    (1..tokens.len()).find_map(|at| {
        let sign = if increment(&tokens[at..])? == Tok::Increment { '+' } else { '-' };
        let (before, after) = (tokens[at - 1], *tokens.get(at + 2)?);
        let name = match before.kind.ends_value() {
            true if before.touches(tokens[at]) && !tokens[at + 1].touches(after) => before,
            false if tokens[at + 1].touches(after) => after,
            _ => return None,
        };
        let doubt = Doubt::InnerIncrement { sign, name: words.text(name).into() };
        (name.kind == Tok::Name).then(|| doubt.at(span_of(&tokens[at..at + 2])))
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
    let is_swapped = equal.touches(first) && !first.touches(second) && !target.touches(equal);
    let doubt = match (first.kind, second.kind) {
        (Tok::Plus, _) if equal.touches(first) => Doubt::SwappedSigns { sign: '+' },
        (Tok::Minus, _) if is_swapped => Doubt::SwappedSigns { sign: '-' },
        (Tok::Name, Tok::Equal) if !tokens.iter().any(|t| matches!(t.kind, Tok::And | Tok::Or)) => {
            Doubt::ChainedAssignment {
                first: words.text(target).into(),
                second: words.text(first).into(),
            }
        }
        _ => return None,
    };
    Some(doubt.at(equal.span.to(second.span)))
}

/// `x * 20% + 5`.
fn percentage(words: Words, tokens: &[Token]) -> Option<Diagnostic> {
    tokens.windows(4).find_map(|window| {
        let &[number, sign, next, after] = window else { return None };
        let is_percentage = matches!(number.kind, Tok::Integer | Tok::Real)
            && words.text(sign) == "%"
            && matches!(next.kind, Tok::Plus | Tok::Minus)
            && (next.kind == Tok::Plus || !next.touches(after));
        is_percentage.then(|| {
            Doubt::Percentage { number: words.text(number).into() }.at(number.span.to(sign.span))
        })
    })
}

/// `Cas 6-10`.
fn hyphen_as_range(words: Words, tokens: &[Token]) -> Option<Diagnostic> {
    let labels = tokens.split_first().filter(|(head, _)| head.kind == Tok::Case)?.1;
    labels.split(|token| token.kind == Tok::Comma).find_map(|label| {
        let &[low, sign, high] = label else { return None };
        ([low.kind, sign.kind, high.kind] == [Tok::Integer, Tok::Minus, Tok::Integer]).then(|| {
            let [low, high] = [low, high].map(|bound| words.text(bound).into());
            Doubt::HyphenAsRange { low, high }.at(span_of(label))
        })
    })
}

/// `x ∈ [1 ; 5]`.
fn interval(words: Words, tokens: &[Token]) -> Option<Diagnostic> {
    const LONGEST: usize = 12;
    (1..tokens.len()).filter(|_| tokens[0].kind != Tok::For).find_map(|at| {
        let is_maths = matches!(tokens[at].kind, Tok::In | Tok::NotIn)
            && !words.text(tokens[at]).to_lowercase().ends_with("dans")
            && kind_at(tokens, at + 1) == Tok::OpenBracket;
        let near = &tokens[at + 1..tokens.len().min(at + LONGEST)];
        let list = &near[..is_maths.then(|| past_brackets(near, 0))??];
        let commas = list.iter().filter(|token| token.kind == Tok::Comma).count();
        (commas == 1 && list.iter().all(|token| token.kind != Tok::Text))
            .then(|| Doubt::Interval.at(span_of(list)))
    })
}

/// `Ecrir nombre`.
fn keyword_as_name(words: Words, tokens: &[Token]) -> Option<Diagnostic> {
    let [declares, name, colon, ty] = *tokens else { return None };
    let is_bare = declares.kind == Tok::Variables && declares.is_implied() && colon.is_implied();
    let verbs =
        course::heads().filter(|head| matches!(head.1, Tok::Write | Tok::Read | Tok::Return));
    let keyword = is_bare.then(|| nearest(words.text(name), verbs.map(|head| head.0)))??;
    let doubt = Doubt::KeywordAsName { written: words.text(name).into(), keyword };
    (!words.is(&[ty.tagged(Tok::Word)], Hint::PlainType)).then(|| doubt.at(name.span))
}

/// `Sinon x = 2`, with a block under it: the author meant `SinonSi`.
fn else_with_condition(words: Words, parts: &[Part]) -> Option<Diagnostic> {
    let [otherwise, test, next, ..] = parts else { return None };
    let is_condition = otherwise.head == Tok::Else
        && otherwise.starts_line
        && test.head == Tok::Name
        && !test.starts_line
        && test.tokens.get(1).is_some_and(|sign| words.text(*sign) == "=");
    let has_block =
        next.starts_line && next.indent > test.indent && !matches!(next.head, Tok::End(_));
    (is_condition && has_block).then(|| Doubt::ElseWithCondition.at(otherwise.span.to(test.span)))
}

/// `Cas 6 :` right above `Cas 7 :`, with no comment to say that it is meant to do nothing.
fn empty_case(words: Words, parts: &[Part], comments: &[Span]) -> Option<Diagnostic> {
    let [case @ Part { head: Tok::Case, .. }, next @ Part { head: Tok::Case, .. }, ..] = parts
    else {
        return None;
    };
    let comment = comments.get(comments.partition_point(|comment| comment.start < case.span.end));
    let labels = |part: &Part| words.source.slice(span_of(&part.tokens[1..])).to_owned();
    (!next.is_broken && comment.is_none_or(|comment| comment.start > next.span.start))
        .then(|| Doubt::EmptyCase { labels: labels(case), next: labels(next) }.at(case.span))
}
