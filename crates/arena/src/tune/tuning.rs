//! A tuning in progress: the pairs that move the numbers, and then the pairs that test them.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::time::Duration;

use inarow_core::error::{Error, Result, quoted};
use inarow_core::rules::{Game, Outcome, Position, Record, Side};
use inarow_platform::{Stop, fresh_seed};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::spsa::Spsa;
use super::{Parameter, Tunable, Tuned};
use crate::files::{Earlier, Finished, LogKind, Logbook, Outputs, ResultFiles, check_agrees};
use crate::matches::{FRESH_SEEDS, GeneratedOpenings, Judge, Winner};
use crate::players::{Fingerprints, Forfeit, GameEnd, Seats, Terms, Turn, ask_once, usual_game};
use crate::results::Pairs;
use crate::seeds::{Stream, derive_seed};
use crate::workers::{self, Signal, locked};

const TUNING_FILE: LogKind = LogKind { noun: "tuning", settings_key: "tuning", newest_format: 1 };
const USUAL_GAMES: u64 = 2000;
const MOST_GAMES: u64 = 1_000_000;
const MOST_PARAMETERS: usize = 100;
/// The fresh match has a game for every so many of the tuning.
const GAMES_A_TEST_GAME: u64 = 5;
const FEWEST_USUAL_TEST_GAMES: u64 = 100;
/// Many quick games tell more than a few deep ones.
const USUAL_DEPTH: u32 = 3;

/// The settings that a user gave. The rest come from the defaults, or from the tuning being resumed.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct TuneOptions {
    /// The name of the game.
    pub game: Option<String>,
    /// The player as typed.
    pub player: String,
    /// The games that move the numbers.
    pub games: Option<u64>,
    /// The games of the fresh match.
    pub test_games: Option<u64>,
    /// The seed of the openings, the nudges and the players.
    pub seed: Option<u64>,
    /// The names of the parameters to tune, if not all.
    pub only: Option<Vec<String>>,
    /// What the player may spend.
    #[serde(flatten)]
    pub terms: Terms,
}

/// The header's settings: the options with nothing left open, and what the player was like.
#[derive(Serialize, Deserialize)]
struct Stored {
    #[serde(flatten)]
    options: TuneOptions,
    parameters: Vec<Parameter>,
    source: Option<String>,
}

/// What the options come to.
#[derive(Clone)]
struct Plan {
    game: Game,
    seed: u64,
    terms: Terms,
    tuning_pairs: usize,
    test_pairs: usize,
}

impl TuneOptions {
    /// Fills in the defaults, and refuses what has no sense.
    fn settle(&mut self) -> Result<Plan> {
        let game: Game = self.game.as_deref().map_or(Ok(usual_game(&[&self.player])), str::parse)?;
        self.game = Some(game.to_string());
        let games = *self.games.get_or_insert(USUAL_GAMES);
        let usual_test_games = (games / GAMES_A_TEST_GAME / 2 * 2).max(FEWEST_USUAL_TEST_GAMES);
        let test_games = *self.test_games.get_or_insert(usual_test_games);
        for count in [games, test_games] {
            if !(2..=MOST_GAMES).contains(&count) || count % 2 == 1 {
                return Err(Error::new(format!(
                    "games come in pairs: play an even number up to {MOST_GAMES}, not {count}"
                )));
            }
        }
        let Terms { depth, nodes, time, clock, .. } = self.terms;
        if depth.is_none() && nodes.is_none() && time.is_none() && clock.is_none() {
            self.terms.depth = Some(USUAL_DEPTH);
        }
        self.terms.check()?;
        self.terms = self.terms.spelled_out();
        let seed = *self.seed.get_or_insert_with(|| fresh_seed() % FRESH_SEEDS);
        Ok(Plan {
            game,
            seed,
            terms: self.terms,
            tuning_pairs: games as usize / 2,
            test_pairs: test_games as usize / 2,
        })
    }
}

/// A line of the log.
#[derive(Clone, Serialize, Deserialize)]
struct PairResult {
    pair: usize,
    /// Of its first player, from 0 to 4. In the fresh match, that is the tuned one.
    half_points: usize,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    forfeits: Vec<Forfeit>,
}

pub struct Tuning {
    name: String,
    plan: Plan,
    /// All that the player has, and the places among them of those that are tuned.
    parameters: Vec<Parameter>,
    chosen: Vec<usize>,
    spsa: Spsa,
    results: BTreeMap<usize, PairResult>,
    /// The values that the fresh match tests, once the tuning's own pairs are all in.
    tuned: Option<Vec<f64>>,
    logbook: Logbook,
    files: ResultFiles,
}

impl Tuning {
    /// Checks the request against the files, and takes in the pairs that a resumed tuning has.
    ///
    /// `prepare` makes the player once the game and the terms are known, which may be from the tuning's file.
    pub fn new(
        mut options: TuneOptions,
        outputs: Outputs,
        stop: &Stop,
        prepare: impl FnOnce(Game, &Terms) -> Result<Box<dyn Tunable>>,
    ) -> Result<(Self, Box<dyn Tunable>)> {
        let outputs = outputs.sparing(std::slice::from_ref(&options.player));
        let mut earlier = Earlier::open(&outputs, TUNING_FILE)?;
        let stored: Option<Stored> = earlier.as_ref().map_or(Ok(None), |earlier| earlier.settings(Ok))?;
        if let Some(stored) = &stored {
            options.game = options.game.map(|name| name.parse::<Game>().map(|game| game.to_string())).transpose()?;
            check_agrees(&outputs, TUNING_FILE, &json!(stored.options), &json!(options))?;
            options = stored.options.clone();
        }
        let plan = options.settle()?;
        let player = prepare(plan.game, &plan.terms)?;
        let parameters = player.parameters().to_vec();
        let chosen = choose(&parameters, options.only.as_deref())?;
        let source = Fingerprints::take(std::slice::from_ref(&options.player), 1).of([0]).pop().flatten();
        if stored.is_some_and(|stored| stored.source != source || !are_alike(&stored.parameters, &parameters)) {
            return Err(Error::new(
                "cannot resume: the player's code or numbers have changed since the tuning was begun",
            ));
        }
        try_out(player.as_ref(), &plan, stop)?;

        let name = options.player.clone();
        let header = earlier.as_ref().and_then(Earlier::header).cloned();
        let now = Stored { options, parameters: parameters.clone(), source };
        let header = header.unwrap_or_else(|| TUNING_FILE.header(TUNING_FILE.newest_format, &now));
        let spsa =
            Spsa::new(chosen.iter().map(|&index| parameters[index].clone()).collect(), plan.seed, plan.tuning_pairs);
        let files = ResultFiles::claim(&outputs, &[], &header)?;
        let mut tuning = Self {
            name,
            plan,
            parameters,
            chosen,
            spsa,
            results: BTreeMap::new(),
            tuned: None,
            logbook: Logbook::default(),
            files,
        };
        if let Some(earlier) = &mut earlier {
            earlier.replay(|result| tuning.count(result))?;
        }
        tuning.logbook = Logbook::open(&outputs, earlier, &header)?;
        tuning.logbook.begin()?;
        Ok((tuning, player))
    }

    pub fn terms(&self) -> &Terms {
        &self.plan.terms
    }

    /// The games of the tuning and of the fresh match together.
    pub fn games(&self) -> u64 {
        2 * (self.plan.tuning_pairs + self.plan.test_pairs) as u64
    }

    pub fn played(&self) -> u64 {
        2 * self.results.len() as u64
    }

    fn test(&self) -> Pairs {
        let mut pairs = Pairs::default();
        self.results.range(self.plan.tuning_pairs..).for_each(|(_, result)| pairs.0[result.half_points] += 1);
        pairs
    }

    /// The values as they stand, or how the fresh match is going.
    pub fn headline(&self) -> String {
        if let Some(elo) = self.test().elo() {
            return format!("Fresh match: {elo} Elo");
        }
        let shares = &self.spsa.path[self.spsa.pairs_learned()];
        let parameters = self.chosen.iter().map(|&index| &self.parameters[index]);
        let shown =
            |(parameter, &share): (&Parameter, &f64)| format!("{} {}", parameter.name, parameter.value_at(share));
        crate::layout::printable(&parameters.zip(shares).map(shown).collect::<Vec<_>>().join(", "))
    }

    fn count(&mut self, result: PairResult) -> Result<()> {
        let pair = result.pair;
        if result.half_points > 4 || 2 * pair as u64 >= self.games() || self.results.insert(pair, result).is_some() {
            return Err(Error::new(format!("pair {pair} does not belong to this tuning, or is there twice")));
        }
        while self.tuned.is_none()
            && let Some(next) = self.results.get(&self.spsa.pairs_learned())
        {
            self.spsa.learn(next.half_points);
            self.tuned = (self.spsa.pairs_learned() == self.plan.tuning_pairs).then(|| self.spsa.values());
        }
        Ok(())
    }

    /// A value for every parameter, for each player of a pair, unless that needs a result that has not come.
    fn rivals(&self, pair: usize) -> Option<[Vec<f64>; 2]> {
        let starts: Vec<f64> = self.parameters.iter().map(|parameter| parameter.start).collect();
        let among_all = |values: Vec<f64>| {
            let mut all = starts.clone();
            self.chosen.iter().zip(values).for_each(|(&index, value)| all[index] = value);
            all
        };
        if pair < self.plan.tuning_pairs {
            self.spsa.rivals(pair).map(|rivals| rivals.map(among_all))
        } else {
            Some([among_all(self.tuned.clone()?), starts.clone()])
        }
    }

    /// Plays the rest of the pairs, so many at once, unless `watch` breaks off.
    pub fn run(
        &mut self,
        player: &dyn Tunable,
        concurrency: usize,
        mut watch: impl FnMut(&Self) -> ControlFlow<()>,
    ) -> Result<()> {
        let plan = self.plan.clone();
        let pairs = 0..plan.tuning_pairs + plan.test_pairs;
        let missing: Vec<usize> = pairs.filter(|pair| !self.results.contains_key(pair)).collect();
        let workers = (0..concurrency.min(missing.len())).collect();
        let waiting = Mutex::new(missing.into_iter());
        // Each pair has a round of its own, so the fresh match meets none of the tuning's openings.
        let openings = GeneratedOpenings::new(plan.game, plan.seed);
        let shared = Mutex::new(self);
        let work = |_worker, signal: &Signal| {
            let mut judge = Judge::new()?;
            while !signal.stop.is_requested() {
                let Some(pair) = locked(&waiting).next() else { break };
                let opening = openings.of_round(pair as u64, &mut judge)?;
                let rivals = loop {
                    let rivals = locked(&shared).rivals(pair);
                    match rivals {
                        Some(rivals) => break rivals,
                        None if signal.stop.is_requested() => return Ok(()),
                        None => std::thread::sleep(Duration::from_millis(5)),
                    }
                };
                let Some(result) = play_pair(player, pair, rivals, &opening, &plan, signal.stop)? else { break };
                if result.forfeits.is_empty() || !signal.is_stopping() {
                    let mut tuning = locked(&shared);
                    tuning.logbook.append(&result)?;
                    tuning.count(result)?;
                }
            }
            Ok(())
        };
        workers::run(workers, work, || watch(&locked(&shared)))
    }

    /// Writes the plot, whether or not all was played. The player's processes must have ended.
    pub fn finish(mut self) -> Finished<Tuned> {
        let forfeits = self.results.values().flat_map(|result| &result.forfeits);
        let tuned = Tuned {
            parameters: self.chosen.iter().map(|&index| self.parameters[index].clone()).collect(),
            values: self.spsa.values(),
            test: self.test(),
            forfeits: forfeits.clone().count() as u64,
            first_fault: forfeits.clone().next().cloned(),
            is_interrupted: self.played() < self.games(),
            name: self.name,
            game: self.plan.game,
            seed: self.plan.seed,
            path: self.spsa.path,
        };
        let logged = self.logbook.finish();
        let drawn = self.files.add_report(|| tuned.plot());
        let written = self.files.write();
        Finished { summary: tuned, saved: logged.and(drawn).and(written) }
    }
}

/// JSON may not give a number back to its last bit.
fn are_alike(stored: &[Parameter], now: &[Parameter]) -> bool {
    let as_stored =
        |parameters: &[Parameter]| serde_json::from_str::<Vec<Parameter>>(&json!(parameters).to_string()).ok();
    as_stored(now).is_some_and(|now| now == stored)
}

/// The places of the parameters that are to be tuned.
fn choose(parameters: &[Parameter], only: Option<&[String]>) -> Result<Vec<usize>> {
    let is_named = |parameter: &Parameter, name: &str| parameter.name.eq_ignore_ascii_case(name.trim());
    let is_known = |name: &&String| parameters.iter().any(|parameter| is_named(parameter, name));
    if let Some(unknown) = only.into_iter().flatten().find(|name| !is_known(name)) {
        let known: Vec<&str> = parameters.iter().map(|parameter| parameter.name.as_str()).collect();
        return Err(Error::new(format!("the player has no {}: it has {}", quoted(unknown), known.join(", "))));
    }
    let is_chosen =
        |&index: &usize| only.is_none_or(|names| names.iter().any(|name| is_named(&parameters[index], name)));
    let chosen: Vec<usize> = (0..parameters.len()).filter(is_chosen).collect();
    if !(1..=MOST_PARAMETERS).contains(&chosen.len()) {
        return Err(Error::new(format!("1 to {MOST_PARAMETERS} numbers can be tuned at once, not {}", chosen.len())));
    }
    chosen.iter().try_for_each(|&index| parameters[index].check())?;
    Ok(chosen)
}

/// A player that cannot make its first move would forfeit every game, and seem to have numbers that do not matter.
fn try_out(player: &dyn Tunable, plan: &Plan, stop: &Stop) -> Result<()> {
    let starts: Vec<f64> = player.parameters().iter().map(|parameter| parameter.start).collect();
    let record = Record::new(Position::new(plan.game));
    let reply = ask_once(player.contestant(&starts)?.as_mut(), 0, &record, &Turn::new(&plan.terms, stop));
    reply.map(drop).map_err(|fault| Error::new(format!("the player gave no first move, {fault}")))
}

/// Both games of a pair, unless they were stopped.
fn play_pair(
    player: &dyn Tunable,
    pair: usize,
    [first, second]: [Vec<f64>; 2],
    opening: &Record,
    plan: &Plan,
    stop: &Stop,
) -> Result<Option<PairResult>> {
    let mut first = player.contestant(&first)?;
    let mut second = player.contestant(&second)?;
    // A colour has the same seed in both games, so that only the numbers tell them apart.
    let seeds = Side::BOTH.map(|side| derive_seed(plan.seed, Stream::Player, 2 * pair as u64 + side as u64));
    let mut result = PairResult { pair, half_points: 0, forfeits: Vec::new() };
    for side in Side::BOTH {
        let mut seats = Seats([first.as_mut(), second.as_mut()]);
        seats.0.rotate_left(side as usize);
        let Ok(end) =
            seats.play(seeds, &mut opening.clone(), &Turn::new(&plan.terms, stop), |_, _| Ok::<_, Infallible>(()));
        let outcome = match end {
            GameEnd::Finished(outcome, _) => outcome,
            GameEnd::Forfeited(loser, fault) => {
                result.forfeits.push(fault.abridged());
                Outcome::Win(!loser)
            }
            GameEnd::Stopped => return Ok(None),
        };
        result.half_points += Winner::from(outcome).half_points(side);
    }
    Ok(Some(result))
}
