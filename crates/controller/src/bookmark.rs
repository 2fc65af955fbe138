//! What a reload needs beside the saved game: where in it the person was, and what they were doing.

use serde::{Deserialize, Serialize};

use super::messages::Colour;
use super::mode::Mode;
use super::players::Players;
use super::{Controller, Progress, ReviewedLine};

/// It lives only as long as a tab, so one that cannot be read is ignored. Nodes are given by their moves.
#[derive(Serialize, Deserialize)]
struct Bookmark {
    line_end: String,
    ply: usize,
    mode: Mode,
    /// The reviewed line's end, the ply at which the review was left, and the person's side in it.
    review: Option<(String, usize, Option<Colour>)>,
    chosen_players: [String; 2],
    is_dealt: bool,
    analyzing: bool,
    person_won: bool,
}

impl Controller {
    pub(super) fn bookmark(&self) -> String {
        let tree = &self.game.tree;
        let review = |review: &ReviewedLine| (tree.address(review.end), review.ply, review.person.map(Into::into));
        let bookmark = Bookmark {
            line_end: tree.address(tree.line_end()),
            ply: tree.ply(),
            mode: self.mode.clone(),
            review: self.review.as_ref().map(review),
            chosen_players: self.chosen_players.specs().clone(),
            is_dealt: self.is_dealt,
            analyzing: self.analyzing,
            person_won: self.annotations.person_won,
        };
        serde_json::to_string(&bookmark).expect("a bookmark is plain data")
    }

    pub(super) fn return_to(&mut self, bookmark: &str) {
        let Ok(bookmark) = serde_json::from_str::<Bookmark>(bookmark) else { return };
        let tree = &mut self.game.tree;
        tree.show_line_through(tree.find(&bookmark.line_end));
        tree.go_to(tree.at_ply(bookmark.ply));
        self.review = bookmark.review.map(|(end, ply, person)| ReviewedLine {
            end: tree.find(&end),
            ply,
            person: person.map(Into::into),
            progress: Progress::default(),
        });
        let cells = tree.position().game().cells();
        let is_sound = bookmark.mode.draft().is_none_or(|draft| draft.stones.len() == cells)
            && match bookmark.mode.of_game() {
                Mode::Edit { .. } => false,
                Mode::Review => self.is_on_reviewed_line(),
                _ => true,
            };
        self.mode = if is_sound { bookmark.mode } else { self.resting_mode() };
        if let Ok(players) = Players::new(&bookmark.chosen_players) {
            self.chosen_players = players;
        }
        self.is_dealt = bookmark.is_dealt;
        (self.analyzing, self.annotations.person_won) = (bookmark.analyzing, bookmark.person_won);
    }
}
