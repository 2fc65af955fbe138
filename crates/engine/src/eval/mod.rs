//! Guesses at the worth of unfinished positions, and at which moves are best.

pub(crate) mod five;
mod outside;
mod state;
mod teaching;
pub(crate) mod trinity;
mod window_counts;

pub use five::weights::Weights;
pub(crate) use outside::Outside;
pub(crate) use state::{Evaluate, SearchState, Stateless};
pub(crate) use teaching::Teaching;
pub use teaching::{Evaluation, EvaluationError};
pub(crate) use trinity::TrinityNet;
pub(crate) use window_counts::FreeState;
