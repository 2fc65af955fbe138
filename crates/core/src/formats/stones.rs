//! What a bare board says: whose stones its marks are, who is to move, and what the game may be.

use super::FormatError;
use super::five::{FREESTYLE, five};
use crate::error::{Result, quoted};
use crate::rules::{Game, Side};

/// Every cell in reading order.
pub(super) type Stones = Vec<Option<Side>>;

/// Stands for -1 in an array, where each mark is otherwise one character.
pub(super) const MINUS_ONE: char = '−';

/// The marks of the two sides, in lower case. The first pair that leaves one mark for empty cells is taken.
const PAIRS: [[char; 2]; 10] = [
    ['x', 'o'],
    ['1', '2'],
    ['1', MINUS_ONE],
    ['r', 'y'],
    ['b', 'w'],
    ['r', 'b'],
    ['🔴', '🟡'],
    ['❌', '⭕'],
    ['●', '○'],
    ['⚫', '⚪'],
];
const EMPTY: &str = "._-+0·⚪⚫⬜□";
/// The empty cells that have marks of their own: Trinity's, and the star points of a gomoku board.
const SPECIAL: &str = "mbs+";

pub(super) fn is_mark(symbol: char) -> bool {
    EMPTY.contains(symbol) || SPECIAL.contains(symbol) || PAIRS.as_flattened().contains(&symbol)
}

/// Whether a mark stands for an empty cell, and never for a border.
pub(super) fn is_surely_empty(symbol: char) -> bool {
    EMPTY.contains(symbol) && !"_-+".contains(symbol)
}

/// Whether some of the marks can only be Trinity's cells.
pub(super) fn has_special_cells(marks: &[char]) -> bool {
    marks.contains(&'m') || marks.contains(&'s')
}

pub(super) fn stones_of(marks: &[char], may_be_special: bool) -> Result<Stones> {
    let mut distinct = Vec::new();
    for &mark in marks {
        distinct.extend((!distinct.contains(&mark)).then_some(mark));
    }
    let is_special = |mark: char| mark == '+' || (may_be_special && SPECIAL.contains(mark));
    let fits = |pair: &&[char; 2]| {
        let mut rest = distinct.iter().filter(|&&mark| !pair.contains(&mark) && !is_special(mark));
        rest.next().is_none_or(|&empty| EMPTY.contains(empty)) && rest.next().is_none()
    };
    let mixed = || FormatError::MixedMarks { text: quoted(&distinct.iter().collect::<String>()) };
    let pair = PAIRS.iter().find(fits).ok_or_else(mixed)?;
    Ok(marks.iter().map(|mark| pair.iter().position(|stone| stone == mark).map(|side| Side::BOTH[side])).collect())
}

/// The side with fewer stones, or `x`.
pub(super) fn side_by_count(stones: &[Option<Side>]) -> Result<Side> {
    let [x, o] = Side::BOTH.map(|side| stones.iter().filter(|&&stone| stone == Some(side)).count());
    if x.abs_diff(o) > 1 { Err(FormatError::Uneven { x, o }.into()) } else { Ok(Side::BOTH[usize::from(x > o)]) }
}

/// The games that are usually played on a board of this size, likeliest first.
pub(super) fn games_of_size(columns: usize, rows: usize) -> Vec<Game> {
    let mut games: Vec<Game> = Game::named().filter(|game| (game.columns(), game.rows()) == (columns, rows)).collect();
    if games.iter().all(|game| game.has_special_cells()) {
        games.extend(five((columns, rows), FREESTYLE).ok().filter(|_| columns.min(rows) >= 9));
        games.extend(Game::CONNECT4.resized(columns, rows, 4));
        games.extend(five((columns, rows), FREESTYLE).ok().filter(|_| (7..9).contains(&columns.min(rows))));
    }
    games
}
