//! Tells the class's work from the teacher's figures, among the programs of a folder.

use std::collections::HashMap;

use crate::base::french::fold;
use crate::run::Figure;
use crate::syntax::is_model;
use crate::teach::marking::Model;
use crate::teach::marking::statement::statement;
use crate::teach::moodle::MOODLE;

/// The words that name a folder of submissions.
const FOLDER_WORDS: [&str; 6] = ["copies", "rendus", "remises", "depots", "eleves", "etudiants"];

struct Exercise<'f> {
    figure: &'f Figure,
    statement: String,
    /// `None` if nothing can be marked against it.
    model: Option<Model>,
}

/// Whether each program is a submission. Each is named by its path in the folder.
pub fn find(programs: &[Figure]) -> Vec<bool> {
    let models = programs.iter().filter(|it| is_model(it.text()) && !it.name.contains(MOODLE));
    let exercises = Vec::from_iter(models.map(|figure| Exercise {
        figure,
        statement: statement(figure.text()),
        model: Model::new(figure).ok(),
    }));
    let is_exercise =
        |program: &Figure| exercises.iter().any(|it| std::ptr::eq(it.figure, program));
    // What a model includes is the teacher's, and is withheld as a solution if it is one.
    let included = Vec::from_iter(exercises.iter().flat_map(|it| it.figure.sources.included()));
    let is_teachers = |program: &Figure| {
        is_exercise(program) || included.iter().any(|file| file.text == program.text())
    };
    let is_certain = Vec::from_iter(programs.iter().map(|program| {
        (is_named_as_submission(&program.name) && !is_exercise(program))
            || (!is_teachers(program) && exercises.iter().any(|it| answers(program, it)))
    }));

    // Where most programs are submissions and none is a model, the others are failed attempts.
    let groups = groups(programs);
    let mut balance: HashMap<&str, isize> = HashMap::new();
    for (group, &is_certain) in groups.iter().zip(&is_certain) {
        *balance.entry(group).or_default() += if is_certain { 1 } else { -1 };
    }
    balance.remove("");
    for (group, _) in groups.iter().zip(programs).filter(|(_, program)| is_teachers(program)) {
        balance.remove(group);
    }
    let is_among_them = |group| balance.get(group).is_some_and(|&balance| balance > 0);
    groups.iter().zip(is_certain).map(|(group, is_one)| is_one || is_among_them(group)).collect()
}

/// For each program, the nearest subfolder that also holds another, or an empty text. A student
/// may have a folder to themselves.
fn groups(programs: &[Figure]) -> Vec<&str> {
    let mut sizes: HashMap<&str, usize> = HashMap::new();
    for folder in programs.iter().flat_map(|program| folders(&program.name)) {
        *sizes.entry(folder).or_default() += 1;
    }
    let nearest = |path| folders(path).filter(|folder| sizes[folder] > 1).last();
    programs.iter().map(|program| nearest(&program.name).unwrap_or_default()).collect()
}

/// `a` and `a/b`, for `a/b/c.algo`.
fn folders(path: &str) -> impl Iterator<Item = &str> {
    path.match_indices('/').map(|(slash, _)| &path[..slash])
}

/// Whether a program's path alone says that it was handed in.
pub fn is_named_as_submission(path: &str) -> bool {
    let mut words = folders(path).last().unwrap_or_default().split(|c: char| !c.is_alphabetic());
    path.contains(MOODLE) || words.any(|word| FOLDER_WORDS.contains(&&*fold(word)))
}

/// Whether a program has kept the exercise's statement, or passes most of its cases. A teacher's
/// figure may pass them too, with cases of its own or by including the solution.
fn answers(program: &Figure, Exercise { statement, model, .. }: &Exercise) -> bool {
    let passes = |model: &Model| {
        let mark = model.mark(program);
        2 * (mark.passed + mark.review) > mark.cases
    };
    let stands_alone =
        program.directives.other_lines.is_empty() && program.directives.inclusions.is_empty();
    (!statement.is_empty() && program.text().contains(statement.trim_end()))
        || (stands_alone && model.as_ref().is_some_and(passes))
}
