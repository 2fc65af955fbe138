//! Makes proofs, which the crate `inarow-proof` checks.
//!
//! | File | Holds |
//! |---|---|
//! | `strategy` | The trees that searches record, and the file that they are written to |
//! | `zones` | What the searches with relevance zones share |
//! | `export` | The proof of a verdict, by one of those searches or by asking the solver for each move |

mod export;
mod strategy;
mod zones;

pub(super) use export::Claim;
pub use strategy::Proof;
pub(super) use strategy::{Step, Strategy, Tree};
pub(super) use zones::{Lemmas, Proved, Replies, position_of};

/// The most memory for the lemmas of a proof that is to be written.
pub(super) const EXPORT_BYTES: u64 = 1 << 30;
