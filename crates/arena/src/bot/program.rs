//! An outside program that is asked questions, whatever its protocol. A fault ends its process.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use inarow_core::error::{Error, Result, quoted};
use inarow_core::language::{Language, Phrase};
use inarow_platform::Stop;

use super::process::{MOST_OUTPUT_BYTES, Process, Silence};
use crate::{Forfeit, Reason, Turn};

/// An outside player that is named correctly, but is missing or does not compile.
#[derive(Clone, Debug)]
pub struct CannotStart(pub Forfeit);

impl CannotStart {
    pub(super) fn new(detail: impl std::fmt::Display) -> Self {
        Self(Forfeit::new(Reason::Crash, detail))
    }
}

impl Phrase for CannotStart {
    fn worded(&self, _: Language) -> String {
        format!("{}\n{}", self.0.detail, self.0.stderr).trim_end().into()
    }
}

/// How long to wait for an answer.
#[derive(Clone, Copy)]
pub(super) struct Deadline<'a> {
    started: Instant,
    patience: Duration,
    /// The time that the terms allow, unless only the timeout applies.
    allowed: Option<Duration>,
    stop: &'a Stop,
}

impl<'a> Deadline<'a> {
    pub fn after(patience: Duration, turn: &Turn<'a>) -> Self {
        Self { started: Instant::now(), patience, allowed: None, stop: turn.stop }
    }

    pub fn for_move(turn: &Turn<'a>) -> Self {
        Self { allowed: turn.time_allowed(), ..Self::after(turn.patience(), turn) }
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }
}

/// Splits a command as a shell would, but on Windows a backslash belongs to a path.
pub(super) fn words_of(command: &str) -> Option<Vec<String>> {
    shlex::split(&if cfg!(windows) { command.replace('\\', "\\\\") } else { command.to_owned() })
}

pub(super) struct Program {
    words: Vec<OsString>,
    folder: Option<PathBuf>,
    memory_mib: Option<usize>,
    /// Whether it may print any number of lines before its answer.
    may_chatter: bool,
    process: Option<Process>,
}

impl Program {
    pub fn from_command(command: &str, memory_mib: Option<usize>) -> Result<Self> {
        let words = words_of(command)
            .ok_or_else(|| Error::new(format!("the command {} has an unclosed quote", quoted(command))))?;
        if words.is_empty() {
            return Err(Error::new("a command must follow the colon, as in \"ugi:python3 bot.py\""));
        }
        let words = words.into_iter().map(Into::into).collect();
        Ok(Self { words, folder: None, memory_mib, may_chatter: false, process: None })
    }

    /// A program that runs in a folder, and whose author never agreed to keep quiet.
    pub fn in_folder(path: PathBuf, folder: PathBuf, memory_mib: Option<usize>) -> Self {
        Self { words: vec![path.into()], folder: Some(folder), memory_mib, may_chatter: true, process: None }
    }

    fn command(&self) -> Command {
        let mut words = self.words.clone();
        if let Some(mib) = self.memory_mib.filter(|_| cfg!(target_os = "linux")) {
            // The limit on data, unlike that on addresses, spares the runtimes that reserve far more than they use.
            let script = format!("ulimit -d {}; exec \"$@\"", (mib as u64).saturating_mul(1024));
            words.splice(..0, ["/bin/sh", "-c", &script, "sh"].map(OsString::from));
        }
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]);
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        command
    }

    /// Starts the process, unless it is running.
    pub fn start(&mut self) -> Result<(), CannotStart> {
        if self.process.is_none() {
            self.process = Some(Process::spawn(self.command()).map_err(|error| {
                let program = Path::new(&self.words[0]);
                let is_here = program.components().count() == 1 && program.is_file();
                let hint = if is_here { "; put ./ or its interpreter before it" } else { "" };
                CannotStart::new(format!("cannot start the bot {program:?}: {error}{hint}"))
            })?);
        }
        Ok(())
    }

    pub fn is_running(&self) -> bool {
        self.process.is_some()
    }

    pub fn tell(&mut self, command: &str) {
        self.process.iter_mut().for_each(|process| process.send(command));
    }

    /// Sends a command and reads up to the line that begins with `answer`, whose remainder it returns.
    pub fn ask(
        &mut self,
        command: &str,
        answer: &str,
        deadline: Deadline,
        mut on_line: impl FnMut(&str),
    ) -> Result<String, Forfeit> {
        self.ask_until(command, answer, deadline, |line| {
            let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
            if word.eq_ignore_ascii_case(answer) {
                return Some(rest.to_owned());
            }
            on_line(line);
            None
        })
    }

    /// Sends a command and reads until `take` accepts a line. A fault names `answer` as what was due.
    pub fn ask_until<T>(
        &mut self,
        command: &str,
        answer: &str,
        deadline: Deadline,
        mut take: impl FnMut(&str) -> Option<T>,
    ) -> Result<T, Forfeit> {
        let process = self.process.as_mut().ok_or_else(|| Forfeit::new(Reason::Crash, "is not running"))?;
        process.send(command);
        let silence = loop {
            match process.read_line(deadline.started + deadline.patience, deadline.stop) {
                Ok(line) => {
                    if let Some(taken) = take(&line) {
                        return Ok(taken);
                    }
                    if self.may_chatter {
                        process.forgive_output();
                    }
                }
                Err(silence) => break silence,
            }
        };
        let cap = self.memory_mib.map_or(String::new(), |mib| format!(", with its memory capped at {mib} MiB"));
        let (reason, detail) = match (silence, deadline.allowed) {
            (Silence::Ended(how), _) => (Reason::Crash, format!("{how} when '{answer}' was due{cap}")),
            (Silence::Flood, _) => {
                (Reason::Crash, format!("flooded its output: over {} MiB before '{answer}'", MOST_OUTPUT_BYTES >> 20))
            }
            (Silence::Late, Some(allowed)) => (Reason::Time, format!("no '{answer}' in the {allowed:.0?} allowed")),
            (Silence::Late, None) => {
                (Reason::Time, format!("no '{answer}' within the timeout of {:?}", deadline.patience))
            }
        };
        Err(self.dismiss(Forfeit::new(reason, detail)))
    }

    /// Ends the process over a fault, and adds what it last wrote to standard error.
    pub fn dismiss(&mut self, forfeit: Forfeit) -> Forfeit {
        Forfeit { stderr: self.kill(), ..forfeit }
    }

    /// Ends the process at once, and returns the end of its standard error.
    pub fn kill(&mut self) -> String {
        self.process.take().map(Process::kill).unwrap_or_default()
    }

    /// Gives the process a moment to end by itself.
    pub fn quit(&mut self) {
        self.process = None;
    }
}
