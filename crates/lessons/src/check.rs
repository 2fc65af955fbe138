//! Playing a repertoire against every defence, to the end of each game. It uses no solver, and nothing of the maker's.

use inarow_core::error::{Error, Result};
use inarow_core::rules::{Bits, Board, Cell, Outcome, Side};
use rustc_hash::FxHashSet;

use crate::diagram::Diagram;
use crate::repertoire::Repertoire;
use crate::tactics::{self, Connect4, mirrored};

/// What a check came across.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Checked {
    /// The diagrams that took over, which are all there are unless one is needless.
    pub diagrams: usize,
    /// The positions in which Yellow tried every move, once for each diagram that led there.
    pub positions: usize,
}

impl Repertoire {
    /// Shows that Red wins every game after some moves, whichever of the right moves it plays. An error has the moves of
    /// a game in which it does not.
    pub fn check(&self, start: &str) -> Result<Checked> {
        let mut check =
            Check { repertoire: self, line: start.into(), begun: FxHashSet::default(), done: Checked::default() };
        check.red_moves(&tactics::play(start)?, None, &mut Played::default())?;
        Ok(check.done)
    }
}

/// The discs of the boards with Yellow to move that have been played out, under one diagram or before any.
type Played = FxHashSet<[u64; 2]>;

struct Check<'a> {
    repertoire: &'a Repertoire,
    line: String,
    /// The boards on which a diagram has taken over.
    begun: FxHashSet<Connect4>,
    done: Checked,
}

impl Check<'_> {
    fn red_moves(&mut self, board: &Connect4, diagram: Option<&Diagram>, played: &mut Played) -> Result<()> {
        if diagram.is_none()
            && let Some(diagram) = self.repertoire.diagram(board)
        {
            if !self.begun.insert(*board) {
                return Ok(());
            }
            self.done.diagrams += usize::from(mirrored(board) == *board || !self.begun.contains(&mirrored(board)));
            return self.red_moves(board, Some(&diagram), &mut Played::default());
        }
        let Some(advice) = self.repertoire.advice(board, diagram) else { return Err(self.fault("Red has no move")) };
        assert!(advice.cells.any() && advice.cells & !board.moves() == 0, "advice is of legal moves");
        advice.cells.cells().try_for_each(|cell| self.play(board, cell, diagram, played))
    }

    fn yellow_moves(&mut self, board: &Connect4, diagram: Option<&Diagram>, played: &mut Played) -> Result<()> {
        if !played.insert(Side::BOTH.map(|side| board.stones(side))) {
            return Ok(());
        }
        self.done.positions += 1;
        board.moves().cells().try_for_each(|cell| self.play(board, cell, diagram, played))
    }

    fn play(&mut self, board: &Connect4, cell: Cell, diagram: Option<&Diagram>, played: &mut Played) -> Result<()> {
        let next = board.play(cell);
        self.line.push(char::from(b'1' + board.grid().place(cell).1 as u8));
        match (next.outcome(), next.side()) {
            (Some(Outcome::Win(Side::X)), _) => {}
            (Some(_), _) => return Err(self.fault("Red has not won")),
            (None, Side::X) => self.red_moves(&next, diagram, played)?,
            (None, Side::O) => self.yellow_moves(&next, diagram, played)?,
        }
        self.line.pop();
        Ok(())
    }

    fn fault(&self, what: &str) -> Error {
        Error::new(format!("{what} after {}", self.line))
    }
}
