//! What a player answers.

use std::time::Duration;

use inarow_core::rules::{Move, Position};
use inarow_platform::Budget;

use super::{Analysis, Value};
use crate::search::{Iteration, RootMove};
use crate::solve::Solution;

/// A player's move, and what it knew when it chose. See [`Player`](super::Player) for an example.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Choice {
    /// The move to play.
    pub best: Move,
    /// The worth of that move, if it was searched.
    pub value: Option<Value>,
    /// How many plies ahead the search looked.
    pub depth: u32,
    /// The positions visited.
    pub nodes: u64,
    /// The time taken.
    pub elapsed: Duration,
    /// The play that it expects, beginning with `best`.
    pub line: Vec<Move>,
    /// Whether `perfect` or `exhaustive` ran out of time to prove a move, and played as `hard`.
    pub fell_back: bool,
}

impl Choice {
    /// Whether the move is proven to keep the result that its value names. If not, it is a guess.
    pub fn is_proven(&self) -> bool {
        matches!(self.value, Some(Value::Proven(_)))
    }

    /// The best move of an analysis.
    #[doc(hidden)]
    pub fn of_analysis(analysis: &Analysis) -> Self {
        let (best, value) = analysis.moves[0];
        let Analysis { depth, nodes, elapsed, .. } = *analysis;
        Self { best, value: Some(value), depth, nodes, elapsed, line: analysis.line.clone(), fell_back: false }
    }

    pub(super) fn unsearched(best: Move) -> Self {
        Self { best, value: None, depth: 0, nodes: 0, elapsed: Duration::ZERO, line: vec![best], fell_back: false }
    }

    /// The move that a solver proved, if it did.
    pub(super) fn from_solution(position: &Position, solution: &Solution) -> Option<Self> {
        let verdict = solution.verdict?;
        Some(Self {
            value: Some(Value::Proven(verdict)),
            depth: verdict.plies.unwrap_or(position.empty_cells() as u32),
            nodes: solution.nodes,
            elapsed: solution.elapsed,
            ..Self::unsearched(solution.best?)
        })
    }

    /// The move of an iteration's that has the rank `pick`, from 0.
    pub(super) fn from_iteration(position: &Position, found: &Iteration, pick: usize, shortest: bool) -> Self {
        let RootMove { cell, score, .. } = found.moves[pick];
        let mut choice = Self::unsearched(position.move_at(cell));
        choice.value = (found.depth > 0).then(|| Value::from_score(score, position.side_to_move(), shortest));
        choice.depth = found.depth;
        if pick == 0 {
            choice.line = position.moves_at(&found.lines[0]);
        }
        choice
    }

    /// The choice with all the nodes and time of a budget.
    pub(super) fn charged(self, budget: &Budget) -> Self {
        Self { nodes: budget.nodes_spent(), elapsed: budget.elapsed(), ..self }
    }
}
