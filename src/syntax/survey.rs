//! Where each name of a text stands, and in what role. It reads clauses, not the tree, so that it
//! also answers for a text that is half written.

use std::collections::HashMap;
use std::ops::Range;

use super::ast::{Declaration, ExprKind, Loop, StmtKind};
use super::blocks::{self, Closers, Mark};
use super::clause::Clause;
use super::highlight::{self, Class};
use super::lessons::{self, Lesson};
use super::part::Part;
use super::token::{Closer, Tok, Token, kind_at};
use super::words::{Hint, Vocabulary, Words};
use super::{lexer, reading};
use crate::base::source::{Source, Span};
use crate::syntax::directives::Check;

#[derive(Default)]
pub struct Survey {
    /// In the order of the text, like the others.
    pub mentions: Vec<Mention>,
    pub routines: Vec<Extent>,
    pub keywords: Vec<(Span, Lesson)>,
    pub colours: Vec<(Range<usize>, Class)>,
    /// Whether some lines were not read, so that names may be missing.
    pub is_partial: bool,
}

pub struct Mention {
    pub name: String,
    pub span: Span,
    pub role: Role,
    pub owner: Owner,
    /// Its clause, or the whole block that it names.
    pub around: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Defines(Kind),
    /// The whole variable gets a value.
    Stored,
    Read,
    /// Before `(`.
    Applied,
    Field,
    Type,
    /// After `Début` or a closer.
    Label,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Routine,
    Parameter,
    Variable,
    Constant,
    Type,
    Field,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Owner {
    Main,
    /// By its rank in [`Survey::routines`].
    Routine(usize),
    /// A `vérifie`, by its offset.
    Check(u32),
}

pub struct Extent {
    pub header: Span,
    pub whole: Span,
    /// Whether it is a function with no `Retourner`, whose result goes by its own name.
    pub yields_by_name: bool,
}

/// `vocabulary` gains the text's own words, for a text that includes it.
pub fn survey(source: &Source, vocabulary: &mut Vocabulary) -> Survey {
    let reading = reading::read(source, vocabulary.clone());
    let (words, parts) = (Words { source, vocabulary: &reading.vocabulary }, &reading.parts.parts);
    let outline = blocks::outline(source, parts, Closers::Optional);
    let mut survey = Survey {
        colours: highlight::of(source, &reading),
        is_partial: reading.parts.gave_up || reading.lexed.open_comment.is_some(),
        ..Survey::default()
    };
    let mut owners = vec![Owner::Main; parts.len()];
    for range in outline.routines {
        owners[range.clone()].fill(Owner::Routine(survey.routines.len()));
        let own = &parts[range];
        let header = own[0].span;
        let returns = own.iter().any(|part| part.head == Tok::Return && part.tokens.len() > 1);
        let yields_by_name = own[0].head == Tok::Function && !returns;
        survey.routines.push(Extent {
            header,
            whole: header.to(own[own.len() - 1].span),
            yields_by_name,
        });
    }
    let (blocks, mut record) = (blocks_of(parts, &outline.marks), Span::default());
    for (index, part) in parts.iter().enumerate() {
        let around = blocks.get(&index).copied().unwrap_or(part.span);
        if matches!(part.clause, Some(Clause::Record(_))) {
            record = around;
        }
        let roles = known_roles(part, record.contains(part.span));
        survey.add(words, &part.tokens, owners[index], around, |at| {
            let known = roles.get(&part.tokens[at].span).copied();
            known.unwrap_or_else(|| role_by_place(part.head, &part.tokens, at))
        });
        survey.add(words, &counter_in(words, part), owners[index], around, |_| Role::Read);
    }
    for check in &reading.directives.checks {
        survey.add_check(words, check);
    }
    survey.mentions.sort_by_key(|mention| mention.span);
    survey.mentions.dedup_by_key(|mention| mention.span);
    *vocabulary = Vocabulary { awaiting_begin: None, ..reading.vocabulary };
    survey
}

impl Survey {
    /// A `vérifie` is some statements, then a condition.
    fn add_check(&mut self, words: Words, check: &Check) {
        let Some(start) = words.source.slice(check.span).rfind(&check.text) else { return };
        let start = check.span.start + start as u32;
        let code = words.source.piece(Span::new(start, start + check.text.len() as u32));
        let parts = reading::read(&code, words.vocabulary.clone()).parts.parts;
        for (rank, Part { head, tokens, .. }) in parts.iter().enumerate() {
            let is_condition = rank + 1 == parts.len();
            let roles = known_roles(&parts[rank], false);
            self.add(words, tokens, Owner::Check(start), check.span, |at| {
                match roles
                    .get(&tokens[at].span)
                    .copied()
                    .unwrap_or(role_by_place(*head, tokens, at))
                {
                    _ if is_condition && at == 0 && kind_at(tokens, 1) == Tok::OpenParen => {
                        Role::Applied
                    }
                    Role::Stored if is_condition => Role::Read,
                    role => role,
                }
            });
        }
    }

    fn add(
        &mut self,
        words: Words,
        tokens: &[Token],
        owner: Owner,
        around: Span,
        role: impl Fn(usize) -> Role,
    ) {
        for (at, &token) in tokens.iter().enumerate().filter(|(_, token)| !token.is_implied()) {
            let Token { kind, span } = token;
            if matches!(kind, Tok::Name | Tok::Word | Tok::TypeName) {
                let name = words.source.word(span).into();
                self.mentions.push(Mention { name, span, role: role(at), owner, around });
            } else if !matches!(owner, Owner::Check(_)) {
                self.keywords.extend(lessons::on_keyword(kind).map(|lesson| (span, lesson)));
            }
        }
    }
}

/// The span of each block, by the index of its header.
fn blocks_of(parts: &[Part], marks: &[Mark]) -> HashMap<usize, Span> {
    let (mut blocks, mut open) = (HashMap::new(), Vec::new());
    for &Mark { part, role } in marks {
        match role {
            blocks::Role::Open => open.push(part),
            blocks::Role::Close | blocks::Role::Implied => blocks
                .extend(open.pop().map(|header| (header, parts[header].span.to(parts[part].span)))),
            _ => {}
        }
    }
    blocks
}

/// Those that the clause tells, if it has parsed.
fn known_roles(part: &Part, is_in_record: bool) -> HashMap<Span, Role> {
    let declared = |names: &[Declaration], kind| {
        Vec::from_iter(names.iter().map(|it| (it.name.span, Role::Defines(kind))))
    };
    let stored = |stmt: &StmtKind| {
        Vec::from_iter(stmt.targets().iter().filter_map(|target| match &target.kind {
            ExprKind::Name(name) => Some((name.span, Role::Stored)),
            _ => Some((target.root()?.span, Role::Read)),
        }))
    };
    let roles = match &part.clause {
        Some(Clause::Routine(header)) => {
            let name = (header.name.span, Role::Defines(Kind::Routine));
            [vec![name], declared(&header.parameters, Kind::Parameter)].concat()
        }
        Some(Clause::Record(name) | Clause::Statement(StmtKind::Alias(name, _))) => {
            vec![(name.span, Role::Defines(Kind::Type))]
        }
        Some(Clause::Statement(StmtKind::Variables(names))) => {
            declared(names, if is_in_record { Kind::Field } else { Kind::Variable })
        }
        Some(Clause::Statement(StmtKind::Constants(names))) => declared(names, Kind::Constant),
        Some(Clause::Statement(stmt)) => stored(stmt),
        Some(Clause::ThreePartFor { start, .. }) => stored(&start.kind),
        Some(Clause::For(Loop::Count { counter: name, .. } | Loop::Each { element: name, .. })) => {
            vec![(name.span, Role::Stored)]
        }
        None if part.is_broken && part.head.starts_routine() => broken_header(&part.tokens),
        _ => Vec::new(),
    };
    roles.into_iter().collect()
}

/// The routine's name, and those that stand where a parameter would.
fn broken_header(tokens: &[Token]) -> Vec<(Span, Role)> {
    use Tok::*;
    let (mut roles, mut depth) = (Vec::new(), 0_usize);
    for &[before, token] in tokens.array_windows() {
        depth =
            (depth + usize::from(before.kind.opens())).saturating_sub(before.kind.closes().into());
        let kind = match (before.kind, token.kind) {
            (Function | Procedure, Name) => Kind::Routine,
            (OpenParen | Comma | Semicolon | ByCopy | ByCopyBack | TypeName, Name)
                if depth == 1 =>
            {
                Kind::Parameter
            }
            _ => continue,
        };
        roles.push((token.span, Role::Defines(kind)));
    }
    roles
}

fn role_by_place(head: Tok, tokens: &[Token], at: usize) -> Role {
    let before = at.checked_sub(1).map_or(Tok::Newline, |before| tokens[before].kind);
    match (before, kind_at(tokens, at + 1)) {
        _ if tokens[at].kind == Tok::TypeName => Role::Type,
        (Tok::Dot, _) => Role::Field,
        _ if head == Tok::End(Closer::For) => Role::Read,
        _ if matches!(head, Tok::Begin | Tok::End(_)) => Role::Label,
        (_, Tok::OpenParen) => Role::Applied,
        (Tok::Newline | Tok::Semicolon | Tok::For | Tok::Each, Tok::Arrow | Tok::From) => {
            Role::Stored
        }
        _ => Role::Read,
    }
}

/// The `i` of `i Suivant`, which is one keyword.
fn counter_in(words: Words, part: &Part) -> Vec<Token> {
    if part.head != Tok::End(Closer::For) {
        return Vec::new();
    }
    let mut tokens = lexer::lex(Words { source: &words.source.piece(part.span), ..words }).tokens;
    let says_next = tokens.extract_if(.., |word| words.is(&[*word], Hint::Next)).count() > 0;
    if says_next { tokens } else { Vec::new() }
}
