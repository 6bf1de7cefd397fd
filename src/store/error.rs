//! Why a result file cannot be used.

use std::io;
use std::path::{Path, PathBuf};

use super::Header;

#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("cannot save: {0}")]
    Unsaved(io::Error),
    #[error("not a regular file")]
    NotAFile,
    #[error("not a queenside result file")]
    Foreign,
    #[error("made by a newer version of queenside: this one does not know {0}")]
    Newer(String),
    #[error(
        "the header on line {0} is damaged\nTo keep the records, start the same command with a new file, \
         stop it, and append this file to the new one"
    )]
    DamagedHeader(u64),
    #[error("holds another job: {found}, not {wanted}")]
    OtherJob { found: Header, wanted: Header },
    #[error("in use by another process")]
    Locked,
    #[error("saved as UTF-16, which can be merged but not added to; save it as UTF-8")]
    Utf16,
}

impl Fault {
    pub fn at(self, path: &Path) -> FileError {
        FileError { path: path.to_owned(), fault: Box::new(self) }
    }
}

#[derive(Debug, thiserror::Error)]
#[error("{}: {fault}", path.display())]
pub struct FileError {
    pub path: PathBuf,
    pub fault: Box<Fault>,
}
