//! A match in progress: hands out pairs of games, and takes in games from wherever they are played.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::time::Duration;

use inarow_core::error::{Error, Result};
use inarow_core::rules::Game;
use serde_json::json;

use super::tally::Tally;
use super::{GameRunner, MatchOptions, MatchSetup, PairToPlay, Played};
use crate::files::{Earlier, Edits, Finished, LogKind, Logbook, Outputs, ResultFiles, check_agrees};
use crate::players::{Entrants, Fingerprints};
use crate::results::Standings;
use crate::workers::{self, Signal, locked};

const MATCH_FILE: LogKind = LogKind { noun: "match", settings_key: "settings", newest_format: 4 };
/// Threads pause when this many games wait for an earlier one, which bounds the memory.
const MOST_WAITING: u64 = 8192;

pub struct Match {
    tally: Tally,
    on_roster: usize,
    fingerprints: Fingerprints,
    logbook: Logbook,
    files: ResultFiles,
    next_pair: u64,
}

impl Match {
    /// Checks the request against the files, and counts the games that a resumed match has.
    /// A match that is dropped before [`begin`](Self::begin) leaves every file as it was.
    ///
    /// The user's own openings, if any, are read once the game is known, which may be from the match file.
    pub fn new(
        request: MatchOptions,
        outputs: Outputs,
        openings: impl FnOnce(Game) -> Result<Option<Vec<String>>>,
    ) -> Result<Self> {
        let on_roster = request.on_roster;
        let outputs = outputs.sparing(&request.players);
        let mut earlier = Earlier::open(&outputs, MATCH_FILE)?;
        let setup = settle(request, earlier.as_ref(), &outputs, openings)?;
        let header = match earlier.as_ref().and_then(Earlier::header) {
            Some(header) => header.clone(),
            None => MATCH_FILE.header(setup.format(), &setup.request()),
        };
        let fingerprints = Fingerprints::take(&setup.players, on_roster);

        let mut tally = Tally::new(&setup, &outputs)?;
        if let Some(earlier) = &mut earlier {
            let mut edits = Edits { players: BTreeSet::new(), names: &setup.names, fingerprints: &fingerprints };
            earlier.replay(|game: Played| {
                game.check(&setup)?;
                if tally.has(game.index) {
                    return Err(Error::new(format!("game {} is there twice", game.number())));
                }
                edits.players.extend(fingerprints.changed(game.seats(&setup), &game.sources));
                tally.add(game)
            })?;
            edits.check(&outputs, tally.standings.is_over(), setup.seed)?;
        }
        let files = ResultFiles::claim(&outputs, &setup.names, &header)?;
        let logbook = Logbook::open(&outputs, earlier, &header)?;
        Ok(Self { next_pair: tally.standings.games() / 2, tally, on_roster, fingerprints, logbook, files })
    }

    /// The settings, from the request or from the match being resumed.
    pub fn setup(&self) -> &MatchSetup {
        &self.tally.standings.setup
    }

    pub fn entrants(&self) -> Entrants<'_> {
        let MatchSetup { players, game, terms, .. } = self.setup();
        Entrants { players, on_roster: self.on_roster, game: *game, terms, outputs: self.files.outputs().paths() }
    }

    /// Commits to the match file, once the players are known to be sound.
    pub fn begin(&mut self) -> Result<()> {
        self.logbook.begin()
    }

    /// The totals so far.
    pub fn standings(&self) -> &Standings {
        &self.tally.standings
    }

    /// How many games have ended.
    pub fn played(&self) -> u64 {
        self.tally.played()
    }

    /// Whether every game is counted, or the SPRT has decided.
    pub fn is_over(&self) -> bool {
        self.standings().is_over()
    }

    /// The next games that nobody has been given.
    pub fn next_job(&mut self) -> Result<Option<PairToPlay>> {
        while !self.is_over() && self.next_pair < self.setup().games / 2 {
            let pair = self.next_pair;
            self.next_pair += 1;
            let indices: Vec<u64> = (2 * pair..2 * pair + 2).filter(|&index| !self.tally.has(index)).collect();
            if !indices.is_empty() {
                return Ok(Some(PairToPlay { indices, opening: self.known_opening(pair)? }));
            }
        }
        Ok(None)
    }

    /// A round that has begun keeps its opening, even if this version would generate another.
    fn known_opening(&self, pair: u64) -> Result<Option<String>> {
        let setup = self.setup();
        let round = setup.round(pair);
        if setup.opening_rule.is_some() {
            return Ok(Some("startpos".into()));
        }
        if let Some(given) = &setup.openings {
            return Ok(Some(given[(round % given.len() as u64) as usize].clone()));
        }
        let Some(game) = self.tally.game_among(setup.pairs_of_round(round)) else { return Ok(None) };
        Ok(Some(game.replay(setup.game)?.up_to(game.opening).to_string()))
    }

    /// Saves a finished game.
    pub fn record(&mut self, mut game: Played) -> Result<()> {
        game.sources = self.fingerprints.of(game.seats(self.setup()));
        self.logbook.append(&game)?;
        self.tally.add(game)
    }

    /// Plays the rest of the match, with a thread for each runner, unless `watch` breaks off.
    pub fn play(&mut self, runners: Vec<GameRunner>, mut watch: impl FnMut(&Self) -> ControlFlow<()>) -> Result<()> {
        let shared = Mutex::new(self);
        let work = |mut runner: GameRunner, signal: &Signal| {
            let stop = signal.stop;
            while !stop.is_requested() {
                let Some(job) = locked(&shared).next_job()? else { break };
                let is_far_ahead = || job.indices[0] > locked(&shared).standings().games() + MOST_WAITING;
                while is_far_ahead() && !stop.is_requested() {
                    std::thread::sleep(Duration::from_millis(10));
                }
                runner.play(&job, stop, |game| {
                    let is_void = game.reason.is_forfeit() && signal.is_stopping();
                    if is_void { Ok(()) } else { locked(&shared).record(game) }
                })?;
            }
            Ok(())
        };
        workers::run(runners, work, || {
            let state = locked(&shared);
            watch(&state)?;
            if state.is_over() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })
    }

    /// Writes the files, whether or not the match is over. The players' processes must have ended.
    pub fn finish(mut self) -> Finished<Standings> {
        let logged = self.logbook.finish();
        let closed = self.tally.close(&mut self.files);
        let written = self.files.write();
        Finished { summary: self.tally.standings, saved: logged.and(closed).and(written) }
    }
}

/// The settings: those that are stored, if the request agrees with them, or else the request's.
fn settle(
    mut request: MatchOptions,
    earlier: Option<&Earlier>,
    outputs: &Outputs,
    openings: impl FnOnce(Game) -> Result<Option<Vec<String>>>,
) -> Result<MatchSetup> {
    let stored = earlier.map_or(Ok(None), |earlier| earlier.settings(MatchSetup::from_stored))?;
    let Some(setup) = stored else {
        let mut setup = MatchSetup::from_request(request)?;
        setup.openings = openings(setup.game)?;
        if setup.openings.is_some() && setup.opening_rule.is_some() {
            return Err(Error::new("under an opening rule the players make their own openings, so give none"));
        }
        return Ok(setup);
    };
    let stored = json!(setup.request());
    // Openings that are meant for another game would be refused for the wrong cause.
    check_agrees(outputs, MATCH_FILE, &stored, &json!(setup.in_stored_form(&request)?))?;
    request.openings = openings(setup.game)?;
    check_agrees(outputs, MATCH_FILE, &stored, &json!(setup.in_stored_form(&request)?))?;
    Ok(setup)
}
