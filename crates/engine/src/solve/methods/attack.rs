//! One side's attack on a plain board: what the rules make certain, and how promising the rest looks.

use std::marker::PhantomData;

use inarow_core::rules::{Bits, Cell, Outcome, Outlook, Side, Threats};

use super::bounded::{Tactics, Tree};
use super::table::{Entry, NO_MOVE, ProofTable, Slot};
use crate::eval::Evaluate;
use crate::score::WIN;
use crate::solve::knowledge::NEVER;

/// With fewer plies to go, trying the moves as they come is cheaper than judging them.
const ORDERING_PLIES: u32 = 4;

/// An attempt to prove that `attacker` wins. The guide only decides what is tried first.
pub(super) struct Attack<'a, B, E> {
    guide: &'a E,
    pub attacker: Side,
    board: PhantomData<B>,
}

impl<'a, B: Threats, E: Evaluate<B>> Attack<'a, B, E> {
    pub fn new(guide: &'a E, attacker: Side) -> Self {
        Self { guide, attacker, board: PhantomData }
    }

    /// How good a position looks for the attacker, in points.
    #[inline(always)]
    pub fn estimate(&self, board: &B) -> i32 {
        self.guide.score(board, self.attacker)
    }

    /// How good a move looks for the attacker.
    #[inline(always)]
    fn promise(&self, board: &B, cell: Cell, plies: u32) -> i32 {
        let child = board.play(cell);
        match tactics(&child, self.attacker, plies - 1) {
            Tactics::Won(_) => WIN,
            Tactics::Failed => -WIN,
            Tactics::Open { .. } => self.estimate(&child),
        }
    }
}

impl<B: Threats, E: Evaluate<B>> Tree for Attack<'_, B, E> {
    type Node = B;
    type Moves = B::Bits;
    type Stones = B::Bits;

    #[inline(always)]
    fn is_attacking(&self, board: &B) -> bool {
        board.side() == self.attacker
    }

    #[inline(always)]
    fn tactics(&self, board: &B, plies: u32) -> Tactics<B::Bits> {
        tactics(board, self.attacker, plies)
    }

    #[inline(always)]
    fn slot<'t>(&self, table: &'t ProofTable, board: &B, _: u32) -> Option<Slot<'t, B::Bits>> {
        Some(table.slot(board, self.attacker))
    }

    #[inline(always)]
    fn note_failure(&self, entry: &mut Entry, board: &B, plies: u32) {
        let reaches_the_end = !B::CYCLIC && plies >= board.empty().count();
        entry.safe_for = if reaches_the_end { NEVER } else { plies };
    }

    #[inline(always)]
    fn take_first(&self, board: &B, moves: &mut B::Bits, stored: Cell, _: u32) -> Option<Cell> {
        *moves = without_mirror_images(board, *moves);
        if stored == NO_MOVE || !moves.has(stored) {
            return None;
        }
        *moves = *moves ^ B::Bits::bit(stored);
        Some(stored)
    }

    #[inline(always)]
    fn order(&mut self, board: &B, moves: &B::Bits, plies: u32, stack: &mut Vec<(i32, Cell)>) {
        let sign = if self.is_attacking(board) { 1 } else { -1 };
        for cell in moves.cells() {
            let promise = if plies < ORDERING_PLIES { 0 } else { self.promise(board, cell, plies) };
            stack.push((sign * promise, cell));
        }
    }

    #[inline(always)]
    fn make(&mut self, board: &B, cell: Cell) -> B {
        board.play(cell)
    }
}

/// What the rules say of a win within `plies`, which may be [`NEVER`] for any length.
#[inline(always)]
pub(super) fn tactics<B: Threats>(board: &B, attacker: Side, plies: u32) -> Tactics<B::Bits> {
    match board.outcome() {
        Some(Outcome::Win(winner)) if winner == attacker => return Tactics::Won(0),
        None if plies > 0 => {}
        _ => return Tactics::Failed,
    }
    let is_attacking = board.side() == attacker;
    let outlook = board.outlook();
    let (moves, floor) = match outlook {
        Outlook::Win { .. } if !is_attacking => return Tactics::Failed,
        Outlook::Win { plies: needed, .. } if needed <= plies => return Tactics::Won(needed),
        Outlook::Win { .. } => return Tactics::Open { moves: board.moves(), floor: 0 },
        Outlook::Threatened { defences, .. } if is_attacking => (defences, 0),
        Outlook::Threatened { defences, plies: needed } if needed <= plies => (defences, needed),
        _ => (board.worthwhile_moves(), 0),
    };
    if !moves.any() {
        return if is_attacking { Tactics::Failed } else { Tactics::Won(floor) };
    }
    if board.cannot_win_within(attacker, plies.min(NEVER)) {
        return Tactics::Failed;
    }
    let next_turn = if outlook == Outlook::Quiet { board.win_next_turn() } else { None };
    match next_turn {
        Some(_) if !is_attacking => Tactics::Failed,
        Some((_, needed)) if needed <= plies => Tactics::Won(needed),
        _ => Tactics::Open { moves, floor },
    }
}

/// The moves less any that a symmetry of the position maps to an earlier one.
#[inline(always)]
pub(super) fn without_mirror_images<B: Threats>(board: &B, moves: B::Bits) -> B::Bits {
    /// Fuller boards are too seldom symmetric to be worth a look.
    const MOST_STONES: u32 = 4;
    if board.occupied().count() <= MOST_STONES { earliest_images(board, moves) } else { moves }
}

fn earliest_images<B: Threats>(board: &B, moves: B::Bits) -> B::Bits {
    let grid = board.grid();
    let mut earliest = moves;
    for symmetry in grid.game.symmetries() {
        let image = |cell: Cell| {
            let (row, column) = symmetry.apply(grid.game, grid.place(cell));
            grid.cell(row, column)
        };
        let is_symmetric = |stones: B::Bits| stones.cells().all(|cell| stones.has(image(cell)));
        if Side::BOTH.iter().all(|&side| is_symmetric(board.stones(side))) {
            for cell in (moves & grid.cells).cells().filter(|&cell| image(cell) < cell && moves.has(image(cell))) {
                earliest = earliest & !B::Bits::bit(cell);
            }
        }
    }
    earliest
}
