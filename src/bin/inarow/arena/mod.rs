//! The commands that compare players.

mod ask;
mod check;
mod grade;
mod matches;

use std::fmt::Display;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::LazyLock;

use anyhow::Result;
pub use ask::ask;
use clap::{Args, Subcommand, value_parser};
use inarow::{Game, Stop};
use inarow_arena::{Entrants, Lineup, MAX_CONCURRENCY, Outputs, Span, Terms, default_concurrency, read_roster};
use inarow_platform::{MAX_HASH_MIB, MAX_THREADS};
use indicatif::ProgressBar;
use serde_json::Value;

use crate::options::LimitFlags;
use crate::output::spinner;

/// What a shell reports for a program that Ctrl-C ended.
const INTERRUPTED_STATUS: u8 = 130;
static INTERRUPT: LazyLock<Stop> = LazyLock::new(Stop::new);

#[derive(Subcommand)]
pub enum Command {
    /// Play many games between players, and say who is stronger
    Match(Box<matches::MatchCommand>),
    /// Score players' moves against perfect play
    Grade(Box<grade::Grade>),
    /// Compare your own minimax or alpha-beta with ours, and find its slip
    Check(Box<check::CheckCommand>),
}

impl Command {
    pub fn run(self) -> Result<ExitCode> {
        ctrlc::set_handler(|| {
            if INTERRUPT.is_requested() {
                std::process::exit(INTERRUPTED_STATUS.into());
            }
            INTERRUPT.request();
        })?;
        match self {
            Self::Match(command) => command.run(),
            Self::Grade(command) => command.run(),
            Self::Check(command) => command.run(),
        }
    }
}

/// The flags that `match` and `grade` share.
#[derive(Args)]
struct ArenaFlags {
    /// Add the players in a CSV file with the columns name and player
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    #[command(flatten)]
    limits: LimitFlags,
    /// How far a player may overrun its time before it forfeits [default: 100ms]
    #[arg(long, value_name = "TIME")]
    margin: Option<Span>,
    /// How long a bot may take to start, or to move without a time limit [default: 15s]
    #[arg(long, value_name = "TIME")]
    timeout: Option<Span>,
    /// Search threads for each player [default: 1]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=MAX_THREADS as i64))]
    threads: Option<u16>,
    /// Table memory for each player, in MiB [default: 16]
    #[arg(long, value_name = "MIB", value_parser = value_parser!(u32).range(1..=MAX_HASH_MIB as i64))]
    hash: Option<u32>,
    /// The most memory for each process of an outside player, in MiB, where the system can cap it
    #[arg(long, value_name = "MIB", value_parser = value_parser!(u32).range(1..=MAX_HASH_MIB as i64))]
    memory: Option<u32>,
    /// How many games or positions to work on at once [default: the cores, over --threads]
    #[arg(short = 'j', long, value_name = "N", value_parser = value_parser!(u16).range(1..=MAX_CONCURRENCY as i64))]
    concurrency: Option<u16>,
    /// Print the summary as one JSON object
    #[arg(long)]
    json: bool,
    /// Write a CSV with a row for each player
    #[arg(long, value_name = "FILE", help_heading = "Files")]
    table: Option<PathBuf>,
    /// Write a short report for each player into this folder
    #[arg(long, value_name = "FOLDER", help_heading = "Files")]
    reports: Option<PathBuf>,
    /// Replace files that exist
    #[arg(long, help_heading = "Files")]
    force: bool,
}

impl ArenaFlags {
    fn terms(&self) -> Terms {
        Terms {
            depth: self.limits.depth,
            nodes: self.limits.nodes,
            time: self.limits.time.map(Span::new),
            clock: None,
            margin: self.margin,
            timeout: self.timeout,
            threads: self.threads.map(usize::from),
            hash: self.hash.map(|hash| hash as usize),
            memory: self.memory.map(|memory| memory as usize),
        }
    }

    fn outputs(&self) -> Outputs {
        Outputs { table: self.table.clone(), reports: self.reports.clone(), force: self.force, ..Outputs::default() }
    }

    fn with_roster(&self, typed: &[String]) -> Result<Vec<String>> {
        let roster = self.roster.as_deref().map(read_roster).transpose()?;
        Ok(typed.iter().cloned().chain(roster.into_iter().flatten()).collect())
    }

    /// One of each player for each worker, or none after Ctrl-C. The first `typed` players are not from the roster.
    fn lineups(&self, players: &[String], typed: usize, game: Game, terms: &Terms, jobs: u64) -> Result<Vec<Lineup>> {
        if terms.memory.is_some() && !cfg!(target_os = "linux") {
            writeln!(io::stderr(), "warning: this system does not enforce --memory").ok();
        }
        let workers = self.concurrency.map_or_else(|| default_concurrency(terms), usize::from).min(jobs as usize);
        let bar = progress_bar(players.len() as u64).with_message("Preparing the players");
        let lineups = Entrants { players, on_roster: players.len() - typed, game, terms }.lineups(workers, |ready| {
            bar.set_position(ready);
            until_interrupted()
        });
        bar.finish_and_clear();
        Ok(lineups?)
    }

    fn print(&self, text: impl Display, json: Value) -> io::Result<()> {
        if self.json { writeln!(io::stdout(), "{json}") } else { writeln!(io::stdout(), "{text}") }
    }
}

fn progress_bar(length: u64) -> ProgressBar {
    let bar = spinner("{bar:24} {human_pos}/{human_len}, {eta} left  {wide_msg}");
    bar.set_length(length);
    bar
}

fn until_interrupted() -> ControlFlow<()> {
    if INTERRUPT.is_requested() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}

/// The status to exit with, after a word on standard error if the work was cut short.
fn exit_status(advice: &str) -> ExitCode {
    if until_interrupted().is_continue() {
        return ExitCode::SUCCESS;
    }
    writeln!(io::stderr(), "Interrupted. {advice}").ok();
    ExitCode::from(INTERRUPTED_STATUS)
}
