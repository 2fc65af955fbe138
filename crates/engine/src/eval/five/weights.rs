//! The file of weights, and the tables that it is expanded into.
//!
//! A shape's weight is the sum of those of its four patterns and their six pairs, so even a rare shape is well fitted.
//! After the header the file has 16-bit little-endian numbers: a set for both sides of freestyle and exact five, then one
//! for Black and one for White in renju. [`layout`] gives the parts of a set. The search's [`Tuning`] comes last.

use std::sync::OnceLock;

use inarow_core::error::{Error, Result};
use inarow_core::rules::{Game, Side};

use super::tuning::{TERMS, Tuning};
use crate::patterns::{POINTS, Pattern, SHAPES, STRIDE, patterns_of, shape_count, strongest};

/// How a file of weights begins.
pub const HEADER: &[u8] = b"inarow-five-net 1\n";
/// The sets of weights in a file.
pub const SETS: usize = 3;
/// The 16 patterns, and their 136 pairs.
pub const FEATURES: usize = 152;
/// The width of each side's accumulator.
pub const WIDTH: usize = 32;
/// The units of the hidden layer.
pub const HIDDEN: usize = 16;
/// The ways in which a point can lie from an earlier move.
pub const DISTANCES: usize = 22;

/// Where each part of a set begins.
pub mod layout {
    use super::*;

    /// For each feature, what it adds to its side's accumulator; then the accumulator's bias.
    pub const EMBEDDING: usize = 0;
    pub const EMBEDDING_BIAS: usize = EMBEDDING + FEATURES * WIDTH;
    /// With this side to move: for each hidden unit, its weights for the mover's accumulator and the opponent's.
    pub const HIDDEN_WEIGHTS: usize = EMBEDDING_BIAS + WIDTH;
    pub const HIDDEN_BIAS: usize = HIDDEN_WEIGHTS + HIDDEN * 2 * WIDTH;
    pub const OUTPUT: usize = HIDDEN_BIAS + HIDDEN;
    pub const OUTPUT_BIAS: usize = OUTPUT + HIDDEN;
    /// A policy for quiet positions, then one for threatened ones.
    pub const POLICY: usize = OUTPUT_BIAS + 1;
    pub const SET: usize = POLICY + 2 * POLICY_SIZE;

    /// Within a policy: the features of the mover's shape, then the opponent's.
    pub const SHAPE_LOGITS: usize = 0;
    /// The mover's strongest pattern by the opponent's.
    pub const JOINT_LOGITS: usize = SHAPE_LOGITS + 2 * FEATURES;
    /// The distance from the last move, then from the one before.
    pub const DISTANCE_LOGITS: usize = JOINT_LOGITS + 256;
    pub const POLICY_SIZE: usize = DISTANCE_LOGITS + 2 * DISTANCES;
}

/// The features of a shape, with repeats. Lone stones alone are left out, or the board's size would swamp the rest.
pub fn features(shape: usize) -> impl Iterator<Item = usize> {
    let patterns = patterns_of(shape).map(usize::from);
    let counted = (0..4).filter(move |&at| patterns[at] > Pattern::OpenOne as usize);
    counted.flat_map(move |at| {
        let strong = patterns[at];
        [strong].into_iter().chain((at + 1..4).map(move |other| 16 + strong * (strong + 1) / 2 + patterns[other]))
    })
}

/// How two points lie, from the first less the second plus [`POINTS`]. Reflections are alike, as is all beyond five away.
pub(crate) fn distance(difference: usize) -> usize {
    let shifted = difference + STRIDE / 2;
    let rows = (shifted / STRIDE).abs_diff(STRIDE);
    let columns = (shifted % STRIDE).abs_diff(STRIDE / 2);
    let far = rows.max(columns);
    let near = rows.min(columns);
    (far * (far + 1) / 2 + near).min(DISTANCES - 1)
}

pub(super) struct Policy {
    /// For the mover and the opponent: each shape's logit, with its strongest pattern in the low four bits.
    pub shapes: [[i32; SHAPES]; 2],
    pub joint: [i16; 256],
    pub distances: [[i16; 2 * POINTS]; 2],
}

/// One side's weights, by shape.
pub(super) struct Tables {
    pub embedding: Box<[[i16; WIDTH]; SHAPES]>,
    pub policies: Vec<Policy>,
    pub raw: Box<[i16; layout::SET]>,
}

/// One set as it is stored, and once it has been needed, by shape.
struct Set {
    raw: Box<[i16; layout::SET]>,
    tables: OnceLock<Tables>,
}

/// A file of weights, whose sets are expanded as they are needed.
pub struct Weights {
    sets: Vec<Set>,
    /// The search that goes with them.
    pub tuning: Tuning,
}

impl Weights {
    /// The weights that come with the engine.
    pub(crate) fn fitted() -> &'static Self {
        static FITTED: OnceLock<Weights> = OnceLock::new();
        FITTED.get_or_init(|| Self::from_bytes(include_bytes!("weights.bin")).expect("the weights are tested"))
    }

    /// Reads the contents of a file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        const BYTES: usize = 2 * (SETS * layout::SET + TERMS);
        let bytes = bytes.strip_prefix(HEADER).filter(|rest| rest.len() == BYTES).ok_or_else(|| {
            Error::new(format!(
                "this is not a whole five-in-a-row network of version 1, which has {BYTES} bytes of weights"
            ))
        })?;
        let numbers: Vec<i16> = bytes.as_chunks().0.iter().copied().map(i16::from_le_bytes).collect();
        let (sets, terms) = numbers.as_chunks::<{ layout::SET }>();
        Ok(Self {
            sets: sets.iter().map(|&set| Set { raw: Box::new(set), tables: OnceLock::new() }).collect(),
            tuning: Tuning::new(std::array::from_fn(|at| terms[at].into())),
        })
    }

    pub(super) fn tables(&self, game: Game) -> [&Tables; 2] {
        Side::BOTH.map(|side| {
            let set = &self.sets[set_of(game, side)];
            set.tables.get_or_init(|| expand(&set.raw))
        })
    }
}

/// Which set a side uses.
pub fn set_of(game: Game, side: Side) -> usize {
    if game.has_forbidden_points() { 1 + side as usize } else { 0 }
}

fn expand(raw: &[i16; layout::SET]) -> Tables {
    let mut embedding = vec![[0_i16; WIDTH]; SHAPES];
    for (shape, sums) in embedding.iter_mut().enumerate().take(shape_count()) {
        for feature in features(shape) {
            let weights = &raw[layout::EMBEDDING + feature * WIDTH..][..WIDTH];
            for (sum, &weight) in sums.iter_mut().zip(weights) {
                *sum = sum.wrapping_add(weight);
            }
        }
    }
    Tables {
        embedding: embedding.try_into().expect("it has every shape"),
        policies: raw[layout::POLICY..].chunks(layout::POLICY_SIZE).map(expand_policy).collect(),
        raw: Box::new(*raw),
    }
}

fn expand_policy(logits: &[i16]) -> Policy {
    let mut shapes = [[0; SHAPES]; 2];
    for (side, shapes) in shapes.iter_mut().enumerate() {
        let weights = &logits[layout::SHAPE_LOGITS + side * FEATURES..];
        for (shape, entry) in shapes.iter_mut().enumerate().take(shape_count()) {
            let logit: i32 = features(shape).map(|feature| i32::from(weights[feature])).sum();
            *entry = logit << 4 | strongest(shape) as i32;
        }
    }
    let distances = [0, 1].map(|back| {
        let weights = &logits[layout::DISTANCE_LOGITS + back * DISTANCES..];
        std::array::from_fn(|difference| weights[distance(difference)])
    });
    Policy { shapes, joint: std::array::from_fn(|at| logits[layout::JOINT_LOGITS + at]), distances }
}

#[test]
fn weights_of_another_length_or_version_are_refused() {
    let whole = include_bytes!("weights.bin");
    assert!(Weights::from_bytes(whole).is_ok());
    assert!(Weights::from_bytes(&whole[..whole.len() - 1]).is_err());
    assert!(Weights::from_bytes(&whole[HEADER.len()..]).is_err());
}
