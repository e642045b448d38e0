//! `algo test --against`: marks students' files.

use std::path::{Path, PathBuf};

use super::workers::for_each_file;
use super::{Arguments, FormatName, feedback};
use crate::base::french::count;
use crate::cli::disk::{self, Folder};
use crate::cli::exit::{Exit, Outcome, Stop};
use crate::cli::options::inputs;
use crate::cli::report::{nothing_in, report_failures, write_json};
use crate::cli::terminal;
use crate::compile::session::Settings;
use crate::teach::class::{self, ModelFiles, Submission, Submissions};
use crate::teach::handle::FileHandle;
use crate::teach::marking::{Mark, Model, SubmissionStatus, sheet};

impl AsRef<Path> for Submission<PathBuf> {
    fn as_ref(&self) -> &Path {
        &self.file
    }
}

pub fn mark(model_path: &Path, arguments: &Arguments, settings: Settings) -> Outcome {
    arguments.destination.require_format(match arguments.format {
        _ if arguments.json => "json",
        Some(FormatName::Csv) => "csv",
        _ => "txt",
    })?;
    disk::refuse_device(model_path)?;
    let unseen = inputs(arguments.range.as_ref(), &arguments.input);
    let (figure, model) = crate::cli::model::read(disk::load(model_path, settings), &unseen)?;
    let shared = ModelFiles {
        model: disk::as_stored(model_path),
        folder: disk::as_stored(disk::folder_of(model_path)).resolved().unwrap_or_default(),
        data: Folder::of(model_path).used_by(&figure),
        conf: model.conf(),
    };

    let skipped = Vec::from_iter(shared.data.iter().cloned().chain(shared.model.resolved()));
    let earlier_marks = arguments.destination.file().and_then(|path| path.canonicalize().ok());
    let earlier_marks =
        earlier_marks.filter(|path| path.start().is_some_and(|it| sheet::is_ours(&it)));
    let ignored = Vec::from_iter(skipped.iter().cloned().chain(earlier_marks));
    let roots = Vec::from_iter(arguments.paths.iter().map(|root| disk::as_stored(root)));
    let submissions = Submissions::sort(&roots, &ignored);
    let searched = report_failures(&submissions.failures);
    if submissions.handed.is_empty() {
        tell_set_aside(&submissions);
        return Err(nothing_in(&arguments.paths));
    }
    let (mut marks, mut texts) = (Vec::new(), Vec::new());
    let work = |handed: &Submission<PathBuf>| class::mark(handed, &model, &shared, settings);
    for_each_file(&submissions.handed, work, |_, (mark, text)| {
        marks.push(mark);
        texts.push(text);
        Ok(())
    })?;
    class::note_several_files(&mut marks);

    let files = || submissions.handed.iter().map(|handed| handed.file.clone());
    // The feedback is written even if the marks cannot be.
    let delivered =
        write_marks(&marks, &model, arguments, || files().chain(skipped.clone()).collect());
    tell_set_aside(&submissions);
    if let Some(folder) = &arguments.feedback {
        let files = class::feedback_files(submissions.handed.iter().zip(&texts));
        let written = count(feedback::write(folder, &files)?, "retour");
        terminal::say_line(format!("{written} dans « {} ».", disk::shown(folder)));
    }
    delivered?;
    let exit = if !submissions.handed.iter().all(|it| it.file.exists()) {
        Exit::Usage
    } else if marks.iter().all(|mark| mark.status == SubmissionStatus::Ok) {
        Exit::Done
    } else {
        Exit::Failed
    };
    Ok(exit.max(searched))
}

fn write_marks(
    marks: &[Mark],
    model: &Model,
    arguments: &Arguments,
    used: impl Fn() -> Vec<PathBuf>,
) -> Result<(), Stop> {
    let mut text = Vec::new();
    match arguments.format {
        _ if arguments.json => marks.iter().try_for_each(|mark| write_json(&mut text, mark)),
        Some(FormatName::Csv) => sheet::write_csv(&mut text, model, marks),
        _ => sheet::write_text(&mut text, marks, arguments.destination.look()),
    }?;
    match arguments.destination.deliver(used, |out| Ok(out.write_all(&text)?)) {
        // A reader that has gone does not change the exit code.
        Err(Stop::Quietly(_)) => Ok(()),
        delivered => delivered,
    }
}

fn tell_set_aside(submissions: &Submissions<PathBuf>) {
    if !submissions.set_aside.is_empty() {
        terminal::say_line("Laissé de côté, faute d'y voir un programme :");
    }
    for path in &submissions.set_aside {
        terminal::say_line(format!("  {}", disk::shown(path)));
    }
}
