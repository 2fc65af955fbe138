//! Players, analysis and solving. Results cross over as tuples, in the order of the fields of their Python classes.

use inarow::{Analyzer, Game, Position, Record, Solution, Value, Verdict};
use inarow_core::formats::{Wanted, read_typed};
use inarow_engine::solve::{AllMoves, Goal};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::board::{Board, names};
use crate::limits::{Limits, Settings, Stop, interruptible};
use crate::{OrRaise, evaluation};

type ValueRow = (Option<f64>, Option<String>, Option<u32>, bool, Option<i32>);
type ChoiceRow = (String, Option<ValueRow>, Vec<String>, u32, u64, f64, bool);
type AnalysisRow = (Vec<(String, ValueRow)>, Vec<String>, u32, u64, f64);
type SolutionRow = (String, Option<String>, Option<u32>, bool, Option<i32>, Option<String>, u64, f64, Option<MoveRows>);
type MoveRows = Vec<(String, Option<ValueRow>)>;

fn value_row(position: &Position, value: Value, estimate: fn(i32) -> f64) -> ValueRow {
    match value.verdict() {
        Some(verdict) => {
            (None, Some(verdict.outcome.to_string()), verdict.plies, verdict.shortest, verdict.score(position))
        }
        None => (Some(estimate(value.score(position.side_to_move()))), None, None, false, None),
    }
}

#[pyclass(module = "inarow._native")]
pub struct Player {
    player: inarow::Player,
    evaluation: Option<Py<PyAny>>,
}

#[pymethods]
impl Player {
    #[new]
    fn new(name: &str, settings: &Settings, evaluation: Option<Py<PyAny>>) -> PyResult<Self> {
        let player = inarow::Player::new(name, &settings.0).or_raise()?;
        if evaluation.is_some() {
            player.check_takes_evaluation().or_raise()?;
        }
        Ok(Self { player, evaluation })
    }

    fn choose(&mut self, board: &Bound<'_, Board>, limits: &Limits) -> PyResult<ChoiceRow> {
        let (record, player) = (board.borrow().0.clone(), &mut self.player);
        let (choice, estimate): (_, fn(i32) -> f64) = match &self.evaluation {
            Some(function) => (evaluation::choose(player, &record, &limits.0, function)?, evaluation::unpack),
            None => {
                (interruptible(board.py(), &limits.0, |limits| player.choose(&record, limits))?.or_raise()?, f64::from)
            }
        };
        let value = choice.value.map(|value| value_row(record.position(), value, estimate));
        let seconds = choice.elapsed.as_secs_f64();
        Ok((choice.best.to_string(), value, names(&choice.line), choice.depth, choice.nodes, seconds, choice.fell_back))
    }
}

#[pyfunction]
pub fn analyze(board: &Bound<'_, Board>, settings: &Settings, limits: &Limits) -> PyResult<AnalysisRow> {
    let record = board.borrow().0.clone();
    let search = |limits: &inarow::Limits| Analyzer::new(&settings.0).analyze(&record, limits, |_| {});
    let analysis = interruptible(board.py(), &limits.0, search)?.or_raise()?;
    let row =
        |&(legal, value): &(inarow::Move, Value)| (legal.to_string(), value_row(record.position(), value, f64::from));
    let moves = analysis.moves.iter().map(row).collect();
    Ok((moves, names(&analysis.line), analysis.depth, analysis.nodes, analysis.elapsed.as_secs_f64()))
}

#[pyclass(module = "inarow._native")]
pub struct Solver(inarow::Solver);

/// A position as it is given: a board, or text that is read without the interpreter lock.
enum Given {
    Board(Record),
    Text(String),
}

/// A position's solution, or why it has none.
#[derive(IntoPyObject)]
enum Answer {
    Solved(SolutionRow),
    Refused(String),
}

impl Solver {
    fn solve_record(
        &mut self,
        record: &Record,
        (weak, all_moves): (bool, bool),
        limits: &inarow::Limits,
    ) -> Result<SolutionRow, inarow::Error> {
        let goal = if weak { Goal::Weak } else { Goal::Exact };
        let (verdict, best, nodes, seconds, moves) = match record.outcome() {
            Some(outcome) => (Some(Verdict::finished(outcome)), None, 0, 0.0, Vec::new()),
            None => {
                let AllMoves { solution, moves } = self.0.solve_for(record.position(), goal, all_moves, limits)?;
                let Solution { verdict, best, nodes, elapsed, .. } = solution;
                (verdict, best.map(|best| best.to_string()), nodes, elapsed.as_secs_f64(), moves)
            }
        };
        // A bound on the length depends on what the table held, so it would not repeat.
        let exact = verdict.filter(|verdict| verdict.shortest);
        let winner = verdict.map(|verdict| verdict.outcome.to_string());
        let (plies, score) =
            (exact.and_then(|exact| exact.plies), exact.and_then(|exact| exact.score(record.position())));
        let row = |mut verdict: Verdict| {
            verdict.plies = verdict.plies.filter(|_| verdict.shortest);
            value_row(record.position(), Value::Proven(verdict), f64::from)
        };
        let moves =
            all_moves.then(|| moves.iter().map(|(legal, verdict)| (legal.to_string(), verdict.map(row))).collect());
        Ok((record.to_string(), winner, plies, exact.is_some(), score, best, nodes, seconds, moves))
    }
}

#[pymethods]
impl Solver {
    #[new]
    fn new(settings: &Settings) -> Self {
        Self(inarow::Solver::new(&settings.0))
    }

    /// The goal is whether the proof may be weak, and whether every move is wanted.
    fn solve(&mut self, board: &Bound<'_, Board>, goal: (bool, bool), limits: &Limits) -> PyResult<SolutionRow> {
        let record = board.borrow().0.clone();
        interruptible(board.py(), &limits.0, |limits| self.solve_record(&record, goal, limits))?.or_raise()
    }

    /// For a worker thread, which hears of Ctrl-C through `stop`.
    fn solve_each(
        &mut self,
        py: Python<'_>,
        positions: Vec<Bound<'_, PyAny>>,
        game: Option<&str>,
        goal: (bool, bool),
        limits: &Limits,
        stop: &Stop,
    ) -> PyResult<Vec<Answer>> {
        let game: Option<Game> = game.map(str::parse).transpose().or_raise()?;
        let given = positions.iter().map(|position| match position.cast::<Board>() {
            Ok(board) => Ok(Given::Board(board.borrow().0.clone())),
            Err(_) => position.extract().map(Given::Text).map_err(|_| {
                PyTypeError::new_err(format!("a position is a Board or a string such as '4453', not {position:?}"))
            }),
        });
        let (given, limits) = (given.collect::<PyResult<Vec<_>>>()?, limits.0.clone().stop(&stop.0));
        let answer = |given: Given| {
            let record = match given {
                Given::Board(record) => Ok(record),
                // A blank line of a file must not become the hardest position of all.
                Given::Text(text) if text.trim().is_empty() => {
                    Err(inarow::Error::new("it is blank; the empty board is written startpos"))
                }
                Given::Text(text) => {
                    read_typed(&text, Wanted { game, ..Wanted::default() }).map(|read| read.main_line())
                }
            };
            let solved = record.and_then(|record| self.solve_record(&record, goal, &limits));
            solved.map_or_else(|error| Answer::Refused(error.to_string()), Answer::Solved)
        };
        Ok(py.detach(|| given.into_iter().take_while(|_| !stop.0.is_requested()).map(answer).collect()))
    }
}
