//! What decided a game. A result crosses over as a dictionary of the fields of its Python class.

use inarow::{Analyzer, Error, Record};
use inarow_engine::coach::{Mistake, MistakeKind};
use inarow_engine::player::TurningPoint;
use pyo3::prelude::*;
use serde_json::json;

use crate::OrRaise;
use crate::board::{Board, names};
use crate::limits::{Limits, Settings, interruptible};
use crate::search::ValueFields;

#[derive(IntoPyObject)]
struct TurningPointFields {
    ply: usize,
    side: String,
    #[pyo3(item("move"))]
    played: String,
    before: String,
    after: String,
    best: String,
    line: Vec<String>,
}

impl From<&TurningPoint> for TurningPointFields {
    fn from(point: &TurningPoint) -> Self {
        Self {
            ply: point.ply + 1,
            side: point.side.to_string(),
            played: point.played.to_string(),
            before: point.before.outcome.to_string(),
            after: point.after.outcome.to_string(),
            best: point.better.to_string(),
            line: names(&point.refutation),
        }
    }
}

#[derive(IntoPyObject)]
struct MistakeFields {
    ply: usize,
    side: String,
    #[pyo3(item("move"))]
    played: String,
    best: String,
    kind: String,
    proven: bool,
}

impl MistakeFields {
    fn new(record: &Record, mistake: Mistake) -> Self {
        Self {
            ply: mistake.ply + 1,
            side: record.positions()[mistake.ply].side_to_move().to_string(),
            played: record.moves()[mistake.ply].to_string(),
            best: mistake.better,
            kind: json!(mistake.kind).as_str().unwrap_or_default().into(),
            proven: mistake.kind != MistakeKind::Estimate,
        }
    }
}

#[derive(IntoPyObject)]
pub struct ReviewFields {
    values: Vec<Option<ValueFields>>,
    turning_points: Vec<TurningPointFields>,
    mistakes: Vec<MistakeFields>,
}

#[pyfunction]
pub fn review(board: &Bound<'_, Board>, settings: &Settings, limits: &Limits) -> PyResult<ReviewFields> {
    let record = board.borrow().0.clone();
    let go_through = |limits: &inarow::Limits| {
        let mut analyzer = Analyzer::new(&settings.0);
        let review = analyzer.review(&record, limits, |_| {})?;
        Ok::<_, Error>((analyzer.mistakes(&record, &review, limits)?, review))
    };
    let (mistakes, review) = interruptible(board.py(), &limits.0, go_through)?.or_raise()?;
    let values = record.positions().iter().zip(&review.values);
    Ok(ReviewFields {
        values: values
            .map(|(position, value)| value.map(|value| ValueFields::new(position, value, f64::from)))
            .collect(),
        turning_points: review.turning_points.iter().map(Into::into).collect(),
        mistakes: mistakes.into_iter().map(|mistake| MistakeFields::new(&record, mistake)).collect(),
    })
}
