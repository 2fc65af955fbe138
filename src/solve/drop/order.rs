//! The order in which the solver tries moves. It can change how long an answer takes, but never the answer.

use super::node::{Layout, Node};
use crate::rules::{Bits, Shape};

/// How many features a move has.
pub const FEATURES: usize = 11;

/// A weight for each feature, for an even and for an odd number of empty cells.
///
/// The cell's features are its lines, whether it is in an upper row, its depth, and its distance from the centre.
/// The move's are its threats in upper rows, in lower rows, just out of reach, playable, and stacked;
/// the opponent's safe replies; and whether it comes two cells under a threat of its own.
pub type Weights = [[i32; FEATURES]; 2];

/// Fitted by `cargo run --release --example tune_order`.
pub(crate) const WEIGHTS: Weights =
    [[6, 8, -6, -4, 160, 160, 95, 0, 60, -16, 0], [10, 32, -6, -5, 160, 108, 80, -40, 60, -16, -15]];

pub(crate) struct Order {
    weights: Weights,
    /// The part of the priority that depends only on the cell.
    by_cell: [[i32; 128]; 2],
}

impl Order {
    pub fn new<S: Shape>(layout: &Layout<S>, weights: Weights) -> Self {
        let grid = layout.shape.grid();
        let mut by_cell = [[0; 128]; 2];
        for (values, weights) in by_cell.iter_mut().zip(weights) {
            for cell in grid.cells.cells() {
                let (row, column) = grid.place(cell);
                let off_centre = (2 * column + 1).abs_diff(grid.game.columns()) / 2;
                let features =
                    [grid.lines_through(cell) as usize, usize::from(layout.upper.has(cell)), row, off_centre];
                values[cell as usize] =
                    features.iter().zip(weights).map(|(&feature, weight)| feature as i32 * weight).sum();
            }
        }
        Self { weights, by_cell }
    }

    /// Higher for a move that looks likely to have a short proof.
    #[inline(always)]
    pub fn priority<S: Shape>(&self, layout: &Layout<S>, node: &Node<S::Bits>, child: &Node<S::Bits>) -> i32 {
        let disc = child.other ^ node.own;
        // A threat just above the opponent's never comes into play.
        let useful = child.other_threats & !(child.own_threats << 1);
        let playable = layout.shape.playable(child.occupied());
        let features = [
            (useful & layout.upper).count(),
            (useful & !layout.upper).count(),
            (useful & (playable << 1)).count(),
            u32::from((useful & playable).any()),
            u32::from((useful & (useful << 1)).any()),
            child.moves.count(),
            u32::from((disc & (node.own_threats >> 2)).any()),
        ];
        let parity = node.empty as usize % 2;
        let mut priority = self.by_cell[parity][disc.first() as usize % 128];
        for (feature, weight) in features.iter().zip(&self.weights[parity][FEATURES - features.len()..]) {
            priority += *feature as i32 * weight;
        }
        priority
    }
}
