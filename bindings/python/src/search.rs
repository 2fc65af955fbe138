//! Players and analysis. A result crosses over as a dictionary of the fields of its Python class.

use inarow::{Analyzer, Balanced, Focus, Position, Record, Value, Verdict};
use pyo3::prelude::*;

use crate::board::{Board, names};
use crate::limits::{Limits, Settings, interruptible, within};
use crate::{OrRaise, evaluation, network};

/// The points of the largest board.
const MOST_LINES: i64 = 400;

#[derive(Default, IntoPyObject)]
pub struct ValueFields {
    estimate: Option<f64>,
    pub winner: Option<String>,
    pub plies: Option<u32>,
    pub shortest: bool,
    pub score: Option<i32>,
    bound: String,
    chances: Option<f64>,
}

impl ValueFields {
    pub fn proven(position: &Position, verdict: Verdict) -> Self {
        Self {
            estimate: None,
            winner: Some(verdict.outcome.to_string()),
            plies: verdict.plies,
            shortest: verdict.shortest,
            score: verdict.score(position),
            bound: "exact".into(),
            chances: Value::Proven(verdict).chances(position),
        }
    }

    /// `unpack` gives the number that a search's integer stands for.
    pub fn new(position: &Position, value: Value, unpack: fn(i32) -> f64) -> Self {
        if let Some(verdict) = value.verdict() {
            return Self::proven(position, verdict);
        }
        let estimate = unpack(value.score(position.side_to_move()));
        Self { estimate: Some(estimate), chances: value.chances(position), bound: "exact".into(), ..Self::default() }
    }
}

#[derive(IntoPyObject)]
struct ChoiceFields {
    best: String,
    value: Option<ValueFields>,
    line: Vec<String>,
    depth: u32,
    nodes: u64,
    seconds: f64,
    fell_back: bool,
}

#[pyclass(module = "inarow._native")]
pub struct Player {
    player: inarow::Player,
    evaluation: Option<Py<PyAny>>,
}

#[pymethods]
impl Player {
    #[new]
    fn new(name: &str, settings: &Settings, evaluation: Option<Py<PyAny>>, has_network: bool) -> PyResult<Self> {
        let player = inarow::Player::new(name, &settings.0).or_raise()?;
        if evaluation.is_some() {
            player.check_takes_evaluation().or_raise()?;
        }
        if has_network {
            player.check_takes_network().or_raise()?;
        }
        Ok(Self { player, evaluation })
    }

    fn choose(
        &mut self,
        board: &Bound<'_, Board>,
        limits: &Limits,
        network: Option<Bound<'_, PyAny>>,
    ) -> PyResult<ChoiceFields> {
        let record = board.borrow().0.clone();
        let player = &mut self.player;
        let choice = match (&self.evaluation, &network) {
            (_, Some(function)) => network::choose(player, &record, &limits.0, function)?,
            (Some(function), None) => evaluation::choose(player, &record, &limits.0, function)?,
            (None, None) => {
                interruptible(board.py(), &limits.0, |limits| player.choose(&record, limits))?.or_raise()?
            }
        };
        let unpack = if self.evaluation.is_some() { evaluation::unpack } else { f64::from };
        Ok(ChoiceFields {
            best: choice.best.to_string(),
            // Each player's numbers have a scale of their own.
            value: choice
                .value
                .map(|value| ValueFields { chances: None, ..ValueFields::new(record.position(), value, unpack) }),
            line: names(&choice.line),
            depth: choice.depth,
            nodes: choice.nodes,
            seconds: choice.elapsed.as_secs_f64(),
            fell_back: choice.fell_back,
        })
    }
}

#[derive(IntoPyObject)]
pub struct AnalysisFields {
    moves: Vec<(String, ValueFields)>,
    line: Vec<String>,
    depth: u32,
    nodes: u64,
    seconds: f64,
}

#[pyfunction]
pub fn analyze(
    board: &Bound<'_, Board>,
    settings: &Settings,
    limits: &Limits,
    lines: Option<i64>,
    moves: Vec<String>,
    threat: bool,
) -> PyResult<AnalysisFields> {
    let record = analysed(board, threat)?;
    let moves =
        moves.iter().map(|name| record.position().parse_move(name)).collect::<Result<Vec<_>, _>>().or_raise()?;
    let mut focus = Focus::default().moves(&moves);
    if let Some(lines) = lines {
        focus = focus.lines(within("lines", lines, MOST_LINES)? as usize);
    }
    let search = |limits: &inarow::Limits| Analyzer::new(&settings.0).analyze_with(&record, &focus, limits, |_| {});
    let analysis = interruptible(board.py(), &limits.0, search)?.or_raise()?;
    let moves = analysis.moves.iter().map(|&(legal, value)| {
        let fields = ValueFields::new(record.position(), value, f64::from);
        (legal.to_string(), ValueFields { bound: analysis.bound(legal).to_string(), ..fields })
    });
    Ok(AnalysisFields {
        moves: moves.collect(),
        line: names(&analysis.line),
        depth: analysis.depth,
        nodes: analysis.nodes,
        seconds: analysis.elapsed.as_secs_f64(),
    })
}

#[pyfunction]
pub fn balance(
    board: &Bound<'_, Board>,
    settings: &Settings,
    limits: &Limits,
    plies: i64,
    threat: bool,
) -> PyResult<Vec<(Vec<String>, ValueFields)>> {
    let record = analysed(board, threat)?;
    let plies = within("balance", plies, 2)? as u32;
    let search = |limits: &inarow::Limits| Analyzer::new(&settings.0).balance(&record, plies, limits);
    let balanced = interruptible(board.py(), &limits.0, search)?.or_raise()?;
    let fields = |found: &Balanced| (names(&found.moves), ValueFields::new(record.position(), found.value, f64::from));
    Ok(balanced.iter().map(fields).collect())
}

fn analysed(board: &Bound<'_, Board>, threat: bool) -> PyResult<Record> {
    let record = &board.borrow().0;
    if threat { record.after_pass().or_raise() } else { Ok(record.clone()) }
}
