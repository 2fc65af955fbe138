//! The files that a match writes, and the rule that none replaces another by surprise.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use inarow_core::error::{Error, Result};
use serde::Deserialize;

use super::{report, sheets, spreadsheet};

/// Where results are written.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct Outputs {
    /// The match file.
    pub out: Option<PathBuf>,
    /// A row for each game.
    pub csv: Option<PathBuf>,
    /// The HTML report.
    pub report: Option<PathBuf>,
    /// A row for each player.
    pub table: Option<PathBuf>,
    /// The folder for a short report on each player.
    pub reports: Option<PathBuf>,
    /// Continues the match file, and writes the others again.
    pub resume: bool,
    /// Replaces files that exist.
    pub force: bool,
}

impl Outputs {
    /// Refuses, before anything is written, to lose a file or to play games that cannot be saved.
    pub fn check(&self) -> Result<()> {
        let files = [
            (&self.out, None),
            (&self.csv, Some(spreadsheet::SIGNATURE)),
            (&self.report, Some(report::SIGNATURE)),
            (&self.table, Some(sheets::TABLE_SIGNATURE)),
        ];
        let mut seen = Vec::from_iter(self.reports.as_deref().map(|folder| self.check_reports(folder)).transpose()?);
        for (path, signature) in files.into_iter().filter_map(|(path, signature)| Some((path.as_ref()?, signature))) {
            let resolved = resolve(path)?;
            if seen.contains(&resolved) {
                return Err(file_error(path, "two outputs cannot share a file"));
            }
            seen.push(resolved);
            if path.is_dir() {
                return Err(file_error(path, "it is a folder"));
            }
            let is_continued = self.resume && signature.is_none_or(|signature| could_be(path, signature));
            if path.is_file() && !self.force && !is_continued {
                let remedy =
                    if signature.is_none() { "use --resume to continue it, or" } else { "choose another name, or use" };
                return Err(file_error(path, format!("it already exists: {remedy} --force to replace it")));
            }
        }
        match &self.out {
            None if self.resume => Err(Error::new("--resume needs the match file, given by --out")),
            Some(path) if self.resume && !path.is_file() => Err(file_error(path, "there is no such match to resume")),
            _ => Ok(()),
        }
    }

    /// Which text files will be written depends on the names, so none that is there may be at risk.
    fn check_reports(&self, folder: &Path) -> Result<PathBuf> {
        if folder.is_file() {
            return Err(file_error(folder, "it is a file, and the reports need a folder"));
        }
        let mut texts = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let is_at_risk = |path: &PathBuf| {
            path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("txt"))
                && !(self.resume && could_be(path, sheets::REPORT_SIGNATURE))
        };
        match texts.find(is_at_risk).filter(|_| !self.force) {
            Some(path) => Err(file_error(&path, "it already exists: choose another folder, or use --force")),
            None => resolve(folder),
        }
    }
}

/// The one name of a file that may not exist yet.
fn resolve(path: &Path) -> Result<PathBuf> {
    fs::canonicalize(path).or_else(|_| {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let folder = fs::canonicalize(folder).map_err(|_| file_error(path, "its folder does not exist"))?;
        Ok(folder.join(path.file_name().unwrap_or_default()))
    })
}

/// Whether a file begins as ours do, as far as it goes.
fn could_be(path: &Path, signature: &str) -> bool {
    let mut start = Vec::new();
    let read = path.is_file().then(|| File::open(path)?.take(signature.len() as u64).read_to_end(&mut start));
    matches!(read, Some(Ok(_))) && signature.as_bytes().starts_with(&start)
}

pub(super) fn file_error(path: &Path, cause: impl Display) -> Error {
    Error::new(cause).at(path.display().to_string())
}
