//! The one way by which files reach the core.

use super::diagnostic::DataError;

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
