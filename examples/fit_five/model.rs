//! The network in floating point, with its gradients. Its parameters lie as they do in the file of weights.

use inarow::{Game, Side};
use inarow_engine::training::five::{
    BIT, CLIP, DISTANCES, EMBEDDING_SCALE, FEATURES, HEADER, HIDDEN, Inputs, LAYER_SCALE, MoveInputs, WIDTH, features,
    layout, set_of, shape_count, strongest,
};

pub struct ValueSample {
    /// The set of weights of the side to move, and of the other.
    sets: [usize; 2],
    /// Their features that occur, with how often.
    pub counts: [Vec<(u8, u16)>; 2],
    /// The chance that the side to move wins.
    label: f32,
}

impl ValueSample {
    pub fn new(game: Game, mover: Side, inputs: &Inputs, label: f32) -> Self {
        let counts = inputs.counts.map(|counts| (0..).zip(counts).filter(|&(_, count)| count > 0).collect());
        Self { sets: [set_of(game, mover), set_of(game, !mover)], counts, label }
    }

    /// Where each row of a side's embedding begins among the parameters, with how often it counts. The bias is the last.
    fn rows(&self, side: usize) -> impl Iterator<Item = (usize, f32)> {
        let embedding = self.sets[side] * layout::SET + layout::EMBEDDING;
        let counted = self.counts[side].iter().map(|&(feature, count)| (usize::from(feature), f32::from(count)));
        counted.chain([(FEATURES, 1.0)]).map(move |(feature, count)| (embedding + feature * WIDTH, count))
    }

    /// Where the mover's set begins.
    fn head(&self) -> usize {
        self.sets[0] * layout::SET
    }

    fn hidden_weights(&self, unit: usize) -> usize {
        self.head() + layout::HIDDEN_WEIGHTS + unit * 2 * WIDTH
    }
}

pub struct PolicySample {
    /// Where its policy begins among the parameters.
    policy: usize,
    moves: Vec<MoveInputs>,
    best: usize,
}

impl PolicySample {
    pub fn new(game: Game, mover: Side, inputs: Inputs, best: usize) -> Self {
        let policies = set_of(game, mover) * layout::SET + layout::POLICY;
        Self { policy: policies + usize::from(inputs.is_threatened) * layout::POLICY_SIZE, moves: inputs.moves, best }
    }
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

/// Each layer's output.
struct Activations {
    inputs: [f32; 2 * WIDTH],
    hidden: [f32; HIDDEN],
    logit: f32,
}

fn forward(parameters: &[f32], sample: &ValueSample) -> Activations {
    let mut inputs = [0.0; 2 * WIDTH];
    for (side, sums) in inputs.chunks_mut(WIDTH).enumerate() {
        sample.rows(side).for_each(|(row, count)| add(sums, &parameters[row..][..WIDTH], count));
    }
    inputs = inputs.map(|input| input.clamp(0.0, CLIP as f32));
    let head = &parameters[sample.head()..];
    let hidden: [f32; HIDDEN] = std::array::from_fn(|unit| {
        let sum = dot(&inputs, &parameters[sample.hidden_weights(unit)..]);
        (sum + head[layout::HIDDEN_BIAS + unit]).max(0.0)
    });
    Activations { inputs, hidden, logit: dot(&hidden, &head[layout::OUTPUT..]) + head[layout::OUTPUT_BIAS] }
}

/// Adds the gradient of the cross-entropy, and returns the squared error.
pub fn learn_value(parameters: &[f32], gradient: &mut [f32], sample: &ValueSample) -> f32 {
    let Activations { inputs, hidden, logit } = forward(parameters, sample);
    let error = chance(logit) - sample.label;
    let head = sample.head();
    gradient[head + layout::OUTPUT_BIAS] += error;
    add(&mut gradient[head + layout::OUTPUT..], &hidden, error);
    let mut backward = [0.0; 2 * WIDTH];
    for unit in (0..HIDDEN).filter(|&unit| hidden[unit] > 0.0) {
        let slope = error * parameters[head + layout::OUTPUT + unit];
        gradient[head + layout::HIDDEN_BIAS + unit] += slope;
        add(&mut gradient[sample.hidden_weights(unit)..], &inputs, slope);
        add(&mut backward, &parameters[sample.hidden_weights(unit)..], slope);
    }
    for (slope, input) in backward.iter_mut().zip(inputs) {
        *slope *= f32::from(input > 0.0 && input < CLIP as f32);
    }
    for (side, slopes) in backward.chunks(WIDTH).enumerate() {
        sample.rows(side).for_each(|(row, count)| add(&mut gradient[row..][..WIDTH], slopes, count));
    }
    error * error
}

/// Each shape's features and strongest pattern.
pub struct ShapeFeatures(Vec<(Vec<u8>, usize)>);

impl ShapeFeatures {
    pub fn new() -> Self {
        let describe = |shape| (features(shape).map(|feature| feature as u8).collect(), strongest(shape));
        Self((0..shape_count()).map(describe).collect())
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

    fn logit(&self, policy: &[f32], inputs: &MoveInputs) -> f32 {
        let mut logit = 0.0;
        self.terms(inputs, |at| logit += policy[at]);
        logit
    }

    /// Adds the gradient of the cross-entropy, and returns that in bits.
    pub fn learn_policy(&self, parameters: &[f32], gradient: &mut [f32], sample: &PolicySample) -> f32 {
        let policy = &parameters[sample.policy..];
        let gradient = &mut gradient[sample.policy..];
        let odds: Vec<f32> = sample.moves.iter().map(|inputs| self.logit(policy, inputs).min(60.0).exp()).collect();
        let total: f32 = odds.iter().sum();
        for (index, (inputs, odds)) in sample.moves.iter().zip(&odds).enumerate() {
            let error = odds / total - f32::from(index == sample.best);
            self.terms(inputs, |at| gradient[at] += error);
        }
        (total / odds[sample.best]).log2()
    }
}

/// What a parameter of 1 is stored as.
fn scale(index: usize) -> f32 {
    match index % layout::SET {
        ..layout::HIDDEN_WEIGHTS => EMBEDDING_SCALE as f32,
        layout::HIDDEN_WEIGHTS..layout::POLICY => LAYER_SCALE as f32,
        _ => BIT as f32 / std::f32::consts::LN_2,
    }
}

/// The file of weights, up to its tuning.
pub fn to_bytes(parameters: &[f32]) -> Vec<u8> {
    let weights = parameters.iter().enumerate().map(|(index, parameter)| (parameter * scale(index)).round() as i16);
    HEADER.iter().copied().chain(weights.flat_map(i16::to_le_bytes)).collect()
}

#[cfg(test)]
pub mod tests {
    use inarow_engine::training::five::{LARGEST_VALUE, POINTS_A_LOGIT, SETS, Weights, inputs, outputs};

    use super::*;
    use crate::games::SelfPlayed;
    use crate::spsa::Spsa;

    pub const FITTED: &[u8] = include_bytes!("../../crates/engine/src/eval/five/weights.bin");

    #[test]
    fn the_engines_integer_network_equals_the_fitted_one() {
        let stored =
            FITTED[HEADER.len()..].as_chunks().0.iter().take(SETS * layout::SET).copied().map(i16::from_le_bytes);
        let parameters: Vec<f32> = stored.enumerate().map(|(index, weight)| f32::from(weight) / scale(index)).collect();
        assert!(FITTED.starts_with(&to_bytes(&parameters)));
        let weights = Weights::from_bytes(FITTED).unwrap();
        let shapes = ShapeFeatures::new();
        let mut values = Vec::new();
        // A game under each rule, and one on the largest board.
        for number in [0, 4, 8, 18] {
            let record = SelfPlayed::play(number, &weights, &Spsa::new(), 200).unwrap().record;
            let plies = inputs(&record).into_iter().zip(outputs(&record, &weights)).zip(record.positions());
            for ((inputs, outputs), position) in plies {
                let Some((inputs, outputs)) = inputs.zip(outputs) else { continue };
                let sample = ValueSample::new(record.game(), position.side_to_move(), &inputs, 0.0);
                let points = (forward(&parameters, &sample).logit * POINTS_A_LOGIT as f32) as i32;
                let points = points.clamp(-LARGEST_VALUE, LARGEST_VALUE);
                assert!(points.abs_diff(outputs.value) <= 12, "{position}: {points}, not {}", outputs.value);
                values.push(points);

                let sample = PolicySample::new(record.game(), position.side_to_move(), inputs, 0);
                for (inputs, logit) in sample.moves.iter().zip(outputs.logits) {
                    let bits = shapes.logit(&parameters[sample.policy..], inputs) / std::f32::consts::LN_2;
                    assert_eq!((bits * BIT as f32).round() as i32, logit, "{position}: {}", inputs.played);
                }
            }
        }
        assert!(values.iter().filter(|points| points.abs() > 100).count() > 20, "{values:?}");
    }
}
