//! Looks in an output for the texts of `affiche` claims.

use crate::base::french::{printable, quote, shorten};
use crate::base::limits;
use crate::teach::answer::tokens::numbers_in;
use crate::teach::exact;

/// Looks for texts in an output, each after the last.
pub struct Shown<'o> {
    output: &'o str,
    from: usize,
}

impl<'o> Shown<'o> {
    pub fn new(output: &'o str) -> Self {
        Self { output, from: 0 }
    }

    /// The error says what the output holds instead, to follow « mais ».
    pub fn expect(&mut self, text: &str) -> Result<(), String> {
        if exact::is_exact(text) {
            return exact::check(text, self.output);
        }
        if let Some(at) = self.find(text, self.from) {
            self.from = at + text.len();
            return Ok(());
        }
        if self.find(text, 0).is_some() {
            return Err("ce texte est affiché plus tôt, dans un autre ordre".into());
        }
        Err(nearest(self.output, text).map_or("rien n'est affiché".into(), |line| {
            format!("la ligne la plus proche est {}", quote(&printable(line)))
        }))
    }

    /// What has taken the place of a text that is no longer there, after those already found.
    /// It is the last likely one, unless `others_follow`.
    pub fn successor(&mut self, text: &str, others_follow: bool) -> Option<&'o str> {
        let rest = &self.output[self.from..];
        let mut alike = rest.lines().filter_map(|line| with_other_numbers(text, line));
        let found = if others_follow { alike.next() } else { alike.next_back() };
        let found = found.or_else(|| nearest(rest, text))?;
        self.expect(found).ok().map(|()| found)
    }

    fn find(&self, text: &str, mut from: usize) -> Option<usize> {
        loop {
            let at = from + self.output[from..].find(text)?;
            let (before, after) = (&self.output[..at], &self.output[at + text.len()..]);
            let is_negated = text.starts_with(|c: char| c.is_ascii_digit())
                && before
                    .strip_suffix('-')
                    .is_some_and(|rest| !rest.ends_with(|c: char| c.is_ascii_digit() || c == '-'));
            if !is_negated
                && !runs_on(text.chars().next(), before.chars().rev())
                && !runs_on(text.chars().next_back(), after.chars())
            {
                return Some(at);
            }
            from = at + text.chars().next().map_or(1, char::len_utf8);
        }
    }
}

/// The lines that matter are the last ones, and those that resemble the claim.
fn nearest<'o>(output: &'o str, text: &str) -> Option<&'o str> {
    let lines = output.lines().rev().take(limits::CLAIM_LOOKBEHIND).map(str::trim);
    let likeness = |line: &&str| {
        let line = line.split_whitespace().take(40).collect::<Vec<_>>().join(" ");
        let shared_start =
            line.chars().zip(text.chars()).take_while(|(shown, claimed)| shown == claimed).count();
        -((strsim::sorensen_dice(&shorten(&line, 200), text) * 100.0) as i64
            + 10 * shared_start as i64)
    };
    lines.filter(|line| !line.is_empty()).min_by_key(likeness)
}

/// The part of a line that is `text` but for its numbers.
fn with_other_numbers<'l>(text: &str, line: &'l str) -> Option<&'l str> {
    // In a shape, that sign stands for a number.
    if line.contains('#') {
        return None;
    }
    let (wanted, (shape, numbers)) = (numbers_in(text, false).0, numbers_in(line, false));
    let start = shape.rfind(&wanted)?;
    let in_line = |at: usize| {
        let passed = &numbers[..shape[..at].matches('#').count()];
        at + passed.iter().map(|number| number.range.len() - 1).sum::<usize>()
    };
    Some(&line[in_line(start)..in_line(start + wanted.len())])
}

/// Whether the word or the number at one edge of a text goes on into what lies beyond it.
fn runs_on(edge: Option<char>, mut beyond: impl Iterator<Item = char>) -> bool {
    let is_word = |character: char| character.is_alphanumeric() || character == '_';
    match (edge, beyond.next()) {
        (Some(edge), Some('.')) => {
            edge.is_ascii_digit() && beyond.next().is_some_and(|next| next.is_ascii_digit())
        }
        (Some(edge), Some(next)) => is_word(edge) && is_word(next),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::Shown;

    #[test]
    fn a_text_is_found_only_at_word_boundaries() {
        let holds = |output, text| Shown::new(output).expect(text).is_ok();
        assert!(holds("total : 2 pièces.\n", "2 pièces"));
        assert!(holds("12 2 2", "2 2"));
        for output in ["12 pièces", "2 piècesx", "0.2 pièces", "-2 pièces", "2\npièces"] {
            assert!(!holds(output, "2 pièces"), "{output}");
        }
    }

    #[test]
    fn several_texts_come_in_order() {
        let mut shown = Shown::new("a\nb\n");
        assert!(shown.expect("b").is_ok());
        assert!(shown.expect("a").is_err());
    }
}
