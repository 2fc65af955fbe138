//! The searches that choose moves.
//!
//! The `Engine` deepens one of two searches: the general one of `node`, which works whoever moves next, or the
//! selective one of `five`. `games` says which game gets which. Apart from those stand the textbook searches, which
//! students check their own against.

mod engine;
pub(crate) mod five;
mod games;
mod history;
mod mcts;
mod node;
mod perft;
mod root;
mod table;
mod textbook;
mod tree;

pub use engine::USUAL_LINES;
pub(crate) use engine::{Engine, Iteration, RootMode, RootMove, Search, SearchOptions};
pub(crate) use games::{points_a_logit, search_root};
pub(crate) use history::History;
pub(crate) use mcts::{Mcts, MctsOptions};
pub use perft::perft;
pub(crate) use root::{IterationContext, Root, Scored};
pub(crate) use table::{Bound, Entry, TranspositionTable};
pub(crate) use textbook::{Algorithm, near_best, textbook_search, textbook_tree};
pub use tree::{MAX_TREE_NODES, Playouts, SearchTree, Simulation, TreeError, TreeNode};

pub use crate::score::{DECISIVE, WIN, score_text};

/// The deepest that any search looks.
pub const MAX_DEPTH: u32 = 250;
