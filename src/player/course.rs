//! What the course's `inteligente` does before it turns to alpha-beta.

use super::Choice;
use crate::error::Result;
use crate::platform::Limits;
use crate::rules::Position;
use crate::solve::Solver;

/// With this many empty cells or fewer, it first tries the exact solver.
const ENDGAME_CELLS: usize = 16;
/// Bombs can put a proof out of reach however full the board is, so the try is short.
const ENDGAME_NODES: u64 = 300_000;

/// The solver's move, if the board is nearly full and a short try finds one.
pub fn solve_course_endgame(solver: &mut Solver, position: &Position, limits: Limits) -> Result<Option<Choice>> {
    if position.empty_cells() > ENDGAME_CELLS {
        return Ok(None);
    }
    Ok(Choice::from_solution(position, &solver.solve(position, &limits.nodes(ENDGAME_NODES))?))
}
