//! What a key does to an entry that is being typed, where a whole block is edited at once.

use super::enter::{Enter, on_enter};
use crate::base::limits;
use crate::base::source::normalize;
use crate::syntax::Vocabulary;
use crate::syntax::indent::{self, Indentation, UNIT};

/// The text on each side of the cursor.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Typing {
    pub before: String,
    pub after: String,
}

impl Typing {
    pub fn text(&self) -> String {
        format!("{}{}", self.before, self.after)
    }

    /// The cursor's line, up to the cursor.
    pub fn line(&self) -> &str {
        self.before.rsplit('\n').next().unwrap_or_default()
    }

    /// What Enter does here. Above the last line, it only inserts one.
    pub fn enter(&self, vocabulary: &Vocabulary) -> Enter {
        if self.after.trim_end().contains('\n') {
            return Enter::Wait;
        }
        on_enter(&normalize(&self.text()), vocabulary.clone(), true)
    }

    pub fn new_line(&mut self, vocabulary: &Vocabulary) {
        let inherited = self.indent();
        self.before.truncate(self.before.trim_end_matches(' ').len());
        self.before.push('\n');
        self.after = self.after.trim_start_matches(' ').into();
        self.set_indent(self.due(vocabulary).map_or(inherited, |due| due.columns));
    }

    /// A closer goes back under its header, and comes forward again if it was a mere name.
    pub fn insert(&mut self, character: char, vocabulary: &Vocabulary) {
        self.before.push(character);
        let words = self.line().split_whitespace().count();
        let Some(due) = (1..=3).contains(&words).then(|| self.due(vocabulary)).flatten() else {
            return;
        };
        // In the middle of a word, `FinP` may yet be `FinPour`.
        let was_a_name =
            !character.is_alphanumeric() && character != ' ' && self.indent() + UNIT == due.columns;
        if due.is_aligned || was_a_name {
            self.set_indent(due.columns);
        }
    }

    /// The pasted text brings its own indentation.
    pub fn paste(&mut self, pasted: &str) {
        if pasted.starts_with([' ', '\t']) && self.is_in_indent() {
            self.set_indent(0);
        }
        for character in pasted.chars() {
            if character == '\t' && self.is_in_indent() {
                self.tab();
            } else {
                self.before.push(character);
            }
        }
    }

    pub fn tab(&mut self) {
        self.before += &" ".repeat(UNIT - self.line().chars().count() % UNIT);
    }

    pub fn outdent(&mut self) {
        self.set_indent(self.indent().saturating_sub(1) / UNIT * UNIT);
    }

    /// Whether only spaces stand between the start of the line and the cursor.
    pub fn is_in_indent(&self) -> bool {
        self.before.trim_end_matches(' ').chars().next_back().is_none_or(|last| last == '\n')
    }

    fn indent(&self) -> usize {
        self.line().len() - self.line().trim_start_matches(' ').len()
    }

    fn set_indent(&mut self, columns: usize) {
        let start = self.before.len() - self.line().len();
        self.before.replace_range(start..start + self.indent(), &" ".repeat(columns));
    }

    /// The indentation that the cursor's line should have, unless it is the first.
    fn due(&self, vocabulary: &Vocabulary) -> Option<Indentation> {
        if !self.before.contains('\n') || self.before.len() >= limits::REPL_REPARSED_BYTES {
            return None;
        }
        let rest = self.after.split('\n').next()?;
        indent::of_last_line(&normalize(&format!("{}{rest}", self.before)), &vocabulary.synonyms)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Gives the text that Enter sends, if it sends one.
    fn sent(keys: &str) -> Option<String> {
        let (mut typing, vocabulary) = (Typing::default(), Vocabulary::default());
        for key in keys.chars() {
            match (key, typing.enter(&vocabulary)) {
                ('\n', Enter::Wait) => typing.new_line(&vocabulary),
                ('\n', Enter::Run) => return Some(typing.text()),
                ('\n', Enter::Mistake(mistake, _)) => panic!("{mistake:?}"),
                _ => typing.insert(key, &vocabulary),
            }
        }
        None
    }

    #[test]
    fn a_block_typed_flat_is_indented_and_sent_by_its_last_line() {
        let block = "Pour i de 1 à 3 Faire\n    Si i = 2 Alors\n        fin ← i\n    \
                     Sinon\n        Répéter\n            sinonime ← 1\n        Jusqu'à VRAI\n    \
                     Fin Si\nFinPour";
        let keys: String = block.lines().map(|line| format!("{}\n", line.trim())).collect();
        assert_eq!(sent(&keys), Some(block.into()));
    }

    #[test]
    fn a_section_ends_on_an_empty_line() {
        assert_eq!(sent("Constantes\nA = 1\n"), None);
        assert!(sent("Constantes\nA = 1\n\n").is_some());
    }

    #[test]
    fn a_command_is_sent_whatever_it_holds() {
        assert!(sent(":charger tp (2.algo\n").is_some());
        assert!(sent(":inconnue (\n").is_some());
    }
}
