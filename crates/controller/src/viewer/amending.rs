//! Promoting, deleting and restoring variations.

use super::{Notice, Viewer};
use crate::game::LiveGame;
use crate::messages::Amendment;

impl Viewer {
    pub(super) fn amend(&mut self, game: &mut LiveGame, amendment: Amendment) {
        let shown = game.position_id(self.cursor.node());
        match amendment {
            Amendment::Promote { at } if at == shown => game.promote(&self.cursor),
            Amendment::DeleteVariation { at } if at == shown => {
                game.delete_variation(&self.cursor);
                self.follow(game);
            }
            // They were meant for a position that is no longer shown.
            Amendment::Promote { .. } | Amendment::DeleteVariation { .. } => {}
            Amendment::RestoreVariation => return self.restore_variation(game),
            Amendment::RowOneAtBottom { on } => {
                self.choices.row_one_at_bottom = on;
                return game.turn_over(on);
            }
        }
        if game.can_restore_variation() {
            self.notice = Some(Notice::VariationDeleted);
        }
    }

    /// Whether Undo brings a variation back, as it does until the person goes on.
    pub(super) fn has_just_deleted(&self, game: &LiveGame) -> bool {
        self.notice == Some(Notice::VariationDeleted) && game.can_restore_variation()
    }

    pub(super) fn restore_variation(&mut self, game: &mut LiveGame) {
        if let Some(node) = game.restore_variation() {
            self.go_to(game, node);
        }
    }
}
