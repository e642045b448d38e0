//! `algo test` on figures, with their claims and their snapshots, and on handouts.

use std::collections::HashSet;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::judged::Judged;
use super::review::Review;
use super::workers::for_each_file;
use super::{Arguments, handout};
use crate::cli::exit::{Exit, Outcome, Stop};
use crate::cli::report::{nothing_in, report_failures, write_json};
use crate::cli::terminal::InfallibleOutput;
use crate::cli::{disk, terminal};
use crate::compile::session::Settings;
use crate::teach::snapshot::folders::Folders;
use crate::teach::verify::{Finding, Kind, Recording, Verdict, describe, summarize};

pub fn verify(arguments: &Arguments, settings: Settings) -> Outcome {
    let mut found = disk::find(&arguments.paths);
    let named = HashSet::<_>::from_iter(&found.programs);
    found.documents.retain(|path| handout::has_markers(path) && !named.contains(path));
    found.programs.append(&mut found.documents);
    let mut exit = report_failures(&found.failures);
    let (mut out, look) = (InfallibleOutput::stdout(), terminal::stdout_look());
    let mut review = arguments.review.then(|| Review::new(settings, look));
    let tested = found.programs.iter().filter_map(|path| path.canonicalize().ok()).collect();
    let (mut findings, mut claimed, folders) = (Vec::new(), HashSet::new(), Folders::default());
    let mut receive = |path: &Path, mut judged: Judged| {
        // The answers so far may have corrected its figures.
        if arguments.review && judged.verdict.kind == Kind::Handout {
            judged = handout::judge(path, settings, &tested);
        }
        if arguments.json {
            write_json(&mut out, &judged.verdict)
        } else {
            describe(&mut out, &judged.verdict, look)
        }?;
        out.flush()?;
        if let Some(review) = &mut review {
            review.ask(path, &mut judged, &mut out)?;
        }
        findings.push((judged.verdict.kind, judged.verdict.status));
        exit = exit.max(match judged.verdict.status {
            Finding::Unreadable => Exit::Usage,
            _ if judged.verdict.passes() => Exit::Done,
            _ => Exit::Failed,
        });
        Ok::<_, Stop>(judged.replaced)
    };
    let recording = match (arguments.update, arguments.review) {
        (true, _) => Recording::Latest,
        (_, true) => Recording::Changes,
        _ => Recording::Nothing,
    };
    let judge = |path: &PathBuf| {
        if let Err(refusal) = disk::refuse_device(path) {
            return Verdict::new(&disk::shown(path), Finding::Unreadable, Some(refusal)).into();
        }
        let mut judged = match handout::is_handout(path) {
            true => handout::judge(path, settings, &tested),
            false => Judged::figure(path, &folders, settings, look.narrowed(4), recording),
        };
        if arguments.update {
            judged.record();
        }
        judged
    };
    for_each_file(&found.programs, judge, |path, judged| {
        claimed.extend(receive(path, judged)?.and_then(|former| former.path().canonicalize().ok()));
        Ok(())
    })?;
    let is_orphan = |path: &&PathBuf| {
        let is_claimed = path.canonicalize().is_ok_and(|path| claimed.contains(&path));
        path.symlink_metadata().is_ok() && !is_claimed && folders.is_orphan(path)
    };
    for orphan in found.snapshots.iter().filter(is_orphan) {
        receive(orphan, Verdict::orphan(&disk::shown(orphan)).into())?;
    }
    if found.programs.is_empty() {
        return Err(nothing_in(&arguments.paths));
    }
    if !arguments.json {
        summarize(&mut out, &findings, recording, look)?;
    }
    out.finish()?;
    Ok(exit)
}
