//! The log of a match or a grade: JSON Lines, a header and then each result as it comes.

use std::fs;
use std::path::PathBuf;

use inarow_core::error::{Error, Result};
use inarow_platform::output::{Destination, Existing, Log, Refusal, file_error};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::Outputs;

/// How every header begins.
const OPENING_BYTES: &str = r#"{"format":"#;

/// What a log is of.
#[derive(Clone, Copy)]
pub struct LogKind {
    /// "match" or "grade".
    pub noun: &'static str,
    /// The key of the header that holds the settings.
    pub settings_key: &'static str,
    pub newest_format: u64,
}

impl LogKind {
    pub fn header(self, format: u64, settings: &impl Serialize) -> Value {
        debug_assert!(format <= self.newest_format);
        json!({"format": format, "version": env!("CARGO_PKG_VERSION"), self.settings_key: settings})
    }
}

/// A log that is being resumed. Reading it changes nothing.
pub struct Earlier {
    log: Log,
    kind: LogKind,
    /// None if the log was cut before its first line was whole.
    header: Option<Value>,
}

impl Earlier {
    /// Takes the log, if it is to be resumed.
    pub fn open(outputs: &Outputs, kind: LogKind) -> Result<Option<Self>> {
        let noun = kind.noun;
        let path = match &outputs.out {
            _ if !outputs.resume => return Ok(None),
            None => return Err(Error::new(format!("--resume needs the {noun} file, given by --out"))),
            Some(path) if !path.is_file() => {
                return Err(file_error(path, format!("there is no such {noun} to resume")));
            }
            Some(path) => path,
        };
        Destination::new(path, Existing::Replace, &outputs.input_paths())?;
        let log = Log::open(path).map_err(|error| match error.cause() {
            Some(Refusal::Locked) => file_error(path, format!("another {noun} is writing to it")),
            _ => error,
        })?;
        let mut earlier = Self { log, kind, header: None };
        earlier.header = earlier.read_value()?;
        Ok(Some(earlier))
    }

    pub fn header(&self) -> Option<&Value> {
        self.header.as_ref()
    }

    /// The settings in the header, as `settle` makes them whole.
    pub fn settings<Stored: DeserializeOwned, T>(&self, settle: impl FnOnce(Stored) -> Result<T>) -> Result<Option<T>> {
        let Some(header) = &self.header else { return Ok(None) };
        let LogKind { noun, settings_key, newest_format } = self.kind;
        let settings = match (header["format"].as_u64(), header.get(settings_key)) {
            (Some(format), Some(stored)) if (1..=newest_format).contains(&format) => {
                Stored::deserialize(stored).map_err(Error::new).and_then(settle)
            }
            (Some(format), Some(_)) => {
                Err(Error::new(format!("it has format {format}, and this version reads up to format {newest_format}")))
            }
            _ => Err(Error::new(format!("this is not the header of a {noun} file"))),
        };
        settings.map(Some).map_err(|error| self.log.locate(error))
    }

    /// Gives `take` each line after the header. An error of its own is said to be in that line.
    pub fn replay<T: DeserializeOwned>(&mut self, mut take: impl FnMut(T) -> Result<()>) -> Result<()> {
        while let Some(value) = self.read_value()? {
            serde_json::from_value(value).map_err(Error::new).and_then(&mut take).map_err(|e| self.log.locate(e))?;
        }
        Ok(())
    }

    fn read_value(&mut self) -> Result<Option<Value>> {
        self.log.read_json(&format!("a {} file", self.kind.noun), OPENING_BYTES)
    }
}

/// A log that takes results. Without `--out`, it takes them and keeps nothing.
#[derive(Default)]
pub struct Logbook {
    log: Option<Log>,
    /// A file that `--force` replaces, though not before the players are known to be sound, and its new header.
    to_replace: Option<(Destination, String)>,
    /// A new file is made at once, so that even a kill while compiling can be resumed. It goes again if play is refused.
    provisional: Option<PathBuf>,
}

impl Logbook {
    /// Goes on with the `earlier` log, all of which has been read, or else starts one.
    pub fn open(outputs: &Outputs, earlier: Option<Earlier>, header: &Value) -> Result<Self> {
        let mut logbook = Self::default();
        if let Some(mut earlier) = earlier {
            if earlier.header.is_none() {
                earlier.log.append(&header.to_string())?;
            }
            logbook.keep(earlier.log)?;
        } else if let Some(path) = &outputs.out {
            let destination = Destination::new(path, Existing::replace_if(outputs.force), &outputs.input_paths());
            let destination = destination.map_err(|error| match error.cause() {
                Some(Refusal::Exists) => {
                    file_error(path, "it already exists: use --resume to continue it, or --force to replace it")
                }
                _ => error,
            })?;
            if fs::symlink_metadata(path).is_ok() {
                logbook.to_replace = Some((destination, header.to_string()));
            } else {
                let log = Log::create(&destination, &header.to_string())?;
                logbook.provisional = Some(path.clone());
                logbook.keep(log)?;
            }
        }
        Ok(logbook)
    }

    /// A bot may log to the same name.
    fn keep(&mut self, log: Log) -> Result<()> {
        self.log.insert(log).guard()
    }

    /// From now on, the log stays.
    pub fn begin(&mut self) -> Result<()> {
        self.provisional = None;
        match self.to_replace.take() {
            Some((destination, header)) => self.keep(Log::create(&destination, &header)?),
            None => Ok(()),
        }
    }

    pub fn append(&mut self, result: &impl Serialize) -> Result<()> {
        debug_assert!(self.provisional.is_none() && self.to_replace.is_none(), "results come after `begin`");
        match &mut self.log {
            Some(log) => log.append(&serde_json::to_string(result).map_err(Error::new)?),
            None => Ok(()),
        }
    }

    /// Undoes whatever other programs wrote to it. They must have ended.
    pub fn finish(mut self) -> Result<()> {
        self.log.as_mut().map_or(Ok(()), Log::mend)
    }
}

impl Drop for Logbook {
    fn drop(&mut self) {
        self.log = None;
        if let Some(path) = &self.provisional {
            fs::remove_file(path).ok();
        }
    }
}
