//! The commands that compare players.

mod ask;
mod check;
mod grade;
mod interrupt;
#[cfg(target_os = "linux")]
mod keeper;
mod mark;
mod matches;
mod shared;
mod tune;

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
    /// Mark a class: check each student's searches, play the games, and write the reports
    Mark(Box<mark::Mark>),
    /// Fit the numbers of your own player by games, and measure the gain
    Tune(Box<tune::Tune>),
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
            Self::Mark(command) => interrupt::run(|| command.run()),
            Self::Tune(command) => interrupt::run(|| command.run()),
            #[cfg(target_os = "linux")]
            Self::Keeper(command) => command.run(),
        }
    }
}
