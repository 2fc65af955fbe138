//! Searches that work for any game, whoever moves next.

mod engine;
mod history;
mod mcts;
mod node;
mod perft;
mod root;
mod state;
mod table;
mod textbook;
mod tree;

pub(crate) use engine::{Engine, Iteration, Search, SearchOptions};
pub(crate) use history::History;
use inarow_core::rules::{Outcome, Side};
pub(crate) use mcts::{Mcts, MctsOptions};
pub use perft::perft;
pub(crate) use root::{IterationContext, Root, Scored};
pub(crate) use state::{Evaluate, SearchState, Stateless};
pub(crate) use table::{Bound, Entry, TranspositionTable};
pub(crate) use textbook::{Algorithm, near_best, textbook_search, textbook_tree};
pub use tree::{MAX_TREE_NODES, Playouts, SearchTree, TreeError, TreeNode};

/// The score of a win, less its plies from the root.
pub const WIN: i32 = 1_000_000_000;
/// The deepest that any search looks.
pub const MAX_DEPTH: u32 = 250;
/// Every score at least this far from 0 is a win or a loss.
pub const DECISIVE: i32 = WIN - 1000;
pub(crate) const INFINITY: i32 = WIN + 1;

/// A score in short: `-35`, or `win in 3` with its plies from the root.
pub fn score_text(score: i32) -> String {
    match WIN - score.abs() {
        _ if score.abs() < DECISIVE => score.to_string(),
        plies => format!("{} in {plies}", if score > 0 { "win" } else { "loss" }),
    }
}

#[inline(always)]
fn final_score(outcome: Outcome, side: Side, ply: u32) -> i32 {
    match outcome {
        Outcome::Win(winner) if winner == side => WIN - ply as i32,
        Outcome::Win(_) => ply as i32 - WIN,
        Outcome::Draw => 0,
    }
}
