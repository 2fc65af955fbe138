//! A board as a network's input: rows by columns by planes, each 0 or 1.

use inarow_core::rules::{Bits, Board, Game, Position, Side, Special, with_board};

const SPECIALS: [Special; 3] = [Special::Mystic, Special::Bomb, Special::Sabotage];

/// The viewer's stones and the other's. A game with phases adds the cells of this phase, all ones while two placements
/// are left, and each kind of special cell.
pub fn plane_count(game: Game) -> usize {
    if game.has_phases() { 4 + SPECIALS.len() } else { 2 }
}

/// Draws any position on planes that are all zeros.
pub fn draw(position: &Position, viewer: Side, planes: &mut [u8]) {
    if position.game().has_phases() {
        draw_each_cell(position, viewer, planes);
    } else {
        with_board!(position, board => draw_stones(board, viewer, planes));
    }
}

fn draw_stones(board: &impl Board, viewer: Side, planes: &mut [u8]) {
    let grid = board.grid();
    for (plane, side) in [viewer, !viewer].into_iter().enumerate() {
        for cell in board.stones(side).cells() {
            planes[2 * grid.game.index_of(grid.place(cell)) + plane] = 1;
        }
    }
}

fn draw_each_cell(position: &Position, viewer: Side, planes: &mut [u8]) {
    let game = position.game();
    for ((row, column), cell) in game.places().zip(planes.chunks_exact_mut(plane_count(game))) {
        let stone = position.stone(row, column);
        let special = position.special(row, column);
        let turn = [game.phase_of(row, column) == position.phase(), position.placements_left() == 2];
        let facts = [viewer, !viewer].map(|side| stone == Some(side)).into_iter().chain(turn);
        for (slot, fact) in cell.iter_mut().zip(facts.chain(SPECIALS.map(|kind| special == Some(kind)))) {
            *slot = fact.into();
        }
    }
}

/// Copies the two planes of `x`'s view, as one side sees them.
#[inline]
pub(super) fn copy(stones: &[[u8; 2]], viewer: Side, planes: &mut [u8]) {
    // A rotation swaps the planes with no branch.
    let swap = 8 * viewer as u32;
    for (cell, &stone) in planes.as_chunks_mut().0.iter_mut().zip(stones) {
        *cell = u16::from_le_bytes(stone).rotate_left(swap).to_le_bytes();
    }
}
