//! A whole board on one line: a row of the UCI Connect-4 set, or a flat list such as Kaggle's `board`.

use super::stones::{is_mark, side_by_count, stones_of};
use super::{FormatError, Transcript, Wanted, separates};
use crate::error::Result;
use crate::rules::{Game, Position, PositionError};

/// Anything shorter is more likely a list of moves with a slip in it.
const FEWEST_CELLS: usize = 30;

/// None if the line is no such thing.
pub(super) fn read(line: &str, wanted: Wanted) -> Option<Result<Transcript>> {
    let line = line.to_ascii_lowercase();
    let line = line.trim_matches(|symbol| separates(symbol) || symbol == '\'');
    let cells = ["win", "loss", "draw"].iter().find_map(|label| line.strip_suffix(label)).unwrap_or(line);
    let marks: Vec<char> = cells.chars().filter(|&symbol| !separates(symbol) && !"[]()'".contains(symbol)).collect();
    let is_uci = marks.iter().all(|&mark| "bxo".contains(mark));
    let is_list = marks.iter().all(|&mark| is_mark(mark)) && marks.iter().any(|&mark| "0._".contains(mark));
    let fits = |game: &Game| game.cells() == marks.len();
    let game = wanted.game.or(wanted.current.filter(|game| fits(game) && !is_uci)).unwrap_or_default();
    ((is_uci || is_list) && (fits(&game) || marks.len() >= FEWEST_CELLS)).then(|| {
        if !fits(&game) {
            return Err(PositionError::CellCount { game, cells: game.cells(), found: marks.len() }.into());
        }
        // The set goes column by column from the bottom left, and has `b` for blank.
        let from_uci = |(row, column)| match marks[column * game.rows() + (game.rows() - 1 - row)] {
            'b' => '.',
            stone => stone,
        };
        let stones = stones_of(&if is_uci { game.places().map(from_uci).collect() } else { marks.clone() }, false)?;
        if !game.stones_show_turn() {
            return Err(FormatError::NoStatus { game }.into());
        }
        Position::from_stones(game, &stones, side_by_count(&stones)?, 0, 1).map(Transcript::new)
    })
}
