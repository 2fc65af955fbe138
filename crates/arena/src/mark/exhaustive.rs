//! Grades a student's `Status` on boards that are small enough for it, against our solver.

use inarow_core::error::Result;
use inarow_core::rules::{Game, Outcome, Position, Record, Side};
use inarow_engine::solve::Solver;
use inarow_platform::{Limits, Settings};
use serde::{Deserialize, Serialize};

use crate::check::{Evidence, Worth};
use crate::players::{Contestant, Turn, ask_once};
use crate::seeds::{Stream, derive_seed};
use crate::walk::Walker;

/// The oblong ones show a mix-up of rows and columns.
const GAMES: [&str; 3] = ["tictactoe", "free:4x3:3", "free:3x4:3"];
const POSITIONS: u64 = 30;
/// A search with no cut-off at all then has at most 14,000 nodes.
pub(super) const MOST_EMPTY_CELLS: usize = 7;
const FEWEST_EMPTY_CELLS: usize = 3;

/// How an exhaustive search did.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Solving {
    pub positions: u64,
    /// Those in which it gave the result, and a move that keeps it.
    pub right: u64,
    /// The one with the fewest empty cells.
    pub fault: Option<Misjudged>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Misjudged {
    pub game: String,
    pub position: String,
    pub evidence: Evidence,
}

pub(super) fn grade(agent: &mut dyn Contestant, seed: u64, turn: &Turn) -> Result<Solving> {
    let mut solver = Solver::new(&Settings::default().hash_mib(1));
    let mut solving = Solving { positions: POSITIONS, right: 0, fault: None };
    for number in 0..POSITIONS {
        let record = position(seed, number)?;
        let Some(evidence) = fault_in(agent, &record, &mut solver, turn)? else {
            solving.right += 1;
            continue;
        };
        // Each further search that hangs would take the whole timeout.
        let hangs = matches!(&evidence, Evidence::Crash(forfeit) if forfeit.reason == crate::Reason::Time);
        solving.fault.get_or_insert(Misjudged {
            game: record.game().to_string(),
            position: record.to_string(),
            evidence,
        });
        if hangs {
            break;
        }
    }
    Ok(solving)
}

/// The positions get emptier as their numbers rise.
fn position(seed: u64, number: u64) -> Result<Record> {
    let game: Game = GAMES[number as usize % GAMES.len()].parse()?;
    let sizes = MOST_EMPTY_CELLS - FEWEST_EMPTY_CELLS + 1;
    let empty = FEWEST_EMPTY_CELLS + number as usize * sizes / POSITIONS as usize;
    let mut walker = Walker::new(derive_seed(seed, Stream::Question, number));
    Ok(walker.extend(Record::new(Position::new(game)), game.cells() - empty, |_| true))
}

fn fault_in(agent: &mut dyn Contestant, record: &Record, solver: &mut Solver, turn: &Turn) -> Result<Option<Evidence>> {
    let reply = match ask_once(agent, 0, record, &turn.with_value()) {
        Ok(reply) => reply,
        Err(forfeit) => return Ok(Some(Evidence::Crash(forfeit))),
    };
    let position = record.position();
    let mover = position.side_to_move();
    let solution = solver.solve(position, &Limits::default())?;
    let expected = worth(solution.verdict.expect("no limit was set").outcome, mover);
    let best = solution.best.expect("the game is not over").to_string();
    let reported = reply.value.map(|value| match value {
        0.0 => Worth::Draw,
        0.0.. => Worth::Win,
        _ => Worth::Loss,
    });
    if let Some(got) = reported.filter(|got| *got != expected) {
        return Ok(Some(Evidence::Value { got, expected, best }));
    }
    let after = position.after(reply.chosen)?;
    let outcome = match after.outcome() {
        Some(outcome) => outcome,
        None => solver.solve_weak(&after, &Limits::default())?.verdict.expect("no limit was set").outcome,
    };
    let got = worth(outcome, mover);
    Ok((got != expected).then(|| Evidence::Move { chosen: reply.chosen.to_string(), got, best, expected }))
}

fn worth(outcome: Outcome, side: Side) -> Worth {
    match outcome {
        Outcome::Win(winner) if winner == side => Worth::Win,
        Outcome::Win(_) => Worth::Loss,
        Outcome::Draw => Worth::Draw,
    }
}
