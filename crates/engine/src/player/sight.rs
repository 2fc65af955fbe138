//! How hard a move is to find, measured by a panel of players who see only so much. Traps, the coach and puzzles use it.

use inarow_core::rules::{Board, Cell, Game, Position, with_board};
use inarow_platform::{Budget, OutOfBudget};

use super::tactics::plausible_moves;
use crate::eval::{Evaluation, Teaching};
use crate::search::near_best;

/// The members of the panel, from the most short-sighted.
pub(crate) const PANEL: usize = 24;
/// A share that is certain. Whole numbers repeat on every platform.
pub const WHOLE: u32 = 1000;

/// A fallible player. It sees every forced win up to a length, and otherwise plays what looks good at a glance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Sight {
    /// The plies of the longest win that it sees.
    pub horizon: u32,
    pub glance: Glance,
}

/// A shallow search with a simple evaluation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Glance {
    depth: u32,
    evaluation: Evaluation,
}

impl Sight {
    pub fn of_member(member: usize, game: Game) -> Self {
        let horizon = 1 + (member % PANEL) as u32 / 2;
        // On a wide board nobody judges by the centre alone, or looks through every reply.
        let (deepest, evaluations) = if game.places_anywhere() { (1, 2) } else { (4 + member as u32 % 2, 3) };
        let evaluation = [Evaluation::Windows, Evaluation::Runs, Evaluation::Centre][member % evaluations];
        Self { horizon, glance: Glance { depth: horizon.min(deepest), evaluation } }
    }
}

impl Glance {
    /// The moves that look nearly best in an unfinished position. There is at least one, and each is as likely.
    pub fn choices(self, position: &Position, budget: &Budget) -> Result<Vec<Cell>, OutOfBudget> {
        let margin = match self.evaluation {
            Evaluation::Windows => 25,
            Evaluation::Runs => 10,
            Evaluation::Centre => 1,
        };
        let moves = plausible_moves(position);
        with_board!(position, board => {
            near_best(board, &Teaching::new(self.evaluation, board.grid()), &moves, self.depth, margin, budget)
        })
    }
}

/// Each member's chance of having found every move that was asked of it so far.
pub(crate) struct Ease([u32; PANEL]);

impl Ease {
    pub fn new() -> Self {
        Self([WHOLE; PANEL])
    }

    /// Asks for a good move, where the point of it shows after `plies`. Who does not see so far may still hit on it.
    pub fn ask(
        &mut self,
        position: &Position,
        plies: u32,
        mut is_good: impl FnMut(Cell) -> Result<bool, OutOfBudget>,
        budget: &Budget,
    ) -> Result<(), OutOfBudget> {
        let (mut shares, mut judged) = (Vec::<(Glance, u32)>::new(), Vec::<(Cell, bool)>::new());
        for (member, chance) in self.0.iter_mut().enumerate() {
            let Sight { horizon, glance } = Sight::of_member(member, position.game());
            if horizon >= plies || *chance == 0 {
                continue;
            }
            if shares.iter().all(|&(known, _)| known != glance) {
                let choices = glance.choices(position, budget)?;
                for &cell in &choices {
                    if judged.iter().all(|&(known, _)| known != cell) {
                        judged.push((cell, is_good(cell)?));
                    }
                }
                let good = choices.iter().filter(|&&cell| judged.contains(&(cell, true))).count();
                shares.push((glance, WHOLE * good as u32 / choices.len() as u32));
            }
            *chance =
                *chance * shares.iter().find(|&&(known, _)| known == glance).map_or(0, |&(_, share)| share) / WHOLE;
        }
        Ok(())
    }

    /// The share of the panel that succeeds.
    pub fn share(&self) -> u32 {
        self.0.iter().sum::<u32>() / PANEL as u32
    }
}
