//! `inarow match`: many games, and who is stronger.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use inarow::{Error, Game};
use inarow_arena::{GameRunner, GameTime, Match, MatchOptions, Outputs, Sprt, Standings, Terms, parse_openings};
use inarow_platform::parse_count;

use super::interrupt;
use super::shared::{ArenaFlags, progress_bar};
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
    /// Let the players make the openings, under pro, swap2, rif, yamaguchi, soosorv or taraguchi
    #[arg(long, value_name = "RULE", conflicts_with_all = ["from", "openings"])]
    opening_rule: Option<String>,
    /// Each side's time for a game and its gain after each ply, such as 10s+100ms
    #[arg(long, value_name = "TIME+GAIN")]
    clock: Option<GameTime>,
    /// Stop once the first player's lead is shown to be E0 or E1 normalised Elo, such as 0,10
    #[arg(long, value_name = "E0,E1", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    shared: ArenaFlags,
    /// Write a row for each game
    #[arg(long, value_name = "FILE", help_heading = "Files")]
    csv: Option<PathBuf>,
    /// Write a page with plots and a replay of every game
    #[arg(long, value_name = "FILE.html", help_heading = "Files")]
    report: Option<PathBuf>,
}

impl MatchCommand {
    pub fn run(self) -> Result<ExitCode> {
        let mut contest = Match::new(self.request()?, self.outputs(), |game| self.openings(game))?;
        interrupt::wind_up_from_now();
        let games = contest.setup().games;
        if self.shared.resume {
            writeln!(io::stderr(), "Resuming after {} of {games} games.", contest.played()).ok();
        }
        // A finished match can be resumed for its files, with bots that are long gone.
        let lineups =
            if contest.is_over() { Vec::new() } else { self.shared.lineups(&contest.entrants(), games / 2)? };
        let mut runners = GameRunner::for_each(contest.setup(), lineups)?;
        // A student who does not start gets marks for that, even alone on the roster.
        if let Some(first) = runners.first_mut()
            && !contest.entrants().has_roster()
        {
            first.launch(&interrupt::SIGNAL)?;
        }
        contest.begin()?;
        if interrupt::SIGNAL.is_requested() {
            return Ok(self.shared.exit_status("match"));
        }

        let bar = progress_bar(games).with_position(contest.played());
        bar.reset_eta();
        let played = contest.play(runners, |contest| {
            bar.set_position(contest.played());
            bar.set_message(contest.standings().headline());
            interrupt::until_signalled()
        });
        bar.finish_and_clear();
        interrupt::end_descendants();
        let finished = contest.finish();
        played?;
        self.shared.report(finished, Standings::to_json, "match")
    }

    fn request(&self) -> Result<MatchOptions> {
        let roster = self.shared.roster()?;
        Ok(MatchOptions {
            game: self.game.game.map(|game| game.to_string()),
            on_roster: roster.len(),
            players: [self.players.clone(), roster].concat(),
            games: self.games,
            rounds: self.rounds,
            gauntlet: self.gauntlet,
            seed: self.seed.seed,
            sprt: self.sprt,
            opening_rule: self.opening_rule.clone(),
            terms: Terms { clock: self.clock, ..self.shared.terms.terms() },
            ..MatchOptions::default()
        })
    }

    fn outputs(&self) -> Outputs {
        // A position may be the name of a file.
        let inputs = [self.openings.clone(), self.from.as_ref().map(PathBuf::from)];
        Outputs {
            csv: self.csv.clone(),
            report: self.report.clone(),
            ..self.shared.outputs(inputs.into_iter().flatten())
        }
    }

    fn openings(&self, game: Game) -> Result<Option<Vec<String>>, Error> {
        let Some(position) = &self.from else {
            return self.openings.as_ref().map(|path| self.shared.positions_reader().file(game, path)).transpose();
        };
        let flags = PositionFlags { flag: GameFlag { game: Some(game) }, number: None, columns: self.shared.columns };
        let start = flags.record(Some(position)).map_err(Error::new)?;
        parse_openings(game, [start.to_string().as_str()]).map(Some)
    }
}
