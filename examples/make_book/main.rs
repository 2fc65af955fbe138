//! Makes a Connect Four opening book. It can be stopped at any time, and resumes from its progress file.

mod deep;
mod opening;

use std::collections::{HashMap, HashSet};
use std::fs::{self, OpenOptions};
use std::io::Write;
use std::path::PathBuf;
use std::sync::Mutex;

use anyhow::{Context, Result, anyhow, ensure};
use clap::{Parser, ValueEnum};
use inarow::{Game, Limits, Position, Record, Settings, Solver};
use inarow_engine::solve::book::{BOOK_PLIES, BookIndex, DEEP_PLIES};
use indicatif::ProgressBar;

/// Positions that a thread takes at a time. Neighbours share most of their work.
const CHUNK: usize = 8192;

type Scores = HashMap<BookIndex, i32>;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Book {
    /// Every position of up to 8 discs
    Opening,
    /// Positions of 12 discs
    Deep,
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
    /// Positions solved at once
    #[arg(long, default_value_t = 1)]
    threads: usize,
    /// Table memory for each thread, in MiB
    #[arg(long, default_value_t = 2048)]
    hash: usize,
}

fn main() -> Result<()> {
    let options = Options::parse();
    let is_deep = options.book == Book::Deep;
    let plies = if is_deep { DEEP_PLIES } else { BOOK_PLIES };
    solve(if is_deep { deep::positions() } else { opening::positions() }, plies, &options)?;
    let scores = read_scores(whole_lines(&fs::read_to_string(&options.progress)?), plies)?;
    Ok(fs::write(&options.out, if is_deep { deep::bytes(scores) } else { opening::bytes(scores)? })?)
}

/// Adds each position that the progress file lacks.
fn solve(mut positions: Vec<String>, plies: usize, options: &Options) -> Result<()> {
    let log = OpenOptions::new().create(true).append(true).open(&options.progress).context("the progress file")?;
    let text = fs::read_to_string(&options.progress)?;
    OpenOptions::new().write(true).open(&options.progress)?.set_len(whole_lines(&text).len() as u64)?;
    let (bar, solved) = (ProgressBar::new(positions.len() as u64), read_scores(whole_lines(&text), plies)?);
    positions.retain(|moves| !place(moves).is_ok_and(|place| solved.contains_key(&place)));
    bar.set_position(solved.len() as u64);
    println!("{} positions to solve", positions.len());

    let chunks = Mutex::new(positions.chunks(CHUNK));
    let work = || -> Result<()> {
        let mut solver = Solver::new(&Settings::default().hash_mib(options.hash).book(false));
        while let Some(chunk) = chunks.lock().ok().and_then(|mut chunks| chunks.next()) {
            for moves in chunk {
                let record = Record::parse(Game::CONNECT4, moves)?;
                let score = solver.solve(record.position(), &Limits::default())?.score.context("no score")?;
                (&log).write_all(format!("{moves} {score}\n").as_bytes())?;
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

/// A line that was cut short is solved again.
fn whole_lines(text: &str) -> &str {
    &text[..text.rfind('\n').map_or(0, |end| end + 1)]
}

fn read_scores(text: &str, plies: usize) -> Result<Scores> {
    let read = |line: &str| -> Result<(BookIndex, i32)> {
        let (moves, score) = line.split_once(' ').context("expected 'moves score'")?;
        let score: i32 = score.parse()?;
        ensure!(moves.len() == plies && score.abs() <= 21, "this book needs {plies} moves, and a score of at most 21");
        Ok((place(moves)?, score))
    };
    let numbered = text.lines().zip(1..);
    numbered.map(|(line, number)| read(line).with_context(|| format!("line {number} of the progress file"))).collect()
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
