//! Fits the five-in-a-row network by self-play. It can be stopped at any time, and goes on from its file of games.
//!
//! Each round fits fresh weights to the latest games, then plays more games with them, which also tune the search.

mod fitting;
mod games;
mod model;
mod spsa;
#[cfg(test)]
#[path = "../support/writing.rs"]
mod writing;

use std::ops::Range;
use std::path::PathBuf;
use std::sync::Mutex;

use anyhow::{Result, anyhow};
use clap::Parser;
use games::SelfPlayed;
use inarow::Error;
use inarow_engine::training::five::Weights;
use inarow_platform::output::{Destination, Existing, Log};
use spsa::Spsa;

#[derive(Parser)]
struct Options {
    /// Where each game is noted, a line each
    #[arg(long, default_value = "target/five-games.txt")]
    games: PathBuf,
    /// Where each round's weights go
    #[arg(long, default_value = "crates/engine/src/eval/five/weights.bin")]
    out: PathBuf,
    /// Replace the file of weights if it exists
    #[arg(long)]
    force: bool,
    /// Stop once the file has this many games
    #[arg(long, default_value_t = 15_832)]
    until: usize,
    /// The nodes of each move's search, once the weights are worth it
    #[arg(long, default_value_t = 8000)]
    nodes: u64,
    /// Games played at once
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..))]
    threads: u16,
}

/// A round adds half as many games as there are, within these bounds.
const SHORTEST_ROUND: usize = 300;
const LONGEST_ROUND: usize = 3000;

fn main() -> Result<()> {
    run(&Options::parse())
}

fn run(options: &Options) -> Result<()> {
    let mut log = Log::open(&options.games)?;
    let mut out = Destination::new(&options.out, Existing::replace_if(options.force), &[&options.games])?;
    loop {
        let games = read_games(&mut log)?;
        let spsa = Spsa::new();
        games.iter().for_each(|game| spsa.learn(game));
        // The oldest games were played by much weaker weights.
        let file = [fitting::fit(&games[games.len() / 5..]), spsa.to_bytes()].concat();
        out.write(&file)?;
        out = out.renewable();
        let weights = Weights::from_bytes(&file)?;
        let played = games.len();
        println!("after {played} games: {:?}", weights.tuning);
        if played >= options.until {
            return Ok(());
        }
        let end = options.until.min(played + (played / 2).clamp(SHORTEST_ROUND, LONGEST_ROUND));
        play_round(played..end, &weights, &spsa, &mut log, options)?;
    }
}

fn read_games(log: &mut Log) -> Result<Vec<SelfPlayed>> {
    log.rewind()?;
    let mut games = Vec::new();
    while let Some(line) = log.read_text()? {
        games.push(line.parse().map_err(|error| log.locate(Error::new(error)))?);
    }
    Ok(games)
}

fn play_round(numbers: Range<usize>, weights: &Weights, spsa: &Spsa, log: &mut Log, options: &Options) -> Result<()> {
    let threads = usize::from(options.threads);
    let log = Mutex::new(log);
    let play = |thread: usize| -> Result<()> {
        for number in numbers.clone().skip(thread).step_by(threads) {
            let game = SelfPlayed::play(number as u64, weights, spsa, options.nodes)?;
            spsa.learn(&game);
            log.lock().map_err(|_| anyhow!("a thread failed"))?.append(&game.to_string())?;
        }
        Ok(())
    };
    std::thread::scope(|scope| {
        let threads: Vec<_> = (0..threads).map(|thread| scope.spawn(move || play(thread))).collect();
        threads.into_iter().try_for_each(|thread| thread.join().map_err(|_| anyhow!("a thread failed"))?)
    })
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;

    fn options(out: &Path, games: &Path, force: bool) -> Options {
        Options { games: games.into(), out: out.into(), force, until: 0, nodes: 100, threads: 1 }
    }

    #[test]
    fn the_weights_replace_no_file_unasked() {
        writing::check(true, |out, games, force| run(&options(out, games, force)));
    }

    #[test]
    fn a_game_that_was_cut_short_in_the_log_is_played_again() {
        let folder = tempfile::tempdir().unwrap();
        let options = options(Path::new("unused"), &folder.path().join("games"), false);
        let weights = Weights::from_bytes(model::tests::FITTED).unwrap();
        let play = |end: usize| {
            let mut log = Log::open(&options.games).unwrap();
            let played = read_games(&mut log).unwrap().len();
            play_round(played..end, &weights, &Spsa::new(), &mut log, &options).unwrap();
            std::fs::read_to_string(&options.games).unwrap()
        };
        let whole = play(2);
        std::fs::write(&options.games, &whole[..whole.len() - 9]).unwrap();
        assert_eq!(play(2), whole);
    }
}
