//! The programs of a folder that its page may offer.

use std::path::Path;

use crate::base::french::{count, list, quote, shorten};
use crate::cli::disk;
use crate::cli::exit::{Exit, Stop};
use crate::cli::report::{find_programs, nothing_in, require_runnable};
use crate::compile::session::Settings;
use crate::run::Figure;
use crate::teach::page::submissions;

pub struct Programs {
    /// Each is named by its path in the folder.
    pub figures: Vec<Figure>,
    /// What to say of the submissions that were left out, if there are any.
    pub remark: Option<String>,
    pub exit: Exit,
}

/// A figure with a mistake is kept, as it may be there to show it. A file that is no text is not.
pub fn load(folder: &Path, settings: Settings) -> Result<Programs, Stop> {
    let (paths, mut exit) = find_programs(&[folder.into()])?;
    let programs = Vec::from_iter(paths.iter().map(|path| {
        let mut figure = disk::load(path, settings);
        figure.rename(disk::shown(path.strip_prefix(folder).unwrap_or(path)));
        figure
    }));
    let (mut figures, mut handed_in) = (Vec::new(), Vec::new());
    for (is_submission, figure) in submissions::find(&programs).into_iter().zip(programs) {
        if is_submission {
            handed_in.push(figure.name);
        } else if require_runnable(&figure).is_err() && figure.sources.is_empty() {
            exit = exit.max(Exit::before_running(&figure));
        } else {
            figures.push(figure);
        }
    }
    let remark = (!handed_in.is_empty()).then(|| {
        format!(
            "La page laisse de côté {} d'élève : {}.",
            count(handed_in.len(), "copie"),
            shorten(&list(handed_in.iter().map(|name| quote(name))), 300)
        )
    });
    match figures.is_empty() {
        true => Err(remark.map_or_else(|| nothing_in(&[folder.into()]), Stop::Because)),
        false => Ok(Programs { figures, remark, exit }),
    }
}
