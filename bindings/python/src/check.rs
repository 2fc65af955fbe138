//! Checking a search.

use inarow::{Game, Record};
use inarow_arena::{Check, Contestant, Forfeit, Reason, Reply, Subject, Terms, Turn, usual_game};
use pyo3::prelude::*;

use crate::OrRaise;
use crate::arena::{Summary, Watcher, read};
use crate::seat::Seat;

/// A function that gives the seat for a depth.
struct SeatsByDepth(Py<PyAny>);

impl Contestant for SeatsByDepth {
    fn new_game(&mut self, _: u64, _: &Turn) -> Result<(), Forfeit> {
        Ok(())
    }

    fn reply(&mut self, record: &Record, turn: &Turn) -> Result<Reply, Forfeit> {
        let seat = Python::attach(|py| self.0.call1(py, (turn.depth(),)));
        Seat(seat.map_err(|error| Forfeit::new(Reason::Crash, error))?).reply(record, turn)
    }
}

/// `request` is the name, the game, the positions, the seed, whether the search should prune, and the terms.
/// With no seats, the name is the player.
#[pyfunction]
pub fn check(py: Python<'_>, seats: Option<Py<PyAny>>, request: &str, progress: Py<PyAny>) -> PyResult<Summary> {
    let (name, game, positions, seed, should_prune, terms): (String, Option<String>, u64, u64, bool, Terms) =
        read(request)?;
    let game = game.map_or(Ok(usual_game(&[&name])), |game| game.parse::<Game>()).or_raise()?;
    let mut subject = match seats {
        Some(seats) => Subject::of(name, Box::new(SeatsByDepth(seats))),
        None => py.detach(|| Subject::new(&name, game, &terms)).or_raise()?,
    };
    subject.should_prune |= should_prune;
    let mut watcher = Watcher::new(progress);
    let checkup =
        py.detach(|| Check { game, positions, seed, terms }.run(subject, |done| watcher.tell(done, String::new())));
    let checkup = watcher.finish(checkup)?.ok_or("the check was interrupted").or_raise()?;
    Ok((checkup.to_string(), checkup.to_json().to_string()))
}
