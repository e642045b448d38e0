//! How Moodle names and exports what students hand in.

pub mod online_text;

use serde::Serialize;

/// What Moodle puts after a student's name and number.
pub const MOODLE: &str = "_assignsubmission_";

/// A student, as Moodle names the files of a submission. JSON only gives the number.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(transparent)]
pub struct Participant {
    #[serde(skip)]
    pub name: String,
    pub id: String,
}

impl Participant {
    /// The student, if a path is or lies in one of Moodle's.
    pub fn in_path(names: &[String]) -> Option<Self> {
        names.iter().find_map(|name| {
            let (name, id) = name.split_once(MOODLE)?.0.rsplit_once('_')?;
            is_number(id).then(|| Self { name: name.into(), id: id.into() })
        })
    }

    /// Under blind marking, every student has this one name.
    pub fn is_anonymous(&self) -> bool {
        self.name.trim() == "Participant"
    }

    /// Moodle sends a file so named back to its student.
    pub fn feedback_name(&self) -> String {
        format!("{}_{}{MOODLE}file_retour.txt", self.name, self.id)
    }
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
