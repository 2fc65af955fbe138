//! Fits the five-in-a-row network by self-play. It can be stopped at any time, and goes on from its file of games.
//!
//! Each round fits fresh weights to the latest games, then plays more games with them, which also tune the search.

mod fitting;
mod games;
mod model;
mod spsa;

use std::fs::{self, OpenOptions};
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};
use clap::Parser;
use games::SelfPlayed;
use inarow_engine::five::training::Weights;
use spsa::Spsa;

#[derive(Parser)]
struct Options {
    /// Where each game is noted, a line each
    #[arg(long, default_value = "target/five-games.txt")]
    games: PathBuf,
    /// Where each round's weights go
    #[arg(long, default_value = "crates/engine/src/five/weights.bin")]
    out: PathBuf,
    /// Stop once the file has this many games
    #[arg(long, default_value_t = 15_832)]
    until: usize,
    /// The nodes of each move's search, once the weights are worth it
    #[arg(long, default_value_t = 8000)]
    nodes: u64,
    /// Games played at once
    #[arg(long, default_value_t = 1)]
    threads: usize,
}

/// A round adds half as many games as there are, within these bounds.
const ROUND: [usize; 2] = [300, 3000];

fn main() -> Result<()> {
    let options = Options::parse();
    let log = OpenOptions::new().create(true).append(true).open(&options.games).context("the file of games")?;
    loop {
        let text = fs::read_to_string(&options.games)?;
        // A line that was cut short is played again.
        let whole = &text[..text.rfind('\n').map_or(0, |end| end + 1)];
        OpenOptions::new().write(true).open(&options.games)?.set_len(whole.len() as u64)?;
        let read = |(line, at): (&str, usize)| line.parse().with_context(|| format!("line {at} of the file of games"));
        let games = whole.lines().zip(1..).map(read).collect::<Result<Vec<SelfPlayed>>>()?;
        let spsa = Spsa::new();
        games.iter().for_each(|game| spsa.learn(game));
        // The oldest games were played by much weaker weights.
        let file = [fitting::fit(&games[games.len() / 5..]), spsa.to_bytes()].concat();
        fs::write(&options.out, &file)?;
        let (weights, played) = (Weights::from_bytes(&file)?, games.len());
        println!("after {played} games: {:?}", weights.tuning);
        if played >= options.until {
            return Ok(());
        }
        let end = options.until.min(played + (played / 2).clamp(ROUND[0], ROUND[1]));
        let play = |first: usize| {
            (first..end).step_by(options.threads).try_for_each(|number| {
                let game = SelfPlayed::play(number as u64, &weights, &spsa, options.nodes)?;
                spsa.learn(&game);
                anyhow::Ok((&log).write_all(format!("{game}\n").as_bytes())?)
            })
        };
        std::thread::scope(|scope| {
            let firsts = played..played + options.threads;
            let threads: Vec<_> = firsts.map(|first| scope.spawn(move || play(first))).collect();
            threads.into_iter().try_for_each(|thread| thread.join().map_err(|_| anyhow!("a thread failed"))?)
        })?;
    }
}
