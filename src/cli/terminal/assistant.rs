//! Colour and completion while the user types code.

use std::borrow::Cow;

use rustyline::completion::{Completer, FilenameCompleter, Pair};
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::Hinter;
use rustyline::validate::Validator;
use rustyline::{Context, Helper};

use super::stdout_look;
use crate::base::french::fold;
use crate::base::limits;

#[derive(Default)]
pub struct Assistant {
    /// The words to complete; `None` while the user types something other than code.
    pub words: Option<Vec<String>>,
}

impl Completer for Assistant {
    type Candidate = Pair;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context,
    ) -> rustyline::Result<(usize, Vec<Pair>)> {
        let (Some(words), typed) = (&self.words, &line[..cursor]) else {
            return Ok((cursor, Vec::new()));
        };
        if typed.starts_with(':') && typed.contains(' ') {
            return FilenameCompleter::new().complete_path(line, cursor);
        }
        let word_start = typed.trim_end_matches(|c: char| c.is_alphanumeric() || c == '_').len();
        let start = if &typed[..word_start] == ":" { 0 } else { word_start };
        let pair = |word: &str| Pair { display: word.into(), replacement: word.into() };
        if start == cursor {
            return Ok((cursor, vec![pair("    ")]));
        }
        let prefix = fold(&typed[start..]);
        let mut matches: Vec<&str> = words
            .iter()
            .map(String::as_str)
            .filter(|word| fold(word).starts_with(&prefix))
            .collect();
        matches.sort_unstable();
        matches.dedup();
        Ok((start, matches.into_iter().map(pair).collect()))
    }
}

impl Highlighter for Assistant {
    fn highlight<'l>(&self, line: &'l str, _: usize) -> Cow<'l, str> {
        let is_code = self.words.is_some()
            && !line.starts_with(':')
            && line.len() < limits::REPL_REPARSED_BYTES;
        if is_code { stdout_look().code(line).into() } else { line.into() }
    }

    fn highlight_char(&self, _: &str, _: usize, kind: CmdKind) -> bool {
        self.words.is_some() && kind != CmdKind::MoveCursor
    }
}

impl Hinter for Assistant {
    type Hint = String;
}

impl Validator for Assistant {}

impl Helper for Assistant {}
