//! `minimax` and `alphabeta`.

use crate::eval::{Evaluate, Evaluation, Outside, Teaching};
use crate::player::Choice;
use crate::player::spec::Options;
use crate::player::strategy::{Builtin, Strategy};
use crate::search::{Algorithm, MAX_DEPTH, MAX_TREE_NODES, SearchTree, TreeError, textbook_search, textbook_tree};
use inarow_core::error::Result;
use inarow_core::rules::{Board, Position, Record, Side, with_board};
use inarow_platform::{Budget, Limits};

pub const MINIMAX: Builtin = Builtin::new("minimax", &["depth", "eval", "time", "nodes"], |options, _| {
    Ok(Box::new(Textbook { algorithm: Algorithm::Minimax, depth: 4, evaluation: options.evaluation }))
});

pub const ALPHABETA: Builtin =
    Builtin::new("alphabeta", &["depth", "eval", "ordering", "time", "nodes"], |options, _| {
        Ok(Box::new(Textbook::alphabeta(options)))
    });

pub(in crate::player) struct Textbook {
    algorithm: Algorithm,
    /// Unless a limit gives another.
    depth: u32,
    pub evaluation: Option<Evaluation>,
}

impl Textbook {
    pub(super) fn alphabeta(options: &Options) -> Self {
        let ordering = options.ordering.unwrap_or(true);
        Self { algorithm: Algorithm::AlphaBeta { ordering }, depth: 7, evaluation: options.evaluation }
    }

    pub(super) fn choose_within(&self, position: &Position, limits: &Limits, budget: &Budget) -> Choice {
        with_board!(position, board => self.search(board, &self.teaching(board), limits, budget))
    }

    fn teaching<B: Board>(&self, board: &B) -> Teaching<B::Bits> {
        Teaching::new(self.evaluation.unwrap_or(Evaluation::Windows), board.grid())
    }

    fn depth(&self, limits: &Limits) -> u32 {
        limits.depth.unwrap_or(self.depth).clamp(1, MAX_DEPTH)
    }

    /// Searches with a binding's function for the worth of a position to the searching side.
    pub fn choose_with(
        &self,
        position: &Position,
        limits: &Limits,
        evaluation: impl Fn(&Position, Side) -> i32 + Sync,
    ) -> Choice {
        with_board!(position, board => self.search(board, &Outside(&evaluation), limits, &Budget::new(limits)))
    }

    fn search<B: Board + Into<Position>>(
        &self,
        board: &B,
        evaluation: &impl Evaluate<B>,
        limits: &Limits,
        budget: &Budget,
    ) -> Choice {
        let (found, nodes) = textbook_search(board, evaluation, self.algorithm, self.depth(limits), budget);
        Choice { nodes, elapsed: budget.elapsed(), ..Choice::from_iteration(&(*board).into(), &found, 0, true) }
    }
}

impl Strategy for Textbook {
    fn choose(&mut self, record: &Record, limits: Limits, _: &mut dyn FnMut(&Choice)) -> Result<Choice> {
        Ok(self.choose_within(record.position(), &limits, &Budget::new(&limits)))
    }

    fn tree(&mut self, position: &Position, limits: &Limits) -> Result<SearchTree> {
        let budget = Budget::new(limits);
        let depth = self.depth(limits);
        let slice = budget.slice(MAX_TREE_NODES);
        let tree =
            with_board!(position, board => textbook_tree(board, &self.teaching(board), self.algorithm, depth, &slice));
        Ok(tree.map_err(|_| match slice.nodes_spent() {
            MAX_TREE_NODES => TreeError::TooLarge { most: MAX_TREE_NODES },
            _ => TreeError::Unfinished,
        })?)
    }

    fn as_textbook(&self) -> Option<&Textbook> {
        Some(self)
    }
}
