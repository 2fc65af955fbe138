//! `inarow verify`: checking a proof file.

use std::fs::File;
use std::io::{self, BufReader, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Args;
use inarow_engine::solve::{Verified, verify_proof};
use serde_json::json;

use crate::output::move_names;

#[derive(Args)]
pub struct Verify {
    /// A file from `inarow solve --proof`
    file: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Verify {
    pub fn run(self) -> Result<ExitCode> {
        let check = || anyhow::Ok(verify_proof(BufReader::new(File::open(&self.file)?))?);
        let Verified { start, winner, positions, longest } =
            check().with_context(|| self.file.display().to_string())?;
        let (game, plies, line) = (start.game(), longest.len(), move_names(&longest));
        let text = if self.json {
            let (game, position, winner) = (game.to_string(), start.to_string(), winner.to_string());
            json!({ "game": game, "position": position, "winner": winner, "plies": plies, "line": line, "positions": positions }).to_string()
        } else {
            format!(
                "The proof holds: {winner} wins {game} from {start}\nPositions: {positions}\nLongest line, {plies} plies: {}",
                line.join(" ")
            )
        };
        writeln!(io::stdout(), "{text}")?;
        Ok(ExitCode::SUCCESS)
    }
}
