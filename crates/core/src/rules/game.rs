//! The games on offer, and their names.

use std::fmt;
use std::str::FromStr;

use super::rule::Rule;
use super::{GameError, Move};
use crate::error::{Error, Result, quoted};

/// A set of rules and a board size.
///
/// Parse one from `connect4`, `trinity`, `tictactoe`, `gomoku`, `gomoku-exact`, `renju`, `drop:COLSxROWS:K` or
/// `free:COLSxROWS:K`. A free board with K = 5 may add `:exact` or `:renju`.
///
/// ```
/// use inarow::Game;
///
/// let game: Game = "drop:7x6:4".parse()?;
/// assert_eq!(game, Game::CONNECT4);
/// assert_eq!((game.columns(), game.rows(), game.line_length()), (7, 6, 4));
/// # Ok::<(), inarow::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Game {
    pub(super) rule: Rule,
    columns: u8,
    rows: u8,
    k: u8,
}

const NAMED: [(&str, Game); 6] = [
    ("connect4", Game::CONNECT4),
    ("trinity", Game::TRINITY),
    ("tictactoe", Game { rule: Rule::Freestyle, columns: 3, rows: 3, k: 3 }),
    ("gomoku", Game::GOMOKU),
    ("gomoku-exact", Game { rule: Rule::Exact, columns: 15, rows: 15, k: 5 }),
    ("renju", Game { rule: Rule::Renju, columns: 15, rows: 15, k: 5 }),
];

impl Game {
    /// Four in a row on seven columns and six rows.
    pub const CONNECT4: Self = Self { rule: Rule::Drop, columns: 7, rows: 6, k: 4 };
    /// The 9×9 five in a row with phases, double turns and special cells.
    pub const TRINITY: Self = Self { rule: Rule::Trinity, columns: 9, rows: 9, k: 5 };
    #[doc(hidden)]
    pub const GOMOKU: Self = Self { rule: Rule::Freestyle, columns: 15, rows: 15, k: 5 };

    fn sized(rule: Rule, columns: usize, rows: usize, k: usize) -> Result<Self> {
        let facts = rule.facts();
        let family = facts.family;
        let longest = columns.max(rows);
        let fault = match facts.fixed_line_length {
            _ if !facts.columns.contains(&columns) => {
                GameError::Columns { family, least: *facts.columns.start(), most: *facts.columns.end(), found: columns }
            }
            _ if !facts.rows.contains(&rows) => {
                GameError::Rows { family, least: *facts.rows.start(), most: *facts.rows.end(), found: rows }
            }
            _ if rows > rule.most_rows(columns) => {
                GameError::RowsForWidth { family, columns, most: rule.most_rows(columns), found: rows }
            }
            Some(needed) if needed != k => GameError::FixedLineLength { needed, found: k },
            _ if !(2..=longest).contains(&k) => GameError::LineLength { columns, rows, most: longest, found: k },
            _ => return Ok(Self { rule, columns: columns as u8, rows: rows as u8, k: k as u8 }),
        };
        Err(fault.into())
    }

    /// The same rules on another board.
    #[doc(hidden)]
    pub fn resized(self, columns: usize, rows: usize, k: usize) -> Result<Self> {
        Self::sized(self.rule, columns, rows, k)
    }

    /// The games that have a name of their own.
    #[doc(hidden)]
    pub fn named() -> impl Iterator<Item = Self> {
        NAMED.into_iter().map(|(_, game)| game)
    }

    /// The course's convention: exactly 9, 9, 5 is Trinity, and any other size a free board.
    #[doc(hidden)]
    pub fn from_course_size(rows: usize, columns: usize, k: usize) -> Result<Self> {
        match (rows, columns, k) {
            (9, 9, 5) => Ok(Self::TRINITY),
            _ => Self::sized(Rule::Freestyle, columns, rows, k),
        }
    }

    /// A free board that is too small for its line, which the course's program allows. It has no name that reads back.
    #[doc(hidden)]
    pub fn without_lines(rows: usize, columns: usize) -> Result<Self> {
        Self::sized(Rule::Freestyle, columns, rows, 2).map(|game| Self { k: game.rows.max(game.columns) + 1, ..game })
    }

    /// Whether the course's program has this game.
    #[doc(hidden)]
    pub fn is_in_course(self) -> bool {
        let has_trinitys_size = (self.rows, self.columns, self.k) == (9, 9, 5);
        self.rule == if has_trinitys_size { Rule::Trinity } else { Rule::Freestyle }
    }

    /// The width of the board.
    #[inline(always)]
    pub const fn columns(self) -> usize {
        self.columns as usize
    }

    /// The height of the board.
    #[inline(always)]
    pub const fn rows(self) -> usize {
        self.rows as usize
    }

    /// How many stones in a row win.
    #[inline(always)]
    pub const fn line_length(self) -> usize {
        self.k as usize
    }

    /// A number that no other game has.
    #[doc(hidden)]
    pub fn id(self) -> u32 {
        u32::from_le_bytes([self.rule as u8, self.columns, self.rows, self.k])
    }

    #[doc(hidden)]
    #[inline(always)]
    pub const fn cells(self) -> usize {
        self.columns() * self.rows()
    }

    /// The number in reading order of the cell at a row and a column.
    #[doc(hidden)]
    pub fn index_of(self, (row, column): (usize, usize)) -> usize {
        row * self.columns() + column
    }

    /// Whether a move is within `radius` rows and columns of the centre.
    #[doc(hidden)]
    pub fn is_near_centre(self, legal: Move, radius: usize) -> bool {
        let is_near = |place: Option<usize>, size: usize| place.is_none_or(|place| place.abs_diff(size / 2) <= radius);
        is_near(legal.row(), self.rows()) && is_near(legal.column(), self.columns())
    }

    /// Every row and column, in reading order.
    #[doc(hidden)]
    pub fn places(self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.rows()).flat_map(move |row| (0..self.columns()).map(move |column| (row, column)))
    }
}

impl FromStr for Game {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let name = text.trim().to_ascii_lowercase().replace('×', "x");
        let letters = |name: &str| name.replace(['-', '_', ' '], "");
        if let Some(&(_, game)) = NAMED.iter().find(|(known, _)| letters(known) == letters(&name)) {
            return Ok(game);
        }
        let parts = |rule: Rule| {
            let facts = rule.facts();
            let rest = name.strip_prefix(facts.family)?.strip_prefix(':')?.strip_suffix(facts.suffix)?;
            let (size, k) = rest.split_once(':')?;
            let (columns, rows) = size.split_once('x')?;
            Some((rule, columns.parse().ok()?, rows.parse().ok()?, k.parse().ok()?))
        };
        let unknown = || GameError::Unknown { text: quoted(text), names: NAMED.map(|(name, _)| name).join(", ") };
        let (rule, columns, rows, k) = Rule::SIZED.into_iter().find_map(parts).ok_or_else(unknown)?;
        Self::sized(rule, columns, rows, k)
    }
}

/// Connect Four, which is played wherever no game is named.
impl Default for Game {
    fn default() -> Self {
        Self::CONNECT4
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((name, _)) = NAMED.iter().find(|(_, game)| game == self) {
            return f.write_str(name);
        }
        let facts = self.rule.facts();
        write!(f, "{}:{}x{}:{}{}", facts.family, self.columns, self.rows, self.k, facts.suffix)
    }
}
