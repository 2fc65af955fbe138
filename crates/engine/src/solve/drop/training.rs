//! For fitting the network of the drop solver's forecasts: its shape, its inputs, and the claims that it is about.

use inarow_core::rules::{Bits, Game, Position};

use super::forecast::Claim;
pub use super::forecast::inputs::{INPUT_ROWS, LINE_ROWS, MOST_EMPTY};
pub use super::forecast::net::*;
pub use super::forecast::{CERTAIN, Forecast, Forecaster, Settled};
use super::layout::Layout;
use super::node::Node;

/// A board for four in a row, of at most 64 cells.
pub struct Board(Layout<u64>);

/// That the side to move scores at least a target, on a board.
#[derive(Clone, Copy)]
pub struct BoardClaim<'a> {
    layout: &'a Layout<u64>,
    claim: Claim<u64>,
}

impl Board {
    pub fn new(game: Game) -> Option<Self> {
        (game.has_gravity() && Layout::<u64>::fits(game)).then(|| Self(Layout::new(game)))
    }

    /// That the first player wins.
    pub fn start(&self) -> BoardClaim<'_> {
        let node = Node::new(&self.0, &Position::new(self.0.game));
        BoardClaim { layout: &self.0, claim: Claim { node, target: 1 } }
    }
}

impl BoardClaim<'_> {
    pub fn empty_cells(&self) -> usize {
        self.claim.node.empty as usize
    }

    pub fn raised_by(mut self, points: i32) -> Self {
        self.claim.target += points;
        self
    }

    /// The opponent's claim after each move that does not lose at once.
    pub fn replies(self) -> impl Iterator<Item = Self> {
        let after = move |cell| Self { claim: self.claim.after(self.layout, u64::bit(cell)), ..self };
        self.claim.node.moves.cells().map(after)
    }

    pub fn settle(self) -> Settled<Self> {
        match self.claim.settle(self.layout) {
            Settled::Decided { holds } => Settled::Decided { holds },
            Settled::Open { claim, is_opponents } => Settled::Open { claim: Self { claim, ..self }, is_opponents },
        }
    }

    /// If the claim is one that [`settle`](Self::settle) has left open, the forecaster is left with its inputs and activations.
    pub fn forecast(self, net: &Net, forecaster: &mut Forecaster) -> Forecast {
        forecaster.forecast(net, self.layout, self.claim)
    }
}
