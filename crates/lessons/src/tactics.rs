//! What the side to move can see without a search.

use inarow_core::error::{Error, Result};
use inarow_core::rules::{Bits, Board, Cell, DropBoard, Game, Move, Outlook, Position, Shape, Side, Standard, Threats};

pub(crate) type Connect4 = DropBoard<Standard>;

/// Why some moves are the right ones. The first that applies decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// They make four.
    Win,
    /// After them, every reply lets the mover make four.
    WinInTwo,
    /// Every other lets the opponent make four.
    OnlyMove,
    /// The repertoire has it.
    Remembered,
    /// They have the diagram's lowest number among the moves that do not let the opponent make four.
    Diagram,
    /// They are the moves that do not, and the diagram has a number for none.
    AnySafeMove,
    /// An exercise asks for them.
    Goal,
}

/// The right moves, each of which is as good as the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Advice {
    pub reason: Reason,
    pub(crate) cells: u64,
}

impl Advice {
    /// From the left.
    pub fn moves(self) -> Vec<Move> {
        self.cells.cells().map(|cell| Standard.grid().move_at(cell)).collect()
    }
}

pub(crate) fn board_of(position: &Position) -> Connect4 {
    *position.as_board().expect("lessons are of Connect Four")
}

pub(crate) fn start() -> Connect4 {
    board_of(&Position::new(Game::CONNECT4))
}

/// The board after columns that count from 1.
pub(crate) fn play(moves: &str) -> Result<Connect4> {
    moves.chars().try_fold(start(), |board, digit| Ok(board.play(landing(&board, digit)?)))
}

pub(crate) fn landing(board: &Connect4, digit: char) -> Result<Cell> {
    let is_named = |&cell: &Cell| digit.to_digit(10) == Some(board.grid().place(cell).1 as u32 + 1);
    let found = board.moves().cells().find(is_named).filter(|_| board.outcome().is_none());
    found.ok_or_else(|| Error::new(format!("{digit:?} is not a column that can be played")))
}

pub(crate) fn mirrored_cells(cells: u64) -> u64 {
    let grid = Standard.grid();
    grid.select(|row, column| cells.has(grid.cell(row, Game::CONNECT4.columns() - 1 - column)))
}

pub(crate) fn mirrored(board: &Connect4) -> Connect4 {
    Connect4::new(Standard, Side::BOTH.map(|side| mirrored_cells(board.stones(side))), board.side())
}

/// The moves after which something holds.
#[inline]
pub(crate) fn moves_where(board: &Connect4, holds: impl Fn(&Connect4) -> bool) -> u64 {
    board.moves().cells().filter(|&cell| holds(&board.play(cell))).map(u64::bit).sum()
}

/// The empty cells that would give a side four.
pub(crate) fn threats(board: &Connect4, side: Side) -> u64 {
    board.grid().completions(board.stones(side)) & board.empty()
}

/// The moves that do not let the opponent make four.
pub(crate) fn safe_moves(board: &Connect4) -> u64 {
    match board.outlook() {
        Outlook::Win { .. } => threats(board, board.side()) & board.moves(),
        Outlook::Threatened { defences, .. } => defences,
        Outlook::Quiet => board.moves(),
    }
}

/// The wins in one move, or else those in two.
pub(crate) fn quick_wins(board: &Connect4) -> Option<Advice> {
    let wins = threats(board, board.side()) & board.moves();
    if wins.any() {
        return Some(Advice { reason: Reason::Win, cells: wins });
    }
    let wins = moves_where(board, |next| next.outcome().is_none() && safe_moves(next) == 0);
    wins.any().then_some(Advice { reason: Reason::WinInTwo, cells: wins })
}

fn in_reading_order(cells: u64) -> Vec<usize> {
    cells.cells().map(|cell| Game::CONNECT4.index_of(Standard.grid().place(cell))).collect()
}

/// A side's threats, numbered in reading order.
pub fn threat_cells(position: &Position, side: Side) -> Vec<usize> {
    in_reading_order(threats(&board_of(position), side))
}

/// Where the mover's disc can land without letting the opponent make four, numbered in reading order.
pub fn safe_cells(position: &Position) -> Vec<usize> {
    in_reading_order(safe_moves(&board_of(position)))
}
