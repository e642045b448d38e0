//! From text to a program that can run. A file is a session of one entry.

use crate::base::diagnostic::{Code, Departure, Diagnostic, NameError, SourceError, Wording};
use crate::base::files::Files;
use crate::base::limits;
use crate::base::source::{self, Sources};
use crate::compile::inclusion::{self, Included};
use crate::compile::ir::Program;
use crate::compile::lint;
use crate::compile::optimise::optimise;
use crate::compile::resolve::{self, Definitions, Resolved};
use crate::compile::symbols::Symbols;
use crate::syntax::algobox;
use crate::syntax::ast;
use crate::syntax::conf::Defaults;
use crate::syntax::directives::{Budget, Directives};
use crate::syntax::highlight::Tokens;
use crate::syntax::{self, Closers, Notation, Synonyms, Vocabulary};

/// What the user's options ask for. Each beats the file's own directive.
#[derive(Clone, Copy, Debug, Default)]
pub struct Settings {
    pub budget: Option<Budget>,
    pub seed: Option<u64>,
    pub from_zero: bool,
    pub strict: bool,
    /// Leaves the program as the resolver makes it, for what reads it rather than runs it.
    pub skips_optimiser: bool,
}

impl Settings {
    /// The first index of a file that has these directives.
    pub fn first_index(self, directives: &Directives) -> i64 {
        if self.from_zero { 0 } else { directives.first_index.map_or(1, |it| it.0) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// The only text of its session.
    File,
    /// A student's file run on a model's cases: its own directives may be wrong without harm.
    Submission,
    /// A file run by the REPL, whose variables last.
    Loaded,
    /// A file of which the REPL only takes the routines, constants and types.
    Definitions,
    /// Lines typed in the REPL.
    Entry,
}

#[derive(Clone, Debug, Default)]
pub struct Session {
    pub sources: Sources,
    pub definitions: Definitions,
    pub settings: Settings,
    /// Whether an earlier text has asked for indices from 0. A later one may ask otherwise.
    pub counts_from_zero: bool,
    /// Whether an earlier text, or the folder, has made the declared variables global.
    pub makes_globals: bool,
    /// The notation of the earlier texts.
    pub notation: Option<Notation>,
}

#[derive(Debug, Default)]
pub struct Compiled {
    /// `None` if there is an error. The session is then as it was, but for the text.
    pub program: Option<Program>,
    /// `None` only if there was no text to parse.
    pub tree: Option<Tree>,
    /// Whether the syntax is sound, even though the names may not be.
    pub parses: bool,
    /// The text's own directives, and its folder's settings where it has none.
    pub directives: Directives,
    /// What its folder sets.
    pub defaults: Defaults,
    /// In the order of the text.
    pub diagnostics: Vec<Diagnostic>,
}

/// A text as it was written, mistakes included, with what its names refer to.
#[derive(Debug)]
pub struct Tree {
    /// The definitions of the included files come first in it.
    pub module: ast::Module,
    pub symbols: Symbols,
    pub tokens: Tokens,
    pub synonyms: Synonyms,
    /// Whether so much was left unread that names may be missing.
    pub is_partial: bool,
}

impl Session {
    pub fn new(settings: Settings) -> Self {
        Self { settings, ..Self::default() }
    }

    pub fn compile_bytes(
        &mut self,
        name: &str,
        bytes: &[u8],
        files: &dyn Files,
        mode: Mode,
    ) -> Compiled {
        let decoded = match bytes.len() {
            ..=limits::SOURCE_BYTES => source::decode(bytes).map_err(SourceError::NotText),
            _ => Err(SourceError::TooLarge),
        };
        // The REPL has already taken its folder's settings.
        let conf = (mode != Mode::Entry).then(|| files.conf()).flatten();
        let refused = |error| Compiled { diagnostics: vec![error], ..Compiled::default() };
        match (decoded.and_then(algobox::listing), Defaults::read(conf.as_ref())) {
            (Ok(text), Ok(defaults)) => self.compile(name, text, files, defaults, mode),
            (Err(error), _) => refused(error.word()),
            (Ok(text), Err(error)) => {
                self.sources.add(name, text);
                refused(*error)
            }
        }
    }

    /// `text` must be [`source::normalize`]d.
    pub fn compile(
        &mut self,
        name: &str,
        text: String,
        files: &dyn Files,
        defaults: Defaults,
        mode: Mode,
    ) -> Compiled {
        let Settings { from_zero, strict, skips_optimiser, .. } = self.settings;
        let own = self.sources.add(name, text).span(0..0);
        let missing = inclusion::load(&mut self.sources, files);
        let mut vocabulary = self.definitions.vocabulary();
        vocabulary.synonyms.extend(&defaults.synonyms);
        vocabulary.notation = defaults.notation.or(self.notation);
        let closers = if strict { Closers::Required } else { Closers::Optional };
        let new = self.sources.included().filter(|file| file.base > own.start);
        let mut included = Included::parse(new, &mut vocabulary, closers);
        vocabulary.is_entry = mode == Mode::Entry;
        let closers = if mode == Mode::Entry && !strict { Closers::Obvious } else { closers };
        let parsed = syntax::parse(self.sources.of(own), vocabulary, closers);
        let syntax::Parsed { mut directives, synonyms, tokens, .. } = parsed;
        let is_partial = parsed.is_partial || included.is_partial;
        // Without all of the definitions, whatever uses them would seem wrong too.
        let is_whole = missing.is_empty() && !is_partial;
        let mut module = std::mem::take(&mut included.module);
        module.append(parsed.module);
        let mut diagnostics = [parsed.problems, included.problems.split_off(0), missing].concat();
        defaults.complete(&mut directives);

        diagnostics
            .retain(|diagnostic| mode != Mode::Submission || diagnostic.code != Code::Directive);
        let parses = !diagnostics.iter().any(Diagnostic::is_error);
        let keeps_state = !matches!(mode, Mode::File | Mode::Submission);
        let makes_globals = directives.globals.map_or(self.makes_globals, |it| it.0);
        resolve::mark_globals(&mut module, makes_globals, keeps_state);
        if mode == Mode::Definitions {
            module.keep_definitions();
        }
        if let Some((0, span)) = directives.first_index
            && strict
        {
            diagnostics.push(Diagnostic { span, ..NameError::Strict(Departure::FromZero).word() });
        }
        let asked = directives.first_index.map(|(first, _)| first);
        let first_index =
            if from_zero { 0 } else { asked.unwrap_or((!self.counts_from_zero).into()) };
        if !from_zero {
            let usual = defaults.first_index.unwrap_or((!self.counts_from_zero).into());
            diagnostics.extend(included.check_indices(first_index, usual));
        }
        let options = resolve::Options {
            first_index,
            notation: directives.notation.or(self.notation),
            strict,
            is_entry: mode == Mode::Entry,
            keeps_state,
        };
        let mut definitions = self.definitions.clone();
        definitions.synonyms = synonyms.clone();
        let Resolved { program, symbols, problems } =
            resolve::resolve(&module, &mut definitions, &self.sources, options);
        if is_whole {
            diagnostics.extend(problems);
        }
        if !diagnostics.iter().any(Diagnostic::is_error) {
            diagnostics.extend(lint::check(
                &program,
                &self.sources,
                own.start,
                options.keeps_state,
            ));
            if mode == Mode::File {
                diagnostics.extend(lint::check_display(&program, &directives));
            }
        }
        let mut program = (!diagnostics.iter().any(Diagnostic::is_error)).then_some(program);
        if let Some(program) = &mut program {
            if !skips_optimiser {
                optimise(program, options.keeps_state);
            }
            (self.definitions, self.notation) = (definitions, options.notation);
            self.makes_globals = makes_globals;
            self.definitions.note_words();
        }
        Compiled {
            program,
            tree: Some(Tree { module, symbols, tokens, synonyms, is_partial }),
            parses,
            directives,
            defaults,
            diagnostics: first_few(diagnostics),
        }
    }

    pub fn entry_vocabulary(&self) -> Vocabulary {
        let mut vocabulary = self.definitions.vocabulary();
        (vocabulary.is_entry, vocabulary.notation) = (true, self.notation);
        vocabulary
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
