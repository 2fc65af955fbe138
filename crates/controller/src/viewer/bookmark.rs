//! What a reload needs beside the saved game: where in it the person was, and what they were doing.

use serde::{Deserialize, Serialize};

use super::draft::Draft;
use super::editor::Editor;
use super::review::Review;
use super::{Mode, Viewer};
use crate::game::{Cursor, LiveGame, Seats};
use crate::messages::Colour;

/// It lives only as long as a tab, so one that cannot be read is ignored. Nodes are given by their moves.
#[derive(Serialize, Deserialize)]
struct Bookmark {
    line_end: String,
    ply: usize,
    mode: Mode,
    draft: Option<Draft>,
    review: Option<ReviewMark>,
    stand_ins: Option<[String; 2]>,
    chosen_players: [String; 2],
    is_dealt: bool,
    analyzing: bool,
    person_won: bool,
}

#[derive(Serialize, Deserialize)]
struct ReviewMark {
    end: String,
    ply: usize,
    person: Option<Colour>,
}

impl Viewer {
    pub(super) fn bookmark(&self, game: &LiveGame) -> String {
        let tree = game.tree();
        let mark = |review: &Review| ReviewMark {
            end: tree.address(review.end),
            ply: review.ply,
            person: review.person.map(Into::into),
        };
        let bookmark = Bookmark {
            line_end: tree.address(self.cursor.line_end()),
            ply: self.cursor.ply(),
            mode: self.mode,
            draft: self.draft().cloned(),
            review: self.review.as_ref().map(mark),
            stand_ins: self.stand_ins.as_ref().map(|seats| seats.specs().clone()),
            chosen_players: self.choices.seats.specs().clone(),
            is_dealt: game.is_dealt(),
            analyzing: self.analysis.is_on,
            person_won: self.has_won,
        };
        serde_json::to_string(&bookmark).expect("a bookmark is plain data")
    }

    /// Another tab may have changed the game since the bookmark was made.
    pub(super) fn return_to_bookmark(&mut self, game: &mut LiveGame, bookmark: &str) {
        let Ok(bookmark) = serde_json::from_str::<Bookmark>(bookmark) else { return };
        game.set_dealt(bookmark.is_dealt);
        if let Ok(seats) = Seats::new(&bookmark.chosen_players) {
            self.choices.seats = seats;
        }
        if let Some(Ok(seats)) = bookmark.stand_ins.as_ref().map(Seats::new) {
            self.set_seats(game, seats);
        }
        self.analysis.is_on = bookmark.analyzing;
        self.editor = bookmark.draft.filter(|draft| draft.fits(game.rules())).map(Editor::new);

        let tree = game.tree();
        let line_end = tree.find(&bookmark.line_end);
        self.cursor = Cursor::new(tree, line_end);
        self.cursor.go_to_ply(tree, bookmark.ply.min(self.cursor.ply()));
        self.review = bookmark.review.map(|mark| Review {
            ply: mark.ply,
            person: mark.person.map(Into::into),
            ..Review::new(tree.find(&mark.end))
        });
        let is_same_line = tree.address(self.cursor.line_end()) == bookmark.line_end;
        let is_sound = if bookmark.mode == Mode::Review { self.is_on_reviewed_line(game) } else { is_same_line };
        self.mode = if is_sound { bookmark.mode } else { self.resting_mode(game) };
        self.has_won = bookmark.person_won && is_same_line;
    }
}
