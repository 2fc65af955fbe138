//! The course's board files, among the other forms.

use crate::error::Result;
use crate::formats::lines::Line;
use crate::formats::{FormatError, Transcript, Wanted};
use crate::rules::{Game, Position};

pub(super) fn is_size_line(line: &Line) -> bool {
    line.numbers().is_some_and(|numbers| numbers.len() == 3 && numbers.iter().all(|&number| number >= 0))
}

/// These files have no word for exact five or renju, so any game of the same size may be wanted.
pub(super) fn read(lines: &[Line], wanted: Wanted) -> Result<Transcript> {
    let text: String = lines.iter().map(|line| line.text.clone() + "\n").collect();
    let position = Position::from_board_file(&text)?;
    let found = position.game();
    let game = wanted.game.unwrap_or(found);
    let size = |game: Game| (game.columns(), game.rows(), game.line_length());
    if size(found) != size(game) {
        return Err(FormatError::BoardOfOtherGame { found, game }.into());
    }
    let stones: Vec<_> = game.places().map(|(row, column)| position.stone(row, column)).collect();
    let phase = position.phase().unwrap_or(0);
    let start = Position::from_stones(game, &stones, position.side_to_move(), phase, position.placements_left())?;
    wanted.only(Transcript::new(start))
}
