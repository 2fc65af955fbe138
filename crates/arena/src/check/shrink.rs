//! Makes a failing trial as shallow and as bare as it can be while it still fails.

use std::time::Duration;

use inarow_core::error::Result;
use inarow_core::rules::{Position, Record};

use super::trial::{Examiner, Trial};
use crate::stopwatch::Stopwatch;

/// No further trial is begun after this, since each one of a search that hangs takes the whole timeout.
const PATIENCE: Duration = Duration::from_secs(14);
/// Stones are taken off in large handfuls first, since most have nothing to do with the fault.
const STEPS: [Step; 5] = [
    Step::Shallower,
    Step::FewerGroups,
    Step::Barer { handful: 9 },
    Step::Barer { handful: 3 },
    Step::Barer { handful: 1 },
];

/// The ways to make a search simpler.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Step {
    /// A ply less, from here or from a move on.
    Shallower,
    /// A group of stones that touch. A pass needs a group whole or not at all, since a gap in it would be a legal cell.
    FewerGroups,
    Barer {
        handful: usize,
    },
}

pub(super) fn shrink(
    mut trial: Trial,
    examiner: &mut Examiner,
    still_fails: impl Fn(&Trial, &mut Examiner) -> Result<bool>,
) -> Result<Trial> {
    let stopwatch = Stopwatch::start();
    let mut has_shrunk = true;
    while has_shrunk {
        has_shrunk = false;
        for step in STEPS {
            let depth_after = |trial: &Trial| trial.depth - u32::from(step == Step::Shallower);
            // What did not work is tried again only in the next round.
            let mut failures = 0;
            while let Some(record) = step.candidates(&trial.record).into_iter().nth(failures)
                && depth_after(&trial) > 0
                && stopwatch.elapsed() < PATIENCE
            {
                let tried = examiner.try_out(record, depth_after(&trial))?;
                if still_fails(&tried, examiner)? {
                    trial = tried;
                    has_shrunk = true;
                } else {
                    failures += 1;
                }
            }
        }
    }
    Ok(trial)
}

impl Step {
    /// The unfinished games that this step leads to.
    fn candidates(self, record: &Record) -> Vec<Record> {
        let position = record.position();
        // Where turns alternate, a bot may tell whose turn it is by the stones, so the position must stay a game.
        let must_stay_a_game = record.game().stones_show_turn();
        let mut candidates = match self {
            Self::Shallower => here_and_onward(record),
            Self::Barer { handful } if must_stay_a_game => shorter_games(record, handful),
            Self::Barer { handful } => without_each(position, stones(position).chunks(handful)),
            Self::FewerGroups if must_stay_a_game => Vec::new(),
            Self::FewerGroups => without_each(position, groups(position).iter().map(Vec::as_slice)),
        };
        candidates.retain(|candidate| candidate.outcome().is_none());
        candidates
    }
}

fn here_and_onward(record: &Record) -> Vec<Record> {
    let continued = |legal| {
        let mut next = record.clone();
        next.play(legal).ok().map(|()| next)
    };
    std::iter::once(record.clone()).chain(record.position().legal_moves().into_iter().filter_map(continued)).collect()
}

/// The game without its last moves, and without each run of so many moves by each side.
fn shorter_games(record: &Record, handful: usize) -> Vec<Record> {
    let moves = record.moves();
    let without_run = |at: usize| {
        let mut shorter = record.up_to(at);
        moves.get(at + 2 * handful..)?.iter().try_for_each(|&played| shorter.play(played)).ok().map(|()| shorter)
    };
    let beginning = moves.len().checked_sub(handful).map(|plies| record.up_to(plies));
    beginning.into_iter().chain((0..moves.len()).step_by(handful).filter_map(without_run)).collect()
}

type RowAndColumn = (usize, usize);

fn stones(position: &Position) -> Vec<RowAndColumn> {
    position.game().places().filter(|&(row, column)| position.stone(row, column).is_some()).collect()
}

fn groups(position: &Position) -> Vec<Vec<RowAndColumn>> {
    let mut groups: Vec<Vec<RowAndColumn>> = Vec::new();
    for stone in stones(position) {
        let (row, column) = stone;
        let touches =
            |&(near_row, near_column): &RowAndColumn| near_row.abs_diff(row) <= 1 && near_column.abs_diff(column) <= 1;
        let joined = groups.extract_if(.., |group| group.iter().any(touches)).flatten().chain([stone]).collect();
        groups.push(joined);
    }
    groups
}

/// The position without each set of stones in turn. One stone always stays, since an empty board has a rule of its own.
fn without_each<'a>(position: &Position, sets: impl Iterator<Item = &'a [RowAndColumn]>) -> Vec<Record> {
    let game = position.game();
    let phase = position.phase().unwrap_or(0);
    let left = position.placements_left();
    let without = |set: &[RowAndColumn]| {
        let kept = |(row, column)| position.stone(row, column).filter(|_| !set.contains(&(row, column)));
        let fewer: Vec<_> = game.places().map(kept).collect();
        let barer = Position::from_stones(game, &fewer, position.side_to_move(), phase, left).ok()?;
        (barer.empty_cells() < game.cells()).then(|| Record::new(barer))
    };
    sets.filter_map(without).collect()
}
