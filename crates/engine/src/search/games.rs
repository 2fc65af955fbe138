//! The search and the evaluation that each kind of board brings to the engine.

use inarow_core::rules::{Bits, Board, DropBoard, FreeBoard, Game, Position, Record, Shape, TrinityBoard, with_board};

use super::Root;
use super::five::FiveRoot;
use crate::eval::five::{Tuning, Weights};
use crate::eval::{self, Evaluation, FreeState, Stateless, Teaching, TrinityNet};

/// An unfinished game for the engine, with a teaching evaluation or else the strongest that its game has.
pub(crate) fn search_root(record: &Record, evaluation: Option<Evaluation>) -> Box<dyn Root> {
    if evaluation.is_none() && record.game().is_five_in_a_row() {
        return Box::new(FiveRoot::new(record, Weights::in_use(), Tuning::TUNED));
    }
    with_board!(record.position(), board => board.search_root(evaluation))
}

/// The engine's score that means odds of e to 1. The networks were fitted to it; for `windows` it is a rough guide.
pub(crate) fn points_a_logit(game: Game) -> i32 {
    fn of<B: Searchable>(_: &B) -> i32 {
        B::POINTS_A_LOGIT
    }
    if game.is_five_in_a_row() {
        return eval::five::POINTS_A_LOGIT;
    }
    with_board!(&Position::new(game), board => of(board))
}

trait Searchable: Board {
    const POINTS_A_LOGIT: i32 = 300;

    fn search_root(self, evaluation: Option<Evaluation>) -> Box<dyn Root>;
}

impl<S: Shape> Searchable for DropBoard<S> {
    fn search_root(self, evaluation: Option<Evaluation>) -> Box<dyn Root> {
        let teaching = Teaching::new(evaluation.unwrap_or(Evaluation::Windows), self.grid());
        Box::new((self, Stateless(teaching)))
    }
}

impl Searchable for TrinityBoard {
    const POINTS_A_LOGIT: i32 = eval::trinity::net::POINTS;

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
