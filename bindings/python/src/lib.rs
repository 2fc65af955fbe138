//! The native half of the Python package. `inarow/_native.pyi` describes it.

mod arena;
mod board;
mod check;
mod evaluation;
mod explorer;
mod files;
mod jobs;
mod learning;
mod limits;
mod network;
mod notation;
mod proofs;
mod review;
mod search;
mod seat;
mod solving;
mod tuning;

use std::fmt::Display;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

/// Any refusal by the library is a `ValueError` with the library's message.
trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T, E: Display> OrRaise<T> for Result<T, E> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(|error| PyValueError::new_err(error.to_string()))
    }
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use crate::arena::{Match, grade, play_jobs};
    #[pymodule_export]
    use crate::board::Board;
    #[pymodule_export]
    use crate::check::check;
    #[pymodule_export]
    use crate::explorer::Collection;
    #[pymodule_export]
    use crate::files::{load_weights, write_file};
    #[pymodule_export]
    use crate::jobs::{Job, Worker};
    #[pymodule_export]
    use crate::learning::{Environment, Sampler, label_each};
    #[pymodule_export]
    use crate::limits::{Limits, Settings, Stop};
    #[pymodule_export]
    use crate::network::self_play;
    #[pymodule_export]
    use crate::notation::Notation;
    #[pymodule_export]
    use crate::proofs::verify;
    #[pymodule_export]
    use crate::review::review;
    #[pymodule_export]
    use crate::search::{Player, analyze, balance};
    #[pymodule_export]
    use crate::seat::{Stopwatch, serve_ugi};
    #[pymodule_export]
    use crate::solving::Solver;
    #[pymodule_export]
    use crate::tuning::tune;

    #[pymodule_export]
    const ILLEGAL: i32 = inarow_engine::learning::ILLEGAL;
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
