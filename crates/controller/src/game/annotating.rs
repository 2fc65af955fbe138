//! Writing in a game's notes.

use inarow_core::formats::Notes;

use super::{LiveGame, NodeId};

impl LiveGame {
    /// A new game that has a note on it is worth keeping, even with no move.
    pub(crate) fn annotate(&mut self, node: NodeId, change: impl FnOnce(&mut Notes)) {
        let before = self.tree[node].notes.clone();
        change(&mut self.tree[node].notes);
        if self.tree[node].notes != before {
            self.is_dealt = false;
            self.tell_changed();
        }
    }
}
