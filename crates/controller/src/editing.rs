//! The requests that set up a position.

use std::mem;

use super::Controller;
use super::draft::Draft;
use super::messages::Edit;
use super::mode::Mode;

/// How many changes to a draft can be undone.
const MOST_EARLIER_DRAFTS: usize = 1000;

/// The drafts that Undo and Redo lead to, the nearest last.
#[derive(Debug, Default)]
pub(super) struct DraftHistory {
    pub earlier: Vec<Draft>,
    later: Vec<Draft>,
}

impl Controller {
    pub(super) fn edit(&mut self, edit: Edit) {
        let position = *self.game.tree.position();
        let (game, history) = (position.game(), &mut self.drafts);
        let Mode::Edit { draft, before } = &mut self.mode else {
            if edit == Edit::Begin {
                self.mode = Mode::Edit { draft: Draft::new(&position), before: Box::new(self.mode.clone()) };
                *history = DraftHistory::default();
            }
            return;
        };
        let unchanged = draft.clone();
        match edit {
            Edit::Begin => {}
            Edit::Put { cell, stone } => draft.put(game, cell, stone),
            Edit::Turn { side, phase, left } => draft.set_turn(side, phase, left),
            Edit::Clear => draft.clear(),
            Edit::Undo => return history.later.extend(history.earlier.pop().map(|other| mem::replace(draft, other))),
            Edit::Redo => return history.earlier.extend(history.later.pop().map(|other| mem::replace(draft, other))),
            Edit::Cancel => return self.mode = (**before).clone(),
            Edit::Finish => {
                return match draft.finish(game) {
                    Ok(start) if start == position => self.mode = (**before).clone(),
                    Ok(start) => self.open(self.game.with_start(start)),
                    Err(error) => self.fault("fault.edit", &error),
                };
            }
        }
        if *draft != unchanged {
            if history.earlier.len() == MOST_EARLIER_DRAFTS {
                history.earlier.remove(0);
            }
            history.earlier.push(unchanged);
            history.later.clear();
        }
    }
}
