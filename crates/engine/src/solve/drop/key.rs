//! Table keys, which no two positions share unless they are mirror images.

use inarow_platform::Lanes;

use super::layout::{Layout, Word};
use super::node::Node;

/// Later than this, a position and its mirror image too seldom both come up to pay for one key. No book goes further.
pub(super) const MIRROR_DISCS: u32 = 12;

/// The mover's discs, and a marker on top of each column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Key {
    pub low: u64,
    pub high: u64,
}

impl Key {
    pub fn bits(layout: &Layout<impl Word>) -> u32 {
        (layout.game.cells() + layout.game.columns()) as u32
    }

    #[inline(always)]
    pub fn of<B: Word>(layout: &Layout<B>, node: &Node<B>) -> Self {
        let is_early = node.occupied().count() <= MIRROR_DISCS;
        Self::from_words(if is_early { mirrored_key_words(layout, node) } else { key_words(layout, node) })
    }

    /// The low word stirred with the rest. With `high`, it identifies the key as well as `low` does.
    #[inline(always)]
    pub fn folded(self) -> u64 {
        self.low ^ self.high.wrapping_mul(0xbf58_476d_1ce4_e5b9)
    }

    #[inline(always)]
    pub fn from_words<B: Word>([marked, full]: [B; 2]) -> Self {
        Self { low: marked.word(0), high: if B::IS_NARROW { full.word(0) } else { marked.word(1) } }
    }
}

/// The words of each lane's key, where there are more than [`MIRROR_DISCS`].
#[inline(always)]
pub(super) fn key_words<B: Word, L: Lanes<B>>(layout: &Layout<B>, nodes: &Node<L>) -> [L; 2] {
    let (own, occupied) = stored(nodes);
    mark(layout, own, occupied)
}

/// The words of any node's key, which early in the game its mirror image shares.
#[inline(never)]
pub(super) fn mirrored_key_words<B: Word>(layout: &Layout<B>, node: &Node<B>) -> [B; 2] {
    let (mut own, mut occupied) = stored(node);
    if occupied.count() <= MIRROR_DISCS {
        (own, occupied) = (own, occupied).min((layout.mirrored(own), layout.mirrored(occupied)));
    }
    mark(layout, own, occupied)
}

/// The mover's discs and all the discs. A forced position is never stored, so it stands for the one after its only move.
#[inline(always)]
pub(super) fn stored<B, L: Lanes<B>>(node: &Node<L>) -> (L, L) {
    let choice = node.moves.rest();
    (node.own ^ node.occupied().unless(choice), node.occupied() | node.moves.unless(choice))
}

/// The discs with their markers, and the full columns if those have no spare bit for one.
#[inline(always)]
fn mark<B: Word, L: Lanes<B>>(layout: &Layout<B>, own: L, occupied: L) -> [L; 2] {
    if layout.stride as usize > layout.game.rows() {
        return [own | (((occupied << 1) | own.splat(layout.floor)) & !occupied), own.splat(B::EMPTY)];
    }
    // No stride shares a factor with 23, so folding keeps the columns apart.
    let full = occupied.within(layout.top);
    [own | layout.playable(occupied), (full | full >> 23 | full >> 46).within(!(!B::EMPTY << 23))]
}
