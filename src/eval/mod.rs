//! Guesses at the worth of unfinished positions.

mod fitting;
mod outside;
mod teaching;
mod trinity_features;
mod trinity_net;

pub use fitting::fit_trinity;
pub(crate) use outside::Outside;
pub use teaching::Evaluation;
pub(crate) use teaching::Teaching;
pub(crate) use trinity_net::TrinityNet;
