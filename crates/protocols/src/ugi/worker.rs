//! The thread that searches for a UGI host, and gives in order the answers that had to wait for a search.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::mpsc::Receiver;
use std::sync::{Mutex, PoisonError};

use inarow_core::error::Result;
use inarow_core::rules::{Move, Outcome, Record, Side};
use inarow_engine::player::{Choice, Player, Value};
use inarow_platform::Limits;

/// A binding's own way to pick a move.
pub(super) type Chooser<'a> = &'a (dyn Fn(&Record, &Limits) -> Result<Move> + Sync);

pub(super) struct Output<W>(Mutex<W>);

impl<W: Write> Output<W> {
    pub fn new(output: W) -> Self {
        Self(Mutex::new(output))
    }

    pub fn say(&self, line: impl Display) -> io::Result<()> {
        let mut output = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        output.write_all(format!("{line}\n").as_bytes())?;
        output.flush()
    }
}

pub(super) fn complaint(error: impl Display) -> String {
    format!("info string error: {error}")
}

pub(super) enum Step {
    Say(String),
    Seat(Box<Player>),
    NewGame { seed: u64 },
    Search { record: Record, limits: Limits, infinite: bool },
}

impl Step {
    pub fn answers(&self) -> bool {
        matches!(self, Self::Say(_) | Self::Search { .. })
    }
}

pub(super) struct Worker<'a, W> {
    pub player: Player,
    pub chooser: Option<Chooser<'a>>,
    pub output: &'a Output<W>,
    pub owed: &'a AtomicUsize,
}

impl<W: Write> Worker<'_, W> {
    pub fn run(mut self, steps: Receiver<Step>) -> io::Result<()> {
        for step in steps {
            let answers = step.answers();
            match step {
                Step::Say(line) => self.output.say(line)?,
                Step::Seat(player) => self.player = *player,
                Step::NewGame { seed } => self.player.new_game(seed),
                Step::Search { record, limits, infinite } => self.search(&record, &limits, infinite)?,
            }
            self.owed.fetch_sub(usize::from(answers), SeqCst);
        }
        Ok(())
    }

    fn search(&mut self, record: &Record, limits: &Limits, infinite: bool) -> io::Result<()> {
        let best = match self.chooser {
            Some(choose) => choose(record, limits),
            None => self.think(record, limits)?,
        };
        if let Err(error) = &best {
            self.output.say(complaint(error))?;
        }
        while infinite && !limits.is_stopped() {
            std::thread::park();
        }
        self.output.say(format_args!("bestmove {}", best.map_or("none".into(), |best| best.to_string())))
    }

    fn think(&mut self, record: &Record, limits: &Limits) -> io::Result<Result<Move>> {
        let (side, output) = (record.position().side_to_move(), self.output);
        // If the host has gone, the next line reports it.
        let result =
            self.player.choose_with_progress(record, limits, &mut |choice| drop(output.say(info(choice, side))));
        if let Ok(choice) = &result {
            let caveat = if choice.fell_back { "\ninfo string this move is not proven" } else { "" };
            output.say(format_args!("{}{caveat}", info(choice, side)))?;
        }
        Ok(result.map(|choice| choice.best))
    }
}

fn info(choice: &Choice, side: Side) -> String {
    let score = match choice.value {
        None => String::new(),
        Some(Value::Proven(verdict)) if let (Outcome::Win(winner), Some(plies)) = (verdict.outcome, verdict.plies) => {
            format!(" score mate {}{plies}", if winner == side { "" } else { "-" })
        }
        Some(value) => format!(" score cp {}", value.score(side)),
    };
    let (depth, nodes, time) = (choice.depth, choice.nodes, choice.elapsed.as_millis());
    let speed = (nodes as f64 / choice.elapsed.as_secs_f64().max(1e-6)) as u64;
    let line: Vec<String> = choice.line.iter().map(ToString::to_string).collect();
    format!("info depth {depth}{score} nodes {nodes} time {time} nps {speed} pv {}", line.join(" "))
}
