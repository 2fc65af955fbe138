//! The search state that each kind of board brings to the engine.

use super::window_counts::FreeState;
use super::{Evaluation, Teaching, TrinityNet};
use crate::rules::{Bits, Board, DropBoard, FreeBoard, Position, Shape, TrinityBoard, with_board};
use crate::search::{Root, Stateless};

/// An unfinished position for the engine, with a teaching evaluation or else the strongest that its game has.
pub(crate) fn search_root(position: &Position, evaluation: Option<Evaluation>) -> Box<dyn Root> {
    with_board!(position, board => board.search_root(evaluation))
}

trait Searchable: Board {
    fn search_root(self, evaluation: Option<Evaluation>) -> Box<dyn Root>;
}

impl<S: Shape> Searchable for DropBoard<S> {
    fn search_root(self, evaluation: Option<Evaluation>) -> Box<dyn Root> {
        Box::new((self, Stateless(Teaching::new(evaluation.unwrap_or(Evaluation::Windows), self.grid()))))
    }
}

impl Searchable for TrinityBoard {
    fn search_root(self, evaluation: Option<Evaluation>) -> Box<dyn Root> {
        match evaluation {
            Some(evaluation) => Box::new((self, Stateless(Teaching::new(evaluation, self.grid())))),
            None => Box::new((self, Stateless(TrinityNet::fitted()))),
        }
    }
}

impl<B: Bits> Searchable for FreeBoard<B> {
    fn search_root(self, evaluation: Option<Evaluation>) -> Box<dyn Root> {
        Box::new((self, FreeState::new(&self, evaluation.unwrap_or(Evaluation::Windows))))
    }
}
