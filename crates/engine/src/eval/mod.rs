//! Guesses at the worth of unfinished positions.

mod games;
mod outside;
mod teaching;
mod trinity_features;
mod trinity_net;
pub mod trinity_training;
mod window_counts;

pub(crate) use games::{points_a_logit, search_root};
pub(crate) use outside::Outside;
pub(crate) use teaching::Teaching;
pub use teaching::{Evaluation, EvaluationError};
pub(crate) use trinity_net::TrinityNet;
