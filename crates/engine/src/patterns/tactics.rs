//! What the patterns make certain, and the moves that are left to search.

use inarow_core::rules::Side;

use super::board::FiveBoard;
use super::point::{MARGIN, Point, PointSet, STRIDE};
use super::shape::Threat;

/// A stone changes this many points at most, so with more allowed ones than that Black will still have a move after its next.
const ROOM: u32 = 44;

/// The immediate tactics of a position with no five. Each is as sure as the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tactics {
    /// The side to move wins within so many plies.
    Win {
        first: Point,
        plies: u32,
    },
    /// It loses on the next ply but one, whatever it plays.
    Lost,
    /// It has no move.
    Drawn,
    /// It must block a five here.
    Forced(Point),
    /// Any move but its [`defences`](FiveBoard::defences) loses within four plies.
    Threatened,
    Quiet,
}

impl FiveBoard {
    #[inline(always)]
    pub fn tactics(&self) -> Tactics {
        let side = self.side();
        let is_roomy = self.is_roomy();
        if self.count(side, Threat::Five) > 0 {
            return Tactics::Win { first: self.first(side, Threat::Five), plies: 1 };
        }
        if self.empty_count == 0 || (!is_roomy && !self.has_move()) {
            return Tactics::Drawn;
        }
        match self.count(!side, Threat::Five) {
            0 if !is_roomy => Tactics::Quiet,
            0 if self.count(side, Threat::Winning) > 0 => {
                Tactics::Win { first: self.first(side, Threat::Winning), plies: 3 }
            }
            0 if self.count(!side, Threat::Winning) > 0 => Tactics::Threatened,
            0 => Tactics::Quiet,
            1 if let block = self.first(!side, Threat::Five)
                && self.is_legal(block) =>
            {
                Tactics::Forced(block)
            }
            _ => Tactics::Lost,
        }
    }

    /// Whether no threat can end in the draw of a Black with no allowed point.
    #[inline(always)]
    fn is_roomy(&self) -> bool {
        !self.is_renju || self.empty_count > self.count(Side::X, Threat::Suspect) + ROOM
    }

    #[cold]
    fn has_move(&self) -> bool {
        self.empty.points().any(|point| self.is_legal(point))
    }

    #[inline(always)]
    fn first(&self, side: Side, threat: Threat) -> Point {
        self.forcing(side).points().find(|&point| self.shape(point, side).makes(threat)).expect("it was counted")
    }

    /// The points that make a four, and those that spoil every winning point of the opponent's. Some may be forbidden.
    #[inline(always)]
    pub fn defences(&self) -> PointSet {
        let attacker = !self.side();
        let mut defences = self.empty;
        for point in self.forcing(attacker).points() {
            if self.shape(point, attacker).makes(Threat::Winning) {
                defences &= &self.spoilers(point, attacker);
            }
        }
        defences |= self.forcing(self.side());
        defences
    }

    /// The empty points within two of a stone, or three along a line. On an empty board it is the centre.
    #[inline(always)]
    pub fn near_stones(&self) -> PointSet {
        let stones = &self.occupied.rows;
        let mut near = PointSet::EMPTY;
        let mut any = 0;
        for row in MARGIN..STRIDE - 3 {
            let within_two = stones[row - 2] | stones[row - 1] | stones[row] | stones[row + 1] | stones[row + 2];
            let square = within_two << 2 | within_two << 1 | within_two | within_two >> 1 | within_two >> 2;
            let three_away = stones[row - 3] | stones[row + 3];
            let star = three_away | (three_away | stones[row]) << 3 | (three_away | stones[row]) >> 3;
            near.rows[row] = (square | star) & self.empty.rows[row];
            any |= near.rows[row];
        }
        if any != 0 {
            return near;
        }
        if !self.empty.contains(self.centre()) {
            return self.empty;
        }
        near.insert(self.centre());
        near
    }
}
