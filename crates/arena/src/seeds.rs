//! One seed, drawn out into independent ones.

use inarow_core::rules::mix;

/// The uses of a seed.
#[derive(Clone, Copy)]
pub enum Stream {
    Player,
    Opening,
    Question,
    Probe,
    Nudge,
}

/// The seed of one item in a stream.
pub fn derive_seed(seed: u64, stream: Stream, item: u64) -> u64 {
    [stream as u64, item].into_iter().fold(mix(!seed), |state, word| mix(mix(state).wrapping_add(word)))
}
