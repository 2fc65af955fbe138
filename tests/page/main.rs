//! The controller, its translations and the server. The page itself is tested in a browser, from `tests/browser`.

mod clocks;
mod controller;
mod findings;
#[cfg(feature = "book")]
mod hints;
mod host;
mod locales;
mod nothing_lost;
mod opening;
mod saved_games;
#[cfg(feature = "cli")]
mod server;
mod sharing;
mod telling;
mod variations;
