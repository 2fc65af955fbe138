//! A long solve, and its workers. A task and its report cross over as JSON, which any executor can carry.

use std::path::PathBuf;

use inarow_job::Request;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::OrRaise;
use crate::board::Board;
use crate::limits::{Limits, Settings, Stop, interruptible};
use crate::solving::{SolutionFields, Task};

#[pyclass(module = "inarow._native")]
pub struct Job {
    /// None once it has let go of its folder.
    job: Option<inarow_job::Job>,
    record: inarow::Record,
    task: Task,
}

#[pyclass(module = "inarow._native")]
pub struct Worker(inarow_job::Worker);

impl Job {
    fn open(&mut self) -> PyResult<&mut inarow_job::Job> {
        self.job.as_mut().ok_or_else(|| PyValueError::new_err("the job is closed"))
    }
}

#[pymethods]
impl Job {
    #[new]
    fn new(folder: PathBuf, board: &Board, weak: bool, all_moves: bool, task_nodes: Option<u64>) -> PyResult<Self> {
        let task = Task { weak, all_moves };
        let request = Request { position: *board.0.position(), goal: task.goal(), every_move: all_moves };
        let mut job = inarow_job::Job::open(&folder, request).or_raise()?;
        job.task_nodes = task_nodes.unwrap_or(job.task_nodes);
        Ok(Self { job: Some(job), record: board.0.clone(), task })
    }

    fn is_finished(&mut self) -> PyResult<bool> {
        Ok(self.open()?.is_finished())
    }

    /// The nodes of this run.
    fn nodes(&mut self) -> PyResult<u64> {
        Ok(self.open()?.nodes_in_run())
    }

    fn status(&mut self) -> PyResult<String> {
        Ok(self.open()?.status().to_string())
    }

    fn next_task(&mut self, slot: usize) -> PyResult<Option<String>> {
        self.open()?.next_task(slot).map(|task| serde_json::to_string(&task)).transpose().or_raise()
    }

    fn report(&mut self, slot: usize, report: &str) -> PyResult<()> {
        self.open()?.report(slot, serde_json::from_str(report).or_raise()?).or_raise()
    }

    fn abandon(&mut self, slot: usize) -> PyResult<()> {
        self.open().map(|job| job.abandon(slot))
    }

    fn solution(&mut self, py: Python<'_>, settings: &Settings) -> PyResult<SolutionFields> {
        let job = self.open()?;
        let solved = py.detach(|| job.solution(&mut inarow::Solver::new(&settings.0))).or_raise()?;
        Ok(self.task.fields(&self.record, solved))
    }

    fn close(&mut self) {
        self.job = None;
    }
}

#[pymethods]
impl Worker {
    #[new]
    fn new(settings: &Settings) -> Self {
        Self(inarow_job::Worker::new(&settings.0))
    }

    /// For a worker thread, which hears of the job's end through `stop`.
    fn work(&mut self, py: Python<'_>, task: &str, limits: &Limits, stop: &Stop) -> PyResult<String> {
        let task = serde_json::from_str(task).or_raise()?;
        let report = interruptible(py, &limits.0, |limits| self.0.work(&task, &limits.clone().stop(&stop.0)))?;
        serde_json::to_string(&report.or_raise()?).or_raise()
    }
}
