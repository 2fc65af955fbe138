//! `inarow bench`: speed on a fixed workload, and how well time limits are kept.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{Args, value_parser};
use inarow_engine::bench::{BenchPart, bench};
use inarow_platform::{MAX_HASH_MIB, instruction_set};
use serde_json::json;

use crate::output::{milliseconds, per_second, short_count};

#[derive(Args)]
pub struct Bench {
    /// Instead, time moves and solves against their limits and against a stop, and report the peak memory
    #[arg(long, conflicts_with = "json")]
    latency: bool,
    /// Table memory in MiB, for --latency
    #[arg(long, value_name = "MIB", default_value_t = 64, requires = "latency", value_parser = value_parser!(u32).range(1..=MAX_HASH_MIB as i64))]
    hash: u32,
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
            return crate::latency::run(self.hash).map(|()| ExitCode::SUCCESS);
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
