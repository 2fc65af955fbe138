//! `inarow grade`: players against perfect play.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use inarow_arena::{Exam, Questions, read_openings, usual_game};
use inarow_platform::parse_count;

use super::{ArenaFlags, INTERRUPT, exit_status, progress_bar, until_interrupted};
use crate::options::GameFlag;

const EXAMPLES: &str = "\
Examples:
  inarow grade alphabeta:depth=4
  inarow grade --game trinity \"ugi:python3 bot.py\" --positions 300
  inarow grade --roster class.csv --depth 4 --table grades.csv --reports grades";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Grade {
    /// Built-in players, course:FOLDER, ugi:COMMAND or gomocup:COMMAND; NAME=PLAYER names one
    #[arg(value_name = "PLAYER", required_unless_present = "roster")]
    players: Vec<String>,
    #[command(flatten)]
    game: GameFlag,
    /// How many positions to draw, a third from each stage of the game
    #[arg(short = 'n', long, value_name = "N", default_value_t = Questions::USUAL, value_parser = parse_count)]
    positions: u64,
    /// A file with one position a line, to ask instead
    #[arg(long, value_name = "FILE", conflicts_with = "positions")]
    positions_file: Option<PathBuf>,
    /// Chooses the positions, which are the same for every player
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    shared: ArenaFlags,
}

impl Grade {
    pub fn run(self) -> Result<ExitCode> {
        let (shared, terms, outputs) = (&self.shared, self.shared.terms(), self.shared.outputs());
        let players = shared.with_roster(&self.players)?;
        let game = self.game.game.unwrap_or_else(|| usual_game(&players));
        let questions = match &self.positions_file {
            Some(path) => Questions::Given(read_openings(game, path)?),
            None => Questions::Drawn(self.positions),
        };
        let (count, exam) = (questions.count(), Exam { players, game, questions, seed: self.seed, terms });
        exam.check().and_then(|()| outputs.check())?;
        let mut lineups = shared.lineups(&exam.players, self.players.len(), game, &terms, count)?;
        let Some(first) = lineups.first_mut() else { return Ok(exit_status("Nothing was graded.")) };
        exam.launch(first, &INTERRUPT)?;
        let bar = progress_bar(count);
        let gradebook = exam.run(lineups, |done| {
            bar.set_position(done);
            until_interrupted()
        });
        bar.finish_and_clear();
        let gradebook = gradebook?;
        let written = gradebook.write(&outputs);
        shared.print(&gradebook, gradebook.to_json())?;
        written?;
        Ok(exit_status("The grade covers the positions that were finished."))
    }
}
