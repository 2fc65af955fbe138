//! Whether the attacker can force a win within a number of plies. The bound makes cycles harmless.

use inarow_core::rules::{Bits, Cell, Threats};
use inarow_platform::{Cpu, OutOfBudget};

use super::attack::{Attack, Tactics, without_mirror_images};
use super::table::{NEVER, NO_MOVE};
use crate::search::{Evaluate, WIN};

/// With fewer plies to go, trying the moves as they come is cheaper than judging them.
const ORDERING_PLIES: u32 = 4;

impl<E, C: Cpu> Attack<'_, E, C> {
    /// A number of plies, at most `plies`, within which the attacker wins; or none if it needs more.
    pub fn win_within<B: Threats>(&mut self, board: &B, plies: u32) -> Result<Option<u32>, OutOfBudget>
    where
        E: Evaluate<B>,
    {
        self.bounded(board, plies, &mut Vec::new())
    }

    fn bounded<B: Threats>(
        &mut self,
        board: &B,
        plies: u32,
        stack: &mut Vec<(i32, Cell)>,
    ) -> Result<Option<u32>, OutOfBudget>
    where
        E: Evaluate<B>,
    {
        self.cpu.run(
            #[inline(always)]
            || {
                self.meter.tick()?;
                let (mut moves, floor) = match self.tactics(board, plies) {
                    Tactics::Won(plies) => return Ok(Some(plies)),
                    Tactics::Failed => return Ok(None),
                    Tactics::Open { moves, floor } => (moves, floor),
                };
                let slot = self.table.slot(board, self.attacker);
                let mut known = slot.get();
                if known.won_in <= plies || known.safe_for >= plies {
                    return Ok((known.won_in <= plies).then_some(known.won_in));
                }
                moves = without_mirror_images(board, moves);

                let (attacking, before, first) = (board.side() == self.attacker, self.meter.nodes(), stack.len());
                let mut result = (!attacking).then_some(floor);
                // The move that worked before goes first, and usually saves judging the others.
                if known.best != NO_MOVE && moves.has(known.best) {
                    stack.push((0, known.best));
                    moves = moves ^ B::Bits::bit(known.best);
                }
                loop {
                    if stack.len() == first {
                        for cell in std::mem::replace(&mut moves, B::Bits::EMPTY).cells() {
                            let value = if plies < ORDERING_PLIES { 0 } else { self.priority(board, cell, plies) };
                            stack.push((if attacking { value } else { -value }, cell));
                        }
                        stack[first..].sort_unstable();
                    }
                    let Some((_, cell)) = (stack.len() > first).then(|| stack.pop()).flatten() else { break };
                    let child = self.bounded(&board.play(cell), plies - 1, stack)?.map(|plies| plies + 1);
                    if child.is_some() == attacking {
                        (result, known.best) = (child, cell);
                        break;
                    }
                    result = result.max(child);
                }
                stack.truncate(first);

                match result {
                    Some(plies) => known.won_in = plies,
                    None if !B::CYCLIC && plies >= board.empty().count() => known.safe_for = NEVER,
                    None => known.safe_for = plies,
                }
                slot.put(known.after_work(self.meter.nodes() - before));
                Ok(result)
            },
        )
    }

    #[inline(always)]
    fn priority<B: Threats>(&self, board: &B, cell: Cell, plies: u32) -> i32
    where
        E: Evaluate<B>,
    {
        let child = board.play(cell);
        match self.tactics(&child, plies - 1) {
            Tactics::Won(_) => WIN,
            Tactics::Failed => -WIN,
            Tactics::Open { .. } => self.estimate(&child),
        }
    }
}
