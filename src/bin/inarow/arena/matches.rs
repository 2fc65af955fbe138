//! `inarow match`: many games, and who is stronger.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use inarow::Error;
use inarow_arena::{GameClock, MatchOptions, Outputs, Plan, Referee, Sprt, Terms, parse_openings, read_openings};
use inarow_platform::parse_count;

use super::{ArenaFlags, INTERRUPT, exit_status, progress_bar, until_interrupted};
use crate::options::{GameFlag, PositionFlags, SeedFlag};

const EXAMPLES: &str = "\
Examples:
  inarow match alphabeta:eval=windows alphabeta:eval=runs --depth 4 --games 1000
  inarow match easy medium hard --time 20ms --report levels.html
  inarow match --game trinity \"ugi:python3 bot.py\" medium --out bot.jsonl
  inarow match ugi:./new ugi:./old --clock 10s+100ms --sprt 0,10
  inarow match course:. ninja1 ninja2 ninja3 ninja4 --gauntlet --from startpos --rounds 1
  inarow match ninja2 --gauntlet --roster class.csv --table marks.csv --reports marks";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct MatchCommand {
    /// Two players, or more for a round robin: built-in ones, course:FOLDER, ugi:COMMAND or gomocup:COMMAND; NAME=PLAYER names one
    #[arg(value_name = "PLAYER", num_args = 1.., required_unless_present = "roster")]
    players: Vec<String>,
    #[command(flatten)]
    game: GameFlag,
    /// Games in all, an even number [default: 100 for every two players who meet, or 20 in a round robin of over 32; 100000 with --sprt]
    #[arg(short = 'n', long, value_name = "N", value_parser = parse_count)]
    games: Option<u64>,
    /// Openings for every two players who meet, each played with both colours, in place of --games
    #[arg(long, value_name = "N", value_parser = parse_count, conflicts_with = "games")]
    rounds: Option<u64>,
    /// Play the first player, or each of the first N, against each of the others, and no other games
    #[arg(long, value_name = "N", num_args = 0..=1, require_equals = true, default_missing_value = "1")]
    gauntlet: Option<usize>,
    /// Start every game from this position, such as startpos
    #[arg(long, value_name = "POSITION", conflicts_with = "openings")]
    from: Option<String>,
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
}

impl MatchCommand {
    fn plan(&self) -> Result<Plan> {
        let request = MatchOptions {
            game: self.game.game.map(|game| game.to_string()),
            players: self.shared.with_roster(&self.players)?,
            games: self.games,
            rounds: self.rounds,
            gauntlet: self.gauntlet,
            seed: self.seed.seed,
            sprt: self.sprt,
            openings: None,
            terms: Terms { clock: self.clock, ..self.shared.terms() },
        };
        let (out, csv, report) = (self.out.clone(), self.csv.clone(), self.report.clone());
        let outputs = Outputs { out, csv, report, resume: self.resume, ..self.shared.outputs() };
        Ok(Plan::new(request, outputs, |game| match &self.from {
            Some(text) => {
                let start =
                    PositionFlags { flag: GameFlag { game: Some(game) }, number: None, columns: Default::default() }
                        .record(Some(text))
                        .map_err(Error::new);
                start.and_then(|start| parse_openings(game, [start.to_string().as_str()])).map(Some)
            }
            None => self.openings.as_ref().map(|path| read_openings(game, path)).transpose(),
        })?)
    }

    pub fn run(self) -> Result<ExitCode> {
        let plan = self.plan()?;
        let setup = &plan.setup;
        // A mistyped player is found here, before any file is touched.
        let lineups =
            self.shared.lineups(&setup.players, self.players.len(), setup.game, &setup.terms, setup.games / 2)?;
        let mut referees =
            lineups.into_iter().map(|lineup| Referee::new(setup, lineup)).collect::<Result<Vec<_>, _>>()?;
        let Some(first) = referees.first_mut() else { return Ok(exit_status("No game was played.")) };
        if !self.resume {
            first.launch(&INTERRUPT)?;
        }
        let (games, mut contest) = (setup.games, plan.begin()?);
        if self.resume {
            let rewritten = [&self.csv, &self.report, &self.shared.table, &self.shared.reports].into_iter().flatten();
            let rewritten: String = rewritten.map(|path| format!(" Writing {} anew.", path.display())).collect();
            writeln!(io::stderr(), "Resuming after {} of {games} games.{rewritten}", contest.played()).ok();
        }
        let bar = progress_bar(games).with_position(contest.played());
        bar.reset_eta();
        // A finished match can be resumed for its files, with bots that are long gone.
        let launched = if self.resume && !contest.is_over() { referees[0].launch(&INTERRUPT) } else { Ok(()) };
        let played = launched.and_then(|()| {
            contest.play(referees, |contest| {
                bar.set_position(contest.played());
                bar.set_message(contest.standings().headline());
                until_interrupted()
            })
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
