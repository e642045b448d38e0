//! Tells the class's work from the teacher's figures, among the programs of a folder.

use std::collections::HashMap;

use super::exercise::statement;
use crate::base::french::fold;
use crate::compile::syntax::is_model;
use crate::run::Figure;
use crate::tools::marking::sheet::MOODLE;
use crate::tools::marking::{Model, Standing};

/// The words that name a folder of submissions.
const FOLDER_WORDS: [&str; 6] = ["copies", "rendus", "remises", "depots", "eleves", "etudiants"];

/// Whether each program is a submission. Its name is its path in the folder, and comes with
/// whether it has a snapshot, which only a teacher's figure does.
pub fn find(programs: &[(Figure, bool)]) -> Vec<bool> {
    let figures = || programs.iter().map(|(figure, _)| figure);
    let models = figures().filter(|figure| is_model(figure.text()) && !is_filed(&figure.name));
    let models = Vec::from_iter(models.map(|figure| (figure, Model::new(figure).ok())));
    let is_teachers = |(figure, has_snapshot): &(Figure, bool)| {
        *has_snapshot || models.iter().any(|(model, _)| model.name == figure.name)
    };
    let answers = Vec::from_iter(programs.iter().map(|program| {
        !is_teachers(program) && models.iter().any(|model| answers(&program.0, model))
    }));

    // Where most programs answer an exercise, the others are failed attempts.
    let mut balance: HashMap<&str, isize> = HashMap::new();
    for (figure, &answers) in figures().zip(&answers) {
        for folder in folders(&figure.name) {
            *balance.entry(folder).or_default() += if answers { 1 } else { -1 };
        }
    }
    for (figure, _) in programs.iter().filter(|program| is_teachers(program)) {
        folders(&figure.name).for_each(|folder| _ = balance.insert(folder, 0));
    }
    let is_submission = |(program, answers): (&(Figure, bool), bool)| {
        let name = &program.0.name;
        !is_teachers(program)
            && (answers || is_filed(name) || folders(name).any(|folder| balance[folder] > 0))
    };
    programs.iter().zip(answers).map(is_submission).collect()
}

/// `a` and `a/b`, for `a/b/c.algo`.
fn folders(path: &str) -> impl Iterator<Item = &str> {
    path.match_indices('/').map(|(slash, _)| &path[..slash])
}

/// Whether its path alone says that it was handed in.
fn is_filed(path: &str) -> bool {
    let folder = fold(folders(path).last().unwrap_or_default());
    path.contains(MOODLE)
        || folder.split(|c: char| !c.is_alphabetic()).any(|word| FOLDER_WORDS.contains(&word))
}

/// Whether it has kept the exercise's statement, defines what it asks for, or solves it.
fn answers(program: &Figure, (figure, model): &(&Figure, Option<Model>)) -> bool {
    // What a model includes is not a student's.
    if figure.sources.included().any(|file| file.text == program.text()) {
        return false;
    }
    let statement = statement(figure.text());
    let defines_all = |model: &Model| {
        let mut checked = model.signatures().peekable();
        checked.peek().is_some()
            && program.library().is_some_and(|library| {
                let is_own = |span| program.sources.in_program(span) == span;
                checked.all(|it| library.routine(&fold(&it.name)).is_some_and(|it| is_own(it.span)))
            })
    };
    let solves =
        |model: &Model| model.runs_programs() && model.mark(program).status == Standing::Ok;
    (!statement.is_empty() && program.text().contains(statement.trim_end()))
        || model.as_ref().is_some_and(|model| defines_all(model) || solves(model))
}
