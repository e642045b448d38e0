//! What a student starts from: a model's statement and headers, without its code.

use std::collections::HashSet;
use std::rc::Rc;

use super::offer::Offer;
use crate::base::files::{Bundle, Conf};
use crate::base::french::fold;
use crate::base::source::{Sources, Span};
use crate::compile::conf::Defaults;
use crate::compile::directives::Directives;
use crate::compile::query::Library;
use crate::compile::session::{Mode, Settings};
use crate::compile::syntax::ast::{Declaration, Stmt, StmtKind};
use crate::compile::syntax::looks_like_code;
use crate::run::Figure;
use crate::tools::marking::Model;

/// `solution` offers the model's own file, which has run its cases.
pub fn offer(name: &str, solution: &Offer, model: &Model, settings: Settings) -> Offer {
    let figure = &solution.figure;
    let mut data = solution.data_files();
    data.retain(|_, text| !looks_like_code(text));
    let attached = data.keys().cloned().collect();
    data.extend(solution.included_files());
    data.insert(Conf::FILE_NAME.into(), model.conf_text().into());

    let mut parts = vec![statement(figure.text()) + &own_settings(&figure.directives)];
    if let Some(library) = figure.library() {
        parts.extend(definitions(&library, &figure.sources, &figure.directives, model));
    }
    parts.extend(model.runs_programs().then(|| "// Écrivez ici le programme principal.\n".into()));
    parts.retain(|part| !part.is_empty());
    let files = Rc::new(Bundle::from(data));
    let start = Figure::new(name, parts.join("\n").as_bytes(), files, settings, Mode::File);
    let mut offer = Offer::new(start, model.inputs().cloned().collect(), Vec::new());
    offer.attached = attached;
    offer.model = Some(serde_json::json!(model).to_string());
    offer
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
    let Directives { budget, seed, first_index, .. } = *directives;
    let first_index = first_index.map(|(first, _)| first);
    let inclusions =
        directives.inclusions.iter().map(|(name, _)| format!("//@ inclure : {name}\n"));
    Defaults { budget, seed, first_index, ..Defaults::default() }.text()
        + &String::from_iter(inclusions)
}

/// An empty routine for each that is checked, after the constants and the types that it takes to
/// read their headers and the checks.
fn definitions(
    library: &Library,
    sources: &Sources,
    directives: &Directives,
    model: &Model,
) -> Vec<String> {
    let checked: HashSet<String> = model.signatures().map(|it| fold(&it.name)).collect();
    let is_own = |span: Span| sources.in_program(span) == span;
    let headers =
        library.routines().iter().map(|routine| &routine.header).filter(|it| is_own(it.span));
    let routines: Vec<String> = (headers
        .filter(|header| checked.contains(&fold(&header.name.text))))
    .map(|header| {
        let closer = if header.is_function { "FinFonction" } else { "FinProcédure" };
        format!("{}\n    // À compléter.\n{closer}\n", sources.slice(header.span))
    })
    .collect();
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
            vec![(
                name.text.clone(),
                format!("Enregistrement {}\n{fields}FinEnregistrement\n", name.text),
            )]
        }
        _ => Vec::new(),
    }
}
