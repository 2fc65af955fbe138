//! The commands that compare players.

mod ask;
mod check;
mod grade;
mod interrupt;
#[cfg(target_os = "linux")]
mod keeper;
mod matches;
mod shared;

use std::process::ExitCode;

use anyhow::Result;
pub use ask::ask;
use clap::Subcommand;

#[derive(Subcommand)]
pub enum Command {
    /// Play many games between players, and say who is stronger
    Match(Box<matches::MatchCommand>),
    /// Score players' moves against perfect play
    Grade(Box<grade::Grade>),
    /// Compare your own minimax or alpha-beta with ours, and find its slip
    Check(Box<check::CheckCommand>),
    #[cfg(target_os = "linux")]
    #[command(name = inarow_arena::keeper::COMMAND, hide = true)]
    Keeper(keeper::Keeper),
}

impl Command {
    pub fn run(self) -> Result<ExitCode> {
        match self {
            Self::Match(command) => interrupt::run(|| command.run()),
            Self::Grade(command) => interrupt::run(|| command.run()),
            Self::Check(command) => interrupt::run(|| command.run()),
            #[cfg(target_os = "linux")]
            Self::Keeper(command) => command.run(),
        }
    }
}
