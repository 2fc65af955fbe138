//! The thread that searches for a UGI host.

use std::io::{self, Write};
use std::sync::mpsc::Receiver;

use inarow_core::error::Result;
use inarow_core::rules::{Move, Outcome, Record, Side};
use inarow_engine::player::{Choice, Player, Value};
use inarow_platform::Limits;

use super::replies::{Replies, complaint};

/// A binding's own way to pick a move.
pub(super) type Chooser<'a> = &'a (dyn Fn(&Record, &Limits) -> Result<Move> + Sync);

pub(super) enum Job {
    Seat(Box<Player>),
    NewGame { seed: u64 },
    Search { record: Record, limits: Limits, is_infinite: bool },
}

pub(super) struct Worker<'a, W> {
    pub player: Player,
    pub chooser: Option<Chooser<'a>>,
    pub replies: &'a Replies<W>,
}

impl<W: Write> Worker<'_, W> {
    pub fn run(mut self, jobs: Receiver<Job>) -> io::Result<()> {
        for job in jobs {
            match job {
                Job::Seat(player) => self.player = *player,
                Job::NewGame { seed } => self.player.new_game(seed),
                Job::Search { record, limits, is_infinite } => self.search(&record, &limits, is_infinite)?,
            }
        }
        Ok(())
    }

    fn search(&mut self, record: &Record, limits: &Limits, is_infinite: bool) -> io::Result<()> {
        let best = match self.chooser {
            Some(choose) => choose(record, limits),
            None => self.think(record, limits),
        };
        if let Err(error) = &best {
            self.replies.say_at_once(complaint(error))?;
        }
        while is_infinite && !limits.is_stopped() {
            std::thread::park();
        }
        match best {
            Ok(best) => self.replies.end_search(format_args!("bestmove {best}")),
            Err(_) => self.replies.end_search("bestmove none"),
        }
    }

    fn think(&mut self, record: &Record, limits: &Limits) -> Result<Move> {
        let side = record.position().side_to_move();
        let replies = self.replies;
        // If the host has gone, `bestmove` reports it.
        let say = |line: &str| drop(replies.say_at_once(line));
        let choice = self.player.choose_with_progress(record, limits, &mut |choice| say(&info(choice, side)))?;
        say(&info(&choice, side));
        if choice.fell_back {
            say("info string this move is not proven");
        }
        Ok(choice.best)
    }
}

fn info(choice: &Choice, side: Side) -> String {
    let Choice { depth, nodes, elapsed, .. } = *choice;
    let score = choice.value.map_or(String::new(), |value| format!(" score {}", score(value, side)));
    let time = elapsed.as_millis();
    let speed = (nodes as f64 / elapsed.as_secs_f64().max(1e-6)) as u64;
    let line: Vec<String> = choice.line.iter().map(ToString::to_string).collect();
    format!("info depth {depth}{score} nodes {nodes} time {time} nps {speed} pv {}", line.join(" "))
}

fn score(value: Value, side: Side) -> String {
    if let Value::Proven(verdict) = value
        && let Outcome::Win(winner) = verdict.outcome
        && let Some(plies) = verdict.plies
    {
        let sign = if winner == side { "" } else { "-" };
        return format!("mate {sign}{plies}");
    }
    format!("cp {}", value.score(side))
}
