//! `inarow check`: where a search first goes wrong.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use inarow_arena::{Check, Span, Subject, Terms, usual_game};
use inarow_platform::parse_count;

use super::interrupt;
use super::shared::progress_bar;
use crate::board::{draw, status};
use crate::options::GameFlag;

const EXAMPLES: &str = "\
The search must use the centre evaluation, which a course: player and a built-in one are set to.
The exit status is 1 if there is a fault.

Examples:
  inarow check course:.
  inarow check course:.,mode=minimax --depth 3
  inarow check --game trinity --alphabeta \"ugi:python3 bot.py\"";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct CheckCommand {
    /// course:FOLDER, ugi:COMMAND, or a built-in player
    player: String,
    #[command(flatten)]
    game: GameFlag,
    /// Check every depth up to this one [default: 4; less on a wide board]
    #[arg(short, long, value_name = "N")]
    depth: Option<u32>,
    /// How many positions to draw
    #[arg(short = 'n', long, value_name = "N", default_value_t = Check::POSITIONS, value_parser = parse_count)]
    positions: u64,
    /// Chooses the positions
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// It is meant to prune, so minimax's count of nodes is a fault [default for the course's inteligente]
    #[arg(long)]
    alphabeta: bool,
    /// How long it may take to start, or for one search [default: 15s]
    #[arg(long, value_name = "TIME")]
    timeout: Option<Span>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl CheckCommand {
    pub fn run(self) -> Result<ExitCode> {
        let game = self.game.game.unwrap_or_else(|| usual_game(&[&self.player]));
        let terms = Terms { depth: self.depth, timeout: self.timeout, ..Terms::default() };
        let mut subject = Subject::new(&self.player, game, &terms)?;
        subject.should_prune |= self.alphabeta;
        let check = Check { game, positions: self.positions, seed: self.seed, terms };
        interrupt::wind_up_from_now();
        let bar = progress_bar(self.positions.saturating_mul(check.depth(&subject).into()));
        let checkup = check.run(subject, |done| {
            bar.set_position(done);
            interrupt::until_signalled()
        });
        bar.finish_and_clear();
        let Some(checkup) = checkup? else { return Ok(interrupt::exit_status("The check has no result.")) };
        let text = match checkup.example() {
            _ if self.json => checkup.to_json().to_string(),
            Some(record) => format!("{}\n\n{}\n\n{checkup}", draw(record), status(record)),
            None => checkup.to_string(),
        };
        writeln!(io::stdout(), "{text}")?;
        Ok(if checkup.example().is_some() { ExitCode::FAILURE } else { ExitCode::SUCCESS })
    }
}
