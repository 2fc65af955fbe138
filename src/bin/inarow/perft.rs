//! `inarow perft`: counting move sequences.

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Instant;

use anyhow::Result;
use clap::{Args, value_parser};
use inarow_engine::search::{MAX_DEPTH, perft};
use serde_json::json;

use crate::options::{POSITION_HELP, PositionFlags};
use crate::output::milliseconds;

#[derive(Args)]
pub struct Perft {
    /// The length of the sequences, in plies
    #[arg(value_parser = value_parser!(u32).range(0..=i64::from(MAX_DEPTH)))]
    depth: u32,
    #[arg(help = POSITION_HELP)]
    position: Option<String>,
    /// First print the count after each legal move
    #[arg(long, conflicts_with = "json")]
    divide: bool,
    #[command(flatten)]
    game: PositionFlags,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Perft {
    pub fn run(self) -> Result<ExitCode> {
        let record = self.game.record(self.position.as_deref())?;
        let position = record.position();
        let started = Instant::now();
        let mut out = io::stdout();
        let mut leaves = 0;
        if self.divide && self.depth > 0 {
            for legal in position.legal_moves() {
                let count = perft(&position.after(legal)?, self.depth - 1);
                writeln!(out, "{legal}: {count}")?;
                leaves += count;
            }
        } else {
            leaves = perft(position, self.depth);
        }
        if self.json {
            let ms = milliseconds(started.elapsed());
            let object = json!({ "position": record.to_string(), "depth": self.depth, "leaves": leaves, "ms": ms });
            writeln!(out, "{object}")?;
        } else {
            writeln!(out, "{leaves}")?;
        }
        Ok(ExitCode::SUCCESS)
    }
}
