//! Gathers feedback into a file for each student.

use std::collections::BTreeMap;

use super::submissions::Submission;

/// The name and the text of each file, from the feedback on each submission.
pub fn feedback_files<'s, F: 's>(
    texts: impl Iterator<Item = (&'s Submission<F>, &'s String)>,
) -> Vec<(String, String)> {
    // By the name in lower case, which is all that some disks tell apart.
    let mut files: BTreeMap<String, (String, String)> = BTreeMap::new();
    for (handed, text) in texts {
        let name = match &handed.moodle_prefix {
            // Moodle sends a file so named back to its student.
            Some(prefix) => format!("{prefix}retour.txt"),
            None => {
                let is_forbidden = |c: char| c.is_control() || "\\:*?\"<>|".contains(c);
                let stem = handed.student.replace('/', " - ").replace(is_forbidden, "_");
                let numbered = (2..).map(|rank| format!("{stem} ({rank}).txt"));
                let mut names = [format!("{stem}.txt")].into_iter().chain(numbered);
                names.find(|name| !files.contains_key(&name.to_lowercase())).unwrap_or_default()
            }
        };
        let (_, whole) = files.entry(name.to_lowercase()).or_insert((name, String::new()));
        whole.extend([if whole.is_empty() { "" } else { "\n" }, text]);
    }
    files.into_values().collect()
}
