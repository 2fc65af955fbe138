//! The course's board files.

use super::moves::whole_number;
use super::{BoardFileError, Game, Position, PositionError, Side};
use crate::error::{Error, Place, Result, quoted};
use crate::text::unmarked;

/// The largest board file that is read.
pub const MAX_FILE_BYTES: usize = 64 * 1024;

/// A line that holds numbers.
struct Line {
    number: usize,
    values: Vec<usize>,
}

impl Line {
    fn fault(&self, error: impl Into<Error>) -> Error {
        error.into().at(Place::Line { number: self.number })
    }
}

impl Position {
    /// Reads the text of a board file, which also says what the game is.
    ///
    /// ```
    /// use inarow::Position;
    ///
    /// let position = Position::from_board_file("3 3 3\n0 2\n0 0 0\n0 1 0\n0 0 0\n")?;
    /// assert_eq!(position.to_string(), "3/1x1/3 o");
    /// # Ok::<(), inarow::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the text is malformed, has lines for both sides, or is longer than 64 KiB.
    pub fn from_board_file(text: &str) -> Result<Self> {
        if text.len() > MAX_FILE_BYTES {
            return Err(BoardFileError::TooLarge { kib: MAX_FILE_BYTES >> 10 }.into());
        }
        let lines = numbers_by_line(text)?;
        let size = lines.first().ok_or(BoardFileError::Empty)?;
        let &[rows, columns, k] = &size.values[..] else {
            return Err(size.fault(BoardFileError::BadSize { found: size.values.len() }));
        };
        let game = Game::from_course_size(rows, columns, k).map_err(|error| size.fault(error))?;
        let turn = lines.get(1).ok_or_else(|| size.fault(BoardFileError::NoTurn))?;
        let (phase, player, left) = match turn.values[..] {
            [phase, player] => (phase, player, 2),
            [phase, player, left] | [phase, player, left, _] => (phase, player, left),
            _ => return Err(turn.fault(BoardFileError::BadTurn { found: turn.values.len() })),
        };
        let side = side_numbered(player).ok_or_else(|| turn.fault(BoardFileError::BadPlayer { found: player }))?;
        if game == Game::TRINITY && !(1..=2).contains(&left) {
            return Err(turn.fault(PositionError::PlacementsLeft { found: left }));
        }
        let stones = read_grid(game, &lines[2..], turn)?;
        Self::from_stones(game, &stones, side, phase % 3, left)
    }

    /// The position as a board file. Drop games have none, nor does `free:9x9:5`, which would read as Trinity.
    #[doc(hidden)]
    pub fn to_board_file(&self) -> Option<String> {
        let game = self.game();
        let rows = game.rows();
        let columns = game.columns();
        let k = game.line_length();
        if Game::from_course_size(rows, columns, k) != Ok(game) {
            return None;
        }
        let number = |side: Option<Side>| side.map_or(0, |side| side as usize + 1);
        let phase = self.phase().unwrap_or(0);
        let player = number(Some(self.side_to_move()));
        let mut text = format!("{rows} {columns} {k}\n{phase} {player} {} 0\n", self.placements_left());
        for (row, column) in game.places() {
            text += &number(self.stone(row, column)).to_string();
            text.push(if column + 1 < columns { ' ' } else { '\n' });
        }
        Some(text)
    }
}

fn side_numbered(number: usize) -> Option<Side> {
    Side::BOTH.get(number.checked_sub(1)?).copied()
}

fn numbers_by_line(text: &str) -> Result<Vec<Line>> {
    let mut lines = Vec::new();
    // Spreadsheets add quotes, and DOS editors an end-of-file mark.
    let separates = |symbol: char| symbol.is_whitespace() || matches!(symbol, ',' | ';' | '"' | '\u{1a}');
    for (index, text) in text.replace("\r\n", "\n").split(['\n', '\r']).enumerate() {
        let mut line = Line { number: index + 1, values: Vec::new() };
        let before_comment = unmarked(text).split('#').next().unwrap_or_default();
        for word in before_comment.split(separates).filter(|word| !word.is_empty()) {
            let value = whole_number(word).ok_or_else(|| match lines.len() {
                0 | 1 => line.fault(BoardFileError::NotANumber { text: quoted(word) }),
                _ => line.fault(BoardFileError::NotACell { text: quoted(word) }),
            })?;
            line.values.push(value);
        }
        if !line.values.is_empty() {
            lines.push(line);
        }
    }
    Ok(lines)
}

fn read_grid(game: Game, lines: &[Line], before: &Line) -> Result<Vec<Option<Side>>> {
    let rows = game.rows();
    let columns = game.columns();
    let mut stones = Vec::with_capacity(game.cells());
    for line in lines {
        // A line may hold several rows, but never part of one: that would shift every later stone.
        if line.values.len() % columns != 0 {
            return Err(match line.values.len() {
                1 => line.fault(BoardFileError::Unspaced { columns }),
                found => line.fault(BoardFileError::RowLength { columns, found }),
            });
        }
        if stones.len() + line.values.len() > game.cells() {
            return Err(line.fault(BoardFileError::TooManyRows { rows }));
        }
        if let Some(index) = line.values.iter().position(|&value| value > 2) {
            return Err(line.fault(BoardFileError::BadCell { number: index + 1, found: line.values[index] }));
        }
        stones.extend(line.values.iter().map(|&value| side_numbered(value)));
    }
    if stones.len() < game.cells() {
        let last = lines.last().unwrap_or(before);
        let found = stones.len() / columns;
        let turn = before.number;
        return Err(last.fault(BoardFileError::TooFewRows { found, rows, turn }));
    }
    Ok(stones)
}
