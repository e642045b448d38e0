//! rustyline has no prompt for the later lines of an entry. So its text holds a margin of spaces
//! there, as wide as the first prompt, which is painted as one and is no part of the entry.

use crate::view::repl::{CONTINUATION, Typing};

const BREAK: &str = "\n      ";
const _: () = assert!(BREAK.len() == 1 + CONTINUATION.len());

pub fn add(text: &str) -> String {
    text.replace('\n', BREAK)
}

/// One of rustyline's own keys may have eaten into a margin.
pub fn remove(line: &str) -> String {
    let trimmed = |(rank, line): (usize, &str)| {
        let spaces = line.bytes().take(CONTINUATION.len()).take_while(|&byte| byte == b' ').count();
        line[if rank == 0 { 0 } else { spaces }..].to_owned()
    };
    Vec::from_iter(line.split('\n').enumerate().map(trimmed)).join("\n")
}

pub fn typing(line: &str, cursor: usize) -> Typing {
    let (before, whole) = (remove(&line[..cursor]), remove(line));
    Typing { after: whole[before.len()..].into(), before }
}

/// `colour` is given the entry. What shows takes the same room as `line`.
pub fn paint(line: &str, colour: impl Fn(&str) -> String) -> String {
    let entry = remove(line);
    if add(&entry) != line {
        return line.into();
    }
    colour(&entry).replace('\n', &format!("\n{CONTINUATION}"))
}
