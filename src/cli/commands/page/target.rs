//! Which files a page may replace.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use crate::base::{limits, source};
use crate::cli::disk::{self, Folder, has_extension};
use crate::cli::exit::Stop;
use crate::compile::syntax;
use crate::run::Figure;
use crate::tools::page;

/// Enough to hold the marks of a page of ours.
const HEAD_BYTES: usize = 2_000;

/// `is_given` tells whether the user chose the name. `figure`, read from `file`, has already run.
pub fn check(target: &Path, is_given: bool, file: &Path, figure: &Figure) -> Result<(), Stop> {
    let refuse = |what: &str| {
        let name = disk::shown(target);
        Err(Stop::Because(format!(
            "La page écraserait « {name} », {what} : donnez-lui un autre nom avec « -o »."
        )))
    };
    let Ok(real) = target.canonicalize() else { return Ok(()) };
    let is_a = |extension| has_extension(target, extension) || has_extension(&real, extension);
    if is_a("algo") || file.canonicalize().is_ok_and(|file| file == real) {
        return refuse("qui est un programme");
    }
    if real.is_file()
        && disk::read_up_to(&real, HEAD_BYTES).is_ok_and(|start| page::is_ours(&start))
    {
        return Ok(());
    }
    let names = figure.data.names().into_iter().chain(syntax::texts(&figure.sources.first().text));
    if is_a("snap") {
        refuse("qui est un instantané")
    } else if is_among(&real, file, names) || is_data_of_a_neighbour(&real) {
        refuse("dont un programme lit les données")
    } else if !is_given {
        refuse("qu'algo n'a pas écrit")
    } else {
        Ok(())
    }
}

/// Whether one of these names leads a program to `target`.
fn is_among(target: &Path, program: &Path, names: impl IntoIterator<Item = String>) -> bool {
    let folder = Folder::of(program);
    HashSet::<String>::from_iter(names)
        .iter()
        .any(|name| folder.locate(name).is_ok_and(|path| path == target))
}

/// A program can only read what lies in or under its folder.
fn is_data_of_a_neighbour(target: &Path) -> bool {
    let neighbours =
        target.ancestors().filter_map(|folder| fs::read_dir(folder).ok()).flatten().flatten();
    let mut programs = neighbours
        .map(|entry| entry.path())
        .filter(|path| has_extension(path, "algo") && path.is_file());
    programs.any(|program| {
        let bytes = disk::read_up_to(&program, limits::SOURCE_BYTES).unwrap_or_default();
        source::decode(&bytes).is_ok_and(|text| is_among(target, &program, syntax::texts(&text)))
    })
}
