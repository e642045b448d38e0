//! From text to a program that can run. A file is a session of one entry.

use crate::base::diagnostic::{
    Code, Departure, Diagnostic, NameError, SourceError, Warning, Wording,
};
use crate::base::limits;
use crate::base::source::{self, Encoding, Sources};
use crate::compile::directives::{Budget, Directives};
use crate::compile::ir::Program;
use crate::compile::optimise::optimise;
use crate::compile::resolve::{self, Definitions};
use crate::compile::syntax::ast::{self, StmtKind};
use crate::compile::syntax::{self, Completeness};

/// What the user's options ask for. Each beats the file's own directive.
#[derive(Clone, Copy, Debug, Default)]
pub struct Settings {
    pub budget: Option<Budget>,
    pub seed: Option<u64>,
    pub from_zero: bool,
    pub strict: bool,
    /// For tests: the program runs as the resolver leaves it.
    pub skips_optimiser: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// The only text of its session.
    File,
    /// A student's file run on a model's cases: its own directives may be wrong without harm.
    Submission,
    /// A file run by the REPL, whose variables last.
    Loaded,
    /// The same, of which only the routines, constants and types are taken.
    Definitions,
    /// Lines typed in the REPL.
    Entry,
}

#[derive(Clone, Debug, Default)]
pub struct Session {
    pub sources: Sources,
    pub definitions: Definitions,
    pub settings: Settings,
}

#[derive(Debug, Default)]
pub struct Compiled {
    /// `None` if there is an error. The session is then as it was, but for the text.
    pub program: Option<Program>,
    /// The tree as it was written, if the syntax is sound, even though the names may not be.
    pub module: Option<ast::Module>,
    pub directives: Directives,
    /// In the order of the text.
    pub diagnostics: Vec<Diagnostic>,
}

impl Session {
    pub fn new(settings: Settings) -> Self {
        Self { settings, ..Self::default() }
    }

    pub fn compile_bytes(&mut self, name: &str, bytes: &[u8], mode: Mode) -> Compiled {
        let decoded = match bytes.len() {
            ..=limits::SOURCE_BYTES => source::decode(bytes).map_err(SourceError::NotText),
            _ => Err(SourceError::TooLarge),
        };
        let mut compiled = match decoded {
            Ok(text) => self.compile(name, text, mode),
            Err(error) => {
                return Compiled { diagnostics: vec![error.word()], ..Compiled::default() };
            }
        };
        let source = self.sources.last();
        if let Some(encoding) = Encoding::doubted(bytes)
            && let Some((at, character)) = source.text.char_indices().find(|(_, c)| !c.is_ascii())
        {
            let warning = Warning::GuessedEncoding { encoding, character };
            compiled.diagnostics.push(warning.at(source.span(at..at + character.len_utf8())));
            compiled.diagnostics = first_few(compiled.diagnostics);
        }
        compiled
    }

    /// `text` must be [`source::normalize`]d.
    pub fn compile(&mut self, name: &str, text: String, mode: Mode) -> Compiled {
        let source = self.sources.add(name, text);
        let syntax::Parsed {
            mut module,
            directives,
            problems: mut diagnostics,
            doubtful_names,
            ..
        } = syntax::parse(source, self.definitions.vocabulary());

        diagnostics
            .retain(|diagnostic| mode != Mode::Submission || diagnostic.code != Code::Directive);
        let parses = module.is_some() && !diagnostics.iter().any(Diagnostic::is_error);

        if let Some(module) = module.as_mut().filter(|_| mode == Mode::Definitions) {
            module.main.retain(|stmt| {
                matches!(
                    stmt.kind,
                    StmtKind::Constants(_) | StmtKind::Alias(..) | StmtKind::Record(..)
                )
            });
        }

        let Settings { from_zero, strict, skips_optimiser, .. } = self.settings;
        if let Some((0, span)) = directives.first_index.filter(|_| strict) {
            diagnostics.push(NameError::Strict(Departure::FromZero).at(span));
        }
        let first_index =
            if from_zero { 0 } else { directives.first_index.map_or(1, |(first, _)| first) };
        let options = resolve::Options {
            first_index,
            strict,
            is_entry: mode == Mode::Entry,
            keeps_state: !matches!(mode, Mode::File | Mode::Submission),
        };
        let mut definitions = self.definitions.clone();
        let program = module.as_ref().map(|module| {
            let (program, problems) =
                resolve::resolve(module, &mut definitions, &self.sources, options, &doubtful_names);
            diagnostics.extend(problems);
            program
        });

        let mut program = program.filter(|_| !diagnostics.iter().any(Diagnostic::is_error));
        if let Some(program) = &mut program {
            if !skips_optimiser {
                optimise(program, options.keeps_state);
            }
            self.definitions = definitions;
        }
        Compiled {
            program,
            module: module.filter(|_| parses),
            directives,
            diagnostics: first_few(diagnostics),
        }
    }

    pub fn completeness(&self, text: &str) -> Completeness {
        syntax::parse(&source::Source::detached(text), self.definitions.vocabulary()).completeness
    }
}

fn first_few(mut diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic> {
    diagnostics.sort_by_key(|diagnostic| diagnostic.span.map(|span| span.start));
    diagnostics.dedup_by_key(|diagnostic| (diagnostic.span, diagnostic.code));
    let (mut errors, mut warnings) = (0..limits::ERRORS, 0..limits::WARNINGS);
    diagnostics.retain(|diagnostic| {
        if diagnostic.is_error() { errors.next() } else { warnings.next() }.is_some()
    });
    diagnostics
}
