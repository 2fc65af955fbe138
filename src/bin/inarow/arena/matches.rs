//! `inarow match`: many games, and who is stronger.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use inarow::internal::arena::{
    GameClock, MatchOptions, Outputs, Plan, Referee, Sprt, Terms, contestant, read_openings,
};
use inarow::internal::platform::parse_count;

use super::{ArenaFlags, exit_status, progress_bar, until_interrupted};
use crate::options::{GameFlag, SeedFlag};

const EXAMPLES: &str = "\
Examples:
  inarow match alphabeta:eval=windows alphabeta:eval=runs --depth 4 --games 1000
  inarow match easy medium hard --time 20ms --report levels.html
  inarow match --game trinity \"ugi:python3 bot.py\" medium --out bot.jsonl
  inarow match ugi:./new ugi:./old --clock 10s+100ms --sprt 0,10";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct MatchCommand {
    /// Two players, or more for a round robin: any built-in one, or ugi:COMMAND
    #[arg(value_name = "PLAYER", num_args = 1.., required = true)]
    players: Vec<String>,
    #[command(flatten)]
    game: GameFlag,
    /// Games in all, an even number [default: 100 for every two players; 100000 with --sprt]
    #[arg(short = 'n', long, value_name = "N", value_parser = parse_count)]
    games: Option<u64>,
    /// A file with one position a line, to use in turn [default: level openings from the seed]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Each side's time for a game and its gain after each ply, such as 10s+100ms
    #[arg(long, value_name = "TIME+GAIN")]
    clock: Option<GameClock>,
    /// Stop once the first player's lead is shown to be E0 or E1 normalised Elo, such as 0,10
    #[arg(long, value_name = "E0,E1", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    shared: ArenaFlags,
    /// Save each game as it ends, as JSON Lines
    #[arg(short, long, value_name = "FILE", help_heading = "Files")]
    out: Option<PathBuf>,
    /// Finish the match in the --out file; settings that are left out come from it
    #[arg(long, requires = "out", help_heading = "Files")]
    resume: bool,
    /// Write a row for each game
    #[arg(long, value_name = "FILE", help_heading = "Files")]
    csv: Option<PathBuf>,
    /// Write a page with plots and a replay of every game
    #[arg(long, value_name = "FILE.html", help_heading = "Files")]
    report: Option<PathBuf>,
    /// Replace files that exist
    #[arg(long, help_heading = "Files")]
    force: bool,
}

impl MatchCommand {
    fn plan(&self) -> Result<Plan> {
        let request = MatchOptions {
            game: self.game.game.map(|game| game.to_string()),
            players: self.players.clone(),
            games: self.games,
            seed: self.seed.seed,
            sprt: self.sprt,
            openings: None,
            terms: Terms { clock: self.clock, ..self.shared.terms() },
        };
        let (out, csv, report) = (self.out.clone(), self.csv.clone(), self.report.clone());
        let outputs = Outputs { out, csv, report, resume: self.resume, force: self.force };
        Ok(Plan::new(request, outputs, |game| {
            self.openings.as_ref().map(|path| read_openings(game, path)).transpose()
        })?)
    }

    pub fn run(self) -> Result<ExitCode> {
        let plan = self.plan()?;
        let setup = &plan.setup;
        let referee = |_| {
            let players = setup.players.iter().map(|spec| contestant(spec, setup.game, &setup.terms));
            Referee::new(setup, players.collect::<Result<_, _>>()?)
        };
        // A mistyped player is found here, before any file is touched.
        let referees = self.shared.workers(&setup.terms, setup.games / 2).map(referee).collect::<Result<_, _>>()?;
        let (games, mut contest) = (setup.games, plan.begin()?);
        if self.resume {
            let rewritten = [&self.csv, &self.report].into_iter().flatten();
            let rewritten: String = rewritten.map(|path| format!(" Writing {} anew.", path.display())).collect();
            writeln!(io::stderr(), "Resuming after {} of {games} games.{rewritten}", contest.played()).ok();
        }
        let bar = progress_bar(games).with_position(contest.played());
        bar.reset_eta();
        let played = contest.play(referees, |contest| {
            bar.set_position(contest.played());
            bar.set_message(contest.standings().headline());
            until_interrupted()
        });
        bar.finish_and_clear();
        let standings = contest.finish();
        let standings = played.and(standings)?;
        self.shared.print(&standings, standings.to_json())?;
        Ok(exit_status(if self.out.is_some() {
            "Add --resume to finish the match."
        } else {
            "A match with --out can be resumed."
        }))
    }
}
