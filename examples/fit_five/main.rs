//! Fits the five-in-a-row network by self-play. It can be stopped at any time, and goes on from its file of games.
//!
//! Each round fits fresh weights to the latest games, then plays more games with them.

mod fitting;
mod games;
mod model;

use std::fs::{self, OpenOptions};
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};
use clap::Parser;
use games::SelfPlayed;
use inarow::internal::five::training::Weights;

#[derive(Parser)]
struct Options {
    /// Where each game is noted, a line each
    #[arg(long, default_value = "target/five-games.txt")]
    games: PathBuf,
    /// Where each round's weights go
    #[arg(long, default_value = "src/five/weights.bin")]
    out: PathBuf,
    /// Stop once the file has this many games
    #[arg(long, default_value_t = 60_000)]
    until: usize,
    /// The nodes of each move's search
    #[arg(long, default_value_t = 3000)]
    nodes: u64,
    /// Play the first round with the weights in --out, instead of fitting any
    #[arg(long)]
    from_weights: bool,
    /// Games played at once
    #[arg(long, default_value_t = 1)]
    threads: usize,
}

/// A round adds half as many games as there are, within these bounds.
const ROUND: [usize; 2] = [300, 10_000];

fn main() -> Result<()> {
    let mut options = Options::parse();
    let log = OpenOptions::new().create(true).append(true).open(&options.games).context("the file of games")?;
    loop {
        let text = fs::read_to_string(&options.games)?;
        // A line that was cut short is played again.
        let whole = &text[..text.rfind('\n').map_or(0, |end| end + 1)];
        log.set_len(whole.len() as u64)?;
        let lines: Vec<&str> = whole.lines().collect();
        if !std::mem::take(&mut options.from_weights) {
            // The oldest games were played by much weaker weights.
            let read = |at: usize| lines[at].parse().with_context(|| format!("line {} of the file of games", at + 1));
            let games = (lines.len() / 5..lines.len()).map(read).collect::<Result<Vec<SelfPlayed>>>()?;
            fs::write(&options.out, fitting::fit(&games))?;
        }
        if lines.len() >= options.until {
            return Ok(());
        }
        let weights = Weights::from_bytes(&fs::read(&options.out)?)?;
        let end = options.until.min(lines.len() + (lines.len() / 2).clamp(ROUND[0], ROUND[1]));
        println!("playing games {} to {end}", lines.len() + 1);
        let play = |first: usize| {
            (first..end).step_by(options.threads).try_for_each(|number| {
                let line = format!("{}\n", SelfPlayed::play(number as u64, &weights, options.nodes)?);
                anyhow::Ok((&log).write_all(line.as_bytes())?)
            })
        };
        std::thread::scope(|scope| {
            let firsts = lines.len()..lines.len() + options.threads;
            let threads: Vec<_> = firsts.map(|first| scope.spawn(move || play(first))).collect();
            threads.into_iter().try_for_each(|thread| thread.join().map_err(|_| anyhow!("a thread failed"))?)
        })?;
    }
}
