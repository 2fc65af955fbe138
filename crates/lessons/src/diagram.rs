//! Numbers on the cells, which tell Red what to play for the rest of a game.

use std::str::FromStr;

use inarow_core::error::{Error, Result, quoted};
use inarow_core::rules::{Bits, Game, Shape, Standard};

use crate::tactics::mirrored_cells;

/// The cells of each number, from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagram(Vec<u64>);

impl Diagram {
    /// The number of a cell, which is given in reading order.
    pub fn number(&self, cell: usize) -> Option<usize> {
        let columns = Game::CONNECT4.columns();
        let cell = Standard.grid().cell(cell / columns, cell % columns);
        Some(self.0.iter().position(|cells| cells.has(cell))? + 1)
    }

    /// The highest number.
    pub(crate) fn numbers(&self) -> usize {
        self.0.len()
    }

    /// Those of some cells that have the lowest number, if any has one.
    pub(crate) fn lowest(&self, choices: u64) -> Option<u64> {
        self.0.iter().map(|cells| cells & choices).find(|cells| cells.any())
    }

    pub(crate) fn mirrored(&self) -> Self {
        Self(self.0.iter().copied().map(mirrored_cells).collect())
    }
}

impl FromStr for Diagram {
    type Err = Error;

    /// Reads the rows from the top, with `/` between them. A cell is a dot, or its number in base 36.
    fn from_str(text: &str) -> Result<Self> {
        let rows: Vec<&str> = text.split('/').collect();
        if rows.len() != Game::CONNECT4.rows() || rows.iter().any(|row| row.len() != Game::CONNECT4.columns()) {
            return Err(Error::new("a diagram has six rows of seven cells"));
        }
        let mut numbers = Vec::new();
        for (row, marks) in rows.iter().enumerate() {
            for (column, mark) in marks.chars().enumerate().filter(|&(_, mark)| mark != '.') {
                let Some(number @ 1..) = mark.to_digit(36) else {
                    return Err(Error::new(format!("{} is neither a number nor a dot", quoted(&mark.to_string()))));
                };
                numbers.resize(numbers.len().max(number as usize), 0);
                numbers[number as usize - 1] |= u64::bit(Standard.grid().cell(row, column));
            }
        }
        Ok(Self(numbers))
    }
}
