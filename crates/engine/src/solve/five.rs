//! The solver for five in a row. The five-in-a-row searches find wins, and take turns with the prover, which finds draws.

use std::panic::{RefUnwindSafe, UnwindSafe};

use inarow_core::rules::{Bits, Board, Cell, FreeBoard, Outcome, Outlook, Position, Side, Threats, with_board};
use inarow_platform::{Budget, Growing, Halt, OutOfMemory, Settings};

use super::prover::ProverMethod;
use super::{Goal, Method, Proved, Query};
use crate::five::{Bounded, FiveWin, ProofMemory};
use crate::search::TranspositionTable;

/// With no more empty cells than this, the game is more likely drawn than won, and is left to the prover.
pub(super) const FEW_CELLS: usize = 40;
const FIRST_EFFORT: u64 = 2_000_000;
/// The prover's nodes are far dearer, so it gets one for every so many.
const PROVER_RATIO: u64 = 200;
const FIRST_TABLE_BYTES: u64 = 256 << 10;

pub(super) struct FiveMethod<B: Bits> {
    prover: ProverMethod<FreeBoard<B>>,
    table: Growing<TranspositionTable>,
    memory: ProofMemory,
}

impl<B: Bits> FiveMethod<B> {
    pub fn new(board: &FreeBoard<B>, settings: &Settings) -> Result<Self, OutOfMemory> {
        let quarter = settings.hash_bytes / 4;
        Ok(Self {
            prover: ProverMethod::new(board, &settings.shared_by(2))?,
            table: Growing::new(TranspositionTable::new(FIRST_TABLE_BYTES.min(quarter))?, quarter),
            memory: ProofMemory::new(quarter),
        })
    }

    fn find_win(&mut self, position: &Position, budget: &Budget) -> Result<Option<FiveWin>, Halt> {
        self.table.run(budget, |table, budget| self.memory.find_win(position, table, budget))
    }
}

/// The shortest win of any of `sides` within `most` plies.
fn shortest_win(position: &Position, sides: &[Side], most: u32, budget: &Budget) -> Result<Option<FiveWin>, Halt> {
    let mover = position.side_to_move();
    let mut searches = Side::BOTH.map(|side| Bounded::new(position, side, budget));
    let mut longest_defence = None;
    for plies in 1..=most.min(position.empty_cells() as u32) {
        let winner = if plies % 2 == 1 { mover } else { !mover };
        match sides.contains(&winner).then(|| searches[winner as usize].wins_within(plies)).transpose()? {
            Some((true, best)) => return Ok(Some(FiveWin { winner, plies, best: best.or(longest_defence) })),
            Some((false, defence)) if winner != mover => longest_defence = defence,
            _ => {}
        }
    }
    Ok(None)
}

impl<B: Bits> Method for FiveMethod<B>
where
    Self: UnwindSafe + RefUnwindSafe,
    ProverMethod<FreeBoard<B>>: Method,
{
    fn solve(&mut self, position: &Position, query: Query, budget: &Budget) -> Result<Option<Proved>, Halt> {
        let proved = |FiveWin { winner, plies, best }| {
            let any_move = || with_board!(position, board => board.moves().first());
            Proved { outcome: Outcome::Win(winner), plies: Some(plies), best: Some(best.unwrap_or_else(any_move)) }
        };
        if position.empty_cells() <= FEW_CELLS {
            return self.prover.solve(position, query, budget);
        } else if let Some(depth) = query.depth.filter(|&depth| (depth as usize) < position.empty_cells()) {
            return Ok(shortest_win(position, &Side::BOTH, depth, budget)?.map(proved));
        }
        let mut effort = FIRST_EFFORT;
        while !budget.is_spent() {
            // The prover goes first with next to nothing, which is enough where no line is left.
            let share = if effort == FIRST_EFFORT { 1 } else { effort / PROVER_RATIO };
            if let Some(found) = Halt::unanswered(self.prover.solve(position, query, &budget.slice(share)))? {
                return Ok(found);
            }
            match Halt::unanswered(self.find_win(position, &budget.slice(effort)))? {
                Some(Some(win)) if query.goal == Goal::Weak => return Ok(Some(proved(win))),
                Some(Some(win)) => return Ok(shortest_win(position, &[win.winner], win.plies, budget)?.map(proved)),
                Some(None) => return self.prover.solve(position, query, budget),
                None => effort = effort.saturating_mul(2),
            }
        }
        Err(Halt::Budget)
    }

    /// No position comes round again, so a win that takes more than `plies` will do as well.
    fn winning_move(&mut self, position: &Position, _: u32, budget: &Budget) -> Result<Option<(Cell, u32)>, Halt> {
        // Nearly every position of a proof is one in which a threat was ignored.
        if let Some(Outlook::Win { first, plies }) = position.as_board::<FreeBoard<B>>().map(Threats::outlook) {
            return Ok(Some((first, plies)));
        }
        Ok(self.solve(position, Query::with_move(Goal::Weak), budget)?.and_then(|proved| proved.best.zip(proved.plies)))
    }
}
