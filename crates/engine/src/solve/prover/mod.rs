//! The solver for Trinity and free boards. It runs three searches in turn on one thread, with ever more nodes each.

mod attack;
mod bounded;
mod endless;
mod numbers;
mod table;

use std::panic::{RefUnwindSafe, UnwindSafe};

use attack::Attack;
use endless::Endless;
use inarow_core::rules::{Bits, Cell, Outcome, Outlook, Position, Side, Threats};
use inarow_platform::{Baseline, Budget, Cpu, Growing, Halt, OutOfBudget, OutOfMemory, Settings, with_cpu};
use table::ProofTable;

use super::{Goal, Method, Proved, Query};
use crate::search::Evaluate;

const FIRST_EFFORT: u64 = 2000;
const FIRST_TABLE_BYTES: u64 = 1 << 20;
/// How far the depth-bounded search looks in a game that need not end.
const CYCLIC_HORIZON: u32 = 254;

/// A board with the evaluation that orders the prover's moves.
pub(super) trait Guided: Threats {
    type Guide: Evaluate<Self> + Send + 'static;

    /// Whether the searches gain by being compiled for each instruction set.
    const CHOOSES_CPU: bool;

    fn guide(&self) -> Self::Guide;
}

pub(super) struct ProverMethod<B: Guided> {
    guide: B::Guide,
    table: Growing<ProofTable>,
    /// The share of the memory that is kept for walking the game graph.
    graph_bytes: u64,
}

impl<B: Guided> ProverMethod<B> {
    pub fn new(board: &B, settings: &Settings) -> Result<Self, OutOfMemory> {
        let graph_bytes = if B::CYCLIC { settings.hash_bytes / 4 } else { 0 };
        let most_bytes = settings.hash_bytes - graph_bytes;
        let table = Growing::new(ProofTable::new::<B>(FIRST_TABLE_BYTES.min(most_bytes))?, most_bytes);
        Ok(Self { guide: board.guide(), table, graph_bytes })
    }
}

/// Evaluates an expression with a prover of the position, again on a larger table whenever it fills one.
macro_rules! with_prover {
    ($method:ident, $position:ident, $budget:ident, $prover:ident => $body:expr) => {{
        let board: &B = $position.as_board().expect("a solver is replaced when the game changes");
        let (guide, graph_bytes) = (&$method.guide, $method.graph_bytes);
        $method.table.run($budget, |table, $budget| {
            if B::CHOOSES_CPU {
                with_cpu!(cpu => {
                    let mut $prover = Prover { cpu, board, guide, table, graph_bytes, safe_for: [0; 2] };
                    $body
                })
            } else {
                let mut $prover = Prover { cpu: Baseline, board, guide, table, graph_bytes, safe_for: [0; 2] };
                $body
            }
        })
    }};
}

impl<B: Guided> Method for ProverMethod<B>
where
    Self: UnwindSafe + RefUnwindSafe,
{
    fn solve(&mut self, position: &Position, query: Query, budget: &Budget) -> Result<Option<Proved>, Halt> {
        with_prover!(self, position, budget, prover => prover.solve(query, budget))
    }

    fn winning_move(&mut self, position: &Position, plies: u32, budget: &Budget) -> Result<Option<(Cell, u32)>, Halt> {
        with_prover!(self, position, budget, prover => prover.winning_move(plies, budget))
    }
}

struct Prover<'a, B, E, C> {
    cpu: C,
    board: &'a B,
    guide: &'a E,
    table: &'a ProofTable,
    graph_bytes: u64,
    /// For each side, the plies within which it is known not to win.
    safe_for: [u32; 2],
}

impl<B: Threats, E: Evaluate<B>, C: Cpu> Prover<'_, B, E, C> {
    fn attack<'b>(&'b self, attacker: Side, budget: &'b Budget) -> Attack<'b, E, C> {
        Attack::new(self.cpu, self.guide, self.table, budget, attacker)
    }

    fn solve(&mut self, query: Query, budget: &Budget) -> Result<Option<Proved>, OutOfBudget> {
        let Query { goal, depth, wants_move } = query;
        let horizon = if B::CYCLIC { CYCLIC_HORIZON } else { self.board.empty().count() };
        let found = match depth.filter(|&depth| depth < horizon) {
            Some(depth) => self.deepen(&Side::BOTH, depth, budget)?,
            None => match self.solve_weakly(horizon, budget)? {
                Err(draw) => return Ok(Some(draw)),
                Ok(win) => Some(win),
            },
        };
        let Some((winner, mut plies)) = found else { return Ok(None) };
        if goal == Goal::Exact {
            plies = self.deepen(&[winner], plies - 1, budget)?.map_or(plies, |(_, sooner)| sooner);
        }
        let best = if wants_move { self.best_move(winner, plies, goal, budget)? } else { None };
        Ok(Some(Proved { outcome: Outcome::Win(winner), plies: Some(plies), best }))
    }

    fn winning_move(&mut self, most: u32, budget: &Budget) -> Result<Option<(Cell, u32)>, OutOfBudget> {
        /// Every ply that a win is shortened by spares the proof all the replies to it.
        const SHORTENING_NODES: u64 = 3000;
        let side = self.board.side();
        let known = self.table.slot(self.board, side).get().won_in;
        let plies = match self.deepen(&[side], most.min(known), &budget.slice(SHORTENING_NODES)) {
            Ok(Some((_, plies))) => plies,
            _ if known <= most => known,
            _ => self
                .attack(side, &budget.slice(1000 * SHORTENING_NODES))
                .proof_number_search(self.board)
                .win()
                .map_or(most, |plies| plies.min(most)),
        };
        Ok(self.best_move(side, plies, Goal::Weak, budget)?.map(|cell| (cell, plies)))
    }

    /// The winner and a bound on its plies, or else the proven draw.
    fn solve_weakly(&mut self, horizon: u32, budget: &Budget) -> Result<Result<(Side, u32), Proved>, OutOfBudget> {
        let mover = self.board.side();
        let mut odds = Side::BOTH.map(|side| f64::from(self.guide.score(self.board, side)));
        let mut hopeful = vec![mover, !mover];
        let mut effort = FIRST_EFFORT;
        while !budget.is_spent() {
            for side in hopeful.clone() {
                let is_favourite = hopeful.len() == 1 || odds[side as usize] >= odds[!side as usize];
                let slice = budget.slice(if is_favourite { effort } else { effort / 6 });
                let found = self.attack(side, &slice).proof_number_search(self.board);
                if let Some(plies) = found.win() {
                    return Ok(Ok((side, plies)));
                } else if found.has_failed() {
                    hopeful.retain(|&other| other != side);
                }
                odds[side as usize] = found.odds();
            }

            // These two are slower to find a win, but only they can show that there is none.
            let share = if hopeful.is_empty() { effort } else { effort / 32 };
            if hopeful.is_empty() && !B::CYCLIC {
                for side in Side::BOTH {
                    if let Some(plies) = self.attack(side, budget).win_within(self.board, horizon)? {
                        return Ok(Ok((side, plies)));
                    }
                }
                self.safe_for = [horizon; 2];
            }
            match self.deepen(&Side::BOTH, horizon, &budget.slice(share)) {
                Ok(Some(win)) => return Ok(Ok(win)),
                Ok(None) if !B::CYCLIC => {
                    let best = self
                        .find_move(|child| Ok(self.attack(!mover, budget).win_within(child, horizon - 1)?.is_none()))?;
                    return Ok(Err(Proved { outcome: Outcome::Draw, plies: self.board.plies_to_draw(), best }));
                }
                _ if B::CYCLIC
                    && let best @ Some(_) = self.endless_draw(&budget.slice(share)) =>
                {
                    return Ok(Err(Proved { outcome: Outcome::Draw, plies: None, best }));
                }
                _ => effort = effort.saturating_add(effort / 2),
            }
        }
        Err(OutOfBudget)
    }

    /// The shortest win of any of `sides` within `most` plies.
    fn deepen(&mut self, sides: &[Side], most: u32, budget: &Budget) -> Result<Option<(Side, u32)>, OutOfBudget> {
        for plies in 1..=most {
            for &side in sides {
                if self.safe_for[side as usize] < plies {
                    if self.attack(side, budget).win_within(self.board, plies)?.is_some() {
                        return Ok(Some((side, plies)));
                    }
                    self.safe_for[side as usize] = plies;
                }
            }
        }
        Ok(None)
    }

    /// A move that keeps a draw, if neither side can ever force a win.
    fn endless_draw(&self, budget: &Budget) -> Option<Cell> {
        let (mover, mut meter) = (self.board.side(), budget.meter());
        Endless::new(&mut meter, !mover, self.graph_bytes).holds(self.board).ok()?.then_some(())?;
        Endless::new(&mut meter, mover, self.graph_bytes).safe_move(self.board).ok()?
    }

    fn best_move(&self, winner: Side, plies: u32, goal: Goal, budget: &Budget) -> Result<Option<Cell>, OutOfBudget> {
        let within = |child: &B, plies| Ok(self.attack(winner, budget).win_within(child, plies)?.is_some());
        match self.board.outlook() {
            Outlook::Win { first, plies: needed } if needed <= plies => Ok(Some(first)),
            Outlook::Quiet if let Some((first, _)) = self.board.win_next_turn().filter(|win| win.1 <= plies) => {
                Ok(Some(first))
            }
            _ if winner == self.board.side() => self.find_move(|child| within(child, plies - 1)),
            _ if goal == Goal::Exact && plies > 1 => self.find_move(|child| Ok(!within(child, plies - 2)?)),
            // Every move loses, and the one whose proof took most work is the hardest to refute.
            _ => Ok(self.board.moves().cells().max_by_key(|&cell| {
                let known = self.table.slot(&self.board.play(cell), winner).get();
                (known.work, known.won_in)
            })),
        }
    }

    /// A move whose position passes a test, trying first those that the searches found best.
    fn find_move(&self, mut passes: impl FnMut(&B) -> Result<bool, OutOfBudget>) -> Result<Option<Cell>, OutOfBudget> {
        let mut favourites = Side::BOTH.map(|side| self.table.slot(self.board, side).get());
        favourites.sort_by_key(|known| known.won_in);
        let legal = || self.board.moves().cells();
        let favourites = favourites.into_iter().filter_map(|known| legal().find(|&cell| cell == known.best));
        for cell in favourites.chain(legal()) {
            if passes(&self.board.play(cell))? {
                return Ok(Some(cell));
            }
        }
        Ok(None)
    }
}
