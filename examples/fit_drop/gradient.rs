//! The network's loss, its gradient, and the optimiser, which is AdamW.

use std::array::from_fn;

use inarow_engine::training::drop::*;
use inarow_platform::Random;

/// A size that is wrong by more than this counts as by no more, as in Huber's loss.
const LARGEST_ERROR: f32 = 2.0;
/// Even the size of an unlikely result is learned a little, since the backing up uses it.
const LEAST_WEIGHT: f32 = 0.02;
const MOMENTUM: f32 = 0.9;
const MEMORY: f32 = 0.995;
const DECAY: f32 = 0.01;
const WARM_UP_STEPS: f32 = 100.0;

pub fn chance(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

/// Between 0 and 1.
pub fn uniform(random: &mut Random) -> f32 {
    const STEPS: usize = 1 << 23;
    (random.below(STEPS) as f32 + 0.5) / STEPS as f32
}

pub struct Learner {
    pub net: Net,
    forecaster: Forecaster,
    /// The sum since the last step, and the running means of those sums and of their squares.
    gradient: Vec<Row>,
    means: Vec<Row>,
    squares: Vec<Row>,
    steps: i32,
}

impl Learner {
    pub fn new(random: &mut Random) -> Self {
        let spread = |row| match row {
            // Most of these rows belong to no line, and stay 0.
            ..LINE_ROWS => 0.0,
            LINE_ROWS..INPUT_ROWS => 0.1,
            HEARING => 1.0,
            _ => 0.2,
        };
        let zeros = vec![Row::default(); ROWS];
        Self {
            net: Net::new(|row| Row(from_fn(|_| (2.0 * uniform(random) - 1.0) * spread(row)))),
            forecaster: Forecaster::default(),
            gradient: zeros.clone(),
            means: zeros.clone(),
            squares: zeros,
            steps: 0,
        }
    }

    pub fn forecast(&mut self, claim: BoardClaim) -> Forecast {
        claim.forecast(&self.net, &mut self.forecaster)
    }

    /// Adds the gradient for an open claim, and gives its loss.
    pub fn learn(&mut self, claim: BoardClaim, label: Forecast) -> f32 {
        let forecast = self.forecast(claim);
        let holds = chance(label.logit);
        let mut loss = forecast.logit.exp().ln_1p() - holds * forecast.logit;
        let mut slope = |chance: f32, size: f32, wanted: f32| {
            let weight = if label.logit.abs() == CERTAIN { chance } else { chance + LEAST_WEIGHT };
            let error = (size - wanted).clamp(-LARGEST_ERROR, LARGEST_ERROR);
            loss += weight * error * (size - wanted - error / 2.0) / SIZE_SCALE.powi(2);
            weight * error / SIZE_SCALE
        };
        let of_proof = slope(holds, forecast.proof, label.proof);
        let of_disproof = slope(1.0 - holds, forecast.disproof, label.disproof);
        let of_pooled = self.back_through_layers([chance(forecast.logit) - holds, of_proof, of_disproof]);
        self.back_through_cells(of_pooled);
        loss
    }

    fn add(&mut self, row: usize, gradient: Row) {
        self.gradient[row] = self.gradient[row].plus(&gradient);
    }

    fn back_through_layers(&mut self, of_outputs: [f32; 3]) -> [f32; POOLED] {
        let Activations { pooled, first, second, .. } = self.forecaster.activations;
        let mut of_both = Row::default();
        for (at, slope) in of_outputs.into_iter().enumerate() {
            self.add(OUTPUTS + at, first.plus(&second).times(slope));
            self.gradient[OUTPUT_BIASES].0[at] += slope;
            of_both = of_both.plus(&self.net.rows[OUTPUTS + at].times(slope));
        }
        let of_second = Row(from_fn(|at| of_both.0[at] * f32::from(second.0[at] > 0.0)));
        self.add(SECOND_BIAS, of_second);
        let through_second = self.back_through_layer(SECOND_LAYER, first.0, of_second);
        let of_first = Row(from_fn(|at| (of_both.0[at] + through_second[at]) * f32::from(first.0[at] > 0.0)));
        for row in self.forecaster.inputs.globals {
            self.add(row.into(), of_first);
        }
        self.back_through_layer(FIRST_LAYER, pooled, of_first)
    }

    fn back_through_layer<const N: usize>(&mut self, first_row: usize, inputs: [f32; N], of_sums: Row) -> [f32; N] {
        from_fn(|at| {
            self.add(first_row + at, of_sums.times(inputs[at]));
            self.net.rows[first_row + at].dot(&of_sums)
        })
    }

    fn back_through_cells(&mut self, of_pooled: [f32; POOLED]) {
        let Self { net, forecaster: Forecaster { inputs, activations }, gradient, .. } = self;
        let hearing = net.rows[HEARING].0;
        let mut of_cells = [Row::default(); MOST_EMPTY];
        // Only the first cell that has a channel's highest activation takes its gradient.
        let mut of_top: [f32; HALF] = from_fn(|at| of_pooled[HALF + at]);
        let mut climbed = Vec::new();
        for column in &inputs.columns {
            let mut heard = Signals::default();
            for cell in column.clone() {
                let (active, above) = net.climb(&activations.cells[cell], &heard);
                climbed.push((cell, heard, active));
                heard = above;
            }
            let mut of_heard =
                Signals { highest: from_fn(|at| of_pooled[2 * HALF + at] * POOLING), ..Signals::default() };
            while let Some((cell, heard, active)) = climbed.pop() {
                for at in 0..HALF {
                    let signal = activations.cells[cell].0[HALF + at];
                    let as_highest = of_heard.highest[at] * f32::from(signal > heard.highest[at]);
                    let as_top = of_top[at] * f32::from(active[at] == activations.pooled[HALF + at]);
                    let of_sum = (of_pooled[at] * POOLING + as_top) * f32::from(active[at] > 0.0);
                    of_cells[cell].0[at] = of_sum;
                    of_cells[cell].0[HALF + at] = (of_heard.nearest[at] + as_highest) * f32::from(signal > 0.0);
                    of_top[at] -= as_top;
                    of_heard.nearest[at] = of_sum * hearing[at];
                    of_heard.highest[at] += of_sum * hearing[HALF + at] - as_highest;
                    gradient[HEARING].0[at] += of_sum * heard.nearest[at];
                    gradient[HEARING].0[HALF + at] += of_sum * heard.highest[at];
                }
            }
        }
        for term in inputs.terms() {
            let row = &mut gradient[usize::from(term.row)];
            *row = row.plus(&of_cells[usize::from(term.cell)]);
        }
    }

    /// Changes the weights by the gradient so far.
    pub fn step(&mut self, rate: f32) {
        // It keeps the means of a row that is seldom used from becoming subnormal numbers, which are slow.
        const TINY: f32 = 1e-20;
        self.steps += 1;
        let rate = rate * (self.steps as f32 / WARM_UP_STEPS).min(1.0) * (1.0 - MEMORY.powi(self.steps)).sqrt();
        for row in 0..ROWS {
            let gradient = std::mem::take(&mut self.gradient[row]).0;
            let [means, squares, weights] =
                [&mut self.means[row].0, &mut self.squares[row].0, &mut self.net.rows[row].0];
            for at in 0..CHANNELS {
                means[at] = MOMENTUM * means[at] + (1.0 - MOMENTUM) * gradient[at] + TINY;
                squares[at] = MEMORY * squares[at] + (1.0 - MEMORY) * gradient[at] * gradient[at] + TINY;
                weights[at] -= rate * (means[at] / (squares[at].sqrt() + 0.01) + DECAY * weights[at]);
            }
        }
    }
}

#[test]
fn the_gradient_is_the_slope_of_the_loss() {
    const NUDGE: f32 = 2e-3;
    let board = Board::new("connect4".parse().unwrap()).unwrap();
    let claim = [3, 3, 4, 2, 2, 0].into_iter().fold(board.start(), |claim, at| claim.replies().nth(at).unwrap());
    let label = Forecast { logit: 1.0, proof: 1.5, disproof: 6.0 };
    let mut random = Random::new(1);
    let mut learner = Learner::new(&mut random);
    learner.net = Net::new(|_| Row(from_fn(|_| 0.4 * uniform(&mut random) - 0.2)));
    let loss = learner.learn(claim, label);
    let gradient = learner.gradient.clone();
    let [mut agreeing, mut differing] = [0; 2];
    for (row, at) in (0..ROWS).flat_map(|row| [(row, row % HALF), (row, HALF + row % HALF)]) {
        learner.net.rows[row].0[at] += NUDGE;
        let slope = (learner.learn(claim, label) - loss) / NUDGE;
        learner.net.rows[row].0[at] -= NUDGE;
        if slope.abs().max(gradient[row].0[at].abs()) > 0.005 {
            let is_close = (slope - gradient[row].0[at]).abs() < 0.1 * slope.abs();
            *if is_close { &mut agreeing } else { &mut differing } += 1;
        }
    }
    // A nudge may cross a kink.
    assert!(agreeing > 60 && differing * 20 < agreeing, "{agreeing} agree and {differing} differ");
}
