//! What the network sees of a claim: rows of its weights, some to be added to an empty cell and some to the whole.
//!
//! Only the empty cells and the lines that can still be made count, and rows are counted from the top. So nothing
//! depends on the size of the board, and a mirror image looks the same.

use std::ops::Range;

use super::Claim;
use crate::solve::drop::layout::{LANES, Layout, Word};

pub const MOST_EMPTY: usize = 64;
/// Three for each cell, and one for each side and each line through it but the upright ones.
const MOST_TERMS: usize = MOST_EMPTY * (3 + 2 * 3 * 4);

/// A table of rows, with the number of values that each of its indices has.
struct Table<const N: usize> {
    first: usize,
    sizes: [usize; N],
}

impl<const N: usize> Table<N> {
    const fn end(&self) -> usize {
        let mut rows = 1;
        let mut index = 0;
        while index < N {
            rows *= self.sizes[index];
            index += 1;
        }
        self.first + rows
    }

    /// An index that is too large counts as the last.
    #[inline(always)]
    const fn row(&self, indices: [usize; N]) -> u16 {
        let mut row = 0;
        let mut at = 0;
        while at < N {
            row = row * self.sizes[at] + if indices[at] < self.sizes[at] { indices[at] } else { self.sizes[at] - 1 };
            at += 1;
        }
        (self.first + row) as u16
    }
}

// "Parity" is that of the empty cells, which says whom zugzwang favours. "Spare" cells are those that a win must leave empty.
/// For a cell of a line: parity, whose line, whether the cell is in an upper row, the line's shape, and its distance.
const LINES: Table<5> = Table { first: 0, sizes: [2, 2, 2, 10, 16] };
/// Parity, who is to win, whether the cells above are enough to spare, whether it is in an upper row, and the cells below.
const CELLS: Table<5> = Table { first: LINES.end(), sizes: [2, 2, 3, 2, 5] };
/// Parity, who is to win, and the cells above less those to spare.
const SLACK: Table<3> = Table { first: CELLS.end(), sizes: [2, 2, 10] };
/// For a playable cell: parity, whether it is in an upper row, whose discs lie under it, how many, and whether there is
/// room to make them four.
const STACKS: Table<5> = Table { first: SLACK.end(), sizes: [2, 2, 2, 3, 2] };
/// The rest are for the whole. Parity, and the target.
const TARGETS: Table<2> = Table { first: STACKS.end(), sizes: [2, 16] };
/// Who is to win, and in how many moves.
const HORIZONS: Table<2> = Table { first: TARGETS.end(), sizes: [2, 32] };
/// Which of three counts, and the count: columns with room, columns with odd room, and safe moves.
const COUNTS: Table<2> = Table { first: HORIZONS.end(), sizes: [3, LANES + 1] };
/// The rows for the lines come first.
pub const LINE_ROWS: usize = LINES.end();
pub const INPUT_ROWS: usize = COUNTS.end();

// A line's code is the sum of those of its empty cells, from which its counts and its distance can be read back.
const LOWER_CELL: usize = 1;
const UPPER_CELL: usize = 5;
const A_STEP: usize = 25;
/// The distance of a cell that has so many empty ones below it. Being playable counts most.
const STEPS: [usize; 4] = [0, 3, 4, 5];
const CODES: usize = A_STEP * (4 * STEPS[3] + 1);

/// For a level line and for a diagonal, and for each code: the row for a lower and an upper cell, at parity 0 and for the mover.
static LINE_ROWS_BY_CODE: [[[u16; 2]; CODES]; 2] = {
    let mut rows = [[[0; 2]; CODES]; 2];
    let mut entry = 0;
    while entry < 4 * CODES {
        let code = entry / 4;
        let is_diagonal = entry / 2 % 2;
        let is_upper = entry % 2;
        let counts = [code % UPPER_CELL, code % A_STEP / UPPER_CELL];
        let alike = counts[is_upper].saturating_sub(1);
        let shape = if is_diagonal == 1 { 4 + 3 * alike + counts[1 - is_upper] } else { alike };
        let steps = code / A_STEP;
        let distance = if steps <= 12 { steps.saturating_sub(2) } else { 11 + (steps - 13) / 2 };
        rows[is_diagonal][code][is_upper] = LINES.row([0, 0, is_upper, shape, distance]);
        entry += 1;
    }
    rows
};

/// A row to be added to an empty cell. Those are numbered column by column from the bottom.
#[derive(Clone, Copy, Default)]
pub struct Term {
    pub row: u16,
    pub cell: u16,
}

pub struct Inputs {
    /// With room for one that is written and not counted.
    terms: [Term; MOST_TERMS + 1],
    term_count: usize,
    /// The empty cells of each column that has any.
    pub columns: Vec<Range<usize>>,
    /// The rows for the whole.
    pub globals: [u16; 5],
}

impl Default for Inputs {
    fn default() -> Self {
        Self { terms: [Term::default(); _], term_count: 0, columns: Vec::with_capacity(LANES), globals: [0; _] }
    }
}

/// An empty cell's number and its code. A disc has neither.
#[derive(Clone, Copy, Default)]
struct Coded {
    number: u8,
    code: u8,
}

impl Inputs {
    #[inline(always)]
    pub fn terms(&self) -> &[Term] {
        &self.terms[..self.term_count]
    }

    #[inline(always)]
    pub(in crate::solve::drop) fn describe<B: Word>(&mut self, layout: &Layout<B>, claim: &Claim<B>) {
        let Claim { node, target } = claim;
        let parity = node.empty as usize % 2;
        let winner = usize::from(*target <= 0);
        let spare = (2 * target - 1).unsigned_abs() as usize - 1;
        let mut coded = [Coded::default(); 128];
        let mut count = 0;
        let mut add = |row: u16, cell: usize, is_wanted: bool| {
            self.terms[count] = Term { row, cell: cell as u16 };
            count += usize::from(is_wanted);
        };

        self.columns.clear();
        let mut number = 0;
        for playable in layout.playable(node.occupied()).cells() {
            let room = layout.row(playable) + 1;
            let height = layout.game.rows() - room;
            if height > 0 {
                let is_opponents = node.other.has(playable - 1);
                let discs = if is_opponents { node.other } else { node.own };
                let stacked = (1..=height.min(3)).take_while(|&down| discs.has(playable - down as u32)).count();
                let has_room = usize::from(room + stacked >= 4);
                add(STACKS.row([parity, room % 2, is_opponents.into(), stacked - 1, has_room]), number, true);
            }
            self.columns.push(number..number + room);
            for below in 0..room {
                let above = room - 1 - below;
                let is_upper = 1 - above % 2;
                let timing = if spare == 0 { 0 } else { 1 + usize::from(above < spare) };
                add(CELLS.row([parity, winner, timing, is_upper, below]), number, true);
                add(SLACK.row([parity, winner, (above + 4).saturating_sub(spare)]), number, true);
                let code = [LOWER_CELL, UPPER_CELL][is_upper] + A_STEP * STEPS[below.min(3)];
                coded[(playable as usize + below) % 128] = Coded { number: number as u8, code: code as u8 };
                number += 1;
            }
        }

        for (side, blockers) in [node.other, node.own].into_iter().enumerate() {
            let first_row = LINES.row([parity, side, 0, 0, 0]);
            for (direction, is_diagonal) in layout.directions[1..].iter().zip([0, 1, 1]) {
                for start in layout.runs(!blockers, direction).cells() {
                    let cells = [0, 1, 2, 3].map(|at| coded[(start + at * direction.step(1)) as usize % 128]);
                    let code: usize = cells.iter().map(|cell| usize::from(cell.code)).sum();
                    let rows = LINE_ROWS_BY_CODE[is_diagonal][code];
                    for (at, cell) in cells.into_iter().enumerate() {
                        let is_upper = usize::from(layout.upper.has(start)) ^ (at & is_diagonal);
                        add(first_row + rows[is_upper], cell.number.into(), cell.code != 0);
                    }
                }
            }
        }
        self.term_count = count;

        let odd_columns = self.columns.iter().filter(|column| column.len() % 2 == 1).count();
        self.globals = [
            TARGETS.row([parity, (target + 7).max(0) as usize]),
            HORIZONS.row([winner, (node.empty as usize).saturating_sub(spare) / 2]),
            COUNTS.row([0, self.columns.len()]),
            COUNTS.row([1, odd_columns]),
            COUNTS.row([2, node.moves.count() as usize]),
        ];
    }
}
