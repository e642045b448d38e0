//! `//@ inclure`: another file's definitions, as if they stood at the top of the program.

use std::collections::HashSet;

use crate::base::diagnostic::{DataError, Diagnostic, InclusionError, Wording};
use crate::base::files::{Files, joined};
use crate::base::french::{fold, printable, quote};
use crate::base::limits;
use crate::base::source::{self, Source, Sources, Span};
use crate::syntax::ast::{self, Module};
use crate::syntax::{self, Closers, Vocabulary};
use crate::value::builtins::Builtin;

/// Adds to `sources` the files that the last one includes, each after those that it includes.
/// A text is taken once, whatever its name, so files may include each other.
pub fn load(sources: &mut Sources, files: &dyn Files) -> Vec<Diagnostic> {
    let wanted = syntax::inclusions(sources.last());
    if wanted.is_empty() {
        return Vec::new();
    }
    let texts = HashSet::from([sources.last().text.clone()]);
    let mut loader = Loader { sources, files, texts, paths: HashSet::new(), bytes: 0 };
    let failure = |(name, directive): (String, Span)| {
        Some((*loader.include(&joined("", &name), directive).err()?).at(directive))
    };
    wanted.into_iter().filter_map(failure).take(limits::ERRORS).collect()
}

struct Loader<'l> {
    sources: &'l mut Sources,
    files: &'l dyn Files,
    texts: HashSet<String>,
    paths: HashSet<String>,
    bytes: usize,
}

impl Loader<'_> {
    fn include(&mut self, path: &str, directive: Span) -> Result<(), Box<Diagnostic>> {
        if !self.paths.insert(path.into()) {
            return Ok(());
        }
        let refusal = |error| InclusionError::Unreadable { name: path.into(), error }.word();
        let bytes = self.files.read(path).map_err(refusal)?;
        self.bytes += bytes.len();
        if self.bytes > limits::SOURCE_BYTES || self.paths.len() > limits::INCLUDED_FILES {
            return Err(InclusionError::TooMuch.word().into());
        }
        let text = source::decode(&bytes).map_err(|_| refusal(DataError::NotText))?;

        for (name, _) in syntax::inclusions(&Source::detached(&text)) {
            self.include(&joined(path, &name), directive).map_err(|mut error| {
                if error.notes.is_empty() {
                    error.notes.push(format!("C'est {} qui le demande.", quote(&printable(path))));
                }
                error
            })?;
        }
        if self.texts.insert(text.clone()) {
            self.sources.include(path, text, directive);
        }
        Ok(())
    }
}

/// What the included files bring to a program.
#[derive(Default)]
pub struct Included {
    /// Its main program only defines.
    pub module: Module,
    pub problems: Vec<Diagnostic>,
    pub is_partial: bool,
    /// Each file that may count indices: its name, the directive that led to it, and the first
    /// index that it asks for.
    first_indices: Vec<(String, Option<Span>, Option<i64>)>,
}

impl Included {
    /// Adds their words to `vocabulary`, for the program to be parsed with.
    pub fn parse<'s>(
        files: impl Iterator<Item = &'s Source>,
        vocabulary: &mut Vocabulary,
        closers: Closers,
    ) -> Self {
        let mut all = Self::default();
        for file in files {
            let parsed = syntax::parse(file, vocabulary.clone(), closers);
            let mut module = parsed.module;
            module.keep_definitions();
            all.is_partial |= parsed.is_partial;
            vocabulary.adopt(&module, parsed.synonyms);
            let asked = parsed.directives.first_index.map(|(first, _)| first);
            let counts = asked.is_some() || may_count_indices(file, &module);
            all.module.append(module);
            all.problems.extend(parsed.problems);
            if counts {
                all.first_indices.push((file.name.clone(), file.included_at, asked));
            }
        }
        all
    }

    /// A program has one first index. `usual` is that of a file which asks for none.
    pub fn check_indices(&self, first_index: i64, usual: i64) -> impl Iterator<Item = Diagnostic> {
        self.first_indices.iter().filter_map(move |(name, directive, asked)| {
            let name = name.clone();
            let problem = match *asked {
                Some(own) if own != first_index => InclusionError::OtherFirstIndex { name, own },
                None if usual != first_index => {
                    InclusionError::ShiftedIndices { name, first_index }
                }
                _ => return None,
            };
            Some(problem.at((*directive)?))
        })
    }
}

fn may_count_indices(file: &Source, module: &Module) -> bool {
    use Builtin::*;
    let is_own =
        |name: &str| module.routines.iter().any(|it| fold(&it.header.name.text) == fold(name));
    let mut counts = file.text.contains('[') || fold(&file.text).contains("tableau");
    for routine in &module.routines {
        ast::visit_exprs(&routine.body, &mut |expr| {
            // What is called, and is no function, is an array.
            counts = counts
                || expr.as_call().is_some_and(|(name, arguments)| {
                    let builtin = Builtin::named(&name.text);
                    !arguments.is_empty()
                        && matches!(builtin, None | Some(Length | Position | SubText | SubArray))
                        && !is_own(&name.text)
                });
        });
    }
    counts
}
