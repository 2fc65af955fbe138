//! `inarow bench`: speed on a fixed workload, and how well time limits are kept.

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::Args;
use inarow::internal::bench::{BenchPart, bench};
use inarow::internal::platform::instruction_set;
use inarow::{Limits, Player, Position, Record, Settings};
use serde_json::json;

use crate::output::{milliseconds, per_second, short_count};

#[derive(Args)]
pub struct Bench {
    /// Instead, play games under short time limits, and report the worst overrun and the peak memory
    #[arg(long, conflicts_with = "json")]
    latency: bool,
    /// The workload always runs on one thread, so that its signature repeats
    #[arg(long, value_name = "N", value_parser = ["1"], hide = true)]
    threads: Option<String>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Bench {
    pub fn run(self) -> Result<ExitCode> {
        if self.latency {
            return latency();
        }
        let mut parts = Vec::new();
        let signature = bench(&mut |part| parts.push(part.clone()))?;
        let mut out = io::stdout();
        if self.json {
            let part = |&BenchPart { name, nodes, elapsed }: &BenchPart| json!({ "name": name, "nodes": nodes, "ms": milliseconds(elapsed), "nps": per_second(nodes, elapsed) as u64 });
            let parts: Vec<_> = parts.iter().map(part).collect();
            writeln!(out, "{}", json!({ "cpu": instruction_set(), "parts": parts, "signature": signature }))?;
            return Ok(ExitCode::SUCCESS);
        }
        writeln!(
            out,
            "{:<18} {:>10} {:>8} {:>9}",
            format!("1 thread, {}", instruction_set()),
            "nodes",
            "ms",
            "nodes/s"
        )?;
        for BenchPart { name, nodes, elapsed } in parts {
            writeln!(
                out,
                "{name:<18} {nodes:>10} {:>8.1} {:>9}",
                milliseconds(elapsed),
                short_count(per_second(nodes, elapsed))
            )?;
        }
        writeln!(out, "signature {signature}")?;
        Ok(ExitCode::SUCCESS)
    }
}

fn latency() -> Result<ExitCode> {
    const PLIES: usize = 30;
    let mut out = io::stdout();
    writeln!(out, "{:<14} {:>8} {:>6} {:>14}", "game", "limit", "moves", "worst overrun")?;
    for game in ["connect4", "trinity", "gomoku", "free:19x19:5"] {
        for limit in [10, 100].map(Duration::from_millis) {
            let mut record = Record::new(Position::new(game.parse()?));
            let mut worst = Duration::ZERO;
            // A new player's first move also pays for its tables.
            let mut player = Player::new("hard", &Settings::default())?;
            while record.outcome().is_none() && record.moves().len() < PLIES {
                let started = Instant::now();
                let choice = player.choose(&record, &Limits::default().time(limit))?;
                worst = worst.max(started.elapsed().saturating_sub(limit));
                record.play(choice.best)?;
            }
            writeln!(out, "{game:<14} {limit:>8.0?} {:>6} {:>11.2} ms", record.moves().len(), milliseconds(worst))?;
        }
    }
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    if let Some(peak) = status.lines().find_map(|line| line.strip_prefix("VmHWM:")) {
        writeln!(out, "peak memory with 64 MiB of tables: {}", peak.trim())?;
    }
    Ok(ExitCode::SUCCESS)
}
