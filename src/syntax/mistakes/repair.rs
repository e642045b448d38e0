//! Searches [`ROWS`] for the repairs that make a whole line parse.

use std::cell::Cell;

use super::Mistake;
use super::pattern::{Captures, Matcher};
use super::repairs::ROWS;
use crate::base::diagnostic::{Edit, Slip, Wording};
use crate::base::limits;
use crate::base::source::{Source, Span};
use crate::syntax::lines::{self, Line};
use crate::syntax::token::{Token, span_of};
use crate::syntax::words::Words;
use crate::syntax::{course, lexer};

/// Gives the offset at which a line stops making sense, if it does.
pub type Judge<'j> = &'j dyn Fn(Words, &[Token]) -> Option<u32>;

struct Search<'s> {
    words: Words<'s>,
    judge: Judge<'s>,
    /// What stands for `⏎`.
    line_break: String,
    work: Cell<usize>,
}

/// A text on its way to being right.
struct Draft {
    source: Source,
    /// Its first line that is still wrong, and the index of the token that is refused there.
    refusal: Option<(Line, usize)>,
    /// How many tokens are left from there on.
    unread: usize,
}

pub fn repair(words: Words, line: &[Token], judge: Judge) -> Option<Mistake> {
    let (whole, source) = (span_of(line), words.source);
    let gaps = line.windows(2).map(|pair| Span::new(pair[0].span.end, pair[1].span.start));
    let holds_comment = gaps.into_iter().any(|gap| !source.slice(gap).trim().is_empty());
    if holds_comment || line.len() > limits::REPAIRED_TOKENS {
        return None;
    }
    // After `Alors`, a new line would leave a block that has no closer.
    let line_break = match words.any_head(line).is_some_and(|head| head.kind.leads_block()) {
        true => "; ".into(),
        false => format!("\n{}", source.margin(whole.start)),
    };
    let search = Search { words, judge, line_break, work: Cell::new(limits::REPAIR_WORK) };
    let written = search.draft(whole.start, source.slice(whole).into());
    let (span, slips, text) = search.best(&written, None)?;
    let slip = slips[0];
    let may_differ = |slip: &Slip| match slip {
        Slip::RightArrow => !assigns_rightwards(&source.text),
        slip => *slip == Slip::Factor,
    };
    let rival = slips.into_iter().find(may_differ).and_then(|it| search.best(&written, Some(it)));
    let readings = Vec::from_iter([text].into_iter().chain(rival.map(|other| other.2)));

    let mended = Source::at(whole.start, readings[0].clone());
    let mended = Words { source: &mended, ..words };
    // Only a line's first clause can be given another keyword.
    let meant = mended.course_head(&lexer::lex(mended).tokens).map(|head| head.kind);
    let meant = meant.filter(|_| span.start == whole.start && words.course_head(line).is_none());
    let error = slip.of(source.slice(span), &readings).at(span);
    let mends = readings.iter().map(|text| [Edit::new(whole, text)]);
    let error = mends.fold(error, |error, edits| error.with_mend(readings.len() == 1, edits));
    Some(Mistake { error, meant })
}

/// A counter for a loop at `offset`. It goes by the indentation, so that nested loops get two.
fn new_counter(source: &Source, offset: u32) -> &'static str {
    let above = (1..=source.line_number(offset)).rev().map_while(|it| source.line(it));
    let mut margins = Vec::from_iter(
        above.take(limits::NESTING).filter_map(|it| it.find(|c: char| !c.is_whitespace())),
    );
    margins.dedup_by(|outer, inner| outer >= inner);
    course::unused_counter(&source.text, margins.len().saturating_sub(1))
}

/// Whether the text shows, as in `x → 0`, that its arrows lead from a variable to its value.
fn assigns_rightwards(text: &str) -> bool {
    text.lines().filter_map(|line| line.split_once('→').or(line.split_once("->"))).any(
        |(name, value)| {
            name.trim_start().starts_with(char::is_alphabetic)
                && name.trim().chars().all(|c| c.is_alphanumeric() || c == '_')
                && value
                    .trim_start()
                    .starts_with(|c: char| c.is_ascii_digit() || "\"([".contains(c))
        },
    )
}

impl Search<'_> {
    fn draft(&self, base: u32, text: String) -> Draft {
        let source = Source::at(base, text);
        let words = Words { source: &source, ..self.words };
        let tokens = words.vocabulary.synonyms.join(&source, &lexer::lex(words).tokens);
        self.work.set(self.work.get().saturating_sub(20 * tokens.len()));
        let refused = |line: Line| Some(((self.judge)(words, &line.tokens)?, line));
        let Some((offset, line)) = lines::split(words, &tokens).into_iter().find_map(refused)
        else {
            return Draft { source, refusal: None, unread: 0 };
        };
        let is_unread = |token: &&Token| token.span.end > offset && words.text(**token) != "\n";
        let unread = tokens.iter().filter(is_unread).count();
        let index = line.tokens.partition_point(|token| token.span.end <= offset);
        Draft { source, refusal: Some((line, index)), unread }
    }

    /// Where the first repair is made, all the slips, and the line once it is right.
    fn best(&self, draft: &Draft, without: Option<Slip>) -> Option<(Span, Vec<Slip>, String)> {
        self.steps(draft, without).find_map(|(slip, span, next)| {
            let (slips, text) = self.finish(next, vec![slip], without)?;
            Some((span, slips, text))
        })
    }

    fn finish(
        &self,
        draft: Draft,
        slips: Vec<Slip>,
        without: Option<Slip>,
    ) -> Option<(Vec<Slip>, String)> {
        if draft.refusal.is_none() {
            return Some((slips, draft.source.text));
        }
        let mut steps = self.steps(&draft, without).take_while(|_| slips.len() <= limits::REPAIRS);
        steps.find_map(|(slip, _, next)| self.finish(next, [&slips[..], &[slip]].concat(), without))
    }

    /// Each repair after which the grammar reads at least as far, with where it is made.
    fn steps<'d>(
        &'d self,
        draft: &'d Draft,
        without: Option<Slip>,
    ) -> impl Iterator<Item = (Slip, Span, Draft)> + 'd {
        let rows = ROWS.iter().filter(move |row| Some(row.0) != without);
        rows.filter_map(move |&(slip, pattern, replacement)| {
            let (Line { tokens, .. }, refused) = draft.refusal.as_ref()?;
            let (source, work) = (&draft.source, &self.work);
            let words = Words { source, ..self.words };
            let captures = Matcher { words, tokens, refused: *refused, work }.find(pattern)?;
            let at = |mark| captures.iter().find(|it| it.0 == mark).map(|it| it.1.start);
            let (start, end) = (at("«")?, at("»")?);
            let span = match &tokens[start..end] {
                [] => Span::new(tokens[start - 1].span.end, tokens[start - 1].span.end),
                replaced => span_of(replaced),
            };
            let (before, after) =
                (&source.text[..source.range(span).start], source.range(span).end);
            let replacement = self.filled(replacement, &captures, source, tokens);
            let text = joined(&joined(before, &replacement), &source.text[after..]);
            let next = self.draft(source.base, text);
            let shown = if start == end { tokens[start.min(tokens.len() - 1)].span } else { span };
            (next.unread <= draft.unread && next.source.text != source.text)
                .then_some((slip, shown, next))
        })
    }

    fn filled(&self, template: &str, taken: &Captures, source: &Source, line: &[Token]) -> String {
        let template = template.replace('⏎', &self.line_break);
        let mut pieces = template.split(['{', '}']);
        let mut text = String::new();
        while let Some(plain) = pieces.next() {
            text += plain;
            let Some(name) = pieces.next() else { break };
            let element = name.trim_matches(['(', ')']);
            match taken.iter().rfind(|it| it.0 == element).map(|it| &line[it.1.clone()]) {
                None => text += new_counter(self.words.source, source.base),
                Some([]) => {}
                Some(tokens) if element != name && tokens.len() > 1 => {
                    text += &format!("({})", source.slice(span_of(tokens)))
                }
                Some(tokens) => text += source.slice(span_of(tokens)),
            }
        }
        text
    }
}

/// Two pieces of a line, with a space between them where one is usual.
fn joined(left: &str, right: &str) -> String {
    let right = right.trim_start_matches([' ', '\t']);
    let starts_line = left.rsplit('\n').next().is_none_or(|line| line.trim().is_empty());
    let left = if starts_line { left } else { left.trim_end() };
    let is_tight = starts_line
        || left.ends_with(['(', '['])
        || right.is_empty()
        || right.starts_with([',', ')', ']', '\n']);
    format!("{left}{}{right}", if is_tight { "" } else { " " })
}
