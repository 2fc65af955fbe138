//! Position strings, such as `7/7/7/7/7/3x3 o`.

use std::fmt::{self, Write};

use super::moves::whole_number;
use super::{Error, Game, Position, Result, Side, quoted};

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let game = self.game();
        for row in 0..game.rows() {
            let stones: Vec<_> = (0..game.columns()).map(|column| self.stone(row, column)).collect();
            for run in stones.chunk_by(|a, b| a.is_none() && b.is_none()) {
                match run[0] {
                    Some(side) => write!(f, "{side}")?,
                    None => write!(f, "{}", run.len())?,
                }
            }
            f.write_char(if row + 1 < game.rows() { '/' } else { ' ' })?;
        }
        write!(f, "{}", self.side_to_move())?;
        self.phase().map_or(Ok(()), |phase| write!(f, " {phase} {}", self.placements_left()))
    }
}

/// Reads the lower-case words of a position string.
pub(super) fn parse(game: Game, board: &str, fields: &[&str]) -> Result<Position> {
    let rows: Vec<&str> = board.split('/').collect();
    if rows.len() != game.rows() {
        let hint = if rows.len() == 9 && fields.len() == 3 { "; is the game meant to be trinity?" } else { "" };
        return Err(Error::new(format!("the board has {} rows, but {game} has {}{hint}", rows.len(), game.rows())));
    }
    let mut stones = Vec::with_capacity(game.cells());
    for (index, row) in rows.iter().enumerate() {
        stones.extend(parse_row(row, game.columns()).map_err(|error| error.at(format!("row {}", index + 1)))?);
    }
    let side = match fields.first() {
        Some(&"x") => Side::X,
        Some(&"o") => Side::O,
        Some(other) => return Err(Error::new(format!("the side to move is x or o, not {}", quoted(other)))),
        None => return Err(Error::new("the side to move, x or o, must follow the board")),
    };
    let number = |index: usize, what: &str| match fields.get(index) {
        Some(word) => {
            whole_number(word).ok_or_else(|| Error::new(format!("{what} must be a number, not {}", quoted(word))))
        }
        None => Err(Error::new(format!("{what} must follow the side to move, as in 'x 2 1'"))),
    };
    let (phase, left, used) =
        if game == Game::TRINITY { (number(1, "the phase")?, number(2, "the placements left")?, 3) } else { (0, 1, 1) };
    if let Some(extra) = fields.get(used) {
        return Err(Error::new(format!("{} follows the position: put 'moves' before a move list", quoted(extra))));
    }
    Position::from_stones(game, &stones, side, phase, left)
}

fn parse_row(mut text: &str, columns: usize) -> Result<Vec<Option<Side>>> {
    let mut stones = Vec::new();
    while let Some(symbol) = text.chars().next() {
        let digits = text.bytes().take_while(u8::is_ascii_digit).count();
        let (stone, count) = match symbol {
            'x' => (Some(Side::X), 1),
            'o' => (Some(Side::O), 1),
            '1'..='9' => (None, text[..digits].parse().unwrap_or(usize::MAX)),
            _ => {
                return Err(Error::new(format!(
                    "{} is not x, o or a count of empty cells",
                    quoted(&symbol.to_string())
                )));
            }
        };
        if count > columns - stones.len() {
            return Err(Error::new(format!("it has more than {columns} cells")));
        }
        stones.resize(stones.len() + count, stone);
        text = &text[digits.max(1)..];
    }
    if stones.len() < columns {
        return Err(Error::new(format!("it has {} cells, not {columns}", stones.len())));
    }
    Ok(stones)
}
