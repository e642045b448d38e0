//! The one way by which files reach the core.

use std::collections::BTreeMap;

use super::diagnostic::DataError;
use super::source::normalize;

/// The files that a program may read: those of a folder, of a page, or none.
pub trait Files {
    /// `name` is as the program wrote it.
    fn read(&self, name: &str) -> Result<Vec<u8>, DataError>;
}

pub struct NoFiles;

impl Files for NoFiles {
    fn read(&self, _name: &str) -> Result<Vec<u8>, DataError> {
        Err(DataError::OutsideFolder)
    }
}

/// The data files that a page carries, by the name that a program gives them.
#[derive(Clone, Debug, Default, serde::Deserialize)]
pub struct Bundle(BTreeMap<String, String>);

impl Bundle {
    pub fn names(&self) -> Vec<String> {
        self.0.keys().cloned().collect()
    }
}

impl Files for Bundle {
    fn read(&self, name: &str) -> Result<Vec<u8>, DataError> {
        let wanted = plain_path(name);
        match self.0.iter().find(|(known, _)| plain_path(known) == wanted) {
            Some((_, text)) => Ok(text.clone().into()),
            None if name.starts_with('/') || name.starts_with("..") => {
                Err(DataError::OutsideFolder)
            }
            None => Err(DataError::NotInPage),
        }
    }
}

fn plain_path(name: &str) -> Vec<String> {
    name.split('/').filter(|part| !matches!(*part, "" | ".")).map(normalize).collect()
}
