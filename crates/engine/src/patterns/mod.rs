//! The board of five in a row, under any of the three rules, as its network, its search and its solver see it.
//!
//! A stone on an empty [`Point`] would make a [`Pattern`] along each of four lines, such as an open three. The four
//! together are the point's [`Shape`]. [`FiveBoard`] keeps every point's shape up to date for both sides, and reads the
//! position's [`Tactics`] from them. The plain board in `rules` is its oracle in tests.

mod board;
mod line;
mod point;
mod shape;
mod tactics;
#[cfg(test)]
pub(crate) mod tests;

pub(crate) use board::FiveBoard;
pub(crate) use line::Pattern;
pub(crate) use point::{POINTS, Point, PointSet, STRIDE};
pub use shape::shape_count;
pub(crate) use shape::{SHAPES, Shape, Threat, patterns_of};
pub(crate) use tactics::Tactics;
