//! The board as a Gomocup host describes it: stones in the order given, which are ours or theirs but have no colour.

use std::fmt;

use inarow_core::error::{Error, Result, quoted};
use inarow_core::rules::{Game, Move, Position, Record, Side};

const LINE_LENGTH: usize = 5;

/// A point as the protocol writes it: the column and then the row, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Point {
    column: usize,
    row: usize,
}

impl Point {
    pub fn parse(text: &str) -> Result<Self> {
        let [column, row] = parse_numbers(text)?;
        Ok(Self { column, row })
    }

    pub fn as_move(self, game: Game) -> Result<Move> {
        let is_on_board = self.column < game.columns() && self.row < game.rows();
        is_on_board
            .then(|| Move::on_cell(self.row, self.column))
            .ok_or_else(|| Error::new(format!("{self} is off the board")))
    }

    pub fn of(played: Move) -> Self {
        let (row, column) = played.row().zip(played.column()).expect("a move in five in a row is a point");
        Self { column, row }
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.column, self.row)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Owner {
    Engine,
    Opponent,
}

impl Owner {
    fn side(self, engine: Side) -> Side {
        match self {
            Self::Engine => engine,
            Self::Opponent => !engine,
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Stones {
    columns: usize,
    rows: usize,
    placed: Vec<(Point, Owner)>,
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

    pub fn with(mut self, point: Point, owner: Owner) -> Result<Self> {
        if point.column >= self.columns || point.row >= self.rows {
            return Err(Error::new(format!("{point} is off the board")));
        }
        if self.index_of(point).is_some() {
            return Err(Error::new(format!("{point} is taken")));
        }
        self.placed.push((point, owner));
        Ok(self)
    }

    /// Adds a line of `BOARD`.
    pub fn with_listed(self, line: &str) -> Result<Self> {
        let [column, row, code] = parse_numbers(line)?;
        let owner = match code {
            1 => Owner::Engine,
            2 => Owner::Opponent,
            _ => return Err(Error::new(format!("a stone is 1 if ours and 2 if the opponent's, not {code}"))),
        };
        self.with(Point { column, row }, owner)
    }

    pub fn without(mut self, point: Point) -> Result<Self> {
        let index = self.index_of(point).ok_or_else(|| Error::new(format!("there is no stone on {point}")))?;
        self.placed.remove(index);
        Ok(self)
    }

    fn index_of(&self, point: Point) -> Option<usize> {
        self.placed.iter().position(|&(taken, _)| taken == point)
    }

    pub fn game(&self, rule: Game) -> Result<Game> {
        rule.resized(self.columns, self.rows, LINE_LENGTH)
    }

    fn own_count(&self) -> usize {
        self.placed.iter().filter(|&&(_, owner)| owner == Owner::Engine).count()
    }

    /// The game with the engine to move. Black has more stones, or as many if it is to move.
    pub fn record(&self, rule: Game) -> Result<Record> {
        let game = self.game(rule)?;
        let engine = if 2 * self.own_count() >= self.placed.len() { Side::X } else { Side::O };
        // The last moves guide the search, so a game is better than a position.
        self.replay(game, engine).map_or_else(|| self.set_up(game, engine, engine).map(Record::new), Ok)
    }

    /// The position whoever is to move, as just after the engine's own move. The first stone is Black's.
    pub fn position(&self, rule: Game) -> Result<Position> {
        let engine =
            if self.placed.first().is_some_and(|&(_, owner)| owner == Owner::Opponent) { Side::O } else { Side::X };
        self.set_up(self.game(rule)?, engine, Side::BOTH[self.placed.len() % 2])
    }

    fn set_up(&self, game: Game, engine: Side, mover: Side) -> Result<Position> {
        let mut cells = vec![None; game.cells()];
        for &(point, owner) in &self.placed {
            cells[point.row * self.columns + point.column] = Some(owner.side(engine));
        }
        Position::from_stones(game, &cells, mover, 0, 1)
    }

    /// None unless the stones, in their order, are a game with the engine to move.
    fn replay(&self, game: Game, engine: Side) -> Option<Record> {
        let mut record = Record::new(Position::new(game));
        for &(point, owner) in &self.placed {
            if record.position().side_to_move() != owner.side(engine) {
                return None;
            }
            record.play(Move::on_cell(point.row, point.column)).ok()?;
        }
        (record.position().side_to_move() == engine).then_some(record)
    }
}
