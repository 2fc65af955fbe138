//! The course's `inteligente`, and our stand-ins for its ninjas.

use super::casual::{Level, OPTIONS, casual};
use super::engine::HARD;
use super::textbook::{ALPHABETA, Textbook};
use crate::player::Choice;
use crate::player::strategy::{Builtin, Strategy};
use crate::solve::{Goal, Query, Solver};
use inarow_core::error::Result;
use inarow_core::rules::Record;
use inarow_platform::{Budget, Limits};

/// With this many empty cells or fewer, `inteligente` first tries the exact solver.
const ENDGAME_CELLS: usize = 16;
/// Bombs can put a proof out of reach however full the board is, so the try is short.
const ENDGAME_NODES: u64 = 300_000;

pub const INTELIGENTE: Builtin = Builtin::new("inteligente", ALPHABETA.signature.options, |options, settings| {
    Ok(Box::new(Inteligente { search: Textbook::alphabeta(options), solver: Solver::new(settings) }))
});

pub const NINJA1: Builtin = Builtin::new("ninja1", OPTIONS, |_, settings| {
    casual(settings, |_| Level { depth: 1, margin: 60, milliseconds: 250 })
});
pub const NINJA2: Builtin = Builtin::new("ninja2", OPTIONS, |_, settings| {
    casual(settings, |_| Level { depth: 4, margin: 20, milliseconds: 500 })
});
pub const NINJA3: Builtin = Builtin::new("ninja3", OPTIONS, |_, settings| {
    casual(settings, |_| Level { depth: 7, margin: 5, milliseconds: 1000 })
});
pub const NINJA4: Builtin = Builtin::new("ninja4", OPTIONS, HARD.build);

struct Inteligente {
    search: Textbook,
    solver: Solver,
}

impl Strategy for Inteligente {
    fn choose(&mut self, record: &Record, limits: Limits, _: &mut dyn FnMut(&Choice)) -> Result<Choice> {
        let position = record.position();
        let budget = Budget::new(&limits);
        if position.empty_cells() <= ENDGAME_CELLS {
            let solution = self.solver.answer(position, Query::with_move(Goal::Exact), &budget.half(ENDGAME_NODES))?;
            if solution.verdict.is_some_and(|verdict| verdict.shortest)
                && let Some(proved) = Choice::from_solution(position, &solution)
            {
                return Ok(proved);
            }
        }
        Ok(self.search.choose_within(position, &limits, &budget))
    }
}
