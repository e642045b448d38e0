//! All that is known of one state of a text, with the files that it includes.

use std::collections::HashSet;
use std::ops::Range;
use std::rc::Rc;

use super::completion::{self, Completion};
use super::positions::Document;
use super::symbols::{Meaning, Symbol, Symbols};
use crate::base::files::Files;
use crate::base::source::{Source, Span};
use crate::compile::session::{Mode, Settings};
use crate::ide::format::format;
use crate::run::Figure;
use crate::syntax::highlight::Class;
use crate::syntax::indent::{self, Indentation};
use crate::syntax::survey::{Kind, Role, Survey, survey};
use crate::syntax::{Vocabulary, course};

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
            surveys.extend(in_order(&figure).map(|source| survey(source, &mut vocabulary)));
        }
        let symbols = Symbols::new(&surveys, &vocabulary.synonyms);
        Self { document, figure, symbols, surveys, vocabulary }
    }

    /// Whether a span is in the program rather than in a file that it includes.
    pub fn is_own(&self, span: Span) -> bool {
        self.figure.sources.in_program(span) == span
    }

    /// The included files, then the program. None if the text is no program.
    pub fn sources(&self) -> impl Iterator<Item = &Source> {
        in_order(&self.figure).take(self.surveys.len())
    }

    /// The name that holds or touches an offset of the program.
    pub fn mention_at(&self, offset: usize) -> Option<(Span, Meaning)> {
        self.symbols.mention_at(offset).filter(|(span, _)| self.is_own(*span))
    }

    pub fn symbol_at(&self, offset: usize) -> Option<usize> {
        self.mention_at(offset).and(self.symbols.at(offset))
    }

    /// Several records may each have a field of one name.
    pub fn definitions(&self, symbol: usize) -> Vec<Span> {
        let defined = &self.symbols.all[symbol];
        let mentions = self.surveys.iter().flat_map(|survey| &survey.mentions);
        let fields =
            mentions.filter(|it| it.role == Role::Defines(Kind::Field) && it.name == defined.name);
        match defined.kind {
            Kind::Field => fields.map(|field| field.span).collect(),
            _ => vec![defined.definition],
        }
    }

    /// The name of the file that the directive at this offset includes.
    pub fn inclusion_at(&self, offset: usize) -> Option<&str> {
        let mut inclusions = self.figure.directives.inclusions.iter();
        inclusions.find(|(_, span)| span.touches(offset)).map(|(name, _)| name.as_str())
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
        let text = &self.document.text;
        let (start, mut options) =
            completion::at(text, cursor, &survey.colours, synonyms, &included);
        let mut names: HashSet<&str> = survey.mentions.iter().map(|it| it.name.as_str()).collect();
        names.retain(|name| course::inner().all(|word| word != *name));
        let is_field = text[..start].ends_with('.') && !text[..start].ends_with("..");
        let in_sight = self.in_sight(survey, cursor, is_field);
        options.retain(|Completion { word, signature, .. }| {
            let is_name = signature.is_none() && names.contains(word.as_str());
            in_sight.contains(word.as_str()) || !(is_field || is_name)
        });
        (start, options)
    }

    /// The program's own names that may be written at this offset.
    fn in_sight(&self, survey: &Survey, cursor: usize, is_field: bool) -> HashSet<&str> {
        let around = survey.routines.iter().find(|routine| routine.whole.touches(cursor));
        let header = around.map(|routine| routine.header);
        let is_in_sight = |symbol: &&Symbol| {
            (symbol.kind == Kind::Field) == is_field
                && (symbol.is_shared || (symbol.header == header && self.is_own(symbol.definition)))
        };
        self.symbols.all.iter().filter(is_in_sight).map(|symbol| symbol.name.as_str()).collect()
    }

    /// For the line that ends at this offset.
    pub fn indentation(&self, line_end: usize) -> Option<Indentation> {
        // What stands above a routine at the margin has no say.
        let text = &self.document.text[..line_end];
        let headers = self.surveys.last()?.routines.iter().map(|it| it.header.start as usize);
        let is_at_margin = |&start: &usize| text.get(..start).is_some_and(|it| it.ends_with('\n'));
        let start = headers.rev().find(is_at_margin).unwrap_or(0);
        indent::of_last_line(&text[start..], &self.vocabulary.synonyms)
    }

    /// `None` if it has an error. The inner error is a refusal.
    pub fn formatted(&self) -> Option<Result<String, String>> {
        Some(format(self.figure.written().filter(|_| !self.surveys.is_empty())?, false))
    }
}

fn in_order(figure: &Figure) -> impl Iterator<Item = &Source> {
    let own = (!figure.sources.is_empty()).then(|| figure.sources.first());
    figure.sources.included().chain(own)
}
