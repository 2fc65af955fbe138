//! Every move's exact score.

use inarow_core::error::Result;
use inarow_core::rules::Position;
use inarow_platform::Limits;

use crate::player::Value;
use crate::solve::{Goal, Solver};

/// Stands for an illegal action. It is below every score.
pub const ILLEGAL: i32 = -i32::MAX;

/// The mover's score for each action: Pons's in drop games, and in others a win is 1,000,000,000 less its plies.
///
/// None unless every move is proved. The table is emptied first, so that a limit on nodes gives the same answer
/// whatever was solved before.
pub fn scores_by_action(solver: &mut Solver, position: &Position, limits: &Limits) -> Result<Option<Vec<i32>>> {
    solver.clear();
    let game = position.game();
    let mut scores = vec![ILLEGAL; game.action_count()];
    for (legal, verdict) in solver.solve_all(position, Goal::Exact, limits)?.moves {
        let Some(verdict) = verdict.filter(|verdict| verdict.shortest) else { return Ok(None) };
        let value = || Value::Proven(verdict).score(position.side_to_move());
        scores[game.action_of(legal)] = verdict.score(position).unwrap_or_else(value);
    }
    Ok(Some(scores))
}
