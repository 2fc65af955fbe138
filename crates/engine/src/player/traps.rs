//! In a lost or drawn position: the move after which a fallible opponent is most likely to go wrong.

use std::cmp::Reverse;

use inarow_core::error::Result;
use inarow_core::rules::{Cell, Outcome, Position, Record, with_board};
use inarow_platform::{Budget, Halt, Random};

use super::hybrid::HybridSearch;
use super::panel::Member;
use super::tactics::sensible_moves;
use super::{Choice, Value};
use crate::solve::{Goal, Query, Verdict, WinWithin};

/// The most nodes for all of it, of which half may go to showing that moves are as good as the best.
const NODES: u64 = 6_000_000;
/// Among moves of one score there is less to gain.
const NODES_AT_ONE_SCORE: u64 = 2_000_000;
const MOST_MOVES: usize = 12;
/// After each of these numbers of playouts, the worse half of the moves is dropped.
const ROUNDS: [usize; 4] = [14, 28, 56, 112];
/// The shortest-sighted members go wrong anyway, and the others seldom do.
const OPPONENTS: [usize; 14] = [14, 9, 16, 11, 18, 7, 13, 15, 8, 17, 10, 19, 12, 6];
const LONGEST_PLAYOUT: usize = 24;
/// The engine's nodes for each move of a playout.
const PLAYOUT_NODES: u64 = 1200;
/// A playout is as good as won with this expectation.
const WINNING: u32 = 950;

/// A move with the sum of its playouts' expectations.
#[derive(Clone, Copy)]
struct Trap {
    cell: Cell,
    total: u32,
}

impl HybridSearch {
    /// Swaps the choice for a trap, unless it wins or is unproven. `moves` are the legal ones, the most promising first.
    ///
    /// A draw stays a draw. Where the score must be kept, a loss also takes just as long.
    pub(super) fn set_trap(
        &mut self,
        record: &Record,
        choice: Choice,
        moves: &[Cell],
        keeps_score: bool,
        budget: &Budget,
    ) -> Result<Choice> {
        let position = record.position();
        let Some(verdict) = choice.value.and_then(Value::verdict) else { return Ok(choice) };
        if verdict.outcome == Outcome::Win(position.side_to_move()) {
            return Ok(choice);
        }
        let budget = budget.soft_slice(if keeps_score { NODES_AT_ONE_SCORE } else { NODES });
        let proving = budget.half(u64::MAX);
        let best = position.cell_of(choice.best)?;
        let sensible = with_board!(position, board => sensible_moves(board));
        let mut candidates = Vec::new();
        // Where the length of a loss is unknown, the solver's move may not even stop a win in the next turn.
        if keeps_score || sensible.contains(&best) {
            candidates.push(best);
        }
        for &cell in moves.iter().filter(|&&cell| cell != best && sensible.contains(&cell)).take(MOST_MOVES - 1) {
            if self.is_as_good(&position.after_cell(cell), verdict, keeps_score, &proving.half(u64::MAX))? {
                candidates.push(cell);
            }
        }
        let mut escape = None;
        if position.game().has_phases() && verdict.outcome != Outcome::Draw && !keeps_score && candidates.len() > 1 {
            escape = self.best_escape(record, &sensible, &budget)?;
        }
        let trap = position.move_at(escape.map_or_else(|| self.best_trap(record, &candidates, &budget), Ok)?);
        if trap == choice.best {
            return Ok(choice);
        }
        let shortest = verdict.shortest && (keeps_score || verdict.outcome == Outcome::Draw);
        Ok(Choice {
            best: trap,
            value: Some(Value::Proven(Verdict { shortest, ..verdict })),
            line: vec![trap],
            ..choice
        })
    }

    /// Whether the move to `child` is shown to keep the verdict of a draw or a loss.
    fn is_as_good(&mut self, child: &Position, verdict: Verdict, keeps_score: bool, budget: &Budget) -> Result<bool> {
        let Outcome::Win(winner) = verdict.outcome else {
            let found = self.solver.answer(child, Query::result(Goal::Weak), budget)?.verdict;
            return Ok(found.is_some_and(|found| found.outcome == Outcome::Draw));
        };
        Ok(match verdict.plies {
            _ if !keeps_score => true,
            Some(plies @ 2..) if verdict.shortest => {
                self.solver.win_within(child, winner, plies - 2, budget)? == WinWithin::No
            }
            _ => false,
        })
    }

    /// Successive halving: plays each move out against the panel, for as long as the budget lasts. Of equals, it takes the first.
    fn best_trap(&mut self, record: &Record, moves: &[Cell], budget: &Budget) -> Result<Cell> {
        let mut traps: Vec<_> = moves.iter().map(|&cell| Trap { cell, total: 0 }).collect();
        for playout in 0..ROUNDS[ROUNDS.len() - 1] {
            if traps.len() == 1 {
                break;
            }
            // Every move meets the same opponent with the same luck, or else none of them counts.
            let round = traps.iter().map(|trap| self.playout(record, trap.cell, playout, budget));
            let Some(expectations) = Halt::unanswered(round.collect::<Result<Vec<_>, Halt>>())? else { break };
            for (trap, expectation) in traps.iter_mut().zip(expectations) {
                trap.total += expectation;
            }
            traps.sort_by_key(|trap| Reverse(trap.total));
            if ROUNDS.contains(&(playout + 1)) {
                if traps[0].total == traps[traps.len() - 1].total {
                    break;
                }
                traps.truncate(traps.len().div_ceil(2).max(2));
            }
        }
        Ok(traps[0].cell)
    }

    /// What the side to move can expect after `first`, by one imagined game.
    fn playout(&mut self, start: &Record, first: Cell, playout: usize, budget: &Budget) -> Result<u32, Halt> {
        let side = start.position().side_to_move();
        let opponent = Member::new(OPPONENTS[playout % OPPONENTS.len()], start.game());
        let mut random = Random::new(playout as u64);
        let mut record = Record::new(*start.position());
        let mut next = first;
        let mut expectation = 0;
        for _ in 0..LONGEST_PLAYOUT {
            record.play(record.position().move_at(next)).expect("a search gives legal moves");
            if let Some(outcome) = record.outcome() {
                return Ok(Value::result(outcome).expectation(record.game(), side));
            }
            let position = record.position();
            let (best, value) = self.quick_search(&record, PLAYOUT_NODES, budget)?;
            let is_ours = position.side_to_move() == side;
            expectation = value.expectation_for(position, side);
            let is_seen_through = value.verdict().is_some_and(|verdict| {
                !is_ours && verdict.outcome == Outcome::Win(!side) && verdict.plies <= Some(opponent.horizon)
            });
            if is_seen_through || expectation >= WINNING {
                break;
            }
            let choices = if is_ours { vec![best] } else { opponent.search.choices(position, budget)? };
            next = choices[random.below(choices.len())];
        }
        Ok(expectation)
    }
}
