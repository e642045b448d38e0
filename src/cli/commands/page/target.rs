//! Which files a page may replace.
//!
//! A program may have any extension, and may compute the names of its data. So no file is known to
//! be neither, except a web page.

use std::path::Path;

use crate::cli::disk::{self, Folder, has_extension};
use crate::cli::exit::Stop;
use crate::tools::page::{self, Offer};

/// Enough to hold the marks of a page of ours.
const HEAD_BYTES: usize = 2_000;

/// `is_given` tells whether the user chose the name. The figures, read from `origin`, have run.
pub fn check(
    target: &Path,
    is_given: bool,
    origin: Option<&Path>,
    offers: &[Offer],
) -> Result<(), Stop> {
    let refuse = |what: &str| {
        let name = disk::shown(target);
        Err(Stop::Because(format!(
            "La page écraserait « {name} », {what} : donnez-lui un autre nom avec « -o »."
        )))
    };
    if target.symlink_metadata().is_err() {
        return Ok(());
    }
    let real = target.canonicalize().unwrap_or_else(|_| target.into());
    if has_extension(&real, "algo")
        || origin.is_some_and(|file| file.canonicalize().is_ok_and(|file| file == real))
    {
        return refuse("qui est un programme");
    }
    if origin.is_some_and(|origin| offers.iter().any(|offer| reads(offer, origin, &real))) {
        return refuse("que le programme lit");
    }
    // A device or a pipe holds nothing to lose, and reading it could hang.
    let start = real.is_file().then(|| disk::read_up_to(&real, HEAD_BYTES));
    match start {
        Some(Ok(start)) if page::is_ours(&start) => Ok(()),
        _ if !is_given => refuse("qu'algo n'a pas écrit"),
        None => Ok(()),
        Some(Ok(start)) if start.is_empty() => Ok(()),
        _ if has_extension(&real, "html") || has_extension(&real, "htm") => Ok(()),
        _ => refuse("qui n'est pas une page web"),
    }
}

fn reads(Offer { figure, .. }: &Offer, origin: &Path, file: &Path) -> bool {
    let program = if origin.is_dir() { origin.join(&figure.name) } else { origin.into() };
    let folder = Folder::of(&program);
    figure.data.names().iter().any(|name| folder.locate(name).is_ok_and(|data| data == file))
}
