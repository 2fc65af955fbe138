//! The commands that compare players.

mod grade;
mod matches;

use std::fmt::Display;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::Result;
use clap::{Args, Subcommand, value_parser};
use inarow::internal::arena::{MAX_CONCURRENCY, Span, Terms, default_concurrency};
use inarow::internal::platform::{MAX_HASH_MIB, MAX_THREADS};
use indicatif::ProgressBar;
use serde_json::Value;

use crate::options::LimitFlags;
use crate::output::spinner;

/// What a shell reports for a program that Ctrl-C ended.
const INTERRUPTED_STATUS: u8 = 130;
static INTERRUPTED: AtomicBool = AtomicBool::new(false);

#[derive(Subcommand)]
pub enum Command {
    /// Play many games between players, and say who is stronger
    Match(Box<matches::MatchCommand>),
    /// Score a player's moves against perfect play
    Grade(Box<grade::Grade>),
}

impl Command {
    pub fn run(self) -> Result<ExitCode> {
        ctrlc::set_handler(|| {
            if INTERRUPTED.swap(true, Relaxed) {
                std::process::exit(INTERRUPTED_STATUS.into());
            }
        })?;
        match self {
            Self::Match(command) => command.run(),
            Self::Grade(command) => command.run(),
        }
    }
}

/// The flags that `match` and `grade` share.
#[derive(Args)]
struct ArenaFlags {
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
    /// How many games or positions to work on at once [default: the cores, over --threads]
    #[arg(short = 'j', long, value_name = "N", value_parser = value_parser!(u16).range(1..=MAX_CONCURRENCY as i64))]
    concurrency: Option<u16>,
    /// Print the summary as one JSON object
    #[arg(long)]
    json: bool,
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
        }
    }

    fn workers(&self, terms: &Terms, jobs: u64) -> std::ops::Range<u64> {
        0..self.concurrency.map_or_else(|| default_concurrency(terms) as u64, u64::from).min(jobs)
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
    if INTERRUPTED.load(Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}

/// The status to exit with, after a word on standard error if the work was cut short.
fn exit_status(advice: &str) -> ExitCode {
    if until_interrupted().is_continue() {
        return ExitCode::SUCCESS;
    }
    writeln!(io::stderr(), "Interrupted. {advice}").ok();
    ExitCode::from(INTERRUPTED_STATUS)
}
