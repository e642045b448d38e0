//! The one way by which files reach the core.

use std::collections::BTreeMap;

use super::diagnostic::DataError;
use super::source::normalize;

/// The files that a program may read: those of a folder, of a page, or none.
pub trait Files {
    /// `name` is as the program wrote it.
    fn read(&self, name: &str) -> Result<Vec<u8>, DataError>;

    /// The settings that hold for the program, if there are any.
    fn conf(&self) -> Option<Conf> {
        None
    }
}

/// A file of settings for every program in its folder and below.
#[derive(Clone, Debug)]
pub struct Conf {
    /// As messages call it.
    pub name: String,
    /// Or, in French, why they cannot be read.
    pub bytes: Result<Vec<u8>, String>,
}

impl Conf {
    pub const FILE_NAME: &str = "algo.conf";

    pub fn of_text(text: &str) -> Self {
        Self { name: Self::FILE_NAME.into(), bytes: Ok(text.into()) }
    }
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

impl From<BTreeMap<String, String>> for Bundle {
    fn from(texts: BTreeMap<String, String>) -> Self {
        Self(texts)
    }
}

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

    fn conf(&self) -> Option<Conf> {
        self.0.get(Conf::FILE_NAME).map(|text| Conf::of_text(text))
    }
}

fn plain_path(name: &str) -> Vec<String> {
    name.split('/').filter(|part| !matches!(*part, "" | ".")).map(normalize).collect()
}
