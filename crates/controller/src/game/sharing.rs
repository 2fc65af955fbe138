//! A game that is played at a [`Table`]. Until it ends its tree is the table's one line, and then it is studied as a record.

use inarow_engine::player::HUMAN;

use super::standing::Standing;
use super::table::{Table, Way};
use super::{GameKind, Header, LiveGame, MoveTree, ROOT, Seats};
use inarow_core::rules::Side;

impl LiveGame {
    pub(crate) fn shared(table: Table, row_one_at_bottom: bool) -> Self {
        let people = Seats::new(&[HUMAN.into(), HUMAN.into()]).expect("people can take seats");
        let header = Header { row_one_at_bottom, ..Header::default() };
        let tree = MoveTree::of_record(table.record());
        let mut game = Self::new(table.shared().saved_id(), tree, people, GameKind::Record, header);
        game.stand_by(table);
        game
    }

    pub(crate) fn table(&self) -> Option<&Table> {
        self.table.as_ref()
    }

    /// The table, while its game goes on.
    pub(crate) fn live_table(&self) -> Option<&Table> {
        self.table().filter(|table| table.is_live())
    }

    /// Whether only a host can change it.
    pub(super) fn is_hosted(&self) -> bool {
        self.live_table().is_some_and(|table| table.shared().way == Way::Host)
    }

    /// Takes the latest state of its table. Variations that were added after the end stay.
    pub(crate) fn set_table(&mut self, table: Table) {
        debug_assert_eq!(self.id, table.shared().saved_id());
        let is_known = self.table().is_some_and(|known| known.shared() == table.shared());
        if !is_known {
            self.stand_by(table);
            self.tell_changed();
        }
    }

    /// Makes it a plain record, as when its host no longer has it.
    pub(crate) fn leave_table(&mut self) {
        if self.table.take().is_some() {
            self.tell_changed();
        }
    }

    pub(super) fn stand_by(&mut self, table: Table) {
        let line = MoveTree::of_record(table.record());
        if table.is_live() || self.live_table().is_some() {
            self.tree.copy_from(&line);
            self.deletions.clear();
        }
        let node = self.tree.find(&line.address(line.end_of(ROOT)));
        if self.tree[node].ply == table.record().moves().len() {
            let termination = table.shared().ending.map(|(_, termination)| termination);
            self.standing = Standing { node, result: table.outcome(), termination, kind: GameKind::Record };
        }
        self.header.names = Side::BOTH.map(|side| table.name(side));
        self.table = Some(table);
    }
}
