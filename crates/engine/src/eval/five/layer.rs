//! A fully connected layer with a row of outputs.

use std::array::from_fn;

use inarow_platform::{Kernels, PAIRS, Row, Sums, WORDS, Words};

/// A weight of 1 is stored as two to this power.
pub(super) const WEIGHT_BITS: u32 = 11;
/// The same for a channel, and for a layer's inputs and outputs.
pub(super) const UNIT_BITS: u32 = 10;

pub(super) struct Layer {
    /// For each two inputs and each half of the outputs: for each output, its two weights.
    weights: Vec<[Row; 2]>,
    biases: [i32; WORDS],
}

impl Layer {
    /// Takes a row of weights for each input.
    pub fn new(weights: &[Row], biases: Row) -> Self {
        let interleave = |two: &[Row]| from_fn(|half| Row(from_fn(|at| two[at % 2].0[half * PAIRS + at / 2])));
        Self {
            weights: weights.chunks_exact(2).map(interleave).collect(),
            biases: biases.0.map(|bias| (i32::from(bias) << UNIT_BITS) + (1 << (WEIGHT_BITS - 1))),
        }
    }

    /// The outputs, none of them below `least`. With 0 they are rectified.
    #[inline(always)]
    pub fn apply(&self, cpu: impl Kernels, inputs: &[Row], least: i16) -> Row {
        debug_assert_eq!(self.weights.len(), inputs.len() * PAIRS);
        let zero = cpu.repeat(0).dot(cpu.repeat(0));
        let mut low = zero;
        let mut high = zero;
        for (row, weights) in inputs.iter().zip(self.weights.as_chunks::<PAIRS>().0) {
            for (&[first, second], weights) in row.0.as_chunks().0.iter().zip(weights) {
                let pair = cpu.repeat(i32::from(first as u16) | i32::from(second) << 16);
                low = low.plus(pair.dot(cpu.load(&weights[0])));
                high = high.plus(pair.dot(cpu.load(&weights[1])));
            }
        }
        let sums = [low.to_array(), high.to_array()];
        let mut outputs = Row::default();
        for ((output, sum), bias) in outputs.0.iter_mut().zip(sums.as_flattened()).zip(&self.biases) {
            *output = (sum.wrapping_add(*bias) >> WEIGHT_BITS).clamp(least.into(), i16::MAX.into()) as i16;
        }
        outputs
    }
}
