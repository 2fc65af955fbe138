//! Fits the value to what the searches went on to find, and the policy to the moves that they chose.

use inarow_engine::training::five::{FEATURES, POINTS_A_LOGIT, SETS, WIDTH, inputs, layout};
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::games::{DECIDED, SelfPlayed};
use crate::model::{PolicySample, ShapeFeatures, ValueSample, chance, learn_value, to_bytes};

/// How much of a position's label comes from the rest of its game, rather than from its own search.
const HINDSIGHT: f32 = 0.75;
const BATCH: usize = 256;
const VALUE_EPOCHS: usize = 12;
const POLICY_EPOCHS: usize = 2;
const LEAST_STEPS: usize = 1500;
const VALUE_RATE: f32 = 0.004;
const POLICY_RATE: f32 = 0.02;
const DECAY: f32 = 0.02;

#[derive(Default)]
struct Samples {
    values: Vec<ValueSample>,
    policies: Vec<PolicySample>,
}

/// Returns the file of weights, up to its tuning. Renju has fewer games, so its weights begin as those of the other rules.
pub fn fit(games: &[SelfPlayed]) -> Vec<u8> {
    let mut samples = [Samples::default(), Samples::default()];
    for game in games {
        samples[usize::from(game.record.game().has_forbidden_points())].add(game);
    }
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let scales = scales(&samples[0].values);
    let mut first = |index| match index {
        layout::EMBEDDING_BIAS..layout::HIDDEN_WEIGHTS => 0.5,
        ..layout::OUTPUT_BIAS => scales[index] * random.next_u32().cast_signed() as f32 / 1.2e10,
        _ => 0.0,
    };
    let mut parameters: Vec<f32> = (0..layout::SET).map(&mut first).collect();
    let shapes = ShapeFeatures::new();
    for (samples, boldness) in samples.iter().zip([1.0, 0.25]) {
        let mut adam = Adam { parameters: &mut parameters, scales: &scales, random: &mut random };
        let error = adam.descend(&samples.values, VALUE_EPOCHS, VALUE_RATE * boldness, learn_value);
        let bits =
            adam.descend(&samples.policies, POLICY_EPOCHS, POLICY_RATE * boldness, |parameters, gradient, sample| {
                shapes.learn_policy(parameters, gradient, sample)
            });
        println!("{} positions: mean squared error {error:.4}, policy {bits:.3} bits", samples.values.len());
        if parameters.len() == layout::SET {
            parameters = parameters.repeat(SETS);
        }
    }
    to_bytes(&parameters)
}

impl Samples {
    fn add(&mut self, game: &SelfPlayed) {
        let record = &game.record;
        // The label of the position after, for the other side.
        let mut later = None;
        for ((ply, inputs), &score) in inputs(record).into_iter().enumerate().rev().zip(game.scores.iter().rev()) {
            let searched = chance(score as f32 / POINTS_A_LOGIT as f32);
            let label = match later {
                Some(next) if score.abs() < DECIDED => (1.0 - HINDSIGHT) * searched + HINDSIGHT * (1.0 - next),
                _ => searched,
            };
            later = Some(label);
            let Some(inputs) = inputs else { continue };
            let mover = record.positions()[ply].side_to_move();
            self.values.push(ValueSample::new(record.game(), mover, &inputs, label));
            if score > -DECIDED
                && let Some(best) = inputs.moves.iter().position(|inputs| inputs.played == record.moves()[ply])
            {
                self.policies.push(PolicySample::new(record.game(), mover, inputs, best));
            }
        }
    }
}

/// How large each parameter of a set should be. The weights of a feature that occurs many times are small.
fn scales(samples: &[ValueSample]) -> Vec<f32> {
    let mut squares = [0.0; FEATURES];
    for &(feature, count) in samples.iter().flat_map(|sample| &sample.counts[0]) {
        squares[usize::from(feature)] += f32::from(count).powi(2) / samples.len() as f32;
    }
    let scale = |index: usize| squares.get(index / WIDTH).map_or(1.0, |square: &f32| 1.0 / square.sqrt().max(1.0));
    (0..layout::SET).map(scale).collect()
}

struct Adam<'a> {
    parameters: &'a mut [f32],
    scales: &'a [f32],
    random: &'a mut Xoshiro256PlusPlus,
}

impl Adam<'_> {
    /// Descends at a falling rate, and returns the mean of what `learn` gave in the last tenth.
    fn descend<S>(
        &mut self,
        samples: &[S],
        epochs: usize,
        rate: f32,
        learn: impl Fn(&[f32], &mut [f32], &S) -> f32,
    ) -> f32 {
        let steps = if samples.is_empty() { 0 } else { LEAST_STEPS.max(epochs * samples.len() / BATCH) };
        let mut gradient = vec![0.0; self.parameters.len()];
        let mut moments = vec![(0.0_f32, 1.0_f32); self.parameters.len()];
        let mut loss = 0.0;
        for step in 0..steps {
            for _ in 0..BATCH {
                let found =
                    learn(self.parameters, &mut gradient, &samples[self.random.next_u32() as usize % samples.len()]);
                loss += if step >= steps - steps / 10 { f64::from(found) } else { 0.0 };
            }
            let rate = rate * (1.0 - step as f32 / steps as f32);
            let terms = gradient.iter_mut().zip(&mut moments).zip(self.scales.iter().cycle());
            for (parameter, ((gradient, (mean, square)), scale)) in self.parameters.iter_mut().zip(terms) {
                // The tiny terms keep the averages of unused weights out of the slow subnormal range.
                *mean = 0.9 * *mean + 0.1 * *gradient + 1e-20;
                *square = 0.995 * *square + 0.005 * *gradient * *gradient + 1e-6;
                let decay = if *gradient == 0.0 { 0.0 } else { DECAY * *parameter };
                *parameter -= rate * (scale * *mean / square.sqrt() + decay);
                *gradient = 0.0;
            }
        }
        (loss / (steps / 10 * BATCH).max(1) as f64) as f32
    }
}
