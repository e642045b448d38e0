//! A figure's verdict, for a reader.

use std::io::{self, Write};

use crate::base::french::list;
use crate::teach::verify::{Finding, Kind, Verdict};
use crate::view::look::{BAD, BOLD, DIM, GOOD, Look};

pub fn describe(out: &mut impl Write, verdict: &Verdict, look: Look) -> io::Result<()> {
    let label = match verdict.status {
        Finding::Ok => "conforme",
        Finding::Recorded if verdict.kind == Kind::Handout => "mis à jour",
        Finding::Changed if verdict.kind == Kind::Handout => "PAS À JOUR",
        Finding::Recorded => "enregistrée",
        Finding::Changed => "MODIFIÉE",
        Finding::Missing => "SANS INSTANTANÉ",
        Finding::Renamed => "RENOMMÉE",
        Finding::Damaged => "INSTANTANÉ ABÎMÉ",
        Finding::Newer => "INSTANTANÉ TROP RÉCENT",
        Finding::BrokenClaim => "AFFIRMATION FAUSSE",
        Finding::Error | Finding::Unreadable => "ERREUR",
        Finding::Orphan => "SANS FIGURE",
    };
    let (sign, style) = if verdict.passes() { ("✓", GOOD) } else { ("✗", BAD) };
    let mut say = |line: String| writeln!(out, "{}", look.wrap(&line));
    say(format!("{} {} : {}", look.paint(style, sign), verdict.file, look.paint(style, label)))?;
    for line in verdict.errors.lines().chain(verdict.message.iter().flat_map(|text| text.lines())) {
        say(format!("    {line}"))?;
    }
    for claim in &verdict.claims {
        say(format!("    {claim}"))?;
    }
    for stop in verdict
        .stops
        .iter()
        .filter(|_| matches!(verdict.status, Finding::Recorded | Finding::Missing))
    {
        say(format!("    {stop}"))?;
    }
    for alike in verdict
        .changes
        .chunk_by(|first, second| verdict.kind == Kind::Figure && first.summary == second.summary)
    {
        say(format!("    {}", look.paint(BOLD, list(alike.iter().map(|change| &change.case)))))?;
        alike[0].summary.iter().try_for_each(|sentence| say(format!("      {sentence}")))?;
    }
    // The other cases mostly differ in the same way.
    let diff = verdict.changes.iter().map(|change| &change.diff).find(|diff| !diff.is_empty());
    for line in diff.filter(|_| !verdict.passes()).into_iter().flatten() {
        let style = if line.starts_with('-') {
            BAD
        } else if line.starts_with('+') {
            GOOD
        } else {
            DIM
        };
        writeln!(out, "        {}", look.paint(style, line))?;
    }
    Ok(())
}
