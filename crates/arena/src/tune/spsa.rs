//! SPSA: the two players of a pair differ in every number, and each number moves toward the winner's.
//!
//! Numbers are kept as shares of their ranges.

use inarow_platform::Random;

use super::Parameter;
use crate::seeds::{Stream, derive_seed};

/// A pair is set up from the results of all but this many before it. So that many can be played at once, and the
/// outcome is the same however many are.
pub(super) const LAG: usize = 16;
/// How far each player is from the current value, in the first pair and in the last.
const NUDGES: [f64; 2] = [0.25, 0.12];
/// How far a pair that is won twice moves a value, times the root of the number of pairs.
const STEPS: [f64; 2] = [1.2, 0.4];
/// In a short run, that would be a leap.
const LONGEST_STEP: f64 = 0.08;
/// The result is the mean of this last part of the path, which evens out its noise.
const SETTLED: f64 = 0.25;

pub(super) struct Spsa {
    parameters: Vec<Parameter>,
    seed: u64,
    pairs: usize,
    /// The shares at the start, and after each pair.
    pub path: Vec<Vec<f64>>,
}

impl Spsa {
    pub fn new(parameters: Vec<Parameter>, seed: u64, pairs: usize) -> Self {
        let start = parameters.iter().map(|parameter| parameter.share_of(parameter.start)).collect();
        Self { parameters, seed, pairs, path: vec![start] }
    }

    pub fn pairs_learned(&self) -> usize {
        self.path.len() - 1
    }

    fn scheduled(&self, [first, last]: [f64; 2], pair: usize) -> f64 {
        first + (last - first) * pair as f64 / self.pairs as f64
    }

    /// 1 for each number in which the pair's first player is the higher, and otherwise -1.
    fn directions(&self, pair: usize) -> Vec<f64> {
        let mut random = Random::new(derive_seed(self.seed, Stream::Nudge, pair as u64));
        self.parameters.iter().map(|_| [1.0, -1.0][random.below(2)]).collect()
    }

    /// The values of a pair's two players, unless that needs a result that has not come.
    pub fn rivals(&self, pair: usize) -> Option<[Vec<f64>; 2]> {
        let shares = self.path.get(pair.saturating_sub(LAG))?;
        let directions = self.directions(pair);
        Some([1.0, -1.0].map(|sign| {
            let nudged = |((parameter, &share), direction): ((&Parameter, &f64), &f64)| {
                let nudge = self.scheduled(NUDGES, pair).max(parameter.least_nudge(share));
                parameter.value_at(share + sign * direction * nudge)
            };
            self.parameters.iter().zip(shares).zip(&directions).map(nudged).collect()
        }))
    }

    /// Takes the next pair's result: its first player's half points, from 0 to 4.
    pub fn learn(&mut self, half_points: usize) {
        let pair = self.pairs_learned();
        debug_assert!(pair < self.pairs && half_points <= 4);
        let lead = half_points as f64 / 2.0 - 1.0;
        let step = (self.scheduled(STEPS, pair) / (self.pairs as f64).sqrt()).min(LONGEST_STEP);
        let moved = self.path[pair].iter().zip(self.directions(pair));
        let shares = moved.map(|(share, direction)| (share + step * lead * direction).clamp(0.0, 1.0)).collect();
        self.path.push(shares);
    }

    /// The best guess so far. A number that never moved keeps its very digits.
    pub fn values(&self) -> Vec<f64> {
        let settled = &self.path[((1.0 - SETTLED) * self.pairs_learned() as f64) as usize..];
        let value = |(index, parameter): (usize, &Parameter)| {
            if self.path.iter().all(|shares| shares[index] == self.path[0][index]) {
                return parameter.start;
            }
            parameter.value_at(settled.iter().map(|shares| shares[index]).sum::<f64>() / settled.len() as f64)
        };
        self.parameters.iter().enumerate().map(value).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn noisy_games_lead_to_the_peak_on_every_kind_of_scale() {
        let parameter =
            |start, low, high, is_whole| Parameter { name: "p".into(), place: None, start, low, high, is_whole };
        let parameters =
            vec![parameter(-9.0, -10.0, 10.0, false), parameter(2.0, 1.0, 1e5, false), parameter(0.0, 0.0, 3.0, true)];
        let peak = [4.0, 3000.0, 2.0];
        let miss = |index: usize, values: &[f64]| {
            parameters[index].share_of(values[index]) - parameters[index].share_of(peak[index])
        };
        let elo = |values: &[f64]| -500.0 * (0..3).map(|index| miss(index, values).powi(2)).sum::<f64>();
        for seed in 0..5 {
            let mut spsa = Spsa::new(parameters.clone(), seed, 1000);
            let mut random = Random::new(seed);
            for pair in 0..1000 {
                let [first, second] = spsa.rivals(pair).unwrap();
                let chance = 1.0 / (1.0 + 10_f64.powf((elo(&second) - elo(&first)) / 400.0));
                spsa.learn((0..2).map(|_| 2 * usize::from((random.below(1000) as f64) < 1000.0 * chance)).sum());
            }
            let values = spsa.values();
            assert!(elo(&values) > -25.0 && values[2] == 2.0, "{values:?}");
        }
    }
}
