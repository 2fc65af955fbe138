//! `inarow window`: a game in the desktop window.

use std::process::ExitCode;

use anyhow::{Result, anyhow};
use clap::Args;
use inarow::Settings;
use inarow_controller::{Setup, check_player};

use crate::options::{POSITION_HELP, PositionFlags, ResourceFlags, SeedFlag};

#[derive(Args)]
pub struct Window {
    /// Who plays x (red): human or a built-in player
    #[arg(default_value = "human")]
    x_player: String,
    /// Who plays o (yellow)
    #[arg(default_value = "medium")]
    o_player: String,
    #[arg(long, value_name = "POSITION", help = POSITION_HELP)]
    from: Option<String>,
    #[command(flatten)]
    game: PositionFlags,
    #[command(flatten)]
    resources: ResourceFlags,
    #[command(flatten)]
    seed: SeedFlag,
}

impl Window {
    pub fn run(self) -> Result<ExitCode> {
        let record = self.game.record(self.from.as_deref())?;
        let players = [self.x_player, self.o_player];
        players.iter().try_for_each(|spec| check_player(spec))?;
        let game = record.game().to_string();
        let position = record.to_string();
        let setup = Setup { game, position, players, seed: self.seed.seed() as u32, ..Setup::default() };
        open(setup, self.resources.settings())
            .map_err(|error| anyhow!("{error}. To play in the browser instead, run `inarow serve`"))?;
        Ok(ExitCode::SUCCESS)
    }
}

#[cfg(feature = "desktop")]
fn open(setup: Setup, settings: Settings) -> Result<()> {
    use inarow_window::{open_window, system_language};
    Ok(open_window(Setup { language: system_language(), ..setup }, settings, std::time::Duration::ZERO)?)
}

#[cfg(not(feature = "desktop"))]
fn open(_: Setup, _: Settings) -> Result<()> {
    Err(anyhow!("this build has no window: install inarow with `--features desktop` for one"))
}
