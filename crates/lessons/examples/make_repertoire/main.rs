//! Makes the repertoire of "Win as Red". It can be stopped at any time, and resumes from its progress file.

mod board;
mod defences;
mod fitting;
mod graph;
mod maker;
mod numbering;
mod oracle;
mod order;
mod plan;

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Parser;
use inarow_lessons::{Repertoire, RepertoireFile};
use inarow_platform::output::{Destination, Existing, Log};

use crate::board::Board;
use crate::fitting::Fitter;
use crate::graph::Graph;
use crate::maker::Maker;
use crate::oracle::Oracle;

#[derive(Parser)]
struct Options {
    /// Each round gives a smaller repertoire, and takes about twice as long as the one before
    #[arg(long, default_value_t = 6, value_parser = clap::value_parser!(u8).range(1..=20))]
    rounds: u8,
    /// Where each result is noted
    #[arg(long, default_value = "target/repertoire-progress.txt")]
    progress: PathBuf,
    /// Where the repertoire goes
    #[arg(long)]
    out: PathBuf,
    /// Replace the repertoire if it exists
    #[arg(long)]
    force: bool,
    /// Table memory, in MiB
    #[arg(long, default_value_t = 256)]
    hash: usize,
}

fn main() -> Result<()> {
    make("", &Options::parse())
}

/// Makes the repertoire from the position after some moves.
fn make(start: &str, options: &Options) -> Result<()> {
    let log = Log::open(&options.progress)?;
    let out = Destination::new(&options.out, Existing::replace_if(options.force), &[&options.progress])?;
    let graph = Graph::new(start, Board::of_moves(start).context("those moves cannot be played")?);
    let mut maker = Maker::resume(graph, Fitter::new(Oracle::new(options.hash)), log)?;
    for round in 0..options.rounds {
        maker.finish_round(round)?;
        let RepertoireFile { moves, diagrams, .. } = maker.repertoire();
        println!("Round {}: {} moves and {} diagrams", round + 1, moves.len(), diagrams.len());
    }
    maker.simplify_diagrams()?;
    let file = maker.repertoire();
    println!("It wins against every defence, over {} positions", Repertoire::new(&file)?.check(start)?.positions);
    Ok(out.write(serde_json::to_string_pretty(&file)? + "\n")?)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    /// Red wins this, but by no diagram that one round finds.
    const START: &str = "43667555355444";

    #[test]
    fn it_makes_a_repertoire_that_wins_and_resumes_from_any_line_of_its_log() {
        let folder = tempfile::tempdir().unwrap();
        let progress = folder.path().join("progress");
        let out = folder.path().join("out");
        let options = Options { rounds: 1, progress: progress.clone(), out: out.clone(), force: true, hash: 16 };
        let run = || {
            make(START, &options).unwrap();
            let file: RepertoireFile = serde_json::from_slice(&fs::read(&out).unwrap()).unwrap();
            assert_eq!(Repertoire::new(&file).unwrap().check(START).unwrap().diagrams, file.diagrams.len());
            (file, fs::read_to_string(&progress).unwrap())
        };
        let (file, log) = run();
        assert!(!file.moves.is_empty() && file.diagrams.len() > 1, "{file:?}");
        assert_eq!(run(), (file, log.clone()));

        let half = &log[..log.len() / 2];
        fs::write(&progress, half).unwrap();
        assert!(run().1.starts_with(&half[..half.rfind('\n').unwrap()]));

        fs::write(&progress, "my notes\n").unwrap();
        assert!(make(START, &options).unwrap_err().to_string().contains("line 1: expected '@'"));
        assert_eq!(fs::read_to_string(&progress).unwrap(), "my notes\n");
    }
}
