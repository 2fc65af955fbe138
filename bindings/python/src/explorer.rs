//! A collection of games, held for one question after another.

use std::path::PathBuf;

use inarow::Analyzer;
use inarow_core::formats::Wanted;
use inarow_study::explorer;
use pyo3::prelude::*;

use crate::OrRaise;
use crate::board::Board;
use crate::limits::{Limits, Settings, interruptible};
use crate::notation::Notation;

#[pyclass(module = "inarow._native", frozen)]
pub struct Collection(explorer::Collection);

#[pymethods]
impl Collection {
    /// A record is of the game that it names, and the notation's is only for those that name none.
    #[new]
    fn new(py: Python<'_>, paths: Vec<PathBuf>, notation: &Notation) -> PyResult<Self> {
        let wanted = Wanted { game: None, current: Some(notation.0.game.unwrap_or_default()), ..notation.0 };
        let read = |limits: &inarow::Limits| explorer::Collection::from_paths(&paths, wanted, limits);
        interruptible(py, &inarow::Limits::default(), read)?.map(Self).or_raise()
    }

    /// How many records there are of each game, the commonest first.
    fn census(&self) -> Vec<(String, usize)> {
        self.0.census().into_iter().map(|(game, count)| (game.to_string(), count)).collect()
    }

    /// How many records could not be read whole, and what was wrong with the first.
    fn faults(&self) -> (usize, Option<String>) {
        (self.0.faults, self.0.first_fault.as_ref().map(ToString::to_string))
    }

    /// As JSON.
    fn explore(
        &self,
        board: &Bound<'_, Board>,
        examples: usize,
        settings: &Settings,
        limits: &Limits,
    ) -> PyResult<String> {
        let record = board.borrow().0.clone();
        let explore = |limits: &inarow::Limits| {
            let mut found = explorer::explore(&[&self.0], &record, examples);
            let mut analyzer = limits.is_bounded().then(|| Analyzer::new(&settings.0));
            found.add_values(analyzer.as_mut().map(|analyzer| (analyzer, limits)))?;
            Ok::<_, inarow::Error>(found.to_json(&self.0).to_string())
        };
        interruptible(board.py(), &limits.0, explore)?.or_raise()
    }
}
