//! What learning programs need in bulk: many games at once, and positions with every move's exact score.

mod environment;
mod labels;
mod planes;
mod sampler;

pub use environment::{Environment, Opponent, Report};
pub use labels::{ILLEGAL, scores_by_action};
pub use planes::plane_count;
pub use sampler::Sampler;
