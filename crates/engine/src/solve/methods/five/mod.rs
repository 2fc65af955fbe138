//! The methods that know the patterns of five in a row. They take over from the general ones while the board is open.

mod forcing;
mod guided;
mod planner;
mod tree;
mod zoned;

use inarow_core::rules::{Cell, Game, Position, Side};
use inarow_platform::{Budget, Cpu, Growing, Halt, OutOfBudget, OutOfMemory, with_cpu};
use inarow_proof::zone::Windows;

use super::bounded::{self, BoundedSearch};
use super::table::{NO_MOVE, ProofTable};
use crate::patterns::{FiveBoard, Tactics};
use crate::search::TranspositionTable;
use crate::solve::knowledge::{Knowledge, Win};
use crate::solve::proof::{EXPORT_BYTES, Strategy, Tree};
use crate::solve::schedule::Task;
pub use forcing::Attack;
use guided::Replies;
use tree::{Breadth, FiveTree, ROOT};
pub(in crate::solve) use zoned::Zones;

/// With no more empty cells than this, the game is more likely drawn than won, and is left to the general methods.
const FEW_CELLS: usize = 40;
const FIRST_TABLE_BYTES: u64 = 256 << 10;
/// A win goes into the table if it took this many nodes to prove.
const WORTH_KEEPING: u64 = 40;
const ROOT_VCF_EFFORT: u32 = 100_000;
const DEEPEST: u32 = 60;

/// Whether a position is one for these methods.
pub(in crate::solve) fn is_open_five(position: &Position) -> bool {
    position.game().is_five_in_a_row() && position.empty_cells() > FEW_CELLS
}

/// What the guided proof keeps besides the shared table.
pub(super) struct FiveMethods {
    /// The table of the search that suggests moves. Nothing in it is taken for proved.
    suggestions: Growing<TranspositionTable>,
    prover: Prover,
}

enum Prover {
    Zones(Box<Zones>),
    EveryReply(Replies),
}

impl FiveMethods {
    pub fn new(game: Game, bytes: u64) -> Result<Self, OutOfMemory> {
        let (prover, prover_bytes) = match Windows::of(game) {
            Some(windows) => {
                (Prover::Zones(Box::new(Zones::new(windows, Strategy::discarding(), bytes / 2))), bytes / 2)
            }
            None => {
                let replies = Replies::new(bytes / 4);
                let replies_bytes = replies.bytes();
                (Prover::EveryReply(replies), replies_bytes)
            }
        };
        let table_bytes = bytes - prover_bytes;
        let suggestions = Growing::new(TranspositionTable::new(FIRST_TABLE_BYTES.min(table_bytes))?, table_bytes);
        Ok(Self { suggestions, prover })
    }

    /// Proves a win of either side, if the engine's search comes upon one.
    pub fn find_win(
        &mut self,
        table: &mut Growing<ProofTable>,
        position: &Position,
        known: &mut Knowledge,
        budget: &Budget,
    ) -> Result<(), Halt> {
        let Self { suggestions, prover } = self;
        let found = with_tables(table, suggestions, budget, |table, suggestions, budget| match prover {
            Prover::EveryReply(replies) => guided::find_win(position, table, suggestions, replies, budget),
            Prover::Zones(zones) => {
                Ok(zones.find_win(position, table, suggestions, budget)?.map(|(winner, proved)| {
                    let best = proved.first.and_then(|point| position.game().move_of(point as usize));
                    (Win { winner, plies: proved.plies }, best.and_then(|best| position.cell_of(best).ok()))
                }))
            }
        })?;
        if let Some((win, best)) = found {
            known.prove_win(win.winner, win.plies);
            if let Some(best) = best {
                known.set_move(best);
            }
        }
        Ok(())
    }

    /// Proves a known win again, and records how. It needs a game with zones.
    pub fn strategy(
        &mut self,
        table: &mut Growing<ProofTable>,
        position: &Position,
        strategy: &mut Strategy,
        budget: &Budget,
    ) -> Result<Option<Tree>, Halt> {
        let Some(windows) = Windows::of(position.game()) else { return Ok(None) };
        let mut zones = Zones::new(windows, std::mem::replace(strategy, Strategy::discarding()), EXPORT_BYTES);
        let found = with_tables(table, &mut self.suggestions, budget, |table, suggestions, budget| {
            zones.find_win(position, table, suggestions, budget)
        });
        *strategy = zones.strategy;
        Ok(found?.map(|(_, proved)| proved.tree))
    }
}

/// Runs a search, again whenever either table has had to grow.
fn with_tables<R>(
    table: &mut Growing<ProofTable>,
    suggestions: &mut Growing<TranspositionTable>,
    budget: &Budget,
    mut search: impl FnMut(&ProofTable, &TranspositionTable, &Budget) -> Result<R, OutOfBudget>,
) -> Result<R, Halt> {
    table.run(budget, |table, budget| {
        match suggestions.run(budget, |suggestions, budget| search(table, suggestions, budget)) {
            Err(Halt::Budget) => Err(OutOfBudget),
            found_or_out_of_memory => Ok(found_or_out_of_memory),
        }
    })?
}

fn search<'a, C: Cpu>(
    cpu: C,
    table: &'a ProofTable,
    position: &Position,
    attacker: Side,
    breadth: Breadth,
    budget: &'a Budget,
) -> BoundedSearch<'a, FiveTree<C>, C> {
    BoundedSearch::new(cpu, FiveTree::new(cpu, position, attacker, breadth), table, budget)
}

/// Iterative deepening over every move, for the shortest win.
pub(super) fn deepen(
    table: &ProofTable,
    task: Task,
    known: &mut Knowledge,
    budget: &Budget,
) -> Result<(), OutOfBudget> {
    with_cpu!(cpu => {
        let mut search = search(cpu, table, task.position, Side::X, Breadth::AllMoves, budget);
        bounded::deepen(task, known, |side, plies| {
            search.tree.attacker = side;
            search.win_within(&ROOT, plies)
        })
    })
}

/// Iterative deepening over threats, for a shorter win than the one that is known. Its failures prove nothing.
pub(super) fn shorten(
    table: &ProofTable,
    position: &Position,
    known: &mut Knowledge,
    budget: &Budget,
) -> Result<(), OutOfBudget> {
    let Some(Win { winner, plies: most }) = known.win() else { return Ok(()) };
    with_cpu!(cpu => {
        let mut search = search(cpu, table, position, winner, Breadth::Threats, budget);
        for plies in (known.safe_for(winner) + 1..most).filter(|plies| plies % 2 == most % 2) {
            if let Some(needed) = search.win_within(&ROOT, plies)? {
                known.prove_win(winner, needed);
                break;
            }
        }
    });
    // The table now has the defence that lasted longest.
    if winner != position.side_to_move() {
        known.doubt_move();
    }
    Ok(())
}

/// A move that wins within the plies, or the longest defence as far as it is known.
pub(super) fn best_move(
    table: &ProofTable,
    position: &Position,
    win: Win,
    known: &Knowledge,
    budget: &Budget,
) -> Result<Option<Cell>, OutOfBudget> {
    let Win { winner, plies } = win;
    let board = FiveBoard::new(position);
    match board.tactics() {
        Tactics::Win { first, plies: needed } if needed <= plies => return Ok(Some(board.cell(first))),
        Tactics::Forced(block) => return Ok(Some(board.cell(block))),
        _ => {}
    }
    let entry = table.five_slot(&board, winner).get();
    let cutoff_move = |breadth, plies| with_cpu!(cpu => search(cpu, table, position, winner, breadth, budget).cutoff_move(&ROOT, plies));
    if winner == board.side() {
        if entry.won_in <= plies && entry.best != NO_MOVE {
            return Ok(Some(entry.best));
        }
        return match cutoff_move(Breadth::Threats, plies)? {
            None => cutoff_move(Breadth::AllMoves, plies),
            found => Ok(found),
        };
    }
    let longest = if known.is_exact() {
        cutoff_move(Breadth::AllMoves, plies - 2)?
    } else if entry.safe_from_threats_for + 2 >= plies {
        cutoff_move(Breadth::Threats, plies - 2)?
    } else {
        known.best()
    };
    Ok(longest.or_else(|| tree::natural_defence(&board)))
}
