//! Where a game stands in its tree, and how it ended. The two change together, so that they always agree.

use inarow_core::rules::Outcome;

use super::saved::{GameKind, SavedGame, Termination};
use super::tree::{MoveTree, NodeId};

#[derive(Clone, Copy, Debug)]
pub(super) struct Standing {
    /// Where the game ended, or else the last move played. The game reopens here.
    pub node: NodeId,
    /// What the board shows there, unless it has a termination, or is a record's stated result.
    pub result: Option<Outcome>,
    pub termination: Option<Termination>,
    pub kind: GameKind,
}

impl Standing {
    /// In version 1 the place could move and leave the result behind. Such a game goes back to where it ended.
    pub fn load(saved: &SavedGame, tree: &MoveTree) -> Self {
        let node = tree.find(&saved.played);
        let termination = saved.termination.filter(|_| saved.result.is_some());
        let mut standing = Self { node, result: saved.result.map(Into::into), termination, kind: saved.kind };
        let on_board = tree.record(node).outcome();
        let is_stated = on_board.is_none() && (standing.kind == GameKind::Record || termination.is_some());
        if on_board != standing.result && !is_stated {
            match standing.result.and_then(|result| find_ending(tree, result)) {
                Some(ending) => standing.node = ending,
                None => standing.choose(tree, node),
            }
        }
        standing
    }

    /// Follows a move of the game's own players. Nothing that is played after the end changes it.
    pub fn advance(&mut self, node: NodeId, outcome: Option<Outcome>) {
        if self.result.is_none() {
            self.node = node;
            self.result = outcome;
        }
    }

    /// Ends the game where it stands.
    pub fn terminate(&mut self, outcome: Outcome, termination: Termination) {
        debug_assert_eq!(self.result, None);
        self.result = Some(outcome);
        self.termination = Some(termination);
    }

    /// Goes to the end of another line. A result that is gained or lost in this way was not played for.
    pub fn choose(&mut self, tree: &MoveTree, node: NodeId) {
        let result = tree.record(node).outcome();
        if result.is_some() || self.result.is_some() {
            self.stop_scoring();
        }
        self.node = node;
        self.result = result;
        self.termination = None;
    }

    pub fn stop_scoring(&mut self) {
        if self.kind == GameKind::Scored {
            self.kind = GameKind::Friendly;
        }
    }
}

fn find_ending(tree: &MoveTree, result: Outcome) -> Option<NodeId> {
    let mut ends = tree.nodes().into_iter().filter(|&node| tree[node].children.is_empty());
    ends.find(|&end| tree.record(end).outcome() == Some(result))
}
