//! The controller, its translations, the server and the host of games.
//! The page itself is tested in a browser, from `tests/browser`.

mod clocks;
mod controller;
mod findings;
#[cfg(feature = "book")]
mod hints;
mod host;
#[cfg(feature = "cli")]
mod hosting;
#[cfg(feature = "book")]
mod lessons;
mod locales;
mod nothing_lost;
mod opening;
mod opening_rules;
mod records;
mod saved_games;
#[cfg(feature = "cli")]
mod server;
mod sharing;
mod telling;
mod variations;
