//! `inarow ugi`: the engine behind another program.

use std::io;
use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use inarow_protocols::ugi::{UgiOptions, serve_ugi};

use crate::options::{GameFlag, ResourceFlags, SeedFlag};

#[derive(Args)]
#[command(after_help = "The flags set the first values of the UGI options with the same names.")]
pub struct Ugi {
    /// Any built-in player
    #[arg(short, long, default_value = "engine")]
    player: String,
    #[command(flatten)]
    game: GameFlag,
    #[command(flatten)]
    resources: ResourceFlags,
    #[command(flatten)]
    seed: SeedFlag,
}

impl Ugi {
    pub fn run(self) -> Result<ExitCode> {
        let settings = self.resources.settings().seed(self.seed.seed());
        let options = UgiOptions { game: self.game.game(), player: self.player, settings };
        serve_ugi(options, io::stdin().lock(), io::stdout())?;
        Ok(ExitCode::SUCCESS)
    }
}
