//! Takes the routines, constants and types of a text, whatever is wrong with the rest of it.

use std::rc::Rc;

use super::ast::{Module, Routine, Stmt};
use super::blocks::{self, Closers};
use super::clause::Clause;
use super::part::Part;
use super::reading::{self, Reading};
use super::token::Tok;
use super::words::{Synonyms, Vocabulary};
use super::{Parsed, tree};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::french::fold;
use crate::base::source::Source;

pub struct Salvaged {
    /// Its main program only defines. A broken routine has no body, or is left out if its header
    /// is what is broken.
    pub module: Module,
    pub synonyms: Synonyms,
    pub broken: Vec<Broken>,
}

/// A routine that cannot run.
#[derive(Clone, Debug)]
pub struct Broken {
    /// Without case or accents.
    pub name: String,
    pub error: Diagnostic,
}

pub fn definitions(source: &Source, vocabulary: Vocabulary, closers: Closers) -> Salvaged {
    let Parsed { module, synonyms, mut problems, .. } =
        super::parse(source, vocabulary.clone(), closers);
    problems.retain(|problem| problem.is_error() && problem.code != Code::Directive);
    let mut salvaged =
        Salvaged { module: module.unwrap_or_default(), synonyms, broken: Vec::new() };
    if !problems.is_empty() {
        let Reading { parts, .. } = reading::read(source, vocabulary);
        salvaged.module = Module::default();
        salvaged.take_apart(source, parts.parts, &problems, closers);
    }
    salvaged.module.main.retain(Stmt::defines);
    salvaged
}

impl Salvaged {
    fn take_apart(
        &mut self,
        source: &Source,
        mut parts: Vec<Part>,
        errors: &[Diagnostic],
        closers: Closers,
    ) {
        let mut sound = Vec::new();
        for range in blocks::outline(source, &parts, closers).routines.into_iter().rev() {
            let mut own: Vec<Part> = parts.drain(range).collect();
            let span = own[0].span.to(own[own.len() - 1].span);
            let error = errors.iter().find(|error| error.is_within(span));
            let name = name_in(source, &own[0]);
            if error.is_none()
                && let Some(module) = module_of(source, &mut own, closers)
            {
                self.module.routines.extend(module.routines);
                sound.push((name, own));
                continue;
            }
            if let Some(Clause::Routine(header)) = own[0].clause.take() {
                self.module.routines.push(Rc::new(Routine { header, body: Vec::new(), span }));
            }
            self.broken.push(Broken { name, error: error.unwrap_or(&errors[0]).clone() });
        }
        self.module.routines.reverse();
        self.break_callers_of_the_lost(source, &sound);

        let mut rest = &mut parts[..];
        while !rest.is_empty() {
            let closer = || rest.iter().position(|part| matches!(part.head, Tok::End(_)));
            let last = if rest[0].head == Tok::Record { closer().unwrap_or(0) } else { 0 };
            let (statement, after) = rest.split_at_mut(last + 1);
            let module =
                statement[0].head.declares().then(|| module_of(source, statement, closers));
            self.module.main.extend(module.flatten().into_iter().flat_map(|module| module.main));
            rest = after;
        }
    }

    /// The name of a routine that was left out must not come to mean a built-in.
    fn break_callers_of_the_lost(&mut self, source: &Source, sound: &[(String, Vec<Part>)]) {
        let is_kept = |name: &str| {
            self.module.routines.iter().any(|routine| fold(&routine.header.name.text) == name)
        };
        let lost: Vec<Broken> =
            self.broken.iter().filter(|broken| !is_kept(&broken.name)).cloned().collect();
        for (name, parts) in sound.iter().filter(|_| !lost.is_empty()) {
            let mut words = parts.iter().flat_map(|part| &part.tokens);
            let called = words.find_map(|word| {
                let word = fold(source.slice(word.span));
                lost.iter().find(|lost| lost.name == word)
            });
            let error = called.map(|called| called.error.clone());
            self.broken.extend(error.map(|error| Broken { name: name.clone(), error }));
        }
    }
}

/// `None` unless these parts are sound by themselves.
fn module_of(source: &Source, parts: &mut [Part], closers: Closers) -> Option<Module> {
    let outline = blocks::outline(source, parts, closers);
    let is_sound = outline.errors.is_empty() && !parts.iter().any(|part| part.is_broken);
    is_sound.then(|| tree::build(parts, &outline.marks))?
}

fn name_in(source: &Source, header: &Part) -> String {
    match &header.clause {
        Some(Clause::Routine(header)) => fold(&header.name.text),
        _ => header.tokens.get(1).map_or(String::new(), |word| fold(source.slice(word.span))),
    }
}
