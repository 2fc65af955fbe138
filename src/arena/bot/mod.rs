//! Another program as a player, over the Universal Game Interface.

mod group;
mod process;

use std::fmt::Write;
use std::time::{Duration, Instant};

use super::{Contestant, Forfeit, Reason, Reply, Terms, Turn};
use crate::error::{Error, Result, quoted};
use crate::rules::{Game, Record};
use process::{MOST_OUTPUT_BYTES, Process, Silence};

/// The time that a bot is asked to keep to when the terms set no limit. It is not enforced.
const SUGGESTED_TIME: Duration = Duration::from_millis(100);

/// An outside bot. Any fault ends its process, and the next game starts a new one.
pub struct Bot {
    words: Vec<String>,
    game: Game,
    process: Option<Process>,
    /// The options that the running process lists, in its own spelling, once it has said `ugiok`.
    options: Option<Vec<String>>,
}

impl Bot {
    /// The command in a player written `ugi:COMMAND`.
    pub fn command_in(spec: &str) -> Option<&str> {
        spec.split_once(':').filter(|(kind, _)| kind.trim().eq_ignore_ascii_case("ugi")).map(|(_, command)| command)
    }

    /// Starts a command. It is split into words as a shell would, but no shell runs it.
    pub fn new(command: &str, game: Game) -> Result<Self> {
        let escaped = if cfg!(windows) { command.replace('\\', "\\\\") } else { command.to_owned() };
        let words = shlex::split(&escaped)
            .ok_or_else(|| Error::new(format!("the command {} has an unclosed quote", quoted(command))))?;
        if words.is_empty() {
            return Err(Error::new("a command must follow 'ugi:', as in \"ugi:python3 bot.py\""));
        }
        let mut bot = Self { words, game, process: None, options: None };
        bot.process = Some(bot.spawn()?);
        Ok(bot)
    }

    fn spawn(&self) -> Result<Process> {
        let program = &self.words[0];
        Process::spawn(&self.words).map_err(|error| {
            let is_here = !program.contains('/') && std::path::Path::new(program).is_file();
            let hint = if is_here { "; put ./ or its interpreter before it" } else { "" };
            Error::new(format!("cannot start the bot {program:?}: {error}{hint}"))
        })
    }

    /// Sends a command and reads up to the line that begins with `answer`, whose remainder it returns.
    fn ask(
        &mut self,
        command: &str,
        answer: &str,
        allowed: Option<Duration>,
        turn: &Turn,
        mut on_line: impl FnMut(&str),
    ) -> Result<String, Forfeit> {
        let process = self.process.as_mut().ok_or_else(|| Forfeit::new(Reason::Crash, "is not running"))?;
        let patience = if allowed.is_some() { turn.patience() } else { turn.terms.timeout() };
        let deadline = Instant::now() + patience;
        let mut complaint = String::new();
        process.send(command);
        let silence = loop {
            match process.read_line(deadline, turn.stop) {
                Ok(line) => {
                    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((&line, ""));
                    if word.eq_ignore_ascii_case(answer) && rest == "none" && !complaint.is_empty() {
                        break Silence::Ended("gave up".into());
                    } else if word.eq_ignore_ascii_case(answer) {
                        return Ok(rest.to_owned());
                    }
                    if let Some(error) = line.strip_prefix("info string error:") {
                        complaint = format!(", after the error {}", quoted(error.trim()));
                    }
                    on_line(&line);
                }
                Err(silence) => break silence,
            }
        };
        let (reason, detail) = match (silence, allowed) {
            (Silence::Ended(how), _) => (Reason::Crash, format!("{how} when '{answer}' was due")),
            (Silence::Flood, _) => {
                (Reason::Crash, format!("flooded its output: over {} MiB before '{answer}'", MOST_OUTPUT_BYTES >> 20))
            }
            (Silence::Late, Some(allowed)) => (Reason::Time, format!("no '{answer}' in the {allowed:.0?} allowed")),
            (Silence::Late, None) => (Reason::Time, format!("no '{answer}' within the timeout of {patience:?}")),
        };
        Err(self.dismiss(Forfeit::new(reason, detail + &complaint)))
    }

    /// Ends the process over a fault, and adds what it last wrote to standard error.
    fn dismiss(&mut self, forfeit: Forfeit) -> Forfeit {
        self.options = None;
        Forfeit { stderr: self.process.take().map(Process::kill).unwrap_or_default(), ..forfeit }
    }

    fn wait_until_ready(&mut self, turn: &Turn) -> Result<(), Forfeit> {
        self.ask("isready", "readyok", None, turn, |_| {}).map(drop)
    }

    fn set_if_listed(&mut self, option: &str, value: Option<impl std::fmt::Display>) {
        let listed = self.options.iter().flatten().find(|name| name.eq_ignore_ascii_case(option));
        if let (Some(name), Some(value), Some(process)) = (listed, value, &mut self.process) {
            process.send(&format!("setoption name {name} value {value}"));
        }
    }

    fn introduce(&mut self, turn: &Turn) -> Result<(), Forfeit> {
        if self.process.is_none() {
            self.process = Some(self.spawn().map_err(|error| Forfeit::new(Reason::Crash, error))?);
        }
        let mut options = Vec::new();
        self.ask("ugi", "ugiok", None, turn, |line| {
            if let ["option", "name", name] | ["option", "name", name, "type", ..] = words_of(line)[..] {
                options.push(name.to_owned());
            }
        })?;
        self.options = Some(options);
        self.set_if_listed("game", Some(self.game));
        self.set_if_listed("hash", turn.terms.hash);
        self.set_if_listed("threads", turn.terms.threads);
        self.wait_until_ready(turn)
    }

    fn reset(&mut self, seed: u64, turn: &Turn) -> Result<(), Forfeit> {
        // 31 bits fit whatever integer the bot reads it into.
        self.set_if_listed("seed", Some(seed >> 33));
        self.ask("uginewgame\nisready", "readyok", None, turn, |_| {}).map(drop)
    }
}

impl Contestant for Bot {
    fn new_game(&mut self, seed: u64, turn: &Turn) -> Result<(), Forfeit> {
        // A process that broke down after its last game does not lose this one for it.
        if self.options.is_some() && self.reset(seed, turn).is_ok() {
            return Ok(());
        }
        self.introduce(turn)?;
        self.reset(seed, turn)
    }

    fn reply(&mut self, record: &Record, turn: &Turn) -> Result<Reply, Forfeit> {
        // This skips any stray output, such as a second `bestmove`, that would be taken for the answer.
        self.wait_until_ready(turn)?;
        let (mut nodes, mut depth) = (None, None);
        let command = format!("{}\n{}", position_command(record), go_command(turn));
        let started = Instant::now();
        let answer = self.ask(&command, "bestmove", turn.time_allowed(), turn, |line| {
            nodes = info_figure(line, "nodes").or(nodes);
            depth = info_figure(line, "depth").or(depth);
        })?;
        let elapsed = started.elapsed();
        let chosen = match words_of(&answer)[..] {
            [word] | [word, "ponder", ..] => record.position().parse_move(word),
            _ => Err(Error::new("it must carry exactly one ply")),
        };
        let answer = quoted(answer.trim());
        chosen
            .map_err(|error| Forfeit::new(Reason::Illegal, format!("bestmove {answer}: {error}")))
            .and_then(|chosen| Forfeit::check_time(elapsed, turn.time_allowed(), turn).map(|()| chosen))
            .map(|chosen| Reply { chosen, elapsed, nodes, depth })
            .map_err(|forfeit| self.dismiss(forfeit))
    }
}

fn words_of(line: &str) -> Vec<&str> {
    line.split_whitespace().collect()
}

fn info_figure<T: std::str::FromStr>(line: &str, name: &str) -> Option<T> {
    let words = line.strip_prefix("info")?.split_whitespace().take_while(|&word| word != "string");
    words.skip_while(|&word| word != name).nth(1)?.parse().ok()
}

fn position_command(record: &Record) -> String {
    let moves: String = record.moves().iter().map(|chosen| format!(" {chosen}")).collect();
    format!("position fen {}{}{moves}", record.start(), if moves.is_empty() { "" } else { " moves" })
}

fn go_command(turn: &Turn) -> String {
    let Terms { depth, nodes, time, clock, .. } = *turn.terms;
    let millis = |time: Duration| time.as_millis().max(1);
    let mut limits = String::new();
    if let Some((([x, o], _), clock)) = turn.clocks.zip(clock) {
        let gain = clock.increment.as_millis();
        limits = format!(" p1time {} p2time {} p1inc {gain} p2inc {gain}", millis(x), millis(o));
    }
    let time = time.map(|time| millis(time.into()));
    for (name, figure) in [("movetime", time), ("depth", depth.map(u128::from)), ("nodes", nodes.map(u128::from))] {
        if let Some(figure) = figure {
            write!(limits, " {name} {figure}").ok();
        }
    }
    if limits.is_empty() { format!("go movetime {}", millis(SUGGESTED_TIME)) } else { format!("go{limits}") }
}
