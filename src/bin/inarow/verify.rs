//! `inarow verify`: checking a proof file.

use std::fs::File;
use std::io::{self, BufReader, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Args;
use inarow_core::rules::Outcome;
use inarow_proof::{Verified, verify_proof};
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
        let Verified { start, outcome, positions, longest } =
            check().with_context(|| self.file.display().to_string())?;
        let game = start.game();
        let plies = longest.len();
        let line = move_names(&longest);
        let text = if self.json {
            let object = json!({
                "game": game.to_string(),
                "position": start.to_string(),
                "winner": outcome.to_string(),
                "plies": (outcome != Outcome::Draw).then_some(plies),
                "line": line,
                "positions": positions,
            });
            object.to_string()
        } else if outcome == Outcome::Draw {
            format!("The proof holds: {game} is a draw from {start}\nPositions: {positions}")
        } else {
            format!(
                "The proof holds: {outcome} wins {game} from {start}\nPositions: {positions}\nLongest line, {plies} plies: {}",
                line.join(" ")
            )
        };
        writeln!(io::stdout(), "{text}")?;
        Ok(ExitCode::SUCCESS)
    }
}
