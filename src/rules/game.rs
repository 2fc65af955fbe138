//! The games on offer, and their names.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::{Error, Result, quoted};

/// How stones reach the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Family {
    /// Discs fall down a column.
    Drop,
    /// Phases, double turns and special cells.
    Trinity,
    /// A stone goes on any empty cell.
    Free,
}

impl Family {
    /// How many columns or rows a board of any size may have.
    pub(crate) fn sizes(self) -> RangeInclusive<usize> {
        if self == Self::Drop { 4..=9 } else { 2..=19 }
    }
}

/// A set of rules and a board size.
///
/// Parse one from `connect4`, `trinity`, `tictactoe`, `gomoku`, `drop:COLSxROWS:K` or `free:COLSxROWS:K`.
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
    family: Family,
    columns: u8,
    rows: u8,
    k: u8,
}

const NAMED: [(&str, Game); 4] = [
    ("connect4", Game::CONNECT4),
    ("trinity", Game::TRINITY),
    ("tictactoe", Game { family: Family::Free, columns: 3, rows: 3, k: 3 }),
    ("gomoku", Game { family: Family::Free, columns: 15, rows: 15, k: 5 }),
];

impl Game {
    /// Four in a row on seven columns and six rows.
    pub const CONNECT4: Self = Self { family: Family::Drop, columns: 7, rows: 6, k: 4 };
    /// The 9×9 five in a row with phases, double turns and special cells.
    pub const TRINITY: Self = Self { family: Family::Trinity, columns: 9, rows: 9, k: 5 };

    fn sized(family: Family, columns: usize, rows: usize, k: usize) -> Result<Self> {
        let (name, sizes) = (if family == Family::Drop { "drop" } else { "free" }, family.sizes());
        for (size, what) in [(columns, "columns"), (rows, "rows")] {
            if !sizes.contains(&size) {
                let (least, most) = sizes.into_inner();
                return Err(Error::new(format!("a {name} board has {least} to {most} {what}, not {size}")));
            }
        }
        let longest = columns.max(rows);
        if !(2..=longest).contains(&k) {
            return Err(Error::new(format!("the line length on a {columns}x{rows} board is 2 to {longest}, not {k}")));
        }
        Ok(Self { family, columns: columns as u8, rows: rows as u8, k: k as u8 })
    }

    /// The course's convention: exactly 9, 9, 5 is Trinity, and any other size a free board.
    #[doc(hidden)]
    pub fn from_course_size(rows: usize, columns: usize, k: usize) -> Result<Self> {
        match (rows, columns, k) {
            (9, 9, 5) => Ok(Self::TRINITY),
            _ => Self::sized(Family::Free, columns, rows, k),
        }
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

    #[doc(hidden)]
    #[inline(always)]
    pub const fn family(self) -> Family {
        self.family
    }

    #[doc(hidden)]
    #[inline(always)]
    pub const fn cells(self) -> usize {
        self.columns() * self.rows()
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
        if let Some(&(_, game)) = NAMED.iter().find(|(known, _)| *known == name.replace(['-', '_', ' '], "")) {
            return Ok(game);
        }
        let parts = || {
            let (family, rest) = name.split_once(':')?;
            let (size, k) = rest.split_once(':')?;
            let (columns, rows) = size.split_once('x')?;
            let family = match family {
                "drop" => Family::Drop,
                "free" => Family::Free,
                _ => return None,
            };
            Some((family, columns.parse().ok()?, rows.parse().ok()?, k.parse().ok()?))
        };
        let (family, columns, rows, k) = parts().ok_or_else(|| {
            Error::new(format!(
                "unknown game {}: use connect4, trinity, tictactoe, gomoku, drop:COLSxROWS:K or free:COLSxROWS:K",
                quoted(text)
            ))
        })?;
        Self::sized(family, columns, rows, k)
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((name, _)) = NAMED.iter().find(|(_, game)| game == self) {
            return f.write_str(name);
        }
        let family = if self.family == Family::Drop { "drop" } else { "free" };
        write!(f, "{family}:{}x{}:{}", self.columns, self.rows, self.k)
    }
}
