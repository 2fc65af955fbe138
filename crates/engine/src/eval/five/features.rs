//! What has a weight of its own.
//!
//! A shape's weight is the sum of those of its patterns and of their pairs, so even a rare shape is well fitted.

use crate::patterns::{Pattern, STRIDE, patterns_of};

const PATTERNS: usize = 16;
const PAIRS: usize = PATTERNS * (PATTERNS + 1) / 2;
/// Each pattern, each pair of them, and each pair as the strongest two.
pub const FEATURES: usize = PATTERNS + 2 * PAIRS;
/// The ways in which a point can lie from an earlier move.
pub const DISTANCES: usize = 22;

/// The features of a shape, with repeats. A point in open space has none, or the board's size would swamp the rest.
pub fn features(shape: usize) -> impl Iterator<Item = usize> {
    const OPEN: usize = Pattern::OpenOne as usize;
    let patterns = patterns_of(shape).map(usize::from);
    let pair = move |strong: usize, weak: usize| patterns[strong] * (patterns[strong] + 1) / 2 + patterns[weak];
    let singles = patterns.into_iter().filter(|&pattern| pattern != OPEN);
    let strong = (0..4).filter(move |&at| patterns[at] > OPEN);
    let pairs = strong.flat_map(move |at| (at + 1..4).map(move |other| PATTERNS + pair(at, other)));
    let strongest = (patterns[..2] != [OPEN; 2]).then_some(PATTERNS + PAIRS + pair(0, 1));
    singles.chain(pairs).chain(strongest)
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
