//! The teacher's answers to doubts, as the file beside a model keeps them.

use std::collections::BTreeMap;

use crate::base::french::{fold, without_spaces};
use crate::base::{limits, source};
use crate::teach::doubt::Doubt;
use crate::teach::handle::FileHandle;

/// What the file's name has in the place of the model's extension.
pub const EXTENSION: &str = "decisions";
const HEADING: &str = "Décisions de correction, format ";
const FORMAT: u32 = 1;
const HELP: &str = "// Remplacez « juste » par « faux », ou l'inverse. Effacez une ligne pour que \
                    la question revienne.";

#[derive(Clone, Default)]
pub struct Decisions {
    /// Whether each doubt is accepted, by its key without spaces, which an editor may change.
    accepted: BTreeMap<String, bool>,
    /// The file as it stands, with whatever the teacher wrote in it.
    text: String,
}

impl Decisions {
    /// Those of a file, which need not exist. The error is in French.
    pub fn of(file: &impl FileHandle) -> Result<Self, String> {
        if file.resolved().is_none() {
            return Ok(Self::default());
        }
        let text = match file.read(limits::SOURCE_BYTES)? {
            bytes if bytes.len() > limits::SOURCE_BYTES => Err("est trop long.".into()),
            bytes => source::decode(&bytes).map_err(|_| "n'est pas du texte.".into()),
        };
        text.and_then(|it| Self::read(&it)).map_err(|why| format!("« {} » {why}", file.shown()))
    }

    /// The error is in French, and follows the name of the file.
    fn read(text: &str) -> Result<Self, String> {
        let mut lines = (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty());
        let Some((_, heading)) = lines.next() else { return Ok(Self::default()) };
        let heading = without_spaces(heading);
        match heading.strip_prefix(&without_spaces(HEADING)).and_then(|it| it.parse().ok()) {
            Some(FORMAT) => {}
            Some(other) if other > FORMAT => {
                return Err(format!(
                    "est au format {other}, plus récent que cette version : mettez algo à jour."
                ));
            }
            _ => return Err(format!("devrait commencer par « {HEADING}{FORMAT} ».")),
        }
        let mut accepted = BTreeMap::new();
        for (number, line) in lines.filter(|(_, line)| !line.starts_with("//")) {
            let (word, key) = line.split_once(':').unwrap_or_default();
            let is_right = match &*fold(word.trim()) {
                "juste" => true,
                "faux" => false,
                _ => {
                    return Err(format!(
                        "a une ligne {number} qui ne commence ni par « juste », ni par « faux »."
                    ));
                }
            };
            if accepted.insert(without_spaces(key), is_right) == Some(!is_right) {
                return Err(format!("a une ligne {number} qui contredit une ligne précédente."));
            }
        }
        Ok(Self { accepted, text: text.trim_end().to_owned() + "\n" })
    }

    pub fn on(&self, doubt: &Doubt) -> Option<bool> {
        self.accepted.get(&without_spaces(&doubt.key())).copied()
    }

    pub fn add(&mut self, doubt: &Doubt, is_right: bool) {
        if self.text.is_empty() {
            self.text = format!("{HEADING}{FORMAT}\n{HELP}\n");
        }
        if self.on(doubt).is_none() {
            self.accepted.insert(without_spaces(&doubt.key()), is_right);
            self.text +=
                &format!("{} : {}\n", if is_right { "juste" } else { "faux" }, doubt.key());
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }
}
