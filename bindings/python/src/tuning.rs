//! Tuning an outside player, or a Python function. Settings cross over as JSON.

use inarow::{Error, Stop};
use inarow_arena::{Contestant, Finished, Parameter, Terms, Tunable, Tuning, tunable};
use pyo3::prelude::*;

use crate::OrRaise;
use crate::arena::{Summary, Watcher, read, warn_of, workers};
use crate::seat::Seat;

/// A function from values to an `inarow._seats.Seat`.
struct Function {
    seat_with: Py<PyAny>,
    parameters: Vec<Parameter>,
}

impl Tunable for Function {
    fn parameters(&self) -> &[Parameter] {
        &self.parameters
    }

    fn contestant(&self, values: &[f64]) -> Result<Box<dyn Contestant>, Error> {
        let seat = Python::attach(|py| self.seat_with.call1(py, (values.to_vec(),))).map_err(Error::new)?;
        Ok(Box::new(Seat(seat)))
    }
}

/// `function` is the parameters and what makes a seat of their values, unless the player is an outside one.
/// `progress` is given the number of games, and returns what is to be told of them.
#[pyfunction]
pub fn tune(
    py: Python<'_>,
    options: &str,
    outputs: &str,
    function: Option<(String, Py<PyAny>)>,
    concurrency: Option<usize>,
    progress: Py<PyAny>,
) -> PyResult<Summary> {
    let options: inarow_arena::TuneOptions = read(options)?;
    let outputs = read(outputs)?;
    let function =
        function.map(|(parameters, seat_with)| read(&parameters).map(|parameters| Function { seat_with, parameters }));
    let function = function.transpose()?;
    let typed = options.player.clone();
    let stop = Stop::new();
    let prepare = |game, terms: &Terms| match function {
        Some(function) => Ok(Box::new(function) as Box<dyn Tunable>),
        None => tunable(&typed, game, terms, &stop),
    };
    let (mut tuning, player) = py.detach(|| Tuning::new(options, outputs, &stop, prepare)).or_raise()?;
    let workers = workers(concurrency, tuning.terms(), tuning.games() / 2);
    let mut watcher = Watcher::new(progress.call1(py, (tuning.games(),))?);
    let played = py.detach(|| tuning.run(player.as_ref(), workers, |now| watcher.tell(now.played(), now.headline())));
    let Finished { summary, saved } = tuning.finish();
    watcher.finish(played)?;
    warn_of(py, saved)?;
    Ok((summary.to_string(), summary.to_json().to_string()))
}
