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
mod controller;
mod eval;
mod files;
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

pub use platform::{Limits, Settings, Stop};
pub use player::{Analysis, Analyzer, Choice, Player, Value};
pub use rules::{Error, Game, Move, Outcome, Position, Record, Side};
pub use solve::{Solution, Solver, Verdict};

/// What our own programs and bindings need. No promise is made about it, or about any item hidden from these docs.
#[doc(hidden)]
pub mod internal {
    pub use crate::bench::{BenchPart, bench};
    pub use crate::eval::{Evaluation, fit_trinity};
    pub use crate::files::read_board_file;
    pub use crate::platform::{Clock, LineTooLong, Lines, MAX_THREADS, instruction_set, parse_count, parse_duration};
    pub use crate::player::{PLAYER_NAMES, Review, TurningPoint, review, solve_course_endgame, worth};
    pub use crate::rules::{
        Ending, Family, MAX_FILE_BYTES, MAX_PLIES, MAX_POSITION_BYTES, Special, decode_text, quoted,
    };
    pub use crate::search::{MAX_DEPTH, WIN, perft};
    #[cfg(feature = "server")]
    pub use crate::server::Server;
    pub use crate::solve::{
        BOOK_PLIES, BookMaker, MAX_PROOF_POSITIONS, Verified, book_score, load_book, tune_order, verify_proof,
    };
    pub use crate::ugi::{UgiOptions, serve_ugi, serve_ugi_with};

    #[cfg(feature = "arena")]
    pub mod arena {
        pub use crate::arena::*;
    }

    pub mod controller {
        pub use crate::controller::*;
    }

    #[cfg(feature = "desktop")]
    pub mod window {
        pub use crate::window::{Window, open_window, system_language};
    }
}
