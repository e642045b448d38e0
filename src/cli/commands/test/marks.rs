//! `algo test --against`: marks students' files.

use std::io::Cursor;
use std::path::{Path, PathBuf};

use super::questions::DecisionsFile;
use super::workers::for_each_file;
use super::{Arguments, FormatName, feedback};
use crate::base::french::count;
use crate::base::limits;
use crate::cli::disk::{self, Target};
use crate::cli::exit::{Exit, Outcome, Stop};
use crate::cli::report::{nothing_in, report_failures, require_model, with_remarks, write_json};
use crate::cli::terminal;
use crate::compile::session::Settings;
use crate::teach::class::worksheet::Worksheet;
use crate::teach::class::{Assignment, Class, Exercise, Handed, Submission, Submissions};
use crate::teach::handle::FileHandle;
use crate::teach::marking::{Mark, SubmissionStatus, sheet};
use crate::teach::request::options::inputs;

impl AsRef<Path> for Submission<PathBuf> {
    fn as_ref(&self) -> &Path {
        &self.file.outer
    }
}

pub fn mark(model_path: &Path, arguments: &Arguments, settings: Settings) -> Outcome {
    arguments.destination.require_format(match arguments.format {
        _ if arguments.json => "json",
        Some(FormatName::Csv) => "csv",
        _ => "txt",
    })?;
    disk::refuse_device(model_path)?;
    let model_file = disk::as_stored(model_path);
    let assignment = with_remarks(|said| assignment(&model_file, arguments, settings, said))?;
    let mut decisions = DecisionsFile::of(&model_file)?;

    let mut used = assignment.files();
    used.extend(arguments.worksheet.iter().filter_map(|path| disk::as_stored(path).resolved()));
    let earlier_marks = arguments.destination.file().and_then(|path| path.canonicalize().ok());
    let earlier_marks =
        earlier_marks.filter(|path| path.start().is_some_and(|it| sheet::is_ours(&it)));
    let ignored = Vec::from_iter(used.iter().cloned().chain(earlier_marks).map(Handed::as_it_is));
    let roots = Vec::from_iter(arguments.paths.iter().map(|it| Handed::open(disk::as_stored(it))));
    let submissions = Submissions::sort(&roots, &ignored);
    let searched = report_failures(&submissions.failures);
    if submissions.handed.is_empty() {
        tell_set_aside(&submissions);
        return if searched == Exit::Done {
            Err(nothing_in(&arguments.paths))
        } else {
            Ok(searched)
        };
    }
    let mut class = Class::default();
    let work = |handed: &Submission<PathBuf>| assignment.mark(handed);
    for_each_file(&submissions.handed, work, |_, marked| {
        class.files.push(marked);
        Ok(())
    })?;
    decisions.settle(&mut class, arguments.review)?;

    let marks = class.marks();
    used.extend(submissions.handed.iter().map(|handed| handed.file.outer.clone()));
    // Each result is written even if another cannot be.
    let delivered = write_marks(&marks, &assignment.cases(), arguments, || used.clone());
    tell_set_aside(&submissions);
    let returned =
        arguments.feedback.as_ref().map(|path| feedback::write(path, &class.feedback(&marks)));
    let filled = arguments.worksheet.as_ref().map(|path| fill(path, &marks, arguments, &used));
    [delivered].into_iter().chain(returned).chain(filled).collect::<Result<(), Stop>>()?;
    let exit = if !submissions.handed.iter().all(|it| it.file.outer.exists()) {
        Exit::Usage
    } else if marks.iter().all(|mark| mark.status == SubmissionStatus::Ok) {
        Exit::Done
    } else {
        Exit::Failed
    };
    Ok(exit.max(searched))
}

fn assignment(
    file: &PathBuf,
    arguments: &Arguments,
    settings: Settings,
    remarks: &mut Vec<String>,
) -> Result<Assignment<PathBuf>, Stop> {
    let more = inputs(arguments.range.as_ref(), &arguments.input);
    if !file.is_document() {
        let model = require_model(disk::load(file, settings))?;
        let exercise = Exercise::new(file, &model, settings, more, remarks)?;
        return Ok(Assignment::Exercise(exercise.into()));
    }
    if !more.is_empty() || settings.budget.is_some() || settings.seed.is_some() {
        return Err(Stop::Because(
            "Dans un chapitre, chaque modèle a ses propres cas, son budget et sa graine : retirez \
             « --input », « --range », « --budget » et « --seed »."
                .into(),
        ));
    }
    Ok(Assignment::read(file, settings, remarks)?)
}

/// Writes Moodle's worksheet with its grades, beside the one that was downloaded.
fn fill(path: &Path, marks: &[Mark], arguments: &Arguments, used: &[PathBuf]) -> Result<(), Stop> {
    let bytes = disk::read_whole(path, limits::DATA_BYTES)?;
    let filled = Worksheet::read(&bytes).and_then(|worksheet| worksheet.fill(marks));
    let filled = filled.map_err(|why| format!("Le formulaire « {} » {why}", disk::shown(path)))?;
    let target = Target::new(&path.with_file_name(path.to_owned().stem() + "-rempli.csv"));
    let objection = Some("a un autre contenu");
    arguments.destination.save(&target, Cursor::new(filled.bytes), used, objection)?;
    let (grades, name) = (count(filled.grades, "note"), disk::shown(target.path()));
    terminal::say_line(format!("{grades} dans « {name} »."));
    filled.remarks.into_iter().for_each(terminal::say_line);
    Ok(())
}

fn write_marks(
    marks: &[Mark],
    cases: &[String],
    arguments: &Arguments,
    used: impl Fn() -> Vec<PathBuf>,
) -> Result<(), Stop> {
    let mut text = Vec::new();
    match arguments.format {
        _ if arguments.json => marks.iter().try_for_each(|mark| write_json(&mut text, mark)),
        Some(FormatName::Csv) => sheet::write_csv(&mut text, cases, marks),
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
    for file in &submissions.set_aside {
        terminal::say_line(format!("  {}", file.shown()));
    }
}
