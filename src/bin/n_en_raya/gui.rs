//! A game on the screen, set up by the course's flags.

use anyhow::Result;
use inarow::{Position, Settings};
use inarow_controller::{HUMAN, Setup};
use inarow_platform::fresh_seed;
use inarow_server::Server;

use crate::flags::Flags;

pub fn play(flags: &Flags, start: &Position) -> Result<()> {
    let player = |seat| flags.player(seat).unwrap_or(HUMAN.into());
    let setup = Setup {
        game: start.game().to_string(),
        position: start.to_string(),
        players: [player(0), player(1)],
        seed: flags.seed.unwrap_or_else(fresh_seed) as u32,
        ..Setup::default()
    };
    #[cfg(feature = "desktop")]
    {
        use inarow_window::{open_window, system_language};
        match open_window(Setup { language: system_language(), ..setup.clone() }, Settings::default(), flags.time) {
            Ok(()) => return Ok(()),
            Err(error) => eprintln!("note: {error}, so the game is on the page instead"),
        }
    }
    Ok(Server::bind(None, Settings::default())?.allow_time(flags.time).present(&setup.query(), true)?)
}
