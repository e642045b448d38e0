//! Verdicts, worded for a reader.

use std::io::{self, Write};

use super::{Finding, Kind, Recording, Verdict};
use crate::base::french::{count, list};
use crate::view::look::{BAD, BOLD, DIM, GOOD, Look};

pub fn describe(out: &mut impl Write, verdict: &Verdict, look: Look) -> io::Result<()> {
    let label = verdict.label();
    let (sign, style) = if verdict.passes() { ("✓", GOOD) } else { ("✗", BAD) };
    let mut say = |line: String| writeln!(out, "{}", look.wrap(&line));
    say(format!("{} {} : {}", look.paint(style, sign), verdict.file, look.paint(style, label)))?;
    for line in verdict.errors.lines().chain(verdict.message.iter().flat_map(|text| text.lines())) {
        say(format!("    {line}"))?;
    }
    for claim in &verdict.claims {
        say(format!("    {claim}"))?;
    }
    if matches!(verdict.status, Finding::Recorded | Finding::Missing) {
        verdict.stops.iter().try_for_each(|stop| say(format!("    {stop}")))?;
    }
    let is_figure = verdict.kind == Kind::Figure;
    for alike in verdict.changes.chunk_by(|one, next| is_figure && one.summary == next.summary) {
        say(format!("    {}", look.paint(BOLD, list(alike.iter().map(|change| &change.case)))))?;
        alike[0].summary.iter().try_for_each(|sentence| say(format!("      {sentence}")))?;
    }
    if verdict.passes() {
        return Ok(());
    }
    // The other cases mostly differ in the same way.
    let diff = verdict.changes.iter().map(|change| &change.diff).find(|diff| !diff.is_empty());
    for line in diff.into_iter().flatten() {
        let style = match line.chars().next() {
            Some('-') => BAD,
            Some('+') => GOOD,
            _ => DIM,
        };
        writeln!(out, "        {}", look.paint(style, line))?;
    }
    Ok(())
}

/// Counts the findings of a whole run.
pub fn summarize(
    out: &mut impl Write,
    findings: &[(Kind, Finding)],
    recording: Recording,
    look: Look,
) -> io::Result<()> {
    writeln!(out)?;
    for (kind, noun) in [(Kind::Figure, "figure"), (Kind::Handout, "polycopié")] {
        let own: Vec<Finding> = findings.iter().filter(|it| it.0 == kind).map(|it| it.1).collect();
        let those = |wanted| own.iter().filter(|&&finding| finding == wanted).count();
        let [unchanged, recorded, orphans] =
            [Finding::Ok, Finding::Recorded, Finding::Orphan].map(those);
        let failed = own.len() - unchanged - recorded - orphans;
        let written = match kind {
            Kind::Figure => count(recorded, "enregistrée"),
            Kind::Handout => format!("{recorded} mis à jour"),
        };
        let parts = [
            (unchanged, count(unchanged, "conforme")),
            (recorded, written),
            (failed, format!("{failed} en échec")),
            (orphans, format!("{} sans figure", count(orphans, "instantané"))),
        ];
        let parts: Vec<String> =
            parts.into_iter().filter(|(number, _)| *number > 0).map(|(_, part)| part).collect();
        if !own.is_empty() {
            let sentence = format!("{} : {}.", count(own.len() - orphans, noun), parts.join(", "));
            writeln!(out, "{}", look.wrap(&look.paint(BOLD, sentence)))?;
        }
        if recording == Recording::Latest && failed > 0 {
            let article = if kind == Kind::Figure { "une" } else { "un" };
            let sentence = format!("Rien n'est enregistré pour {article} {noun} en échec.");
            writeln!(out, "{}", look.wrap(&sentence))?;
        }
    }
    let is_a_change =
        |(_, finding): &(Kind, Finding)| matches!(finding, Finding::Changed | Finding::BrokenClaim);
    if recording != Recording::Changes && findings.iter().any(is_a_change) {
        let advice =
            "Si ces changements sont voulus, « algo test --review » les propose un par un.";
        writeln!(out, "{}", look.wrap(advice))?;
    }
    Ok(())
}
