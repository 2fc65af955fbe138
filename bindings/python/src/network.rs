//! A Python function as the network of a search, and self-play. Arrays cross over as bytes.

use inarow::{Choice, Limits, Player, Record};
use inarow_engine::learning::{Experience, Network, Predictions, SelfPlay};
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes};

use crate::OrRaise;
use crate::board::Board;

/// `function` comes from `inarow._network.on_bytes`, which has checked what it returns.
fn predict(function: &Bound<'_, PyAny>, planes: &[u8]) -> PyResult<Predictions> {
    function.py().check_signals()?;
    let answer = function.call1((PyByteArray::new(function.py(), planes),))?;
    let (priors, values): (Bound<'_, PyBytes>, Bound<'_, PyBytes>) = answer.extract()?;
    let floats = |bytes: &[u8]| bytes.as_chunks().0.iter().copied().map(f32::from_ne_bytes).collect();
    Ok(Predictions { priors: floats(priors.as_bytes()), values: floats(values.as_bytes()) })
}

/// Searches on this thread, so that exceptions and Ctrl-C arrive as in any Python code.
fn with_network<T>(function: &Bound<'_, PyAny>, search: impl FnOnce(&mut Network) -> T) -> PyResult<T> {
    let mut failure = None;
    let found = search(&mut |planes| predict(function, planes).map_err(|error| failure = Some(error)).ok());
    failure.map_or(Ok(found), Err)
}

pub fn choose(player: &Player, record: &Record, limits: &Limits, function: &Bound<'_, PyAny>) -> PyResult<Choice> {
    with_network(function, |network| player.choose_with_network(record, limits, network))?.or_raise()
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct SelfPlayOptions {
    games: usize,
    batch: usize,
    simulations: u32,
    exploration: f64,
    noise: f32,
    sampled_plies: usize,
    seed: u64,
}

#[derive(IntoPyObject)]
pub struct ExperienceFields<'py> {
    planes: Bound<'py, PyByteArray>,
    policies: Bound<'py, PyByteArray>,
    results: Bound<'py, PyByteArray>,
    games: Vec<Board>,
}

/// `progress` is told how many games are over.
#[pyfunction]
pub fn self_play<'py>(
    network: &Bound<'py, PyAny>,
    starts: Vec<Bound<'py, Board>>,
    options: SelfPlayOptions,
    progress: &Bound<'py, PyAny>,
) -> PyResult<ExperienceFields<'py>> {
    let py = network.py();
    let SelfPlayOptions { games, batch, simulations, exploration, noise, sampled_plies, seed } = options;
    let starts = starts.iter().map(|start| start.borrow().0.clone()).collect();
    let plan = SelfPlay { starts, games, batch, simulations, exploration, noise, sampled_plies, seed };
    let told = std::cell::RefCell::new(Ok(()));
    let tell = |done: usize| {
        if told.borrow().is_ok() {
            told.replace(progress.call1((done, "")).map(drop)).ok();
        }
    };
    let experience = with_network(network, |network| {
        // Ctrl-C may arrive while the bar is drawn.
        plan.run(&mut |planes| if told.borrow().is_ok() { network(planes) } else { None }, tell)
    })?;
    told.into_inner()?;
    let Experience { planes, policies, results, games } = experience.expect("only an exception ends it early");
    let floats = |values: &[f32]| {
        PyByteArray::new_with(py, size_of_val(values), |bytes| {
            bytes.as_chunks_mut().0.iter_mut().zip(values).for_each(|(slot, value)| *slot = value.to_ne_bytes());
            Ok(())
        })
    };
    Ok(ExperienceFields {
        planes: PyByteArray::new(py, &planes),
        policies: floats(&policies)?,
        results: floats(&results)?,
        games: games.into_iter().map(Board).collect(),
    })
}
