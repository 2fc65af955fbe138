//! Another program as a player, over the Universal Game Interface.

mod dialect;
mod spins;

use std::fmt::Display;
use std::str::FromStr;

pub use dialect::Dialect;
use inarow_core::error::{Error, Result, quoted};
use inarow_core::rules::{Game, Move, Record};
use inarow_engine::search::WIN;
pub use spins::TunableBot;

use self::dialect::in_our_notation;
use super::program::{Deadline, Program};
use crate::players::{Contestant, Forfeit, Reason, Reply, Timing, Turn};
use crate::process::Launch;

/// A UGI bot. Any fault ends its process, and the next game starts a new one.
pub struct UgiBot {
    program: Program,
    dialect: Dialect,
    game: Game,
    /// The options that the process lists, in its own spelling.
    options: Vec<String>,
    /// The commands that set its own options, when it has started.
    settings: Vec<String>,
    /// The last error that it reported since it was given a game or a position, which may explain a fault.
    complaint: Option<String>,
}

impl UgiBot {
    pub fn new(launch: Launch, dialect: Dialect, game: Game) -> Self {
        Self {
            program: Program::new(launch),
            dialect,
            game,
            options: Vec::new(),
            settings: Vec::new(),
            complaint: None,
        }
    }

    fn ask(
        &mut self,
        command: &str,
        keyword: &str,
        deadline: &Deadline,
        mut on_other_line: impl FnMut(&str),
    ) -> Result<String, Forfeit> {
        let answer = self.program.ask(command, keyword, deadline, |line| {
            if let Some(error) = line.strip_prefix("info string error:") {
                self.complaint = Some(quoted(error.trim()));
            }
            on_other_line(line);
        });
        answer.map_err(|forfeit| self.explained(forfeit))
    }

    fn explained(&self, forfeit: Forfeit) -> Forfeit {
        match &self.complaint {
            Some(error) => Forfeit { detail: format!("{}, after the error {error}", forfeit.detail), ..forfeit },
            None => forfeit,
        }
    }

    fn set_if_listed(&mut self, option: &str, value: impl Display) {
        if let Some(name) = self.options.iter().find(|name| name.eq_ignore_ascii_case(option)) {
            self.program.tell(&format!("setoption name {name} value {value}"));
        }
    }

    /// Starts it and sets its options. Returns what it said of itself.
    fn introduce(&mut self, turn: &Turn) -> Result<Vec<String>, Forfeit> {
        self.program.start()?;
        let mut options = Vec::new();
        let mut lines = Vec::new();
        self.ask("ugi", "ugiok", &Deadline::timeout(turn), |line| {
            if let ["option", "name", name] | ["option", "name", name, "type", ..] = words_of(line)[..] {
                options.push(name.to_owned());
            }
            lines.push(line.to_owned());
        })?;
        self.options = options;
        self.set_if_listed("game", self.game);
        for (option, value) in [("hash", turn.terms.hash), ("threads", turn.terms.threads)] {
            if let Some(value) = value {
                self.set_if_listed(option, value);
            }
        }
        for setting in &self.settings {
            self.program.tell(setting);
        }
        self.ask("isready", "readyok", &Deadline::timeout(turn), |_| {}).map(|_| lines)
    }

    fn reset(&mut self, seed: u64, turn: &Turn) -> Result<(), Forfeit> {
        // 31 bits fit whatever integer the bot reads it into.
        self.set_if_listed("seed", seed >> 33);
        self.ask("uginewgame\nisready", "readyok", &Deadline::timeout(turn), |_| {}).map(drop)
    }

    /// The move in what follows `bestmove`.
    fn read_move(&self, answer: &str, record: &Record) -> Result<Move, Forfeit> {
        let chosen = match words_of(answer)[..] {
            ["none"] if self.complaint.is_some() => {
                return Err(Forfeit::new(Reason::Crash, "gave up when 'bestmove' was due"));
            }
            [word] | [word, "ponder", ..] => record.position().parse_move(&in_our_notation(self.game, word)),
            _ => Err(Error::new("it must carry exactly one ply")),
        };
        chosen.map_err(|error| Forfeit::new(Reason::Illegal, format!("bestmove {}: {error}", quoted(answer.trim()))))
    }
}

impl Contestant for UgiBot {
    fn new_game(&mut self, seed: u64, turn: &Turn) -> Result<(), Forfeit> {
        self.complaint = None;
        // A process that broke down after its last game does not lose this one for it.
        if self.program.is_running() && self.reset(seed, turn).is_ok() {
            return Ok(());
        }
        self.introduce(turn)?;
        self.reset(seed, turn)
    }

    fn reply(&mut self, record: &Record, turn: &Turn) -> Result<Reply, Forfeit> {
        self.complaint = None;
        // The clock runs from here, so a bot that stalls between its moves is charged for it.
        let deadline = Deadline::for_move(turn, Deadline::timeout);
        // Waiting for `readyok` skips any stray output, such as a second `bestmove`, that would be taken for the answer.
        self.ask(&format!("{}\nisready", self.dialect.position(record)), "readyok", &deadline, |_| {})?;
        let mut info = Info::default();
        let answer = self.ask(&self.dialect.go(turn), "bestmove", &deadline, |line| info.update(line))?;
        let elapsed = deadline.elapsed();
        match self.read_move(&answer, record) {
            Ok(chosen) => {
                Ok(Reply { nodes: info.nodes, depth: info.depth, value: info.value, ..Reply::new(chosen, elapsed) })
            }
            Err(forfeit) => Err(self.program.dismiss(self.explained(forfeit))),
        }
    }

    fn timing(&self) -> Timing {
        Timing::GameClockAndMove
    }

    fn dismiss(&mut self) -> String {
        self.program.kill()
    }

    fn rest(&mut self) {
        self.program.quit("quit");
    }
}

impl Drop for UgiBot {
    fn drop(&mut self) {
        self.rest();
    }
}

fn words_of(line: &str) -> Vec<&str> {
    line.split_whitespace().collect()
}

/// The latest figures in a search's `info` lines.
#[derive(Default)]
struct Info {
    nodes: Option<u64>,
    depth: Option<u32>,
    /// An exact score, with a win counted as our searches count it.
    value: Option<f64>,
}

impl Info {
    fn update(&mut self, line: &str) {
        let Some(info) = line.strip_prefix("info") else { return };
        let words: Vec<&str> = info.split_whitespace().take_while(|&word| word != "string").collect();
        self.nodes = figure_after(&words, "nodes").or(self.nodes);
        self.depth = figure_after(&words, "depth").or(self.depth);
        if words.contains(&"lowerbound") || words.contains(&"upperbound") {
            return;
        }
        let win = figure_after::<f64>(&words, "mate").map(|plies| (f64::from(WIN) - plies.abs()).copysign(plies));
        self.value = win.or(figure_after(&words, "cp")).or(figure_after(&words, "score")).or(self.value);
    }
}

fn figure_after<T: FromStr>(words: &[&str], name: &str) -> Option<T> {
    words.iter().skip_while(|&&word| word != name).nth(1)?.parse().ok()
}
