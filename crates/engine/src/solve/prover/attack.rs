//! What the searches for one side's win share.

use inarow_core::rules::{Bits, Cell, Outcome, Outlook, Side, Threats};
use inarow_platform::{Budget, Meter};

use super::table::{NEVER, ProofTable};
use crate::search::Evaluate;

/// An attempt to prove that `attacker` wins. The guide only decides what is tried first.
pub(super) struct Attack<'a, E, C> {
    pub cpu: C,
    pub guide: &'a E,
    pub table: &'a ProofTable,
    pub meter: Meter<'a>,
    pub attacker: Side,
}

/// What the rules say of a position before any search.
pub(super) enum Tactics<B> {
    /// The attacker wins within so many plies.
    Won(u32),
    Failed,
    /// Only these moves matter. The defender's others lose within `floor` plies.
    Open {
        moves: B,
        floor: u32,
    },
}

impl<'a, E, C> Attack<'a, E, C> {
    pub fn new(cpu: C, guide: &'a E, table: &'a ProofTable, budget: &'a Budget, attacker: Side) -> Self {
        Self { cpu, guide, table, meter: budget.meter(), attacker }
    }

    /// Looks for a win within `plies`, which may be [`NEVER`] for any length.
    #[inline(always)]
    pub fn tactics<B: Threats>(&self, board: &B, plies: u32) -> Tactics<B::Bits> {
        match board.outcome() {
            Some(Outcome::Win(winner)) if winner == self.attacker => return Tactics::Won(0),
            None if plies > 0 => {}
            _ => return Tactics::Failed,
        }
        let attacking = board.side() == self.attacker;
        let outlook = board.outlook();
        let (moves, floor) = match outlook {
            Outlook::Win { .. } if !attacking => return Tactics::Failed,
            Outlook::Win { plies: needed, .. } if needed <= plies => return Tactics::Won(needed),
            Outlook::Win { .. } => return Tactics::Open { moves: board.moves(), floor: 0 },
            Outlook::Threatened { defences, .. } if attacking => (defences, 0),
            Outlook::Threatened { defences, plies: needed } if needed <= plies => (defences, needed),
            _ => (board.worthwhile_moves(), 0),
        };
        if !moves.any() {
            return if attacking { Tactics::Failed } else { Tactics::Won(floor) };
        } else if board.cannot_win_within(self.attacker, plies.min(NEVER)) {
            return Tactics::Failed;
        }
        match if outlook == Outlook::Quiet { board.win_next_turn() } else { None } {
            Some(_) if !attacking => Tactics::Failed,
            Some((_, needed)) if needed <= plies => Tactics::Won(needed),
            _ => Tactics::Open { moves, floor },
        }
    }

    /// How good a position looks for the attacker.
    #[inline(always)]
    pub fn estimate<B: Threats>(&self, board: &B) -> i32
    where
        E: Evaluate<B>,
    {
        self.guide.score(board, self.attacker)
    }
}

/// The moves less any that a symmetry of the position maps to an earlier one.
#[inline(always)]
pub(super) fn without_mirror_images<B: Threats>(board: &B, moves: B::Bits) -> B::Bits {
    /// Fuller boards are too seldom symmetric to be worth a look.
    const MOST_STONES: u32 = 4;
    if board.occupied().count() <= MOST_STONES { distinct_moves(board, moves) } else { moves }
}

fn distinct_moves<B: Threats>(board: &B, moves: B::Bits) -> B::Bits {
    let grid = board.grid();
    let mut distinct = moves;
    for symmetry in grid.game.symmetries() {
        let image = |cell: Cell| {
            let (row, column) = symmetry.apply(grid.game, grid.place(cell));
            grid.cell(row, column)
        };
        if Side::BOTH.iter().all(|&side| board.stones(side).cells().all(|cell| board.stones(side).has(image(cell)))) {
            for cell in (moves & grid.cells).cells().filter(|&cell| image(cell) < cell && moves.has(image(cell))) {
                distinct = distinct & !B::Bits::bit(cell);
            }
        }
    }
    distinct
}
