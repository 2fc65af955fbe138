//! Playing a way of choosing against every defence.

use inarow_platform::Random;

use crate::board::{BITS, Board, Cells, each, index};

const SLOT_BITS: u32 = 17;
/// The bits of a slot that are left above a board's key.
const STAMPS: u64 = 1 << (64 - BITS);

/// One of Red's moves.
#[derive(Clone, Copy)]
pub struct Step {
    pub board: Board,
    pub choices: Cells,
    pub chosen: Cells,
}

pub struct Defences {
    /// Boards that this play has come to, each under its stamp. One that is pushed out is only played again.
    seen: Vec<u64>,
    stamp: u64,
    /// Yellow tries its moves in this order, so that each play finds another fault first.
    urges: [usize; BITS],
    random: Random,
    /// After a play that failed, Red's moves in a game that it did not win.
    pub line: Vec<Step>,
    /// The boards of the last play.
    pub boards: u64,
}

impl Defences {
    pub fn new() -> Self {
        let seen = vec![0; 1 << SLOT_BITS];
        Self { seen, stamp: 0, urges: [0; BITS], random: Random::new(0), line: Vec::new(), boards: 0 }
    }

    /// Whether Red always wins, whichever it plays of the cells that `pick` takes from its choices.
    pub fn all_lose(&mut self, board: Board, mut pick: impl FnMut(Cells) -> Cells) -> bool {
        self.stamp += 1;
        if self.stamp == STAMPS {
            self.seen.fill(0);
            self.stamp = 1;
        }
        self.urges = self.urges.map(|_| self.random.below(1 << 16));
        self.line.clear();
        self.boards = 0;
        self.red_wins(board, &mut pick)
    }

    fn red_wins(&mut self, board: Board, pick: &mut impl FnMut(Cells) -> Cells) -> bool {
        let Some(choices) = board.red_choices() else { return true };
        choices != 0 && each(pick(choices)).all(|chosen| self.move_wins(Step { board, choices, chosen }, pick))
    }

    fn move_wins(&mut self, step: Step, pick: &mut impl FnMut(Cells) -> Cells) -> bool {
        let board = step.board.with_red(step.chosen);
        let slot = &mut self.seen[(board.key().wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SLOT_BITS)) as usize];
        let stamped = board.key() | self.stamp << BITS;
        if std::mem::replace(slot, stamped) == stamped {
            return true;
        }
        self.boards += 1;
        self.line.push(step);
        let mut replies = board.yellow_choices();
        while let Some(reply) = each(replies).max_by_key(|&cell| self.urges[index(cell)]) {
            replies ^= reply;
            if !self.red_wins(board.with_yellow(reply), pick) {
                return false;
            }
        }
        self.line.pop();
        true
    }
}
