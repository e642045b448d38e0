//! Text that Markdown shows as it is.

use crate::base::french::printable;

pub fn markdown(text: &str) -> String {
    let characters: Vec<char> = printable(text).chars().collect();
    let is_solid =
        |at: Option<usize>| at.and_then(|at| characters.get(at)).is_some_and(|&other| other != ' ');
    let mut escaped = String::with_capacity(text.len());
    for (at, &character) in characters.iter().enumerate() {
        match character {
            // Only a space alone between two words is kept, and a drawing is made of the others.
            ' ' if !(is_solid(at.checked_sub(1)) && is_solid(Some(at + 1))) => {
                escaped.push_str("&nbsp;")
            }
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '&' => escaped.push_str("&amp;"),
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '$' | '^' | '{' | '}' => {
                escaped.extend(['\\', character])
            }
            _ => escaped.push(character),
        }
    }
    escaped
}
