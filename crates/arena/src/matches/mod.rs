//! Which games a match plays, and in what order.

mod director;
mod game_runner;
mod openings;
mod played;
mod setup;
mod tally;

pub use director::Match;
pub use game_runner::{GameRunner, PairToPlay};
pub(crate) use openings::{GeneratedOpenings, Judge};
pub use played::{Cost, Played, Winner};
pub use setup::{FRESH_SEEDS, MatchOptions, MatchSetup, check_opens};
