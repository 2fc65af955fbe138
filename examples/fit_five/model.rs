//! The network in floating point, with its gradients. Its parameters lie as they do in the file of weights.

use inarow_engine::five::training::{
    BIT, CLIP, DISTANCES, EMBEDDING_SCALE, FEATURES, HEADER, HIDDEN, LAYER_SCALE, MoveInputs, WIDTH, features, layout,
    shape_count, strongest,
};

pub struct ValueSample {
    /// The set of weights of the side to move, and of the other.
    pub sets: [usize; 2],
    /// Their features that occur, with how often.
    pub counts: [Vec<(u8, u16)>; 2],
    /// The chance that the side to move wins.
    pub label: f32,
}

pub struct PolicySample {
    /// Where its policy begins among the parameters.
    pub policy: usize,
    pub moves: Vec<MoveInputs>,
    pub best: usize,
}

pub fn chance(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

fn add(sums: &mut [f32], values: &[f32], factor: f32) {
    sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += factor * value);
}

/// In eight lanes, which the compiler may not choose for itself, since that changes the rounding.
fn dot(left: &[f32], right: &[f32]) -> f32 {
    let mut lanes = [0.0; 8];
    for (left, right) in left.as_chunks::<8>().0.iter().zip(right.as_chunks::<8>().0) {
        (0..8).for_each(|lane| lanes[lane] += left[lane] * right[lane]);
    }
    lanes.iter().sum()
}

/// Adds the gradient of the cross-entropy, and returns the squared error.
pub fn learn_value(parameters: &[f32], gradient: &mut [f32], sample: &ValueSample) -> f32 {
    let embedding = |side: usize, feature: usize| sample.sets[side] * layout::SET + layout::EMBEDDING + feature * WIDTH;
    let rows = |side: usize| {
        let counted = sample.counts[side].iter().map(|&(feature, count)| (usize::from(feature), f32::from(count)));
        counted.chain([(FEATURES, 1.0)]).map(move |(feature, count)| (embedding(side, feature), count))
    };
    let mut inputs = [0.0; 2 * WIDTH];
    for (side, sums) in inputs.chunks_mut(WIDTH).enumerate() {
        rows(side).for_each(|(row, count)| add(sums, &parameters[row..][..WIDTH], count));
    }
    inputs = inputs.map(|input| input.clamp(0.0, CLIP as f32));
    let head = sample.sets[0] * layout::SET;
    let weights = |unit: usize| head + layout::HIDDEN_WEIGHTS + unit * 2 * WIDTH;
    let hidden: [f32; HIDDEN] = std::array::from_fn(|unit| {
        (dot(&inputs, &parameters[weights(unit)..]) + parameters[head + layout::HIDDEN_BIAS + unit]).max(0.0)
    });
    let error = chance(dot(&hidden, &parameters[head + layout::OUTPUT..]) + parameters[head + layout::OUTPUT_BIAS])
        - sample.label;

    gradient[head + layout::OUTPUT_BIAS] += error;
    add(&mut gradient[head + layout::OUTPUT..], &hidden, error);
    let mut backward = [0.0; 2 * WIDTH];
    for unit in (0..HIDDEN).filter(|&unit| hidden[unit] > 0.0) {
        let slope = error * parameters[head + layout::OUTPUT + unit];
        gradient[head + layout::HIDDEN_BIAS + unit] += slope;
        add(&mut gradient[weights(unit)..], &inputs, slope);
        add(&mut backward, &parameters[weights(unit)..], slope);
    }
    for (slope, input) in backward.iter_mut().zip(inputs) {
        *slope *= f32::from(input > 0.0 && input < CLIP as f32);
    }
    for (side, slopes) in backward.chunks(WIDTH).enumerate() {
        rows(side).for_each(|(row, count)| add(&mut gradient[row..][..WIDTH], slopes, count));
    }
    error * error
}

/// Each shape's features and strongest pattern.
pub struct ShapeFeatures(Vec<(Vec<u8>, usize)>);

impl ShapeFeatures {
    pub fn new() -> Self {
        Self((0..shape_count()).map(|shape| (features(shape).map(|at| at as u8).collect(), strongest(shape))).collect())
    }

    /// Calls `visit` with each parameter of a policy that adds to a move's logit.
    fn terms(&self, inputs: &MoveInputs, mut visit: impl FnMut(usize)) {
        let shapes = inputs.shapes.map(|shape| &self.0[usize::from(shape)]);
        visit(layout::JOINT_LOGITS + 16 * shapes[0].1 + shapes[1].1);
        for (side, (features, _)) in shapes.into_iter().enumerate() {
            visit(layout::DISTANCE_LOGITS + side * DISTANCES + usize::from(inputs.distances[side]));
            features.iter().for_each(|&feature| visit(layout::SHAPE_LOGITS + side * FEATURES + usize::from(feature)));
        }
    }

    /// Adds the gradient of the cross-entropy, and returns that in bits.
    pub fn learn_policy(&self, parameters: &[f32], gradient: &mut [f32], sample: &PolicySample) -> f32 {
        let (parameters, gradient) = (&parameters[sample.policy..], &mut gradient[sample.policy..]);
        let odds = |inputs| {
            let mut logit = 0.0_f32;
            self.terms(inputs, |at| logit += parameters[at]);
            logit.min(60.0).exp()
        };
        let odds: Vec<f32> = sample.moves.iter().map(odds).collect();
        let total: f32 = odds.iter().sum();
        for (index, (inputs, odds)) in sample.moves.iter().zip(&odds).enumerate() {
            let error = odds / total - f32::from(index == sample.best);
            self.terms(inputs, |at| gradient[at] += error);
        }
        (total / odds[sample.best]).log2()
    }
}

/// The file of weights.
pub fn to_bytes(parameters: &[f32]) -> Vec<u8> {
    let weights = parameters.iter().enumerate().map(|(index, parameter)| {
        let scale = match index % layout::SET {
            ..layout::HIDDEN_WEIGHTS => EMBEDDING_SCALE as f32,
            layout::HIDDEN_WEIGHTS..layout::POLICY => LAYER_SCALE as f32,
            _ => BIT as f32 / std::f32::consts::LN_2,
        };
        (parameter * scale).round() as i16
    });
    HEADER.iter().copied().chain(weights.flat_map(i16::to_le_bytes)).collect()
}
