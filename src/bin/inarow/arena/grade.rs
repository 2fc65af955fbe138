//! `inarow grade`: players against perfect play.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use inarow_arena::{ExamOptions, Gradebook, Grading};
use inarow_platform::parse_count;

use super::interrupt;
use super::shared::{ArenaFlags, progress_bar};
use crate::options::GameFlag;

const EXAMPLES: &str = "\
Examples:
  inarow grade alphabeta:depth=4
  inarow grade --game trinity \"ugi:python3 bot.py\" --positions 300
  inarow grade --roster class.csv --depth 4 --out grades.jsonl --table grades.csv --reports grades";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Grade {
    /// Built-in players, course:FOLDER, ugi:COMMAND or gomocup:COMMAND; NAME=PLAYER names one
    #[arg(value_name = "PLAYER", required_unless_present = "roster")]
    players: Vec<String>,
    #[command(flatten)]
    game: GameFlag,
    /// How many positions to draw, a third from each stage of the game [default: 150]
    #[arg(short = 'n', long, value_name = "N", value_parser = parse_count)]
    positions: Option<u64>,
    /// A file with one position a line, to ask instead
    #[arg(long, value_name = "FILE", conflicts_with = "positions")]
    positions_file: Option<PathBuf>,
    /// Chooses the positions, which are the same for every player [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    shared: ArenaFlags,
}

impl Grade {
    pub fn run(self) -> Result<ExitCode> {
        let outputs = self.shared.outputs(self.positions_file.clone());
        let questions =
            |game| self.positions_file.as_ref().map(|path| self.shared.positions_reader().file(game, path)).transpose();
        let mut grading = Grading::new(self.request()?, outputs, questions)?;
        interrupt::wind_up_from_now();
        let positions = grading.exam().positions();
        if self.shared.resume {
            writeln!(io::stderr(), "Resuming after {} of {positions} positions.", grading.done()).ok();
        }
        let mut lineups = match positions - grading.done() {
            0 => Vec::new(),
            left => self.shared.lineups(&grading.entrants(), left)?,
        };
        if let Some(first) = lineups.first_mut()
            && !grading.entrants().has_roster()
        {
            grading.launch(first, &interrupt::SIGNAL)?;
        }
        grading.begin()?;
        if interrupt::SIGNAL.is_requested() {
            return Ok(self.shared.exit_status("grade"));
        }

        let bar = progress_bar(positions).with_position(grading.done());
        bar.reset_eta();
        let asked = grading.run(lineups, |done| {
            bar.set_position(done);
            interrupt::until_signalled()
        });
        bar.finish_and_clear();
        interrupt::end_descendants();
        let finished = grading.finish();
        asked?;
        self.shared.report(finished, Gradebook::to_json, "grade")
    }

    fn request(&self) -> Result<ExamOptions> {
        let roster = self.shared.roster()?;
        Ok(ExamOptions {
            game: self.game.game.map(|game| game.to_string()),
            on_roster: roster.len(),
            players: [self.players.clone(), roster].concat(),
            positions: self.positions,
            seed: self.seed,
            terms: self.shared.terms.terms(),
            ..ExamOptions::default()
        })
    }
}
