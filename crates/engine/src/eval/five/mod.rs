//! The network of five in a row: a value and a policy over the board's patterns, in integers, so that every platform agrees.
//!
//! | File | Holds |
//! |---|---|
//! | `features` | What the network sees of a shape, and of the way to an earlier move |
//! | `plane` | The channels of every point, which follow the board as it changes |
//! | `net` | The value and the policy, from those channels. Begin here |
//! | `layer` | A fully connected layer |
//! | `weights` | The file, and the tables that it is expanded into |
//! | `ranked`, `tuning` | Moves with their logits, and the search's margins |

pub(crate) mod features;
mod layer;
pub(crate) mod net;
mod plane;
mod ranked;
#[cfg(test)]
mod tests;
pub(crate) mod tuning;
pub(crate) mod weights;

pub(crate) use net::{BIT, Net, POINTS_A_LOGIT};
pub(crate) use ranked::Ranked;
pub(crate) use tuning::Tuning;
pub(crate) use weights::Weights;
