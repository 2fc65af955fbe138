//! The file of weights, and the tables that it is expanded into.
//!
//! After the header comes one zlib stream of 16-bit little-endian numbers, in which 2,048 stands for 1. They are three
//! sets: for both sides of freestyle and exact five, for Black in renju, and for White. [`expand`] reads a set's parts
//! in order. In the file a row of channels has the set's own side's half first, and in the tables Black's.

use std::array::from_fn;
use std::sync::OnceLock;

use inarow_core::error::Result;
use inarow_core::language::phrases;
use inarow_core::rules::{Game, Side};
use inarow_platform::{PAIRS, Row, WORDS};
use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;

use super::features::{DISTANCES, FEATURES, distance, features};
use super::layer::{Layer, UNIT_BITS, WEIGHT_BITS};
use super::plane::{Embedding, Embeddings};
use crate::patterns::{POINTS, SHAPES, shape_count};

/// How a file of weights begins, before its version and a line feed.
const MAGIC: &str = "inarow-five-net ";
const VERSION: &str = "2";
const SETS: usize = 3;
/// The numbers in a layer with one row of inputs, in a policy, and in a set.
const LAYER: usize = (WORDS + 1) * WORDS;
const POLICY: usize = LAYER + 2 * FEATURES + 2 * DISTANCES;
pub(super) const SET: usize = 2 * FEATURES * WORDS + (LAYER + WORDS * WORDS) + LAYER + (WORDS + 1) + 2 * POLICY;
/// A message counts for an eighth of its weights.
const MESSAGE_BITS: u32 = 3;

phrases! {
    /// Why weights cannot be used.
    pub enum WeightsError {
        NotWeights,
        Version { found: String, wanted: String },
        Damaged,
        InUse,
    }
}

pub(super) struct Policy {
    /// From the summary to the weights of a point's activations.
    pub channels: Layer,
    /// The logit of each shape of Black's, and of White's.
    pub shapes: Box<[[i32; SHAPES]; 2]>,
    /// From the last move, and from the one before.
    pub distances: [[i16; 2 * POINTS]; 2],
}

/// What one side's shapes add to the plane, and the layers for when it is to move.
pub(super) struct Tables {
    pub embeddings: Box<Embeddings>,
    pub summary: Layer,
    pub hidden: Layer,
    pub output: Row,
    pub output_bias: i16,
    /// For a quiet position, and for a threatened one.
    pub policies: [Policy; 2],
}

/// A five-in-a-row network, whose tables are expanded as they are needed.
pub struct Weights {
    pub(super) numbers: Vec<i16>,
    /// For the rules with no forbidden points, and for renju.
    tables: [OnceLock<Box<[Tables; 2]>>; 2],
}

static IN_USE: OnceLock<Weights> = OnceLock::new();

impl Weights {
    /// The weights that were installed, or else those that come with the engine.
    pub fn in_use() -> &'static Self {
        IN_USE.get_or_init(|| Self::from_bytes(include_bytes!("weights.bin")).expect("the weights are tested"))
    }

    /// Makes these the weights of every search in this process. It is too late once one has begun.
    pub fn install(self) -> Result<()> {
        Ok(IN_USE.set(self).map_err(|_| WeightsError::InUse)?)
    }

    /// Reads the contents of a file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        const BYTES: usize = 2 * SETS * SET;
        let rest = bytes.strip_prefix(MAGIC.as_bytes()).ok_or(WeightsError::NotWeights)?;
        let (version, rest) = rest.split_at(rest.iter().take(9).take_while(|byte| byte.is_ascii_digit()).count());
        let stream = rest.strip_prefix(b"\n").ok_or(WeightsError::Damaged)?;
        if version != VERSION.as_bytes() {
            let found = version.escape_ascii().to_string();
            return Err(WeightsError::Version { found, wanted: VERSION.into() }.into());
        }
        let bytes = decompress_to_vec_zlib_with_limit(stream, BYTES + 1).ok().filter(|bytes| bytes.len() == BYTES);
        let numbers =
            bytes.ok_or(WeightsError::Damaged)?.as_chunks().0.iter().copied().map(i16::from_le_bytes).collect();
        Ok(Self { numbers, tables: Default::default() })
    }

    pub(super) fn tables(&self, game: Game) -> &[Tables; 2] {
        self.tables[usize::from(game.has_forbidden_points())].get_or_init(|| {
            Box::new(Side::BOTH.map(|side| expand(Parts(&self.numbers[set_of(game, side) * SET..][..SET]), side)))
        })
    }
}

/// Which set a side uses.
pub fn set_of(game: Game, side: Side) -> usize {
    if game.has_forbidden_points() { 1 + side as usize } else { 0 }
}

/// What is left of a set.
pub(super) struct Parts<'a>(pub &'a [i16]);

impl<'a> Parts<'a> {
    pub fn numbers(&mut self, count: usize) -> &'a [i16] {
        self.0.split_off(..count).expect("the length was checked")
    }

    pub fn rows(&mut self, count: usize) -> Vec<Row> {
        self.numbers(count * WORDS).as_chunks().0.iter().copied().map(Row).collect()
    }
}

fn expand(mut parts: Parts, side: Side) -> Tables {
    let own = black_first(parts.rows(FEATURES), side);
    let messages = black_first(parts.rows(FEATURES), side);
    let mut embeddings = vec![Embedding::default(); SHAPES];
    for (shape, embedding) in embeddings.iter_mut().enumerate().take(shape_count()) {
        embedding.own = sum_of_features(&own, shape, WEIGHT_BITS - UNIT_BITS);
        embedding.message = sum_of_features(&messages, shape, WEIGHT_BITS - UNIT_BITS + MESSAGE_BITS);
    }
    // Here the channels are the inputs, so it is whole rows that change places.
    let mut pooled = parts.rows(2 * WORDS);
    pooled.chunks_mut(WORDS).for_each(|inputs| inputs.rotate_left(side as usize * PAIRS));
    let tables = Tables {
        embeddings: embeddings.try_into().ok().expect("it has every shape"),
        summary: Layer::new(&pooled, parts.rows(1)[0]),
        hidden: Layer::new(&parts.rows(WORDS), parts.rows(1)[0]),
        output: parts.rows(1)[0],
        output_bias: parts.numbers(1)[0],
        policies: from_fn(|_| expand_policy(&mut parts, side)),
    };
    debug_assert!(parts.0.is_empty());
    tables
}

fn expand_policy(parts: &mut Parts, side: Side) -> Policy {
    let layer = black_first(parts.rows(WORDS + 1), side);
    let mut shapes = Box::new([[0; SHAPES]; 2]);
    for owner in [side, !side] {
        let weights = parts.numbers(FEATURES);
        for (shape, logit) in shapes[owner as usize].iter_mut().enumerate().take(shape_count()) {
            *logit = features(shape).map(|feature| i32::from(weights[feature])).sum();
        }
    }
    let distances = from_fn(|_| {
        let weights = parts.numbers(DISTANCES);
        from_fn(|difference| weights[distance(difference)])
    });
    Policy { channels: Layer::new(&layer[..WORDS], layer[WORDS]), shapes, distances }
}

fn black_first(mut rows: Vec<Row>, side: Side) -> Vec<Row> {
    rows.iter_mut().for_each(|row| row.0.rotate_left(side as usize * PAIRS));
    rows
}

/// Rounds after adding, and drops so many bits.
fn sum_of_features(weights: &[Row], shape: usize, bits: u32) -> Row {
    let mut sums = [1 << (bits - 1); WORDS];
    for feature in features(shape) {
        for (sum, &weight) in sums.iter_mut().zip(&weights[feature].0) {
            *sum += i32::from(weight);
        }
    }
    Row(sums.map(|sum| (sum >> bits) as i16))
}
