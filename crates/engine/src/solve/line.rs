//! The play that follows from a proof.

use inarow_core::error::Result;
use inarow_core::rules::{Move, Outcome, Position};
use inarow_platform::{Budget, Limits};

use super::knowledge::Knowledge;
use super::{Goal, Query, Solution, Solver};

/// Best play in a drawn Trinity position need not end.
const LONGEST_DRAW: usize = 81;
/// The nodes for shortening a win that is longer than its line was said to be.
const PATIENT_NODES: u64 = 1_000_000;
/// What a solution's line may take beyond twice the solution's own nodes, which from a book are none.
const SPARE_NODES: u64 = 5_000_000;

impl Solver {
    /// The play of a win that this solver has just proved, up to the winning move. It is empty for any other solution.
    ///
    /// With an exact verdict the winner plays the quickest win and the loser the longest defence. Otherwise they play the
    /// best that a little more search finds. The proof is still in the table, so this takes no limits.
    ///
    /// # Errors
    /// If the machine has no room for the table.
    pub fn line(&mut self, position: &Position, solution: &Solution) -> Result<Vec<Move>> {
        let Some(verdict) = solution.verdict.filter(|verdict| verdict.outcome != Outcome::Draw) else {
            return Ok(Vec::new());
        };
        let limits = Limits::default().nodes(solution.nodes.saturating_mul(2).saturating_add(SPARE_NODES));
        let goal = if verdict.shortest { Goal::Exact } else { Goal::Short };
        self.play_out(position, solution.best.as_slice(), goal, verdict.plies, &Budget::new(&limits))
    }

    /// `opening`, and then proven play to the end of the game, or as far as the budget lasts.
    ///
    /// More work goes into a win that would take the line beyond `most_plies`.
    pub(crate) fn play_out(
        &mut self,
        start: &Position,
        opening: &[Move],
        goal: Goal,
        most_plies: Option<u32>,
        budget: &Budget,
    ) -> Result<Vec<Move>> {
        let mut line = opening.to_vec();
        let mut position = *start;
        let mut parent: Option<Knowledge> = None;
        for &played in opening {
            let known = *self.knowledge(&position);
            parent = (known.best() == Some(position.cell_of(played)?)).then_some(known);
            position = position.after(played)?;
        }
        if let Some(guide) = &mut self.guide
            && let Some(stored) = guide.look_up(&position)
            && most_plies.is_none_or(|most| line.len() as u32 + stored.plies <= most)
        {
            return Ok([line, guide.line(&position)].concat());
        }
        while position.outcome().is_none() {
            // A bound that is handed down is loose after a poor defence, and comes with no move.
            if parent.is_none_or(|parent| !parent.is_exact()) {
                self.prove(&position, Query::with_move(Goal::Weak), budget)?;
            }
            if let Some(parent) = &parent {
                self.knowledge(&position).inherit(parent);
            }
            let query = Query::with_move(goal);
            let mut known = self.prove(&position, query, budget)?;
            if known.win().zip(most_plies).is_some_and(|(win, most)| line.len() as u32 + win.plies > most) {
                known = self.prove(&position, Query { length_nodes: PATIENT_NODES, ..query }, budget)?;
            }
            let is_endless = known.win().is_none() && line.len() >= LONGEST_DRAW;
            let Some(best) = known.best().filter(|_| !known.lacks_move() && !is_endless) else { break };
            line.push(position.move_at(best));
            position = position.after_cell(best);
            parent = Some(known);
        }
        Ok(line)
    }
}
