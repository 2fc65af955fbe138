//! The order in which the solver tries moves. It can change how long an answer takes, but never the answer.
//!
//! Choosing alike in like positions matters as much as choosing well, since that is what makes lines transpose.

use std::ops::RangeInclusive;

use inarow_platform::Lanes;

use super::layout::{Layout, Word};
use super::node::Node;

const CELL_FEATURES: usize = 4;
/// How many features a move has.
pub const FEATURES: usize = CELL_FEATURES + 7;

/// These targets are settled by zugzwang at the end of the game.
pub(super) const NEAR_DRAW: RangeInclusive<i32> = -1..=2;

/// A weight for each feature, in each of six orders: for a target near a draw, above that and below it, each with an
/// even and an odd number of empty cells.
///
/// The cell's features are its lines, whether it is in an upper row, its depth, and its distance from the centre.
/// The move's are its threats in upper rows, in lower rows, just out of reach, playable, and stacked;
/// the opponent's safe replies; and whether it comes two cells under a threat of its own.
pub type Weights = [[i32; FEATURES]; ORDERS];
const ORDERS: usize = 6;

/// Fitted by `cargo run --release --example tune_order`.
pub const WEIGHTS: Weights = [
    [6, 8, -6, -4, 160, 160, 95, 0, 60, -16, 0],
    [10, 32, -6, -5, 160, 108, 80, -40, 60, -16, -15],
    [1, 28, -13, -6, 107, 49, 111, -38, 161, -19, 42],
    [5, 44, -10, -3, 92, 92, 116, -68, 102, -19, -29],
    [11, 18, -14, -20, 148, 146, 164, 84, 41, -10, -10],
    [11, 44, -14, -13, 87, 63, 89, -18, 33, -26, 20],
];

pub(super) struct Orders([Order; ORDERS]);

pub(super) struct Order {
    weights: [i32; FEATURES],
    /// The part of the priority that depends only on the cell.
    by_cell: [i16; 128],
}

impl Orders {
    pub fn new<B: Word>(layout: &Layout<B>, weights: Weights) -> Self {
        let [mut lines, mut upper, mut depth, mut off_centre] = [[0; 128]; CELL_FEATURES];
        for line in layout.lines() {
            line.cells().for_each(|cell| lines[cell as usize] += 1);
        }
        for cell in layout.cells.cells() {
            upper[cell as usize] = layout.upper.has(cell).into();
            depth[cell as usize] = layout.row(cell) as i16;
            off_centre[cell as usize] = (2 * layout.column(cell) + 1).abs_diff(layout.game.columns()) as i16 / 2;
        }
        Self(weights.map(|weights| {
            let mut by_cell = [0; 128];
            for (values, weight) in [&lines, &upper, &depth, &off_centre].into_iter().zip(weights) {
                by_cell.iter_mut().zip(values).for_each(|(sum, value)| *sum += value * weight as i16);
            }
            Order { weights, by_cell }
        }))
    }

    #[inline(always)]
    pub fn of<B>(&self, node: &Node<B>, target: i32) -> &Order {
        let aim = usize::from(target > *NEAR_DRAW.end()) + 2 * usize::from(target < *NEAR_DRAW.start());
        &self.0[2 * aim + node.empty as usize % 2]
    }
}

impl Order {
    /// Higher for a disc that looks likely to have a short proof, given its [`merit`](Self::merit).
    #[inline(always)]
    pub fn priority<B: Word>(&self, disc: B, merit: B) -> i32 {
        i32::from(self.by_cell[disc.first() as usize % 128]) + merit.word(0) as i32
    }

    /// The part of each child's priority that depends on more than its cell.
    #[inline(always)]
    pub fn merit<B: Word, L: Lanes<B>>(&self, layout: &Layout<B>, node: &Node<B>, children: &Node<L>) -> L {
        // A threat just above the opponent's never comes into play.
        let useful = children.other_threats & !layout.up(children.own_threats);
        let playable = layout.playable(children.occupied());
        let features = [
            useful.within(layout.upper),
            useful.within(!layout.upper),
            useful & layout.up(playable),
            useful & playable,
            useful & layout.up(useful),
            children.moves,
            children.other.within(layout.down(layout.down(node.own_threats)) & !node.own),
        ];
        let mut merit = useful.splat(B::EMPTY);
        for (&cells, &weight) in features.iter().zip(&self.weights[CELL_FEATURES..]) {
            merit = merit.add_each(cells, weight);
        }
        merit
    }
}
