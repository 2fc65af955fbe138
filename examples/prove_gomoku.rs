//! Proves that Black wins gomoku, and writes the book. It can be stopped at any time, and resumes from its progress file.

#[cfg(test)]
#[path = "support/writing.rs"]
mod writing;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use clap::Parser;
use inarow_core::rules::{Move, Position};
use inarow_engine::solve::gomoku::Maker;
use inarow_platform::output::{Destination, Existing};

/// Saving takes longer as the proof grows, so it waits for so many times as long as it last took.
const WORK_FOR_A_SAVE: u32 = 10;

#[derive(Parser)]
struct Options {
    /// Where the first replies that are refuted so far are kept
    #[arg(long, default_value = "target/gomoku-progress.bin")]
    progress: PathBuf,
    /// Where the book goes
    #[arg(long)]
    out: PathBuf,
    /// Replace the book if it exists
    #[arg(long)]
    force: bool,
}

fn main() -> Result<()> {
    let options = Options::parse();
    let (mut maker, out) = refute(&Maker::first_replies(), &options)?;
    let (first, plies) = maker.finish()?;
    out.write(maker.book())?;
    println!("Black wins by {first}, within {plies} plies");
    Ok(())
}

/// Proves each position, and returns the place for the book.
fn refute(replies: &[(Move, Position)], options: &Options) -> Result<(Maker, Destination)> {
    let out = Destination::new(&options.out, Existing::replace_if(options.force), &[&options.progress])?;
    let name = || options.progress.display().to_string();
    let earlier = options.progress.exists().then(|| std::fs::read(&options.progress)).transpose().with_context(name)?;
    let mut maker = Maker::new(earlier.as_deref()).with_context(name)?;
    let progress = Destination::new(&options.progress, Existing::Replace, &[])?.renewable();
    let mut work = Duration::ZERO;
    let mut saving = Duration::ZERO;
    for (reply, position) in replies {
        let started = Instant::now();
        let (best, plies) = maker.prove(position)?;
        println!("{reply} loses to {best} within {plies} plies, found in {:.1?}", started.elapsed());
        work += started.elapsed();
        // What an earlier run saved is found again at once, and must not be saved over with less.
        if work > WORK_FOR_A_SAVE * saving && maker.has_news() {
            let started = Instant::now();
            progress.write(maker.book())?;
            saving = started.elapsed();
            work = Duration::ZERO;
        }
    }
    Ok((maker, out))
}

#[test]
fn the_book_replaces_no_file_unasked_and_resumes() {
    let won = inarow::Record::parse(inarow::Game::GOMOKU, "h8 o2 i9 j10").unwrap();
    writing::check(true, |out, progress, force| {
        let options = Options { progress: progress.into(), out: out.into(), force };
        let is_resumed = progress.exists();
        let (maker, out) = refute(&[(Move::PASS, *won.position())], &options)?;
        assert_eq!(maker.has_news(), !is_resumed);
        Ok(out.write(maker.book())?)
    });
}
