//! `inarow tune`: better numbers for a heuristic.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use inarow_arena::{GameTime, Outputs, Terms, TuneOptions, Tuned, Tuning, tunable};
use inarow_platform::parse_count;

use super::interrupt;
use super::shared::{Progress, TermsFlags, print_result, resume_advice, warn_of_gaps};
use crate::options::{GameFlag, SeedFlag};

const EXAMPLES: &str = "\
In a course: agent, the numbers are those on lines that end in // tune LOW HIGH. Your files are never changed.
In a ugi: bot, they are its spin options. With no limit given, the depth is 3.

Examples:
  inarow tune course:. --out tuning.jsonl --plot tuning.svg
  inarow tune \"ugi:python3 bot.py\" --only Centre,Threes --depth 2 --games 5000";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Tune {
    /// course:FOLDER or ugi:COMMAND
    player: String,
    #[command(flatten)]
    game: GameFlag,
    /// The games that fit the numbers, an even number [default: 2000]
    #[arg(short = 'n', long, value_name = "N", value_parser = parse_count)]
    games: Option<u64>,
    /// The games of the fresh match that measures the gain [default: a fifth as many, and at least 100]
    #[arg(long, value_name = "N", value_parser = parse_count)]
    test_games: Option<u64>,
    /// Tune only these numbers, and leave the others as they are
    #[arg(long, value_name = "NAME,NAME", value_delimiter = ',')]
    only: Option<Vec<String>>,
    /// Each side's time for a game and its gain after each ply, such as 10s+100ms
    #[arg(long, value_name = "TIME+GAIN")]
    clock: Option<GameTime>,
    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    terms: TermsFlags,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    /// Save each pair of games as it ends, as JSON Lines
    #[arg(short, long, value_name = "FILE", help_heading = "Files")]
    out: Option<PathBuf>,
    /// Finish the tuning in the --out file; settings that are left out come from it
    #[arg(long, requires = "out", help_heading = "Files")]
    resume: bool,
    /// Draw how each number moved
    #[arg(long, value_name = "FILE.svg", help_heading = "Files")]
    plot: Option<PathBuf>,
    /// Replace files that exist
    #[arg(long, help_heading = "Files")]
    force: bool,
}

impl Tune {
    pub fn run(self) -> Result<ExitCode> {
        let prepare = |game, terms: &Terms| tunable(&self.player, game, terms, &interrupt::SIGNAL);
        let (mut tuning, player) = Tuning::new(self.options(), self.outputs(), &interrupt::SIGNAL, prepare)?;
        warn_of_gaps(false, tuning.terms());
        interrupt::wind_up_from_now();
        let games = tuning.games();
        if self.resume {
            writeln!(io::stderr(), "Resuming after {} of {games} games.", tuning.played()).ok();
        }
        let mut progress = Progress::new();
        let played = tuning.run(player.as_ref(), self.terms.concurrency(tuning.terms()), |now| {
            let line = format!("{} of {games} games. {}", now.played(), now.headline());
            progress.show(now.played(), games, now.headline(), Some(line));
            interrupt::until_signalled()
        });
        drop(progress);
        interrupt::end_descendants();
        let finished = tuning.finish();
        played?;
        print_result(finished, self.json.then_some(Tuned::to_json))?;
        Ok(interrupt::exit_status(&resume_advice("tuning", self.out.is_some())))
    }

    fn options(&self) -> TuneOptions {
        TuneOptions {
            game: self.game.game.map(|game| game.to_string()),
            player: self.player.clone(),
            games: self.games,
            test_games: self.test_games,
            seed: self.seed.seed,
            only: self.only.clone(),
            terms: Terms { clock: self.clock, ..self.terms.terms() },
        }
    }

    fn outputs(&self) -> Outputs {
        let Self { out, plot, resume, force, .. } = self;
        Outputs { out: out.clone(), report: plot.clone(), resume: *resume, force: *force, ..Outputs::default() }
    }
}
