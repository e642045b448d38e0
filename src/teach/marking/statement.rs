//! The comment that tells students what to write.

use crate::base::french::{between, fold};
use crate::syntax::directives::is_start;

const BLOCK_COMMENTS: [(&str, &str); 2] = [("/*", "*/"), ("(*", "*)")];

/// Whether the last name of `path` is in `text`, and not as a part of a longer one.
pub fn names_file(text: &str, path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or(path);
    let is_in_a_name = |c: char| c.is_alphanumeric() || matches!(c, '_' | '-');
    text.match_indices(name).any(|(at, _)| {
        !text[..at].ends_with(is_in_a_name) && !text[at + name.len()..].starts_with(is_in_a_name)
    })
}

/// The first comment of a text, if no code comes before it.
pub fn statement(text: &str) -> String {
    let is_directive = |line: &&str| line.trim_start().starts_with("//@");
    let comes_before = |it: &&str| it.trim().is_empty() || (is_directive(it) && !is_start(it));
    let mut lines = text.lines().skip_while(comes_before).peekable();
    let first = lines.peek().map_or("", |line| line.trim_start());
    for (opener, closer) in BLOCK_COMMENTS {
        if first.starts_with(opener) {
            let rest = lines.collect::<Vec<_>>().join("\n");
            return rest
                .split_once(closer)
                .map_or(String::new(), |(it, _)| format!("{it}{closer}\n"));
        }
    }
    let is_comment =
        |line: &&str| ["//", "#"].iter().any(|sign| line.trim_start().starts_with(sign));
    lines
        .take_while(|line| is_comment(line) && !is_directive(line))
        .flat_map(|line| [line, "\n"])
        .collect()
}

/// What a [`statement`] says, without the signs that make it a comment.
pub fn uncommented(comment: &str) -> String {
    let text = match between(comment.trim(), &BLOCK_COMMENTS) {
        Some(inner) => inner.into(),
        None => String::from_iter(comment.lines().map(str::trim_start).flat_map(|line| {
            [line.strip_prefix("//").or(line.strip_prefix('#')).unwrap_or(line), "\n"]
        })),
    };
    textwrap::dedent(&text).trim_matches('\n').trim_end().into()
}

/// The paragraphs of some prose. A blank line parts two, and an item of a list starts one.
pub fn paragraphs(prose: &str) -> Vec<String> {
    let mut paragraphs = vec![String::new()];
    for line in prose.lines().map(str::trim) {
        match paragraphs.last_mut() {
            Some(last) if !(line.is_empty() || last.is_empty() || line.starts_with(['-', '•'])) => {
                last.extend([" ", line])
            }
            _ => paragraphs.push(line.into()),
        }
    }
    paragraphs.retain(|paragraph| !paragraph.is_empty());
    paragraphs
}

/// Whether a statement has a routine's name, and not just a word that is spelt like it.
pub fn names_routine(statement: &str, name: &str) -> bool {
    let is_in_a_name = |c: char| c.is_alphanumeric() || c == '_';
    let folded = fold(statement);
    let is_called = |(at, own): (usize, &str)| {
        !folded[..at].ends_with(is_in_a_name)
            && folded[at + own.len()..].trim_start().starts_with('(')
    };
    let is_no_mere_word = name.contains(|c: char| !c.is_lowercase());
    folded.match_indices(&fold(name)).any(is_called)
        || (is_no_mere_word && statement.split(|c| !is_in_a_name(c)).any(|word| word == name))
}

/// Whether it asks for one more routine without naming it, as « puis son inverse » does.
pub fn asks_for_more(statement: &str) -> bool {
    const PHRASES: &str = "puis la fonction qui,puis une fonction qui,et la fonction qui,\
                           et une fonction qui,son inverse,fonction inverse";
    let words = fold(statement);
    PHRASES.split(',').any(|phrase| words.contains(phrase))
}
