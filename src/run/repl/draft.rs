//! Gathers the lines typed in the REPL into entries, each a line or a whole block.

use crate::base::french::fold;
use crate::base::limits;
use crate::compile::session::Session;
use crate::syntax::Completeness;

/// What the lines typed so far ask for.
#[derive(Debug, PartialEq, Eq)]
pub enum Request {
    Entry(String),
    /// With the lines that were pasted after it, which are to be taken once it has run.
    Command {
        line: String,
        rest: String,
    },
    /// The last line of `block` is wrong, and has been dropped so that it can be typed again.
    WrongLine {
        block: String,
    },
}

#[derive(Clone, Default)]
pub struct Draft {
    /// The lines of an entry that is not finished.
    pending: String,
    /// The same with the line that was just refused. A paste that goes on must not run without it.
    refused: Option<String>,
}

impl Draft {
    pub fn is_empty(&self) -> bool {
        self.pending.is_empty()
    }

    /// Gives up the lines, finished or not.
    pub fn take(&mut self) -> String {
        std::mem::take(self).pending
    }

    /// Adds one line, or several if they were pasted or recalled. `has_user` tells whether
    /// someone is there to correct a mistake.
    pub fn add(&mut self, typed: &str, has_user: bool, session: &Session) -> Vec<Request> {
        if let Some(refused) = self.refused.take().filter(|_| !has_user) {
            self.pending = refused;
        }
        let (first, rest) = typed.split_once('\n').unwrap_or((typed, ""));
        let is_command = first.trim_start().starts_with(':')
            || (self.is_empty() && is_bare_command(first, session));
        let is_blank = typed.trim().is_empty();
        let mut requests = Vec::new();
        if (is_command || is_blank) && self.may_end(session) {
            requests.push(Request::Entry(self.take()));
        }
        if is_command {
            requests.push(Request::Command { line: first.into(), rest: rest.into() });
        } else if !(is_blank && self.is_empty()) {
            requests.extend(self.add_code(typed, rest.is_empty(), has_user, session));
        }
        requests
    }

    /// Whether the lines are a section, which an empty line ends.
    pub fn may_end(&self, session: &Session) -> bool {
        self.pending.len() < limits::REPL_REPARSED_BYTES
            && session.completeness(&self.pending) == Completeness::MayGoOn
    }

    fn add_code(
        &mut self,
        typed: &str,
        is_one_line: bool,
        has_user: bool,
        session: &Session,
    ) -> Option<Request> {
        let before = self.pending.len();
        self.pending.extend([if before == 0 { "" } else { "\n" }, typed]);
        // In a long block, only an unindented line may be the last.
        if (limits::REPL_REPARSED_BYTES..limits::SOURCE_BYTES).contains(&before)
            && typed.starts_with([' ', '\t'])
        {
            return None;
        }
        match session.completeness(&self.pending) {
            Completeness::Unfinished => None,
            Completeness::MayGoOn if is_one_line => None,
            // Nobody is there to correct it, and the rest of the block must not run on its own.
            Completeness::UnfinishedAndWrong if !has_user => None,
            Completeness::UnfinishedAndWrong if is_one_line => {
                let block = self.pending.clone();
                self.refused = Some(block.clone());
                self.pending.truncate(before);
                Some(Request::WrongLine { block })
            }
            _ => Some(Request::Entry(self.take())),
        }
    }
}

/// `aide` or `quitter` without its colon, unless the user has given that name a meaning.
pub fn is_bare_command(line: &str, session: &Session) -> bool {
    let word = fold(line.trim());
    matches!(&*word, "aide" | "help" | "quitter" | "quit" | "exit")
        && !session.definitions.names().any(|name| fold(name) == word)
}
