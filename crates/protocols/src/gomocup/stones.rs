//! The board as a Gomocup host describes it: stones in the order given, which are ours or theirs but have no colour.

use inarow_core::error::{Error, Result, quoted};
use inarow_core::rules::{Game, Move, Position, Record, Side};

const LINE_LENGTH: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Owner {
    Engine,
    Opponent,
}

#[derive(Clone, Debug)]
pub(super) struct Stones {
    columns: usize,
    rows: usize,
    /// Each with its column and row, from 0.
    placed: Vec<([usize; 2], Owner)>,
}

/// Reads whole numbers with commas between them.
pub(super) fn parse_numbers<const N: usize>(text: &str) -> Result<[usize; N]> {
    let numbers: Option<Vec<usize>> = text.split(',').map(|word| word.trim().parse().ok()).collect();
    let expected = ["a whole number", "two whole numbers with a comma", "three whole numbers with commas"][N - 1];
    numbers
        .and_then(|numbers| numbers.try_into().ok())
        .ok_or_else(|| Error::new(format!("expected {expected}, not {}", quoted(text))))
}

impl Stones {
    pub fn new(columns: usize, rows: usize) -> Result<Self> {
        "gomoku".parse::<Game>()?.resized(columns, rows, LINE_LENGTH)?;
        Ok(Self { columns, rows, placed: Vec::new() })
    }

    pub fn emptied(&self) -> Self {
        Self { placed: Vec::new(), ..*self }
    }

    pub fn with(mut self, place @ [column, row]: [usize; 2], owner: Owner) -> Result<Self> {
        if column >= self.columns || row >= self.rows {
            return Err(Error::new(format!("{column},{row} is off the board")));
        } else if self.placed.iter().any(|&(taken, _)| taken == place) {
            return Err(Error::new(format!("{column},{row} is taken")));
        }
        self.placed.push((place, owner));
        Ok(self)
    }

    /// Adds a line of `BOARD`.
    pub fn with_listed(self, line: &str) -> Result<Self> {
        match parse_numbers(line)? {
            [column, row, 1] => self.with([column, row], Owner::Engine),
            [column, row, 2] => self.with([column, row], Owner::Opponent),
            [.., other] => Err(Error::new(format!("a stone is 1 if ours and 2 if the opponent's, not {other}"))),
        }
    }

    pub fn without(mut self, place @ [column, row]: [usize; 2]) -> Result<Self> {
        let index = self.placed.iter().position(|&(taken, _)| taken == place);
        self.placed.remove(index.ok_or_else(|| Error::new(format!("there is no stone on {column},{row}")))?);
        Ok(self)
    }

    /// The game with the engine to move. Black has more stones, or as many if it is to move.
    pub fn record(&self, rule: Game) -> Result<Record> {
        let game = rule.resized(self.columns, self.rows, LINE_LENGTH)?;
        let own = self.placed.iter().filter(|&&(_, owner)| owner == Owner::Engine).count();
        let side = if 2 * own >= self.placed.len() { Side::X } else { Side::O };
        let colour = |owner| if owner == Owner::Engine { side } else { !side };
        // The last moves guide the search, so the stones are replayed if their order makes a game.
        let mut replayed = Record::new(Position::new(game));
        let is_game = self.placed.iter().all(|&([column, row], owner)| {
            replayed.position().side_to_move() == colour(owner) && replayed.play(Move::on_cell(row, column)).is_ok()
        });
        if is_game && replayed.position().side_to_move() == side {
            return Ok(replayed);
        }
        let mut cells = vec![None; game.cells()];
        for &([column, row], owner) in &self.placed {
            cells[row * self.columns + column] = Some(colour(owner));
        }
        Position::from_stones(game, &cells, side, 0, 1).map(Record::new)
    }
}
