//! A position of any game, chosen at run time.

use std::any::Any;
use std::fmt;

use super::rule::Rule;
use super::{
    Bits, Board, Cell, Custom, DropBoard, FreeBoard, Game, Grid, IllegalMove, Move, Outcome, PositionError, Shape,
    Side, Special, Standard, TrinityBoard, Wide,
};
use crate::error::Result;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AnyBoard {
    Connect4(DropBoard<Standard>),
    Drop(DropBoard<Custom>),
    Trinity(TrinityBoard),
    SmallFree(FreeBoard<u128>),
    LargeFree(FreeBoard<Wide>),
}

/// Evaluates an expression with a reference to the position's own board type, so that it is compiled for each.
#[macro_export]
macro_rules! with_board {
    ($position:expr, $board:ident => $body:expr) => {
        match &$position.board {
            $crate::rules::AnyBoard::Connect4($board) => $body,
            $crate::rules::AnyBoard::Drop($board) => $body,
            $crate::rules::AnyBoard::Trinity($board) => $body,
            $crate::rules::AnyBoard::SmallFree($board) => $body,
            $crate::rules::AnyBoard::LargeFree($board) => $body,
        }
    };
}
pub use crate::with_board;

macro_rules! position_from {
    ($($variant:ident($board:ty)),*) => {$(
        #[doc(hidden)]
        impl From<$board> for Position {
            fn from(board: $board) -> Self {
                Self { board: AnyBoard::$variant(board) }
            }
        }
    )*};
}

position_from!(
    Connect4(DropBoard<Standard>),
    Drop(DropBoard<Custom>),
    Trinity(TrinityBoard),
    SmallFree(FreeBoard<u128>),
    LargeFree(FreeBoard<Wide>)
);

/// The stones on a board and whose turn it is. It prints as a position string.
///
/// A position has no history: see [`Record`](super::Record) for a game and its moves.
///
/// ```
/// use inarow::{Game, Position, Side};
///
/// let start = Position::new(Game::CONNECT4);
/// let next = start.after(start.parse_move("4")?)?;
/// assert_eq!(next.to_string(), "7/7/7/7/7/3x3 o");
/// assert_eq!(next.stone(5, 3), Some(Side::X));
/// assert_eq!(next.legal_moves().len(), 7);
/// # Ok::<(), inarow::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position {
    #[doc(hidden)]
    pub board: AnyBoard,
}

impl Position {
    /// The start of a game.
    pub fn new(game: Game) -> Self {
        match game.rule {
            Rule::Trinity => TrinityBoard::start().into(),
            _ => Self::assemble(game, &|_, _| None, Side::X, 0, 1),
        }
    }

    /// Sets up a position from its stones in reading order. Only Trinity uses `phase` and `left`.
    #[doc(hidden)]
    pub fn from_stones(game: Game, stones: &[Option<Side>], side: Side, phase: usize, left: usize) -> Result<Self> {
        if stones.len() != game.cells() {
            return Err(PositionError::CellCount { game, cells: game.cells(), found: stones.len() }.into());
        }
        let stone = |row: usize, column: usize| stones[row * game.columns() + column];
        let floats = |&(row, column): &(usize, usize)| {
            row + 1 < game.rows() && stone(row, column).is_some() && stone(row + 1, column).is_none()
        };
        match game.rule {
            Rule::Trinity if phase > 2 => return Err(PositionError::Phase { found: phase }.into()),
            Rule::Trinity if !(1..=2).contains(&left) => {
                return Err(PositionError::PlacementsLeft { found: left }.into());
            }
            Rule::Drop if let Some((row, column)) = game.places().find(floats) => {
                return Err(PositionError::FloatingDisc { row: row + 1, column: column + 1 }.into());
            }
            _ => {}
        }
        let position = Self::assemble(game, &stone, side, phase as u8, left as u8);
        let line_start = |side| position.line_of(side).first().map(|&(row, column)| Move::on_cell(row, column));
        match Side::BOTH.map(line_start) {
            [Some(x), Some(o)] => Err(PositionError::TwoLines { x, o }.into()),
            _ => Ok(position),
        }
    }

    pub(super) fn assemble(
        game: Game,
        stone: &dyn Fn(usize, usize) -> Option<Side>,
        side: Side,
        phase: u8,
        left: u8,
    ) -> Self {
        fn sets<B: Bits>(grid: Grid<B>, stone: &dyn Fn(usize, usize) -> Option<Side>) -> [B; 2] {
            Side::BOTH.map(|side| grid.select(|row, column| stone(row, column) == Some(side)))
        }
        match game.rule {
            Rule::Drop if game == Game::CONNECT4 => DropBoard::new(Standard, sets(Standard.grid(), stone), side).into(),
            Rule::Drop => {
                let shape = Custom::new(game);
                DropBoard::new(shape, sets(shape.grid(), stone), side).into()
            }
            Rule::Trinity => TrinityBoard::new(sets(super::trinity::GRID, stone), side, phase, left).into(),
            _ if Grid::<u128>::fits(game) => {
                let grid = Grid::<u128>::new(game);
                FreeBoard::new(grid, sets(grid, stone), side).into()
            }
            _ => {
                let grid = Grid::<Wide>::new(game);
                FreeBoard::new(grid, sets(grid, stone), side).into()
            }
        }
    }

    /// The game that this is a position of.
    pub fn game(&self) -> Game {
        with_board!(self, board => board.grid().game)
    }

    /// Whose turn it is. In Trinity a side often moves twice running.
    pub fn side_to_move(&self) -> Side {
        with_board!(self, board => board.side())
    }

    /// The result, if there is a line or the board is full.
    pub fn outcome(&self) -> Option<Outcome> {
        with_board!(self, board => board.outcome())
    }

    /// The stone at a row and column, both from 0 at the top left. There is none off the board.
    pub fn stone(&self, row: usize, column: usize) -> Option<Side> {
        if row >= self.game().rows() || column >= self.game().columns() {
            return None;
        }
        with_board!(self, board => {
            let cell = board.grid().cell(row, column);
            Side::BOTH.into_iter().find(|&side| board.stones(side).has(cell))
        })
    }

    /// Trinity's phase, 0 to 2: a stone may go where `(row + column) % 3` equals it.
    pub fn phase(&self) -> Option<usize> {
        self.trinity().map(TrinityBoard::phase)
    }

    /// The placements left in this turn: 1 or 2 in Trinity, and 1 in other games.
    pub fn placements_left(&self) -> usize {
        self.trinity().map_or(1, |board| board.placements_left() as usize)
    }

    /// The legal moves in reading order. A finished game has none.
    pub fn legal_moves(&self) -> Vec<Move> {
        if self.outcome().is_some() {
            return Vec::new();
        }
        with_board!(self, board => board.moves().cells().map(|cell| board.grid().move_at(cell)).collect())
    }

    /// Reads a legal move: `4`, `f1` or `pass`, or `row,column` counted from 0.
    ///
    /// # Errors
    /// If the text is not a move, or the rules forbid it. The message says which rule.
    pub fn parse_move(&self, text: &str) -> Result<Move> {
        let chosen = Move::parse_typed(self.game(), text)?;
        self.cell_of(chosen).map(|_| chosen)
    }

    /// The position after a move.
    ///
    /// # Errors
    /// If the rules forbid the move.
    pub fn after(&self, chosen: Move) -> Result<Self> {
        Ok(self.after_cell(self.cell_of(chosen)?))
    }

    /// The position after a move of another program's record. In five in a row that may be a pass, or a foul.
    #[doc(hidden)]
    pub fn after_recorded(&self, played: Move) -> Result<Self> {
        if !self.game().is_five_in_a_row() || self.outcome().is_some() {
            return self.after(played);
        }
        if played == Move::PASS {
            return Ok(Self::assemble(self.game(), &|row, column| self.stone(row, column), !self.side_to_move(), 0, 1));
        }
        self.empty_cell(played).map_or_else(|| self.after(played), |cell| Ok(self.after_cell(cell)))
    }

    /// Whether a move is on an empty point that renju forbids.
    #[doc(hidden)]
    pub fn is_foul(&self, played: Move) -> bool {
        let is_foul = |cell| with_board!(self, board => board.foul(cell)).is_some();
        self.game().has_forbidden_points() && self.outcome().is_none() && self.empty_cell(played).is_some_and(is_foul)
    }

    fn empty_cell(&self, played: Move) -> Option<Cell> {
        let (row, column) = played.row().zip(played.column())?;
        let is_empty = row < self.game().rows() && column < self.game().columns() && self.stone(row, column).is_none();
        is_empty.then(|| with_board!(self, board => board.grid().cell(row, column)))
    }

    #[doc(hidden)]
    pub fn after_cell(&self, legal: Cell) -> Self {
        with_board!(self, board => board.play(legal).into())
    }

    /// The row and column that a legal move, or a foul, fills.
    #[doc(hidden)]
    pub fn landing(&self, chosen: Move) -> Option<(usize, usize)> {
        let foul = || self.empty_cell(chosen).filter(|_| self.is_foul(chosen));
        let cell = self.cell_of(chosen).ok().filter(|_| chosen != Move::PASS).or_else(foul)?;
        Some(with_board!(self, board => board.grid().place(cell)))
    }

    /// The row and column of every stone in a winning line.
    #[doc(hidden)]
    pub fn winning_cells(&self) -> Vec<(usize, usize)> {
        Side::BOTH.into_iter().flat_map(|side| self.line_of(side)).collect()
    }

    #[doc(hidden)]
    pub fn special(&self, row: usize, column: usize) -> Option<Special> {
        Special::at(self.trinity()?.grid().cell(row, column))
    }

    /// What decides a full Trinity board.
    #[doc(hidden)]
    pub fn runs_of_four(&self, side: Side) -> Option<u32> {
        self.trinity().map(|board| board.runs_of_four(side))
    }

    #[doc(hidden)]
    pub fn empty_cells(&self) -> usize {
        with_board!(self, board => board.empty().count() as usize)
    }

    /// The row and column of each empty cell that renju forbids to the side to move.
    #[doc(hidden)]
    pub fn forbidden_points(&self) -> Vec<(usize, usize)> {
        if !self.game().has_forbidden_points() || self.outcome().is_some() {
            return Vec::new();
        }
        with_board!(self, board => {
            let forbidden = board.empty() & !board.moves();
            forbidden.cells().map(|cell| board.grid().place(cell)).collect()
        })
    }

    /// The bitboard, for code that was chosen for this type of board.
    #[doc(hidden)]
    pub fn as_board<B: Board>(&self) -> Option<&B> {
        with_board!(self, board => (board as &dyn Any).downcast_ref())
    }

    fn trinity(&self) -> Option<&TrinityBoard> {
        self.as_board()
    }

    fn line_of(&self, side: Side) -> Vec<(usize, usize)> {
        with_board!(self, board => {
            board.grid().winning_lines(board.stones(side), side).cells().map(|cell| board.grid().place(cell)).collect()
        })
    }

    /// Each legal move with the position after it.
    #[doc(hidden)]
    pub fn children(&self) -> impl Iterator<Item = (Move, Self)> + use<> {
        let children: Vec<_> = with_board!(self, board => {
            let moves = board.moves().cells().filter(|_| board.outcome().is_none());
            moves.map(|cell| (board.grid().move_at(cell), board.play(cell).into())).collect()
        });
        children.into_iter()
    }

    /// What tells a position from the others of its game, in less room than the position takes.
    #[doc(hidden)]
    pub fn packed(&self) -> Vec<u64> {
        fn words<B: Board>(board: &B) -> Vec<u64> {
            let set = |side| (0..B::Bits::CAPACITY as usize / 64).map(move |index| board.stones(side).word(index));
            set(Side::X).chain(set(Side::O)).chain([board.state().into()]).collect()
        }
        with_board!(self, board => words(board))
    }

    #[doc(hidden)]
    pub fn move_at(&self, cell: Cell) -> Move {
        with_board!(self, board => board.grid().move_at(cell))
    }

    #[doc(hidden)]
    pub fn moves_at(&self, cells: &[Cell]) -> Vec<Move> {
        cells.iter().map(|&cell| self.move_at(cell)).collect()
    }

    /// The bit that stands for a legal move.
    #[doc(hidden)]
    pub fn cell_of(&self, chosen: Move) -> Result<Cell> {
        if let Some(outcome) = self.outcome() {
            return Err(IllegalMove::game_over(outcome).into());
        }
        with_board!(self, board => board.moves().cells().find(|&cell| board.grid().move_at(cell) == chosen))
            .ok_or_else(|| self.objection_to(chosen).into())
    }

    /// The rule that an illegal move breaks.
    fn objection_to(&self, chosen: Move) -> IllegalMove {
        let game = self.game();
        let Some(column) = chosen.column() else { return IllegalMove::NeedlessPass };
        let row = chosen.row().unwrap_or(0);
        let objection = if row >= game.rows() || column >= game.columns() || chosen != game.move_at_place(row, column) {
            None
        } else if game.has_gravity() {
            Some(IllegalMove::ColumnFull { column: chosen })
        } else if self.stone(row, column).is_some() {
            Some(IllegalMove::Taken { cell: chosen })
        } else {
            with_board!(self, board => board.foul(board.grid().cell(row, column)))
        };
        objection.unwrap_or(IllegalMove::OtherGame { chosen, game })
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({}, {self})", self.game())
    }
}
