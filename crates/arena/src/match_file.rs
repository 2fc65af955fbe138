//! The match file: JSON Lines, a header and then each game as it ends.

use std::fs::{File, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use inarow_core::error::{Error, Result};
use serde::Serialize;
use serde_json::{Value, json};

use super::entry::split_name;
use super::outputs::file_error;
use super::{MatchOptions, MatchSetup, Played};

/// Format 2 adds names, gauntlets and the cap on memory. A match that has none of those is still written as format 1.
const NEWEST_FORMAT: u64 = 2;
/// How every match file begins.
const OPENING_BYTES: &[u8] = br#"{"format":"#;
/// A header holds every opening of an openings file.
const LONGEST_LINE: u64 = 64 << 20;

pub(super) struct MatchFile {
    path: PathBuf,
    file: BufReader<File>,
    lines_read: u64,
    /// Where the last line that was read in full ends.
    sound_bytes: u64,
    lacks_newline: bool,
}

impl MatchFile {
    /// Takes a file for one match alone. It stays as it is until something is written.
    pub fn open(path: &Path, create: bool) -> Result<Self> {
        let file = File::options().read(true).write(true).create(create).truncate(false).open(path);
        let file = file.map_err(|error| file_error(path, error))?;
        // A file system that has no locks is no reason to refuse.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(file_error(path, "another match is writing to it"));
        }
        Ok(Self { path: path.into(), file: BufReader::new(file), lines_read: 0, sound_bytes: 0, lacks_newline: false })
    }

    /// Says that the fault is in the line last read.
    pub fn locate(&self, error: Error) -> Error {
        file_error(&self.path, error.at(format!("line {}", self.lines_read)))
    }

    /// The next line that is not blank. A last line that a kill cut short counts as not there.
    fn read_value(&mut self) -> Result<Option<Value>> {
        loop {
            let mut line = Vec::new();
            let read = self.file.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line);
            let length = read.map_err(|error| file_error(&self.path, error))? as u64;
            self.lines_read += 1;
            let is_last = !line.ends_with(b"\n") && length < LONGEST_LINE;
            let text = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line).trim_ascii();
            // A crash of the machine can leave zeros where the last write should be.
            let text = if is_last {
                &text[..text.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)]
            } else {
                text
            };
            let may_be_ours = self.sound_bytes > 0 || text.iter().zip(OPENING_BYTES).all(|(a, b)| a == b);
            match serde_json::from_slice(text) {
                Ok(value) => {
                    self.sound_bytes += length;
                    self.lacks_newline = is_last;
                    return Ok(Some(value));
                }
                // Only a line that is sound as far as it goes was cut short. Any other holds something that must not be lost.
                Err(error) if is_last && may_be_ours && error.is_eof() => return Ok(None),
                Err(_) if text.is_empty() => self.sound_bytes += length,
                Err(_) => return Err(self.locate(Error::new("this is not a line of a match file"))),
            }
        }
    }

    /// The settings, unless the match was killed before it could write them.
    pub fn read_setup(&mut self) -> Result<Option<MatchSetup>> {
        let Some(mut header) = self.read_value()? else { return Ok(None) };
        let setup = match header["format"].as_u64() {
            Some(1..=NEWEST_FORMAT) => serde_json::from_value::<MatchOptions>(header["settings"].take())
                .map_err(Error::new)
                .and_then(|stored| {
                    let is_whole = stored.game.is_some() && stored.games.is_some() && stored.seed.is_some();
                    if is_whole {
                        MatchSetup::new(stored)
                    } else {
                        Err(Error::new("the settings lack game, games or seed"))
                    }
                }),
            Some(other) => {
                Err(Error::new(format!("it has format {other}, and this version reads up to format {NEWEST_FORMAT}")))
            }
            None => Err(Error::new("this is not the header of a match file")),
        };
        setup.map(Some).map_err(|error| self.locate(error))
    }

    pub fn read_game(&mut self, setup: &MatchSetup) -> Result<Option<Played>> {
        let Some(value) = self.read_value()? else { return Ok(None) };
        let game = serde_json::from_value::<Played>(value).map_err(Error::new);
        game.and_then(|game| game.check(setup).map(|()| Some(game))).map_err(|error| self.locate(error))
    }

    /// Goes back to the first game.
    pub fn rewind(&mut self) -> Result<()> {
        self.file.rewind().map_err(|error| file_error(&self.path, error))?;
        (self.lines_read, self.sound_bytes) = (0, 0);
        self.read_value().map(drop)
    }

    /// Cuts off all that follows the lines read, and begins with a header if there were none.
    pub fn start_writing(&mut self, setup: &MatchSetup) -> Result<()> {
        self.cut().map_err(|error| file_error(&self.path, error))?;
        if self.sound_bytes > 0 {
            return Ok(());
        }
        let has_names = setup.players.iter().any(|typed| split_name(typed).1 != typed);
        let format =
            if has_names || setup.gauntlet.is_some() || setup.terms.memory.is_some() { NEWEST_FORMAT } else { 1 };
        self.append(&json!({"format": format, "version": env!("CARGO_PKG_VERSION"), "settings": setup.request()}))
    }

    fn cut(&mut self) -> io::Result<()> {
        if self.file.get_ref().metadata()?.is_file() {
            self.file.get_ref().set_len(self.sound_bytes)?;
            self.file.seek(SeekFrom::End(0))?;
        }
        if self.lacks_newline { self.file.get_mut().write_all(b"\n") } else { Ok(()) }
    }

    /// Writes a line unbuffered, so that it survives our being killed.
    pub fn append(&mut self, value: &impl Serialize) -> Result<()> {
        let mut line = serde_json::to_vec(value).map_err(Error::new)?;
        line.push(b'\n');
        self.file.get_mut().write_all(&line).map_err(|error| file_error(&self.path, error))
    }
}
