//! The one rule for Enter, whether lines come one by one or a whole block is edited at once.

use super::commands::is_command;
use crate::base::diagnostic::Diagnostic;
use crate::base::limits;
use crate::base::source::Sources;
use crate::syntax::{self, Closers, Completeness, Vocabulary};

pub enum Enter {
    /// The entry is complete: right or wrong, more lines would change nothing.
    Run,
    Wait,
    /// The last line is wrong, and its block is still open.
    Mistake(Box<Diagnostic>, Sources),
}

/// Decides what Enter does after these lines. Only the code after their last command counts.
pub fn on_enter(text: &str, vocabulary: Vocabulary, has_user: bool) -> Enter {
    let (above, last) = text.rsplit_once('\n').unwrap_or(("", text));
    let is_blank = last.trim().is_empty();
    // Parsing a long block again at each of its indented lines would be quadratic.
    let is_long = (limits::REPL_REPARSED_BYTES..limits::SOURCE_BYTES).contains(&above.len());
    if is_long && !is_blank && last.starts_with([' ', '\t']) {
        return Enter::Wait;
    }
    let lines = Vec::from_iter(text.split('\n'));
    let code = lines.rsplit(|line| is_command(line)).next().unwrap_or_default();
    if code.first().is_none_or(|first| first.trim_start().starts_with(':')) {
        return Enter::Run;
    }
    let mut sources = Sources::default();
    let source = sources.add("saisie", code.join("\n"));
    let parsed = syntax::parse(source, vocabulary, Closers::Obvious);
    match parsed.completeness {
        Completeness::Complete => Enter::Run,
        // An empty line ends a section.
        Completeness::MayGoOn | Completeness::MayBranch if is_blank => Enter::Run,
        // Whoever presses Enter wants it run, but a script may go on with `Sinon` or `FinSi`.
        Completeness::MayBranch if has_user => Enter::Run,
        Completeness::MayGoOn | Completeness::MayBranch | Completeness::Unfinished => Enter::Wait,
        Completeness::UnfinishedAndWrong => {
            let mistake = parsed.problems.into_iter().find(|problem| {
                problem.is_error()
                    && !problem.lacks_closer()
                    && problem.span.is_some_and(|span| sources.line_number(span) == code.len())
            });
            mistake.map_or(Enter::Wait, |mistake| Enter::Mistake(mistake.into(), sources))
        }
    }
}
