//! In a lost or drawn position: the move after which a fallible opponent is most likely to go wrong.

use std::cmp::Reverse;

use inarow_core::error::Result;
use inarow_core::rules::{Cell, Outcome, Record, with_board};
use inarow_platform::{Budget, Halt, Random};

use super::searchers::Searchers;
use super::sight::Sight;
use super::tactics::sensible_moves;
use super::{Choice, Value};
use crate::solve::{Goal, Query, Verdict};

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
const GLIMPSE_NODES: u64 = 1200;
/// A playout is as good as won with this expectation.
const WINNING: u32 = 950;

impl Searchers {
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
        let (position, budget) =
            (record.position(), budget.soft_slice(if keeps_score { NODES_AT_ONE_SCORE } else { NODES }));
        let (side, best) = (position.side_to_move(), position.cell_of(choice.best)?);
        let Some(verdict) = choice.value.and_then(Value::verdict).filter(|end| end.outcome != Outcome::Win(side))
        else {
            return Ok(choice);
        };
        let (sensible, proving) = (with_board!(position, board => sensible_moves(board)), budget.half(u64::MAX));
        // Where the length of a loss is unknown, the solver's move may not even stop a win in the next turn.
        let mut candidates = Vec::from_iter((keeps_score || sensible.contains(&best)).then_some(best));
        for &cell in moves.iter().filter(|&&cell| cell != best && sensible.contains(&cell)).take(MOST_MOVES - 1) {
            let child = position.after_cell(cell);
            let is_as_good = match verdict {
                Verdict { outcome: Outcome::Draw, .. } => {
                    let found = self.solver.answer(&child, Query::result(Goal::Weak), &proving.half(u64::MAX))?.verdict;
                    found.is_some_and(|found| found.outcome == Outcome::Draw)
                }
                _ if !keeps_score => true,
                Verdict { plies: Some(plies @ 2..), shortest: true, .. } => {
                    self.win_within(&child, !side, plies - 2, &proving.half(u64::MAX))? == Some(None)
                }
                _ => false,
            };
            candidates.extend(is_as_good.then_some(cell));
        }
        let trap = position.move_at(self.best_trap(record, &candidates, &budget)?);
        let shortest = verdict.shortest && (keeps_score || verdict.outcome == Outcome::Draw);
        let value = Some(Value::Proven(Verdict { shortest, ..verdict }));
        Ok(if trap == choice.best { choice } else { Choice { best: trap, value, line: vec![trap], ..choice } })
    }

    /// Plays each move out against the panel, for as long as the budget lasts. Of equals, it takes the first.
    fn best_trap(&mut self, record: &Record, moves: &[Cell], budget: &Budget) -> Result<Cell> {
        let mut totals: Vec<(Cell, u32)> = moves.iter().map(|&cell| (cell, 0)).collect();
        for playout in 0..ROUNDS[ROUNDS.len() - 1] {
            if totals.len() == 1 {
                break;
            }
            // Every move meets the same opponent with the same luck, or else none of them counts.
            let round =
                totals.iter().map(|&(cell, total)| Ok((cell, total + self.play_out(record, cell, playout, budget)?)));
            let Some(scored) = Halt::unanswered(round.collect::<Result<_, Halt>>())? else { break };
            totals = scored;
            totals.sort_by_key(|&(_, total)| Reverse(total));
            if ROUNDS.contains(&(playout + 1)) {
                if totals[0].1 == totals[totals.len() - 1].1 {
                    break;
                }
                totals.truncate(totals.len().div_ceil(2).max(2));
            }
        }
        Ok(totals[0].0)
    }

    /// What the side to move gets from one game after `first`.
    fn play_out(&mut self, start: &Record, first: Cell, playout: usize, budget: &Budget) -> Result<u32, Halt> {
        let (side, mut random) = (start.position().side_to_move(), Random::new(playout as u64));
        let opponent = Sight::of_member(OPPONENTS[playout % OPPONENTS.len()], start.game());
        let (mut record, mut next, mut expectation) = (Record::new(*start.position()), first, 0);
        for _ in 0..LONGEST_PLAYOUT {
            record.play(record.position().move_at(next)).expect("a search gives legal moves");
            if let Some(outcome) = record.outcome() {
                return Ok(Value::result(outcome).expectation(record.game(), side));
            }
            let position = record.position();
            let (best, value) = self.glimpse(&record, GLIMPSE_NODES, budget)?;
            let is_ours = position.side_to_move() == side;
            expectation = value.expectation_for(position, side);
            let is_seen_through = value.verdict().is_some_and(|verdict| {
                !is_ours && verdict.outcome == Outcome::Win(!side) && verdict.plies <= Some(opponent.horizon)
            });
            if is_seen_through || expectation >= WINNING {
                break;
            }
            let choices = if is_ours { vec![best] } else { opponent.glance.choices(position, budget)? };
            next = choices[random.below(choices.len())];
        }
        Ok(expectation)
    }
}
