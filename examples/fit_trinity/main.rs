//! Fits the Trinity evaluation by self-play.

mod fitting;
#[cfg(test)]
#[path = "../support/writing.rs"]
mod writing;

use std::path::PathBuf;

use anyhow::Result;
use clap::Parser;
use inarow_platform::output::{Destination, Existing};

#[derive(Parser)]
struct Options {
    /// Where the weights go
    #[arg(long, default_value = "crates/engine/src/eval/trinity/weights.bin")]
    out: PathBuf,
    /// Replace that file if it exists
    #[arg(long)]
    force: bool,
    /// How many times to play and learn
    #[arg(long, default_value_t = 6)]
    rounds: usize,
    /// The positions that each of the later rounds adds
    #[arg(long, default_value_t = 70_000)]
    positions: usize,
}

fn main() -> Result<()> {
    run(&Options::parse())
}

fn run(options: &Options) -> Result<()> {
    let out = Destination::new(&options.out, Existing::replace_if(options.force), &[])?;
    let weights = fitting::fit(options.rounds, options.positions, |loss| println!("mean squared error {loss:.4}"))?;
    Ok(out.write(weights)?)
}

#[test]
fn the_weights_replace_no_file_unasked() {
    writing::check(false, |out, _, force| run(&Options { out: out.into(), force, rounds: 1, positions: 40 }));
}
