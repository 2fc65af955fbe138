//! One line of the repertoire, in which the learner is Red.

use inarow_core::error::{Error, Result, quoted};
use inarow_core::rules::{Bits, Board, Move, Position, Record, Side};
use inarow_platform::Random;

use crate::diagram::Diagram;
use crate::repertoire::Repertoire;
use crate::tactics::{self, Advice, Connect4, Reason, board_of, mirrored, moves_where, quick_wins, safe_moves};

#[derive(Clone, Debug)]
pub struct Drill {
    repertoire: &'static Repertoire,
    /// The boards that Yellow steers for.
    line: Vec<Connect4>,
}

impl Drill {
    /// The line is the moves to a diagram.
    pub fn new(line: &str) -> Result<Self> {
        let repertoire = Repertoire::standard();
        if repertoire.diagram(&tactics::play(line)?).is_none() {
            return Err(Error::new(format!("{} is no line of the repertoire", quoted(line))));
        }
        let line = (0..=line.len()).map(|plies| tactics::play(&line[..plies])).collect::<Result<_>>()?;
        Ok(Self { repertoire, line })
    }

    /// The diagram that has taken over in a game.
    pub fn diagram(&self, game: &Record) -> Option<Diagram> {
        game.positions().iter().find_map(|position| self.repertoire.diagram(&board_of(position)))
    }

    /// What Red plays next in a game that has followed the repertoire.
    pub fn advice(&self, game: &Record) -> Result<Advice> {
        let board = board_of(game.position());
        let is_due = board.outcome().is_none() && board.side() == Side::X;
        let advice = is_due.then(|| self.repertoire.advice(&board, self.diagram(game).as_ref()));
        advice.flatten().ok_or_else(|| Error::new("the repertoire has no move here"))
    }

    /// The name of the move to remember next, if there is one. A position and its mirror image have the same.
    pub fn move_name(&self, game: &Record) -> Option<&str> {
        self.advice(game).ok().filter(|advice| advice.reason == Reason::Remembered)?;
        Some(&self.repertoire.remembered(&board_of(game.position()))?.name)
    }

    /// Yellow's move: that of the line or its mirror image, and after it one that holds out. A position always gets the
    /// same, so that a line that was missed comes back as it was.
    pub fn reply(&self, position: &Position) -> Move {
        let board = board_of(position);
        let preferred = [
            moves_where(&board, |next| self.line.contains(next)),
            moves_where(&board, |next| self.line.contains(&mirrored(next))),
            moves_where(&board, |next| quick_wins(next).is_none()),
            safe_moves(&board),
            tactics::threats(&board, Side::X) & board.moves(),
        ];
        let choices = preferred.into_iter().find(|cells| cells.any()).unwrap_or(board.moves());
        position.move_at(choices.nth(Random::new(board.key()).below(choices.count() as usize) as u32))
    }
}
