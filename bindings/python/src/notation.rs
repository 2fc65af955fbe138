//! How a caller's text is to be read.

use inarow::{Error, Record};
use inarow_core::formats::{FirstColumn, Wanted, read_typed};
use pyo3::prelude::*;

use crate::OrRaise;

/// The game, and the number of its first column.
#[pyclass(module = "inarow._native", frozen)]
pub struct Notation(pub Wanted);

#[pymethods]
impl Notation {
    #[new]
    pub fn new(game: Option<&str>, columns_from: Option<u8>) -> PyResult<Self> {
        Ok(Self(Wanted {
            game: game.map(str::parse).transpose().or_raise()?,
            columns_from: columns_from.map(FirstColumn::try_from).transpose().or_raise()?,
            ..Wanted::default()
        }))
    }
}

impl Notation {
    /// One of many positions, which is never a path.
    pub fn read_line(&self, text: &str) -> Result<Record, Error> {
        // A blank line of a file must not become the hardest position of all.
        if text.trim().is_empty() {
            return Err(Error::new("it is blank; the empty board is written startpos"));
        }
        Ok(read_typed(text, self.0)?.main_line())
    }
}
