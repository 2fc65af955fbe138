//! What a search may spend, and how Ctrl-C reaches it.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use inarow_engine::search::MAX_DEPTH;
use inarow_platform::{MAX_HASH_MIB, MAX_THREADS};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyTuple, PyType};

/// Searches recurse once for each ply of a game.
const SEARCH_STACK_BYTES: usize = 16 << 20;
/// How often a waiting thread looks for Ctrl-C.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(20);

pub fn within(name: &str, value: i64, most: i64) -> PyResult<u64> {
    if (1..=most).contains(&value) {
        return Ok(value.cast_unsigned());
    }
    Err(PyValueError::new_err(format!("{name} is a whole number from 1 to {most}, not {value}")))
}

#[pyclass(module = "inarow._native", frozen)]
pub struct Limits(pub inarow::Limits);

#[pymethods]
impl Limits {
    #[new]
    fn new(depth: Option<i64>, time: Option<f64>, nodes: Option<i64>) -> PyResult<Self> {
        let mut limits = inarow::Limits::default();
        if let Some(depth) = depth {
            limits = limits.depth(within("depth", depth, MAX_DEPTH.into())? as u32);
        }
        if let Some(seconds) = time {
            let refusal = |_| PyValueError::new_err(format!("time is a number of seconds, not {seconds}"));
            limits = limits.time(Duration::try_from_secs_f64(seconds).map_err(refusal)?);
        }
        if let Some(nodes) = nodes {
            limits = limits.nodes(within("nodes", nodes, i64::MAX)?);
        }
        Ok(Self(limits))
    }

    fn is_stopped(&self) -> bool {
        self.0.is_stopped()
    }
}

#[pyclass(module = "inarow._native", frozen)]
pub struct Settings(pub inarow::Settings);

#[pymethods]
impl Settings {
    #[new]
    #[pyo3(signature = (threads, hash_mib, seed = 0, book = true))]
    fn new(threads: i64, hash_mib: i64, seed: u64, book: bool) -> PyResult<Self> {
        let threads = within("threads", threads, MAX_THREADS as i64)? as usize;
        let hash_mib = within("hash_mib", hash_mib, MAX_HASH_MIB as i64)? as usize;
        Ok(Self(inarow::Settings::default().threads(threads).hash_mib(hash_mib).seed(seed).book(book)))
    }
}

/// A signal for work on other threads. A copy in another process is a new signal.
#[pyclass(module = "inarow._native", frozen)]
pub struct Stop(pub inarow::Stop);

#[pymethods]
impl Stop {
    #[new]
    fn new() -> Self {
        Self(inarow::Stop::new())
    }

    fn request(&self) {
        self.0.request();
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> (Bound<'py, PyType>, Bound<'py, PyTuple>) {
        (slf.get_type(), PyTuple::empty(slf.py()))
    }
}

/// Searches on a thread of its own, without the interpreter lock, while this thread listens for Ctrl-C.
pub fn interruptible<T: Send>(
    py: Python<'_>,
    limits: &inarow::Limits,
    search: impl FnOnce(&inarow::Limits) -> T + Send,
) -> PyResult<T> {
    let stop = inarow::Stop::new();
    let limits = limits.clone().stop(&stop);
    py.detach(|| {
        std::thread::scope(|scope| {
            let (alive, ended) = mpsc::channel::<()>();
            let searcher =
                std::thread::Builder::new().stack_size(SEARCH_STACK_BYTES).spawn_scoped(scope, move || {
                    let _alive = alive;
                    search(&limits)
                })?;
            while ended.recv_timeout(SIGNAL_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                Python::attach(|py| py.check_signals()).inspect_err(|_| stop.request())?;
            }
            Ok(searcher.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })
    })
}
