//! The marks of a class, for a terminal or for a spreadsheet.

use std::io::{self, Write};

use super::{Grade, Mark, Model, SubmissionStatus};
use crate::base::french::{count, shorten};
use crate::view::look::Look;
use crate::view::table::{Cell, Format, Table};

/// What Moodle puts after a student's name and number.
pub const MOODLE: &str = "_assignsubmission_";
/// The cases of one submission that are listed for the teacher to read.
const LISTED_REVIEWS: usize = 3;

/// Whether a text is the marks of a class, which no submission may read.
pub fn is_ours(text: &str) -> bool {
    let heading = text.lines().next().unwrap_or_default();
    heading.starts_with("élève;copie;") || heading.contains("│ cas réussis │")
}

pub fn write_csv(out: impl Write, model: &Model, marks: &[Mark]) -> io::Result<()> {
    let closing = ["total", "sur", "à relire", "remarques"];
    let heading = ["élève", "copie"].into_iter().chain(model.cases()).chain(closing);
    let mut table = Table::new(out, Format::FrenchCsv, heading)?;
    for mark in marks {
        let grade = |at: usize| match mark.verdicts.get(at).map(|verdict| verdict.status) {
            Some(Grade::Ok) => "1".to_owned(),
            Some(Grade::Failed) => "0".into(),
            Some(Grade::Review) => "à relire".into(),
            None => String::new(),
        };
        let totals = [mark.passed, mark.cases, mark.review]
            .map(|total| if mark.is_given() { total.to_string() } else { String::new() });
        let remarks: Vec<&str> =
            mark.notes.iter().chain(&mark.failure).map(String::as_str).collect();
        let mut row: Vec<Cell> =
            [&mark.student, &mark.file].map(|it| Cell::verbatim(it.clone())).into();
        row.extend((0..mark.cases).map(grade).chain(totals).map(Cell::from));
        row.push(Cell::verbatim(remarks.join(" ; ")));
        table.row(row)?;
    }
    table.flush()
}

pub fn write_text(mut out: impl Write, marks: &[Mark], look: Look) -> io::Result<()> {
    let heading = ["copie", "cas réussis", "pas", "premier échec"];
    // At a terminal, a sentence has no room in a column.
    let columns = heading.len() - usize::from(look.width.is_some());
    let mut table = Table::new(&mut out, Format::Text, &heading[..columns])?;
    for mark in marks {
        let steps: Vec<String> = mark.steps.iter().map(u64::to_string).collect();
        let score = match mark.is_given() {
            false => "-".into(),
            true => format!("{} {}/{}", mark.grade().sign(), mark.passed, mark.cases),
        };
        let failure = shorten(mark.failure.as_deref().unwrap_or_default(), 240);
        let row = [label(mark, marks), score, shorten(&steps.join(", "), 24), failure];
        table.row(row[..columns].to_vec())?;
    }
    table.flush()?;

    let reviews = marks.iter().flat_map(|mark| {
        let doubtful = mark.verdicts.iter().filter(|verdict| verdict.status == Grade::Review);
        let listed = doubtful.take(LISTED_REVIEWS).map(|verdict| {
            format!("{} : {}", verdict.case, verdict.message.as_deref().unwrap_or_default())
        });
        let others = (mark.review > LISTED_REVIEWS)
            .then(|| format!("et {} de plus", count(mark.review - LISTED_REVIEWS, "cas")));
        listed.chain(others).map(move |line| (mark, line))
    });
    let notes =
        marks.iter().flat_map(|mark| mark.notes.iter().map(move |note| (mark, note.clone())));
    let failures = if look.width.is_some() { marks } else { &[] };
    let failures =
        failures.iter().filter_map(|mark| Some((mark, shorten(mark.failure.as_ref()?, 240))));
    for (heading, lines) in [
        ("Premier échec", Vec::from_iter(failures)),
        ("À relire", reviews.collect()),
        ("Remarques", notes.collect()),
    ] {
        if !lines.is_empty() {
            writeln!(out, "\n{heading} :")?;
        }
        for (mark, line) in lines {
            writeln!(out, "{}", look.wrap(&format!("  {} : {line}", label(mark, marks))))?;
        }
    }
    writeln!(out, "\n{}", look.wrap(&summary(marks)))
}

/// A mark's file, unless that is one of Moodle's long names and the student has no other.
fn label(mark: &Mark, marks: &[Mark]) -> String {
    let is_alone = || marks.iter().filter(|other| other.student == mark.student).count() == 1;
    let is_long = mark.file.contains(MOODLE);
    if is_long && is_alone() { mark.student.clone() } else { mark.file.clone() }
}

fn summary(marks: &[Mark]) -> String {
    let those = |is_so: &dyn Fn(&Mark) -> bool| marks.iter().filter(|mark| is_so(mark)).count();
    let others = [
        (those(&|mark| mark.review > 0), "à relire"),
        (those(&|mark| !mark.is_given()), "sans programme"),
    ];
    let others = others.iter().filter(|(number, _)| *number > 0);
    let others: String = others.map(|(number, what)| format!(", {number} {what}")).collect();
    let right = count(those(&|mark| mark.status == SubmissionStatus::Ok), "juste");
    format!("{} : {right}{others}.", count(marks.len(), "copie"))
}
