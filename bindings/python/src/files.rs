//! Reading and writing files, in the way that the programs do.

use std::path::{Path, PathBuf};

use inarow_platform::output::{Destination, Existing, Refusal};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::OrRaise;

/// Only `force` replaces a file, and even that replaces none of the `inputs`.
pub fn destination(path: &Path, force: bool, inputs: &[PathBuf]) -> PyResult<Destination> {
    let inputs: Vec<&Path> = inputs.iter().map(PathBuf::as_path).collect();
    match Destination::new(path, Existing::replace_if(force), &inputs) {
        Err(error) if error.cause() == Some(&Refusal::Exists) => {
            Err(PyValueError::new_err(format!("{error} (in a Python call, force=True)")))
        }
        claimed => claimed.or_raise(),
    }
}

/// Writes a whole file or nothing.
#[pyfunction]
#[pyo3(signature = (path, contents, force, inputs = Vec::new()), text_signature = "(path, contents, force, inputs=())")]
pub fn write_file(py: Python<'_>, path: PathBuf, contents: &[u8], force: bool, inputs: Vec<PathBuf>) -> PyResult<()> {
    let destination = destination(&path, force, &inputs)?;
    py.detach(|| destination.write(contents)).or_raise()
}

/// Makes every search of five in a row in this process use the network in a file. Call it once, before any such search.
#[pyfunction]
pub fn load_weights(path: PathBuf) -> PyResult<()> {
    inarow::load_weights(path).or_raise()
}
