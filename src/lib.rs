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

#[cfg(feature = "arena")]
mod arena;
mod bench;
mod coach;
mod controller;
mod error;
mod eval;
mod files;
mod five;
mod formats;
mod gomocup;
mod language;
mod learning;
mod platform;
mod player;
mod rules;
mod search;
#[cfg(feature = "server")]
mod server;
mod solve;
mod ugi;
#[cfg(feature = "desktop")]
mod window;

pub use error::Error;
pub use platform::{Limits, Settings, Stop};
pub use player::{Analysis, Analyzer, Choice, Player, Value};
pub use rules::{Game, Move, Outcome, Position, Record, Side};
pub use solve::{Solution, Solver, Verdict};

/// What our own programs, tools and bindings need, by layer. No promise is made about it, or about any item hidden from
/// these docs.
#[doc(hidden)]
pub mod internal {
    macro_rules! layers {
        ($($(#[$feature:meta])* $layer:ident,)*) => {$(
            $(#[$feature])*
            pub mod $layer {
                pub use crate::$layer::*;
            }
        )*};
    }

    layers! {
        language,
        error,
        rules,
        platform,
        formats,
        search,
        five,
        eval,
        solve,
        player,
        coach,
        learning,
        files,
        bench,
        ugi,
        gomocup,
        controller,
        #[cfg(feature = "arena")]
        arena,
        #[cfg(feature = "server")]
        server,
        #[cfg(feature = "desktop")]
        window,
    }
}
