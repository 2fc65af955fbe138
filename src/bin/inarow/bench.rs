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
        let text = if self.json { as_json(&parts, signature) } else { as_table(&parts, signature) };
        writeln!(io::stdout(), "{text}")?;
        Ok(ExitCode::SUCCESS)
    }
}

fn as_json(parts: &[BenchPart], signature: u32) -> String {
    let object = |&BenchPart { name, nodes, elapsed }: &BenchPart| json!({ "name": name, "nodes": nodes, "ms": milliseconds(elapsed), "nps": per_second(nodes, elapsed) as u64 });
    let parts: Vec<_> = parts.iter().map(object).collect();
    json!({ "cpu": instruction_set(), "parts": parts, "signature": signature }).to_string()
}

fn as_table(parts: &[BenchPart], signature: u32) -> String {
    let title = format!("1 thread, {}", instruction_set());
    let mut lines = vec![format!("{title:<18} {:>10} {:>8} {:>9}", "nodes", "ms", "nodes/s")];
    for &BenchPart { name, nodes, elapsed } in parts {
        let speed = short_count(per_second(nodes, elapsed));
        lines.push(format!("{name:<18} {nodes:>10} {:>8.1} {speed:>9}", milliseconds(elapsed)));
    }
    lines.push(format!("signature {signature}"));
    lines.join("\n")
}
