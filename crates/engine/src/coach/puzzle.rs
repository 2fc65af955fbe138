//! A position with a forced win, and the judging of moves in it.

use inarow_core::error::Result;
use inarow_core::rules::{Game, Move, Position, Record, Side};
use inarow_platform::{Budget, Halt, Limits};

use crate::player::{Analyzer, Value};
use crate::solve::WinWithin;

/// The engine's nodes for each move of a refutation.
const REFUTING_NODES: u64 = 20_000;

/// The side to move wins in exactly so many plies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Puzzle {
    /// Where it stands.
    pub position: Position,
    /// The length of the quickest win.
    pub plies: u32,
    /// A move that begins one.
    pub answer: Move,
}

/// What came of a move in a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Attempt {
    /// The win is as quick as before.
    Right {
        /// The move, and the longest defence up to the next turn.
        line: Vec<Move>,
        /// What is left to solve, unless the game is won.
        rest: Option<Box<Puzzle>>,
    },
    /// It is slower, or gone.
    Wrong {
        /// The move, and play that shows so.
        line: Vec<Move>,
        /// Who wins after that, if the engine has proved it.
        winner: Option<Side>,
    },
}

/// The plies of the longest win that is set. On a wide board, ruling out a quicker one soon takes too long.
pub fn longest_puzzle(game: Game) -> u32 {
    if game.places_anywhere() { 9 } else { 13 }
}

impl Analyzer {
    /// The position as a puzzle, if the side to move is shown to win within `most` plies.
    #[doc(hidden)]
    pub fn puzzle(&mut self, position: &Position, most: u32, limits: &Limits) -> Result<Option<Puzzle>> {
        self.prove_puzzle(position, most, &Budget::new(limits))
    }

    pub(super) fn prove_puzzle(&mut self, position: &Position, most: u32, budget: &Budget) -> Result<Option<Puzzle>> {
        Ok(match self.hybrid.solver.win_within(position, position.side_to_move(), most, budget)? {
            WinWithin::Yes { best: Some(answer), plies } => Some(Puzzle { position: *position, plies, answer }),
            _ => None,
        })
    }

    /// Judges a move where the quickest win takes `plies`. None if the limits ran out first.
    #[doc(hidden)]
    pub fn attempt(
        &mut self,
        position: &Position,
        plies: u32,
        chosen: Move,
        limits: &Limits,
    ) -> Result<Option<Attempt>> {
        let side = position.side_to_move();
        let budget = Budget::new(limits);
        let mut record = Record::new(*position);
        record.play(chosen)?;
        loop {
            let left = plies.saturating_sub(record.moves().len() as u32);
            let now = *record.position();
            let rest = match self.hybrid.solver.win_within(&now, side, left, &budget)? {
                WinWithin::Unknown => return Ok(None),
                WinWithin::No => return self.refute(record, left, &budget),
                WinWithin::Yes { best: None, .. } => None,
                WinWithin::Yes { best: Some(answer), plies } if now.side_to_move() == side && answer != Move::PASS => {
                    Some(Box::new(Puzzle { position: now, plies, answer }))
                }
                WinWithin::Yes { best: Some(defence), .. } => {
                    record.play(defence)?;
                    continue;
                }
            };
            return Ok(Some(Attempt::Right { line: record.moves().to_vec(), rest }));
        }
    }

    /// Plays on to the end of the opponent's turn, so that no win is left within the plies.
    fn refute(&mut self, mut record: Record, mut left: u32, budget: &Budget) -> Result<Option<Attempt>> {
        let side = record.start().side_to_move();
        let mut has_replied = false;
        while record.outcome().is_none() {
            let searched = Halt::unanswered(self.hybrid.quick_search(&record, REFUTING_NODES, budget))?;
            let Some((best, value)) = searched else { return Ok(None) };
            let position = *record.position();
            if position.side_to_move() == side && has_replied {
                return Ok(Some(Attempt::Wrong { line: record.moves().to_vec(), winner: value.winner() }));
            }
            has_replied |= position.side_to_move() != side;
            left = left.saturating_sub(1);
            let Some(escape) = self.escape(&position, position.move_at(best), side, left, budget)? else {
                return Ok(None);
            };
            record.play(escape)?;
        }
        let winner = record.outcome().and_then(|outcome| Value::result(outcome).winner());
        Ok(Some(Attempt::Wrong { line: record.moves().to_vec(), winner }))
    }

    /// A move after which `attacker` is shown to have no win within `plies`: the `likeliest`, if that will do.
    fn escape(
        &mut self,
        position: &Position,
        likeliest: Move,
        attacker: Side,
        plies: u32,
        budget: &Budget,
    ) -> Result<Option<Move>> {
        for reply in [likeliest].into_iter().chain(position.legal_moves()) {
            if self.hybrid.solver.win_within(&position.after(reply)?, attacker, plies, budget)? == WinWithin::No {
                return Ok(Some(reply));
            }
        }
        Ok(None)
    }
}
