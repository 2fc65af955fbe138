//! Self-play for five in a row: the games and samples that `train.py` fits the network to, and the tuning of the search.
//!
//! Games go to a log, a line each. Playing can be stopped at any time, and goes on from there.

mod games;
mod play;
mod samples;
mod spsa;

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Result, anyhow, ensure};
use clap::{Args, Parser, Subcommand};
use games::SelfPlayed;
use inarow_core::error::Error;
use inarow_core::rules::Game;
use inarow_engine::training::five::{Tuning, Weights};
use inarow_platform::output::Log;
use play::Terms;
use samples::Samples;
use spsa::Spsa;

/// The percentage of moves that stray from the best, in games to learn from.
const STRAYING: usize = 10;
const MIX: &str = "gomoku,renju,gomoku,gomoku-exact,gomoku,renju,gomoku,free:20x20:5";

#[derive(Parser)]
struct Options {
    #[command(subcommand)]
    command: Command,
    /// In place of the engine's own
    #[arg(long, global = true)]
    weights: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Command {
    /// Plays games to learn from
    Play(Playing),
    /// Plays games that tune the search, and prints the numbers for tuning.rs
    Tune(Playing),
    /// Writes the positions of some logs into a new folder
    Samples { folder: PathBuf, logs: Vec<PathBuf> },
}

#[derive(Args)]
struct Playing {
    log: PathBuf,
    /// Stop once the log has this many games
    #[arg(long)]
    until: usize,
    /// The number of the log's first game. A number decides the opening
    #[arg(long, default_value_t = 0)]
    first: u64,
    /// The games to play in turn
    #[arg(long, default_value = MIX, value_delimiter = ',', value_parser = five_in_a_row)]
    mix: Vec<Game>,
    /// The nodes of each move's search
    #[arg(long, default_value_t = 3000, value_parser = clap::value_parser!(u64).range(100..))]
    nodes: u64,
    /// Games played at once
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..))]
    threads: u16,
}

fn main() -> Result<()> {
    let options = Options::parse();
    options.weights.map(inarow::load_weights).transpose()?;
    match options.command {
        Command::Play(playing) => playing.run(None).map(drop),
        Command::Tune(playing) => {
            playing.run(Some(Spsa::new())).map(|spsa| spsa.iter().for_each(|spsa| print!("{spsa}")))
        }
        Command::Samples { folder, logs } => write_samples(&folder, &logs),
    }
}

fn five_in_a_row(name: &str) -> Result<Game> {
    let game: Game = name.parse()?;
    let is_known = MIX.split(',').any(|known| known.parse().ok() == Some(game));
    ensure!(is_known, "it is none of gomoku, gomoku-exact, renju and free:20x20:5");
    Ok(game)
}

fn write_samples(folder: &Path, logs: &[PathBuf]) -> Result<()> {
    let mut samples = Samples::create(folder, Weights::in_use())?;
    for path in logs {
        each_game(&mut Log::open(path)?, |game| samples.add(game))?;
    }
    samples.finish()
}

fn each_game(log: &mut Log, mut take: impl FnMut(&SelfPlayed) -> Result<()>) -> Result<()> {
    while let Some(line) = log.read_text()? {
        take(&line.parse().map_err(|error| log.locate(Error::new(error)))?)?;
    }
    Ok(())
}

/// What the threads that play share.
struct Progress {
    log: Log,
    spsa: Option<Spsa>,
    /// The games that are in the log or under way.
    begun: usize,
    next_number: u64,
}

impl Playing {
    fn run(&self, mut spsa: Option<Spsa>) -> Result<Option<Spsa>> {
        let mut log = Log::open(&self.log)?;
        let mut begun = 0;
        let mut next_number = self.first;
        each_game(&mut log, |game| {
            spsa.iter_mut().for_each(|spsa| spsa.learn(game));
            begun += 1;
            next_number = next_number.max(game.number + 1);
            Ok(())
        })?;
        let progress = Mutex::new(Progress { log, spsa, begun, next_number });
        std::thread::scope(|scope| {
            let threads: Vec<_> = (0..self.threads).map(|_| scope.spawn(|| self.work(&progress))).collect();
            threads.into_iter().try_for_each(|thread| thread.join().map_err(|_| anyhow!("a thread failed"))?)
        })?;
        Ok(progress.into_inner().map_err(|_| anyhow!("a thread failed"))?.spsa)
    }

    fn work(&self, progress: &Mutex<Progress>) -> Result<()> {
        let lock = || progress.lock().map_err(|_| anyhow!("a thread failed"));
        loop {
            let mut shared = lock()?;
            if shared.begun >= self.until {
                return Ok(());
            }
            let number = shared.next_number;
            shared.begun += 1;
            shared.next_number += 1;
            let (tunings, straying) = match &shared.spsa {
                Some(spsa) => (spsa.rivals(number), 0),
                None => ([Tuning::TUNED; 2], STRAYING),
            };
            drop(shared);

            let terms = Terms { games: &self.mix, weights: Weights::in_use(), nodes: self.nodes, tunings, straying };
            let game = play::play(number, &terms)?;
            let mut shared = lock()?;
            shared.spsa.iter_mut().for_each(|spsa| spsa.learn(&game));
            shared.log.append(&game.to_string())?;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn play(log: &Path, until: usize, spsa: Option<Spsa>) -> Result<String> {
        let mix = vec![five_in_a_row("gomoku")?, five_in_a_row("renju")?];
        let tuned = Playing { log: log.into(), until, first: 0, mix, nodes: 100, threads: 1 }.run(spsa)?;
        Ok(fs::read_to_string(log)? + &tuned.map(|spsa| spsa.to_string()).unwrap_or_default())
    }

    #[test]
    fn a_game_that_was_cut_short_in_the_log_is_played_again() {
        for spsa in [|| None, || Some(Spsa::new())] {
            let folder = tempfile::tempdir().unwrap();
            let log = folder.path().join("games");
            let whole = play(&log, 4, spsa()).unwrap();
            let logged = fs::read(&log).unwrap();
            fs::write(&log, &logged[..logged.len() - 9]).unwrap();
            assert_eq!(play(&log, 4, spsa()).unwrap(), whole);
        }
    }

    #[test]
    fn no_other_file_is_taken_for_a_log_and_no_folder_is_written_over() {
        let folder = tempfile::tempdir().unwrap();
        let notes = folder.path().join("features.bin");
        fs::write(&notes, "my notes\n").unwrap();
        assert!(play(&notes, 1, None).is_err());
        assert!(write_samples(folder.path(), &[]).is_err());
        assert_eq!(fs::read(&notes).unwrap(), b"my notes\n");
    }

    #[test]
    fn each_set_of_weights_gets_whole_rows() {
        let folder = tempfile::tempdir().unwrap();
        let log = folder.path().join("games");
        play(&log, 4, None).unwrap();
        write_samples(&folder.path().join("samples"), &[log]).unwrap();
        for set in 0..3 {
            let bytes = fs::metadata(folder.path().join(format!("samples/{set}-15.bin"))).unwrap().len();
            assert!(bytes > 0 && bytes.is_multiple_of(2 * (2 * 225 + 8)), "{set}: {bytes}");
        }
    }
}
