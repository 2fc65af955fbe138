//! What has a weight of its own.
//!
//! A shape's weight is the sum of those of its four patterns and their six pairs, so even a rare shape is well fitted.

use crate::patterns::{Pattern, STRIDE, patterns_of};

/// The 16 patterns, and their 136 pairs.
pub const FEATURES: usize = 152;
/// The ways in which a point can lie from an earlier move.
pub const DISTANCES: usize = 22;

/// The features of a shape, with repeats. Lone stones alone are left out, or the board's size would swamp the rest.
pub fn features(shape: usize) -> impl Iterator<Item = usize> {
    let patterns = patterns_of(shape).map(usize::from);
    let counted = (0..4).filter(move |&at| patterns[at] > Pattern::OpenOne as usize);
    counted.flat_map(move |at| {
        let strong = patterns[at];
        [strong].into_iter().chain((at + 1..4).map(move |other| 16 + strong * (strong + 1) / 2 + patterns[other]))
    })
}

/// How two points lie, from the first less the second plus `POINTS`. Reflections are alike, as is all beyond five away.
pub(super) fn distance(difference: usize) -> usize {
    let shifted = difference + STRIDE / 2;
    let rows = (shifted / STRIDE).abs_diff(STRIDE);
    let columns = (shifted % STRIDE).abs_diff(STRIDE / 2);
    let far = rows.max(columns);
    let near = rows.min(columns);
    (far * (far + 1) / 2 + near).min(DISTANCES - 1)
}
