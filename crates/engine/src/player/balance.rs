//! The moves that leave a game most level, by successive halving.

use inarow_core::error::{Error, Result};
use inarow_core::rules::{Move, Record, Side};
use inarow_platform::{Budget, Halt, Limits};

use super::hybrid::HybridSearch;
use super::tactics::plausible_moves;
use super::{Analyzer, Value};
use crate::mirrors::distinct_moves;

/// The nodes for each candidate in the first round. They double with each.
const FIRST_NODES: u64 = 200;
/// The halving stops at so many, which are then only searched deeper.
pub(super) const FINALISTS: usize = 5;
/// With no other limit, it ends after the round in which each has so many nodes.
const MOST_NODES: u64 = 2_000_000;
/// Of more pairs than this, an even sample is tried.
const MOST_PAIRS: usize = 1000;
/// With no more stones than this, it may take a move far from them to level the game.
const FEW_STONES: usize = 2;
/// So many candidates get a first value, however soon the budget ends.
const LEAST_VALUED: usize = 256;

/// A move or two, and how level they leave the game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Balanced {
    /// In the order of play.
    pub moves: Vec<Move>,
    /// For the side that makes the first.
    pub value: Value,
}

impl Analyzer {
    /// The moves, or with `plies` 2 the pairs of moves, that leave the game most level. The most level come first.
    ///
    /// # Errors
    /// If the game is over or ends too soon, `plies` is neither 1 nor 2, or the machine has no room for the tables.
    pub fn balance(&mut self, record: &Record, plies: u32, limits: &Limits) -> Result<Vec<Balanced>> {
        record.check_unfinished()?;
        if !(1..=2).contains(&plies) {
            return Err(Error::new(format!("a game is balanced by 1 move or by 2, not by {plies}")));
        }
        let mut candidates: Vec<Record> =
            sensible_moves(record).into_iter().map(|first| after(record, first)).collect();
        if plies == 2 {
            let seconds = |first| sensible_moves(first).into_iter().map(move |second| (first, second));
            let pairs: Vec<(&Record, Move)> = candidates.iter().flat_map(seconds).collect();
            let sample = pairs.iter().step_by(pairs.len().div_ceil(MOST_PAIRS).max(1));
            candidates = sample.map(|&(first, second)| after(first, second)).collect();
        }
        candidates.retain(|after| after.outcome().is_none());
        if candidates.is_empty() {
            return Err(Error::new("the game ends too soon to be balanced"));
        }
        let side = record.position().side_to_move();
        let worth = |hybrid: &mut HybridSearch, after: &Record, nodes, budget: &Budget| {
            let value = hybrid.estimate(after, nodes, limits.depth, budget)?;
            let is_own_turn = after.position().side_to_move() == side;
            Ok(match value {
                Value::Estimate(points) => Value::Estimate(if is_own_turn { points } else { -points }),
                Value::Proven(verdict) => Value::Proven((0..plies).fold(verdict, |verdict, _| verdict.before_move())),
            })
        };
        let ranked = self.hybrid.most_level(candidates, worth, &Budget::new(limits))?;
        let balanced =
            |(after, value): (Record, Value)| Balanced { moves: after.moves()[record.moves().len()..].to_vec(), value };
        Ok(ranked.into_iter().take(FINALISTS).map(balanced).collect())
    }
}

/// The moves that a person would look at, but for mirror images.
fn sensible_moves(record: &Record) -> Vec<Move> {
    let position = record.position();
    let mut moves: Vec<Move> = distinct_moves(position).into_iter().map(|images| images[0]).collect();
    if position.game().cells() - position.empty_cells() > FEW_STONES && !moves.is_empty() {
        let plausible = position.moves_at(&plausible_moves(position));
        moves.retain(|legal| plausible.contains(legal));
    }
    moves
}

pub(super) fn after(record: &Record, legal: Move) -> Record {
    let mut after = record.clone();
    after.play(legal).expect("the move is legal");
    after
}

impl HybridSearch {
    /// The candidates of the last round that was finished, the most level first.
    pub(super) fn most_level<T>(
        &mut self,
        candidates: Vec<T>,
        mut worth: impl FnMut(&mut Self, &T, u64, &Budget) -> Result<Value, Halt>,
        budget: &Budget,
    ) -> Result<Vec<(T, Value)>> {
        let unlimited = Limits::default();
        let mut ranked = Vec::new();
        for candidate in candidates {
            if ranked.len() >= LEAST_VALUED && budget.is_spent() {
                break;
            }
            let value = Halt::unanswered(worth(self, &candidate, 1, &Budget::new(&unlimited)))?;
            ranked.push((candidate, value.expect("there is no limit")));
        }
        let mut nodes = FIRST_NODES;
        loop {
            ranked.sort_by_key(|(_, value)| value.score(Side::X).unsigned_abs());
            if nodes > MOST_NODES || budget.is_past_soft_bound() {
                return Ok(ranked);
            }
            ranked.truncate(ranked.len().div_ceil(2).max(FINALISTS));
            let round = ranked.iter().map(|(candidate, _)| worth(self, candidate, nodes, budget)).collect();
            let Some::<Vec<Value>>(values) = Halt::unanswered(round)? else { return Ok(ranked) };
            ranked.iter_mut().zip(values).for_each(|((_, value), newer)| *value = newer);
            nodes *= 2;
        }
    }
}
