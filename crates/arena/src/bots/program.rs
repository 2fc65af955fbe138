//! An outside program that is asked questions, whatever its protocol. A fault ends its process.

use std::process::ExitStatus;
use std::time::Duration;

use inarow_platform::Stop;

use crate::players::{Forfeit, Reason, Turn};
use crate::process::{Dialogue, Launch, MOST_OUTPUT_BYTES, Silence};
use crate::stopwatch::Stopwatch;

/// How long a program that was told to think for the whole timeout has to wind up.
const WINDING_UP: Duration = Duration::from_secs(1);

/// The time that a program has, as a forfeit names it.
#[derive(Clone, Copy)]
enum Allowance {
    /// What the terms allow for this move.
    Move(Duration),
    Timeout(Duration),
}

/// How long to wait for an answer.
pub(super) struct Deadline<'a> {
    stopwatch: Stopwatch,
    allowance: Allowance,
    /// The allowance, and the overrun that is forgiven.
    patience: Duration,
    stop: &'a Stop,
}

impl<'a> Deadline<'a> {
    /// For an answer that is no move.
    pub fn timeout(turn: &Turn<'a>) -> Self {
        let timeout = turn.terms.timeout();
        Self::start(Allowance::Timeout(timeout), timeout, turn)
    }

    /// For work that the program was told to end after `told`, with no time limit in the terms.
    pub fn after_winding_up(told: Duration, turn: &Turn<'a>) -> Self {
        let timeout = told.max(turn.terms.timeout());
        Self::start(Allowance::Timeout(timeout), timeout + WINDING_UP, turn)
    }

    /// For a move. If the terms set no time, that is `otherwise`.
    pub fn for_move(turn: &Turn<'a>, otherwise: impl FnOnce(&Turn<'a>) -> Self) -> Self {
        match turn.time_allowed() {
            Some(allowed) => Self::start(Allowance::Move(allowed), turn.patience(), turn),
            None => otherwise(turn),
        }
    }

    fn start(allowance: Allowance, patience: Duration, turn: &Turn<'a>) -> Self {
        Self { stopwatch: Stopwatch::start(), allowance, patience, stop: turn.stop }
    }

    pub fn elapsed(&self) -> Duration {
        self.stopwatch.elapsed()
    }

    fn missed(&self, due: &str) -> Forfeit {
        let detail = match self.allowance {
            Allowance::Move(allowed) => format!("no {due} in the {allowed:.0?} allowed"),
            Allowance::Timeout(timeout) => format!("no {due} within the timeout of {timeout:?}"),
        };
        Forfeit::new(Reason::Time, detail)
    }
}

pub(super) struct Program {
    launch: Launch,
    /// Whether it may print any number of lines before its answer.
    may_chatter: bool,
    dialogue: Option<Dialogue>,
}

impl Program {
    pub fn new(launch: Launch) -> Self {
        Self { launch, may_chatter: false, dialogue: None }
    }

    /// A program whose author never agreed to keep quiet.
    pub fn chattering(launch: Launch) -> Self {
        Self { may_chatter: true, ..Self::new(launch) }
    }

    /// Starts the process, unless it is running.
    pub fn start(&mut self) -> Result<(), Forfeit> {
        if self.dialogue.is_none() {
            let program = self.launch.program();
            let failure = |error| Forfeit::new(Reason::Crash, format!("cannot start the bot {program:?}: {error}"));
            self.dialogue = Some(Dialogue::start(&self.launch).map_err(failure)?);
        }
        Ok(())
    }

    pub fn is_running(&self) -> bool {
        self.dialogue.is_some()
    }

    pub fn tell(&mut self, command: &str) {
        if let Some(dialogue) = &mut self.dialogue {
            dialogue.send(command);
        }
    }

    /// Sends a command and reads up to the line that begins with `keyword`, whose remainder it returns.
    pub fn ask(
        &mut self,
        command: &str,
        keyword: &str,
        deadline: &Deadline,
        mut on_other_line: impl FnMut(&str),
    ) -> Result<String, Forfeit> {
        self.ask_until(command, &format!("'{keyword}'"), deadline, |line| {
            let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
            if word.eq_ignore_ascii_case(keyword) {
                return Some(rest.to_owned());
            }
            on_other_line(line);
            None
        })
    }

    /// Sends a command and reads until `take` accepts a line. A fault says what was `due`.
    pub fn ask_until<T>(
        &mut self,
        command: &str,
        due: &str,
        deadline: &Deadline,
        mut take: impl FnMut(&str) -> Option<T>,
    ) -> Result<T, Forfeit> {
        let dialogue = self.dialogue.as_mut().ok_or_else(|| Forfeit::new(Reason::Crash, "is not running"))?;
        dialogue.send(command);
        let silence = loop {
            let line = match dialogue.read_line(&deadline.stopwatch, deadline.patience, deadline.stop) {
                Ok(line) => line,
                Err(silence) => break silence,
            };
            if let Some(taken) = take(&line) {
                return Ok(taken);
            }
            if self.may_chatter {
                dialogue.forgive_output();
            }
        };
        let forfeit = match silence {
            Silence::Ended(status) => return Err(self.ended(status, due)),
            Silence::Flood => {
                let mib = MOST_OUTPUT_BYTES >> 20;
                Forfeit::new(Reason::Crash, format!("flooded its output: over {mib} MiB before {due}"))
            }
            Silence::Late => deadline.missed(due),
        };
        Err(self.dismiss(forfeit))
    }

    /// The fault of a process that has ended, or has only closed its output.
    fn ended(&mut self, status: Option<ExitStatus>, due: &str) -> Forfeit {
        let how = status.map_or("closed its output".into(), |status| format!("ended ({status})"));
        let mut forfeit = self.dismiss(Forfeit::new(Reason::Crash, format!("{how} when {due} was due")));
        let last_words = forfeit.stderr.to_lowercase();
        let was_signalled = status.is_some_and(|status| status.code().is_none());
        let may_lack_memory = was_signalled || last_words.contains("memory") || last_words.contains("alloc");
        if let Some(mib) = self.launch.caps.memory_mib
            && may_lack_memory
        {
            forfeit.detail += &format!(", with its memory capped at {mib} MiB");
        }
        forfeit
    }

    /// Ends the process over a fault, and adds what it last wrote to standard error.
    pub fn dismiss(&mut self, forfeit: Forfeit) -> Forfeit {
        Forfeit { stderr: self.kill(), ..forfeit }
    }

    /// Ends the process at once, and returns the end of its standard error.
    pub fn kill(&mut self) -> String {
        self.dialogue.take().map(Dialogue::kill).unwrap_or_default()
    }

    /// Sends a last command, and gives the process a moment to end by itself.
    pub fn quit(&mut self, command: &str) {
        self.tell(command);
        self.dialogue = None;
    }
}
