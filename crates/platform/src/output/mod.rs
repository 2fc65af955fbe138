//! The one way to write a file: never over another unless asked, never over an input, and never half written.
//!
//! A [`Destination`] takes a file that is written whole, and a [`Log`] one that grows by lines and can be resumed.

mod destination;
mod log;

use std::fmt::Display;
use std::fs;
use std::path::{Path, PathBuf};

pub use destination::{Destination, Existing, WholeFile};
use inarow_core::error::{Error, Result};
pub use log::Log;

/// Why a file was not written. A front end that has no `--force` can look for the cause, and word it its own way.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("it already exists: choose another name, or use --force to replace it")]
    Exists,
    #[error("it is also an input, which would be lost: choose another name")]
    IsInput,
    #[error("it is a folder")]
    IsFolder,
    #[error("its folder does not exist")]
    NoFolder,
    #[error("it is read-only")]
    ReadOnly,
    #[error("another process is writing to it")]
    Locked,
}

impl inarow_core::language::Phrase for Refusal {
    fn worded(&self, _: inarow_core::language::Language) -> String {
        self.to_string()
    }
}

impl Refusal {
    fn of(self, path: &Path) -> Error {
        Error::from(self).at(path.display().to_string())
    }
}

/// An error that begins with a file's path.
pub fn file_error(path: &Path, cause: impl Display) -> Error {
    Error::new(cause).at(path.display().to_string())
}

/// The one name of a file that may not exist yet, with links followed.
pub fn resolve(path: &Path) -> Result<PathBuf> {
    if let Ok(resolved) = fs::canonicalize(path) {
        return Ok(resolved);
    }
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    match (fs::canonicalize(folder), path.file_name()) {
        (Ok(folder), Some(name)) if folder.is_dir() => Ok(folder.join(name)),
        _ => Err(Refusal::NoFolder.of(path)),
    }
}

/// Whether two paths lead to one file, which need not exist yet.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    if one.is_file() && other.is_file() {
        return same_file::is_same_file(one, other).unwrap_or(false);
    }
    matches!((resolve(one), resolve(other)), (Ok(one), Ok(other)) if one == other)
}

/// Whether a path is a device or a pipe, such as `/dev/null`: what goes there replaces nothing.
fn is_stream(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir())
}
