//! What the Trinity network sees: each side's live windows, sorted by the phases of their gaps.
//!
//! The side to move fills cells of this phase now, then those two phases on, then one phase on.
//! Which of the three a window still needs says how soon it can be finished, and who can block it first.

use inarow_core::rules::fives::{fives, holding_one_and_three, window_cells};
use inarow_core::rules::trinity::{BOMBS, GRID, MYSTIC, PHASES, SABOTAGE, blasts};
use inarow_core::rules::{Bits, Board, TrinityBoard};

const PER_SIDE: usize = 29;
/// The inputs of the network.
pub const FEATURES: usize = 2 * PER_SIDE + 6;
/// The phase and the placements left each have weights of their own.
pub const CONTEXTS: usize = 6;

const TOP_ROWS: u128 = (1 << 50) - 1;
const LEFT_COLUMNS: u128 = 0b1_1111 * (GRID.cells / 0b1_1111_1111);

/// Packs the cells where windows can begin into one word. Rows 5 to 8 of horizontal ones go beside rows 0 to 3.
#[inline(always)]
const fn fold(cells: u128, step: u32) -> u64 {
    if step == 1 {
        let starts = cells & LEFT_COLUMNS;
        ((starts & TOP_ROWS) | ((starts & !TOP_ROWS) >> 45)) as u64
    } else {
        cells as u64
    }
}

/// For each direction but the antidiagonal, and each phase: the windows with that phase at offsets 0, 1 and 2.
const STARTS: [[[u64; 3]; 3]; 3] = {
    let mut starts = [[[0; 3]; 3]; 3];
    let mut index = 0;
    while index < 27 {
        let direction = index / 9;
        let phase = index / 3 % 3;
        let offset = index % 3;
        let step = [1, 10, 11][direction];
        starts[direction][phase][offset] = fold(PHASES[phase] >> (offset as u32 * step), step);
        index += 1;
    }
    starts
};

pub(crate) fn context(board: &TrinityBoard) -> usize {
    board.phase() * 2 + board.placements_left() as usize - 1
}

#[inline(always)]
pub(crate) fn features(board: &TrinityBoard) -> [i16; FEATURES] {
    let empty = board.empty();
    let near = GRID.around(board.occupied());
    let phases = [board.phase(), (board.phase() + 1) % 3, (board.phase() + 2) % 3];
    let stones = [board.stones(board.side()), board.stones(!board.side())];
    let mut counts = [0; FEATURES];

    // 1. Rows, columns and diagonals: three counts of windows for each set of phases that their gaps lie in.
    for (direction, step) in [1, 10, 11].into_iter().enumerate() {
        let gap =
            if step == 1 { [0, 1, 2, 3, 4].map(|offset| fold(empty >> offset, 1)) } else { window_cells(empty, step) };
        let mut needs = [0; 3];
        for (needs, phase) in needs.iter_mut().zip(phases) {
            let starts = STARTS[direction][phase];
            *needs = ((gap[0] | gap[3]) & starts[0]) | ((gap[1] | gap[4]) & starts[1]) | (gap[2] & starts[2]);
        }
        let needs_two = (gap[0] & gap[3]) | (gap[1] & gap[4]);
        let needs_four = gap[0] & gap[3] & gap[1] & gap[4];
        let touching = fold(fives(near, step), step);
        let fillable = empty & !if step == 11 { SABOTAGE } else { SABOTAGE | BOMBS };
        for (side, &own) in stones.iter().enumerate() {
            let live = fold(fives(own | fillable, step), step);
            let counts = &mut counts[side * PER_SIDE..];
            for set in 1..8 {
                let has = |phase: usize| if set >> phase & 1 == 1 { needs[phase] } else { !needs[phase] };
                let windows = live & has(0) & has(1) & has(2);
                counts[3 * (set - 1)] += (if set == 7 { windows & !needs_four } else { windows }).count_ones();
                counts[3 * (set - 1) + 1] += (windows & !needs_two).count_ones();
                counts[3 * (set - 1) + 2] += (windows & touching).count_ones();
            }
        }
    }

    // 2. Antidiagonals, which lie in one phase; then the stones that a bomb could reach, and all stones.
    let blasts = blasts(empty & near & BOMBS);
    for (side, &own) in stones.iter().enumerate() {
        let counts = &mut counts[side * PER_SIDE + 21..];
        let live = fives(own | (empty & !SABOTAGE), 9);
        let [four, two] = holding_one_and_three(own, 9).map(|windows| windows & live);
        for (index, phase) in phases.into_iter().enumerate() {
            counts[index] = (two & PHASES[phase]).count();
            counts[3 + index] = (four & PHASES[phase]).count();
        }
        counts[6] = (own & blasts).count();
        counts[7] = own.count() / 2;
    }

    // 3. The special cells and all the cells that each phase could play.
    for (index, phase) in phases.into_iter().enumerate() {
        counts[2 * PER_SIDE + index] = 2 * (empty & near & (BOMBS | MYSTIC) & PHASES[phase]).count();
        counts[2 * PER_SIDE + 3 + index] = (empty & near & PHASES[phase]).count() / 2;
    }
    let mut features = [0; FEATURES];
    for (feature, count) in features.iter_mut().zip(counts) {
        *feature = count.min(15) as i16;
    }
    features
}
