//! Players, from `random` to `perfect`, and the analysis of positions and games.

mod analysis;
mod builtin;
mod choice;
mod choose;
mod review;
mod searchers;
mod spec;
mod strategy;
mod tactics;
mod value;

pub use analysis::{Analysis, Analyzer};
pub use choice::Choice;
pub use choose::Player;
pub use review::{Review, TurningPoint, worth};
pub use spec::{HUMAN, PlayerError, check_harmless, is_human, player_names, reads_book};
pub use value::Value;
