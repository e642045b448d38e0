//! The comment that tells students what to write.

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
    let mut lines =
        text.lines().skip_while(|it| it.trim().is_empty() || is_directive(it)).peekable();
    let first = lines.peek().map_or("", |line| line.trim_start());
    for (opener, closer) in [("/*", "*/"), ("(*", "*)")] {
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
