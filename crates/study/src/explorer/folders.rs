//! Taking in files and folders from the disk.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use inarow_core::error::Result;
use inarow_core::formats::{MAX_DOCUMENT_BYTES, Wanted};
use inarow_core::text::decode;
use inarow_platform::Limits;
use inarow_platform::output::file_error;
use walkdir::WalkDir;

use super::Collection;

/// The files of a folder that are taken for records. One that is named is read whatever its ending.
const EXTENSIONS: [&str; 11] = ["sgf", "psq", "rif", "xml", "lib", "pos", "sav", "pgn", "json", "jsonl", "txt"];

impl Collection {
    /// Reads files, and all the records in folders, until `limits` are stopped. What cannot be read in a folder is only counted.
    ///
    /// # Errors
    /// If a path does not exist, or is a file with no game that can be read.
    pub fn from_paths(paths: &[impl AsRef<Path>], wanted: Wanted, limits: &Limits) -> Result<Self> {
        let mut collection = Self::default();
        for path in paths.iter().map(AsRef::as_ref) {
            if fs::metadata(path).map_err(|error| file_error(path, error))?.is_dir() {
                collection.add_folder(path, wanted, limits);
            } else {
                collection.add_named_file(path, wanted)?;
            }
        }
        collection.index();
        Ok(collection)
    }

    fn add_named_file(&mut self, path: &Path, wanted: Wanted) -> Result<()> {
        let earlier_fault = self.first_fault.take();
        let before = self.games.len();
        self.add(&path.to_string_lossy(), &contents(path)?, decode, wanted);
        match self.first_fault.take() {
            Some(fault) if self.games.len() == before => return Err(fault),
            fault => self.first_fault = earlier_fault.or(fault),
        }
        Ok(())
    }

    fn add_folder(&mut self, folder: &Path, wanted: Wanted, limits: &Limits) {
        let is_shown =
            |entry: &walkdir::DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
        let entries = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_shown);
        for entry in entries.take_while(|_| !limits.is_stopped()) {
            match entry {
                Ok(entry) if entry.file_type().is_file() && is_record(entry.path()) => match contents(entry.path()) {
                    Ok(bytes) => self.add(&entry.path().to_string_lossy(), &bytes, decode, wanted),
                    Err(error) => self.note_fault(error),
                },
                Ok(_) => {}
                Err(error) => self.note_fault(file_error(folder, error)),
            }
        }
    }
}

fn is_record(path: &Path) -> bool {
    path.extension().is_some_and(|extension| EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known)))
}

/// The bytes of a file of records.
pub fn contents(path: &Path) -> Result<Vec<u8>> {
    let most = MAX_DOCUMENT_BYTES as u64;
    let too_large = || file_error(path, format!("a file of games may be at most {} MiB", most >> 20));
    let file = File::open(path).map_err(|error| file_error(path, error))?;
    let size = file.metadata().map_or(0, |found| found.len());
    if size > most {
        return Err(too_large());
    }
    let mut bytes = Vec::with_capacity(size as usize);
    // A pipe has no size to go by.
    let read = file.take(most + 1).read_to_end(&mut bytes).map_err(|error| file_error(path, error))?;
    if read as u64 > most { Err(too_large()) } else { Ok(bytes) }
}
