//! Renaming is checked, not trusted: the new text must read as the old one did.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::analysis::Analysis;
use super::completion::is_in_word;
use crate::base::diagnostic::DataError;
use crate::base::files::{Conf, Files};
use crate::base::french::{printable, quote};
use crate::base::source::{Source, Span};
use crate::compile::symbols::{Meaning, Symbols};

impl Analysis {
    /// The places that are to hold `name`, which is normalised. The error is a refusal.
    pub fn rename(&self, symbol: usize, name: &str) -> Result<Vec<Span>, String> {
        let quoted = quote(&printable(name));
        if !name.starts_with(|c: char| is_in_word(c) && !c.is_numeric())
            || !name.trim_end_matches('\'').chars().all(is_in_word)
        {
            return Err(format!(
                "{quoted} n'est pas un nom : il faut des lettres, des chiffres ou « _ », sans \
                 chiffre au début."
            ));
        }
        if self.tree().is_none_or(|tree| tree.is_partial) {
            return Err(
                "Ce programme n'a pas pu être lu en entier : corrigez d'abord ses erreurs.".into(),
            );
        }
        let spans = Vec::from_iter(self.symbols.mentions_of(symbol));
        let sources = &self.figure.sources;
        let rewritten = |source| rewritten(source, &spans, name);
        let texts = sources.included().map(|file| (file.name.clone(), rewritten(file))).collect();
        let files = Rc::new(Rewritten { texts, others: self.figure.data.files() });
        let renamed = Analysis::new(&rewritten(sources.first()), files);

        let names = [&*self.symbols.all[symbol].name, name];
        let meaning = |analysis: &Analysis| {
            analysis.figure.written().map(|written| written.program.meaning_apart_from(&names))
        };
        let before = meaning(self);
        if bindings(&self.symbols).ne(bindings(&renamed.symbols))
            || (before.is_some() && before != meaning(&renamed))
        {
            return Err(format!(
                "Avec le nom {quoted}, le programme changerait de sens : ce nom est déjà pris, ou \
                 c'est un mot du langage."
            ));
        }
        Ok(spans)
    }
}

/// What each name refers to, in terms that do not depend on where it stands.
fn bindings(symbols: &Symbols) -> impl Iterator<Item = (Option<usize>, Meaning)> {
    symbols.mentions.values().map(|&meaning| match meaning {
        Meaning::Own(_) | Meaning::Result(_) => (symbols.index(meaning), Meaning::Unknown),
        other => (None, other),
    })
}

fn rewritten(source: &Source, spans: &[Span], name: &str) -> String {
    let whole = source.span(0..source.text.len());
    source.edited(spans.iter().filter(|span| whole.contains(**span)).map(|&span| (span, name)))
}

struct Rewritten {
    texts: BTreeMap<String, String>,
    others: Rc<dyn Files>,
}

impl Files for Rewritten {
    fn read(&self, name: &str) -> Result<Vec<u8>, DataError> {
        self.texts.get(name).map_or_else(|| self.others.read(name), |text| Ok(text.clone().into()))
    }

    fn conf(&self) -> Option<Conf> {
        self.others.conf()
    }
}
