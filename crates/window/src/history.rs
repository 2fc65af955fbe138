//! The games that the window has shown, so that a stray key or click loses none.

use std::collections::VecDeque;

use inarow_controller::SavedGame;

#[derive(Default)]
pub(super) struct History {
    /// The game on the board, unless it is blank.
    current: Option<SavedGame>,
    /// The latest is last.
    earlier: VecDeque<SavedGame>,
}

impl History {
    /// Takes note of the game on the board.
    pub fn note(&mut self, saved: SavedGame, is_blank: bool) {
        let is_return = self.previous().is_some_and(|previous| previous.id == saved.id);
        self.earlier.retain(|earlier| earlier.id != saved.id);
        match self.current.take().filter(|left| left.id != saved.id) {
            // Going back again and again passes through every game in turn.
            Some(left) if is_return => self.earlier.push_front(left),
            Some(left) => self.earlier.push_back(left),
            None => {}
        }
        self.current = (!is_blank).then_some(saved);
    }

    pub fn previous(&self) -> Option<&SavedGame> {
        self.earlier.back()
    }
}
