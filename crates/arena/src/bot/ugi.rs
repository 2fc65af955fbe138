//! Another program as a player, over the Universal Game Interface.

use inarow_core::error::{Error, Result, quoted};
use inarow_core::rules::{Game, Record};
use inarow_engine::search::WIN;

use super::dialect::{Dialect, in_our_notation};
use super::program::{Deadline, Program};
use crate::{Contestant, Forfeit, Reason, Reply, Terms, Turn};

/// A UGI bot. Any fault ends its process, and the next game starts a new one.
pub struct UgiBot {
    program: Program,
    dialect: Dialect,
    game: Game,
    /// The options that the process lists, in its own spelling, once it has said `ugiok`.
    options: Option<Vec<String>>,
}

impl UgiBot {
    /// Starts a command. It is split into words as a shell would, but no shell reads it.
    pub fn new(command: &str, dialect: Dialect, game: Game, terms: &Terms) -> Result<Self> {
        let mut program = Program::from_command(command, terms.memory)?;
        program.start()?;
        Ok(Self { program, dialect, game, options: None })
    }

    /// Asks the program, and adds to a fault any error that the bot reported.
    fn ask(
        &mut self,
        command: &str,
        answer: &str,
        deadline: Deadline,
        mut on_line: impl FnMut(&str),
    ) -> Result<String, Forfeit> {
        let mut complaint = String::new();
        let result = self.program.ask(command, answer, deadline, |line| {
            if let Some(error) = line.strip_prefix("info string error:") {
                complaint = format!(", after the error {}", quoted(error.trim()));
            }
            on_line(line);
        });
        let forfeit = match result {
            Ok(rest) if rest != "none" || complaint.is_empty() => return Ok(rest),
            Ok(_) => self.program.dismiss(Forfeit::new(Reason::Crash, format!("gave up when '{answer}' was due"))),
            Err(forfeit) => forfeit,
        };
        Err(Forfeit { detail: forfeit.detail + &complaint, ..forfeit })
    }

    fn set_if_listed(&mut self, option: &str, value: Option<impl std::fmt::Display>) {
        let listed = self.options.iter().flatten().find(|name| name.eq_ignore_ascii_case(option));
        if let Some((name, value)) = listed.zip(value) {
            self.program.tell(&format!("setoption name {name} value {value}"));
        }
    }

    fn introduce(&mut self, turn: &Turn) -> Result<(), Forfeit> {
        self.options = None;
        self.program.start().map_err(|failure| failure.0)?;
        let mut options = Vec::new();
        self.ask("ugi", "ugiok", Deadline::after(turn.terms.timeout(), turn), |line| {
            if let ["option", "name", name] | ["option", "name", name, "type", ..] = words_of(line)[..] {
                options.push(name.to_owned());
            }
        })?;
        self.options = Some(options);
        self.set_if_listed("game", Some(self.game));
        self.set_if_listed("hash", turn.terms.hash);
        self.set_if_listed("threads", turn.terms.threads);
        self.ask("isready", "readyok", Deadline::after(turn.terms.timeout(), turn), |_| {}).map(drop)
    }

    fn reset(&mut self, seed: u64, turn: &Turn) -> Result<(), Forfeit> {
        // 31 bits fit whatever integer the bot reads it into.
        self.set_if_listed("seed", Some(seed >> 33));
        self.ask("uginewgame\nisready", "readyok", Deadline::after(turn.terms.timeout(), turn), |_| {}).map(drop)
    }
}

impl Contestant for UgiBot {
    fn new_game(&mut self, seed: u64, turn: &Turn) -> Result<(), Forfeit> {
        // A process that broke down after its last game does not lose this one for it.
        if self.program.is_running() && self.options.is_some() && self.reset(seed, turn).is_ok() {
            return Ok(());
        }
        self.introduce(turn)?;
        self.reset(seed, turn)
    }

    fn reply(&mut self, record: &Record, turn: &Turn) -> Result<Reply, Forfeit> {
        // The clock runs from here, so a bot that stalls between its moves is charged for it.
        let deadline = Deadline::for_move(turn);
        let (mut nodes, mut depth, mut value, mut refusal) = (None, None, None, None);
        // Waiting for `readyok` skips any stray output, such as a second `bestmove`, that would be taken for the answer.
        self.ask(&format!("{}\nisready", self.dialect.position(record)), "readyok", deadline, |line| {
            refusal = line.strip_prefix("info string error:").map(|error| quoted(error.trim())).or(refusal.take());
        })?;
        let after_refusal = |forfeit: Forfeit| match &refusal {
            Some(error) => Forfeit { detail: format!("{}, after the error {error}", forfeit.detail), ..forfeit },
            None => forfeit,
        };
        let answer = self.ask(&self.dialect.go(turn), "bestmove", deadline, |line| {
            nodes = info_figure(line, "nodes").or(nodes);
            depth = info_figure(line, "depth").or(depth);
            value = info_score(line).or(value);
        });
        let (answer, elapsed) = (answer.map_err(after_refusal)?, deadline.elapsed());
        let chosen = match words_of(&answer)[..] {
            [word] | [word, "ponder", ..] => record.position().parse_move(&in_our_notation(self.game, word)),
            _ => Err(Error::new("it must carry exactly one ply")),
        };
        let answer = quoted(answer.trim());
        chosen
            .map_err(|error| Forfeit::new(Reason::Illegal, format!("bestmove {answer}: {error}")))
            .and_then(|chosen| Forfeit::check_time(elapsed, turn.time_allowed(), turn).map(|()| chosen))
            .map(|chosen| Reply { nodes, depth, value, ..Reply::new(chosen, elapsed) })
            .map_err(|forfeit| self.program.dismiss(after_refusal(forfeit)))
    }

    fn rest(&mut self) {
        match self.options.take() {
            Some(_) => self.program.quit(),
            None => drop(self.program.kill()),
        }
    }
}

fn words_of(line: &str) -> Vec<&str> {
    line.split_whitespace().collect()
}

fn info_words(line: &str) -> impl Iterator<Item = &str> {
    line.strip_prefix("info").unwrap_or_default().split_whitespace().take_while(|&word| word != "string")
}

fn info_figure<T: std::str::FromStr>(line: &str, name: &str) -> Option<T> {
    info_words(line).skip_while(|&word| word != name).nth(1)?.parse().ok()
}

/// An exact score, with a win counted as our searches count it.
fn info_score(line: &str) -> Option<f64> {
    if info_words(line).any(|word| matches!(word, "lowerbound" | "upperbound")) {
        return None;
    }
    let win = info_figure::<f64>(line, "mate").map(|plies| (f64::from(WIN) - plies.abs()).copysign(plies));
    win.or_else(|| info_figure(line, "cp")).or_else(|| info_figure(line, "score"))
}
