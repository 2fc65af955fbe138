//! Fits the network of the drop solver's forecasts, by temporal differences along random paths through its searches.

mod gradient;
mod paths;
#[cfg(test)]
#[path = "../support/writing.rs"]
mod writing;

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Parser;
use gradient::Learner;
use inarow_engine::training::drop::Board;
use inarow_platform::Random;
use inarow_platform::output::{Destination, Existing};

/// Each path is on one of these.
const BOARDS: [&str; 16] =
    ["7x6", "7x6", "8x7", "8x7", "9x6", "9x6", "7x7", "8x6", "10x6", "11x4", "13x4", "9x5", "7x8", "6x7", "9x7", "8x8"];
/// The positions in a step of the optimiser.
const BATCH: usize = 512;
const LEARNING_RATE: f32 = 0.003;
const REPORTS: usize = 5;

#[derive(Parser)]
struct Options {
    /// Where the weights go
    #[arg(long, default_value = "crates/engine/src/solve/drop/forecast/weights.bin")]
    out: PathBuf,
    /// Replace that file if it exists
    #[arg(long)]
    force: bool,
    /// How many positions to learn from
    #[arg(long, default_value_t = 20_000_000)]
    positions: usize,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

fn main() -> Result<()> {
    run(&Options::parse())
}

fn run(options: &Options) -> Result<()> {
    let out = Destination::new(&options.out, Existing::replace_if(options.force), &[])?;
    let board = |size| Board::new(format!("drop:{size}:4").parse()?).context("the board is too large");
    let boards = BOARDS.into_iter().map(board).collect::<Result<Vec<_>>>()?;
    let mut random = Random::new(options.seed);
    let mut learner = Learner::new(&mut random);
    let steps = options.positions.div_ceil(BATCH);
    let mut losses = Vec::new();
    for step in 0..steps {
        let mut positions = 0;
        while positions < BATCH {
            let start = boards[random.below(boards.len())].start();
            for (claim, label) in paths::labelled(start, &mut learner, &mut random) {
                losses.push(learner.learn(claim, label));
                positions += 1;
            }
        }
        learner.step(LEARNING_RATE * (1.0 - step as f32 / steps as f32));
        if (step + 1) % steps.div_ceil(REPORTS) == 0 {
            println!("mean loss {:.4}", losses.iter().sum::<f32>() / losses.len() as f32);
            losses.clear();
        }
    }
    Ok(out.write(learner.net.to_bytes())?)
}

#[test]
fn the_weights_replace_no_file_unasked() {
    writing::check(false, |out, _, force| run(&Options { out: out.into(), force, positions: 1, seed: 1 }));
}
