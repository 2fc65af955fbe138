//! Makes a Connect Four opening book. It can be stopped at any time, and resumes from its progress file.

mod deep;
mod opening;
#[cfg(test)]
#[path = "../support/writing.rs"]
mod writing;

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::sync::Mutex;

use anyhow::{Context, Result, anyhow, ensure};
use clap::{Parser, ValueEnum};
use inarow::{Error, Game, Limits, Position, Record, Settings, Solver};
use inarow_engine::solve::book::{BOOK_PLIES, BookIndex, DEEP_PLIES};
use inarow_platform::output::{Destination, Existing, Log};
use indicatif::ProgressBar;

/// Positions that a thread takes at a time. Neighbours share most of their work.
const CHUNK: usize = 8192;

type Scores = HashMap<BookIndex, i32>;

#[derive(Clone, Copy, ValueEnum)]
enum Book {
    /// Every position of up to 8 discs
    Opening,
    /// Positions of 12 discs
    Deep,
}

/// What a book is made from.
struct Recipe {
    /// The discs in each position that is solved.
    plies: usize,
    /// The moves to each of them.
    positions: fn() -> Vec<String>,
    bytes: fn(Scores) -> Result<Vec<u8>>,
}

#[derive(Parser)]
struct Options {
    book: Book,
    /// Where each solved position is noted, as `moves score`
    #[arg(long, default_value = "target/book-progress.txt")]
    progress: PathBuf,
    /// Where the book goes
    #[arg(long)]
    out: PathBuf,
    /// Replace the book if it exists
    #[arg(long)]
    force: bool,
    /// Positions solved at once
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..))]
    threads: u16,
    /// Table memory for each thread, in MiB
    #[arg(long, default_value_t = 2048)]
    hash: usize,
}

fn main() -> Result<()> {
    let options = Options::parse();
    let recipe = match options.book {
        Book::Opening => Recipe { plies: BOOK_PLIES, positions: opening::positions, bytes: opening::bytes },
        Book::Deep => Recipe { plies: DEEP_PLIES, positions: deep::positions, bytes: |scores| Ok(deep::bytes(scores)) },
    };
    make(&recipe, &options)
}

fn make(recipe: &Recipe, options: &Options) -> Result<()> {
    let mut log = Log::open(&options.progress)?;
    let out = Destination::new(&options.out, Existing::replace_if(options.force), &[&options.progress])?;
    let solved = read_scores(&mut log, recipe.plies)?;
    let mut positions = (recipe.positions)();
    let bar = ProgressBar::new(positions.len() as u64).with_position(solved.len() as u64);
    positions.retain(|moves| !place(moves).is_ok_and(|place| solved.contains_key(&place)));
    println!("{} positions to solve", positions.len());
    solve(&positions, &mut log, &bar, options)?;
    let scores = read_scores(&mut log, recipe.plies)?;
    Ok(out.write((recipe.bytes)(scores)?)?)
}

/// Adds each position's score to the log.
fn solve(positions: &[String], log: &mut Log, bar: &ProgressBar, options: &Options) -> Result<()> {
    let chunks = Mutex::new(positions.chunks(CHUNK));
    let log = Mutex::new(log);
    let work = || -> Result<()> {
        let mut solver = Solver::new(&Settings::default().hash_mib(options.hash).book(false));
        while let Some(chunk) = chunks.lock().ok().and_then(|mut chunks| chunks.next()) {
            for moves in chunk {
                let record = Record::parse(Game::CONNECT4, moves)?;
                let score = solver.solve(record.position(), &Limits::default())?.score.context("no score")?;
                log.lock().map_err(|_| anyhow!("a thread failed"))?.append(&format!("{moves} {score}"))?;
                bar.inc(1);
            }
        }
        Ok(())
    };
    std::thread::scope(|scope| {
        let threads: Vec<_> = (0..options.threads).map(|_| scope.spawn(work)).collect();
        threads.into_iter().try_for_each(|thread| thread.join().map_err(|_| anyhow!("a thread failed"))?)
    })
}

fn read_scores(log: &mut Log, plies: usize) -> Result<Scores> {
    let read = |line: &str| -> Result<(BookIndex, i32)> {
        let (moves, score) = line.split_once(' ').context("expected 'moves score'")?;
        let score: i32 = score.parse()?;
        ensure!(moves.len() == plies && score.abs() <= 21, "this book needs {plies} moves, and a score of at most 21");
        Ok((place(moves)?, score))
    };
    log.rewind()?;
    let mut scores = Scores::new();
    while let Some(line) = log.read_text()? {
        let (place, score) = read(&line).map_err(|error| log.locate(Error::new(error)))?;
        scores.insert(place, score);
    }
    Ok(scores)
}

fn place(moves: &str) -> Result<BookIndex> {
    BookIndex::of(Record::parse(Game::CONNECT4, moves)?.position()).context("it has no place in a book")
}

/// The moves to each position of `plies` discs, by way of those that are `wanted`.
///
/// Relatives come together, so that they share a solver's table.
fn reachable(plies: usize, wanted: fn(&Position) -> bool) -> impl Iterator<Item = (String, Position)> {
    let mut level = vec![(0_u64, Position::new(Game::CONNECT4))];
    for _ in 0..plies {
        let mut seen = HashSet::new();
        let next = level.iter().flat_map(|(moves, position)| {
            children(position).map(move |(column, child)| (10 * moves + column as u64, child))
        });
        level = next.filter(|(_, child)| wanted(child) && seen.insert(BookIndex::of(child))).collect();
    }
    level.into_iter().map(|(moves, position)| (moves.to_string(), position))
}

/// Each column that is not full, counted from 1, with the position after it.
fn children(position: &Position) -> impl Iterator<Item = (usize, Position)> {
    position.legal_moves().into_iter().filter_map(|legal| Some((legal.column()? + 1, position.after(legal).ok()?)))
}

#[test]
fn a_book_replaces_no_file_unasked_and_resumes() {
    let positions = || vec!["435621754412".into(), "435621754413".into()];
    let recipe = Recipe { plies: DEEP_PLIES, positions, bytes: |scores| Ok(deep::bytes(scores)) };
    let make = |out: &std::path::Path, progress: &std::path::Path, force| {
        make(
            &recipe,
            &Options { book: Book::Deep, progress: progress.into(), out: out.into(), force, threads: 1, hash: 4 },
        )
    };
    writing::check(true, make);

    // The first score is taken on trust, and the second, which was cut short, is found again.
    let folder = tempfile::tempdir().unwrap();
    let progress = folder.path().join("progress");
    std::fs::write(&progress, "435621754412 5\n435621754413 -").unwrap();
    make(&folder.path().join("book"), &progress, false).unwrap();
    let scores = read_scores(&mut Log::open(&progress).unwrap(), DEEP_PLIES).unwrap();
    assert_eq!((scores.len(), scores[&place("435621754412").unwrap()]), (2, 5));
}
