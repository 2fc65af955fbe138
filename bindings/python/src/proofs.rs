//! Proof files.

use std::fs::File;
use std::io::BufReader;
use std::path::PathBuf;

use inarow::{Error, Limits, Outcome, Position, Solver};
use inarow_platform::output::{Destination, file_error};
use inarow_proof::verify_proof;
use pyo3::prelude::*;

use crate::OrRaise;
use crate::board::names;

/// Writes the proof of a position that `solver` has just solved.
pub fn write(solver: &mut Solver, position: &Position, limits: &Limits, to: &Destination) -> Result<(), Error> {
    let verdict = solver.solve_weak(position, limits)?.verdict;
    let verdict = verdict.ok_or_else(|| Error::new("there is no proof to write: a limit ran out"))?;
    let proof = solver.proof(position, verdict, limits)?;
    let mut file = to.create()?;
    proof.write(&mut file).map_err(|error| file_error(to.path(), error))?;
    file.finish()
}

#[derive(IntoPyObject)]
pub struct ProofFields {
    game: String,
    position: String,
    winner: String,
    plies: Option<usize>,
    line: Vec<String>,
    positions: usize,
}

#[pyfunction]
pub fn verify(py: Python<'_>, path: PathBuf) -> PyResult<ProofFields> {
    let check = || verify_proof(BufReader::new(File::open(&path).map_err(Error::new)?));
    let verified = py.detach(check).map_err(|error| error.at(path.display().to_string())).or_raise()?;
    Ok(ProofFields {
        game: verified.start.game().to_string(),
        position: verified.start.to_string(),
        winner: verified.outcome.to_string(),
        plies: (verified.outcome != Outcome::Draw).then_some(verified.longest.len()),
        line: names(&verified.longest),
        positions: verified.positions,
    })
}
