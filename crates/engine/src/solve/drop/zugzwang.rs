//! Bounds that follow from the waiting side answering every move, after Allis's rules.
//!
//! With an even number of empty cells, the waiting side can pair them all. It answers on top of the
//! mover's disc (claimeven), which gives it the `upper` rows. Columns with an odd number of empty cells
//! come in twos, and their playable cells answer each other (baseinverse). With an odd number, it can
//! do the same if it has a threat in a lower row: in that column it takes the lower rows instead.
//!
//! The mover cannot win if each line within its share holds both cells of a pair, or can only be
//! finished after one of the waiting side's lines (aftereven).

use inarow_platform::Lanes;

use super::layout::{Layout, Word};
use super::node::Node;

/// Zugzwang seldom proves a win by more than this score, so it is not tried for higher targets.
pub(super) const REACH: i32 = 3;

#[inline(always)]
pub(super) fn ceiling_within_reach<B: Word>(layout: &Layout<B>, node: &Node<B>, target: i32) -> Option<i32> {
    if target > -REACH { ceiling(layout, node, target) } else { None }
}

/// A score below `target` that the side to move cannot exceed, if the rules above give one. It is never positive.
#[inline(always)]
pub(super) fn ceiling<B: Word>(layout: &Layout<B>, node: &Node<B>, target: i32) -> Option<i32> {
    // An even number has one division, and an odd number one for the column of each threat.
    let is_even = node.empty % 2 == 0;
    for threat in if is_even { B::bit(0) } else { odd_threats(layout, node) }.cells() {
        let swapped = if is_even { B::EMPTY } else { layout.columns[layout.column(threat)] };
        if let found @ Some(_) = Division::new(layout, node, layout.upper ^ swapped).ceiling(layout, target) {
            return found;
        }
    }
    None
}

/// A bit for each lane that passes a quick test, which most fail, but none that has a [`ceiling`].
#[inline(always)]
pub(super) fn promising<B: Word, L: Lanes<B>>(layout: &Layout<B>, nodes: &Node<L>, target: i32) -> u64 {
    if nodes.empty % 2 == 1 {
        return !odd_threats(layout, nodes).empty_lanes() & ((1 << L::WIDTH) - 1);
    }
    let Division { empty, bases, share, waiting, .. } = Division::new(layout, nodes, layout.upper);
    let winning = layout.line_cells(waiting) & empty;
    let unopposed = layout.line_starts(share & !bases & !layout.above(winning));
    unopposed.empty_lanes() & if target > 0 { u64::MAX } else { !winning.empty_lanes() }
}

/// The threats that let the waiting side take over an odd number of empty cells.
#[inline(always)]
fn odd_threats<B: Word, L: Lanes<B>>(layout: &Layout<B>, node: &Node<L>) -> L {
    node.other_threats.within(!layout.upper) & !layout.playable(node.occupied())
}

/// Who gets which cells, if the waiting side takes each of its answers that is not playable now.
struct Division<B> {
    empty: B,
    /// The playable cells that answer each other.
    bases: B,
    /// Nothing is ever played above a threat that the waiting side is sure to get.
    unreachable: B,
    /// All that the mover has or may get.
    share: B,
    /// All that the waiting side has or will get.
    waiting: B,
}

impl<L> Division<L> {
    #[inline(always)]
    fn new<B: Word>(layout: &Layout<B>, node: &Node<L>, answers: B) -> Self
    where
        L: Lanes<B>,
    {
        let empty = (!node.occupied()).within(layout.cells);
        let bases = layout.playable(node.occupied()).within(answers);
        let claimed = empty.within(answers) & !bases;
        let unreachable = layout.above(node.other_threats & claimed);
        let share = node.own | (empty & !claimed & !unreachable);
        let waiting = node.other | (claimed & !unreachable);
        Self { empty, bases, unreachable, share, waiting }
    }
}

impl<B: Word> Division<B> {
    #[inline(always)]
    fn ceiling(&self, layout: &Layout<B>, target: i32) -> Option<i32> {
        let waiter_wins = layout.has_line(self.waiting);
        let ceiling = if waiter_wins { -(self.cells_left(layout) as i32 / 2 + 1) } else { 0 };
        if ceiling >= target {
            return None;
        }
        let mut unpaired = self.bases;
        let mut last_pair = B::EMPTY;
        for direction in &layout.directions {
            for start in layout.runs(self.share, direction).cells() {
                let line = layout.spread(B::bit(start), direction);
                // It comes too late if the empty cells of a waiting line all lie under it.
                if waiter_wins && layout.has_line(self.waiting & (layout.below(line) | !self.empty)) {
                    continue;
                }
                // Only one pair is remembered, which is all that most positions need.
                if last_pair.any() && line & last_pair == last_pair {
                    continue;
                }
                let free = line & unpaired;
                if !free.several() {
                    return None;
                }
                last_pair = free ^ free.without_first().without_first();
                unpaired = unpaired ^ last_pair;
            }
        }
        Some(ceiling)
    }

    /// How many cells are sure to be empty when the waiting side wins.
    #[inline(always)]
    fn cells_left(&self, layout: &Layout<B>) -> u32 {
        let mut left = self.unreachable.count();
        if left == 0 {
            // The last disc of a line leaves the cells above it empty.
            let mut low = layout.down(layout.down(layout.cells));
            while layout.has_line(self.waiting & (low | !self.empty)) {
                left += 2;
                low = layout.down(layout.down(low));
            }
        }
        left
    }
}
