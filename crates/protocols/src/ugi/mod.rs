//! The engine's side of the Universal Game Interface.

mod command;
mod session;
mod worker;

pub use session::{UgiOptions, serve_ugi, serve_ugi_with};
