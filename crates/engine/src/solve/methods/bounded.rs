//! The depth-bounded search: can the attacker force a win within a number of plies? The bound makes cycles harmless.
//!
//! The attacker needs one move that wins, and the defender one that holds. What the rules say of a position, and the
//! order of its moves, come from a [`Tree`].

use inarow_core::rules::{Bits, Cell, Side};
use inarow_platform::{Budget, Cpu, Meter, OutOfBudget};

use super::table::{Entry, NO_MOVE, ProofTable, Slot};
use crate::solve::games::horizon;
use crate::solve::knowledge::{Knowledge, NEVER};
use crate::solve::schedule::Task;

/// What the rules say of a position before any search.
pub(super) enum Tactics<M> {
    /// The attacker wins within so many plies.
    Won(u32),
    Failed,
    /// Only these moves matter. The defender's others lose within `floor` plies.
    Open {
        moves: M,
        floor: u32,
    },
}

/// A game as one side's attack sees it.
pub(super) trait Tree {
    /// Where the search stands: a whole position, unless the tree keeps one board and changes it.
    type Node;
    type Moves;
    type Stones: Bits;

    fn is_attacking(&self, node: &Self::Node) -> bool;
    fn tactics(&self, node: &Self::Node, plies: u32) -> Tactics<Self::Moves>;

    /// The position's place in the table, unless searching it again is cheaper.
    fn slot<'t>(&self, table: &'t ProofTable, node: &Self::Node, plies: u32) -> Option<Slot<'t, Self::Stones>>;

    /// The plies within which an entry shows that this tree has no win.
    #[inline(always)]
    fn safe_for(&self, entry: &Entry) -> u32 {
        entry.safe_for
    }

    fn note_failure(&self, entry: &mut Entry, node: &Self::Node, plies: u32);

    /// Takes a move from `moves` to be tried before the others are ordered. `stored` is the table's, or [`NO_MOVE`].
    fn take_first(&self, node: &Self::Node, moves: &mut Self::Moves, stored: Cell, plies: u32) -> Option<Cell>;

    /// Adds the legal ones of `moves` to `stack`, each with its priority for the side to move.
    fn order(&mut self, node: &Self::Node, moves: &Self::Moves, plies: u32, stack: &mut Vec<(i32, Cell)>);

    fn make(&mut self, node: &Self::Node, cell: Cell) -> Self::Node;

    #[inline(always)]
    fn undo(&mut self) {}

    /// Is told of the move with which the side to move got its way.
    #[inline(always)]
    fn note_cutoff(&mut self, _cell: Cell, _plies: u32) {}
}

/// What the search of a node's moves found.
struct Searched {
    /// The plies of the attacker's win.
    win: Option<u32>,
    /// The move with which the side to move gets its way.
    cutoff: Option<Cell>,
}

pub(super) struct BoundedSearch<'a, T, C> {
    cpu: C,
    pub tree: T,
    table: &'a ProofTable,
    meter: Meter<'a>,
    /// The moves of every node on the current path that are still to be tried, the best last.
    stack: Vec<(i32, Cell)>,
}

impl<'a, T: Tree, C: Cpu> BoundedSearch<'a, T, C> {
    pub fn new(cpu: C, tree: T, table: &'a ProofTable, budget: &'a Budget) -> Self {
        Self { cpu, tree, table, meter: budget.meter(), stack: Vec::new() }
    }

    /// A number of plies, at most `plies`, within which the attacker wins; or none if it needs more.
    pub fn win_within(&mut self, node: &T::Node, plies: u32) -> Result<Option<u32>, OutOfBudget> {
        self.cpu.run(
            #[inline(always)]
            || {
                self.meter.tick()?;

                // Step 1. Tactics.
                let (moves, floor) = match self.tree.tactics(node, plies) {
                    Tactics::Won(needed) => return Ok(Some(needed)),
                    Tactics::Failed => return Ok(None),
                    Tactics::Open { moves, floor } => (moves, floor),
                };
                debug_assert!(plies > 0 && floor <= plies);

                // Step 2. Transposition-table cut-off, by what any method has proved.
                let slot = self.tree.slot(self.table, node, plies);
                let mut entry = slot.as_ref().map_or(Entry::NOTHING, Slot::get);
                if entry.won_in <= plies {
                    return Ok(Some(entry.won_in));
                }
                if self.tree.safe_for(&entry) >= plies {
                    return Ok(None);
                }

                // Steps 3 to 5. The moves.
                let before = self.meter.nodes();
                let searched = self.search_moves(node, moves, floor, entry.best, plies)?;
                debug_assert!(searched.win.is_none_or(|needed| entry.safe_for < needed && needed <= plies));

                // Step 6. Transposition-table store.
                if let Some(slot) = slot {
                    match searched.win {
                        Some(needed) => entry.won_in = needed,
                        None => self.tree.note_failure(&mut entry, node, plies),
                    }
                    entry.best = searched.cutoff.unwrap_or(entry.best);
                    slot.put(entry.after_work(self.meter.nodes() - before));
                }
                Ok(searched.win)
            },
        )
    }

    /// A move with which the side to move gets its way within `plies`. None if it has none, or the tactics leave no doubt.
    pub fn cutoff_move(&mut self, node: &T::Node, plies: u32) -> Result<Option<Cell>, OutOfBudget> {
        let Tactics::Open { moves, floor } = self.tree.tactics(node, plies) else { return Ok(None) };
        let stored = self.tree.slot(self.table, node, plies).map_or(NO_MOVE, |slot| slot.get().best);
        Ok(self.search_moves(node, moves, floor, stored, plies)?.cutoff)
    }

    #[inline(always)]
    fn search_moves(
        &mut self,
        node: &T::Node,
        mut moves: T::Moves,
        floor: u32,
        stored: Cell,
        plies: u32,
    ) -> Result<Searched, OutOfBudget> {
        let is_attacking = self.tree.is_attacking(node);
        let first = self.stack.len();
        let mut longest = floor;

        // Step 3. The move that worked before goes first, and usually saves ordering the others.
        self.stack.extend(self.tree.take_first(node, &mut moves, stored, plies).map(|cell| (0, cell)));
        let mut is_ordered = false;
        loop {
            // Step 4. Move ordering.
            if self.stack.len() == first && !is_ordered {
                self.tree.order(node, &moves, plies, &mut self.stack);
                self.stack[first..].sort_unstable();
                is_ordered = true;
            }
            let Some(&(_, cell)) = self.stack[first..].last() else { break };
            self.stack.pop();

            // Step 5. The move, and a cut-off if it wins for the attacker or holds for the defender.
            let child = self.tree.make(node, cell);
            let win = self.win_within(&child, plies - 1)?.map(|needed| needed + 1);
            self.tree.undo();
            if win.is_some() == is_attacking {
                self.stack.truncate(first);
                self.tree.note_cutoff(cell, plies);
                return Ok(Searched { win, cutoff: Some(cell) });
            }
            longest = longest.max(win.unwrap_or(0));
        }
        Ok(Searched { win: (!is_attacking).then_some(longest), cutoff: None })
    }
}

/// Iterative deepening, from where `known` leaves off. `win_within` searches for one side's win within so many plies.
pub(super) fn deepen(
    task: Task,
    known: &mut Knowledge,
    mut win_within: impl FnMut(Side, u32) -> Result<Option<u32>, OutOfBudget>,
) -> Result<(), OutOfBudget> {
    let position = task.position;
    let game = position.game();
    let horizon = horizon(position);
    let most = known.win().map_or(horizon, |win| win.plies - 1).min(task.query.depth.unwrap_or(NEVER));
    for plies in 1..=most {
        for side in Side::BOTH {
            if known.safe_for(side) >= plies {
                continue;
            }
            // Where every turn is one ply, a side can win only on every other.
            let is_others_ply = !game.has_double_turns() && (plies % 2 == 1) != (side == position.side_to_move());
            if !is_others_ply && win_within(side, plies)?.is_some() {
                known.prove_win(side, plies);
                return Ok(());
            }
            let is_last = plies == horizon && !game.can_repeat();
            known.rule_out(side, if is_last { NEVER } else { plies });
        }
    }
    Ok(())
}
