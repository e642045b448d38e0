//! The calls that led to an error. A deep recursion shows its two ends.

use std::collections::VecDeque;

use crate::base::french::{count, quote, shorten};

const INNERMOST: usize = 4;
const OUTERMOST: usize = 2;

#[derive(Default)]
pub struct Backtrace {
    innermost: Vec<String>,
    skipped: usize,
    outermost: VecDeque<String>,
}

impl Backtrace {
    /// Calls come innermost first. A `place` is the line that made one, and its source if that
    /// could be in doubt.
    pub fn push(&mut self, call: String, place: Option<(usize, Option<&str>)>) {
        let place = place.map_or(String::new(), |(line, source)| {
            let source = source.map_or(String::new(), |name| format!(" de {}", quote(name)));
            format!(", fait à la ligne {line}{source}")
        });
        let note = format!("dans l'appel {}{place}", shorten(&call, 100));
        if self.innermost.len() < INNERMOST {
            return self.innermost.push(note);
        }
        self.outermost.push_back(note);
        if self.outermost.len() > OUTERMOST {
            self.outermost.pop_front();
            self.skipped += 1;
        }
    }

    pub fn notes(self) -> impl Iterator<Item = String> {
        let gap =
            (self.skipped > 0).then(|| format!("… {} de plus …", count(self.skipped, "appel")));
        self.innermost.into_iter().chain(gap).chain(self.outermost)
    }
}
