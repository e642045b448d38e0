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
        // Moodle sends a file so named back to its student.
        let name = handed.moodle_prefix.as_ref().map(|prefix| format!("{prefix}retour.txt"));
        let name = name.unwrap_or_else(|| {
            let stem = handed
                .student
                .replace('/', " - ")
                .replace(|c: char| c.is_control() || "\\:*?\"<>|".contains(c), "_");
            let name = |rank| {
                if rank == 1 { format!("{stem}.txt") } else { format!("{stem} ({rank}).txt") }
            };
            (1..)
                .map(name)
                .find(|name| !files.contains_key(&name.to_lowercase()))
                .unwrap_or_default()
        });
        let (_, whole) = files.entry(name.to_lowercase()).or_insert((name, String::new()));
        whole.extend([if whole.is_empty() { "" } else { "\n" }, text]);
    }
    files.into_values().collect()
}
