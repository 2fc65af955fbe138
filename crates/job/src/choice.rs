//! Which position to work on next, and how much of a question is done.
//!
//! One move of the side that gets its way is enough, and all of the other's are needed. Workers share out the moves of
//! the side that is failing, as in Young Brothers Wait, and only guess at others when none of those is free.

use std::cmp::Reverse;

use inarow_core::rules::{Position, Side};
use inarow_engine::solve::Question;

use crate::frontier::{Frontier, one_ply_on};

/// A position to work on, by the way there from the root.
#[derive(Clone)]
pub struct Choice {
    pub path: Vec<Position>,
    pub question: Question,
}

impl Choice {
    pub fn position(&self) -> &Position {
        self.path.last().expect("a path has its root")
    }
}

/// The children of a position that leave the question open.
struct Open {
    /// Each with its place among all the children.
    children: Vec<(usize, Position)>,
    /// Whether a move has been searched, and has failed.
    has_failure: bool,
}

impl Frontier {
    fn open(&self, path: &[Position], question: Question) -> Open {
        let position = path.last().expect("a path has its root");
        let mut open = Open { children: Vec::new(), has_failure: false };
        for (rank, (_, child)) in self.children(position).into_iter().enumerate() {
            if self.spans(&child).answer(one_ply_on(question)).is_some() {
                open.has_failure |= self.get(&child).is_some_and(|node| node.all_nodes > 0);
            } else if !path.contains(&child) {
                open.children.push((rank, child));
            }
        }
        open
    }

    /// The side whose moves are failing, along the first open line below a position.
    fn failing_below(&self, path: &[Position], question: Question) -> Option<Side> {
        let &(_, first) = self.open(path, question).children.first()?;
        let path = [path, &[first]].concat();
        let question = one_ply_on(question);
        self.open(&path, question)
            .has_failure
            .then_some(first.side_to_move())
            .or_else(|| self.failing_below(&path, question))
    }

    /// In a drop game, whose order of moves is good: the free leaf that is likeliest to be needed, and of those the
    /// nearest to the worker's last.
    pub fn in_order(&self, root: Choice, is_busy: &dyn Fn(&Position) -> bool, last: &[Position]) -> Option<Choice> {
        let mut leaves = Vec::new();
        self.leaves(root, 0, &mut leaves);
        let shared = |choice: &Choice| choice.path.iter().zip(last).take_while(|(one, other)| one == other).count();
        let free = leaves.into_iter().filter(|(_, leaf)| !is_busy(leaf.position()));
        free.min_by_key(|(doubt, leaf)| (*doubt, Reverse(shared(leaf)))).map(|(_, leaf)| leaf)
    }

    /// Lists the open leaves, each with the doubt that it will be needed.
    fn leaves(&self, here: Choice, doubt: usize, leaves: &mut Vec<(usize, Choice)>) {
        let Open { children, has_failure } = self.open(&here.path, here.question);
        if children.is_empty() {
            return leaves.push((doubt, here));
        }
        let mover = here.position().side_to_move();
        let failing = self.failing_below(&here.path, here.question);
        for (before, (_, child)) in children.into_iter().enumerate() {
            let more = match (has_failure, failing.map(|side| side == mover)) {
                _ if before == 0 => 0,
                (true, Some(true) | None) => 0,
                (false, Some(true)) => 1,
                (false, None) => 3 + before,
                (_, Some(false)) => 8 * before,
            };
            let path = [&here.path[..], &[child]].concat();
            self.leaves(Choice { path, question: one_ply_on(here.question) }, doubt + more, leaves);
        }
    }

    /// In other games a first move may be far harder than another. So all get a share, which falls with their rank.
    pub fn in_shares(&self, here: Choice, is_busy: &dyn Fn(&Position) -> bool) -> Option<Choice> {
        let mut children = self.open(&here.path, here.question).children;
        if children.is_empty() {
            return Some(here).filter(|here| !is_busy(here.position()));
        }
        let nodes = |child: &Position| self.get(child).map_or(0, |node| node.all_nodes);
        // Something is added, so that the order also holds among those that have had nothing.
        let first = self.get(here.position()).map_or(0, |node| node.own_nodes).min(1 << 20);
        children.sort_by_key(|(rank, child)| u128::from(nodes(child) + first) * (*rank as u128 + 1).pow(2));
        children.into_iter().find_map(|(_, child)| {
            let path = [&here.path[..], &[child]].concat();
            self.in_shares(Choice { path, question: one_ply_on(here.question) }, is_busy)
        })
    }

    /// A guess at the part of an open question that is done, from 0 to 1.
    pub fn done(&self, path: &[Position], question: Question) -> f64 {
        let position = path.last().expect("a path has its root");
        let Open { children, has_failure } = self.open(path, question);
        let below = |child: Position| self.done(&[path, &[child]].concat(), one_ply_on(question));
        let Some(&(_, first)) = children.first() else { return 0.0 };
        let moves = self.children(position).len();
        // A side's last move is not taken to hold just because one reply to it has failed.
        let is_mostly_refuted = has_failure && 2 * children.len() < moves;
        let is_failing = self.failing_below(path, question).map_or(has_failure, |side| side == position.side_to_move());
        if !is_failing && !is_mostly_refuted {
            return below(first);
        }
        // A later move takes less, since it leads to many of the same positions.
        let weight = |rank: usize| 1.0 / (rank + 1) as f64;
        let whole: f64 = (0..moves).map(weight).sum();
        1.0 - children.into_iter().map(|(rank, child)| weight(rank) * (1.0 - below(child))).sum::<f64>() / whole
    }
}
