//! A file of lines that outlives its process: read what is there, then append.
//!
//! Each line goes out in one write, so a kill costs at most the last. Reading changes nothing, so a file that turns
//! out to be something else stays as it was.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use inarow_core::error::{Error, Result};
use inarow_core::text::unmarked;
use serde_json::Value;

use super::{Destination, Existing, Refusal, file_error, is_stream};

/// A match's header holds every one of its openings.
const LONGEST_LINE: u64 = 64 << 20;

/// A resumable log, held by one process at a time.
#[derive(Debug)]
pub struct Log {
    path: PathBuf,
    file: BufReader<File>,
    lines_read: u64,
    /// Where the last line that was read in full ends.
    sound_bytes: u64,
    lacks_newline: bool,
    is_appending: bool,
    spare: Option<Spare>,
}

/// A copy that no other program can name, from which the log is mended if one writes to it.
#[derive(Debug)]
struct Spare {
    copy: File,
    /// The log as we last left it.
    stamp: Option<Stamp>,
}

#[derive(Debug, PartialEq, Eq)]
struct Stamp {
    bytes: u64,
    modified: SystemTime,
}

impl Stamp {
    fn of(path: &Path) -> Option<Self> {
        let found = fs::metadata(path).ok()?;
        Some(Self { bytes: found.len(), modified: found.modified().ok()? })
    }
}

struct Line {
    /// With no space around it.
    text: Vec<u8>,
    bytes: u64,
    has_newline: bool,
}

impl Log {
    /// Takes the log at `path`, which is made if there is none. It stays as it is until something is appended.
    pub fn open(path: &Path) -> Result<Self> {
        Ok(Self {
            path: path.into(),
            file: BufReader::new(open_locked(path)?),
            lines_read: 0,
            sound_bytes: 0,
            lacks_newline: false,
            is_appending: false,
            spare: None,
        })
    }

    /// Starts a log whose first line is `header`, under the rules for any other file.
    pub fn create(destination: &Destination, header: &str) -> Result<Self> {
        let path = destination.path();
        if is_stream(path) {
            let mut log = Self::open(path)?;
            return log.append(header).map(|()| log);
        }
        // Even `--force` does not take a log from the process that is writing it.
        if path.is_file() {
            Self::open(path)?;
        }
        destination.write(format!("{header}\n"))?;
        let mut log = Self::open(path)?;
        log.sound_bytes = header.len() as u64 + 1;
        Ok(log)
    }

    /// Says that a fault is in the line last read.
    pub fn locate(&self, error: Error) -> Error {
        error.at(format!("line {}", self.lines_read)).at(self.path.display().to_string())
    }

    /// Whether no line has been read or appended.
    pub fn is_empty(&self) -> bool {
        self.sound_bytes == 0
    }

    /// The next line of plain text. A last line with no end may have been cut short, and counts as not there.
    pub fn read_text(&mut self) -> Result<Option<String>> {
        let Some(line) = self.read_line()? else { return Ok(None) };
        if !line.has_newline && !self.is_empty() {
            return Ok(None);
        }
        match String::from_utf8(line.text) {
            Ok(text) if line.has_newline => {
                self.sound_bytes += line.bytes;
                Ok(Some(text))
            }
            _ => Err(self.locate(Error::new("this is not a line of a log"))),
        }
    }

    /// The next line of JSON. Every log of this `kind` begins with `opening`, which tells a first line that was cut
    /// short from another program's file.
    pub fn read_json(&mut self, kind: &str, opening: &str) -> Result<Option<Value>> {
        let Some(line) = self.read_line()? else { return Ok(None) };
        let may_be_ours = !self.is_empty() || line.text.iter().zip(opening.as_bytes()).all(|(a, b)| a == b);
        match serde_json::from_slice(&line.text) {
            Ok(value) => {
                self.sound_bytes += line.bytes;
                self.lacks_newline = !line.has_newline;
                Ok(Some(value))
            }
            // Only a line that is sound as far as it goes was cut short. Any other holds something that must not be lost.
            Err(error) if !line.has_newline && may_be_ours && error.is_eof() => Ok(None),
            Err(_) => Err(self.locate(Error::new(format!("this is not a line of {kind}")))),
        }
    }

    /// The next line that is not blank.
    fn read_line(&mut self) -> Result<Option<Line>> {
        debug_assert!(!self.is_appending, "a log is read before it is appended to");
        let mut blank_bytes = 0;
        loop {
            let mut raw = Vec::new();
            let read = self.file.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut raw);
            let bytes = read.map_err(|error| file_error(&self.path, error))? as u64;
            let has_newline = raw.ends_with(b"\n");
            self.lines_read += 1;
            if bytes == LONGEST_LINE && !has_newline {
                return Err(self.locate(Error::new(format!("a line may be at most {} MiB", LONGEST_LINE >> 20))));
            }
            // A crash of the machine can leave zeros where the last write should be.
            while raw.pop_if(|byte| *byte == 0).is_some() {}
            // Offsets must be those of the file, so a log is not decoded. An editor may still have added a mark.
            let start = raw.utf8_chunks().next().map_or("", |chunk| chunk.valid());
            let text = raw[start.len() - unmarked(start).len()..].trim_ascii();
            if !text.is_empty() {
                return Ok(Some(Line { text: text.into(), bytes: blank_bytes + raw.len() as u64, has_newline }));
            }
            if !has_newline {
                return Ok(None);
            }
            blank_bytes += bytes;
        }
    }

    /// Goes back to the first line, to read the log again.
    pub fn rewind(&mut self) -> Result<()> {
        self.file.rewind().map_err(|error| file_error(&self.path, error))?;
        self.lines_read = 0;
        self.sound_bytes = 0;
        self.lacks_newline = false;
        self.is_appending = false;
        Ok(())
    }

    /// Ends the reading, which must have reached the end, and cuts off a last line that was cut short.
    pub fn start_appending(&mut self) -> Result<()> {
        if !self.is_appending {
            self.cut().map_err(|error| file_error(&self.path, error))?;
            self.is_appending = true;
        }
        Ok(())
    }

    fn cut(&mut self) -> io::Result<()> {
        if is_stream(&self.path) {
            return Ok(());
        }
        assert!(self.sound_bytes > 0 || self.lines_read > 0 || self.file.fill_buf()?.is_empty(), "it was not read");
        self.file.get_ref().set_len(self.sound_bytes)?;
        self.file.seek(SeekFrom::End(0))?;
        if std::mem::take(&mut self.lacks_newline) {
            self.file.get_mut().write_all(b"\n")?;
            self.sound_bytes += 1;
        }
        Ok(())
    }

    /// Keeps the log whole from now on though other programs write to it, as a bot may that logs to the same name.
    pub fn guard(&mut self) -> Result<()> {
        self.start_appending()?;
        if !is_stream(&self.path) {
            let copy = self.private_copy().map_err(|error| file_error(&self.path, error))?;
            self.spare = Some(Spare { copy, stamp: Stamp::of(&self.path) });
        }
        Ok(())
    }

    fn private_copy(&mut self) -> io::Result<File> {
        let mut copy = tempfile::tempfile()?;
        self.file.rewind()?;
        io::copy(&mut self.file, &mut copy)?;
        Ok(copy)
    }

    /// Adds a line, unbuffered, so that it survives our being killed.
    pub fn append(&mut self, line: &str) -> Result<()> {
        debug_assert!(!line.contains('\n'));
        self.start_appending()?;
        if self.spare.as_ref().is_some_and(|spare| spare.stamp != Stamp::of(&self.path)) {
            self.mend()?;
        }
        let line = format!("{line}\n");
        self.file.get_mut().write_all(line.as_bytes()).map_err(|error| file_error(&self.path, error))?;
        self.sound_bytes += line.len() as u64;
        if let Some(spare) = &mut self.spare {
            spare.copy.write_all(line.as_bytes()).map_err(|error| file_error(&self.path, error))?;
            spare.stamp = Stamp::of(&self.path);
        }
        Ok(())
    }

    /// Makes a guarded log exactly what was appended. Call it last, when the other programs have ended: a stamp is too
    /// coarse to show every change.
    pub fn mend(&mut self) -> Result<()> {
        let Some(spare) = &mut self.spare else { return Ok(()) };
        let failed = |error: io::Error| file_error(&self.path, error);
        let mut whole = Destination::new(&self.path, Existing::Replace, &[])?.create()?;
        spare.copy.rewind().map_err(failed)?;
        io::copy(&mut spare.copy, &mut whole).map_err(failed)?;
        // A new file also takes the log away from whoever holds the old one open.
        whole.finish()?;
        self.file = BufReader::new(open_locked(&self.path)?);
        self.file.seek(SeekFrom::End(0)).map_err(failed)?;
        spare.stamp = Stamp::of(&self.path);
        Ok(())
    }
}

impl Drop for Log {
    /// Closing is not enough: a program that another thread is starting shares our files, and their locks, for a moment.
    fn drop(&mut self) {
        let _ = self.file.get_ref().unlock();
    }
}

fn open_locked(path: &Path) -> Result<File> {
    let file = File::options().read(true).write(true).create(true).truncate(false).open(path);
    let file = file.map_err(|error| file_error(path, error))?;
    // A file system that has no locks is no reason to refuse.
    match file.try_lock() {
        Err(TryLockError::WouldBlock) if !is_stream(path) => Err(Refusal::Locked.of(path)),
        _ => Ok(file),
    }
}
