//! The files that are made from the results: their places are claimed before play, and they are written after it.
//!
//! A resumed match renews only its own files, and only if nobody has changed them. It knows them by a list of digests
//! that is kept beside its log.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::{self, BufWriter, Seek};
use std::path::{Path, PathBuf};
use std::{fmt, mem};

use inarow_core::error::{Error, Result};
use inarow_platform::output::{Destination, Existing, Refusal, file_error, resolve};
use serde_json::Value;

use super::{Outputs, Sheet};
use crate::digest::Digest;

const LIST_NAME: &str = ".inarow-written";

/// The summary of a match or a grade, which holds even if a file could not be written.
pub struct Finished<T> {
    pub summary: T,
    pub saved: Result<Vec<SetAside>>,
}

/// A file that somebody else wrote in the place of one of ours during play, and where it is now.
pub struct SetAside {
    from: PathBuf,
    to: PathBuf,
}

impl fmt::Display for SetAside {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "another program wrote to {} meanwhile: its file is now {}", self.from.display(), self.to.display())
    }
}

/// A file that grows during play. It has no name, so no bot can reach it and no kill leaves it behind.
pub type Spool = BufWriter<File>;

enum Contents {
    Bytes(Vec<u8>),
    Spooled(File),
}

impl Contents {
    fn read(&mut self) -> io::Result<Box<dyn io::Read + '_>> {
        Ok(match self {
            Self::Bytes(bytes) => Box::new(&bytes[..]),
            Self::Spooled(file) => Box::new(file.rewind().map(|()| file)?),
        })
    }
}

pub struct ResultFiles {
    outputs: Outputs,
    report_paths: Vec<PathBuf>,
    /// Of the log's header, so that no digest fits another match's file.
    identity: Digest,
    /// The digest of each file that was in one of our places at the start.
    found: BTreeMap<PathBuf, String>,
    ready: Vec<(PathBuf, Contents)>,
}

impl ResultFiles {
    /// Refuses, before anything is written, to lose a file or to play games that cannot be saved.
    pub fn claim(outputs: &Outputs, names: &[String], header: &Value) -> Result<Self> {
        let mut files = Self {
            outputs: outputs.clone(),
            report_paths: outputs.report_paths(names),
            identity: Digest::default().with(header.to_string()),
            found: BTreeMap::new(),
            ready: Vec::new(),
        };
        outputs.check_distinct(&files.report_paths)?;
        let renewable = if outputs.resume { files.listed_digests() } else { BTreeSet::new() };
        let mut places: Vec<PathBuf> =
            [&outputs.csv, &outputs.report, &outputs.table].into_iter().flatten().cloned().collect();
        match &outputs.reports {
            Some(folder) if folder.is_dir() => places.extend(files.report_paths.iter().cloned()),
            Some(folder) if folder.exists() => {
                return Err(file_error(folder, "it is a file, and the reports need a folder"));
            }
            // The folder will be made where a file could be.
            Some(folder) => places.push(folder.clone()),
            None => {}
        }
        for place in places {
            files.claim_place(place, &renewable)?;
        }
        files.check_no_other_reports()?;
        Ok(files)
    }

    fn claim_place(&mut self, path: PathBuf, renewable: &BTreeSet<String>) -> Result<()> {
        let found = self.digest_of_file(&path);
        let is_ours = found.as_ref().is_some_and(|digest| renewable.contains(digest));
        let existing = Existing::replace_if(self.outputs.force || is_ours);
        Destination::new(&path, existing, &self.outputs.input_paths()).map_err(|error| match error.cause() {
            Some(Refusal::Exists) if self.outputs.resume => file_error(
                &path,
                "it already exists, and has changed or was not written with this --out file: choose another name, or \
                 use --force to replace it",
            ),
            _ => error,
        })?;
        self.found.extend(found.map(|digest| (path, digest)));
        Ok(())
    }

    /// Reports from another run would be handed back among ours.
    fn check_no_other_reports(&self) -> Result<()> {
        let Some(folder) = self.outputs.reports.as_ref().filter(|_| !self.outputs.force && !self.outputs.resume) else {
            return Ok(());
        };
        let mut files = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
        match files.find(|path| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("txt"))) {
            Some(path) => Err(file_error(&path, "it already exists: choose another folder, or use --force")),
            None => Ok(()),
        }
    }

    /// Where the digests are kept. Matches in one folder share the list, so a log may be renamed.
    fn list_path(&self) -> Option<PathBuf> {
        let log = self.outputs.out.as_ref().filter(|log| log.is_file())?;
        Some(resolve(log).ok()?.with_file_name(LIST_NAME))
    }

    fn listed_digests(&self) -> BTreeSet<String> {
        let list = self.list_path().and_then(|list| fs::read_to_string(list).ok());
        list.unwrap_or_default().lines().map(String::from).collect()
    }

    fn digest_of_file(&self, path: &Path) -> Option<String> {
        // Opening a pipe would wait for its writer.
        if !path.is_file() {
            return None;
        }
        Some(self.identity.clone().with_stream(File::open(path).ok()?).ok()?.hex())
    }

    pub fn outputs(&self) -> &Outputs {
        &self.outputs
    }

    pub fn new_spool() -> Result<Spool> {
        let file = tempfile::tempfile().map_err(|error| Error::new(format!("cannot make a temporary file: {error}")));
        file.map(BufWriter::new)
    }

    /// Takes the finished contents of the file at `path`.
    pub fn add_spool(&mut self, path: &Path, spool: io::Result<Spool>) -> Result<()> {
        let file = spool.and_then(|spool| Ok(spool.into_inner()?)).map_err(|error| file_error(path, error))?;
        self.ready.push((path.into(), Contents::Spooled(file)));
        Ok(())
    }

    /// Takes a report that is made all at once, if one is wanted.
    pub fn add_report(&mut self, report: impl FnOnce() -> Result<Vec<u8>>) -> Result<()> {
        if let Some(path) = &self.outputs.report {
            self.ready.push((path.clone(), Contents::Bytes(report()?)));
        }
        Ok(())
    }

    /// Takes the table and the reports, if either is wanted.
    pub fn add_sheets(&mut self, sheets: impl FnOnce() -> Vec<Sheet>) -> Result<()> {
        if self.outputs.table.is_none() && self.outputs.reports.is_none() {
            return Ok(());
        }
        let sheets = sheets();
        if let Some(path) = &self.outputs.table {
            let table = Sheet::table(&sheets).map_err(|error| file_error(path, error))?;
            self.ready.push((path.clone(), Contents::Bytes(table)));
        }
        for (path, sheet) in self.report_paths.iter().zip(&sheets) {
            self.ready.push((path.clone(), Contents::Bytes(sheet.report_file().into())));
        }
        Ok(())
    }

    /// Puts each file in its place. One that fails does not keep the others back.
    pub fn write(mut self) -> Result<Vec<SetAside>> {
        let mut ready = mem::take(&mut self.ready);
        // The list goes first, so that a kill at any moment leaves each file known as ours.
        let mut outcome = self.write_list(&mut ready);
        if let Some(folder) = &self.outputs.reports {
            outcome = outcome.and(fs::create_dir_all(folder).map_err(|error| file_error(folder, error)));
        }
        let mut set_aside = Vec::new();
        for (path, contents) in &mut ready {
            let written = self.clear_place(path).and_then(|moved| {
                set_aside.extend(moved);
                write_whole(path, contents)
            });
            outcome = outcome.and(written);
        }
        outcome.map(|()| set_aside)
    }

    fn write_list(&self, ready: &mut [(PathBuf, Contents)]) -> Result<()> {
        let Some(list) = self.list_path().filter(|_| !ready.is_empty()) else { return Ok(()) };
        let mut digests = self.listed_digests();
        for (path, contents) in ready {
            let digest = contents.read().and_then(|contents| self.identity.clone().with_stream(contents));
            digests.insert(digest.map_err(|error| file_error(path, error))?.hex());
        }
        let lines: String = digests.iter().flat_map(|digest| [digest, "\n"]).collect();
        Destination::new(&list, Existing::Replace, &[])?.write(lines)
    }

    /// Moves a file aside that has come or changed since its place was claimed.
    fn clear_place(&self, path: &Path) -> Result<Option<SetAside>> {
        let digest = self.digest_of_file(path);
        if digest.is_none() || digest.as_ref() == self.found.get(path) {
            return Ok(None);
        }
        let numbered = |number| path.with_added_extension(format!("other-{number}"));
        let free = (1..).map(numbered).find(|name| fs::symlink_metadata(name).is_err()).expect("names never run out");
        fs::rename(path, &free).map_err(|error| file_error(path, error))?;
        Ok(Some(SetAside { from: path.into(), to: free }))
    }
}

fn write_whole(path: &Path, contents: &mut Contents) -> Result<()> {
    let mut file = Destination::new(path, Existing::Replace, &[])?.create()?;
    let copied = contents.read().and_then(|mut contents| io::copy(&mut contents, &mut file));
    copied.map_err(|error| file_error(path, error))?;
    file.finish()
}
