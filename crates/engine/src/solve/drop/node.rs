//! The solver's view of a drop position, and of all its children at once.

use inarow_core::rules::{Bits, Position};
use inarow_platform::Lanes;

use super::layout::{LANES, Layout, Word};

/// A position in which the side to move cannot win at once, or several such in lanes.
///
/// Scores are Pons's: a win that leaves `n` cells empty is worth `n / 2 + 1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Node<B> {
    pub own: B,
    pub other: B,
    /// The empty cells that would complete a line.
    pub own_threats: B,
    pub other_threats: B,
    /// The moves that do not lose at once.
    pub moves: B,
    pub empty: i32,
}

impl<B: Word> Node<B> {
    pub fn new(layout: &Layout<B>, position: &Position) -> Self {
        let mut discs = [B::EMPTY; 2];
        for (row, column) in layout.game.places() {
            if let Some(side) = position.stone(row, column) {
                let discs = &mut discs[usize::from(side != position.side_to_move())];
                *discs = *discs | B::bit(layout.cell(row, column));
            }
        }
        Self::of_discs(layout, discs)
    }

    /// From the discs of the side to move, and the other's.
    pub fn of_discs(layout: &Layout<B>, [own, other]: [B; 2]) -> Self {
        let [own_threats, other_threats] = [own, other].map(|discs| layout.threats(discs, own | other));
        let moves = layout.safe_moves(own | other, other_threats);
        let empty = (layout.cells ^ (own | other)).count() as i32;
        Self { own, other, own_threats, other_threats, moves, empty }
    }

    pub fn mirrored(&self, layout: &Layout<B>) -> Self {
        Self::of_discs(layout, [self.own, self.other].map(|discs| layout.mirrored(discs)))
    }

    /// The position after one of [`moves`](Self::moves), given as a single bit, or the positions after one in each lane.
    #[inline(always)]
    pub fn after<L: Lanes<B>>(&self, layout: &Layout<B>, disc: L) -> Node<L> {
        let occupied = disc.splat(self.occupied()) | disc;
        let threats = layout.threats(disc.splat(self.own) | disc, occupied);
        self.child(disc, threats, layout.safe_moves(occupied, threats))
    }

    #[inline(always)]
    fn child<L: Lanes<B>>(&self, disc: L, threats: L, moves: L) -> Node<L> {
        let own = disc.splat(self.other);
        let other = disc.splat(self.own) | disc;
        let own_threats = (!disc).within(self.other_threats);
        let empty = self.empty - 1;
        Node { own, other, own_threats, other_threats: threats, moves, empty }
    }

    /// A bound that settles `target` from the number of empty cells alone, given a move that does not lose at once.
    #[inline(always)]
    pub fn plain_bound(&self, target: i32) -> Option<i32> {
        if target > self.best_case() {
            Some(self.best_case())
        } else {
            (target <= self.worst_case()).then_some(self.worst_case())
        }
    }

    /// The score of winning with the next move but one.
    #[inline(always)]
    pub fn best_case(&self) -> i32 {
        (self.empty - 1) >> 1
    }

    /// The score of losing to the opponent's second move.
    #[inline(always)]
    pub fn worst_case(&self) -> i32 {
        -((self.empty - 2).max(0) >> 1)
    }
}

impl<L: Copy + std::ops::BitOr<Output = L>> Node<L> {
    #[inline(always)]
    pub fn occupied(&self) -> L {
        self.own | self.other
    }
}

/// A value for each of a node's moves.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct ByLane<B>(pub [B; LANES]);

impl<B: Word> ByLane<B> {
    pub const EMPTY: Self = Self([B::EMPTY; LANES]);
}

/// A node's children, each in a lane of its own. Nothing is known of a lane that is not open.
pub(super) struct Children<'a, B, L> {
    vector: L,
    parent: &'a Node<B>,
    pub discs: ByLane<B>,
    threats: ByLane<B>,
    pub replies: ByLane<B>,
    /// A bit for each lane that has a child.
    pub open: u64,
}

impl<'a, B: Word, L: Lanes<B>> Children<'a, B, L> {
    /// Room for the children, apart from [`make`](Self::make) so that they need not be copied.
    #[inline(always)]
    pub fn new(vector: L, parent: &'a Node<B>) -> Self {
        Self { vector, parent, discs: ByLane::EMPTY, threats: ByLane::EMPTY, replies: ByLane::EMPTY, open: 0 }
    }

    /// Makes the children, and returns whether one of them has no safe reply.
    #[inline(always)]
    pub fn make(&mut self, layout: &Layout<B>) -> bool {
        let mut left = self.parent.moves;
        let mut unanswerable = 0;
        let mut first = 0;
        self.open = (1 << left.count()) - 1;
        while left.any() {
            let mut discs = [B::EMPTY; LANES];
            for disc in &mut discs[..L::WIDTH] {
                *disc = left ^ left.rest();
                left = left.rest();
            }
            let discs = self.vector.load(&discs);
            let child = self.parent.after(layout, discs);
            discs.store(&mut self.discs.0[first..]);
            child.other_threats.store(&mut self.threats.0[first..]);
            child.moves.store(&mut self.replies.0[first..]);
            unanswerable |= child.moves.empty_lanes() << first;
            first = (first + L::WIDTH) % LANES;
        }
        unanswerable & self.open != 0
    }

    #[inline(always)]
    pub fn get(&self, lane: usize) -> Node<B> {
        self.parent.child(self.discs.0[lane], self.threats.0[lane], self.replies.0[lane])
    }

    /// Visits the children a vector at a time, each with its first lane.
    #[inline(always)]
    pub fn each_vector(&self, mut visit: impl FnMut(usize, &Node<L>)) {
        for first in (0..LANES).step_by(L::WIDTH).take_while(|first| self.open >> first != 0) {
            let discs = self.vector.load(&self.discs.0[first..]);
            let threats = self.vector.load(&self.threats.0[first..]);
            let replies = self.vector.load(&self.replies.0[first..]);
            visit(first, &self.parent.child(discs, threats, replies));
        }
    }
}

/// The lanes that have their bit set.
#[inline(always)]
pub(super) fn lanes(bits: u64) -> impl Iterator<Item = usize> {
    bits.cells().map(|lane| lane as usize % LANES)
}
