//! Writes out the strategy behind a proven win.

use std::io::{self, Write};

use inarow_core::error::{Error, Result};
use inarow_core::rules::{Move, Outcome, Position, Side};
use inarow_platform::{Budget, Limits};

use super::FIRST_LINE;
use super::positions::PositionMap;
use crate::solve::{Solver, Verdict};

/// A winning move for each position, with the plies that the win is known to take at most.
///
/// Those plies fall with every move, which is what keeps the strategy free of cycles.
struct Exporter<'a> {
    solver: &'a mut Solver,
    budget: &'a Budget<'a>,
    winner: Side,
    moves: PositionMap<WinningMove>,
}

#[derive(Clone, Copy)]
struct WinningMove {
    chosen: Move,
    plies: u32,
    is_written: bool,
}

/// A whole strategy, ready to be written.
pub struct Proof {
    start: Position,
    winner: Side,
    moves: PositionMap<WinningMove>,
}

impl Solver {
    /// The strategy behind a verdict that this solver has just given.
    #[doc(hidden)]
    pub fn proof(&mut self, start: &Position, verdict: Verdict, limits: &Limits) -> Result<Proof> {
        let Outcome::Win(winner) = verdict.outcome else {
            return Err(Error::new("the position is a draw, and a proof file can only show a win"));
        };
        let budget = &Budget::new(limits);
        let mut strategy = Exporter { solver: self, budget, winner, moves: PositionMap::new() };
        strategy.cover(start, verdict.plies.unwrap_or(start.empty_cells() as u32))?;
        Ok(Proof { start: *start, winner, moves: strategy.moves })
    }
}

impl Exporter<'_> {
    fn cover(&mut self, position: &Position, plies: u32) -> Result<()> {
        if position.outcome().is_some() {
            return Ok(());
        }
        if position.side_to_move() != self.winner {
            return position.children().try_for_each(|(_, child)| self.cover(&child, plies - 1));
        }
        if self.known(position, plies).is_some() {
            return Ok(());
        }
        // Solvers skip the mirror images of what they have proved, so those are copied rather than searched.
        let game = position.game();
        let mirrored = game.symmetries().find_map(|symmetry| {
            let (chosen, plies) = self.known(&position.mapped(symmetry), plies)?;
            Some((position.legal_moves().into_iter().find(|legal| legal.mapped(game, symmetry) == chosen)?, plies))
        });
        let (chosen, plies) = match mirrored {
            Some(found) => found,
            None => (self.solver.proof_move(position, plies, self.budget)?)
                .ok_or_else(|| Error::new("a limit ran out before the proof was whole"))?,
        };
        let winning = WinningMove { chosen, plies, is_written: false };
        *self.moves.get_or_insert(position, winning)? = winning;
        self.cover(&position.after(chosen)?, plies - 1)
    }

    fn known(&self, position: &Position, plies: u32) -> Option<(Move, u32)> {
        self.moves.get(position).filter(|winning| winning.plies <= plies).map(|winning| (winning.chosen, winning.plies))
    }
}

impl Proof {
    /// Writes the file, and returns the number of positions in it.
    pub fn write(mut self, out: &mut impl Write) -> io::Result<usize> {
        writeln!(out, "{FIRST_LINE}\ngame {}\nstart {}\nwinner {}", self.start.game(), self.start, self.winner)?;
        let mut written = 0;
        let mut open = vec![self.start];
        while let Some(position) = open.pop() {
            match self.moves.get_mut(&position) {
                None => open.extend(position.children().map(|(_, child)| child)),
                Some(WinningMove { chosen, is_written: is_written @ false, .. }) => {
                    *is_written = true;
                    written += 1;
                    writeln!(out, "{position}\t{chosen}")?;
                    open.push(position.after(*chosen).map_err(io::Error::other)?);
                }
                Some(_) => {}
            }
        }
        Ok(written)
    }
}
