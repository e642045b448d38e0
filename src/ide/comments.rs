//! Comments whose author has cut the lines, which a narrower pane would cut a second time.

use std::ops::Range;

use crate::syntax::directives::is_start;

/// A shorter line was not cut for lack of room.
const FULL_LINE: usize = 55;

/// Each line break in the middle of a comment's sentence, with the `// ` that follows it.
pub fn soft_breaks(text: &str) -> Vec<Range<usize>> {
    fn prose(line: &str) -> Option<&str> {
        let prose = line.trim_start().strip_prefix("// ")?;
        let is_code = prose.contains('←') || prose.contains("<-");
        (!is_code && !prose.starts_with([' ', '-', '*', '•'])).then_some(prose)
    }
    let (mut breaks, mut start, mut is_cut, mut is_program) = (Vec::new(), 0, false, false);
    for line in text.split('\n') {
        // The comment under a `départ` is a program.
        is_program = is_start(line) || (is_program && line.trim_start().starts_with("//"));
        let prose = prose(line).filter(|_| !is_program);
        if let Some(prose) = prose.filter(|prose| is_cut && !prose.is_empty()) {
            breaks.push(start - 1..start + line.len() - prose.len());
        }
        is_cut = prose.is_some()
            && line.chars().count() >= FULL_LINE
            && !line.trim_end().ends_with(['.', '!', '?']);
        start += line.len() + 1;
    }
    breaks
}

#[cfg(test)]
mod tests {
    use super::soft_breaks;

    #[test]
    fn only_a_sentence_that_was_cut_goes_on() {
        let long = "// Une phrase assez longue pour que son auteur ait dû la couper";
        let breaks = |text: String| soft_breaks(&text).len();
        let text = format!("  {long}\n  // en deux.\n// Une autre.");
        assert_eq!(Vec::from_iter(soft_breaks(&text).into_iter().map(|it| &text[it])), ["\n  // "]);
        assert_eq!(breaks(format!("{long}.\n// Une autre.")), 0);
        assert_eq!(breaks(format!("{long}\n// - un point\n// - un autre")), 0);
        assert_eq!(breaks(format!("{long}\n// x ← 1")), 0);
        assert_eq!(breaks(format!("{long}\n//@ pas : 3")), 0);
        assert_eq!(breaks(format!("//@ départ\n{long}\n// FinSi")), 0);
        assert_eq!(breaks("// Entrée : n\n// Sortie : s".into()), 0);
    }
}
