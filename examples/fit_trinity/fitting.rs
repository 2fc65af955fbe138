//! Fits the Trinity network: each round it plays itself, and learns what its own searches went on to find.

use inarow::{Error, Game, Limits, Position};
use inarow_engine::eval::trinity_training::{CONTEXTS, FEATURES, HEADER, HIDDEN, POINTS, ROWS, SCALE, Trainee, inputs};
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

const NODES_A_MOVE: u64 = 1200;
const LONGEST_GAME: usize = 90;
/// How much of a position's label comes from the rest of its game, rather than from its own search.
const HINDSIGHT: f32 = 0.7;
const ROUNDS_REMEMBERED: usize = 4;
const EPOCHS: usize = 8;
const BATCH: usize = 256;

#[derive(Clone, Copy)]
struct Sample {
    features: [i8; FEATURES],
    context: usize,
    /// The chance that the side to move wins.
    label: f32,
}

/// Starts from random weights, and after each round hands over the loss and the bytes of `trinity_net.bin`.
pub fn fit_trinity(rounds: usize, positions: usize, on_round: &mut dyn FnMut(f32, &[u8])) -> Result<(), Error> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut weights: Vec<f32> = (0..CONTEXTS * ROWS * HIDDEN).map(|_| random.next_u32() as i32 as f32 / 2e10).collect();
    let mut samples = Vec::new();
    for round in 1..=rounds {
        let mut trainee = Trainee::new(&to_bytes(&weights))?;
        // The first rounds learn quickly from little, and their games are not worth keeping for long.
        let wanted = samples.len() + positions * round.min(ROUNDS_REMEMBERED) / ROUNDS_REMEMBERED;
        while samples.len() < wanted {
            play(&mut trainee, &mut random, &mut samples)?;
        }
        samples.drain(..samples.len().saturating_sub(positions * round.div_ceil(2).min(ROUNDS_REMEMBERED)));
        let loss = train(&mut weights, &samples, &mut random);
        on_round(loss, &to_bytes(&weights));
    }
    Ok(())
}

fn to_bytes(weights: &[f32]) -> Vec<u8> {
    HEADER.iter().copied().chain(weights.iter().map(|weight| (weight * SCALE as f32).round() as i8 as u8)).collect()
}

/// The logistic curve, from arithmetic that rounds alike on every platform.
fn chance(logit: f32) -> f32 {
    let odds = (0..8).fold(1.0 + logit.clamp(-12.0, 12.0) / 256.0, |power, _| power * power);
    odds / (1.0 + odds)
}

/// One game, with some random moves, since a search mostly meets positions that good play would avoid.
fn play(trainee: &mut Trainee, random: &mut Xoshiro256PlusPlus, samples: &mut Vec<Sample>) -> Result<(), Error> {
    let (opening, limits) = (random.next_u32() % 12, Limits::default().nodes(NODES_A_MOVE));
    let mut board = Position::new(Game::TRINITY);
    let mut game = Vec::new();
    for ply in 0..LONGEST_GAME as u32 {
        if board.outcome().is_some() {
            break;
        }
        let moves = board.legal_moves();
        let mut chosen = moves[random.next_u32() as usize % moves.len()];
        if ply >= opening {
            let (best, score) = trainee.search(&board, &limits)?;
            let label = chance(score as f32 / POINTS as f32);
            // The side that is well ahead errs more often, which keeps the game in doubt.
            if random.next_u32() % 100 >= if label > 0.9 { 40 } else { 8 } {
                chosen = best;
            }
            game.push((board, label, chosen == best));
        }
        board = board.after(chosen)?;
    }
    let mut later = None;
    for (board, searched, played_best) in game.into_iter().rev() {
        let label = match later.filter(|_| played_best) {
            Some((side, label)) => {
                (1.0 - HINDSIGHT) * searched
                    + HINDSIGHT * if side == board.side_to_move() { label } else { 1.0 - label }
            }
            None => searched,
        };
        later = Some((board.side_to_move(), label));
        if let Some((context, features)) = inputs(&board) {
            samples.push(Sample { features: features.map(|count| count as i8), context, label });
        }
    }
    Ok(())
}

/// Adam on the cross-entropy. Returns the last epoch's mean squared error.
fn train(weights: &mut [f32], samples: &[Sample], random: &mut Xoshiro256PlusPlus) -> f32 {
    let largest = 127.0 / SCALE as f32;
    let (mut gradient, mut moments) = (vec![0.0; weights.len()], vec![(0.0_f32, 1.0_f32); weights.len()]);
    let (batches, mut loss) = (samples.len() / BATCH, 0.0);
    for step in 0..EPOCHS * batches {
        if step % batches == 0 {
            loss = 0.0;
        }
        for _ in 0..BATCH {
            let sample = &samples[random.next_u32() as usize % samples.len()];
            let range = sample.context * ROWS * HIDDEN..(sample.context + 1) * ROWS * HIDDEN;
            loss += learn(weights[range.clone()].as_chunks().0, gradient[range].as_chunks_mut().0, sample);
        }
        let rate = 0.004 * (1.0 - step as f32 / (EPOCHS * batches) as f32);
        for ((weight, gradient), (mean, square)) in weights.iter_mut().zip(&mut gradient).zip(&mut moments) {
            // The tiny terms keep the averages of unused weights out of the slow subnormal range.
            *mean = 0.9 * *mean + 0.1 * *gradient + 1e-20;
            *square = 0.99 * *square + 0.01 * *gradient * *gradient + 1e-10;
            *weight = (*weight - rate * (*mean / square.sqrt() + 0.01 * *weight)).clamp(-largest, largest);
            *gradient = 0.0;
        }
    }
    loss / (batches * BATCH) as f32
}

/// Adds one sample's gradient, and returns its squared error.
fn learn(rows: &[[f32; HIDDEN]], gradient: &mut [[f32; HIDDEN]], sample: &Sample) -> f32 {
    let add = |sum: &mut [f32; HIDDEN], row: &[f32; HIDDEN], factor: f32| {
        for (sum, value) in sum.iter_mut().zip(row) {
            *sum += factor * value;
        }
    };
    let mut hidden = rows[FEATURES];
    for (&feature, row) in sample.features.iter().zip(rows) {
        add(&mut hidden, row, feature.into());
    }
    let (mut logit, mut backward) = (0.0, [0.0; HIDDEN]);
    for ((unit, backward), &weight) in hidden.iter_mut().zip(&mut backward).zip(&rows[FEATURES + 1]) {
        (*unit, *backward) = if *unit > 0.0 { (*unit, weight) } else { (0.0, 0.0) };
        logit += *unit * weight;
    }
    let error = chance(logit) - sample.label;
    add(&mut gradient[FEATURES + 1], &hidden, error);
    add(&mut gradient[FEATURES], &backward, error);
    for (&feature, row) in sample.features.iter().zip(gradient) {
        add(row, &backward, error * f32::from(feature));
    }
    error * error
}
