//! The marks of a class, for a terminal or for a spreadsheet.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::io::{self, Write};

use super::{Grade, Mark, SubmissionStatus, questions};
use crate::base::french::{count, decimal, shorten};
use crate::teach::moodle::MOODLE;
use crate::view::look::Look;
use crate::view::table::{Cell, Format, Table};

/// The causes of failure that the summary names.
const CAUSES: usize = 5;

/// Whether a text is the marks of a class, which no submission may read.
pub fn is_ours(text: &str) -> bool {
    let heading = text.lines().next().unwrap_or_default();
    heading.starts_with("élève;copie;") || heading.contains("│ cas réussis │")
}

pub fn write_csv(out: impl Write, cases: &[String], marks: &[Mark]) -> io::Result<()> {
    let closing = ["total", "sur", "à relire", "remarques", "note sur 20"];
    let heading =
        ["élève", "copie"].into_iter().chain(cases.iter().map(String::as_str)).chain(closing);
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
        row.push(mark.out_of_20.map_or(String::new(), |it| it.to_string()).into());
        table.row(row)?;
    }
    table.flush()
}

pub fn write_text(mut out: impl Write, marks: &[Mark], look: Look) -> io::Result<()> {
    let heading = ["copie", "cas réussis", "sur 20", "pas", "premier échec"];
    let names = labels(marks);
    // At a terminal, a sentence has no room in a column.
    let columns = heading.len() - usize::from(look.width.is_some());
    let mut table = Table::new(&mut out, Format::Text, &heading[..columns])?;
    for (mark, name) in marks.iter().zip(&names) {
        let steps: Vec<String> = mark.steps.iter().map(u64::to_string).collect();
        let score = match mark.is_given() {
            false => "-".into(),
            true => format!("{} {}/{}", mark.grade().sign(), mark.passed, mark.cases),
        };
        let failure = shorten(mark.failure.as_deref().unwrap_or_default(), 240);
        let row = [
            name.clone(),
            score,
            mark.out_of_20.map_or(if mark.review > 0 { "à relire" } else { "" }.into(), decimal),
            shorten(&steps.join(", "), 24),
            failure,
        ];
        table.row(row[..columns].to_vec())?;
    }
    table.flush()?;

    let named = || marks.iter().zip(&names);
    let notes =
        named().flat_map(|(mark, name)| mark.notes.iter().map(move |it| format!("{name} : {it}")));
    let failures =
        named().filter(|(mark, _)| look.width.is_some() && (mark.grade() == Grade::Failed));
    let failures = failures.filter_map(|(mark, name)| {
        Some(format!("{name} : {}", shorten(mark.failure.as_ref()?, 240)))
    });
    let questions = questions::gather(marks, |_| false);
    let asked = questions.iter().flat_map(|question| {
        let points = question.lines(&names).into_iter().map(|line| format!("  {line}"));
        [question.heading().to_owned()].into_iter().chain(points)
    });
    let to_review = format!("À relire, avec « --review » ({})", count(questions.len(), "question"));
    for (heading, lines) in [
        ("Premier échec", Vec::from_iter(failures)),
        ("Échecs les plus fréquents", commonest_failures(marks)),
        (&to_review, asked.collect()),
        ("Remarques", notes.collect()),
    ] {
        if !lines.is_empty() {
            writeln!(out, "\n{heading} :")?;
        }
        for line in lines {
            writeln!(out, "{}", look.wrap(&format!("  {line}")))?;
        }
    }
    writeln!(out, "\n{}", look.wrap(&summary(marks)))
}

/// Each mark's file, unless that is one of Moodle's long names.
pub fn labels(marks: &[Mark]) -> Vec<String> {
    let label =
        |mark: &Mark| if mark.file.contains(MOODLE) { &mark.student } else { &mark.file }.clone();
    marks.iter().map(label).collect()
}

/// The causes that several submissions share, the commonest first.
pub fn commonest_failures(marks: &[Mark]) -> Vec<String> {
    let (mut ranks, mut causes) = (HashMap::new(), Vec::<(&String, usize)>::new());
    for mark in marks {
        let mut seen = HashSet::new();
        for cause in mark.verdicts.iter().flat_map(|it| &it.cause).filter(|it| seen.insert(*it)) {
            let rank = *ranks.entry(cause).or_insert(causes.len());
            causes.extend((rank == causes.len()).then_some((cause, 0)));
            causes[rank].1 += 1;
        }
    }
    causes.sort_by_key(|(_, submissions)| Reverse(*submissions));
    let shared = causes.iter().filter(|(_, submissions)| *submissions > 1).take(CAUSES);
    shared
        .map(|(cause, submissions)| format!("{} : {cause}", count(*submissions, "copie")))
        .collect()
}

pub fn summary(marks: &[Mark]) -> String {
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
