//! Parses each clause of each line. A bad line gives one error, and still opens its block.

use std::sync::LazyLock;

use lalrpop_util::ParseError;

use super::ast::{Leaf, Loop, StmtKind};
use super::clause::Clause;
use super::line_grammar::ClauseParser;
use super::lines::{self, Line};
use super::mistakes::{self, Mistake, Refusal};
use super::part::{Begins, Part};
use super::sections::{self, OpenSection};
use super::tagger::{self, Around, Section};
use super::token::{Closer, Tok, Token, span_of};
use super::words::{Heading, Hint, Vocabulary, Words};
use super::{headings, size, whole_file};
use crate::base::diagnostic::Diagnostic;
use crate::base::french::fold;
use crate::base::limits;
use crate::base::source::{Source, Span};

#[derive(Default)]
pub struct Parts {
    pub parts: Vec<Part>,
    /// What is written in plain language, without being a comment.
    pub descriptions: Vec<Span>,
    pub errors: Vec<Diagnostic>,
    /// Whether there are too many errors to tell, or a line was left out for its size.
    pub gave_up: bool,
    pub last_line_is_broken: bool,
    /// Whether the text ends on the keyword of a section.
    pub awaits_declaration: bool,
    /// Whether its declarations would mean something else without the lines that may follow.
    pub may_go_on: bool,
}

/// Adds to `vocabulary` the types that the lines define, as it meets them.
pub fn read(source: &Source, lines: &[Line], vocabulary: &mut Vocabulary) -> Parts {
    let tokens: Vec<&[Token]> = lines.iter().map(|line| &line.tokens[..]).collect();
    let words = Words { source, vocabulary };
    let (statement, lines) = lines.split_at(headings::statement_length(words, &tokens));
    let before_begin = sections::lines_before_a_begin(words, lines);
    let descriptions = statement.iter().map(|line| span_of(&line.tokens)).collect();
    let read = Parts { descriptions, ..Parts::default() };
    let mut reader = Reader {
        source,
        vocabulary,
        section: None,
        heading: None,
        has_statement: false,
        unbegun: None,
        counters: Vec::new(),
        read,
    };
    for (index, (line, before_begin)) in lines.iter().zip(before_begin).enumerate() {
        reader.read.gave_up |= reader.read.errors.len() >= limits::ERRORS;
        reader.read.last_line_is_broken = false;
        match size::check(reader.words(), &line.tokens) {
            Ok(()) => reader.line(line, lines.get(index + 1), before_begin),
            Err(error) => {
                let is_first = !std::mem::replace(&mut reader.read.gave_up, true);
                reader.read.errors.extend(is_first.then_some(*error));
                let unread = Part::new(Tok::Name, Vec::new(), span_of(&line.tokens), line.indent);
                reader.read.parts.push(Part { is_broken: true, ..unread });
            }
        }
    }
    let Reader { section, mut read, vocabulary, .. } = reader;
    let words = Words { source, vocabulary };
    read.may_go_on = section.is_some_and(|section| section.may_go_on(words, &read.parts))
        || read.parts.iter().any(|part| points_ahead(part, vocabulary));
    whole_file::keep_on_their_line(words, &mut read.parts);
    read
}

/// Whether it names a pointer to a type that has yet to be defined.
fn points_ahead(part: &Part, vocabulary: &Vocabulary) -> bool {
    let Some(Clause::Statement(StmtKind::Alias(_, ty))) = &part.clause else { return false };
    let Some(Leaf::Pointer(cell)) = &ty.leaf else { return false };
    matches!(&cell.leaf, Some(Leaf::Named(it)) if !vocabulary.types.contains_key(&fold(&it.text)))
}

struct Reader<'s> {
    source: &'s Source,
    vocabulary: &'s mut Vocabulary,
    section: Option<OpenSection>,
    /// The heading that the next lines may describe the program under, and its indent.
    heading: Option<(Heading, usize)>,
    /// Whether this routine or main program has one yet. Nothing is described after that.
    has_statement: bool,
    /// The routine whose header was just read, and whose `Début` has not come yet.
    unbegun: Option<String>,
    /// The variable of each open `Pour`.
    counters: Vec<String>,
    read: Parts,
}

impl Reader<'_> {
    fn words(&self) -> Words<'_> {
        Words { source: self.source, vocabulary: self.vocabulary }
    }

    fn line(&mut self, line: &Line, next: Option<&Line>, before_begin: bool) {
        let is_above_a_body = || {
            let head = |next: &Line| self.words().course_head(&next.tokens).map(|head| head.kind);
            let ends = |head: Tok| matches!(head, Tok::End(_)) || head.starts_routine();
            next.is_some_and(|next| !head(next).is_some_and(ends))
        };
        let is_in_a_preamble =
            !self.has_statement && (before_begin || self.unbegun.is_some()) && is_above_a_body();
        let mut rest = self.after_heading(line, is_in_a_preamble);
        let indent = match rest.first() {
            Some(&first) if rest.len() < line.tokens.len() => lines::column(self.words(), first),
            _ => line.indent,
        };
        let (code, mut in_one_line_block, mut starts_line) = (rest, false, true);
        while let Some(first) = rest.first() {
            if first.kind == Tok::Semicolon {
                rest = &rest[1..];
                continue;
            }
            let words = self.words();
            let section =
                self.section.as_ref().filter(|open| open.holds(words, line, before_begin));
            let (section, counters) = (section.map(|open| open.kind), &self.counters[..]);
            let around =
                Around { section, in_one_line_block, unbegun: self.unbegun.as_deref(), counters };
            let tagged = tagger::clause(words, rest, around);
            let (written, after) = rest.split_at(rest.len() - tagged.rest.len());
            let colon =
                usize::from(written.len() > 1 && written[written.len() - 1].kind == Tok::Colon);
            let span = span_of(&written[..written.len() - colon]);
            let mut part = Part::new(tagged.head, tagged.tokens, span, indent);
            (part.begins, part.starts_line) = (begins(words, written), starts_line);
            let (is_bare, description) = (tagged.is_bare, tagged.description);
            if !is_bare {
                let around = Around { in_one_line_block: false, ..around };
                let judge = |words: Words, line: &[Token]| first_refusal(words, line, around);
                let repaired = || mistakes::repair(words, code, &judge);
                let parsed = self.clause(&part.tokens, after, repaired);
                self.keep(parsed, &mut part);
            }
            self.read.descriptions.extend(description);
            self.read.awaits_declaration = is_bare && part.head.declares();
            self.follow(&part);
            in_one_line_block |= part.head.leads_block();
            self.read.parts.push(part);
            (rest, starts_line) = (after, false);
        }
    }

    /// Takes the heading and the description that a line holds, and returns its code.
    fn after_heading<'l>(&mut self, line: &'l Line, is_in_a_preamble: bool) -> &'l [Token] {
        let is_listed = self.section.as_ref().is_some_and(|section| {
            section.kind != Section::Constants && line.indent > section.indent
        });
        let found = headings::find(self.words(), &line.tokens, is_listed && self.heading.is_none());
        let (written, rest) = line.tokens.split_at(found.map_or(0, |found| found.length));
        if let Some(found) = found {
            let span = span_of(written);
            let tokens = vec![Token { kind: Tok::Heading, span }];
            self.read.parts.push(Part::new(Tok::Heading, tokens, span, line.indent));
            self.heading = (!self.has_statement).then_some((found.kind, line.indent));
            // Without its colon, it may be one more name in a list of variables.
            let listing = self.section.take().filter(|open| {
                matches!(open.kind, Section::Variables | Section::Fields)
                    && written.iter().all(|t| t.kind == Tok::Word)
            });
            self.section = (self.heading.filter(|_| found.kind != Heading::Statements))
                .map(|_| OpenSection::under_heading(line.indent))
                .or(listing);
        }
        let is_description = self.heading.is_some_and(|(heading, indent)| {
            let is_under = line.indent > indent || line.tokens[0].kind == Tok::Minus;
            let announces = is_in_a_preamble
                && found.is_some_and(|found| found.kind != Heading::Statements)
                && headings::may_announce(self.words(), rest);
            announces
                || ((found.is_some() || is_under)
                    && headings::describes(self.words(), rest, heading, found.is_some()))
        });
        if !is_description {
            return rest;
        }
        self.read.descriptions.push(span_of(rest));
        &[]
    }

    fn keep(&mut self, parsed: Result<Clause, Option<Box<Mistake>>>, part: &mut Part) {
        let mistake = match parsed {
            Ok(clause) => return part.clause = Some(clause),
            Err(mistake) => mistake,
        };
        part.is_broken = true;
        let is_first = !std::mem::replace(&mut self.read.last_line_is_broken, true);
        if let Some(Mistake { error, meant }) = mistake.map(|mistake| *mistake) {
            self.read.errors.extend(is_first.then_some(error));
            part.head = meant.unwrap_or(part.head);
        }
    }

    /// Only a line's first mistake is explained, and none once enough have been.
    fn clause(
        &self,
        tagged: &[Token],
        after: &[Token],
        repaired: impl FnOnce() -> Option<Mistake>,
    ) -> Result<Clause, Option<Box<Mistake>>> {
        let words = self.words();
        match grammar(words, tagged) {
            Ok(clause) if self.read.gave_up => Ok(clause),
            Ok(clause) => {
                let is_suspect =
                    !self.read.last_line_is_broken && mistakes::is_idle(words, &clause, tagged);
                (is_suspect.then(repaired).flatten())
                    .or_else(|| mistakes::disguised(words, &clause, tagged, after))
                    .map_or(Ok(clause), |mistake| Err(Some(mistake.into())))
            }
            Err(_) if self.read.gave_up || self.read.last_line_is_broken => Err(None),
            Err(error) => Err(Some(mistakes::explain(words, tagged, error, repaired).into())),
        }
    }

    /// Notes what a clause changes for the lines after it.
    fn follow(&mut self, part: &Part) {
        match (&part.clause, part.head) {
            (Some(Clause::Routine(header)), _) => self.unbegun = Some(fold(&header.name.text)),
            (_, Tok::Begin | Tok::End(_)) => self.unbegun = None,
            _ => {}
        }
        match (&part.clause, part.head) {
            (
                Some(Clause::For(Loop::Count { counter: it, .. } | Loop::Each { element: it, .. })),
                _,
            ) => self.counters.push(fold(&it.text)),
            (_, Tok::End(Closer::For)) => _ = self.counters.pop(),
            (_, Tok::Function | Tok::Procedure | Tok::End(Closer::Routine)) => {
                self.counters.clear()
            }
            _ => {}
        }
        if let Some((name, own)) = part.defined_type() {
            self.vocabulary.define_type(name, own);
        }
        match part.head {
            Tok::Function | Tok::Procedure | Tok::Program | Tok::End(Closer::Routine) => {
                self.has_statement = false
            }
            head => {
                let is_read = part.clause.is_some() || (part.is_broken && head.leads_block());
                self.has_statement |= is_read && !head.declares()
            }
        }
        if !part.tokens.first().is_some_and(|first| first.is_implied() && part.head.declares()) {
            self.heading = None;
        }
        let section = self.section.take();
        self.section =
            OpenSection::after(section, self.words(), (part.head, &part.tokens), part.indent);
    }
}

fn begins(words: Words, written: &[Token]) -> Begins {
    if words.is(written, Hint::Instructions) {
        Begins::Instructions
    } else if words.hint(written, Hint::Opener) == Some(written.len()) {
        Begins::Block
    } else {
        Begins::Anything
    }
}

fn grammar(words: Words, tagged: &[Token]) -> Result<Clause, Refusal> {
    static PARSER: LazyLock<ClauseParser> = LazyLock::new(ClauseParser::new);
    size::check_shared_type(tagged).map_err(|error| ParseError::User { error })?;
    PARSER
        .parse(words, tagged.iter().map(|token| Ok((token.span.start, token.kind, token.span.end))))
}

/// The offset at which a line stops making sense, if it does.
fn first_refusal<'a>(
    words: Words<'a>,
    mut rest: &'a [Token],
    mut around: Around<'a>,
) -> Option<u32> {
    loop {
        rest = &rest[rest.iter().position(|token| token.kind != Tok::Semicolon)?..];
        let tagged = tagger::clause(words, rest, around);
        let end = rest[rest.len() - tagged.rest.len() - 1].span.end;
        match (!tagged.is_bare).then(|| grammar(words, &tagged.tokens)) {
            Some(Err(refusal)) => return Some(mistakes::offset(&refusal).unwrap_or(end)),
            Some(Ok(clause)) if mistakes::is_idle(words, &clause, &tagged.tokens) => {
                return Some(end);
            }
            _ => around.in_one_line_block |= tagged.head.leads_block(),
        }
        rest = tagged.rest;
    }
}
