//! The files that the user asked for, and the rule that no two share a place.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use inarow_core::error::Result;
use inarow_platform::output::{file_error, is_same_file, resolve};
use serde::Deserialize;

use crate::players::source_files;

const LONGEST_REPORT_NAME: usize = 50;

/// Where results are written.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Outputs {
    /// The log.
    pub out: Option<PathBuf>,
    /// A row for each game.
    pub csv: Option<PathBuf>,
    /// A match's HTML report, or a tuning's plot.
    pub report: Option<PathBuf>,
    /// A row for each player.
    pub table: Option<PathBuf>,
    /// The folder for a short report on each player.
    pub reports: Option<PathBuf>,
    /// Continues the log, and writes the others again.
    pub resume: bool,
    /// Replaces files that exist.
    pub force: bool,
    /// The files that the command reads, which nothing replaces.
    pub inputs: Vec<PathBuf>,
}

impl Outputs {
    /// Counts the players' own code among the inputs.
    pub(crate) fn sparing(mut self, players: &[String]) -> Self {
        if !self.paths().is_empty() {
            self.inputs.extend(players.iter().flat_map(|typed| source_files(typed)));
        }
        self
    }

    /// Every file and folder that was named.
    pub fn paths(&self) -> Vec<PathBuf> {
        [&self.out, &self.csv, &self.report, &self.table, &self.reports].into_iter().flatten().cloned().collect()
    }

    pub(super) fn input_paths(&self) -> Vec<&Path> {
        self.inputs.iter().map(PathBuf::as_path).collect()
    }

    /// The report of each player, if they are wanted.
    pub(super) fn report_paths(&self, names: &[String]) -> Vec<PathBuf> {
        let Some(folder) = &self.reports else { return Vec::new() };
        file_stems(names).into_iter().map(|stem| folder.join(stem + ".txt")).collect()
    }

    /// Refuses outputs of which one would replace another.
    pub(super) fn check_distinct(&self, report_paths: &[PathBuf]) -> Result<()> {
        let named = self.paths();
        for (index, path) in named.iter().enumerate() {
            if report_paths.iter().any(|report| may_be_same(path, report)) {
                return Err(file_error(path, "two outputs cannot share a file: a player's report has this name"));
            }
            if named[..index].iter().any(|earlier| may_be_same(path, earlier)) {
                return Err(file_error(path, "two outputs cannot share a file"));
            }
        }
        Ok(())
    }
}

/// A plain and distinct name of a file for each player.
pub fn file_stems(names: &[String]) -> Vec<String> {
    let mut taken = HashSet::new();
    let stem_of = |name: &String| {
        let words: Vec<&str> = name.split(|symbol: char| !symbol.is_alphanumeric()).collect();
        let words: Vec<&str> = words.into_iter().filter(|word| !word.is_empty()).collect();
        let plain = if words.is_empty() { "player".into() } else { words.join("-") };
        let plain: String = plain.chars().take(LONGEST_REPORT_NAME).collect();
        let mut stem = plain.clone();
        let mut copy = 1;
        // Some file systems ignore letter case.
        while !taken.insert(stem.to_lowercase()) {
            copy += 1;
            stem = format!("{plain}-{copy}");
        }
        stem
    };
    names.iter().map(stem_of).collect()
}

/// Whether a file system ignores letter case shows only once a file exists, so this assumes that it does.
fn may_be_same(one: &Path, other: &Path) -> bool {
    let is_device = one.exists() && !one.is_file() && !one.is_dir();
    let folded = |path: &Path| resolve(path).ok().map(|resolved| resolved.to_string_lossy().to_lowercase());
    !is_device && (is_same_file(one, other) || folded(one).is_some_and(|one| Some(one) == folded(other)))
}
