//! A Python function as a contestant, or as a UGI bot.

use std::io;
use std::time::Duration;

use inarow::{Error, Game, Record};
use inarow_arena::{Contestant, Forfeit, Reason, Reply, Terms, Turn, contestant};
use inarow_protocols::ugi::{UgiOptions, serve_ugi_with};
use pyo3::prelude::*;

use crate::OrRaise;
use crate::board::{Board, parse_move};
use crate::limits::Limits;

/// An `inarow._seats.Seat`.
pub struct Seat(pub Py<PyAny>);

/// What a seat hands back: an `inarow._seats.Answer` or `Forfeit`.
#[derive(FromPyObject)]
enum Outcome<'py> {
    Answer { chosen: Bound<'py, PyAny>, nodes: Option<u64>, depth: Option<u32>, value: Option<f64> },
    Forfeit { reason: String, detail: String, stderr: String },
}

/// Seconds as a player is charged for them: without those in which the process was suspended.
#[pyclass(module = "inarow._native", frozen)]
pub struct Stopwatch(inarow_arena::Stopwatch);

#[pymethods]
impl Stopwatch {
    #[new]
    fn start() -> Self {
        Self(inarow_arena::Stopwatch::start())
    }

    fn seconds(&self) -> f64 {
        self.0.elapsed().as_secs_f64()
    }
}

impl Seat {
    /// The part of its last call in which a Kaggle agent was shown the start of the episode.
    fn unclocked_time(&self, py: Python<'_>) -> PyResult<Duration> {
        let seconds: f64 = self.0.bind(py).call_method0("unclocked_seconds")?.extract()?;
        Duration::try_from_secs_f64(seconds).or_raise()
    }

    fn ask(&self, record: &Record, limits: inarow::Limits, patience: Option<Duration>) -> Result<Reply, Forfeit> {
        Python::attach(|py| {
            let crash = |error: PyErr| Forfeit::new(Reason::Crash, error);
            let arguments = (Board(record.clone()), Limits(limits), patience.map(|time| time.as_secs_f64()));
            let stopwatch = inarow_arena::Stopwatch::start();
            let outcome = self.0.bind(py).call1(arguments).and_then(|outcome| outcome.extract()).map_err(crash)?;
            let elapsed = stopwatch.elapsed().saturating_sub(self.unclocked_time(py).map_err(crash)?);
            match outcome {
                Outcome::Answer { chosen, nodes, depth, value } => match parse_move(record.position(), &chosen) {
                    Ok(chosen) => Ok(Reply { nodes, depth, value, ..Reply::new(chosen, elapsed) }),
                    Err(error) => Err(Forfeit::new(Reason::Illegal, error.value(py))),
                },
                Outcome::Forfeit { reason, detail, stderr } => {
                    let reason = serde_json::from_value(reason.into()).unwrap_or(Reason::Crash);
                    Err(Forfeit { reason, detail, stderr })
                }
            }
        })
    }
}

impl Contestant for Seat {
    fn new_game(&mut self, _: u64, _: &Turn) -> Result<(), Forfeit> {
        self.0 = Python::attach(|py| self.0.call_method0(py, "afresh"))
            .map_err(|error| Forfeit::new(Reason::Crash, error))?;
        Ok(())
    }

    fn reply(&mut self, record: &Record, turn: &Turn) -> Result<Reply, Forfeit> {
        self.ask(record, turn.limits(), Some(turn.patience()))
    }
}

/// The contestant for a player's name or for a seat.
pub fn seated(player: &Bound<'_, PyAny>, game: Game, terms: &Terms) -> PyResult<Box<dyn Contestant>> {
    match player.extract::<String>() {
        Ok(name) => contestant(&name, game, terms).or_raise(),
        Err(_) => Ok(Box::new(Seat(player.clone().unbind()))),
    }
}

#[pyfunction]
pub fn serve_ugi(player: &Bound<'_, PyAny>, game: &str) -> PyResult<()> {
    let name = player.extract::<String>().ok();
    let seat = Seat(player.clone().unbind());
    let choose = |record: &Record, limits: &inarow::Limits| match seat.ask(record, limits.clone(), None) {
        Ok(reply) => Ok(reply.chosen),
        Err(Forfeit { detail, stderr, .. }) => {
            eprintln!("{}", if stderr.is_empty() { &detail } else { &stderr });
            Err(Error::new(detail.replace('\n', " ")))
        }
    };
    let settings = inarow::Settings::default();
    let is_function = name.is_none();
    let options = UgiOptions { game: game.parse().or_raise()?, player: name.unwrap_or("random".into()), settings };
    let chooser = is_function.then_some(&choose as _);
    match player.py().detach(|| serve_ugi_with(options, chooser, io::stdin().lock(), io::stdout())) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        served => served.or_raise(),
    }
}
