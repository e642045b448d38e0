//! `algo test --against`: marks students' files.

mod entry;
mod returns;
mod submissions;
mod supplies;

use std::path::{Path, PathBuf};

use self::submissions::{Submission, Submissions};
use self::supplies::Store;
use super::workers::for_each_file;
use super::{Arguments, FormatName};
use crate::base::french::{count, printable};
use crate::base::source::Sources;
use crate::cli::disk::{self, kinds};
use crate::cli::exit::{Exit, Outcome, Stop};
use crate::cli::options::inputs;
use crate::cli::report::{nothing_in, write_json};
use crate::cli::terminal;
use crate::compile::session::{Mode, Settings};
use crate::teach::marking::{Mark, Model, SubmissionStatus, feedback, sheet};

pub fn mark(model_path: &Path, arguments: &Arguments, settings: Settings) -> Outcome {
    arguments.destination.require_format(match arguments.format {
        _ if arguments.json => "json",
        Some(FormatName::Csv) => "csv",
        _ => "txt",
    })?;
    let unseen = inputs(arguments.range.as_ref(), &arguments.input);
    let (figure, model) =
        crate::cli::model::read(disk::load(model_path, settings, Mode::File), &unseen)?;
    let store = Store::new(model_path, &figure, model.conf());

    let skipped: Vec<PathBuf> = store.data.iter().chain([&store.model]).cloned().collect();
    let earlier_marks = arguments.destination.file().and_then(|path| path.canonicalize().ok());
    let earlier_marks =
        earlier_marks.filter(|path| kinds::start_of(path).is_some_and(|it| sheet::is_ours(&it)));
    let ignored = Vec::from_iter(skipped.iter().cloned().chain(earlier_marks));
    let submissions = Submissions::sort(&arguments.paths, &ignored);
    submissions
        .failures
        .iter()
        .for_each(|failure| terminal::say_line(format!("Erreur : {failure}")));
    if submissions.handed.is_empty() {
        tell_set_aside(&submissions);
        return Err(nothing_in(&arguments.paths));
    }
    let (mut marks, mut texts) = (Vec::new(), Vec::new());
    let work = |handed: &Submission| {
        let (mark, sources) = mark_one(handed, &model, &store, settings);
        let text = |_| feedback::text(&mark, &name_of(handed), &sources);
        (arguments.feedback.as_ref().map(text), mark)
    };
    for_each_file(&submissions.handed, work, |_, (text, mark)| {
        marks.push(mark);
        texts.extend(text);
        Ok(())
    })?;

    note_several_files(&mut marks);

    let copies = || submissions.handed.iter().map(|handed| handed.path.clone());
    // The feedback is written even if the marks cannot be.
    let delivered =
        write_marks(&marks, &model, arguments, || copies().chain(skipped.clone()).collect());
    tell_set_aside(&submissions);
    if let Some(folder) = &arguments.feedback {
        let written =
            count(returns::write(folder, submissions.handed.iter().zip(&texts))?, "retour");
        terminal::say_line(format!("{written} dans « {} ».", disk::shown(folder)));
    }
    delivered?;
    Ok(
        if !submissions.failures.is_empty() || !submissions.handed.iter().all(|it| it.path.exists())
        {
            Exit::Usage
        } else if marks.iter().all(|mark| mark.status == SubmissionStatus::Ok) {
            Exit::Done
        } else {
            Exit::Failed
        },
    )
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

/// The student is shown a file's name, not the teacher's folders.
fn name_of(handed: &Submission) -> String {
    printable(&kinds::name_of(&handed.path))
}

/// Also gives the text that its messages point into.
fn mark_one(
    handed: &Submission,
    model: &Model,
    store: &Store,
    settings: Settings,
) -> (Mark, Sources) {
    let Submission { path, student, lack, .. } = handed;
    let (mark, sources) = match lack {
        Some(lack) => (
            Mark::missing(disk::shown(path), model.cases().count(), lack.clone()),
            Sources::default(),
        ),
        None => {
            let files = store.for_copy(path);
            let mut copy = disk::load_with(path, files, model.settings(settings), Mode::Submission);
            let mark = model.mark(&copy);
            copy.rename(name_of(handed));
            (mark, copy.sources)
        }
    };
    (Mark { student: printable(student), ..mark }, sources)
}

/// The teacher must choose among them.
fn note_several_files(marks: &mut [Mark]) {
    for own in marks.chunk_by_mut(|first, second| first.student == second.student) {
        let note =
            (own.len() > 1).then(|| format!("{} fichiers sont rendus sous ce nom", own.len()));
        own.iter_mut().for_each(|mark| mark.notes.extend(note.clone()));
    }
}

fn tell_set_aside(submissions: &Submissions) {
    if !submissions.set_aside.is_empty() {
        terminal::say_line("Laissé de côté, faute d'y voir un programme :");
    }
    submissions
        .set_aside
        .iter()
        .for_each(|path| terminal::say_line(format!("  {}", disk::shown(path))));
}
