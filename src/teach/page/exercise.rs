//! What a student starts from: a model's statement and headers, without its code.

use std::collections::{BTreeSet, HashSet};
use std::rc::Rc;

use super::offer::{Exercise, Offer, fingerprint};
use crate::base::french::fold;
use crate::base::source::{Sources, Span};
use crate::compile::query::{Library, Signature};
use crate::run::Figure;
use crate::syntax::ast::{Declaration, Stmt, StmtKind};
use crate::syntax::conf::Defaults;
use crate::syntax::directives::Directives;
use crate::syntax::{is_model, looks_like_code};
use crate::teach::marking::Model;

/// `solution` offers the model's own file, which has run its cases.
pub fn offer(name: &str, solution: &Offer, model: Model) -> Offer {
    let figure = &solution.figure;
    let (statement, library) = (statement(figure.text()), figure.library());
    let inclusions = library.as_ref().map(|it| Inclusions::sort(figure, it, &model, &statement));
    let Inclusions { lines, given, unnamed } = inclusions.unwrap_or_default();

    let mut parts = vec![statement.clone() + &own_settings(&figure.directives) + &lines];
    parts.extend(library.iter().flat_map(|library| definitions(figure, library, &model, &given)));
    parts.extend(model.runs_programs().then(|| "// Écrivez ici le programme principal.\n".into()));
    parts.retain(|part| !part.is_empty());
    let mut start = figure.retyped(&parts.join("\n"));
    start.rename(name.into());

    let cases = figure.directives.other_lines.iter().map(|&line| figure.sources.slice(line));
    let routines = BTreeSet::from_iter(model.signatures().map(|routine| &*routine.name));
    let cases = fingerprint(cases);
    // With no statement and no routine, every exercise starts from the same text.
    let is_bare = statement.is_empty() && routines.is_empty();
    let mut marks = vec![fingerprint([if is_bare { &cases } else { start.text() }]), cases];
    marks.extend((!routines.is_empty()).then(|| fingerprint(routines)));
    let mut data = solution.data_files().clone();
    data.retain(|_, text| !looks_like_code(text));

    let offer = Offer::new(start, model.inputs().cloned().collect(), Vec::new());
    let exercise = Some(Exercise { model, statement, unnamed, marks });
    Offer { exercise, data: data.into(), ..offer }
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
        let mut answering = HashSet::from([figure.text()]);
        for check in model.signatures_by_case() {
            let files = Vec::from_iter(check.iter().filter_map(file_of));
            // Beside one of the model's own routines, an included one only helps to judge it.
            if !files.contains(&figure.text()) {
                answering.extend(files);
            }
        }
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

/// Whether the last name of `path` is in `text`, and not as a part of a longer one.
fn names_file(text: &str, path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or(path);
    let is_in_a_name = |c: char| c.is_alphanumeric() || matches!(c, '_' | '-');
    text.match_indices(name).any(|(at, _)| {
        !text[..at].ends_with(is_in_a_name) && !text[at + name.len()..].starts_with(is_in_a_name)
    })
}

/// The first comment of a text, if no code comes before it.
pub fn statement(text: &str) -> String {
    let is_directive = |line: &&str| line.trim_start().starts_with("//@");
    let mut lines =
        text.lines().skip_while(|it| it.trim().is_empty() || is_directive(it)).peekable();
    let first = lines.peek().map_or("", |line| line.trim_start());
    for (opener, closer) in [("/*", "*/"), ("(*", "*)")] {
        if first.starts_with(opener) {
            let rest = lines.collect::<Vec<_>>().join("\n");
            return rest
                .split_once(closer)
                .map_or(String::new(), |(it, _)| format!("{it}{closer}\n"));
        }
    }
    let is_comment =
        |line: &&str| ["//", "#"].iter().any(|sign| line.trim_start().starts_with(sign));
    lines
        .take_while(|line| is_comment(line) && !is_directive(line))
        .flat_map(|line| [line, "\n"])
        .collect()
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
    let Figure { sources, directives, .. } = figure;
    let checked: HashSet<String> = model.signatures().map(|it| fold(&it.name)).collect();
    let is_own = |span: Span| !given.contains(&sources.of(span).text);
    let headers = library.routines().map(|routine| &routine.header).filter(|it| is_own(it.span));
    let mut routines = Vec::new();
    for header in headers.filter(|header| checked.contains(&fold(&header.name.text))) {
        let closer = if header.is_function { "FinFonction" } else { "FinProcédure" };
        routines.push(format!("{}\n    // À compléter.\n{closer}\n", sources.slice(header.span)));
    }
    let texts = routines.iter().chain(directives.checks.iter().map(|check| &check.text));
    let mut needed: HashSet<String> = texts.flat_map(|text| words(text)).collect();
    let mut shared = String::new();
    let statements = library.statements.iter().filter(|stmt| is_own(stmt.span));
    for (name, text) in statements.flat_map(|stmt| written(stmt, sources)).rev() {
        if needed.contains(&fold(&name)) {
            needed.extend(words(&text));
            shared.insert_str(0, &text);
        }
    }
    [shared].into_iter().chain(routines).collect()
}

fn words(text: &str) -> impl Iterator<Item = String> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').map(fold)
}

/// Each name that a statement defines, with a definition that can stand outside its section.
fn written(stmt: &Stmt, sources: &Sources) -> Vec<(Rc<str>, String)> {
    let after = |sign: &str, span: Option<Span>| {
        span.map_or(String::new(), |span| format!(" {sign} {}", sources.slice(span)))
    };
    let typed =
        |it: &Declaration| it.name.text.to_string() + &after(":", it.ty.as_ref().map(|ty| ty.span));
    match &stmt.kind {
        StmtKind::Constants(constants) => (constants.iter())
            .map(|it| {
                let value = after("=", it.initial.as_ref().map(|value| value.span));
                (it.name.text.clone(), format!("Constante {}{value}\n", typed(it)))
            })
            .collect(),
        StmtKind::Alias(name, ty) => {
            vec![(name.text.clone(), format!("Type {}{}\n", name.text, after("=", Some(ty.span))))]
        }
        StmtKind::Record(name, fields) => {
            let fields: String = fields.iter().map(|it| format!("    {}\n", typed(it))).collect();
            let text = format!("Enregistrement {}\n{fields}FinEnregistrement\n", name.text);
            vec![(name.text.clone(), text)]
        }
        _ => Vec::new(),
    }
}
