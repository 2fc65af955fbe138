//! How hard a move is to find, measured by a panel of players who see only so much. Traps, the coach and puzzles use it.

use inarow_core::rules::{Board, Cell, Game, Position, with_board};
use inarow_platform::{Budget, OutOfBudget};

use super::tactics::plausible_moves;
use crate::eval::{Evaluation, Teaching};
use crate::search::near_best;

/// The members of the panel, from the most short-sighted.
pub(crate) const PANEL: usize = 24;
/// A share that is certain, in thousandths. Whole numbers repeat on every platform.
pub const WHOLE: u32 = 1000;

/// A fallible player. It sees every forced win up to a length, and otherwise plays what a shallow search likes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Member {
    /// The plies of the longest win that it sees.
    pub horizon: u32,
    pub search: ShallowSearch,
}

/// Alpha-beta with a simple evaluation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ShallowSearch {
    pub depth: u32,
    evaluation: Evaluation,
}

impl Member {
    pub fn new(index: usize, game: Game) -> Self {
        const EVALUATIONS: [Evaluation; 3] = [Evaluation::Windows, Evaluation::Runs, Evaluation::Centre];
        let horizon = 1 + (index % PANEL) as u32 / 2;
        // On a wide board nobody judges by the centre alone, or looks through every reply.
        let evaluations = if game.places_anywhere() { &EVALUATIONS[..2] } else { &EVALUATIONS };
        let deepest = if game.places_anywhere() { 1 } else { 4 + index as u32 % 2 };
        let search = ShallowSearch::new(horizon.min(deepest), evaluations[index % evaluations.len()]);
        Self { horizon, search }
    }
}

impl ShallowSearch {
    pub const fn new(depth: u32, evaluation: Evaluation) -> Self {
        Self { depth, evaluation }
    }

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
        // Members share searches, and searches share moves, so each is worked out once.
        let mut shares = Vec::new();
        let mut judged = Vec::new();
        for (index, chance) in self.0.iter_mut().enumerate() {
            let member = Member::new(index, position.game());
            if member.horizon >= plies || *chance == 0 {
                continue;
            }
            let share = remembered(&mut shares, member.search, || {
                let choices = member.search.choices(position, budget)?;
                let mut good = 0;
                for &cell in &choices {
                    good += u32::from(remembered(&mut judged, cell, || is_good(cell))?);
                }
                Ok(WHOLE * good / choices.len() as u32)
            })?;
            *chance = *chance * share / WHOLE;
        }
        Ok(())
    }

    /// The share of the panel that succeeds.
    pub fn share(&self) -> u32 {
        self.0.iter().sum::<u32>() / PANEL as u32
    }
}

fn remembered<K: PartialEq, V: Copy>(
    memory: &mut Vec<(K, V)>,
    key: K,
    work_out: impl FnOnce() -> Result<V, OutOfBudget>,
) -> Result<V, OutOfBudget> {
    if let Some(&(_, value)) = memory.iter().find(|(known, _)| *known == key) {
        return Ok(value);
    }
    let value = work_out()?;
    memory.push((key, value));
    Ok(value)
}
