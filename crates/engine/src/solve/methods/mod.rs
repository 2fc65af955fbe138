//! The methods for Trinity and free boards. All run on one thread, and share one table of what they have proved.

mod attack;
mod bounded;
mod five;
mod graph;
mod numbers;
mod pairing;
mod table;

use std::panic::{RefUnwindSafe, UnwindSafe};

use inarow_core::rules::{Bits, Cell, Outlook, Position, Side, Threats};
use inarow_platform::{Baseline, Budget, Cpu, Growing, Halt, OutOfBudget, OutOfMemory, Settings, with_cpu};

use super::Goal;
use super::games::horizon;
use super::knowledge::{Knowledge, NEVER, Win};
use super::proof::{Claim, EXPORT_BYTES, Strategy, Tree};
use super::schedule::{self, Method, Methods, Report, Task};
use crate::eval::Evaluate;
use attack::Attack;
use bounded::{BoundedSearch, Tactics, deepen};
pub use five::Attack as FiveAttack;
use five::FiveMethods;
pub(super) use five::{Zones, is_open_five};
use graph::GraphWalk;
pub(super) use pairing::by_pairing;
use pairing::{Holding, has_pairings, suits_pairing};
use table::ProofTable;

const FIRST_TABLE_BYTES: u64 = 1 << 20;

/// A board with the evaluation that orders the solver's moves.
pub(super) trait Guided: Threats {
    type Guide: Evaluate<Self> + Send + 'static;

    /// Whether the searches gain by being compiled for each instruction set.
    const CHOOSES_CPU: bool;

    fn guide(&self) -> Self::Guide;
}

pub(super) struct GeneralMethods<B: Guided> {
    guide: B::Guide,
    table: Growing<ProofTable>,
    /// The share of the memory that is kept for walking the game graph.
    graph_bytes: u64,
    /// In five in a row, these take over while the board is open.
    five: Option<FiveMethods>,
    /// On a small free board, each side's search for a pairing.
    holdings: Option<[Holding; 2]>,
}

impl<B: Guided> GeneralMethods<B> {
    pub fn new(board: &B, settings: &Settings) -> Result<Self, OutOfMemory> {
        let game = board.grid().game;
        let is_five = is_open_five(&Position::new(game));
        let graph_bytes = if B::CYCLIC { settings.hash_bytes / 4 } else { 0 };
        let holding_bytes = if has_pairings(game) { settings.hash_bytes / 8 } else { 0 };
        let five_bytes = if is_five { settings.hash_bytes / 2 } else { 0 };
        let table_bytes = settings.hash_bytes - graph_bytes - 2 * holding_bytes - five_bytes;
        Ok(Self {
            guide: board.guide(),
            table: Growing::new(ProofTable::new::<B>(FIRST_TABLE_BYTES.min(table_bytes))?, table_bytes),
            graph_bytes,
            five: is_five.then(|| FiveMethods::new(game, five_bytes)).transpose()?,
            holdings: has_pairings(game).then(|| Side::BOTH.map(|side| Holding::new(game, side, holding_bytes))),
        })
    }

    fn board(position: &Position) -> &B {
        position.as_board().expect("the methods are replaced when the game changes")
    }
}

/// Evaluates an expression with a [`Root`] at the position, again on a larger table whenever it fills one.
macro_rules! with_root {
    ($methods:ident, $position:expr, $budget:ident, $root:ident => $body:expr) => {{
        let board = Self::board($position);
        let horizon = horizon($position);
        let guide = &$methods.guide;
        let graph_bytes = $methods.graph_bytes;
        $methods.table.run($budget, |table, $budget| {
            if B::CHOOSES_CPU {
                with_cpu!(cpu => {
                    let $root = Root { cpu, board, horizon, guide, table, graph_bytes };
                    $body
                })
            } else {
                let $root = Root { cpu: Baseline, board, horizon, guide, table, graph_bytes };
                $body
            }
        })
    }};
}

impl<B: Guided> Methods for GeneralMethods<B>
where
    Self: UnwindSafe + RefUnwindSafe,
{
    fn list(&self, position: &Position) -> Vec<Method> {
        let mover = position.side_to_move();
        let mut methods = Vec::new();
        if is_open_five(position) {
            methods.extend([Method::Guided, Method::ThreatDeepening]);
        }
        methods.extend([Method::ProofNumbers(mover), Method::ProofNumbers(!mover), Method::Deepening]);
        if suits_pairing(position) {
            methods.extend(Side::BOTH.map(Method::Pairing));
        }
        methods.push(if B::CYCLIC { Method::GameGraph } else { Method::Exhaustion });
        methods
    }

    fn favourite(&self, position: &Position) -> Side {
        let mover = position.side_to_move();
        if self.guide.score(Self::board(position), mover) >= 0 { mover } else { !mover }
    }

    fn look_up(&self, position: &Position, known: &mut Knowledge) {
        let board = Self::board(position);
        for side in Side::BOTH {
            let entry = self.table.table().slot(board, side).get();
            known.rule_out(side, entry.safe_for);
            if entry.won_in < NEVER {
                known.prove_win(side, entry.won_in);
            }
            match attack::tactics(board, side, NEVER) {
                Tactics::Won(plies) => known.prove_win(side, plies),
                Tactics::Failed if !B::CYCLIC => known.rule_out(side, NEVER),
                _ => {}
            }
        }
    }

    fn run(&mut self, method: Method, task: Task, known: &mut Knowledge, budget: &Budget) -> Result<Report, Halt> {
        let five = self.five.as_mut().filter(|_| is_open_five(task.position));
        match (method, five) {
            (Method::Guided, Some(five)) => five.find_win(&mut self.table, task.position, known, budget)?,
            (Method::ThreatDeepening, Some(_)) => {
                self.table.run(budget, |table, budget| five::shorten(table, task.position, known, budget))?;
            }
            (Method::Deepening, Some(_)) => {
                self.table.run(budget, |table, budget| five::deepen(table, task, known, budget))?;
            }
            (Method::ProofNumbers(side), _) => {
                let mut report = Report::Odds(1.0);
                let turn = with_root!(self, task.position, budget, root => root.proof_numbers(side, known, &mut report, budget));
                Halt::unanswered(turn)?;
                return Ok(report);
            }
            (Method::Deepening, None) => {
                with_root!(self, task.position, budget, root => root.deepen(task, known, budget))?
            }
            (Method::Pairing(side), _) => {
                let holding = &mut self.holdings.as_mut().expect("it is listed")[side as usize];
                if holding.prove(task.position, &mut Strategy::discarding(), budget)?.is_some() {
                    known.rule_out(!side, NEVER);
                }
            }
            (Method::Exhaustion, _) => with_root!(self, task.position, budget, root => root.exhaust(known, budget))?,
            (Method::GameGraph, _) => with_root!(self, task.position, budget, root => root.walk_graph(known, budget))?,
            (Method::NullWindow | Method::Guided | Method::ThreatDeepening, _) => {
                unreachable!("{method:?} is not listed")
            }
        }
        Ok(Report::Finished)
    }

    fn find_move(&mut self, task: Task, known: &mut Knowledge, budget: &Budget) -> Result<(), Halt> {
        let mover = task.position.side_to_move() as usize;
        let best = match known.win() {
            Some(win) if is_open_five(task.position) => {
                self.table.run(budget, |table, budget| five::best_move(table, task.position, win, known, budget))?
            }
            Some(win) => {
                with_root!(self, task.position, budget, root => root.best_move(win, known.is_exact(), budget))?
            }
            None if let Some(holding) =
                self.holdings.as_ref().and_then(|both| both[mover].known_move(task.position)) =>
            {
                Some(holding)
            }
            None => with_root!(self, task.position, budget, root => root.drawing_move(budget))?,
        };
        debug_assert!(best.is_some(), "no move keeps {known:?} in {:?}", task.position);
        if let Some(best) = best {
            known.set_move(best);
        }
        Ok(())
    }

    fn strategy(
        &mut self,
        position: &Position,
        claim: Claim,
        strategy: &mut Strategy,
        budget: &Budget,
    ) -> Result<Option<Tree>, Halt> {
        match &mut self.five {
            Some(five) if !claim.may_draw && is_open_five(position) => {
                five.strategy(&mut self.table, position, strategy, budget)
            }
            _ if claim.may_draw && suits_pairing(position) => {
                let mut holding = Holding::new(position.game(), claim.player, EXPORT_BYTES);
                Ok(holding.prove(position, strategy, budget)?.map(|proved| proved.tree))
            }
            _ => Ok(None),
        }
    }

    fn proof_move(&mut self, position: &Position, plies: u32, budget: &Budget) -> Result<Option<(Cell, u32)>, Halt> {
        if !is_open_five(position) {
            return with_root!(self, position, budget, root => root.proof_move(plies, budget));
        }
        // Nearly every position of such a proof is one in which a threat was ignored.
        if let Outlook::Win { first, plies } = Self::board(position).outlook() {
            return Ok(Some((first, plies)));
        }
        // No position comes round again, so a win that takes more than `plies` will do as well.
        schedule::winning_move(self, position, Goal::Weak, budget)
    }
}

/// A position with all that its searches need, for one turn.
struct Root<'a, B, E, C> {
    cpu: C,
    board: &'a B,
    horizon: u32,
    guide: &'a E,
    table: &'a ProofTable,
    graph_bytes: u64,
}

impl<B: Threats, E: Evaluate<B>, C: Cpu> Root<'_, B, E, C> {
    fn attack(&self, attacker: Side) -> Attack<'_, B, E> {
        Attack::new(self.guide, attacker)
    }

    /// A number of plies, at most `plies`, within which `attacker` wins from a board; or none if it needs more.
    fn win_within(&self, board: &B, attacker: Side, plies: u32, budget: &Budget) -> Result<Option<u32>, OutOfBudget> {
        BoundedSearch::new(self.cpu, self.attack(attacker), self.table, budget).win_within(board, plies)
    }

    /// It leaves its `report` even if it is cut off.
    fn proof_numbers(
        &self,
        side: Side,
        known: &mut Knowledge,
        report: &mut Report,
        budget: &Budget,
    ) -> Result<(), OutOfBudget> {
        let found = numbers::search(self.cpu, self.attack(side), self.board, self.table, budget);
        if let Some(plies) = found.win() {
            known.prove_win(side, plies);
        } else if !found.has_failed() {
            *report = Report::Odds(found.odds());
            return Err(OutOfBudget);
        }
        *report = Report::Finished;
        Ok(())
    }

    fn deepen(&self, task: Task, known: &mut Knowledge, budget: &Budget) -> Result<(), OutOfBudget> {
        deepen(task, known, |side, plies| self.win_within(self.board, side, plies, budget))
    }

    fn exhaust(&self, known: &mut Knowledge, budget: &Budget) -> Result<(), OutOfBudget> {
        for side in Side::BOTH {
            if known.safe_for(side) < NEVER {
                match self.win_within(self.board, side, self.horizon, budget)? {
                    Some(plies) => known.prove_win(side, plies),
                    None => known.rule_out(side, NEVER),
                }
            }
        }
        Ok(())
    }

    /// Shows that neither side can ever force a win, or stops at the first that can.
    fn walk_graph(&self, known: &mut Knowledge, budget: &Budget) -> Result<(), OutOfBudget> {
        let mover = self.board.side();
        if known.safe_for(mover) < NEVER {
            if !GraphWalk::new(budget, !mover, self.graph_bytes).holds(self.board)? {
                return Ok(());
            }
            known.rule_out(mover, NEVER);
        }
        if let Some(safe) = self.drawing_move(budget)? {
            known.rule_out(!mover, NEVER);
            known.set_move(safe);
        }
        Ok(())
    }

    /// A move after which the opponent cannot force a win.
    fn drawing_move(&self, budget: &Budget) -> Result<Option<Cell>, OutOfBudget> {
        let mover = self.board.side();
        if B::CYCLIC {
            return GraphWalk::new(budget, mover, self.graph_bytes).safe_move(self.board);
        }
        self.find_move(|child| Ok(self.win_within(child, !mover, self.horizon - 1, budget)?.is_none()))
    }

    /// A move that wins within the plies, or the longest defence.
    fn best_move(&self, win: Win, is_exact: bool, budget: &Budget) -> Result<Option<Cell>, OutOfBudget> {
        let Win { winner, plies } = win;
        let wins_within = |child: &B, plies| Ok(self.win_within(child, winner, plies, budget)?.is_some());
        let outlook = self.board.outlook();
        if let Outlook::Win { first, plies: needed } = outlook
            && needed <= plies
        {
            return Ok(Some(first));
        }
        if outlook == Outlook::Quiet
            && let Some((first, needed)) = self.board.win_next_turn()
            && needed <= plies
        {
            return Ok(Some(first));
        }
        if winner == self.board.side() {
            return self.find_move(|child| wins_within(child, plies - 1));
        }
        if is_exact && plies > 1 {
            return self.find_move(|child| Ok(!wins_within(child, plies - 2)?));
        }
        // Every move loses, and the one whose proof took most work is the hardest to refute.
        let urgent = self.urgent_moves();
        Ok(self.board.moves().cells().max_by_key(|&cell| {
            let entry = self.table.slot(&self.board.play(cell), winner).get();
            (urgent.has(cell), entry.work, entry.won_in)
        }))
    }

    /// The moves that answer a threat. If none does, those that at least take a cell with which the opponent would win.
    fn urgent_moves(&self) -> B::Bits {
        let Outlook::Threatened { defences, .. } = self.board.outlook() else { return B::Bits::EMPTY };
        if defences.any() {
            return defences;
        }
        let mut blocks = B::Bits::EMPTY;
        for child in self.board.moves().cells().take(2).map(|cell| self.board.play(cell)) {
            if child.outcome().is_none()
                && let Outlook::Win { first, .. } = child.outlook()
            {
                blocks = blocks | B::Bits::bit(first);
            }
        }
        blocks & self.board.moves()
    }

    /// A move whose position passes a test, trying first those that the searches found best.
    fn find_move(&self, mut passes: impl FnMut(&B) -> Result<bool, OutOfBudget>) -> Result<Option<Cell>, OutOfBudget> {
        let mut entries = Side::BOTH.map(|side| self.table.slot(self.board, side).get());
        entries.sort_by_key(|entry| entry.won_in);
        let legal = || self.board.moves().cells();
        let favourites = entries.into_iter().filter_map(|entry| legal().find(|&cell| cell == entry.best));
        for cell in favourites.chain(self.urgent_moves().cells()).chain(legal()) {
            if passes(&self.board.play(cell))? {
                return Ok(Some(cell));
            }
        }
        Ok(None)
    }

    fn proof_move(&self, most: u32, budget: &Budget) -> Result<Option<(Cell, u32)>, OutOfBudget> {
        let winner = self.board.side();
        let plies = self.short_win(most, budget);
        Ok(self.best_move(Win { winner, plies }, false, budget)?.map(|cell| (cell, plies)))
    }

    /// A bound on a win that the mover has within `most` plies. Every ply less spares a proof all the replies to it.
    fn short_win(&self, most: u32, budget: &Budget) -> u32 {
        const DEEPENING_NODES: u64 = 3000;
        const PROOF_NUMBER_NODES: u64 = 3_000_000;
        let side = self.board.side();
        let stored = self.table.slot(self.board, side).get().won_in;
        let deepening = budget.slice(DEEPENING_NODES);
        for plies in 1..=most.min(stored) {
            match self.win_within(self.board, side, plies, &deepening) {
                Ok(Some(_)) => return plies,
                Ok(None) => {}
                Err(OutOfBudget) => break,
            }
        }
        if stored <= most {
            return stored;
        }
        // The table has lost the proof, and this search finds it again sooner than a bounded one would.
        let found =
            numbers::search(self.cpu, self.attack(side), self.board, self.table, &budget.slice(PROOF_NUMBER_NODES));
        found.win().map_or(most, |plies| plies.min(most))
    }
}
