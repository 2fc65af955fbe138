//! Makes a failing trial as shallow and as bare as it can be while it still fails.

use std::time::{Duration, Instant};

use inarow_core::error::Result;
use inarow_core::rules::{Position, Record};

use super::trial::{Examiner, Trial};

/// No further trial is begun after this, since each one of a search that hangs takes the whole timeout.
const PATIENCE: Duration = Duration::from_secs(14);
/// Stones are taken off in handfuls of these sizes, since most have nothing to do with the fault.
const HANDFULS: [usize; 3] = [9, 3, 1];

/// The ways to make a search simpler.
#[derive(Clone, Copy)]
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
    let started = Instant::now();
    let mut has_shrunk = true;
    while std::mem::take(&mut has_shrunk) {
        for step in
            [Step::Shallower, Step::FewerGroups].into_iter().chain(HANDFULS.map(|handful| Step::Barer { handful }))
        {
            // What did not work is tried again only in the next round.
            let mut failures = 0;
            while let Some((record, depth)) = step.candidates(&trial).into_iter().nth(failures)
                && started.elapsed() < PATIENCE
            {
                let tried = examiner.try_out(record, depth)?;
                if still_fails(&tried, examiner)? {
                    (trial, has_shrunk) = (tried, true);
                } else {
                    failures += 1;
                }
            }
        }
    }
    Ok(trial)
}

impl Step {
    fn candidates(self, Trial { record, depth, .. }: &Trial) -> Vec<(Record, u32)> {
        let position = record.position();
        let (records, depth) = match self {
            Self::Shallower => (here_and_onward(record), depth - 1),
            // Where turns alternate, a bot may tell whose turn it is by the stones, so the position must stay a game.
            Self::Barer { handful } if record.game().stones_show_turn() => (shorter_games(record, handful), *depth),
            Self::FewerGroups if record.game().stones_show_turn() => (Vec::new(), *depth),
            Self::Barer { handful } => (without_each(position, stones(position).chunks(handful)), *depth),
            Self::FewerGroups => (without_each(position, groups(position).iter().map(Vec::as_slice)), *depth),
        };
        records
            .into_iter()
            .filter(|record| depth > 0 && record.outcome().is_none())
            .map(|record| (record, depth))
            .collect()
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

type Place = (usize, usize);

fn stones(position: &Position) -> Vec<Place> {
    position.game().places().filter(|&(row, column)| position.stone(row, column).is_some()).collect()
}

fn groups(position: &Position) -> Vec<Vec<Place>> {
    let mut groups: Vec<Vec<Place>> = Vec::new();
    for stone in stones(position) {
        let touches = |other: &Place| other.0.abs_diff(stone.0) <= 1 && other.1.abs_diff(stone.1) <= 1;
        let joined = groups.extract_if(.., |group| group.iter().any(touches)).flatten().chain([stone]).collect();
        groups.push(joined);
    }
    groups
}

/// The position without each set of stones in turn. One stone always stays, since an empty board has a rule of its own.
fn without_each<'a>(position: &Position, sets: impl Iterator<Item = &'a [Place]>) -> Vec<Record> {
    let game = position.game();
    let phase = position.phase().unwrap_or(0);
    let left = position.placements_left();
    let without = |set: &[Place]| {
        let kept = |(row, column)| position.stone(row, column).filter(|_| !set.contains(&(row, column)));
        let fewer: Vec<_> = game.places().map(kept).collect();
        let barer = Position::from_stones(game, &fewer, position.side_to_move(), phase, left).ok()?;
        (barer.empty_cells() < game.cells()).then(|| Record::new(barer))
    };
    sets.filter_map(without).collect()
}
