//! Colours, completion and remarks while the user types code.
//!
//! A key can only give rustyline one of its own commands, and only a completion may rewrite the
//! line. So every edit of [`super::keys`] passes for one.

use std::borrow::Cow;

use rustyline::completion::Completer;
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::{Hint, Hinter};
use rustyline::line_buffer::LineBuffer;
use rustyline::validate::Validator;
use rustyline::{Changeset, Context, Helper};

use super::keys::{Code, TASK, Task};
use super::margin;
use crate::base::limits;
use crate::cli::terminal::stdout_look;
use crate::view::look::DIM;
use crate::view::repl::Enter;

pub struct TypingHelper;

fn with_code<T>(work: impl FnOnce(&mut Code) -> Option<T>) -> Option<T> {
    TASK.with_borrow_mut(|task| if let Task::Code(code) = task { work(code) } else { None })
}

pub fn painted(line: &str) -> String {
    margin::paint(line, |entry| {
        let is_code = !entry.starts_with(':') && entry.len() < limits::REPL_REPARSED_BYTES;
        if is_code { stdout_look().code(entry) } else { entry.into() }
    })
}

impl Completer for TypingHelper {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        let found = with_code(|code| match code.edit {
            Some(_) => Some((0, vec![String::new()])),
            None => Some((code.language.complete)(margin::typing(line, cursor).line())),
        });
        let (replaced, options) = found.unwrap_or_default();
        Ok((cursor - replaced, options))
    }

    fn update(&self, line: &mut LineBuffer, start: usize, word: &str, changes: &mut Changeset) {
        let Some(typing) = with_code(|code| code.edit.take()) else {
            return line.replace(start..line.pos(), word, changes);
        };
        let (text, cursor) = (margin::add(&typing.text()), margin::add(&typing.before).len());
        if text == line.as_str() {
            line.set_pos(cursor)
        } else {
            line.update(&text, cursor, changes)
        }
    }
}

impl Highlighter for TypingHelper {
    fn highlight<'l>(&self, line: &'l str, _: usize) -> Cow<'l, str> {
        with_code(|_| Some(painted(line).into())).unwrap_or(line.into())
    }

    fn highlight_char(&self, line: &str, _: usize, kind: CmdKind) -> bool {
        // Painting at each key would slow a paste down to the pace of typing.
        let is_due =
            |code: &mut Code| Some(kind == CmdKind::ForcedRefresh || !code.pace.is_rushed());
        let is_coloured = stdout_look().colour && with_code(is_due) == Some(true);
        // rustyline only measures a tab when it draws the whole line.
        kind != CmdKind::MoveCursor && (is_coloured || line.contains('\t'))
    }
}

/// Unlike a `String`, no key accepts it into the line.
pub struct Remark(String);

impl Hint for Remark {
    fn display(&self) -> &str {
        &self.0
    }

    fn completion(&self) -> Option<&str> {
        None
    }
}

impl Hinter for TypingHelper {
    type Hint = Remark;

    fn hint(&self, line: &str, _: usize, _: &Context) -> Option<Remark> {
        let seems_lost = |code: &Code| {
            let entered = || margin::typing(line, line.len()).enter(&code.language.vocabulary);
            line[line.trim_end().len()..].matches('\n').count() > 1
                && !matches!(entered(), Enter::Run)
        };
        let advice = || stdout_look().paint(DIM, "Le bloc est encore ouvert. Ctrl-C l'abandonne.");
        let remark =
            with_code(|code| code.remark.clone().or_else(|| seems_lost(code).then(advice)))?;
        Some(Remark(format!("\n{}", stdout_look().wrap(remark.trim_end()))))
    }
}

impl Validator for TypingHelper {}

impl Helper for TypingHelper {}
