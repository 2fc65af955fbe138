//! A game so far, and the rules against endless play.

use std::fmt;

use super::{Game, IllegalMove, Move, Outcome, Position};
use crate::error::{Error, Result};

/// A game is drawn after this many plies.
pub const MAX_PLIES: usize = 400;

/// Follows a forbidden move that a record holds all the same. With no mark, such a move is taken for a slip.
pub(super) const FOUL_MARK: char = '*';

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ending {
    /// A side has a line.
    Line,
    /// The board is full.
    Full,
    /// A position stands for the third time.
    Repetition,
    /// The game has lasted [`MAX_PLIES`].
    Length,
}

/// A game so far: where it began, and every move since.
///
/// A game is drawn when a position stands for the third time, or after 400 plies.
/// It prints in a form that [`Record::parse`] reads back.
///
/// ```
/// use inarow::{Game, Record};
///
/// let mut game = Record::parse(Game::CONNECT4, "445")?;
/// game.play(game.position().parse_move("3")?)?;
/// assert_eq!(game.to_string(), "4453");
/// game.undo();
/// assert_eq!(game.moves().len(), 3);
/// # Ok::<(), inarow::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// The start, then the position after each move.
    positions: Vec<Position>,
    moves: Vec<Move>,
}

impl Record {
    /// A game that begins at this position.
    pub fn new(start: Position) -> Self {
        Self { positions: vec![start], moves: Vec::new() }
    }

    /// The game being played.
    pub fn game(&self) -> Game {
        self.start().game()
    }

    /// Where the game began.
    pub fn start(&self) -> &Position {
        &self.positions[0]
    }

    /// The position now.
    pub fn position(&self) -> &Position {
        &self.positions[self.moves.len()]
    }

    /// Every move since the start.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The start, then the position after each move.
    #[doc(hidden)]
    pub fn positions(&self) -> &[Position] {
        &self.positions
    }

    /// The game as it stood after its first `plies` moves.
    #[doc(hidden)]
    pub fn up_to(&self, plies: usize) -> Self {
        let plies = plies.min(self.moves.len());
        Self { positions: self.positions[..=plies].to_vec(), moves: self.moves[..plies].to_vec() }
    }

    /// Plays a move.
    ///
    /// # Errors
    /// If the rules forbid the move, or the game is over. The record is then unchanged.
    pub fn play(&mut self, chosen: Move) -> Result<()> {
        self.check_unfinished()?;
        self.positions.push(self.position().after(chosen)?);
        self.moves.push(chosen);
        Ok(())
    }

    /// Plays a move of another program's record. In five in a row that may be a pass, or a foul.
    #[doc(hidden)]
    pub fn play_recorded(&mut self, played: Move) -> Result<()> {
        self.check_unfinished()?;
        self.positions.push(self.position().after_recorded(played)?);
        self.moves.push(played);
        Ok(())
    }

    /// Takes back the last move, if there is one.
    pub fn undo(&mut self) -> Option<Move> {
        let last = self.moves.pop()?;
        self.positions.pop();
        Some(last)
    }

    /// The result, once the game is over.
    pub fn outcome(&self) -> Option<Outcome> {
        self.position().outcome().or_else(|| self.ending().map(|_| Outcome::Draw))
    }

    #[doc(hidden)]
    pub fn ending(&self) -> Option<Ending> {
        let position = self.position();
        if position.outcome().is_some() {
            Some(if position.winning_cells().is_empty() { Ending::Full } else { Ending::Line })
        } else if self.game().can_repeat() && self.times_reached(position) >= 3 {
            Some(Ending::Repetition)
        } else {
            (self.moves.len() >= MAX_PLIES).then_some(Ending::Length)
        }
    }

    /// The positions that have stood twice, and so would draw.
    #[doc(hidden)]
    pub fn repeated_positions(&self) -> impl Iterator<Item = &Position> {
        self.positions.iter().filter(|position| self.game().can_repeat() && self.times_reached(position) >= 2)
    }

    fn times_reached(&self, position: &Position) -> usize {
        self.positions.iter().filter(|&earlier| earlier == position).count()
    }

    /// The game as if the side to move had passed, which shows what the other side threatens.
    ///
    /// # Errors
    /// If the game is over, or is Trinity, where a pass would change the phase.
    pub fn after_pass(&self) -> Result<Self> {
        self.check_unfinished()?;
        let game = self.game();
        let position = self.position();
        if game.has_phases() {
            return Err(Error::new(format!("a side cannot be made to pass in {game}, since that changes the phase")));
        }
        if game.is_five_in_a_row() {
            let mut passed = self.clone();
            return passed.play_recorded(Move::PASS).map(|()| passed);
        }
        let stone = |row, column| position.stone(row, column);
        Ok(Self::new(Position::assemble(game, &stone, !position.side_to_move(), 0, 1)))
    }

    #[doc(hidden)]
    pub fn check_unfinished(&self) -> Result<()> {
        self.outcome().map_or(Ok(()), |outcome| Err(IllegalMove::game_over(outcome).into()))
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let separator = if self.game().has_digit_moves() { "" } else { " " };
        let name = |(&played, before): (&Move, &Position)| match before.is_foul(played) {
            true => format!("{played}{FOUL_MARK}"),
            false => played.to_string(),
        };
        let moves = self.moves.iter().zip(&self.positions).map(name).collect::<Vec<_>>().join(separator);
        match (*self.start() == Position::new(self.game()), moves.is_empty()) {
            (true, true) => f.write_str("startpos"),
            (true, false) => f.write_str(&moves),
            (false, true) => write!(f, "{}", self.start()),
            (false, false) => write!(f, "{} moves {moves}", self.start()),
        }
    }
}
