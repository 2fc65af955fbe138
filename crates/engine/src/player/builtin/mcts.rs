//! `mcts`: textbook Monte Carlo tree search.

use crate::player::Choice;
use crate::player::strategy::{Builtin, Strategy};
use crate::search::{MAX_DEPTH, MAX_TREE_NODES, Mcts, MctsOptions, SearchTree, TreeError};
use inarow_core::error::Result;
use inarow_core::rules::{Position, Record, with_board};
use inarow_platform::{Budget, Limits, Random};

const PLAYOUTS: u64 = 20_000;
const EXPLORATION: f64 = 1.4;

pub const MCTS: Builtin = Builtin::new("mcts", &["nodes", "c", "time", "depth"], |options, settings| {
    let exploration = options.exploration.unwrap_or(EXPLORATION);
    Ok(Box::new(MonteCarlo { exploration, most_bytes: settings.hash_bytes, random: Random::new(settings.seed) }))
});

struct MonteCarlo {
    exploration: f64,
    most_bytes: u64,
    random: Random,
}

impl MonteCarlo {
    fn search(&mut self, position: &Position, limits: &Limits, budget: &Budget) -> Mcts {
        let depth = limits.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH);
        let options = MctsOptions { exploration: self.exploration, depth, most_bytes: self.most_bytes };
        with_board!(position, board => Mcts::search(board, options, &mut self.random, budget))
    }
}

fn playouts(limits: &Limits) -> u64 {
    limits.nodes.unwrap_or(if limits.time.is_some() { u64::MAX } else { PLAYOUTS })
}

impl Strategy for MonteCarlo {
    fn choose(&mut self, record: &Record, limits: Limits, _: &mut dyn FnMut(&Choice)) -> Result<Choice> {
        let budget = Budget::new(&limits);
        let tree = self.search(record.position(), &limits, &budget.soft_slice(playouts(&limits)));
        Ok(Choice::from_iteration(record.position(), &tree.best(), 0, false).charged(&budget))
    }

    fn tree(&mut self, position: &Position, limits: &Limits) -> Result<SearchTree> {
        // Each playout adds a node at most, and the root is one more.
        if limits.nodes.is_some_and(|playouts| playouts > MAX_TREE_NODES) {
            return Err(TreeError::TooLarge { most: MAX_TREE_NODES }.into());
        }
        let budget = Budget::new(limits);
        Ok(self.search(position, limits, &budget.slice(playouts(limits).min(MAX_TREE_NODES))).to_tree(position))
    }
}
