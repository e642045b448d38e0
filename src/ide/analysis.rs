//! All that is known of one state of a text, with the files that it includes.

use std::ops::Range;
use std::rc::Rc;

use super::completion::{self, Completion};
use super::mend::mend;
use super::positions::Document;
use super::{Change, Offer};
use crate::base::files::Files;
use crate::base::french::fold;
use crate::base::source::{Source, Span};
use crate::compile::session::{Mode, Settings, Tree};
use crate::compile::symbols::{Meaning, Symbol, SymbolKind, Symbols};
use crate::ide::format::format;
use crate::run::Figure;
use crate::syntax::highlight::Class;
use crate::syntax::indent::{self, Indentation};

pub struct Analysis {
    pub document: Document,
    /// As it is written, without the optimiser.
    pub figure: Figure,
    /// The figure's symbols, with the names in its directives.
    pub symbols: Symbols,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shade {
    Word(Class),
    Name(SymbolKind),
    Builtin,
}

impl Analysis {
    pub fn new(typed: &str, files: Rc<dyn Files>) -> Self {
        let document = Document::new(typed);
        let settings = Settings { skips_optimiser: true, ..Settings::default() };
        let mut figure = Figure::new("", document.text.as_bytes(), files, settings, Mode::File);
        // A file of AlgoBox is read as another text than the editor shows.
        if !document.text.starts_with(figure.text()) {
            figure.tree = None;
        }
        let mut symbols = figure.tree.as_ref().map(|tree| tree.symbols.clone()).unwrap_or_default();
        let checks = &figure.directives.checks;
        if !checks.is_empty()
            && let Some(library) = figure.library()
        {
            for check in checks {
                let Some(start) = figure.sources.slice(check.span).rfind(&check.text) else {
                    continue;
                };
                let start = check.span.start + start as u32;
                let question = Span::new(start, start + check.text.len() as u32);
                library.add_symbols(question, &mut symbols);
            }
        }
        for (name, span) in &figure.directives.displayed {
            let name = fold(name);
            // A directive is for every variable of that name; it follows the main program's.
            let named = symbols.all.iter().filter(|it| it.is_value() && fold(&it.name) == name);
            if let Some(symbol) = named.min_by_key(|it| it.header.is_some()) {
                symbols.mentions.insert(*span, Meaning::Own(symbol.definition));
            }
        }
        Self { document, figure, symbols }
    }

    /// `None` if the text is no program.
    pub(super) fn tree(&self) -> Option<&Tree> {
        self.figure.tree.as_ref()
    }

    fn colours(&self) -> Vec<(Range<usize>, Class)> {
        self.tree().map(|tree| tree.tokens.colours(self.figure.sources.first())).unwrap_or_default()
    }

    /// Whether a span is in the program rather than in a file that it includes.
    pub fn is_own(&self, span: Span) -> bool {
        self.figure.sources.in_program(span) == span
    }

    /// The included files, then the program. None if the text is no program.
    pub fn sources(&self) -> impl Iterator<Item = &Source> {
        let sources = &self.figure.sources;
        self.tree().into_iter().flat_map(|_| sources.included().chain([sources.first()]))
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
        let is_homonym = |it: &&Symbol| it.kind == SymbolKind::Field && it.name == defined.name;
        match defined.kind {
            SymbolKind::Field => {
                self.symbols.all.iter().filter(is_homonym).map(|it| it.definition).collect()
            }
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
        let words = self.colours().into_iter();
        let mut shades = Vec::from_iter(words.map(|(range, it)| (range, Shade::Word(it))));
        let own = self.symbols.mentions.iter().filter(|(span, _)| self.is_own(**span));
        shades.extend(own.filter_map(|(span, &meaning)| {
            let shade = match meaning {
                Meaning::Builtin(_) => Shade::Builtin,
                _ => Shade::Name(self.symbols.kind(meaning)?),
            };
            Some((span.start as usize..span.end as usize, shade))
        }));
        shades.sort_by_key(|(range, _)| range.start);
        shades.dedup_by(|(next, _), (previous, _)| next.start < previous.end);
        shades
    }

    /// Where the word before the cursor starts, and what may finish it.
    pub fn complete(&self, cursor: usize) -> (usize, Vec<Completion>) {
        let Some(tree) = self.tree() else { return (cursor, Vec::new()) };
        let text = &self.document.text;
        let before = text[..cursor].trim_end_matches(completion::is_in_word);
        let is_field = before.ends_with('.') && !before.ends_with("..");
        let around = tree.module.routines.iter().find(|routine| routine.span.touches(cursor));
        let header = around.map(|routine| routine.header.span);
        let is_in_sight = |symbol: &&Symbol| {
            let is_local = symbol.header == header && self.is_own(symbol.definition);
            // The word that is being typed may be the only mention of its name.
            let is_typed = symbol.definition.touches(cursor);
            (symbol.kind == SymbolKind::Field) == is_field
                && (symbol.is_shared() || is_local)
                && !is_typed
        };
        let names = self.symbols.all.iter().filter(is_in_sight).map(|symbol| &*symbol.name);
        let (start, mut options) = completion::at(
            text,
            cursor,
            &self.colours(),
            &tree.synonyms,
            &Vec::from_iter(names.clone()),
        );
        if is_field {
            options.retain(|option| names.clone().any(|name| name == option.word));
        }
        (start, options)
    }

    /// For the line that ends at this offset.
    pub fn indentation(&self, line_end: usize) -> Option<Indentation> {
        // What stands above a routine at the margin has no say.
        let text = &self.document.text[..line_end];
        let tree = self.tree()?;
        let headers = tree.module.routines.iter().map(|it| it.span.start as usize);
        let is_at_margin = |&start: &usize| text.get(..start).is_some_and(|it| it.ends_with('\n'));
        let start = headers.rev().find(is_at_margin).unwrap_or(0);
        indent::of_last_line(&text[start..], &tree.synonyms)
    }

    /// Every sure mend at once, as one change.
    pub fn mended(&self) -> Option<Offer> {
        let insert = self.tree().and_then(|_| mend(&self.figure))?.text;
        let whole =
            Change { from: 0, to: self.document.position(self.document.text.len()), insert };
        Some(Offer { title: "Tout corriger".into(), is_sure: false, changes: vec![whole] })
    }

    /// `None` if it has an error. The inner error is a refusal.
    pub fn formatted(&self) -> Option<Result<String, String>> {
        Some(format(self.figure.written()?, false))
    }
}
