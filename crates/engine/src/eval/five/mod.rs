//! The network of five in a row: a value and a policy over the board's patterns, and the file that holds them.

pub(crate) mod net;
mod ranked;
pub(crate) mod tuning;
pub(crate) mod weights;

pub(crate) use net::{BIT, Net, POINTS_A_LOGIT};
pub(crate) use ranked::Ranked;
pub(crate) use tuning::Tuning;
pub(crate) use weights::Weights;
