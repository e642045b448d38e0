//! Names the files of feedback.

use std::collections::HashSet;

use crate::base::french::{shorten, visible};
use crate::teach::marking::Mark;
use crate::teach::moodle::{MOODLE, Participant};

/// Disks take 255 bytes, and a letter with an accent takes two.
const NAME_WIDTH: usize = 60;

/// A name for each mark, which any disk takes and no other has.
pub fn names<'m>(marks: impl Iterator<Item = &'m Mark>) -> Vec<String> {
    let is_forbidden =
        |c: char| visible(c) != c || ('␀'..='␡').contains(&c) || "\\:*?\"<>|".contains(c);
    let safe =
        |name: &str| shorten(&name.replace('/', " - ").replace(is_forbidden, "_"), NAME_WIDTH);
    // In lower case, which is all that some disks tell apart.
    let mut taken = HashSet::new();
    let name = |mark: &Mark| match &mark.id {
        // Moodle looks for the student's number after the first `_`.
        Some(it) => Participant { name: safe(&it.name).replace('_', " "), id: it.id.clone() }
            .feedback_name(),
        None => {
            // A name that a student has typed must not send feedback to another.
            let stem = safe(&mark.student.replace(MOODLE, " "));
            let numbered = (2..).map(|rank| format!("{stem} ({rank}).txt"));
            let mut names = [format!("{stem}.txt")].into_iter().chain(numbered);
            names.find(|name| taken.insert(name.to_lowercase())).unwrap_or_default()
        }
    };
    marks.map(name).collect()
}
