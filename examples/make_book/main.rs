//! Makes the Connect Four opening book. It can be stopped at any time, and resumes from its progress file.

mod maker;

use std::fs::{self, OpenOptions};
use std::io::Write;
use std::path::PathBuf;
use std::sync::Mutex;

use anyhow::{Context, Result, anyhow};
use clap::Parser;
use inarow::{Game, Limits, Record, Settings, Solver};
use indicatif::ProgressBar;
use maker::BookMaker;

/// Positions that a thread takes at a time. Neighbours share most of their work.
const CHUNK: usize = 512;

#[derive(Parser)]
struct Options {
    /// Where each solved position is noted, as `moves score`
    #[arg(long, default_value = "target/book-progress.txt")]
    progress: PathBuf,
    /// Where the finished book goes
    #[arg(long, default_value = "src/solve/book.bin")]
    out: PathBuf,
    /// Positions solved at once
    #[arg(long, default_value_t = 1)]
    threads: usize,
    /// Table memory for each thread, in MiB
    #[arg(long, default_value_t = 2048)]
    hash: usize,
}

fn main() -> Result<()> {
    let options = Options::parse();
    let log = OpenOptions::new().create(true).append(true).open(&options.progress).context("the progress file")?;
    let text = fs::read_to_string(&options.progress)?;
    // A line that was cut short is solved again.
    let whole = &text[..text.rfind('\n').map_or(0, |end| end + 1)];
    log.set_len(whole.len() as u64)?;

    let unsolved = read_scores(whole)?.unsolved()?;
    let (chunks, bar) = (Mutex::new(unsolved.chunks(CHUNK)), ProgressBar::new(unsolved.len() as u64));
    let work = || -> Result<()> {
        let mut solver = Solver::new(&Settings::default().hash_mib(options.hash).book(false));
        while let Some(chunk) = chunks.lock().ok().and_then(|mut chunks| chunks.next()) {
            for record in chunk {
                let score = solver.solve(record.position(), &Limits::default())?.score.context("no score")?;
                (&log).write_all(format!("{record} {score}\n").as_bytes())?;
                bar.inc(1);
            }
        }
        Ok(())
    };
    std::thread::scope(|scope| {
        let threads: Vec<_> = (0..options.threads).map(|_| scope.spawn(work)).collect();
        threads.into_iter().try_for_each(|thread| thread.join().map_err(|_| anyhow!("a thread failed"))?)
    })?;
    Ok(fs::write(&options.out, read_scores(&fs::read_to_string(&options.progress)?)?.finish()?)?)
}

fn read_scores(text: &str) -> Result<BookMaker> {
    let mut maker = BookMaker::default();
    for (index, line) in text.lines().enumerate() {
        let mut insert = || -> Result<()> {
            let (moves, score) = line.split_once(' ').context("expected 'moves score'")?;
            Ok(maker.insert(Record::parse(Game::CONNECT4, moves)?.position(), score.parse()?)?)
        };
        insert().with_context(|| format!("line {} of the progress file", index + 1))?;
    }
    Ok(maker)
}
