//! A position with a forced win, and the judging of moves in it.

use inarow_core::error::Result;
use inarow_core::rules::{Game, Move, Position, Record, Side};
use inarow_platform::{Budget, Halt, Limits};

use crate::player::{Analyzer, Value};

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
        let found = self.searchers.win_within(position, position.side_to_move(), most, budget)?.flatten();
        Ok(found.and_then(|(answer, plies)| Some(Puzzle { position: *position, plies, answer: answer? })))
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
        let (side, budget, mut record) = (position.side_to_move(), Budget::new(limits), Record::new(*position));
        record.play(chosen)?;
        loop {
            let left = plies.saturating_sub(record.moves().len() as u32);
            let (now, line) = (*record.position(), record.moves().to_vec());
            match self.searchers.win_within(&now, side, left, &budget)? {
                None => return Ok(None),
                Some(None) => return self.refute(record, left, &budget),
                Some(Some((None, _))) => return Ok(Some(Attempt::Right { line, rest: None })),
                Some(Some((Some(answer), plies))) if now.side_to_move() == side && answer != Move::PASS => {
                    return Ok(Some(Attempt::Right {
                        line,
                        rest: Some(Box::new(Puzzle { position: now, plies, answer })),
                    }));
                }
                Some(Some((Some(defence), _))) => record.play(defence)?,
            }
        }
    }

    /// Plays on to the end of the opponent's turn, so that no win is left within the plies.
    fn refute(&mut self, mut record: Record, mut left: u32, budget: &Budget) -> Result<Option<Attempt>> {
        let (side, mut has_replied) = (record.start().side_to_move(), false);
        while record.outcome().is_none() {
            let Some((best, value)) = Halt::unanswered(self.searchers.glimpse(&record, REFUTING_NODES, budget))? else {
                return Ok(None);
            };
            let (position, best) = (*record.position(), record.position().move_at(best));
            if position.side_to_move() == side && has_replied {
                return Ok(Some(Attempt::Wrong { line: record.moves().to_vec(), winner: value.winner() }));
            }
            has_replied |= position.side_to_move() != side;
            left = left.saturating_sub(1);
            let mut escape = None;
            for reply in [best].into_iter().chain(position.legal_moves()) {
                if self.searchers.win_within(&position.after(reply)?, side, left, budget)? == Some(None) {
                    escape = Some(reply);
                    break;
                }
            }
            let Some(escape) = escape else { return Ok(None) };
            record.play(escape)?;
        }
        let winner = record.outcome().and_then(|outcome| Value::result(outcome).winner());
        Ok(Some(Attempt::Wrong { line: record.moves().to_vec(), winner }))
    }
}
