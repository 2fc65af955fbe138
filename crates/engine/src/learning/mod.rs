//! What learning programs need in bulk: many games at once, a search for a network, and positions with exact scores.

mod environment;
mod labels;
mod planes;
mod puct;
mod sampler;
mod self_play;

pub use environment::{Environment, Opponent, Report};
pub use labels::{ILLEGAL, scores_by_action};
pub use planes::{draw as draw_planes, plane_count};
pub(crate) use puct::Puct;
pub use puct::{Network, Predictions};
pub use sampler::Sampler;
pub use self_play::{Experience, SelfPlay};
