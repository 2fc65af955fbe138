//! Runs the tool that an analysis has been asked to use.

use std::time::Duration;

use inarow_core::error::Result;
use inarow_core::rules::{Move, Record};
use inarow_engine::player::{self, Analysis, Analyzer, Value};
use inarow_engine::solve::Attack;
use inarow_platform::Limits;

use super::results::names;
use super::{RatedMove, SearchResult};
use crate::messages::{Focus, Tool};

const ANALYSIS_TIME: Duration = Duration::from_secs(30);
/// These tools show nothing until they end.
const SILENT_TIME: Duration = Duration::from_secs(5);

pub(super) fn analyze(
    analyzer: &mut Analyzer,
    record: &Record,
    focus: &Focus,
    limits: Limits,
    mut progress: impl FnMut(SearchResult),
) -> Result<SearchResult> {
    let mut value_moves = |record: &Record, moves: &[Move]| {
        let focus = player::Focus::default().lines(focus.lines).moves(moves);
        let update = |analysis: &Analysis| progress(analysis.into());
        Ok((&analyzer.analyze_with(record, &focus, &limits.clone().time(ANALYSIS_TIME), update)?).into())
    };
    let rows = match focus.tool {
        Tool::Best => return value_moves(record, &focus.chosen_moves(record.position()).unwrap_or_default()),
        Tool::Threat => return value_moves(&record.after_pass()?, &[]),
        Tool::LevelMove => balance(analyzer, record, 1, limits)?,
        Tool::LevelPair => balance(analyzer, record, 2, limits)?,
        Tool::Fours => win_by(analyzer, record, Attack::Fours, limits)?,
        Tool::Threats => win_by(analyzer, record, Attack::Threats, limits)?,
    };
    Ok(SearchResult {
        best: rows.first().map(|best| best.name.clone()),
        rating: rows.first().map(|best| best.rating),
        moves: rows,
        ..SearchResult::default()
    })
}

fn row(line: &[Move], value: Value) -> RatedMove {
    RatedMove { name: line[0].to_string(), rating: value.into(), line: Some(names(&line[1..])) }
}

fn balance(analyzer: &mut Analyzer, record: &Record, plies: u32, limits: Limits) -> Result<Vec<RatedMove>> {
    let balanced = analyzer.balance(record, plies, &limits.time(SILENT_TIME))?;
    Ok(balanced.iter().map(|found| row(&found.moves, found.value)).collect())
}

fn win_by(analyzer: &mut Analyzer, record: &Record, attack: Attack, limits: Limits) -> Result<Vec<RatedMove>> {
    let (solution, line) = analyzer.solve_by(record.position(), attack, &limits.time(SILENT_TIME))?;
    Ok(solution.verdict.map(|verdict| row(&line, Value::Proven(verdict))).into_iter().collect())
}
