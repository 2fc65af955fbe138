//! A whole board on one line: a row of the UCI Connect-4 set, or a flat list such as Kaggle's `board`.

use crate::error::Result;
use crate::formats::lines::separates;
use crate::formats::stones::{is_mark, side_by_count, stones_of};
use crate::formats::{FormatError, Transcript, Wanted};
use crate::rules::{Game, Position, PositionError};

/// Anything shorter is more likely a list of moves with a slip in it.
const FEWEST_CELLS: usize = 30;

/// None if the line is no such thing.
pub(super) fn read(line: &str, wanted: Wanted) -> Option<Result<Transcript>> {
    let marks = marks_in(line);
    let is_uci = marks.iter().all(|&mark| "bxo".contains(mark));
    let is_list = marks.iter().all(|&mark| is_mark(mark)) && marks.iter().any(|&mark| "0._".contains(mark));
    if !is_uci && !is_list {
        return None;
    }
    let fits = |game: &Game| game.cells() == marks.len();
    let current = wanted.current.filter(|game| fits(game) && !is_uci);
    let game = wanted.game.or(current).unwrap_or_default();
    if fits(&game) {
        return Some(board(game, &if is_uci { from_uci(game, &marks) } else { marks }));
    }
    let miscount = PositionError::CellCount { game, cells: game.cells(), found: marks.len() };
    (marks.len() >= FEWEST_CELLS).then(|| Err(miscount.into()))
}

/// In lower case, and without the label that may end a row of the set.
fn marks_in(line: &str) -> Vec<char> {
    let line = line.to_ascii_lowercase();
    let line = line.trim_matches(|symbol| separates(symbol) || symbol == '\'');
    let cells = ["win", "loss", "draw"].iter().find_map(|label| line.strip_suffix(label)).unwrap_or(line);
    cells.chars().filter(|&symbol| !separates(symbol) && !"[]()'".contains(symbol)).collect()
}

/// The set goes column by column from the bottom left, and has `b` for blank.
fn from_uci(game: Game, marks: &[char]) -> Vec<char> {
    let mark_at = |(row, column)| match marks[column * game.rows() + (game.rows() - 1 - row)] {
        'b' => '.',
        stone => stone,
    };
    game.places().map(mark_at).collect()
}

fn board(game: Game, marks: &[char]) -> Result<Transcript> {
    let stones = stones_of(marks, false)?;
    if !game.stones_show_turn() {
        return Err(FormatError::NoStatus { game }.into());
    }
    Position::from_stones(game, &stones, side_by_count(&stones)?, 0, 1).map(Transcript::new)
}
