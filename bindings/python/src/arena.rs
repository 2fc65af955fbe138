//! Matches and grading. Settings, jobs and games cross over as JSON, which also travels well to other machines.

use std::ops::ControlFlow;

use inarow::{Error, Game};
use inarow_arena::{
    self, Exam, MatchSetup, PairToPlay, Plan, Played, Questions, Referee, Terms, default_concurrency, usual_game,
};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use serde::de::DeserializeOwned;
use serde_json::json;

use crate::OrRaise;
use crate::limits::Stop;
use crate::seat::seated;

pub fn read<T: DeserializeOwned>(text: &str) -> PyResult<T> {
    // The line and column of JSON that the user never wrote would only confuse.
    serde_json::from_str(text).and_then(serde_json::from_value).or_raise()
}

fn referee(setup: &MatchSetup, players: &[Bound<'_, PyAny>]) -> PyResult<Referee> {
    let players = players.iter().map(|player| seated(player, setup.game, &setup.terms));
    Referee::new(setup, players.collect::<PyResult<_>>()?).or_raise()
}

fn workers(concurrency: Option<usize>, terms: &Terms, jobs: u64) -> std::ops::Range<usize> {
    0..concurrency.unwrap_or_else(|| default_concurrency(terms)).min(arena::MAX_CONCURRENCY).min(jobs as usize)
}

/// Tells a Python function of the progress and listens for Ctrl-C, keeping the first exception for later.
pub struct Watcher {
    pub progress: Py<PyAny>,
    pub failure: Option<PyErr>,
}

impl Watcher {
    pub fn tell(&mut self, done: u64, note: String) -> ControlFlow<()> {
        if self.failure.is_none() {
            self.failure =
                Python::attach(|py| py.check_signals().and_then(|()| self.progress.call1(py, (done, note))).err());
        }
        if self.failure.is_none() {
            return ControlFlow::Continue(());
        }
        ControlFlow::Break(())
    }

    pub fn finish<T>(self, result: Result<T, Error>) -> PyResult<T> {
        self.failure.map_or_else(|| result.or_raise(), Err)
    }
}

#[pyclass(module = "inarow._native")]
pub struct Match {
    setup: MatchSetup,
    plan: Option<Plan>,
    begun: Option<arena::Match>,
}

impl Match {
    /// Files are opened as late as possible, once the players are known to be sound.
    fn begun(&mut self) -> PyResult<&mut arena::Match> {
        if let Some(plan) = self.plan.take() {
            self.begun = Some(plan.begin().or_raise()?);
        }
        self.begun.as_mut().ok_or_else(|| PyValueError::new_err("the match is over"))
    }
}

#[pymethods]
impl Match {
    #[new]
    fn new(
        request: &str,
        outputs: &str,
        listed: Option<Vec<String>>,
        file: Option<std::path::PathBuf>,
    ) -> PyResult<Self> {
        let openings = |game| match (listed, file) {
            (Some(lines), _) => arena::parse_openings(game, lines.iter().map(String::as_str)).map(Some),
            (None, path) => path.map(|path| arena::read_openings(game, &path)).transpose(),
        };
        let plan = Plan::new(read(request)?, read(outputs)?, openings).or_raise()?;
        Ok(Self { setup: plan.setup.clone(), plan: Some(plan), begun: None })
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
        let referees =
            workers(concurrency, &self.setup.terms, self.setup.games / 2).map(|_| referee(&self.setup, &players));
        let mut referees = referees.collect::<PyResult<Vec<_>>>()?;
        py.detach(|| referees.first_mut().map(|first| first.launch(&inarow::Stop::new())).transpose()).or_raise()?;
        let contest = self.begun()?;
        let mut watcher = Watcher { progress, failure: None };
        let played = py.detach(|| contest.play(referees, |now| watcher.tell(now.played(), now.standings().headline())));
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

    /// Completes and closes the files. Returns the summary as text and as JSON, if the match had begun.
    fn finish(&mut self) -> PyResult<Option<(String, String)>> {
        self.plan = None;
        let standings = self.begun.take().map(arena::Match::finish).transpose().or_raise()?;
        Ok(standings.map(|standings| (standings.to_string(), standings.to_json().to_string())))
    }
}

/// Plays jobs on an executor's worker, and returns the finished games.
#[pyfunction]
pub fn play_jobs(
    py: Python<'_>,
    setup: &str,
    players: Vec<Bound<'_, PyAny>>,
    jobs: Vec<String>,
    stop: &Stop,
) -> PyResult<Vec<String>> {
    let jobs = jobs.iter().map(|job| read::<PairToPlay>(job)).collect::<PyResult<Vec<_>>>()?;
    let mut referee = referee(&MatchSetup::new(read(setup)?).or_raise()?, &players)?;
    if jobs.is_empty() {
        py.detach(|| referee.launch(&stop.0)).or_raise()?;
    }
    let mut games = Vec::new();
    let mut keep = |game: Played| {
        games.push(json!(game).to_string());
        Ok(())
    };
    py.detach(move || jobs.iter().try_for_each(|job| referee.play(job, &stop.0, &mut keep))).or_raise()?;
    Ok(games)
}

/// Returns the grades as text and as JSON. `exam` is the player's name, the game, the positions, the seed and the terms.
#[pyfunction]
pub fn grade(
    player: &Bound<'_, PyAny>,
    exam: &str,
    concurrency: Option<usize>,
    progress: Py<PyAny>,
) -> PyResult<(String, String)> {
    let (name, game, positions, seed, terms): (String, Option<String>, u64, u64, Terms) = read(exam)?;
    let game: Game = game.map_or(Ok(usual_game(&[&name])), |game| game.parse()).or_raise()?;
    let copies = workers(concurrency, &terms, positions).map(|_| Ok(vec![seated(player, game, &terms)?]));
    let mut copies = copies.collect::<PyResult<Vec<_>>>()?;
    let mut watcher = Watcher { progress, failure: None };
    let exam = Exam { players: vec![name], game, questions: Questions::Drawn(positions), seed, terms };
    player
        .py()
        .detach(|| copies.first_mut().map(|first| exam.launch(first, &inarow::Stop::new())).transpose())
        .or_raise()?;
    let grades = player.py().detach(|| exam.run(copies, |done| watcher.tell(done, String::new())));
    watcher.finish(grades).map(|grades| (grades.to_string(), grades.to_json().to_string()))
}
