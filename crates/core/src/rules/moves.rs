//! Moves and their notation.

use std::fmt;

use super::{Game, MoveError};
use crate::error::{Result, quoted};

/// One ply: a disc dropped, a stone placed, or a pass.
///
/// It prints as a column from 1 (`4`), a letter and a row from 1 at the top (`f1`), or `pass`.
///
/// ```
/// use inarow::{Game, Position};
///
/// let chosen = Position::new(Game::TRINITY).parse_move("f1")?;
/// assert_eq!((chosen.row(), chosen.column()), (Some(0), Some(5)));
/// # Ok::<(), inarow::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move {
    row: Option<u8>,
    column: Option<u8>,
}

impl Move {
    #[doc(hidden)]
    pub const PASS: Self = Self { row: None, column: None };

    #[doc(hidden)]
    pub fn in_column(column: usize) -> Self {
        Self { row: None, column: Some(column as u8) }
    }

    #[doc(hidden)]
    pub fn on_cell(row: usize, column: usize) -> Self {
        Self { row: Some(row as u8), column: Some(column as u8) }
    }

    /// The row, from 0 at the top. A drop or a pass has none.
    pub fn row(self) -> Option<usize> {
        self.row.map(usize::from)
    }

    /// The column, from 0 at the left. A pass has none.
    pub fn column(self) -> Option<usize> {
        self.column.map(usize::from)
    }

    /// Reads a move that is on the game's board, legal or not.
    #[doc(hidden)]
    pub fn parse(game: Game, text: &str) -> Result<Self> {
        let word = text.trim().to_ascii_lowercase();
        if word == "pass" {
            return Ok(Self::PASS);
        }
        let rows = game.rows();
        let columns = game.columns();
        if game.has_gravity() {
            return match whole_number(&word) {
                Some(0) => Err(MoveError::ColumnZero.into()),
                Some(column) if column <= columns => Ok(Self::in_column(column - 1)),
                Some(column) => Err(MoveError::NoSuchColumn { column, last: columns }.into()),
                None => Err(MoveError::NotAColumn { text: quoted(text), last: columns }.into()),
            };
        }
        let last = Self::on_cell(rows - 1, columns - 1);
        match row_and_column(&word) {
            Some((0, _)) => Err(MoveError::RowZero { text: word }.into()),
            Some((row, column)) if row <= rows && column < columns => Ok(Self::on_cell(row - 1, column)),
            Some(_) => Err(MoveError::OffBoard { text: word, last }.into()),
            None => Err(MoveError::NotACell { text: quoted(text), last }.into()),
        }
    }

    /// Like [`parse`](Self::parse), but also takes `row,column` or `row column`, counted from 0.
    pub(super) fn parse_typed(game: Game, text: &str) -> Result<Self> {
        let numbers: Option<Vec<usize>> =
            text.split([' ', '\t', ',', '(', ')']).filter(|word| !word.is_empty()).map(whole_number).collect();
        match numbers.as_deref() {
            Some(&[row, column]) if !game.has_gravity() => {
                if row < game.rows() && column < game.columns() {
                    return Ok(Self::on_cell(row, column));
                }
                let last_row = game.rows() - 1;
                let last_column = game.columns() - 1;
                Err(MoveError::PairOffBoard { row, column, last_row, last_column }.into())
            }
            _ => Self::parse(game, text),
        }
    }
}

/// The row, from 1, and the column, from 0, in a name such as `f1`.
fn row_and_column(name: &str) -> Option<(usize, usize)> {
    let letter = name.bytes().next().filter(u8::is_ascii_lowercase)?;
    Some((whole_number(&name[1..])?, usize::from(letter - b'a')))
}

/// Digits alone: `str::parse` would also take a sign.
pub(super) fn whole_number(word: &str) -> Option<usize> {
    if word.bytes().all(|byte| byte.is_ascii_digit()) { word.parse().ok() } else { None }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.row(), self.column) {
            (_, None) => f.pad("pass"),
            (None, Some(column)) => f.pad(&(column + 1).to_string()),
            (Some(row), Some(column)) => f.pad(&format!("{}{}", char::from(b'a'.wrapping_add(column)), row + 1)),
        }
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
