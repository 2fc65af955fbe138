//! Position strings, such as `7/7/7/7/7/3x3 o`.

use std::fmt::{self, Write};

use super::moves::whole_number;
use super::{Game, NotationError, Position, Side};
use crate::error::{Place, Result, quoted};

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
        return Err(match (rows.len(), fields.len()) {
            (9, 3) => NotationError::PerhapsTrinity { game, rows: game.rows() }.into(),
            (found, _) => NotationError::RowCount { found, game, rows: game.rows() }.into(),
        });
    }
    let mut stones = Vec::with_capacity(game.cells());
    for (index, row) in rows.iter().enumerate() {
        stones.extend(parse_row(row, game.columns()).map_err(|error| error.at(Place::Row { number: index + 1 }))?);
    }
    let side = match fields.first() {
        Some(&"x") => Side::X,
        Some(&"o") => Side::O,
        Some(other) => return Err(NotationError::BadSide { text: quoted(other) }.into()),
        None => return Err(NotationError::NoSide.into()),
    };
    let (phase, left) = if game.has_phases() { parse_phase(&fields[1..])? } else { (0, 1) };
    let fields_used = if game.has_phases() { 3 } else { 1 };
    if let Some(extra) = fields.get(fields_used) {
        return Err(NotationError::AfterPosition { text: quoted(extra) }.into());
    }
    Position::from_stones(game, &stones, side, phase, left)
}

/// The phase, and the placements left.
fn parse_phase(fields: &[&str]) -> Result<(usize, usize)> {
    let phase = fields.first().ok_or(NotationError::NoPhase)?;
    let phase = whole_number(phase).ok_or_else(|| NotationError::BadPhase { text: quoted(phase) })?;
    let left = fields.get(1).ok_or(NotationError::NoPlacements)?;
    let left = whole_number(left).ok_or_else(|| NotationError::BadPlacements { text: quoted(left) })?;
    Ok((phase, left))
}

fn parse_row(mut text: &str, columns: usize) -> Result<Vec<Option<Side>>> {
    let mut stones = Vec::new();
    while let Some(symbol) = text.chars().next() {
        let digits = text.bytes().take_while(u8::is_ascii_digit).count();
        let (stone, count) = match symbol {
            'x' => (Some(Side::X), 1),
            'o' => (Some(Side::O), 1),
            '1'..='9' => (None, text[..digits].parse().unwrap_or(usize::MAX)),
            _ => return Err(NotationError::BadSymbol { text: quoted(&symbol.to_string()) }.into()),
        };
        if count > columns - stones.len() {
            return Err(NotationError::LongRow { columns }.into());
        }
        stones.resize(stones.len() + count, stone);
        text = &text[digits.max(1)..];
    }
    if stones.len() < columns {
        return Err(NotationError::ShortRow { found: stones.len(), columns }.into());
    }
    Ok(stones)
}
