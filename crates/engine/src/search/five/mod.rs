//! The search of five in a row: principal-variation search, in which a move costs more depth the more it surprises the
//! network's policy, and is left out if it surprises it enough.
//!
//! A move's surprise is minus the base-2 logarithm of its probability under the policy: the node's `certainty`, which is
//! the log-sum-exp of its moves' logits, less the move's own logit.
//!
//! `search_root` makes a [`FiveRoot`], whose `score_moves` the engine calls once for each depth.
//!
//! | File | Holds |
//! |---|---|
//! | `root` | An iteration: the aspiration window, and the loop over the root's moves |
//! | `node` | What happens at every other node, in numbered steps. Begin here |
//! | `moves` | The loop over a node's moves, with its pruning, reductions and re-searches |
//! | `vcf` | The quiescence search, which plays only fours |
//! | `history` | What corrects the policy and the value as the search goes |
//! | `likely` | The scores of wins that rest on moves left out, which are kept apart from certain ones |
//!
//! The board and its tactics are in `patterns`. The value, the policy and the search's margins are in `eval::five`.

mod history;
mod likely;
mod moves;
mod node;
mod root;
mod vcf;

pub(crate) use history::MoveHistory;
pub(crate) use node::{Node, SelectiveSearch};
pub(crate) use root::FiveRoot;
pub(crate) use vcf::{Vcf, Win};

/// A depth, in sixteenths of a ply, so that moves can be reduced and extended by fractions.
type Depth = i32;
const PLY: Depth = 16;
