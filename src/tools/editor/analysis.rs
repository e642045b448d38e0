//! All that is known of one state of a text, with the files that it includes.

use std::ops::Range;
use std::rc::Rc;

use super::completion::{self, Completion};
use super::positions::Document;
use super::symbols::{Meaning, Symbol, Symbols};
use crate::base::files::Files;
use crate::base::source::Span;
use crate::compile::session::{Mode, Settings};
use crate::compile::syntax::Vocabulary;
use crate::compile::syntax::highlight::Class;
use crate::compile::syntax::indent::{self, Indentation};
use crate::compile::syntax::survey::{Kind, Survey, survey};
use crate::run::Figure;
use crate::tools::format::format;

pub struct Analysis {
    pub document: Document,
    /// As it is written, without the optimiser.
    pub figure: Figure,
    pub symbols: Symbols,
    /// Those of the included files, then the program's. None if the text is no program.
    pub(super) surveys: Vec<Survey>,
    pub(super) vocabulary: Vocabulary,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shade {
    Word(Class),
    Name(Kind),
    Builtin,
}

impl Analysis {
    pub fn new(typed: &str, files: Rc<dyn Files>) -> Self {
        let document = Document::new(typed);
        let settings = Settings { skips_optimiser: true, ..Settings::default() };
        let figure = Figure::new("", document.text.as_bytes(), files, settings, Mode::File);
        let mut vocabulary = Vocabulary::with(figure.defaults.synonyms.clone());
        let mut surveys = Vec::new();
        // A file of AlgoBox is read as another text than the editor shows.
        if !figure.sources.is_empty() && document.text.starts_with(figure.text()) {
            let sources = figure.sources.included().chain([figure.sources.first()]);
            surveys.extend(sources.map(|source| survey(source, &mut vocabulary)));
        }
        let symbols = Symbols::new(&surveys, &vocabulary.synonyms);
        Self { document, figure, symbols, surveys, vocabulary }
    }

    /// Whether a span is in the program rather than in a file that it includes.
    pub fn is_own(&self, span: Span) -> bool {
        self.figure.sources.in_program(span) == span
    }

    /// The name that holds or touches an offset.
    pub fn mention_at(&self, offset: usize) -> Option<(Span, Meaning)> {
        let mut mentions = self.symbols.mentions.iter().copied();
        mentions.find(|(span, _)| self.is_own(*span) && span.touches(offset))
    }

    pub fn symbol_at(&self, offset: usize) -> Option<usize> {
        if let (_, Meaning::Own(symbol)) = self.mention_at(offset)? { Some(symbol) } else { None }
    }

    /// The name of the file that the directive at this offset includes.
    pub fn inclusion_at(&self, offset: usize) -> Option<&str> {
        let mut inclusions = self.figure.directives.inclusions.iter();
        inclusions.find(|(_, span)| span.touches(offset)).map(|(name, _)| name.as_str())
    }

    /// What the program itself defines outside its routines, each with its fields if it has any.
    pub fn outline(&self) -> Vec<(&Symbol, Vec<&Symbol>)> {
        let mut own = Vec::from_iter(self.symbols.all.iter().filter(|symbol| {
            let is_in_comment = || self.figure.sources.slice(symbol.around).starts_with("//@");
            (symbol.kind == Kind::Routine || symbol.header.is_none())
                && self.is_own(symbol.definition)
                && !is_in_comment()
        }));
        own.sort_by_key(|symbol| symbol.definition);
        let mut outline: Vec<(&Symbol, Vec<&Symbol>)> = Vec::new();
        for symbol in own {
            match outline.last_mut().filter(|_| symbol.kind == Kind::Field) {
                Some((_, fields)) => fields.push(symbol),
                None => outline.push((symbol, Vec::new())),
            }
        }
        outline
    }

    /// In order, and apart from each other.
    pub fn shades(&self) -> Vec<(Range<usize>, Shade)> {
        let words = self.surveys.last().into_iter().flat_map(|survey| &survey.colours);
        let mut shades = Vec::from_iter(words.map(|(range, it)| (range.clone(), Shade::Word(*it))));
        let own = self.symbols.mentions.iter().filter(|(span, _)| self.is_own(*span));
        shades.extend(own.filter_map(|&(span, meaning)| {
            let shade = match meaning {
                Meaning::Own(symbol) => Shade::Name(self.symbols.all[symbol].kind),
                Meaning::Builtin(_) => Shade::Builtin,
                Meaning::Unknown => return None,
            };
            Some((span.start as usize..span.end as usize, shade))
        }));
        shades.sort_by_key(|(range, _)| range.start);
        shades.dedup_by(|(next, _), (previous, _)| next.start < previous.end);
        shades
    }

    /// Where the word before the cursor starts, and what may finish it.
    pub fn complete(&self, cursor: usize) -> (usize, Vec<Completion>) {
        let Some(survey) = self.surveys.last() else { return (cursor, Vec::new()) };
        let shared = self.symbols.all.iter().filter(|symbol| symbol.is_shared);
        let included = shared.filter(|symbol| !self.is_own(symbol.definition));
        let included = Vec::from_iter(included.map(|symbol| symbol.name.as_str()));
        let synonyms = &self.vocabulary.synonyms;
        completion::at(&self.document.text, cursor, &survey.colours, synonyms, &included)
    }

    /// For the line that ends at this offset.
    pub fn indentation(&self, line_end: usize) -> Option<Indentation> {
        indent::of_last_line(&self.document.text[..line_end], &self.vocabulary.synonyms)
    }

    /// `None` if it has an error. The inner error is a refusal.
    pub fn formatted(&self) -> Option<Result<String, String>> {
        Some(format(self.figure.written().filter(|_| !self.surveys.is_empty())?, false))
    }
}
