//! What the engine has been asked about the position shown, and what it has said.

use inarow_core::rules::Position;

use crate::jobs::{Progress, SearchResult};
use crate::messages::{Asking, Focus};

/// A one-off search that a person waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Question {
    Hint,
    PlayHint,
    Solve,
}

#[derive(Clone, Debug)]
pub(super) struct Answer {
    pub question: Question,
    pub found: SearchResult,
}

/// The search behind a move, and the position that it searched.
#[derive(Clone, Debug)]
pub(super) struct MoveSearch {
    pub position: Position,
    pub found: SearchResult,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Analysis {
    /// Whether the moves of each position shown are valued.
    pub is_on: bool,
    /// Its chosen moves hold only for the position shown.
    focus: Focus,
    pub values: Progress<SearchResult>,
    pub question: Option<Question>,
    pub answer: Option<Answer>,
    /// That of the computer's last move. It stays while the game is played on.
    pub last_search: Option<MoveSearch>,
}

impl Analysis {
    /// A question is only taken about a position that will stay.
    pub fn ask(&mut self, asking: Asking, is_at_rest: bool) {
        match asking {
            Asking::Analyze { on } => {
                self.is_on = on;
                self.values = Progress::default();
            }
            Asking::Focus { focus } => {
                self.focus = focus;
                self.values = Progress::default();
            }
            Asking::Solve { on: false } => self.withdraw_question(),
            _ if !is_at_rest => {}
            Asking::Hint => self.put(Question::Hint),
            Asking::PlayHint => self.put(Question::PlayHint),
            Asking::Solve { on: true } => self.put(Question::Solve),
        }
    }

    /// Only five in a row has a choice.
    pub fn focus(&self, position: &Position) -> Focus {
        if position.game().is_five_in_a_row() { self.focus.clone() } else { Focus::default() }
    }

    fn put(&mut self, question: Question) {
        if self.question != Some(question) {
            self.question = Some(question);
            self.answer = None;
        }
    }

    pub fn withdraw_question(&mut self) {
        self.question = None;
    }

    /// After a move has been played.
    pub fn move_on(&mut self) {
        let last_search = self.last_search.take();
        self.forget_position();
        self.last_search = last_search;
    }

    /// After a jump to another position.
    pub fn forget_position(&mut self) {
        let focus = Focus { moves: String::new(), ..self.focus };
        *self = Self { is_on: self.is_on, focus, ..Self::default() };
    }
}
