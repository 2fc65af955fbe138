//! Points and sets of points, in a square of 32 by 32 that holds any board within a margin.
//!
//! The margin lets a line be followed past the edge with no test.

use std::ops::{BitAndAssign, BitOrAssign};

pub(crate) const STRIDE: usize = 32;
pub(crate) const POINTS: usize = STRIDE * STRIDE;
pub(super) const MARGIN: usize = 5;
/// From one point to the next along a row, a column and the two diagonals.
pub(super) const STEPS: [usize; 4] = [1, STRIDE, STRIDE + 1, STRIDE - 1];

/// From a point to the farthest in its lines.
pub(super) const SPAN: usize = MARGIN * (STRIDE + 1);

/// The part of a table that has a point of the board at [`SPAN`]. Its neighbours then need no bounds checks of their own.
#[inline(always)]
pub(super) fn around<T>(table: &[T; POINTS], point: Point) -> &[T] {
    &table[point.index() - SPAN..][..=2 * SPAN]
}

#[inline(always)]
pub(super) fn around_mut<T>(table: &mut [T; POINTS], point: Point) -> &mut [T] {
    &mut table[point.index() - SPAN..][..=2 * SPAN]
}

/// A place for a stone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Point(usize);

impl Point {
    /// Stands for no move, and is far from every point of the board.
    pub const NOWHERE: Self = Self(POINTS - 1);

    #[inline(always)]
    pub fn at((row, column): (usize, usize)) -> Self {
        Self((row + MARGIN) * STRIDE + column + MARGIN)
    }

    /// Its row and column on the board.
    #[inline(always)]
    pub fn place(self) -> (usize, usize) {
        (self.row() - MARGIN, self.column() - MARGIN)
    }

    /// The point whose [`index`](Self::index) is in the low ten bits.
    #[inline(always)]
    pub fn from_index(index: usize) -> Self {
        Self(index % POINTS)
    }

    /// The remainder changes nothing, but spares a bounds check wherever this indexes an array.
    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 % POINTS
    }

    /// In the square, margin included.
    #[inline(always)]
    pub(super) fn row(self) -> usize {
        self.index() / STRIDE
    }

    #[inline(always)]
    pub(super) fn column(self) -> usize {
        self.0 % STRIDE
    }

    /// The point that is `offset` steps along a line.
    #[inline(always)]
    pub(super) fn along(self, step: usize, offset: isize) -> Self {
        Self::from_index(self.0.wrapping_add_signed(offset * step as isize))
    }

    /// The rows and the columns between two points, added up.
    pub fn taxicab_distance(self, other: Self) -> usize {
        self.row().abs_diff(other.row()) + self.column().abs_diff(other.column())
    }

    /// Whether one five could hold both points.
    #[inline(always)]
    pub fn shares_window(self, other: Self) -> bool {
        let rows = self.row().abs_diff(other.row());
        let columns = self.column().abs_diff(other.column());
        rows.max(columns) <= 4 && (rows == 0 || columns == 0 || rows == columns)
    }
}

/// A set of points, as a word for each row.
#[derive(Clone, Copy)]
pub(crate) struct PointSet {
    pub(super) rows: [u32; STRIDE],
}

impl PointSet {
    pub const EMPTY: Self = Self { rows: [0; STRIDE] };

    #[inline(always)]
    pub fn contains(&self, point: Point) -> bool {
        (self.rows[point.row()] >> point.column()) & 1 == 1
    }

    #[inline(always)]
    pub fn insert(&mut self, point: Point) {
        self.rows[point.row()] |= 1 << point.column();
    }

    /// Inserts or removes a point, with no branch.
    #[inline(always)]
    pub fn set(&mut self, point: Point, is_member: bool) {
        let row = &mut self.rows[point.row()];
        *row = *row & !(1 << point.column()) | u32::from(is_member) << point.column();
    }

    #[inline(always)]
    pub(super) fn toggle(&mut self, point: Point) {
        self.rows[point.row()] ^= 1 << point.column();
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.rows
            .as_chunks()
            .0
            .iter()
            .map(|&[low, high]| (u64::from(low) | u64::from(high) << 32).count_ones() as usize)
            .sum()
    }

    /// The members, in reading order. It holds a copy of the set, so the board may change meanwhile.
    #[inline(always)]
    pub fn points(&self) -> Points {
        let mut filled = 0;
        for (index, &row) in self.rows.iter().enumerate() {
            filled |= u32::from(row != 0) << index;
        }
        Points { rows: self.rows, filled }
    }
}

impl BitAndAssign<&Self> for PointSet {
    #[inline(always)]
    fn bitand_assign(&mut self, other: &Self) {
        for (row, other) in self.rows.iter_mut().zip(&other.rows) {
            *row &= other;
        }
    }
}

impl BitOrAssign<&Self> for PointSet {
    #[inline(always)]
    fn bitor_assign(&mut self, other: &Self) {
        for (row, other) in self.rows.iter_mut().zip(&other.rows) {
            *row |= other;
        }
    }
}

pub(crate) struct Points {
    rows: [u32; STRIDE],
    /// A bit for each row that still has members.
    filled: u32,
}

impl Iterator for Points {
    type Item = Point;

    #[inline(always)]
    fn next(&mut self) -> Option<Point> {
        if self.filled == 0 {
            return None;
        }
        let index = self.filled.trailing_zeros() as usize;
        let row = &mut self.rows[index % STRIDE];
        let column = row.trailing_zeros() as usize;
        *row &= *row - 1;
        self.filled &= !(u32::from(*row == 0) << index);
        Some(Point(index * STRIDE + column))
    }
}
