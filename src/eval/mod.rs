//! Guesses at the worth of unfinished positions.

mod outside;
mod teaching;

pub(crate) use outside::Outside;
pub use teaching::Evaluation;
pub(crate) use teaching::Teaching;
