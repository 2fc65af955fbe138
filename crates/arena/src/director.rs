//! A match in progress: hands out jobs, and takes in games from wherever they are played.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::time::Duration;

use inarow_core::error::{Error, Result};
use inarow_core::rules::Game;

use super::match_file::MatchFile;
use super::outputs::file_error;
use super::report::Report;
use super::sheets;
use super::spreadsheet::Spreadsheet;
use super::workers::{self, Signal, locked};
use super::{MatchOptions, MatchSetup, Outputs, PairToPlay, Played, Referee, Standings};

/// Threads pause when this many games wait for an earlier one, which bounds the memory.
const MOST_WAITING: usize = 8192;

/// A match whose settings are known, and which has written nothing yet.
pub struct Plan {
    /// The settings, from the request or from the match being resumed.
    pub setup: MatchSetup,
    outputs: Outputs,
    resumed: Option<MatchFile>,
}

impl Plan {
    /// Checks the request against the files.
    /// The user's own openings, if any, are read once the game is known, which may be from the match file.
    pub fn new(
        mut request: MatchOptions,
        outputs: Outputs,
        openings: impl FnOnce(Game) -> Result<Option<Vec<String>>>,
    ) -> Result<Self> {
        outputs.check()?;
        if let Some(path) = outputs.out.as_ref().filter(|_| outputs.resume) {
            let mut file = MatchFile::open(path, false)?;
            if let Some(setup) = file.read_setup()? {
                let refusal = |error: Error| file_error(path, error.at("cannot resume"));
                setup.check_agrees_with(&request).map_err(refusal)?;
                request.openings = openings(setup.game)?;
                setup.check_agrees_with(&request).map_err(refusal)?;
                return Ok(Self { setup, outputs, resumed: Some(file) });
            }
        }
        let mut setup = MatchSetup::new(request)?;
        setup.openings = openings(setup.game)?;
        Ok(Self { setup, outputs, resumed: None })
    }

    /// Opens the files, and counts the games that are already played.
    pub fn begin(mut self) -> Result<Match> {
        if let Some(file) = &mut self.resumed {
            // A damaged file must be refused before its CSV and report are replaced.
            Match::new(&self.setup, &Outputs::default())?.catch_up(file).and_then(|()| file.rewind())?;
        }
        let is_resumed = self.resumed.is_some();
        let created = || self.outputs.out.as_ref().map(|path| MatchFile::open(path, true));
        let mut file = self.resumed.map(Ok).or_else(created).transpose()?;
        let mut begun = Match::new(&self.setup, &self.outputs)?;
        if let Some(file) = &mut file {
            if is_resumed {
                begun.catch_up(file)?;
            }
            file.start_writing(&self.setup)?;
        }
        Ok(Match { file, ..begun })
    }
}

/// A match in progress.
///
/// Games are saved as they end but counted in order, so that neither the summary nor the point
/// at which an SPRT stops depends on which game was quicker.
pub struct Match {
    standings: Standings,
    file: Option<MatchFile>,
    spreadsheet: Option<Spreadsheet>,
    report: Option<Report>,
    outputs: Outputs,
    /// Games that ended before an earlier one did.
    waiting: BTreeMap<u64, Played>,
    last_counted: Option<Played>,
    next_pair: u64,
}

impl Match {
    fn new(setup: &MatchSetup, outputs: &Outputs) -> Result<Self> {
        Ok(Self {
            standings: Standings::new(setup.clone()),
            file: None,
            spreadsheet: outputs.csv.as_deref().map(Spreadsheet::create).transpose()?,
            report: outputs.report.as_deref().map(|path| Report::create(path, setup)).transpose()?,
            outputs: outputs.clone(),
            waiting: BTreeMap::new(),
            last_counted: None,
            next_pair: 0,
        })
    }

    fn catch_up(&mut self, file: &mut MatchFile) -> Result<()> {
        while let Some(game) = file.read_game(&self.standings.setup)? {
            if self.has(game.index) {
                return Err(file.locate(Error::new(format!("game {} is there twice", game.index))));
            }
            self.record(game)?;
        }
        self.next_pair = self.standings.games() / 2;
        Ok(())
    }

    /// The totals so far.
    pub fn standings(&self) -> &Standings {
        &self.standings
    }

    /// How many games have ended.
    pub fn played(&self) -> u64 {
        self.standings.games() + if self.is_over() { 0 } else { self.waiting.len() as u64 }
    }

    /// Whether every game is counted, or the SPRT has decided.
    pub fn is_over(&self) -> bool {
        self.standings.accepted.is_some() || self.standings.games() == self.standings.setup.games
    }

    fn has(&self, index: u64) -> bool {
        index < self.standings.games() || self.waiting.contains_key(&index)
    }

    /// The next games that nobody has been given.
    pub fn next_job(&mut self) -> Result<Option<PairToPlay>> {
        let setup = &self.standings.setup;
        while !self.is_over() && self.next_pair < setup.games / 2 {
            let pair = self.next_pair;
            self.next_pair += 1;
            let indices: Vec<u64> = (2 * pair..2 * pair + 2).filter(|&index| !self.has(index)).collect();
            if indices.is_empty() {
                continue;
            }
            // Half a pair keeps its opening, even if this version would generate another.
            let known = self.waiting.range(2 * pair..2 * pair + 2).map(|(_, game)| game).chain(&self.last_counted);
            let opening = match { known }.find(|game| game.pair == pair) {
                Some(game) => Some(game.replay(setup.game)?.up_to(game.opening).to_string()),
                None => {
                    setup.openings.as_ref().map(|list| list[(setup.round(pair) % list.len() as u64) as usize].clone())
                }
            };
            return Ok(Some(PairToPlay { indices, opening }));
        }
        Ok(None)
    }

    /// Saves a finished game.
    pub fn record(&mut self, game: Played) -> Result<()> {
        if let Some(file) = &mut self.file {
            file.append(&game)?;
        }
        self.waiting.insert(game.index, game);
        while !self.is_over()
            && let Some(game) = self.waiting.remove(&self.standings.games())
        {
            self.count(game)?;
        }
        Ok(())
    }

    fn count(&mut self, game: Played) -> Result<()> {
        self.standings.add(&game);
        self.spreadsheet.iter_mut().try_for_each(|spreadsheet| spreadsheet.add(&game))?;
        self.report.iter_mut().try_for_each(|report| report.add(&game, &self.standings))?;
        self.last_counted = Some(game);
        Ok(())
    }

    /// Plays the rest of the match, with a thread for each referee, unless `watch` breaks off.
    pub fn play(&mut self, referees: Vec<Referee>, mut watch: impl FnMut(&Self) -> ControlFlow<()>) -> Result<()> {
        let shared = Mutex::new(self);
        let work = |mut referee: Referee, signal: &Signal| {
            let stop = signal.stop;
            while !stop.is_requested() {
                let Some(job) = locked(&shared).next_job()? else { break };
                let is_far_ahead = || job.indices[0] > locked(&shared).standings.games() + MOST_WAITING as u64;
                while is_far_ahead() && !stop.is_requested() {
                    std::thread::sleep(Duration::from_millis(10));
                }
                referee.play(&job, stop, |game| {
                    let is_void = game.reason.is_forfeit() && signal.is_stopping();
                    if is_void { Ok(()) } else { locked(&shared).record(game) }
                })?;
            }
            Ok(())
        };
        workers::run(referees, work, || {
            let state = locked(&shared);
            watch(&state)?;
            if state.is_over() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })
    }

    /// Completes the files, whether or not the match is over.
    pub fn finish(mut self) -> Result<Standings> {
        while !self.is_over()
            && let Some((_, game)) = self.waiting.pop_first()
        {
            self.count(game)?;
        }
        self.spreadsheet.map(Spreadsheet::finish).transpose()?;
        self.report.map(|report| report.finish(&self.standings)).transpose()?;
        sheets::write(&self.outputs, || self.standings.sheets())?;
        Ok(self.standings)
    }
}
