//! What the patterns make certain, and the moves that are left to search.

use inarow_core::rules::Side;

use super::board::{FiveBoard, MARGIN, Point, Rows, STRIDE, point_at};
use super::shape::{Shape, threat};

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
        let (side, is_roomy) = (self.side, self.is_roomy());
        if self.count(side, threat::FIVE) > 0 {
            return Tactics::Win { first: self.first(side, threat::FIVE), plies: 1 };
        } else if self.empty_count == 0 || (!is_roomy && !self.has_move()) {
            return Tactics::Drawn;
        }
        match self.count(!side, threat::FIVE) {
            0 if !is_roomy => Tactics::Quiet,
            0 if self.count(side, threat::WINNING) > 0 => {
                Tactics::Win { first: self.first(side, threat::WINNING), plies: 3 }
            }
            0 if self.count(!side, threat::WINNING) > 0 => Tactics::Threatened,
            0 => Tactics::Quiet,
            1 if let block = self.first(!side, threat::FIVE)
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
        !self.is_renju || self.empty_count > self.count(Side::X, threat::SUSPECT) + ROOM
    }

    #[cold]
    fn has_move(&self) -> bool {
        self.points(&self.empty).any(|point| self.is_legal(point))
    }

    #[inline(always)]
    fn first(&self, side: Side, threat: Shape) -> Point {
        let mut points = self.points(self.forcing(side));
        points.find(|&point| self.threats(point, side) & threat != 0).expect("it was counted")
    }

    /// The members of a set, in reading order.
    #[inline(always)]
    pub(super) fn points(&self, rows: &Rows) -> Points {
        let mut filled = 0;
        for (index, &row) in rows.iter().enumerate() {
            filled |= u32::from(row != 0) << index;
        }
        Points { rows: *rows, filled }
    }

    /// The points that make a four, and those that spoil every winning point of the opponent's. Some may be forbidden.
    #[inline(always)]
    pub(super) fn defences(&self) -> Rows {
        let (attacker, mut defences) = (!self.side, self.empty);
        let winning = |&point: &Point| self.threats(point, attacker) & threat::WINNING != 0;
        for point in self.points(self.forcing(attacker)).filter(winning) {
            let mut spoilers = [0; STRIDE];
            let mut add = |point: Point| spoilers[point / STRIDE % STRIDE] |= 1 << (point % STRIDE);
            add(point);
            self.spoilers(point, attacker, add);
            defences.iter_mut().zip(spoilers).for_each(|(row, spoilers)| *row &= spoilers);
        }
        defences.iter_mut().zip(self.forcing(self.side)).for_each(|(row, fours)| *row |= fours);
        defences
    }

    /// The empty points within two of a stone, or three along a line. On an empty board it is the centre.
    #[inline(always)]
    pub(super) fn near_stones(&self) -> Rows {
        let (mut near, mut any) = ([0; STRIDE], 0);
        let stones = &self.occupied;
        for row in MARGIN..STRIDE - 3 {
            let square = stones[row - 2] | stones[row - 1] | stones[row] | stones[row + 1] | stones[row + 2];
            let far = stones[row - 3] | stones[row + 3];
            let sideways = square << 2 | square << 1 | square | square >> 1 | square >> 2;
            near[row] = (sideways | far | (far | stones[row]) << 3 | (far | stones[row]) >> 3) & self.empty[row];
            any |= near[row];
        }
        if any == 0 {
            let centre = point_at((self.grid.game.rows() / 2, self.grid.game.columns() / 2));
            near[centre / STRIDE] = 1 << (centre % STRIDE);
            return if self.is_empty(centre) { near } else { self.empty };
        }
        near
    }
}

pub(super) struct Points {
    rows: Rows,
    /// The rows that still have members.
    filled: u32,
}

impl Iterator for Points {
    type Item = Point;

    #[inline(always)]
    fn next(&mut self) -> Option<Point> {
        let index = (self.filled != 0).then(|| self.filled.trailing_zeros() as usize)?;
        let row = &mut self.rows[index % STRIDE];
        let column = row.trailing_zeros() as usize;
        *row &= *row - 1;
        self.filled &= !(u32::from(*row == 0) << index);
        Some(index * STRIDE + column)
    }
}
