//! A Python function as the evaluation of `minimax` and `alphabeta`.

use std::sync::OnceLock;

use inarow::{Choice, Limits, Player, Position, Record, Side, Stop};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;

use crate::OrRaise;
use crate::board::Board;

// Searches compare integers below 10^9, and students return any number. So a value is packed into a small float
// whose bits keep its order: 56 octaves of 2^24 steps. Whole numbers up to 2^25 come back exactly.
const DROPPED_BITS: u32 = 52 - 24;
const SMALLEST: f64 = 1.0 / (1_u64 << 24) as f64;
const LARGEST: f64 = (1_u64 << 32) as f64;

fn pack(value: f64) -> i32 {
    let size = (value.abs().clamp(SMALLEST, LARGEST).to_bits() - SMALLEST.to_bits()) >> DROPPED_BITS;
    if value < 0.0 { -(size as i32) } else { size as i32 }
}

pub fn unpack(score: i32) -> f64 {
    let size = f64::from_bits((u64::from(score.unsigned_abs()) << DROPPED_BITS) + SMALLEST.to_bits());
    size * f64::from(score.signum())
}

fn call(evaluation: &Py<PyAny>, position: &Position, side: Side) -> PyResult<i32> {
    Python::attach(|py| {
        py.check_signals()?;
        let result = evaluation.bind(py).call1((Board(Record::new(*position)), side.to_string()))?;
        match result.extract::<f64>() {
            Ok(value) if value.is_nan() => Err(PyValueError::new_err(format!("the evaluation of {position} is nan"))),
            Ok(value) => Ok(pack(value)),
            Err(_) => Err(PyTypeError::new_err(format!("an evaluation must return a number, not {result:?}"))),
        }
    })
}

/// Searches on this thread, so that exceptions and Ctrl-C arrive as in any Python code. Estimates come back packed.
pub fn choose(player: &Player, record: &Record, limits: &Limits, evaluation: &Py<PyAny>) -> PyResult<Choice> {
    let stop = Stop::new();
    let failure = OnceLock::new();
    let score = |position: &Position, side: Side| {
        if stop.is_requested() {
            return 0;
        }
        call(evaluation, position, side).unwrap_or_else(|error| {
            failure.get_or_init(|| error);
            stop.request();
            0
        })
    };
    let choice = player.choose_with_evaluation(record, &limits.clone().stop(&stop), score);
    failure.into_inner().map_or_else(|| choice.or_raise(), Err)
}
