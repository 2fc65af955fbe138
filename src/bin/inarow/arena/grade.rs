//! `inarow grade`: a player against perfect play.

use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use inarow::internal::arena::{Exam, contestant};
use inarow::internal::platform::parse_count;

use super::{ArenaFlags, exit_status, progress_bar, until_interrupted};
use crate::options::GameFlag;

const EXAMPLES: &str = "\
Examples:
  inarow grade alphabeta:depth=4
  inarow grade --game trinity \"ugi:python3 bot.py\" --positions 300";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Grade {
    /// Any built-in player, or ugi:COMMAND
    player: String,
    #[command(flatten)]
    game: GameFlag,
    /// How many positions to draw, a third from each stage of the game
    #[arg(short = 'n', long, value_name = "N", default_value_t = Exam::POSITIONS, value_parser = parse_count)]
    positions: u64,
    /// Chooses the positions, which are the same for every player
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    shared: ArenaFlags,
}

impl Grade {
    pub fn run(self) -> Result<ExitCode> {
        let Self { player, game, positions, seed, shared } = self;
        let (game, terms) = (game.game(), shared.terms());
        let copies = shared.workers(&terms, positions).map(|_| contestant(&player, game, &terms));
        let copies = copies.collect::<Result<_, _>>()?;
        let bar = progress_bar(positions);
        let grades = Exam { player, game, positions, seed, terms }.run(copies, |done| {
            bar.set_position(done);
            until_interrupted()
        });
        bar.finish_and_clear();
        let grades = grades?;
        shared.print(&grades, grades.to_json())?;
        Ok(exit_status("The grade covers the positions that were finished."))
    }
}
