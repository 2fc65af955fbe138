//! Whether a side can avoid losing for ever, in a game with cycles.
//!
//! A pass walks the game graph and assumes that any position it meets again is safe. A loss found
//! under that hope is a real loss, and is kept. If a pass ends with none of its assumptions
//! overturned, the safe positions form a closed set from which the attacker never gets a win.

use std::collections::HashMap;

use inarow_core::rules::{Bits, Cell, Outcome, Outlook, Side, Threats};
use inarow_platform::{Budget, Meter, OutOfBudget};

/// The longest path followed, which keeps the recursion within a small stack.
const LONGEST_PATH: u32 = 1000;
/// One large map would stall the search each time that it grew.
const SHARDS: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    /// On the current path, and whether anything has been assumed of it.
    Open {
        assumed: bool,
    },
    Safe,
    Lost,
}

pub(super) struct GraphWalk<'a, B> {
    meter: Meter<'a>,
    defender: Side,
    seen: [HashMap<B, Status>; SHARDS],
    /// How many positions a shard may hold.
    room: usize,
    /// Whether this pass has found a position lost that it had assumed to be safe.
    overturned: bool,
}

impl<'a, B: Threats> GraphWalk<'a, B> {
    pub fn new(budget: &'a Budget, defender: Side, bytes: u64) -> Self {
        // A map that has just grown is less than half full.
        let room = (bytes * 3 / 7 / (SHARDS * size_of::<(B, Status)>()) as u64) as usize;
        Self { meter: budget.meter(), defender, seen: std::array::from_fn(|_| HashMap::new()), room, overturned: false }
    }

    /// Whether the defender never loses. Running out of room counts as running out of budget.
    pub fn holds(&mut self, board: &B) -> Result<bool, OutOfBudget> {
        loop {
            self.overturned = false;
            let safe = self.visit(board, 0)?;
            if !safe || !self.overturned {
                return Ok(safe);
            }
            self.seen.iter_mut().for_each(|shard| shard.retain(|_, status| *status == Status::Lost));
        }
    }

    /// A move that keeps the defender safe, if there is one.
    pub fn safe_move(&mut self, board: &B) -> Result<Option<Cell>, OutOfBudget> {
        for cell in in_order(board) {
            if self.holds(&board.play(cell))? {
                return Ok(Some(cell));
            }
        }
        Ok(None)
    }

    fn visit(&mut self, board: &B, path: u32) -> Result<bool, OutOfBudget> {
        self.meter.tick()?;
        let defending = board.side() == self.defender;
        if let Some(outcome) = board.outcome() {
            return Ok(outcome != Outcome::Win(!self.defender));
        }
        if matches!(board.outlook(), Outlook::Win { .. }) {
            return Ok(defending);
        }
        let shard = (board.key() >> 32) as usize % SHARDS;
        match self.seen[shard].get_mut(board) {
            Some(Status::Open { assumed }) => {
                *assumed = true;
                return Ok(true);
            }
            Some(status) => return Ok(*status == Status::Safe),
            None => {}
        }
        if path == LONGEST_PATH || self.seen[shard].len() >= self.room {
            return Err(OutOfBudget);
        }
        self.seen[shard].insert(*board, Status::Open { assumed: false });
        let mut safe = !defending;
        for cell in in_order(board) {
            if self.visit(&board.play(cell), path + 1)? == defending {
                safe = defending;
                break;
            }
        }
        let before = self.seen[shard].insert(*board, if safe { Status::Safe } else { Status::Lost });
        debug_assert!(matches!(before, Some(Status::Open { .. })));
        self.overturned |= !safe && before == Some(Status::Open { assumed: true });
        Ok(safe)
    }
}

/// Moves that leave the board fullest come first, since they keep the graph small.
fn in_order<B: Threats>(board: &B) -> Vec<Cell> {
    let mut moves: Vec<Cell> = board.moves().cells().collect();
    moves.sort_by_cached_key(|&cell| board.play(cell).empty().count());
    moves
}
