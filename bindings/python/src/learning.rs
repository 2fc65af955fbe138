//! Datasets and the vector environment. Arrays cross over as bytes.

use inarow::{Game, Player, Record, Side, Solver};
use inarow_engine::learning::{self, Opponent, Report, plane_count, scores_by_action};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::OrRaise;
use crate::board::{Board, parse_side, stone_bytes};
use crate::limits::{Limits, Settings, Stop, interruptible};

#[pyclass(module = "inarow._native")]
pub struct Sampler(learning::Sampler);

#[pymethods]
impl Sampler {
    #[new]
    fn new(game: &str, low: usize, high: usize, seed: u64) -> PyResult<Self> {
        learning::Sampler::new(game.parse().or_raise()?, low..=high, seed).map(Self).or_raise()
    }

    /// The next position, unless there are no more.
    fn draw(&mut self) -> Option<String> {
        self.0.next().map(|record| record.to_string())
    }
}

/// A position's row in a dataset.
#[derive(IntoPyObject)]
pub struct Label {
    board: Vec<u8>,
    /// 1 if `x` is to move, and otherwise -1.
    turn: i8,
    /// By action.
    scores: Vec<i32>,
}

/// For a worker thread, which hears of Ctrl-C through `stop`.
#[pyfunction]
pub fn label_each(
    py: Python<'_>,
    positions: Vec<String>,
    game: &str,
    settings: &Settings,
    limits: &Limits,
    stop: &Stop,
) -> PyResult<Vec<Option<Label>>> {
    let game: Game = game.parse().or_raise()?;
    let limits = limits.0.clone().stop(&stop.0);
    let mut solver = Solver::new(&settings.0);
    let label = |text: &String| {
        let position = *Record::parse(game, text)?.position();
        let turn = if position.side_to_move() == Side::X { 1 } else { -1 };
        let scores = scores_by_action(&mut solver, &position, &limits)?;
        Ok(scores.map(|scores| Label { board: stone_bytes(&position, Side::X), turn, scores }))
    };
    let labels = positions.iter().take_while(|_| !stop.0.is_requested()).map(label);
    py.detach(|| labels.collect::<Result<_, inarow::Error>>()).or_raise()
}

#[pyclass(module = "inarow._native")]
pub struct Environment {
    games: learning::Environment,
    game: Game,
    count: usize,
    has_opponent: bool,
}

#[pymethods]
impl Environment {
    #[new]
    fn new(
        game: &str,
        count: usize,
        starts: Vec<Bound<'_, Board>>,
        opponent: Option<&str>,
        side: Option<&str>,
        settings: &Settings,
    ) -> PyResult<Self> {
        let game = game.parse().or_raise()?;
        let learner = side.map(parse_side).transpose()?;
        let player = opponent.map(|name| Player::new(name, &settings.0)).transpose().or_raise()?;
        let starts = starts.iter().map(|start| start.borrow().0.clone()).collect();
        let games = learning::Environment::new(game, count, starts, player.map(|player| Opponent { player, learner }));
        Ok(Self { games, game, count, has_opponent: opponent.is_some() })
    }

    #[getter]
    fn planes(&self) -> usize {
        plane_count(self.game)
    }

    fn reset(&mut self, seed: Option<u64>) {
        self.games.reset(seed);
    }

    /// Takes native 64-bit integers, and a byte for each game, if any are to stay as they are.
    /// Returns all the planes, then the masks, the rewards, the endings and the viewers.
    fn step<'py>(&mut self, py: Python<'py>, actions: &[u8], idle: &[u8]) -> PyResult<Bound<'py, PyByteArray>> {
        let action = |&bytes: &[u8; 8]| usize::try_from(u64::from_ne_bytes(bytes)).unwrap_or(usize::MAX);
        let actions: Vec<usize> = actions.as_chunks().0.iter().map(action).collect();
        let count = self.count;
        if actions.len() != count {
            return Err(PyValueError::new_err(format!("there are {count} games, but {} actions", actions.len())));
        }
        let plane_bytes = count * self.game.cells() * self.planes();
        let mask_bytes = count * self.game.action_count();
        PyByteArray::new_with(py, plane_bytes + mask_bytes + 3 * count, |bytes| {
            let (planes, rest) = bytes.split_at_mut(plane_bytes);
            let (masks, rest) = rest.split_at_mut(mask_bytes);
            let (rewards, rest) = rest.split_at_mut(count);
            let (ended, viewers) = rest.split_at_mut(count);
            let report = Report { planes, masks, rewards, ended, viewers };
            let limits = inarow::Limits::default();
            let step = |limits: &inarow::Limits| self.games.step(&actions, idle, limits, report);
            if self.has_opponent { interruptible(py, &limits, step)? } else { step(&limits) }.or_raise()
        })
    }
}
