//! Fits a player's numbers by games against itself, and measures the gain in a fresh match.

mod parameter;
mod spsa;
mod tuned;
mod tuning;

use inarow_core::error::{Error, Result};
use inarow_core::rules::Game;
use inarow_platform::Stop;
pub use parameter::Parameter;
pub use tuned::Tuned;
pub use tuning::{TuneOptions, Tuning};

use crate::bots::{Hosting, TunableAgent, TunableBot};
use crate::players::{Contestant, Kind, Terms};

/// A player with numbers that can be set.
pub trait Tunable: Send + Sync {
    fn parameters(&self) -> &[Parameter];

    /// The player with a value for each of its parameters.
    fn contestant(&self, values: &[f64]) -> Result<Box<dyn Contestant>>;
}

/// The `course:` or `ugi:` player that `typed` names, which may mean compiling it.
pub fn tunable(typed: &str, game: Game, terms: &Terms, stop: &Stop) -> Result<Box<dyn Tunable>> {
    let hosting = Hosting::trusted(terms, stop);
    match Kind::of(typed)? {
        Kind::Course(spec) => Ok(Box::new(TunableAgent::new(spec, game, &hosting)?)),
        Kind::Ugi(dialect, launch) => Ok(Box::new(TunableBot::new(launch, dialect, game, &hosting)?)),
        Kind::Builtin(_) | Kind::Gomocup(_) => {
            Err(Error::new("only a course:FOLDER or a \"ugi:COMMAND\" player has numbers to tune"))
        }
    }
}
