//! The network of the forecasts.
//!
//! Each empty cell sums its rows into 32 channels. The second half is a signal to the cells above, since a threat counts
//! only if none under it comes first. The cells are pooled, and two layers give the forecast.
//!
//! `weights.bin` has the rows in order, as 16-bit little-endian numbers in which 2,048 stands for 1.

use std::sync::LazyLock;

use super::Forecast;
use super::inputs::{INPUT_ROWS, Inputs, MOST_EMPTY};

pub const CHANNELS: usize = 32;
pub const HALF: usize = CHANNELS / 2;
/// The sums of the cells' activations, their highest, and the sums of each column's highest signals.
pub const POOLED: usize = 3 * HALF;
/// A sum is scaled by this.
pub const POOLING: f32 = 0.25;
/// A size's output is scaled by this.
pub const SIZE_SCALE: f32 = 4.0;

// The rows that follow the inputs'.
/// How much a cell hears of the signal just below it, and of the highest below it.
pub const HEARING: usize = INPUT_ROWS;
pub const FIRST_LAYER: usize = HEARING + 1;
pub const SECOND_LAYER: usize = FIRST_LAYER + POOLED;
pub const SECOND_BIAS: usize = SECOND_LAYER + CHANNELS;
/// For the logit, the proof and the disproof.
pub const OUTPUTS: usize = SECOND_BIAS + 1;
pub const OUTPUT_BIASES: usize = OUTPUTS + 3;
pub const ROWS: usize = OUTPUT_BIASES + 1;

const ONE: f32 = 2048.0;

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct Row(pub [f32; CHANNELS]);

impl Row {
    #[inline(always)]
    pub fn plus(&self, other: &Self) -> Self {
        Self(from_fn(|at| self.0[at] + other.0[at]))
    }

    #[inline(always)]
    pub fn times(&self, factor: f32) -> Self {
        Self(from_fn(|at| self.0[at] * factor))
    }

    /// The order of the additions is fixed, and suits vectors.
    #[inline(always)]
    pub fn dot(&self, other: &Self) -> f32 {
        let product = |at: usize| self.0[at] * other.0[at];
        let sums: [f32; 8] = from_fn(|at| product(at) + product(at + 8) + product(at + 16) + product(at + 24));
        sums.into_iter().sum()
    }
}

/// Unlike that of `std::array`, it is sure to be compiled for the caller's instruction set.
#[inline(always)]
fn from_fn<const N: usize>(number: impl Fn(usize) -> f32) -> [f32; N] {
    let mut numbers = [0.0; N];
    for (at, place) in numbers.iter_mut().enumerate() {
        *place = number(at);
    }
    numbers
}

/// Unlike `f32::max`, one instruction on every processor.
#[inline(always)]
fn higher(one: f32, other: f32) -> f32 {
    if one > other { one } else { other }
}

/// What a cell hears from below.
#[derive(Clone, Copy, Default)]
pub struct Signals {
    pub nearest: [f32; HALF],
    pub highest: [f32; HALF],
}

/// What [`Net::forward`] has computed on its way.
pub struct Activations {
    /// The sum of each cell's rows.
    pub cells: [Row; MOST_EMPTY],
    pub pooled: [f32; POOLED],
    pub first: Row,
    pub second: Row,
}

impl Default for Activations {
    fn default() -> Self {
        Self { cells: [Row::default(); _], pooled: [0.0; _], first: Row::default(), second: Row::default() }
    }
}

pub struct Net {
    pub rows: Box<[Row; ROWS]>,
}

impl Net {
    pub fn new(row: impl FnMut(usize) -> Row) -> Self {
        Self { rows: (0..ROWS).map(row).collect::<Vec<_>>().try_into().ok().expect("it has that length") }
    }

    /// By `cargo run --release --example fit_drop`.
    pub fn fitted() -> &'static Self {
        static FITTED: LazyLock<Net> = LazyLock::new(|| Net::from_bytes(include_bytes!("weights.bin")));
        &FITTED
    }

    pub fn from_bytes(bytes: &[u8; 2 * CHANNELS * ROWS]) -> Self {
        let numbers = bytes.as_chunks().0;
        Self::new(|row| Row(from_fn(|at| f32::from(i16::from_le_bytes(numbers[row * CHANNELS + at])) / ONE)))
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let weights = self.rows.iter().flat_map(|row| row.0);
        weights.flat_map(|weight| ((weight * ONE).round() as i16).to_le_bytes()).collect()
    }

    /// A cell's activations, and what the cell above it hears.
    #[inline(always)]
    pub fn climb(&self, cell: &Row, heard: &Signals) -> ([f32; HALF], Signals) {
        let hearing = &self.rows[HEARING].0;
        let sum = |at: usize| cell.0[at] + hearing[at] * heard.nearest[at] + hearing[HALF + at] * heard.highest[at];
        let nearest: [f32; HALF] = from_fn(|at| higher(cell.0[HALF + at], 0.0));
        let highest = from_fn(|at| higher(nearest[at], heard.highest[at]));
        (from_fn(|at| higher(sum(at), 0.0)), Signals { nearest, highest })
    }

    #[inline(always)]
    pub fn forward(&self, inputs: &Inputs, activations: &mut Activations) -> Forecast {
        let rows = &*self.rows;
        let Activations { cells, pooled, first, second } = activations;
        cells[..inputs.columns.last().map_or(0, |column| column.end)].fill(Row::default());
        for term in inputs.terms() {
            let cell = &mut cells[usize::from(term.cell) % MOST_EMPTY];
            *cell = cell.plus(&rows[usize::from(term.row)]);
        }

        let [mut sums, mut highest, mut signals] = [[0.0; HALF]; 3];
        for column in &inputs.columns {
            let mut heard = Signals::default();
            for cell in &cells[column.clone()] {
                let (active, above) = self.climb(cell, &heard);
                sums = from_fn(|at| sums[at] + active[at]);
                highest = from_fn(|at| higher(highest[at], active[at]));
                heard = above;
            }
            signals = from_fn(|at| signals[at] + heard.highest[at]);
        }
        pooled
            .copy_from_slice([sums.map(|sum| sum * POOLING), highest, signals.map(|sum| sum * POOLING)].as_flattened());

        let globals = inputs.globals.iter().fold(Row::default(), |sum, &row| sum.plus(&rows[usize::from(row)]));
        *first = layer(globals, pooled, &rows[FIRST_LAYER..]);
        *second = layer(rows[SECOND_BIAS], &first.0, &rows[SECOND_LAYER..]);
        let both = first.plus(second);
        let mut outputs = [0.0; 3];
        for (at, output) in outputs.iter_mut().enumerate() {
            *output = both.dot(&rows[OUTPUTS + at]) + rows[OUTPUT_BIASES].0[at];
        }
        let [logit, proof, disproof] = outputs;
        Forecast { logit, proof: SIZE_SCALE * proof, disproof: SIZE_SCALE * disproof }
    }
}

#[inline(always)]
fn layer(mut sums: Row, inputs: &[f32], weights: &[Row]) -> Row {
    for (&input, row) in inputs.iter().zip(weights) {
        sums = sums.plus(&row.times(input));
    }
    Row(from_fn(|at| higher(sums.0[at], 0.0)))
}
