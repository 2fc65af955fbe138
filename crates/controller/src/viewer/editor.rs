//! Setting up a position, over a game that is left as it was.

use std::collections::VecDeque;
use std::mem;

use super::Viewer;
use super::draft::Draft;
use crate::game::LiveGame;
use crate::messages::Edit;

/// How many changes to a draft can be undone.
const MOST_EARLIER_DRAFTS: usize = 1000;

#[derive(Debug)]
pub(super) struct Editor {
    pub draft: Draft,
    /// The drafts that Undo and Redo lead to, the nearest last.
    earlier: VecDeque<Draft>,
    later: Vec<Draft>,
}

impl Editor {
    pub fn new(draft: Draft) -> Self {
        Self { draft, earlier: VecDeque::new(), later: Vec::new() }
    }

    pub fn can_undo(&self) -> bool {
        !self.earlier.is_empty()
    }

    fn change(&mut self, change: impl FnOnce(&mut Draft)) {
        let before = self.draft.clone();
        change(&mut self.draft);
        if self.draft == before {
            return;
        }
        if self.earlier.len() == MOST_EARLIER_DRAFTS {
            self.earlier.pop_front();
        }
        self.earlier.push_back(before);
        self.later.clear();
    }

    fn undo(&mut self) {
        if let Some(draft) = self.earlier.pop_back() {
            self.later.push(mem::replace(&mut self.draft, draft));
        }
    }

    fn redo(&mut self) {
        if let Some(draft) = self.later.pop() {
            self.earlier.push_back(mem::replace(&mut self.draft, draft));
        }
    }
}

impl Viewer {
    pub(super) fn edit(&mut self, game: &mut LiveGame, edit: Edit) {
        let Some(editor) = &mut self.editor else {
            if edit == Edit::Begin {
                self.editor = Some(Editor::new(Draft::new(self.cursor.position())));
            }
            return;
        };
        match edit {
            Edit::Begin => {}
            Edit::Put { cell, stone } => editor.change(|draft| draft.put(game.rules(), cell, stone)),
            Edit::Turn { side, phase, left } => editor.change(|draft| draft.set_turn(side, phase, left)),
            Edit::Clear => editor.change(Draft::clear),
            Edit::Undo => editor.undo(),
            Edit::Redo => editor.redo(),
            Edit::Cancel => self.editor = None,
            Edit::Finish => match editor.draft.finish(game.rules()) {
                Ok(start) if start == *self.cursor.position() => self.editor = None,
                Ok(start) => self.open_position(game, start),
                Err(error) => self.fault(game, "fault.edit", &error),
            },
        }
    }
}
