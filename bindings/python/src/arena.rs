//! Matches and grading. Settings, jobs and games cross over as JSON, which also travels well to other machines.

use std::ops::ControlFlow;
use std::path::PathBuf;

use inarow::{Error, Game, Limits};
use inarow_arena::{
    ExamOptions, Finished, GameRunner, Grading, Lineup, MAX_CONCURRENCY, MatchSetup, Outputs, PairToPlay, Played,
    PositionsReader, SetAside, Terms, default_concurrency,
};
use inarow_core::formats::FirstColumn;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use serde::de::DeserializeOwned;
use serde_json::json;

use crate::OrRaise;
use crate::limits::{Stop, interruptible};
use crate::seat::seated;

/// A summary as text and as JSON.
pub type Summary = (String, String);

pub fn read<T: DeserializeOwned>(text: &str) -> PyResult<T> {
    // The line and column of JSON that the user never wrote would only confuse.
    serde_json::from_str(text).and_then(serde_json::from_value).or_raise()
}

fn lineups(count: usize, players: &[Bound<'_, PyAny>], game: Game, terms: &Terms) -> PyResult<Vec<Lineup>> {
    (0..count).map(|_| players.iter().map(|player| seated(player, game, terms)).collect()).collect()
}

pub fn workers(concurrency: Option<usize>, terms: &Terms, jobs: u64) -> usize {
    concurrency.unwrap_or_else(|| default_concurrency(terms)).min(MAX_CONCURRENCY).min(jobs as usize)
}

/// Raises if a file was not written, and warns of each that was set aside.
pub fn warn_of(py: Python<'_>, saved: Result<Vec<SetAside>, Error>) -> PyResult<()> {
    for moved in saved.or_raise()? {
        py.import("warnings")?.call_method1("warn", (moved.to_string(),))?;
    }
    Ok(())
}

/// Tells a Python function of the progress and listens for Ctrl-C, keeping the first exception for later.
pub struct Watcher {
    progress: Py<PyAny>,
    failure: Option<PyErr>,
}

impl Watcher {
    pub fn new(progress: Py<PyAny>) -> Self {
        Self { progress, failure: None }
    }

    pub fn tell(&mut self, done: u64, note: String) -> ControlFlow<()> {
        if self.failure.is_none() {
            let told = Python::attach(|py| py.check_signals().and_then(|()| self.progress.call1(py, (done, note))));
            self.failure = told.err();
        }
        if self.failure.is_none() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }

    pub fn finish<T>(self, result: Result<T, Error>) -> PyResult<T> {
        self.failure.map_or_else(|| result.or_raise(), Err)
    }
}

#[pyclass(module = "inarow._native")]
pub struct Match {
    setup: MatchSetup,
    /// None once it is finished.
    contest: Option<inarow_arena::Match>,
    has_begun: bool,
}

impl Match {
    /// The match begins as late as possible, once the players are known to be sound.
    fn begun(&mut self) -> PyResult<&mut inarow_arena::Match> {
        let contest = self.contest.as_mut().ok_or_else(|| PyValueError::new_err("the match is over"))?;
        contest.begin().or_raise()?;
        self.has_begun = true;
        Ok(contest)
    }
}

#[pymethods]
impl Match {
    #[new]
    #[pyo3(signature = (request, outputs, listed, file, columns_from = None))]
    fn new(
        py: Python<'_>,
        request: &str,
        outputs: &str,
        listed: Option<Vec<String>>,
        file: Option<PathBuf>,
        columns_from: Option<u8>,
    ) -> PyResult<Self> {
        let request = read(request)?;
        let mut outputs: Outputs = read(outputs)?;
        outputs.inputs.extend(file.clone());
        let columns_from = columns_from.map(FirstColumn::try_from).transpose().or_raise()?;
        let contest = interruptible(py, &Limits::default(), |limits| {
            let reader = PositionsReader { columns_from, limits: limits.clone() };
            inarow_arena::Match::new(request, outputs, |game| match listed {
                Some(lines) => reader.lines(game, lines.iter().map(String::as_str)).map(Some),
                None => file.map(|path| reader.file(game, &path)).transpose(),
            })
        })?;
        let contest = contest.or_raise()?;
        Ok(Self { setup: contest.setup().clone(), contest: Some(contest), has_begun: false })
    }

    #[getter]
    fn games(&self) -> u64 {
        self.setup.games
    }

    #[getter]
    fn game(&self) -> String {
        self.setup.game.to_string()
    }

    /// What `play_jobs` needs to know.
    #[getter]
    fn setup(&self) -> String {
        json!(self.setup.without_openings().request()).to_string()
    }

    fn play(
        &mut self,
        py: Python<'_>,
        players: Vec<Bound<'_, PyAny>>,
        concurrency: Option<usize>,
        progress: Py<PyAny>,
    ) -> PyResult<()> {
        let setup = &self.setup;
        let count = workers(concurrency, &setup.terms, setup.games / 2);
        let mut runners =
            GameRunner::for_each(setup, lineups(count, &players, setup.game, &setup.terms)?).or_raise()?;
        if let Some(first) = runners.first_mut() {
            py.detach(|| first.launch(&inarow::Stop::new())).or_raise()?;
        }
        let contest = self.begun()?;
        let mut watcher = Watcher::new(progress);
        let played = py.detach(|| contest.play(runners, |now| watcher.tell(now.played(), now.standings().headline())));
        watcher.finish(played)
    }

    fn next_job(&mut self) -> PyResult<Option<String>> {
        Ok(self.begun()?.next_job().or_raise()?.map(|job| json!(job).to_string()))
    }

    /// Takes finished games, and returns the games played, a headline, and whether the match is over.
    fn record(&mut self, games: Vec<String>) -> PyResult<(u64, String, bool)> {
        let contest = self.begun()?;
        for game in games {
            contest.record(read::<Played>(&game)?).or_raise()?;
        }
        Ok((contest.played(), contest.standings().headline(), contest.is_over()))
    }

    /// Completes and closes the files. Returns the summary, if the match had begun.
    fn finish(&mut self, py: Python<'_>) -> PyResult<Option<Summary>> {
        let Some(contest) = self.contest.take().filter(|_| self.has_begun) else { return Ok(None) };
        let Finished { summary, saved } = contest.finish();
        warn_of(py, saved)?;
        Ok(Some((summary.to_string(), summary.to_json().to_string())))
    }
}

/// Plays jobs on an executor's worker, and returns the finished games. With no jobs, it only tries the players.
#[pyfunction]
pub fn play_jobs(
    py: Python<'_>,
    setup: &str,
    players: Vec<Bound<'_, PyAny>>,
    jobs: Vec<String>,
    stop: &Stop,
) -> PyResult<Vec<String>> {
    let jobs = jobs.iter().map(|job| read::<PairToPlay>(job)).collect::<PyResult<Vec<_>>>()?;
    let setup = MatchSetup::from_stored(read(setup)?).or_raise()?;
    let mut runner =
        GameRunner::for_each(&setup, lineups(1, &players, setup.game, &setup.terms)?).or_raise()?.remove(0);
    if jobs.is_empty() {
        py.detach(|| runner.launch(&stop.0)).or_raise()?;
    }
    let mut games = Vec::new();
    let mut keep = |game: Played| {
        games.push(json!(game).to_string());
        Ok(())
    };
    py.detach(move || jobs.iter().try_for_each(|job| runner.play(job, &stop.0, &mut keep))).or_raise()?;
    Ok(games)
}

/// `exam` is the player's name, the game, the positions, the seed and the terms.
#[pyfunction]
pub fn grade(
    player: Bound<'_, PyAny>,
    exam: &str,
    concurrency: Option<usize>,
    progress: Py<PyAny>,
) -> PyResult<Summary> {
    let py = player.py();
    let (name, game, positions, seed, terms) = read(exam)?;
    let request = ExamOptions { players: vec![name], game, positions, seed, terms, ..ExamOptions::default() };
    let mut grading = Grading::new(request, Outputs::default(), |_| Ok(None)).or_raise()?;
    let exam = grading.exam();
    let mut lineups = lineups(workers(concurrency, &terms, exam.positions()), &[player], exam.game, &terms)?;
    if let Some(first) = lineups.first_mut() {
        py.detach(|| grading.launch(first, &inarow::Stop::new())).or_raise()?;
    }
    let mut watcher = Watcher::new(progress);
    let asked = py.detach(|| grading.run(lineups, |done| watcher.tell(done, String::new())));
    watcher.finish(asked)?;
    let gradebook = grading.finish().summary;
    Ok((gradebook.to_string(), gradebook.to_json().to_string()))
}
