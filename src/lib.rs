//! An engine and exact solver for Connect Four, Trinity and other n-in-a-row games.
//!
//! A [`Game`] names the rules, a [`Position`] is a board, and a [`Record`] is a game so far.
//! A [`Player`] picks moves, an [`Analyzer`] values all of them, and a [`Solver`] proves results.
//!
//! ```
//! use inarow::{Game, Limits, Player, Position, Record, Settings};
//!
//! let mut game = Record::new(Position::new(Game::CONNECT4));
//! let mut player = Player::new("medium", &Settings::default())?;
//! while game.outcome().is_none() {
//!     game.play(player.choose(&game, &Limits::default())?.best)?;
//! }
//! println!("{game}: {:?}", game.outcome());
//! # Ok::<(), inarow::Error>(())
//! ```

pub use inarow_core::error::Error;
pub use inarow_core::rules::{Game, Move, Outcome, Position, Record, Side};
pub use inarow_engine::player::{Analysis, Analyzer, Balanced, Bound, Choice, Focus, Player, Value};
pub use inarow_engine::solve::{Attack, Solution, Solver, Verdict};
pub use inarow_platform::{Limits, Settings, Stop};

/// Makes every search of five in a row in this process use the network in a file, in place of the built-in one.
///
/// It fails if the file is damaged, if weights have been loaded already, or if such a search has begun.
#[cfg(not(target_family = "wasm"))]
pub fn load_weights(path: impl AsRef<std::path::Path>) -> Result<(), Error> {
    let path = path.as_ref();
    let bytes = inarow_platform::files::read_bytes(path, "a file of weights", 2)?;
    let weights = inarow_engine::eval::Weights::from_bytes(&bytes);
    weights.and_then(|weights| weights.install()).map_err(|error| error.at(path.display().to_string()))
}
