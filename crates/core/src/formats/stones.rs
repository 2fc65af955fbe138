//! What a bare board says: whose stones its marks are, who is to move, and what the game may be.

use super::FormatError;
use super::five::{FiveRule, Size};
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
const EMPTY: &str = "._-+0·⚪⚫⬜□🟫";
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
        if !distinct.contains(&mark) {
            distinct.push(mark);
        }
    }
    let is_special = |mark: char| mark == '+' || (may_be_special && SPECIAL.contains(mark));
    let fits = |pair: &&[char; 2]| {
        let others: Vec<char> =
            distinct.iter().copied().filter(|&mark| !pair.contains(&mark) && !is_special(mark)).collect();
        others.len() <= 1 && others.iter().all(|&mark| EMPTY.contains(mark))
    };
    let mixed = || FormatError::MixedMarks { text: quoted(&distinct.iter().collect::<String>()) };
    let pair = PAIRS.iter().find(fits).ok_or_else(mixed)?;
    Ok(marks.iter().map(|mark| pair.iter().position(|stone| stone == mark).map(|side| Side::BOTH[side])).collect())
}

/// The side with fewer stones, or `x`.
pub(super) fn side_by_count(stones: &[Option<Side>]) -> Result<Side> {
    let [x, o] = Side::BOTH.map(|side| stones.iter().filter(|&&stone| stone == Some(side)).count());
    if x.abs_diff(o) > 1 {
        return Err(FormatError::Uneven { x, o }.into());
    }
    Ok(if x > o { Side::O } else { Side::X })
}

/// The games that are usually played on a board of this size, likeliest first.
pub(super) fn games_of_size(size: Size) -> Vec<Game> {
    let mut games: Vec<Game> = Game::named().filter(|&game| Size::of(game) == size).collect();
    // Trinity's size is also a usual one for other games.
    if games.iter().all(|game| game.has_special_cells()) {
        let five = FiveRule::Freestyle.game(size).ok();
        let drop = Game::CONNECT4.resized(size.columns, size.rows, 4).ok();
        let likely = match size.columns.min(size.rows) {
            9.. => [five, drop],
            7.. if size.columns.max(size.rows) > 9 => [five, drop],
            7.. => [drop, five],
            _ => [drop, None],
        };
        games.extend(likely.into_iter().flatten());
    }
    games
}
