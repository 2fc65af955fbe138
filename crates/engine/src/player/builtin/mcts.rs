//! `mcts`: textbook Monte Carlo tree search, or PUCT if a binding brings a network.

use crate::learning::{Network, Puct};
use crate::player::Choice;
use crate::player::strategy::{Builtin, Strategy};
use crate::search::{MAX_DEPTH, MAX_TREE_NODES, Mcts, MctsOptions, SearchTree, TreeError};
use inarow_core::error::Result;
use inarow_core::rules::{Position, Record, with_board};
use inarow_platform::{Budget, Limits, Random};

const PLAYOUTS: u64 = 20_000;
const SIMULATIONS_WITH_A_NETWORK: u64 = 800;
/// Nobody steps through more playouts than this.
const RECORDED_PLAYOUTS: usize = 1000;
const EXPLORATION: f64 = 1.4;

pub const MCTS: Builtin = Builtin::new("mcts", &["nodes", "c", "time", "depth"], |options, settings| {
    let exploration = options.exploration.unwrap_or(EXPLORATION);
    Ok(Box::new(MonteCarlo { exploration, most_bytes: settings.hash_bytes, random: Random::new(settings.seed) }))
});

pub(in crate::player) struct MonteCarlo {
    exploration: f64,
    most_bytes: u64,
    random: Random,
}

impl MonteCarlo {
    fn search(&mut self, position: &Position, limits: &Limits, budget: &Budget, recorded: usize) -> Mcts {
        let depth = depth(limits);
        let options = MctsOptions { exploration: self.exploration, depth, most_bytes: self.most_bytes, recorded };
        with_board!(position, board => Mcts::search(board, options, &mut self.random, budget))
    }

    pub fn choose_with(&self, position: &Position, limits: &Limits, network: &mut Network) -> Choice {
        let budget = Budget::new(limits);
        let mut search = Puct::new(*position, self.exploration, depth(limits));
        search.search(network, playouts(limits, SIMULATIONS_WITH_A_NETWORK), self.most_bytes, &budget);
        let choice = Choice::from_iteration(position, &search.best(), 0, false).charged(&budget);
        Choice { nodes: search.simulations().into(), ..choice }
    }
}

fn depth(limits: &Limits) -> u32 {
    limits.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH)
}

fn playouts(limits: &Limits, usual: u64) -> u64 {
    limits.nodes.unwrap_or(if limits.time.is_some() { u64::MAX } else { usual })
}

impl Strategy for MonteCarlo {
    fn choose(&mut self, record: &Record, limits: Limits, _: &mut dyn FnMut(&Choice)) -> Result<Choice> {
        let budget = Budget::new(&limits);
        let tree = self.search(record.position(), &limits, &budget.soft_slice(playouts(&limits, PLAYOUTS)), 0);
        Ok(Choice::from_iteration(record.position(), &tree.best(), 0, false).charged(&budget))
    }

    fn tree(&mut self, position: &Position, limits: &Limits) -> Result<SearchTree> {
        // Each playout adds a node at most, and the root is one more.
        if limits.nodes.is_some_and(|playouts| playouts > MAX_TREE_NODES) {
            return Err(TreeError::TooLarge { most: MAX_TREE_NODES }.into());
        }
        let budget = Budget::new(limits);
        let budget = budget.slice(playouts(limits, PLAYOUTS).min(MAX_TREE_NODES));
        Ok(self.search(position, limits, &budget, RECORDED_PLAYOUTS).to_tree(position))
    }

    fn as_monte_carlo(&self) -> Option<&MonteCarlo> {
        Some(self)
    }
}
