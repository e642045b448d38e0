//! The easier levels of an exercise, which are made from its solution: lines to put in order, and
//! code with gaps. Neither the order nor what fills a gap is kept, as marking runs the answer.

use std::cell::LazyCell;
use std::collections::HashSet;
use std::ops::Range;

use super::code::{lines, listing};
use super::offer::{Exercise, Offer};
use crate::base::french::fold;
use crate::base::limits;
use crate::base::source::Span;
use crate::run::Figure;
use crate::syntax::Synonyms;
use crate::syntax::ast::{self, Aside, Expr, ExprKind, Loop, Routine, Stmt, StmtKind};
use crate::teach::marking::Grade;
use crate::teach::marking::support::{needed_by, words};
use crate::value::digest::fingerprint;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Order,
    Gaps,
    Write,
}

/// What a level gives the student to work on, in HTML.
pub enum Material {
    Lines(Vec<String>),
    Gapped(String),
    Start(String),
}

/// `figure` is the model's file. A level that its code is too short for has no material.
pub fn materials(levels: &[Level], figure: &Figure, offer: &Offer) -> Vec<Material> {
    let (Some(exercise), Some(tree)) = (&offer.exercise, &figure.tree) else { return Vec::new() };
    let synonyms = &tree.synonyms;
    let passing = |code: &str| {
        let submission = figure.retyped(&format!("{code}\n{}", exercise.settings));
        (exercise.model.mark(&submission).grade() != Grade::Failed).then_some(submission)
    };
    let solved = LazyCell::new(|| {
        let code = solution(figure, offer, exercise)?;
        Some((passing(&code)?, code))
    });
    let material = |level: &Level| match level {
        Level::Order => {
            let (_, code) = solved.as_ref()?;
            shuffled(code, synonyms, |code| passing(code).is_some()).map(Material::Lines)
        }
        Level::Gaps => {
            let (submission, code) = solved.as_ref()?;
            let gaps = gaps(submission);
            (!gaps.is_empty()).then(|| Material::Gapped(listing(code, synonyms, &gaps)))
        }
        Level::Write => {
            let start = offer.figure.text();
            let start = start.strip_prefix(&exercise.statement).unwrap_or(start);
            Some(Material::Start(listing(start.trim_matches('\n'), synonyms, &[])))
        }
    };
    levels.iter().filter_map(material).collect()
}

/// The coloured lines of a solution, in an order that does not pass.
fn shuffled(code: &str, synonyms: &Synonyms, passes: impl Fn(&str) -> bool) -> Option<Vec<String>> {
    let mut pairs = Vec::from_iter(code.lines().map(str::trim).zip(lines(code, synonyms, &[])));
    // The order only depends on each line's text, and so says nothing of its place.
    pairs.sort_by_key(|(text, _)| fingerprint([*text]));
    for _ in 0..pairs.len() {
        if !passes(&Vec::from_iter(pairs.iter().map(|it| it.0)).join("\n")) {
            return Some(pairs.iter().map(|it| it.1.trim().into()).collect());
        }
        pairs.rotate_left(1);
    }
    None
}

/// The code that a student must write, without its comments or its blank lines.
fn solution(figure: &Figure, offer: &Offer, exercise: &Exercise) -> Option<String> {
    let (module, sources) = (&figure.tree.as_ref()?.module, &figure.sources);
    let given = HashSet::<_>::from_iter(offer.included_files().map(|(_, text)| text));
    let is_own = |span: Span| !given.contains(&*sources.of(span).text);
    let comments = module.asides.iter().filter(|(_, aside)| matches!(aside, Aside::Comment));
    let comments = Vec::from_iter(comments.map(|(span, _)| *span));
    let without = |whole: Span, mut cuts: Vec<Span>| {
        cuts.retain(|cut| whole.contains(*cut));
        let source = sources.of(whole);
        cuts.extend([Span::new(source.base, whole.start), Span::new(whole.end, source.end())]);
        cuts.sort();
        source.edited(cuts.into_iter().map(|cut| (cut, ""))) + "\n"
    };

    let mut others = Vec::from_iter(module.routines.iter().filter(|it| is_own(it.span)));
    let main = exercise.model.runs_programs().then(|| {
        let cuts = others.iter().map(|routine| routine.span).chain(comments.iter().copied());
        without(sources.first().span(0..figure.text().len()), cuts.collect())
    });
    let asked = exercise.model.asked().iter().map(|routine| fold(&routine.name));
    let mut named = HashSet::<_>::from_iter(asked.chain(main.iter().flat_map(|it| words(it))));
    let name = |routine: &Routine| fold(&routine.header.name.text);
    let mut routines = Vec::new();
    while let Some(next) = others.iter().position(|routine| named.contains(&name(routine))) {
        let span = others.remove(next).span;
        let code = without(span, comments.clone());
        named.extend(words(&code));
        routines.push((span, sources.of(span).margin(span.start) + &code));
    }
    routines.sort();
    let routines = String::from_iter(routines.into_iter().map(|(_, code)| code));
    let text = match main {
        Some(main) => routines + &main,
        None => {
            let library = figure.library()?;
            let statements = library.statements.iter().filter(|stmt| is_own(stmt.span));
            needed_by([&routines], statements, sources) + &routines
        }
    };
    let is_code = |line: &&str| !line.is_empty() && !line.trim_start().starts_with("//@");
    Some(Vec::from_iter(text.lines().map(str::trim_end).filter(is_code)).join("\n"))
}

/// Half the expressions that decide what the program does, the longest first and one to a line.
fn gaps(solution: &Figure) -> Vec<Range<usize>> {
    let Some(module) = solution.tree.as_ref().map(|tree| &tree.module) else { return Vec::new() };
    let (source, mut found) = (solution.sources.first(), Vec::new());
    for body in module.routines.iter().map(|routine| &routine.body).chain([&module.main]) {
        ast::visit(body, &mut |stmt| found.extend(decisive(stmt).iter().map(|expr| expr.span)));
    }
    found.retain(|span| span.end <= source.end() && can_be_cut(source.slice(*span)));
    found.sort_by_key(|span| (source.line_number(span.start), !(span.end - span.start)));
    found.dedup_by_key(|span| source.line_number(span.start));
    found.sort_by_key(|span| !(span.end - span.start));
    found.truncate(found.len().div_ceil(2).min(limits::GAPS));
    found.into_iter().map(|span| source.range(span)).collect()
}

fn decisive(stmt: &Stmt) -> Vec<&Expr> {
    let mut exprs = stmt.kind.exprs();
    match &stmt.kind {
        StmtKind::Read(_)
        | StmtKind::Variables(_)
        | StmtKind::Constants(_)
        | StmtKind::Record(..)
        | StmtKind::Alias(..) => exprs.clear(),
        StmtKind::Write { .. } => exprs.retain(|expr| !expr.is_literal()),
        StmtKind::Loop(Loop::Count { to, .. }, ..) => exprs = vec![to],
        StmtKind::Alone(Expr { kind: ExprKind::Apply(_, arguments), .. }) => {
            exprs = arguments.iter().collect()
        }
        kind => _ = exprs.drain(..kind.targets().len()),
    }
    exprs
}

/// An expression's span may leave out a bracket that it starts or ends with.
fn can_be_cut(text: &str) -> bool {
    let depth = text.chars().try_fold(0_usize, |depth, sign| match sign {
        '(' => Some(depth + 1),
        ')' => depth.checked_sub(1),
        '\n' => None,
        _ => Some(depth),
    });
    !text.is_empty() && depth == Some(0)
}
