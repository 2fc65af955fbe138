//! Seeded random play that avoids ending the game, for openings and test positions.

use inarow_core::rules::{Bits, Board, Move, Outcome, Position, Record, with_board};
use inarow_platform::Random;

/// Few games outlast this many plies.
pub(crate) const LONG_GAME: usize = 45;

pub(crate) struct Walker(Random);

impl Walker {
    pub fn new(seed: u64) -> Self {
        Self(Random::new(seed))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.0.below(bound)
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// Adds `plies` of the allowed moves, or fewer if every move would end the game.
    /// It prefers moves after which there is no win on the spot.
    pub fn extend(&mut self, mut record: Record, plies: usize, allowed: impl Fn(Move) -> bool) -> Record {
        for _ in 0..plies {
            let position = *record.position();
            let mut moves = position.legal_moves();
            moves.retain(|&legal| allowed(legal));
            self.shuffle(&mut moves);
            let children = moves.iter().filter_map(|&legal| Some((legal, position.after(legal).ok()?)));
            let mut unfinished = children.filter(|(_, child)| child.outcome().is_none());
            let quiet = unfinished.clone().find(|(_, child)| !wins_at_once(child));
            let Some((chosen, _)) = quiet.or_else(|| unfinished.next()) else { break };
            if record.play(chosen).is_ok() && record.outcome().is_some() {
                record.undo();
                break;
            }
        }
        record
    }
}

fn wins_at_once(position: &Position) -> bool {
    with_board!(position, board => {
        board.moves().cells().any(|cell| board.play(cell).outcome() == Some(Outcome::Win(board.side())))
    })
}
