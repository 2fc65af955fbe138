//! The controller, its translations and the server. The page itself is tested in a browser, from `tests/browser`.

mod controller;
mod findings;
mod host;
mod locales;
mod nothing_lost;
mod opening;
#[cfg(feature = "cli")]
mod server;
mod variations;
