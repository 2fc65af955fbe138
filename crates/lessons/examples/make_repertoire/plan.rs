//! The choice of one move in each position, so that the repertoire is as small as can be hoped.
//!
//! Each position has a cost: 1 for a diagram or a move to remember, and a guess where there is more to find out. Moves
//! are first chosen as if no lines met. Each is then chosen again by what it adds to the rest, as in the area recovery of
//! logic synthesis.

use std::cmp::Reverse;

use crate::graph::{Graph, Id, Node, ROOT};

const SWEEPS: usize = 2;

/// What to expect of the work that has yet to be done.
#[derive(Clone, Copy)]
pub struct Hope {
    /// The work that each position of the repertoire will get.
    pub work: u64,
    /// Scales the guess at a position that has had none. The less it is, the more other moves are tried.
    pub caution: f64,
}

pub struct Plan<'a> {
    graph: &'a Graph,
    costs: Vec<f64>,
    /// The index of each position's move among its branches.
    chosen: Vec<usize>,
    /// How many of the chosen moves lead to each position.
    users: Vec<u32>,
}

impl<'a> Plan<'a> {
    /// With no hope, it takes only lines that are finished.
    pub fn new(graph: &'a Graph, hope: Option<Hope>) -> Self {
        let count = graph.nodes.len();
        let mut plan = Self { graph, costs: vec![0.0; count], chosen: vec![0; count], users: vec![0; count] };
        let mut deepest_first: Vec<Id> = (0..count).collect();
        deepest_first.sort_by_key(|&id| Reverse(graph.nodes[id].moves.len()));
        let mut totals = vec![0.0; count];
        for &id in &deepest_first {
            let node = &graph.nodes[id];
            let sums = node.branches().iter().map(|win| win.replies.iter().map(|&reply| totals[reply]).sum());
            let (chosen, below) = cheapest(sums).unwrap_or_default();
            plan.chosen[id] = chosen;
            plan.costs[id] = own_cost(node, below, hope);
            totals[id] = plan.costs[id] + below;
        }
        plan.take(ROOT);
        for _ in 0..SWEEPS {
            for &id in deepest_first.iter().rev() {
                plan.choose_again(id);
            }
        }
        plan
    }

    /// The positions of the repertoire, each with the index of its move.
    pub fn positions(&self) -> Vec<(Id, usize)> {
        (0..self.users.len()).filter(|&id| self.users[id] > 0).map(|id| (id, self.chosen[id])).collect()
    }

    fn choose_again(&mut self, id: Id) {
        let branches = self.graph.nodes[id].branches().len();
        if self.users[id] == 0 || branches < 2 {
            return;
        }
        self.release_replies(id);
        let added = (0..branches).map(|branch| {
            self.chosen[id] = branch;
            let added = self.take_replies(id);
            self.release_replies(id);
            added
        });
        self.chosen[id] = cheapest(added).expect("there are branches").0;
        self.take_replies(id);
    }

    fn replies(&self, id: Id) -> &'a [Id] {
        self.graph.nodes[id].branches().get(self.chosen[id]).map_or(&[], |win| &win.replies)
    }

    /// Adds a position to the repertoire, and gives what that costs.
    fn take(&mut self, id: Id) -> f64 {
        self.users[id] += 1;
        if self.users[id] == 1 { self.costs[id] + self.take_replies(id) } else { 0.0 }
    }

    fn take_replies(&mut self, id: Id) -> f64 {
        self.replies(id).iter().map(|&reply| self.take(reply)).sum()
    }

    fn release_replies(&mut self, id: Id) {
        for &reply in self.replies(id) {
            self.users[reply] -= 1;
            if self.users[reply] == 0 {
                self.release_replies(reply);
            }
        }
    }
}

fn cheapest(costs: impl Iterator<Item = f64>) -> Option<(usize, f64)> {
    costs.enumerate().min_by(|one, other| one.1.total_cmp(&other.1))
}

/// What a position adds to the cost of those `below` it.
fn own_cost(node: &Node, below: f64, hope: Option<Hope>) -> f64 {
    let to_remember = f64::from(node.has_choice());
    match hope {
        _ if node.diagram.is_some() => 1.0,
        None if node.wins.is_empty() => f64::INFINITY,
        None => to_remember,
        // Lines multiply toward the opening, and a slow win has more of them.
        Some(hope) if node.wins.is_empty() => {
            1.0 + hope.caution * (0.4 * (14.0 - node.moves.len() as f64)).exp() / f64::from(node.score)
        }
        // More work may yet put one diagram in the place of them all, and is likelier to if they are few.
        Some(hope) => {
            let total = (to_remember + below).max(1.0);
            let chance = 1.0 - (node.work as f64 / hope.work as f64).min(1.0).powf(0.7 / total);
            to_remember - chance * (total - 1.0)
        }
    }
}
