//! What a front end may ask of the controller, and what it hears back. The page gets all of it as JSON.

mod events;
mod focus;
mod requests;
mod study;
#[cfg(test)]
mod typescript;
mod view;

pub use events::{Event, PlayedMove, Power};
pub use focus::{Focus, Tool};
use inarow_core::rules::{Outcome, Side};
pub use requests::{
    Amendment, Asking, Edit, Navigation, Opening, Playing, Previewing, Request, Reviewing, Saving, Setup, Sharing,
};
use serde::{Deserialize, Serialize};
pub use study::*;
pub use view::*;

/// A side, as messages spell it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Colour {
    X,
    O,
}

impl From<Side> for Colour {
    fn from(side: Side) -> Self {
        match side {
            Side::X => Self::X,
            Side::O => Self::O,
        }
    }
}

impl From<Colour> for Side {
    fn from(colour: Colour) -> Self {
        match colour {
            Colour::X => Self::X,
            Colour::O => Self::O,
        }
    }
}

impl Colour {
    pub(crate) fn of_winner(outcome: Outcome) -> Option<Self> {
        match outcome {
            Outcome::Win(side) => Some(side.into()),
            Outcome::Draw => None,
        }
    }
}

/// Names a position of one game. A request carries the one that was on the screen, so that it does nothing if it
/// arrives late or twice.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PositionId(pub(crate) String);
