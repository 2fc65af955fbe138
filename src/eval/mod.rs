//! Guesses at the worth of unfinished positions.

mod teaching;

pub use teaching::Evaluation;
pub(crate) use teaching::Teaching;
