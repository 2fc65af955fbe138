//! Bounds that follow from the waiting side answering every move, after Allis's rules.
//!
//! With an even number of empty cells, the waiting side can pair them all. It answers on top of the
//! mover's disc (claimeven), which gives it the `upper` rows. Columns with an odd number of empty cells
//! come in twos, and their playable cells answer each other (baseinverse). With an odd number, it can
//! do the same if it has a threat in a lower row: in that column it takes the lower rows instead.
//!
//! The mover cannot win if each line within its share holds both cells of a pair, or can only be
//! finished after one of the waiting side's lines (aftereven).

use super::node::{Layout, Node};
use crate::rules::{Bits, Cell, Grid, Shape};

/// A score that the side to move cannot exceed, if the rules above give one. It is never positive.
#[inline(always)]
pub(super) fn ceiling<S: Shape>(layout: &Layout<S>, node: &Node<S::Bits>) -> Option<i32> {
    if node.empty % 2 == 0 {
        return follow_up(layout, node, layout.upper);
    }
    for threat in (node.other_threats & !layout.upper & !layout.shape.playable(node.occupied())).cells() {
        if let found @ Some(_) = follow_up(layout, node, layout.upper ^ layout.column_of(threat)) {
            return found;
        }
    }
    None
}

/// The bound if the waiting side takes each cell of `answers` that is not playable now.
#[inline(always)]
fn follow_up<S: Shape>(layout: &Layout<S>, node: &Node<S::Bits>, answers: S::Bits) -> Option<i32> {
    let grid = layout.shape.grid();
    let empty = grid.cells & !node.occupied();
    let bases = layout.shape.playable(node.occupied()) & answers;
    let claimed = empty & answers & !bases;

    // Nothing is ever played above a threat that the waiting side is sure to get.
    let mut unreachable = S::Bits::EMPTY;
    for threat in (node.other_threats & claimed).cells() {
        unreachable = unreachable | layout.above(threat);
    }
    let share = node.own | (empty & !claimed & !unreachable);
    let waiting = node.other | (claimed & !unreachable);
    let mut unpaired = bases;
    let mut pairs = S::Bits::EMPTY;
    let waiter_wins = grid.has_line(waiting);

    for step in grid.steps() {
        for start in Grid::runs(share, step, grid.k()).cells() {
            let line = line_at(&grid, start, step);
            if waiter_wins && comes_too_late(layout, line, waiting, empty) {
                continue;
            }
            // Only the first pair is remembered, which is all that most positions need.
            if pairs.any() && line & pairs == pairs {
                continue;
            }
            let free = line & unpaired;
            if !free.several() {
                return None;
            }
            let pair = free ^ free.without_first().without_first();
            unpaired = unpaired ^ pair;
            pairs = pair;
        }
    }
    Some(if waiter_wins { -(unreachable.count() as i32 / 2 + 1) } else { 0 })
}

#[inline(always)]
fn line_at<B: Bits>(grid: &Grid<B>, start: Cell, step: u32) -> B {
    grid.spread(B::bit(start), step)
}

/// Whether the waiting side has a line whose empty cells all lie under cells of the mover's `line`.
#[inline(always)]
fn comes_too_late<S: Shape>(layout: &Layout<S>, line: S::Bits, waiting: S::Bits, empty: S::Bits) -> bool {
    let grid = layout.shape.grid();
    let mut under = (line >> 1) & empty;
    for _ in 2..grid.game.rows() {
        under = under | ((under >> 1) & empty);
    }
    grid.has_line(waiting & (under | !empty))
}
