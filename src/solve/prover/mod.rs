//! The solver for Trinity and free boards.

mod bounded;
mod endless;
mod table;

pub(super) use table::ProofTable;

use super::{Goal, Proved};
use crate::platform::{Budget, OutOfBudget};
use crate::rules::{Bits, Cell, Outcome, Side, Threats};
use bounded::Bounded;
use endless::Endless;
use table::NEVER;

pub(super) fn solve<B: Threats>(
    board: &B,
    table: &ProofTable,
    _goal: Goal,
    depth: Option<u32>,
    budget: &Budget,
) -> Option<Proved> {
    deepen(board, table, depth, budget).ok().flatten()
}

fn deepen<B: Threats>(
    board: &B,
    table: &ProofTable,
    depth: Option<u32>,
    budget: &Budget,
) -> Result<Option<Proved>, OutOfBudget> {
    let mover = board.side();
    let search = |attacker: Side| Bounded { table, meter: budget.meter(), attacker };
    let first_move = |attacker: Side, plies: u32, wanted: bool| -> Result<Option<Cell>, OutOfBudget> {
        for cell in board.moves().cells() {
            if search(attacker).wins(&board.play(cell), plies)? == wanted {
                return Ok(Some(cell));
            }
        }
        Ok(None)
    };
    for plies in 1..=depth.unwrap_or(NEVER).min(NEVER - 1) {
        for attacker in [mover, !mover] {
            if search(attacker).wins(board, plies)? {
                let best = match plies {
                    _ if attacker == mover => first_move(attacker, plies - 1, true)?,
                    1 => Some(board.moves().first()),
                    _ => first_move(attacker, plies - 2, false)?,
                };
                return Ok(Some(Proved { outcome: Outcome::Win(attacker), plies: Some(plies), best }));
            }
        }
        if plies < board.empty().count() {
            continue;
        } else if !B::CYCLIC {
            return Ok(Some(Proved {
                outcome: Outcome::Draw,
                plies: Some(plies),
                best: first_move(!mover, plies - 1, false)?,
            }));
        }
        let slice = budget.slice(budget.nodes_spent() + 1000);
        let mut meter = slice.meter();
        if let Ok(true) = Endless::new(&mut meter, !mover, table.bytes()).holds(board)
            && let Ok(best @ Some(_)) = Endless::new(&mut meter, mover, table.bytes()).safe_move(board)
        {
            return Ok(Some(Proved { outcome: Outcome::Draw, plies: None, best }));
        }
    }
    Ok(None)
}
