//! The `minimax` and `alphabeta` players.

use super::spec::Kind;
use super::{Choice, Player};
use crate::error::{Error, Result};
use crate::eval::{Evaluation, Outside, Teaching};
use crate::platform::{Budget, Limits};
use crate::rules::{Board, Position, Record, Side, with_board};
use crate::search::{MAX_DEPTH, Method, textbook_search};

impl Player {
    pub(super) fn play_by_the_book(&self, position: &Position, method: Method, limits: &Limits) -> Choice {
        let depth = textbook_depth(method, limits);
        let evaluation = self.spec.evaluation.unwrap_or(Evaluation::Windows);
        let budget = Budget::new(limits);
        let (report, nodes) = with_board!(position, board => {
            textbook_search(board, &Teaching::new(evaluation, board.grid()), method, depth, &budget)
        });
        Choice { nodes, elapsed: budget.elapsed(), ..Choice::from_report(position, &report, 0, true) }
    }

    /// Refuses unless this is `minimax` or `alphabeta` with no evaluation of its own.
    #[doc(hidden)]
    pub fn check_takes_evaluation(&self) -> Result<()> {
        self.open_method().map(drop)
    }

    fn open_method(&self) -> Result<Method> {
        match (self.spec.kind, self.spec.evaluation) {
            (Kind::Textbook(method), None) => Ok(method),
            _ => Err(Error::new("only minimax and alphabeta, with no eval= option, take an evaluation function")),
        }
    }

    /// Like [`choose`](Self::choose), with a binding's function for the worth of a position to the searching side.
    #[doc(hidden)]
    pub fn choose_with_evaluation(
        &self,
        record: &Record,
        limits: &Limits,
        evaluation: impl Fn(&Position, Side) -> i32 + Sync,
    ) -> Result<Choice> {
        record.check_unfinished()?;
        let (position, method, limits) = (record.position(), self.open_method()?, self.spec.limits(limits));
        let (depth, budget) = (textbook_depth(method, &limits), Budget::new(&limits));
        let (report, nodes) =
            with_board!(position, board => textbook_search(board, &Outside(&evaluation), method, depth, &budget));
        Ok(Choice { nodes, elapsed: budget.elapsed(), ..Choice::from_report(position, &report, 0, true) })
    }
}

fn textbook_depth(method: Method, limits: &Limits) -> u32 {
    limits.depth.unwrap_or(if method == Method::Minimax { 4 } else { 7 }).clamp(1, MAX_DEPTH)
}
