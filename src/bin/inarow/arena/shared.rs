//! What the arena's commands share: their flags, preparing the players, and telling the result.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::{Args, value_parser};
use inarow_arena::{
    Entrants, Finished, Lineup, MAX_CONCURRENCY, Outputs, PositionsReader, Span, Terms, confinement_gap,
    default_concurrency, printable, read_roster,
};
use inarow_platform::{MAX_HASH_MIB, MAX_THREADS};
use indicatif::ProgressBar;
use serde_json::Value;

use super::interrupt;
use crate::options::{ColumnsFlag, LimitFlags};
use crate::output::spinner;

/// Where no bar can be drawn, a long wait gets a line this often.
const PROGRESS_LINE_INTERVAL: Duration = Duration::from_secs(5);

/// What a player may spend, and how many work at once.
#[derive(Args)]
pub struct TermsFlags {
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
    /// The most memory for each process of an outside player, in MiB, on Linux [default: 4096 on a roster, and otherwise no cap]
    #[arg(long, value_name = "MIB", value_parser = value_parser!(u32).range(1..=MAX_HASH_MIB as i64))]
    memory: Option<u32>,
    /// How many games or positions to work on at once [default: the cores, over --threads]
    #[arg(short = 'j', long, value_name = "N", value_parser = value_parser!(u16).range(1..=MAX_CONCURRENCY as i64))]
    concurrency: Option<u16>,
}

impl TermsFlags {
    pub fn terms(&self) -> Terms {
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

    pub fn concurrency(&self, terms: &Terms) -> usize {
        self.concurrency.map_or_else(|| default_concurrency(terms), usize::from)
    }
}

/// The flags that `match` and `grade` share.
#[derive(Args)]
pub struct ArenaFlags {
    /// Add the players in a CSV file with the columns name and player
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    #[command(flatten)]
    pub columns: ColumnsFlag,
    #[command(flatten)]
    pub terms: TermsFlags,
    /// Print the summary as one JSON object
    #[arg(long)]
    json: bool,
    /// Save each result as it comes, as JSON Lines
    #[arg(short, long, value_name = "FILE", help_heading = "Files")]
    out: Option<PathBuf>,
    /// Finish the work in the --out file; settings that are left out come from it
    #[arg(long, requires = "out", help_heading = "Files")]
    pub resume: bool,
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
    /// The files to write, of a command that reads these beside the roster.
    pub fn outputs(&self, inputs: impl IntoIterator<Item = PathBuf>) -> Outputs {
        Outputs {
            out: self.out.clone(),
            table: self.table.clone(),
            reports: self.reports.clone(),
            resume: self.resume,
            force: self.force,
            inputs: inputs.into_iter().chain(self.roster.clone()).collect(),
            ..Outputs::default()
        }
    }

    pub fn positions_reader(&self) -> PositionsReader {
        PositionsReader { columns_from: self.columns.columns_from, ..PositionsReader::default() }
    }

    pub fn roster(&self) -> Result<Vec<String>> {
        Ok(self.roster.as_deref().map(read_roster).transpose()?.unwrap_or_default())
    }

    /// One of each player for each worker that so many jobs can keep busy, or none after Ctrl-C.
    pub fn lineups(&self, entrants: &Entrants, jobs: u64) -> Result<Vec<Lineup>> {
        warn_of_gaps(entrants.has_untrusted(), entrants.terms());
        let mut progress = Progress::new();
        let count = entrants.count() as u64;
        let lineups = entrants.lineups(self.terms.concurrency(entrants.terms()).min(jobs as usize), |readiness| {
            let message = format!("Preparing {}", printable(&readiness.under_way.join(", ")));
            let line = format!("{message}; {} of {count} players are ready", readiness.ready);
            progress.show(readiness.ready as u64, count, message, (!readiness.under_way.is_empty()).then_some(line));
            interrupt::until_signalled()
        });
        Ok(lineups?)
    }

    pub fn report<T: Display>(&self, finished: Finished<T>, to_json: fn(&T) -> Value, noun: &str) -> Result<ExitCode> {
        print_result(finished, self.json.then_some(to_json))?;
        Ok(self.exit_status(noun))
    }

    pub fn exit_status(&self, noun: &str) -> ExitCode {
        interrupt::exit_status(&resume_advice(noun, self.out.is_some()))
    }
}

pub fn resume_advice(noun: &str, has_log: bool) -> String {
    if has_log { format!("Add --resume to finish the {noun}.") } else { format!("A {noun} with --out can be resumed.") }
}

/// Says what this system cannot hold the players to.
pub fn warn_of_gaps(has_untrusted: bool, terms: &Terms) {
    if let Some(gap) = confinement_gap().filter(|_| has_untrusted) {
        writeln!(io::stderr(), "warning: {gap}").ok();
    }
    if terms.memory.is_some() && !cfg!(target_os = "linux") {
        writeln!(io::stderr(), "warning: this system does not enforce --memory").ok();
    }
}

/// Prints the summary, as JSON if there is a way `to_json`, even if a file could not be written.
pub fn print_result<T: Display>(finished: Finished<T>, to_json: Option<fn(&T) -> Value>) -> Result<()> {
    let Finished { summary, saved } = finished;
    let text = to_json.map_or_else(|| summary.to_string(), |to_json| to_json(&summary).to_string());
    let printed = writeln!(io::stdout(), "{text}");
    for moved in saved? {
        writeln!(io::stderr(), "note: {moved}").ok();
    }
    Ok(printed?)
}

/// A bar, or where none can be drawn, a line now and then.
pub struct Progress {
    bar: ProgressBar,
    last_line: Instant,
}

impl Progress {
    pub fn new() -> Self {
        Self { bar: progress_bar(0), last_line: Instant::now() }
    }

    pub fn show(&mut self, done: u64, total: u64, message: String, line: Option<String>) {
        if let Some(line) = line.filter(|_| self.bar.is_hidden() && self.last_line.elapsed() > PROGRESS_LINE_INTERVAL) {
            writeln!(io::stderr(), "{line}").ok();
            self.last_line = Instant::now();
        }
        self.bar.set_position(done);
        // Work from before a resumption says nothing of the pace.
        if self.bar.length() != Some(total) {
            self.bar.set_length(total);
            self.bar.reset_eta();
        }
        self.bar.set_message(message);
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}

pub fn progress_bar(length: u64) -> ProgressBar {
    let bar = spinner("{bar:24} {human_pos}/{human_len}, {eta} left  {wide_msg}");
    bar.set_length(length);
    bar
}
