//! What a key does to an entry that is being typed, where a whole block is edited at once.

use crate::base::limits;
use crate::base::source::{Sources, normalize};
use crate::syntax::indent::{self, Indentation, UNIT};
use crate::syntax::{self, Closers, Completeness, Vocabulary};
use crate::view::look::Look;
use crate::view::message::render;

use super::commands::is_command;

/// The text on each side of the cursor.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Typing {
    pub before: String,
    pub after: String,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Entered {
    Send,
    NewLine,
    /// The line that was just typed is wrong, and the block is still open.
    Mistake(String),
}

impl Typing {
    pub fn text(&self) -> String {
        format!("{}{}", self.before, self.after)
    }

    /// The cursor's line, up to the cursor.
    pub fn line(&self) -> &str {
        self.before.rsplit('\n').next().unwrap_or_default()
    }

    /// What Enter means here. `look` is that of a message.
    pub fn enter(&self, vocabulary: &Vocabulary, look: Look) -> Entered {
        if self.after.trim_end().contains('\n') {
            return Entered::NewLine;
        }
        let text = normalize(&self.text());
        let lines = Vec::from_iter(text.split('\n'));
        let first = lines.iter().rposition(|line| is_command(line)).map_or(0, |last| last + 1);
        let mut sources = Sources::default();
        let source = sources.add("saisie", lines[first..].join("\n"));
        let parsed = syntax::parse(source, vocabulary.clone(), Closers::Required);
        let is_on_last_line = |span| sources.line_number(span) == lines.len() - first;
        let mistake = parsed.problems.iter().find(|problem| {
            problem.is_error()
                && !problem.lacks_closer()
                && problem.span.is_some_and(is_on_last_line)
        });
        match (parsed.completeness, mistake) {
            _ if text.trim_start().starts_with(':') && first == 0 => Entered::Send,
            (Completeness::Complete, _) => Entered::Send,
            (Completeness::MayGoOn, _) if self.line().trim().is_empty() => Entered::Send,
            (Completeness::UnfinishedAndWrong, Some(mistake)) => {
                Entered::Mistake(render(mistake, &sources, look))
            }
            _ => Entered::NewLine,
        }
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

    /// For the cursor's line, unless it is the first.
    fn due(&self, vocabulary: &Vocabulary) -> Option<Indentation> {
        let is_worth_it =
            self.before.contains('\n') && self.before.len() < limits::REPL_REPARSED_BYTES;
        let rest = self.after.split('\n').next().filter(|_| is_worth_it)?;
        indent::of_last_line(&normalize(&format!("{}{rest}", self.before)), &vocabulary.synonyms)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Gives what there is when Enter no longer makes a new line.
    fn typed(keys: &str) -> (String, Entered) {
        let (mut typing, vocabulary) = (Typing::default(), Vocabulary::default());
        for key in keys.chars() {
            match (key, typing.enter(&vocabulary, Look::default())) {
                ('\n', Entered::NewLine) => typing.new_line(&vocabulary),
                ('\n', entered) => return (typing.text(), entered),
                _ => typing.insert(key, &vocabulary),
            }
        }
        (typing.text(), Entered::NewLine)
    }

    #[test]
    fn a_block_typed_flat_is_indented_and_sent_by_its_last_line() {
        let block = "Pour i de 1 à 3 Faire\n    Si i = 2 Alors\n        fin ← i\n    \
                     Sinon\n        Répéter\n            sinonime ← 1\n        Jusqu'à VRAI\n    \
                     Fin Si\nFinPour";
        let keys: String = block.lines().map(|line| format!("{}\n", line.trim())).collect();
        assert_eq!(typed(&keys), (block.into(), Entered::Send));
    }

    #[test]
    fn a_section_ends_on_an_empty_line() {
        assert_eq!(typed("Constantes\nA = 1\n").1, Entered::NewLine);
        assert_eq!(typed("Constantes\nA = 1\n\n").1, Entered::Send);
    }

    #[test]
    fn a_command_is_sent_whatever_it_holds() {
        assert_eq!(typed(":charger tp (2.algo\n").1, Entered::Send);
        assert_eq!(typed(":inconnue (\n").1, Entered::Send);
    }
}
