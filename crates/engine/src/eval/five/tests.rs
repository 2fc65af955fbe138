//! The integer network against the same one in floating point, computed afresh from the file's numbers.

use std::array::from_fn;

use inarow_platform::{Baseline, PAIRS, Row, WORDS};

use super::features::{DISTANCES, FEATURES, distance, features};
use super::net::LARGEST_VALUE;
use super::weights::{Parts, SET, set_of};
use super::{BIT, Net, POINTS_A_LOGIT, Weights};
use crate::patterns::tests::RandomGame;
use crate::patterns::{FiveBoard, POINTS, Point};

type Vector = [f64; WORDS];

const LARGEST_UNIT: f64 = 32.0;

fn real(number: i16) -> f64 {
    f64::from(number) / 2048.0
}

/// Reads a layer, and applies it.
fn layer(parts: &mut Parts, inputs: &[f64], least: f64) -> Vector {
    let rows = parts.rows(inputs.len() + 1);
    let output =
        |unit: usize| inputs.iter().chain(&[1.0]).zip(&rows).map(|(x, row)| x * real(row.0[unit])).sum::<f64>();
    from_fn(|unit| output(unit).clamp(least, LARGEST_UNIT))
}

/// The rectified channels of each point, with the mover's half first. Leaves the mover's set at its layers.
fn plain_channels(board: &FiveBoard, sets: &mut [Parts; 2]) -> Vec<Vector> {
    let places: Vec<_> = board.grid.game.places().collect();
    let mut channels = vec![[0.0; WORDS]; places.len()];
    for (half, side) in [board.side(), !board.side()].into_iter().enumerate() {
        let [own, messages] = from_fn(|_| sets[half].rows(FEATURES));
        for &from in &places {
            let shape = board.shape(Point::at(from), side).number();
            let sum = |rows: &[Row]| -> Vector {
                from_fn(|unit| features(shape).map(|at| real(rows[at].0[(unit + half * PAIRS) % WORDS])).sum())
            };
            let [own, message] = [sum(&own), sum(&messages).map(|unit| unit / 8.0)];
            for (to, channels) in places.iter().zip(&mut channels) {
                let added = match (from.0.abs_diff(to.0), from.1.abs_diff(to.1)) {
                    (0, 0) => own,
                    (0, 1 | 2) | (1 | 2, 0) | (1, 1) | (2, 2) => message,
                    _ => continue,
                };
                *channels = from_fn(|unit| channels[unit] + added[unit]);
            }
        }
    }
    channels.into_iter().map(|point| point.map(|unit| unit.max(0.0))).collect()
}

/// The value's logit, and for each policy each point's logit.
fn plain_outputs(board: &FiveBoard) -> (f64, [Vec<f64>; 2]) {
    let game = board.grid.game;
    let sides = [board.side(), !board.side()];
    let mut sets = sides.map(|side| Parts(&Weights::in_use().numbers[set_of(game, side) * SET..]));
    let channels = plain_channels(board, &mut sets);
    let parts = &mut sets[0];
    let of_unit = |unit: usize| channels.iter().map(move |point| point[unit]);
    let sums = (0..WORDS).map(|unit| of_unit(unit).map(|x| x * x / 32.0).sum());
    let highest = (0..WORDS).map(|unit| of_unit(unit).fold(0.0, f64::max));
    let pooled: Vec<_> = sums.chain(highest).map(|unit| unit.min(LARGEST_UNIT)).collect();
    let summary = layer(parts, &pooled, 0.0);
    let hidden = layer(parts, &summary, 0.0);
    let output = parts.numbers(WORDS + 1);
    let value = (0..WORDS).map(|unit| (summary[unit] + hidden[unit]) * real(output[unit])).sum::<f64>();
    let policies = from_fn(|_| {
        let weights = layer(parts, &summary, -LARGEST_UNIT);
        let [own, other, last, before] = [FEATURES, FEATURES, DISTANCES, DISTANCES].map(|count| parts.numbers(count));
        let logit = |(point, channels): (Point, &Vector)| {
            let shape = |logits: &[i16], side| -> f64 {
                features(board.shape(point, side).number()).map(|at| real(logits[at])).sum()
            };
            let way =
                |logits: &[i16], back| real(logits[distance(point.index() + POINTS - board.last_move(back).index())]);
            let activations: f64 = channels.iter().zip(weights).map(|(x, weight)| x * x * weight).sum();
            activations + shape(own, sides[0]) + shape(other, sides[1]) + way(last, 0) + way(before, 1)
        };
        game.places().map(Point::at).zip(&channels).map(logit).collect()
    });
    (value + real(output[WORDS]), policies)
}

fn mean(gaps: &[f64]) -> f64 {
    assert!(gaps.len() > 100);
    gaps.iter().map(|gap| gap.abs()).sum::<f64>() / gaps.len() as f64
}

#[test]
fn the_integers_are_close_to_the_plain_network() {
    let mut value_gaps = Vec::new();
    let mut logit_gaps = Vec::new();
    for mut game in (0..6).map(RandomGame::new) {
        let columns = game.position.game().columns();
        let mut net = Net::new(Weights::in_use(), game.position.game());
        for _ in 0..24 {
            assert!(game.advance(|tried| _ = net.value(tried)));
            let board = &game.board;
            let (value, policies) = plain_outputs(board);
            let points = (value * f64::from(POINTS_A_LOGIT)).clamp((-LARGEST_VALUE).into(), LARGEST_VALUE.into());
            value_gaps.push(f64::from(net.value(board).points()) - points);
            for (is_threatened, logits) in [false, true].into_iter().zip(policies) {
                let mut moves = Vec::new();
                net.rank(board, &board.empty, is_threatened, &mut moves);
                logit_gaps.extend(moves.iter().map(|ranked| {
                    let (row, column) = ranked.point().place();
                    f64::from(ranked.logit()) / f64::from(BIT) - logits[row * columns + column]
                }));
            }
        }
    }
    assert!(mean(&value_gaps) < 4.0, "{} points", mean(&value_gaps));
    assert!(mean(&logit_gaps) < 0.1, "{} bits", mean(&logit_gaps));
}

/// The one has followed the game with the best instruction set, and the other starts afresh with the least.
#[test]
fn following_a_board_equals_starting_afresh() {
    for mut game in (0..12).map(RandomGame::new) {
        let new = || Net::new(Weights::in_use(), game.position.game());
        let (mut net, unused) = (new(), new());
        while game.advance(|tried| _ = net.value(tried)) {
            let board = &game.board;
            let mut fresh = unused.clone();
            let [mut found, mut expected] = [Vec::new(), Vec::new()];
            net.rank(board, &board.empty, false, &mut found);
            fresh.rank_with(Baseline, board, &board.empty, false, &mut expected);
            assert_eq!((net.value(board), found), (fresh.value_with(Baseline, board), expected), "{:?}", game.position);
        }
    }
}
