//! Fits the Trinity network: each round it plays itself, and learns what its own searches went on to find.

use inarow::{Error, Game, Limits, Position, Record};
use inarow_core::referee::Referee;
use inarow_engine::training::trinity::{CONTEXTS, FEATURES, HEADER, HIDDEN, POINTS, ROWS, SCALE, Trainee, inputs};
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

/// A position of a game, as its search saw it.
struct Searched {
    position: Position,
    /// The chance that the side to move wins.
    chance: f32,
    /// Whether the search's move was played, and not a random one.
    was_followed: bool,
}

/// Starts from random weights, tells `on_round` each round's loss, and returns the file of weights.
pub fn fit(rounds: usize, positions: usize, on_round: impl Fn(f32)) -> Result<Vec<u8>, Error> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut weights: Vec<f32> = (0..CONTEXTS * ROWS * HIDDEN).map(|_| random.next_u32() as i32 as f32 / 2e10).collect();
    let mut samples = Vec::new();
    for round in 1..=rounds {
        let mut trainee = Trainee::new(&to_bytes(&weights))?;
        // The first rounds learn quickly from little, and their games are not worth keeping for long.
        let wanted = samples.len() + positions * round.min(ROUNDS_REMEMBERED) / ROUNDS_REMEMBERED;
        while samples.len() < wanted {
            add_samples(play(&mut trainee, &mut random)?, &mut samples);
        }
        samples.drain(..samples.len().saturating_sub(positions * round.div_ceil(2).min(ROUNDS_REMEMBERED)));
        on_round(train(&mut weights, &samples, &mut random));
    }
    Ok(to_bytes(&weights))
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
fn play(trainee: &mut Trainee, random: &mut Xoshiro256PlusPlus) -> Result<Vec<Searched>, Error> {
    let random_plies = (random.next_u32() % 12) as usize;
    let limits = Limits::default().nodes(NODES_A_MOVE);
    let mut referee = Referee::new(Record::new(Position::new(Game::TRINITY)));
    let mut game = Vec::new();
    while referee.result().is_none() && referee.ply() < LONGEST_GAME {
        let position = *referee.record().position();
        let moves = position.legal_moves();
        let mut chosen = moves[random.next_u32() as usize % moves.len()];
        if referee.ply() >= random_plies {
            let (best, score) = trainee.search(&position, &limits)?;
            let chance = chance(score as f32 / POINTS as f32);
            // The side that is well ahead errs more often, which keeps the game in doubt.
            let percent_random = if chance > 0.9 { 40 } else { 8 };
            if random.next_u32() % 100 >= percent_random {
                chosen = best;
            }
            game.push(Searched { position, chance, was_followed: chosen == best });
        }
        referee.play(chosen)?;
    }
    Ok(game)
}

/// Labels a game's positions from the last to the first.
fn add_samples(game: Vec<Searched>, samples: &mut Vec<Sample>) {
    let mut later = None;
    for Searched { position, chance, was_followed } in game.into_iter().rev() {
        let label = match later {
            Some((side, label)) if was_followed => {
                let hindsight = if side == position.side_to_move() { label } else { 1.0 - label };
                (1.0 - HINDSIGHT) * chance + HINDSIGHT * hindsight
            }
            _ => chance,
        };
        later = Some((position.side_to_move(), label));
        if let Some((context, features)) = inputs(&position) {
            samples.push(Sample { features: features.map(|count| count as i8), context, label });
        }
    }
}

/// Adam on the cross-entropy. Returns the last epoch's mean squared error.
fn train(weights: &mut [f32], samples: &[Sample], random: &mut Xoshiro256PlusPlus) -> f32 {
    let largest = 127.0 / SCALE as f32;
    let mut gradient = vec![0.0; weights.len()];
    let mut moments = vec![(0.0_f32, 1.0_f32); weights.len()];
    let batches = samples.len() / BATCH;
    let mut loss = 0.0;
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

type Row = [f32; HIDDEN];

fn add(sum: &mut Row, row: &Row, factor: f32) {
    for (sum, value) in sum.iter_mut().zip(row) {
        *sum += factor * value;
    }
}

/// The hidden layer and the logit, from the rows of the sample's context.
fn forward(rows: &[Row], sample: &Sample) -> (Row, f32) {
    let mut hidden = rows[FEATURES];
    for (&feature, row) in sample.features.iter().zip(rows) {
        add(&mut hidden, row, feature.into());
    }
    let hidden = hidden.map(|unit| unit.max(0.0));
    let logit = hidden.iter().zip(&rows[FEATURES + 1]).map(|(unit, weight)| unit * weight).sum();
    (hidden, logit)
}

/// Adds one sample's gradient, and returns its squared error.
fn learn(rows: &[Row], gradient: &mut [Row], sample: &Sample) -> f32 {
    let (hidden, logit) = forward(rows, sample);
    let error = chance(logit) - sample.label;
    let backward = std::array::from_fn(|unit| if hidden[unit] > 0.0 { rows[FEATURES + 1][unit] } else { 0.0 });
    add(&mut gradient[FEATURES + 1], &hidden, error);
    add(&mut gradient[FEATURES], &backward, error);
    for (&feature, row) in sample.features.iter().zip(gradient) {
        add(row, &backward, error * f32::from(feature));
    }
    error * error
}

#[test]
fn the_engines_integer_network_equals_the_fitted_one() {
    let file = include_bytes!("../../crates/engine/src/eval/trinity/weights.bin");
    let weights: Vec<f32> = file[HEADER.len()..].iter().map(|&byte| f32::from(byte as i8) / SCALE as f32).collect();
    assert_eq!(to_bytes(&weights), file);
    let mut trainee = Trainee::new(file).unwrap();
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut telling = 0;
    while telling < 100 {
        for Searched { position, .. } in play(&mut trainee, &mut random).unwrap() {
            let Some((context, features)) = inputs(&position) else { continue };
            let sample = Sample { features: features.map(|count| count as i8), context, label: 0.0 };
            let (_, logit) = forward(weights[context * ROWS * HIDDEN..].as_chunks().0, &sample);
            let points = (logit * POINTS as f32) as i32;
            assert!(points.abs_diff(trainee.value(&position).unwrap()) <= 1, "{position}");
            telling += usize::from(points.abs() > 20);
        }
    }
}
