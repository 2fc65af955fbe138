//! A job's two files, which `docs/jobs.md` describes.

use std::io::Write;
use std::path::{Path, PathBuf};

use inarow_core::error::{Error, Result};
use inarow_core::rules::{Game, Position, mix};
use inarow_engine::solve::Spans;
use inarow_platform::output::{Destination, Existing, Log, file_error};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::facts::Written;

const VERSION: u64 = 1;
const WORK_FILE: &str = "job.jsonl";
const PROGRESS_FILE: &str = "progress.log";
const KIND: &str = "a job";
const OPENING: &str = "{\"inarow-job\"";

/// A line of the file: what one task found, or a part of all that is known.
#[derive(Default, Serialize, Deserialize)]
pub struct Entry {
    /// The question of the root's that these nodes went to.
    pub step: String,
    pub nodes: u64,
    pub positions: Vec<Stored>,
    pub facts: Vec<Written>,
}

/// A position of the frontier. It replaces any earlier line's.
#[derive(Serialize, Deserialize)]
pub struct Stored {
    pub position: String,
    #[serde(flatten)]
    pub spans: Spans,
    pub moves: Vec<String>,
    pub own_nodes: u64,
    pub all_nodes: u64,
}

pub struct Folder {
    path: PathBuf,
    game: Game,
    header: Value,
    work: Log,
    /// Its lock also holds the folder while the other file is being replaced.
    progress: Log,
}

impl Folder {
    /// Takes a folder for the job of this position, and passes on each entry that it has. A refusal changes nothing.
    pub fn open(path: &Path, position: &Position, mut on_entry: impl FnMut(Entry) -> Result<()>) -> Result<Self> {
        let game = position.game();
        let header = json!({ "inarow-job": VERSION, "game": game.to_string(), "position": position.to_string() });
        let work_path = path.join(WORK_FILE);
        if !path.exists() {
            std::fs::create_dir(path).map_err(|error| file_error(path, error))?;
        }
        let mut files = path.read_dir().map_err(|error| file_error(path, error))?;
        if !work_path.exists() && files.next().is_some() {
            return Err(file_error(
                path,
                format!("it has other files, and no {WORK_FILE}: name a new or empty folder"),
            ));
        }

        let mut work = Log::open(&work_path)?;
        if let Some(found) = work.read_json(KIND, OPENING)? {
            check_header(&found, &header).map_err(|cause| file_error(&work_path, cause))?;
        }
        while let Some(line) = work.read_json(KIND, OPENING)? {
            entry_of(game, line).and_then(&mut on_entry).map_err(|error| work.locate(error))?;
        }
        let mut progress = Log::open(&path.join(PROGRESS_FILE))?;
        while progress.read_text()?.is_some() {}
        if work.is_empty() {
            work.append(&header.to_string())?;
        }
        Ok(Self { path: work_path, game, header, work, progress })
    }

    pub fn append(&mut self, entry: &Entry) -> Result<()> {
        self.work.append(&line_of(self.game, entry))
    }

    /// Replaces all the entries by fewer that say the same.
    pub fn rewrite(&mut self, entries: impl Iterator<Item = Entry>) -> Result<()> {
        let mut file = Destination::new(&self.path, Existing::Replace, &[])?.create()?;
        for line in [self.header.to_string()].into_iter().chain(entries.map(|entry| line_of(self.game, &entry))) {
            writeln!(file, "{line}").map_err(|error| file_error(&self.path, error))?;
        }
        file.finish()?;
        self.work = Log::open(&self.path)?;
        while self.work.read_text()?.is_some() {}
        Ok(())
    }

    pub fn note(&mut self, line: &str) -> Result<()> {
        self.progress.append(line)
    }
}

fn check_header(found: &Value, wanted: &Value) -> Result<(), String> {
    match (found["inarow-job"].as_u64(), found["game"].as_str(), found["position"].as_str()) {
        _ if found == wanted => Ok(()),
        (Some(VERSION), Some(game), Some(position)) => {
            Err(format!("this is the job of another position, {position:?} in {game:?}: name another folder"))
        }
        (Some(version), ..) if version != VERSION => {
            Err(format!("this job has version {version}, and this program reads version {VERSION}"))
        }
        _ => Err(format!("line 1: this is not a line of {KIND}")),
    }
}

fn line_of(game: Game, entry: &Entry) -> String {
    let entry = json!(entry);
    json!({ "check": checksum(game, &entry), "entry": entry }).to_string()
}

fn entry_of(game: Game, mut line: Value) -> Result<Entry> {
    if line["check"] != checksum(game, &line["entry"]) {
        return Err(Error::new("this line is damaged. Delete it, and the job will do its work again"));
    }
    serde_json::from_value(line["entry"].take()).map_err(Error::new)
}

/// One changed digit would otherwise be taken for proved.
fn checksum(game: Game, entry: &Value) -> String {
    let text = format!("{game} {entry}");
    format!("{:016x}", text.bytes().fold(0, |sum, byte| mix(sum ^ u64::from(byte))))
}
