//! Fits the drop solver's order of moves to the one thing that matters: the nodes that solving takes.
//!
//! It goes on from the weights in `crates/engine/src/solve/drop/order.rs`, and prints new ones for that file. Each step
//! solves a midgame with all of them nudged one way at random, and then the other way, as in Spall's SPSA.

use std::array::from_fn;
use std::ops::Range;

use anyhow::Result;
use clap::Parser;
use inarow_core::rules::{Game, Position};
use inarow_engine::training::drop::{FEATURES, WEIGHTS, Weights, nodes_to_solve};
use inarow_platform::Random;

const BOARDS: [&str; 6] = ["7x6", "7x7", "8x7", "9x5", "9x6", "10x6"];
const EMPTY_CELLS: Range<usize> = 28..38;
/// The nodes of a midgame that is worth a step, and of a solve that is given up.
const NODES: Range<u64> = 15_000..300_000;
const MOST_NODES: u64 = 600_000;
const STEPS_A_POSITION: usize = 4;
/// For each feature, a change that costs about a percent of the nodes.
const NUDGES: [f64; FEATURES] = [2.0, 10.0, 3.0, 3.0, 30.0, 30.0, 25.0, 35.0, 40.0, 5.0, 25.0];
/// The nudges that a weight moves for each unit of the logarithm of the nodes, at first.
const RATE: f64 = 0.05;
/// One solve that goes astray must not count for more than this.
const LARGEST_GAIN: f64 = 0.5;

#[derive(Parser)]
struct Options {
    /// How many midgames to learn from
    #[arg(long, default_value_t = 4000)]
    positions: usize,
    /// Fit the two orders for targets near a draw too. Long solves rest on those, so try the result on some
    #[arg(long)]
    near: bool,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

fn main() -> Result<()> {
    let options = Options::parse();
    let games = BOARDS.iter().map(|size| format!("drop:{size}:4").parse()).collect::<Result<Vec<Game>, _>>()?;
    let mut random = Random::new(options.seed);
    let mut weights = WEIGHTS.map(|order| order.map(f64::from));
    for done in 0..options.positions {
        let position = midgame(games[done % games.len()], &mut random);
        let rate = RATE * (1.0 - done as f64 / options.positions as f64);
        for _ in 0..STEPS_A_POSITION {
            let mut nudges = WEIGHTS.map(|_| NUDGES.map(|nudge| [nudge, -nudge][random.below(2)]));
            if !options.near {
                nudges[..2].fill([0.0; FEATURES]);
            }
            let moved = |by: f64| from_fn(|order| from_fn(|at| weights[order][at] + by * nudges[order][at]));
            let cost = |by: f64| (nodes_to_solve(&position, rounded(moved(by)), MOST_NODES) as f64).ln();
            weights = moved(rate * (cost(-1.0) - cost(1.0)).clamp(-LARGEST_GAIN, LARGEST_GAIN));
        }
    }
    println!("{:?}", rounded(weights));
    Ok(())
}

fn rounded(weights: [[f64; FEATURES]; WEIGHTS.len()]) -> Weights {
    weights.map(|order| order.map(|weight| weight.round() as i32))
}

fn midgame(game: Game, random: &mut Random) -> Position {
    let is_worthwhile = |position: &Position| NODES.contains(&nodes_to_solve(position, WEIGHTS, NODES.end));
    std::iter::repeat_with(|| safe_play(game, random)).flatten().find(is_worthwhile).expect("it never ends")
}

/// The position after random moves that do not lose at once, if there were always some.
fn safe_play(game: Game, random: &mut Random) -> Option<Position> {
    let is_safe =
        |child: &Position| child.outcome().is_none() && child.children().all(|(_, next)| next.outcome().is_none());
    let mut position = Position::new(game);
    for _ in EMPTY_CELLS.start + random.below(EMPTY_CELLS.len())..game.cells() {
        let safe: Vec<_> = position.children().map(|(_, child)| child).filter(is_safe).collect();
        position = *safe.get(random.below(safe.len().max(1)))?;
    }
    Some(position)
}
