//! In a lost Trinity position: the move with the best chance that the opponent lets the win slip, by expectimax.
//!
//! Phases leave so few moves, and so few of those last, that every line can be followed. The opponent is taken for one of
//! several searches, each as likely as it has been good at foretelling the opponent's moves in this game.

use std::collections::HashMap;

use inarow_core::error::{Error, Result};
use inarow_core::rules::{Cell, Outcome, Position, Record, Side};
use inarow_platform::{Budget, Halt, OutOfBudget};

use super::Value;
use super::hybrid::HybridSearch;
use super::panel::{ShallowSearch, WHOLE};
use crate::eval::Evaluation::{Centre, Runs, Windows};
use crate::mirrors::distinct_moves;
use crate::solve::{Goal, Query, WinWithin};

/// The searches that the opponent may be, with how likely each is at first.
const MODELS: [(ShallowSearch, u64); 10] = [
    (ShallowSearch::new(2, Windows), 1),
    (ShallowSearch::new(3, Windows), 1),
    (ShallowSearch::new(4, Windows), 2),
    (ShallowSearch::new(5, Windows), 2),
    (ShallowSearch::new(6, Windows), 2),
    (ShallowSearch::new(DEEPEST, Windows), 4),
    (ShallowSearch::new(4, Runs), 1),
    (ShallowSearch::new(5, Runs), 1),
    (ShallowSearch::new(6, Runs), 1),
    (ShallowSearch::new(5, Centre), 1),
];
const DEEPEST: u32 = 7;
/// The shares of all the models add up to about this.
const CERTAIN: u64 = 1 << 24;
/// A model that did not foretell a move keeps one part in so many of its share.
const MISS: u64 = 8;
/// So many of the opponent's last moves are weighed.
const MOVES_WEIGHED: usize = 6;
const MOST_TURNS: u32 = 5;
/// A win that takes more nodes than this to prove is as good as gone.
const PROOF_NODES: u64 = 15_000;
const ESTIMATE_NODES: u64 = 5000;
const MOST_REMEMBERED: usize = 20_000;

/// Each model's share of the games that come this way.
type Belief = [u64; MODELS.len()];

/// What has been worked out, which the next move can use again.
#[derive(Default)]
pub(super) struct Foresight {
    choices: HashMap<(Position, usize), Vec<Cell>>,
    /// The plies of the opponent's win, where a model may see it.
    seen_wins: HashMap<Position, Option<u32>>,
    /// What the side to move can expect, unless it is still lost.
    escapes: HashMap<Position, Option<u32>>,
}

struct Expectimax<'a> {
    hybrid: &'a mut HybridSearch,
    side: Side,
    budget: &'a Budget<'a>,
}

impl HybridSearch {
    /// The best of `moves`, looking as many turns ahead as the budget allows. None if no escape is in sight.
    pub(super) fn best_escape(&mut self, record: &Record, moves: &[Cell], budget: &Budget) -> Result<Option<Cell>> {
        if self.foresight.seen_wins.len() > MOST_REMEMBERED {
            self.foresight = Foresight::default();
        }
        let mut best = None;
        match (Expectimax { hybrid: self, side: record.position().side_to_move(), budget })
            .deepen(record, moves, &mut best)
        {
            Err(Interruption::Fault(error)) => Err(error),
            Ok(()) | Err(Interruption::Budget) => Ok(best),
        }
    }
}

impl Expectimax<'_> {
    fn deepen(&mut self, record: &Record, moves: &[Cell], best: &mut Option<Cell>) -> Result<(), Interruption> {
        let belief = self.belief(record)?;
        for turns in 1..=MOST_TURNS {
            *best = self.own_move(record.position(), moves, &belief, turns)?.1;
        }
        Ok(())
    }

    fn belief(&mut self, record: &Record) -> Result<Belief, Interruption> {
        let mut belief = MODELS.map(|(_, share)| share);
        let plies = record.positions().iter().zip(record.moves());
        let side = self.side;
        for (position, &played) in plies.rev().filter(|(before, _)| before.side_to_move() != side).take(MOVES_WEIGHED) {
            for (model, share) in belief.iter_mut().enumerate() {
                let is_foretold = self.choices(position, model)?.iter().any(|&cell| position.move_at(cell) == played);
                *share *= if is_foretold { MISS } else { 1 };
            }
        }
        let total: u64 = belief.iter().sum();
        Ok(belief.map(|share| share * CERTAIN / total))
    }

    /// The sum over the models of each one's share times the expectation. `turns` of ours are left, this one included.
    fn worth(&mut self, position: &Position, belief: &Belief, turns: u32) -> Result<u64, Interruption> {
        if self.budget.is_spent() {
            return Err(Interruption::Budget);
        }
        if let Some(outcome) = position.outcome() {
            return Ok(weighted(belief, Value::result(outcome).expectation(position.game(), self.side)));
        }
        if position.side_to_move() != self.side {
            return self.reply(position, belief, turns);
        }
        let moves: Vec<Cell> = position.legal_moves().into_iter().flat_map(|legal| position.cell_of(legal)).collect();
        Ok(self.own_move(position, &moves, belief, turns)?.0)
    }

    /// The best of some moves, unless none is worth anything.
    fn own_move(
        &mut self,
        position: &Position,
        moves: &[Cell],
        belief: &Belief,
        turns: u32,
    ) -> Result<(u64, Option<Cell>), Interruption> {
        let images: Vec<_> =
            distinct_moves(position).into_iter().flat_map(|images| images.into_iter().skip(1)).collect();
        let mut best = (0, None);
        for &cell in moves.iter().filter(|&&cell| !images.contains(&position.move_at(cell))) {
            let worth = self.worth(&position.after_cell(cell), belief, turns)?;
            if worth > best.0 {
                best = (worth, Some(cell));
            }
        }
        Ok(best)
    }

    /// Each model's games are shared out among the moves that it might play.
    fn reply(&mut self, position: &Position, belief: &Belief, turns: u32) -> Result<u64, Interruption> {
        let win = self.seen_win(position)?;
        let mut replies: Vec<(Cell, Belief)> = Vec::new();
        for (model, &share) in belief.iter().enumerate() {
            if share == 0 || win.is_some_and(|plies| plies <= MODELS[model].0.depth) {
                continue;
            }
            let choices = self.choices(position, model)?;
            for &cell in &choices {
                if replies.iter().all(|&(other, _)| other != cell) {
                    replies.push((cell, Belief::default()));
                }
                let (_, shares) = replies.iter_mut().find(|(other, _)| *other == cell).expect("it is there now");
                shares[model] = share / choices.len() as u64;
            }
        }
        let mut total = 0;
        for (cell, belief) in replies {
            let next = position.after_cell(cell);
            total += match next.outcome().is_none() && next.side_to_move() == self.side {
                true if let Some(expectation) = self.escape(&next)? => weighted(&belief, expectation),
                true if turns == 1 => 0,
                true => self.worth(&next, &belief, turns - 1)?,
                false => self.worth(&next, &belief, turns)?,
            };
        }
        Ok(total)
    }

    fn choices(&mut self, position: &Position, model: usize) -> Result<Vec<Cell>, Interruption> {
        let known = &mut self.hybrid.foresight.choices;
        if let Some(choices) = known.get(&(*position, model)) {
            return Ok(choices.clone());
        }
        let choices = MODELS[model].0.choices(position, self.budget)?;
        known.insert((*position, model), choices.clone());
        Ok(choices)
    }

    fn seen_win(&mut self, position: &Position) -> Result<Option<u32>, Interruption> {
        if let Some(&known) = self.hybrid.foresight.seen_wins.get(position) {
            return Ok(known);
        }
        let plies = match self.hybrid.solver.win_within(position, !self.side, DEEPEST, self.budget)? {
            WinWithin::Yes { plies, .. } => Some(plies),
            WinWithin::No => None,
            WinWithin::Unknown => return Err(Interruption::Budget),
        };
        self.hybrid.foresight.seen_wins.insert(*position, plies);
        Ok(plies)
    }

    /// What we can expect against a fallible opponent, at the start of our turn, unless we are still lost.
    fn escape(&mut self, position: &Position) -> Result<Option<u32>, Interruption> {
        if let Some(&known) = self.hybrid.foresight.escapes.get(position) {
            return Ok(known);
        }
        let solution = self.hybrid.solver.answer(position, Query::result(Goal::Weak), &self.budget.slice(PROOF_NODES));
        let value = match solution?.verdict {
            Some(verdict) if verdict.outcome == Outcome::Win(!self.side) => None,
            Some(verdict) => Some(Value::Proven(verdict)),
            None => Some(self.hybrid.quick_search(&Record::new(*position), ESTIMATE_NODES, self.budget)?.1),
        };
        // The engine's estimate is for play against itself. An opponent that has gone wrong once will do so again.
        let losing = value.map(|value| WHOLE - value.expectation_for(position, self.side));
        let expectation = losing.map(|losing| WHOLE - losing.pow(3) / WHOLE.pow(2));
        self.hybrid.foresight.escapes.insert(*position, expectation);
        Ok(expectation)
    }
}

fn weighted(belief: &Belief, expectation: u32) -> u64 {
    belief.iter().sum::<u64>() * u64::from(expectation)
}

enum Interruption {
    Budget,
    Fault(Error),
}

impl From<Error> for Interruption {
    fn from(error: Error) -> Self {
        Self::Fault(error)
    }
}

impl From<OutOfBudget> for Interruption {
    fn from(_: OutOfBudget) -> Self {
        Self::Budget
    }
}

impl From<Halt> for Interruption {
    fn from(halt: Halt) -> Self {
        match halt {
            Halt::Budget => Self::Budget,
            Halt::Memory(error) => Self::Fault(error.into()),
        }
    }
}
