//! `algo test` on figures: their claims and their snapshots.

use std::io::{self, Write};
use std::path::Path;

use super::describe::describe;
use super::review::Review;
use super::workers::for_each_file;
use super::{Arguments, snapshots};
use crate::base::french::count;
use crate::cli::exit::{Exit, Outcome};
use crate::cli::report::{find_programs, nothing_in, write_json};
use crate::cli::terminal::Unfailing;
use crate::cli::{disk, terminal};
use crate::compile::session::Settings;
use crate::tools::look::{BOLD, Look};
use crate::tools::verify::{Finding, Verdict};

pub fn verify(arguments: &Arguments, settings: Settings) -> Outcome {
    let (found, mut exit) = find_programs(&arguments.paths)?;
    let (mut out, look) = (Unfailing::stdout(), terminal::stdout_look());
    let mut review = arguments.review.then(|| Review::new(settings, look));
    let mut findings = Vec::new();
    let mut receive = |path: &Path, mut verdict: Verdict| {
        if arguments.json {
            write_json(&mut out, &verdict)
        } else {
            describe(&mut out, &verdict, look)
        }?;
        out.flush()?;
        if let Some(review) = &mut review {
            verdict = review.ask(path, verdict, &mut out)?;
        }
        findings.push(verdict.status);
        exit = exit.max(match verdict.status {
            Finding::Unreadable => Exit::Usage,
            _ if verdict.passes() => Exit::Done,
            _ => Exit::Failed,
        });
        Ok(())
    };
    let judge = |path: &Path| {
        let mut verdict = snapshots::judge(path, settings, look);
        if arguments.update {
            snapshots::record(path, &mut verdict);
        }
        verdict
    };
    for_each_file(&found.programs, judge, &mut receive)?;
    for orphan in found.snapshots.iter().filter(|path| snapshots::is_orphan(path)) {
        receive(orphan, Verdict::orphan(&disk::shown(orphan)))?;
    }
    if found.programs.is_empty() {
        return Err(nothing_in(&arguments.paths));
    }
    if !arguments.json {
        summarize(&mut out, &findings, arguments, look)?;
    }
    out.finish()?;
    Ok(exit)
}

fn summarize(
    out: &mut impl Write,
    findings: &[Finding],
    arguments: &Arguments,
    look: Look,
) -> io::Result<()> {
    let among =
        |wanted: &[Finding]| findings.iter().filter(|finding| wanted.contains(finding)).count();
    let (unchanged, recorded, orphans) =
        (among(&[Finding::Ok]), among(&[Finding::Recorded]), among(&[Finding::Orphan]));
    let failed = findings.len() - unchanged - recorded - orphans;
    let parts = [
        (unchanged, count(unchanged, "conforme")),
        (recorded, count(recorded, "enregistrée")),
        (failed, format!("{failed} en échec")),
        (orphans, format!("{} sans figure", count(orphans, "instantané"))),
    ];
    let parts: Vec<String> =
        parts.into_iter().filter(|(number, _)| *number > 0).map(|(_, part)| part).collect();
    writeln!(
        out,
        "\n{}",
        look.paint(
            BOLD,
            format_args!("{} : {}.", count(findings.len() - orphans, "figure"), parts.join(", "))
        )
    )?;
    if arguments.update && failed > 0 {
        writeln!(out, "Rien n'est enregistré pour une figure en échec.")?;
    }
    if !arguments.review && among(&[Finding::Changed, Finding::BrokenClaim]) > 0 {
        writeln!(
            out,
            "Si ces changements sont voulus, « algo test --review » les propose un par un."
        )?;
    }
    Ok(())
}
