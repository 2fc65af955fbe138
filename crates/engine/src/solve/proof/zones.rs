//! What the searches with relevance zones share: proving a node from its children, and reusing what is proved.
//!
//! The zones are the checker's own, so whatever these searches accept, it accepts.

use std::collections::HashMap;

use inarow_core::rules::{Bits, Game, Position, Side};
use inarow_proof::zone::{Lemma, Point, Points, Stones, Zone, set_of};

use super::strategy::{Strategy, Tree};

/// With more stones of the player's than this, a position's mirror image seldom comes up.
const MOST_MIRRORED_STONES: u32 = 4;
/// A lemma's room in the map, and in its allocator.
const OVERHEAD_BYTES: usize = 100;

/// A strategy that holds.
#[derive(Clone)]
pub(in crate::solve) struct Proved {
    pub tree: Tree,
    pub zone: Zone,
    /// No line of it is longer.
    pub plies: u32,
    /// Its move, or the reply that lasts longest. A game that is over has neither.
    pub first: Option<Point>,
}

impl Proved {
    pub fn finished(stones: &Stones) -> Self {
        Self { tree: Tree::END, zone: stones.finished(), plies: 0, first: None }
    }

    /// The points are given pair by pair.
    pub fn paired(stones: &Stones, points: &[Point], strategy: &mut Strategy) -> Self {
        let zone = stones.unloaded(set_of(points.iter().copied()));
        Self { tree: strategy.pairing(points), zone, plies: stones.empty().count(), first: None }
    }

    /// The strategy that plays a point and goes on with this one.
    pub fn after_move(mut self, point: Point, strategy: &mut Strategy) -> Self {
        self.zone.points = self.zone.points | Points::bit(point);
        Self { tree: strategy.own_move(point, self.tree), zone: self.zone, plies: self.plies + 1, first: Some(point) }
    }
}

/// The opponent's turn, while its replies are being answered.
pub(in crate::solve) struct Replies<'a> {
    stones: &'a Stones<'a>,
    pub unanswered: Points,
    branches: Vec<(Point, Tree)>,
    proved: Proved,
}

impl<'a> Replies<'a> {
    pub fn new(stones: &'a Stones<'a>) -> Self {
        let proved = Proved { tree: Tree::END, zone: stones.unloaded(Points::EMPTY), plies: 0, first: None };
        Self { stones, unanswered: stones.empty(), branches: Vec::new(), proved }
    }

    /// Answers a reply or a pass, and with it every reply that is harmless to the same strategy.
    pub fn answer(&mut self, reply: Point, branch: &Proved) {
        let windows = self.stones.windows;
        let is_pass = reply == windows.pass();
        self.unanswered = self.unanswered & !Points::bit(reply);
        let spared = self.unanswered & branch.zone.harmless(windows);
        if is_pass && !spared.any() {
            return;
        }
        self.unanswered = self.unanswered & !spared;
        self.proved.zone.add_branch(windows, &branch.zone, spared);
        self.branches.push((reply, branch.tree));
        if !is_pass && (self.proved.first.is_none() || branch.plies >= self.proved.plies) {
            self.proved.first = Some(reply);
        }
        self.proved.plies = self.proved.plies.max(branch.plies + 1);
    }

    pub fn finish(self, strategy: &mut Strategy) -> Proved {
        debug_assert!(!self.unanswered.any());
        Proved { tree: strategy.replies(&self.branches), ..self.proved }
    }
}

struct Known {
    lemma: Lemma,
    tree: Tree,
    plies: u32,
    first: Point,
    /// It is the image under this symmetry, if that is not 0, of the one that stands so many places before it.
    symmetry: usize,
}

/// One side's strategies for its own turn, by the stones that it had. When they fill their memory, all are forgotten.
pub(in crate::solve) struct Lemmas {
    game: Game,
    player: Side,
    known: Vec<Known>,
    by_stones: HashMap<Points, Vec<u32>>,
    most_bytes: u64,
}

impl Lemmas {
    pub fn new(game: Game, player: Side, most_bytes: u64) -> Self {
        Self { game, player, known: Vec::new(), by_stones: HashMap::new(), most_bytes }
    }

    pub fn keep(&mut self, stones: &Stones, proved: &Proved) {
        let windows = stones.windows;
        // A vector may be half empty.
        let bytes_each = 2 * size_of::<Known>() + windows.points().len() + OVERHEAD_BYTES;
        if (self.known.len() * bytes_each) as u64 > self.most_bytes {
            *self = Self::new(self.game, self.player, self.most_bytes);
        }
        let lemma = stones.lemma(proved.zone.clone());
        let first = proved.first.expect("the player has a move");
        let images = if stones.own.count() <= MOST_MIRRORED_STONES { self.game.symmetries().count() } else { 0 };
        for symmetry in 0..=images {
            let lemma = if symmetry == 0 { lemma.clone() } else { lemma.mapped(windows, symmetry) };
            let first = windows.mapped(first, symmetry);
            self.by_stones.entry(lemma.own).or_default().push(self.known.len() as u32);
            self.known.push(Known { lemma, tree: proved.tree, plies: proved.plies, first, symmetry });
        }
    }

    fn with_stones(&self, own: &Points) -> impl DoubleEndedIterator<Item = (usize, &Known)> {
        self.by_stones.get(own).into_iter().flatten().map(|&index| (index as usize, &self.known[index as usize]))
    }

    /// Of the strategies that were proved with the stones `own`, the one with the smallest zone that holds here.
    pub fn find(&self, stones: &Stones, own: &Points, strategy: &mut Strategy) -> Option<Proved> {
        let holding = self.with_stones(own).filter_map(|(index, known)| Some((index, stones.apply(&known.lemma)?)));
        let (index, zone) = holding.min_by_key(|(_, zone)| zone.points.count())?;
        let known = &self.known[index];
        let original = &self.known[index - known.symmetry].lemma;
        let proved_in = || position_of(self.game, self.player, original.own, original.other);
        let tree = strategy.lemma(known.tree, known.symmetry, proved_in);
        Some(Proved { tree, zone, plies: known.plies, first: Some(known.first) })
    }

    /// The moves that have worked with these stones, the latest first.
    pub fn moves(&self, own: &Points) -> impl Iterator<Item = Point> {
        self.with_stones(own).rev().map(|(_, known)| known.first)
    }
}

/// The position in which the player is to move.
pub(in crate::solve) fn position_of(game: Game, player: Side, own: Points, other: Points) -> Position {
    let mut stones = vec![None; game.cells()];
    own.cells().for_each(|point| stones[point as usize] = Some(player));
    other.cells().for_each(|point| stones[point as usize] = Some(!player));
    Position::from_stones(game, &stones, player, 0, 1).expect("a search reached it")
}
