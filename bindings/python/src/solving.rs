//! Proven results. A result crosses over as a dictionary of the fields of its Python class.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use inarow::{Error, Position, Record, Verdict};
use inarow_engine::solve::{AllMoves, Goal};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::board::{Board, names};
use crate::limits::{Limits, Settings, Stop, interruptible};
use crate::notation::Notation;
use crate::search::ValueFields;
use crate::{OrRaise, files, proofs};

#[derive(Default, IntoPyObject)]
pub struct SolutionFields {
    game: String,
    position: String,
    winner: Option<String>,
    plies: Option<u32>,
    shortest: bool,
    score: Option<i32>,
    best: Option<String>,
    nodes: u64,
    seconds: f64,
    moves: Option<Vec<(String, Option<ValueFields>)>>,
    bounds: Option<(i32, i32)>,
}

impl SolutionFields {
    fn new(record: &Record, value: ValueFields) -> Self {
        let ValueFields { winner, plies, shortest, score, .. } = value;
        Self {
            game: record.game().to_string(),
            position: record.to_string(),
            winner,
            plies,
            shortest,
            score,
            ..Self::default()
        }
    }
}

/// A position's solution, or why it has none.
#[derive(IntoPyObject)]
enum Answer {
    Solved(SolutionFields),
    Refused(String),
}

/// A position as it is given: a board, or text that is read without the interpreter lock.
enum Given {
    Board(Record),
    Text(String),
}

impl Given {
    fn new(position: &Bound<'_, PyAny>) -> PyResult<Self> {
        if let Ok(board) = position.cast::<Board>() {
            return Ok(Self::Board(board.borrow().0.clone()));
        }
        position.extract().map(Self::Text).map_err(|_| {
            PyTypeError::new_err(format!("a position is a Board or a string such as '4453', not {position:?}"))
        })
    }

    fn read(self, notation: &Notation) -> Result<Record, Error> {
        match self {
            Self::Board(record) => Ok(record),
            Self::Text(text) => notation.read_line(&text),
        }
    }
}

/// What is to be proved of each position.
#[derive(Clone, Copy)]
pub struct Task {
    pub weak: bool,
    pub all_moves: bool,
}

impl Task {
    fn run(
        self,
        solver: &mut inarow::Solver,
        record: &Record,
        limits: &inarow::Limits,
    ) -> Result<SolutionFields, Error> {
        let position = record.position();
        solver.expect_game(record);
        let solved = match record.outcome() {
            Some(outcome) => AllMoves::finished(position, outcome),
            None => solver.solve_for(position, self.goal(), self.all_moves, limits)?,
        };
        Ok(self.fields(record, solved))
    }

    pub fn goal(self) -> Goal {
        if self.weak { Goal::Weak } else { Goal::Exact }
    }

    pub fn fields(self, record: &Record, AllMoves { solution, moves }: AllMoves) -> SolutionFields {
        let position = record.position();
        let value_of = |verdict: Option<Verdict>| verdict.map(|verdict| self.value(position, verdict));
        let moves = moves.iter().map(|&(legal, verdict)| (legal.to_string(), value_of(verdict)));
        SolutionFields {
            best: solution.best.map(|best| best.to_string()),
            nodes: solution.nodes,
            seconds: solution.elapsed.as_secs_f64(),
            moves: self.all_moves.then(|| moves.collect()),
            bounds: solution.bounds.clone().map(RangeInclusive::into_inner),
            ..SolutionFields::new(record, value_of(solution.verdict).unwrap_or_default())
        }
    }

    fn value(self, position: &Position, mut verdict: Verdict) -> ValueFields {
        // A weak proof's bound on the length depends on what the table held, so it would not repeat.
        if self.weak && !verdict.shortest {
            verdict.plies = None;
        }
        ValueFields::proven(position, verdict)
    }
}

#[pyclass(module = "inarow._native")]
pub struct Solver(inarow::Solver);

#[pymethods]
impl Solver {
    #[new]
    fn new(settings: &Settings) -> Self {
        Self(inarow::Solver::new(&settings.0))
    }

    fn solve(
        &mut self,
        board: &Bound<'_, Board>,
        weak: bool,
        all_moves: bool,
        limits: &Limits,
    ) -> PyResult<SolutionFields> {
        let record = board.borrow().0.clone();
        let task = Task { weak, all_moves };
        interruptible(board.py(), &limits.0, |limits| task.run(&mut self.0, &record, limits))?.or_raise()
    }

    /// A win by "fours" or by "threats", with its line.
    fn solve_by(
        &mut self,
        board: &Bound<'_, Board>,
        by: &str,
        limits: &Limits,
    ) -> PyResult<(SolutionFields, Vec<String>)> {
        let record = board.borrow().0.clone();
        let attack = by.parse().or_raise()?;
        let search = |limits: &inarow::Limits| self.0.solve_by(record.position(), attack, limits);
        let (solution, line) = interruptible(board.py(), &limits.0, search)?.or_raise()?;
        let task = Task { weak: false, all_moves: false };
        Ok((task.fields(&record, AllMoves { solution, moves: Vec::new() }), names(&line)))
    }

    /// Solves as `solve` does, and writes the proof to a file that is none of the `inputs`.
    fn prove(
        &mut self,
        board: &Bound<'_, Board>,
        task: (bool, bool),
        limits: &Limits,
        path: PathBuf,
        force: bool,
        inputs: Vec<PathBuf>,
    ) -> PyResult<SolutionFields> {
        let record = board.borrow().0.clone();
        let (weak, all_moves) = task;
        let destination = files::destination(&path, force, &inputs)?;
        let prove = |limits: &inarow::Limits| {
            let solution = Task { weak, all_moves }.run(&mut self.0, &record, limits)?;
            proofs::write(&mut self.0, record.position(), limits, &destination).map(|()| solution)
        };
        interruptible(board.py(), &limits.0, prove)?.or_raise()
    }

    /// The play of a win that was proved earlier, perhaps by another solver, in so many `nodes`.
    fn line(
        &mut self,
        board: &Bound<'_, Board>,
        best: Option<&str>,
        plies: Option<u32>,
        shortest: bool,
        nodes: u64,
    ) -> PyResult<Vec<String>> {
        let position = *board.borrow().0.position();
        let best = best.map(|best| position.parse_move(best)).transpose().or_raise()?;
        let play_out = |limits: &inarow::Limits| {
            let mut solution = self.0.solve_weak(&position, limits)?;
            if let Some(verdict) = &mut solution.verdict {
                verdict.plies = plies;
                verdict.shortest = shortest;
            }
            solution.best = best;
            solution.nodes += nodes;
            self.0.line(&position, &solution)
        };
        let line = interruptible(board.py(), &inarow::Limits::default(), play_out)?.or_raise()?;
        Ok(names(&line))
    }

    /// For a worker thread, which hears of Ctrl-C through `stop`.
    fn solve_each(
        &mut self,
        positions: Vec<Bound<'_, PyAny>>,
        notation: &Bound<'_, Notation>,
        weak: bool,
        all_moves: bool,
        limits: &Limits,
        stop: &Stop,
    ) -> PyResult<Vec<Answer>> {
        let py = notation.py();
        let notation = notation.get();
        let positions = positions.iter().map(Given::new).collect::<PyResult<Vec<_>>>()?;
        let task = Task { weak, all_moves };
        let limits = limits.0.clone().stop(&stop.0);
        let answer =
            |given: Given| match given.read(notation).and_then(|record| task.run(&mut self.0, &record, &limits)) {
                Ok(solution) => Answer::Solved(solution),
                Err(error) => Answer::Refused(error.to_string()),
            };
        Ok(py.detach(|| positions.into_iter().take_while(|_| !stop.0.is_requested()).map(answer).collect()))
    }
}
