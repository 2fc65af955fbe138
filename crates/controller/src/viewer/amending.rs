//! Promoting, deleting and restoring variations, and writing comments and marks.

use inarow_study::marks::{Mark, set_mark};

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
            Amendment::Mark { cell, mark, at } if at == shown => {
                let Some(place) = game.rules().places().nth(cell) else { return };
                return game
                    .annotate(self.cursor.node(), |notes| set_mark(notes, place, mark.map(Mark::from).as_ref()));
            }
            // They were meant for a position that is no longer shown.
            Amendment::Promote { .. } | Amendment::DeleteVariation { .. } | Amendment::Mark { .. } => {}
            // The computer may have moved while it was being typed.
            Amendment::Comment { text, node, at } if game.tree().contains(node) && at == game.position_id(node) => {
                return game.annotate(node, |notes| notes.comment = text.trim().into());
            }
            Amendment::Comment { .. } => {}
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
