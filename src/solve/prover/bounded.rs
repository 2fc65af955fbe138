//! Whether one side can force a win within a number of plies. The bound makes cycles harmless.

use super::table::{Known, NEVER, ProofTable};
use crate::platform::{Meter, OutOfBudget};
use crate::rules::{Bits, Cell, Outcome, Outlook, Side, Threats};

pub(super) struct Bounded<'a> {
    pub table: &'a ProofTable,
    pub meter: Meter<'a>,
    pub attacker: Side,
}

impl Bounded<'_> {
    pub fn wins<B: Threats>(&mut self, board: &B, plies: u32) -> Result<bool, OutOfBudget> {
        self.meter.tick()?;
        if let Some(outcome) = board.outcome() {
            return Ok(outcome == Outcome::Win(self.attacker));
        } else if plies == 0 {
            return Ok(false);
        }
        let attacking = board.side() == self.attacker;
        let moves = match board.outlook() {
            Outlook::Win { plies: needed, .. } if !attacking || needed <= plies => return Ok(attacking),
            Outlook::Threatened { defences, plies: needed } if attacking || needed <= plies => defences,
            _ => board.moves(),
        };
        let slot = self.table.slot(board, self.attacker);
        let mut known: Known = slot.get();
        if known.won_in <= plies || known.safe_for >= plies {
            return Ok(known.won_in <= plies);
        }
        let before = self.meter.nodes();
        let mut won = !attacking;
        let favourite = moves.cells().filter(|&cell| cell == known.best).collect::<Vec<Cell>>();
        for cell in favourite.iter().copied().chain(moves.cells().filter(|cell| !favourite.contains(cell))) {
            if self.wins(&board.play(cell), plies - 1)? == attacking {
                (won, known.best) = (attacking, cell);
                break;
            }
        }
        if won {
            known.won_in = plies;
        } else {
            known.safe_for = if !B::CYCLIC && plies >= board.empty().count() { NEVER } else { plies };
        }
        known.work = known.work.max((self.meter.nodes() - before + 1).ilog2());
        slot.put(known);
        Ok(won)
    }
}
