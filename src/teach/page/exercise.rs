//! What a student starts from: a model's statement and headers, without its code.

use std::collections::{BTreeSet, HashSet};

use super::offer::{Exercise, Offer};
use crate::base::french::fold;
use crate::base::source::Span;
use crate::compile::query::{Library, Signature};
use crate::run::Figure;
use crate::syntax::conf::Defaults;
use crate::syntax::directives::Directives;
use crate::syntax::{is_model, looks_like_code};
use crate::teach::marking::statement::{names_file, statement, uncommented};
use crate::teach::marking::support::needed_by;
use crate::teach::marking::{Grade, Model, Unusable};
use crate::value::digest::fingerprint;

/// `figure` is the model's file.
pub fn offer(name: &str, figure: &Figure, mut model: Model) -> Result<Offer, Unusable> {
    let (statement, library) = (statement(figure.text()), figure.library());
    let inclusions = library.as_ref().map(|it| Inclusions::sort(figure, it, &model, &statement));
    let Inclusions { lines, given, unnamed } = inclusions.unwrap_or_default();
    let needs_main = model.runs_programs();
    let withheld = model.hide(|helper, only_judges| {
        let routine = library.as_ref().and_then(|library| library.routine(&fold(helper)));
        routine
            .map(|it| &figure.sources.of(it.span).text)
            .is_some_and(|file| given.contains(file) || (only_judges && file == figure.text()))
    })?;

    let settings = own_settings(&figure.directives) + &lines;
    let mut parts = vec![statement.clone() + &settings];
    if let Some(line) = figure.directives.start {
        parts.push(written_start(figure, line).ok_or(Unusable::NoStart)?);
    } else {
        parts.extend(library.iter().flat_map(|it| definitions(figure, it, &model, &given)));
        parts.extend(needs_main.then(|| "// Écrivez ici le programme principal.\n".into()));
    }
    parts.retain(|part| !part.is_empty());
    let mut start = figure.retyped(&parts.join("\n"));
    start.rename(name.into());
    if figure.directives.start.is_some() && model.mark(&start).grade() == Grade::Ok {
        return Err(Unusable::StartIsRight);
    }

    // A student's work outlasts a new hint.
    let (hints, hint_lines): (Vec<_>, Vec<_>) = figure.directives.hints.iter().cloned().unzip();
    let cases = figure.directives.other_lines.iter().filter(|line| !hint_lines.contains(line));
    let cases = cases.map(|&line| figure.sources.slice(line));
    let routines = BTreeSet::from_iter(model.asked().iter().map(|routine| &*routine.name));
    let cases = fingerprint(cases);
    // With no statement and no routine, every exercise starts from the same text.
    let is_bare = statement.is_empty() && routines.is_empty();
    let mut marks = vec![fingerprint([if is_bare { &cases } else { start.text() }]), cases];
    marks.extend((!routines.is_empty()).then(|| fingerprint(routines)));
    // A file that only the hidden cases read stays out, even if the model names it.
    let solution = Offer::new(figure.retyped(figure.text()), Vec::new(), Vec::new());
    model.mark(&solution.figure);
    let (by_all, by_shown) = (figure.data.names(), solution.figure.data.names());
    let mut data = solution.data_files().clone();
    data.retain(|name, text| {
        !looks_like_code(text) && (by_shown.contains(name) || !by_all.contains(name))
    });

    let offer = Offer::new(start, model.inputs().cloned().collect(), Vec::new());
    let has_own_start = figure.directives.start.is_some();
    let exercise = Some(Exercise {
        model,
        statement,
        settings,
        hints,
        has_own_start,
        unnamed,
        withheld,
        marks,
    });
    Ok(Offer { exercise, data: data.into(), ..offer })
}

/// The program in the comment under the `départ` at `line`.
fn written_start(figure: &Figure, line: Span) -> Option<String> {
    let rest = &figure.text()[figure.sources.first().range(line).end..];
    Some(uncommented(&statement(rest))).filter(|code| !code.is_empty()).map(|code| code + "\n")
}

/// Which of a model's included files the student gets.
#[derive(Default)]
struct Inclusions {
    /// The directives that include them.
    lines: String,
    /// The texts of the files that are given.
    given: HashSet<String>,
    /// The names of those that are only withheld because nothing says that they are tools.
    unnamed: Vec<String>,
}

impl Inclusions {
    /// A file that answers a check is never given. Any other could hold part of the solution too,
    /// so a marked model only gives those that its statement names.
    fn sort(figure: &Figure, library: &Library, model: &Model, statement: &str) -> Self {
        let file_of = |routine: &Signature| {
            Some(&*figure.sources.of(library.routine(&fold(&routine.name))?.span).text)
        };
        let answering = model.asked().iter().filter_map(file_of).chain([figure.text()]);
        let answering = HashSet::<_>::from_iter(answering);
        let mut sorted = Self::default();
        for (name, _) in &figure.directives.inclusions {
            let line = format!("//@ inclure : {name}\n");
            let alone = figure.retyped(&line);
            let texts = || alone.sources.included().map(|file| &*file.text);
            if texts().any(|text| answering.contains(text) || is_model(text)) {
                continue;
            }
            if !figure.directives.is_model || names_file(statement, name) {
                sorted.lines += &line;
                sorted.given.extend(texts().map(String::from));
            } else {
                sorted.unnamed.push(name.clone());
            }
        }
        sorted
    }
}

fn own_settings(directives: &Directives) -> String {
    let Directives { budget, seed, first_index, notation, .. } = *directives;
    let first_index = first_index.map(|(first, _)| first);
    let synonyms = directives.synonyms.iter().map(|(synonym, _)| format!("{synonym}\n"));
    Defaults { budget, seed, first_index, notation, ..Defaults::default() }.text()
        + &String::from_iter(synonyms)
}

/// An empty routine for each that is checked, after the constants and the types that it takes to
/// read their headers and the checks. The `given` texts bring their own.
fn definitions(
    figure: &Figure,
    library: &Library,
    model: &Model,
    given: &HashSet<String>,
) -> Vec<String> {
    let sources = &figure.sources;
    let checked: HashSet<String> = model.asked().iter().map(|it| fold(&it.name)).collect();
    let is_own = |span: Span| !given.contains(&sources.of(span).text);
    let headers = library.routines().map(|routine| &routine.header).filter(|it| is_own(it.span));
    let mut routines = Vec::new();
    for header in headers.filter(|header| checked.contains(&fold(&header.name.text))) {
        let closer = if header.is_function { "FinFonction" } else { "FinProcédure" };
        routines.push(format!("{}\n    // À compléter.\n{closer}\n", sources.slice(header.span)));
    }
    let statements = library.statements.iter().filter(|stmt| is_own(stmt.span));
    let checks = figure.directives.checks.iter().filter(|check| !check.scoring.is_hidden);
    let shared =
        needed_by(routines.iter().chain(checks.map(|check| &check.text)), statements, sources);
    [shared].into_iter().chain(routines).collect()
}
