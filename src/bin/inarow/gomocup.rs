//! `inarow gomocup`: the engine behind a gomoku program.

use std::io;
use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use inarow_protocols::gomocup::serve_gomocup;

use crate::options::{ResourceFlags, SeedFlag};

#[derive(Args)]
#[command(
    after_help = "A copy of this program that is named engine, or whose name starts with pbrain-, does the same with no arguments."
)]
pub struct Gomocup {
    /// Any built-in player
    #[arg(short, long, default_value = "engine")]
    player: String,
    #[command(flatten)]
    resources: ResourceFlags,
    #[command(flatten)]
    seed: SeedFlag,
}

impl Gomocup {
    pub fn run(self) -> Result<ExitCode> {
        let settings = self.resources.settings().seed(self.seed.seed());
        serve_gomocup(&self.player, settings, io::stdin().lock(), io::stdout())?;
        Ok(ExitCode::SUCCESS)
    }
}
