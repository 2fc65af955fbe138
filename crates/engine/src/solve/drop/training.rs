//! For fitting the drop solver: the network's shape, its inputs and the claims that it is about, and the order of moves.

use inarow_core::rules::{Bits, Game, Position};
use inarow_platform::{Budget, Limits, Settings};

use super::driver::Driver;
use super::forecast::Claim;
pub use super::forecast::inputs::{INPUT_ROWS, LINE_ROWS, MOST_EMPTY};
pub use super::forecast::net::*;
pub use super::forecast::{CERTAIN, Forecast, Forecaster, Settled};
use super::layout::Layout;
use super::node::Node;
use super::order::Orders;
pub use super::order::{FEATURES, WEIGHTS, Weights};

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

/// The nodes that a new solver takes with these weights, up to `most`. The game must be one of a [`Board`], and the
/// mover have no win at once.
pub fn nodes_to_solve(position: &Position, weights: Weights, most: u64) -> u64 {
    assert!(Board::new(position.game()).is_some());
    let settings = Settings::default().hash_mib(8).threads(1).book(false);
    let mut driver = Driver::<u64>::new(position.game(), &settings).expect("the table is small");
    driver.orders = Orders::new(&driver.layout, weights);
    let limits = Limits::default();
    let budget = Budget::new(&limits);
    let node = Node::new(&driver.layout, position);
    driver.score(&node, -node.empty, node.empty, &budget.slice(most)).map_or(most, |_| budget.nodes_spent())
}
