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
