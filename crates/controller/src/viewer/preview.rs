//! Stepping through a line that a search or a review has found. The game and its tree are left alone.

use inarow_core::rules::{Move, Record};

use super::Viewer;
use crate::game::LiveGame;
use crate::messages::Previewing;

#[derive(Clone, Debug)]
pub(super) struct Preview {
    /// Moves from the position shown. That of a threat begins with a pass.
    pub line: Vec<Move>,
    /// How many of them are on the board.
    pub shown: usize,
}

impl Preview {
    /// As much of a line as can be played from the end of a record.
    pub fn new(from: &Record, names: &[String], shown: usize) -> Self {
        let mut record = from.clone();
        for name in names {
            if Move::parse(record.game(), name).and_then(|chosen| record.play_recorded(chosen)).is_err() {
                break;
            }
        }
        let line = record.moves()[from.moves().len()..].to_vec();
        Self { shown: shown.min(line.len()), line }
    }
}

impl Viewer {
    /// The game as the board shows it, while that is some way along a line.
    pub(super) fn previewed(&self) -> Option<Record> {
        let preview = self.preview.as_ref().filter(|preview| preview.shown > 0)?;
        let mut record = self.cursor.shown().clone();
        for &chosen in &preview.line[..preview.shown] {
            record.play_recorded(chosen).expect("the line was legal when it was taken");
        }
        Some(record)
    }

    pub(super) fn steer_preview(&mut self, game: &LiveGame, previewing: Previewing) {
        self.preview = match previewing {
            Previewing::Preview { moves, shown, at } if at == game.position_id(self.cursor.node()) => {
                Some(Preview::new(self.cursor.shown(), &moves, shown))
            }
            Previewing::Preview { .. } | Previewing::ClosePreview => None,
        };
        self.announce_place(&self.previewed().unwrap_or_else(|| self.cursor.shown().clone()));
    }
}
