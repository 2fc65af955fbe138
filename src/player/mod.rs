//! Players, from `random` to `perfect`, and the analysis of positions and games.

mod analysis;
mod builtin;
mod choice;
mod choose;
mod review;
mod searchers;
mod sight;
mod spec;
mod strategy;
mod tactics;
mod traps;
mod value;

pub use analysis::{Analysis, Analyzer};
pub use choice::Choice;
pub use choose::Player;
pub use review::{Review, TurningPoint, worth};
pub(crate) use searchers::solver_nodes;
pub(crate) use sight::{Ease, PANEL, Sight, WHOLE};
pub use spec::{HUMAN, PlayerError, check_harmless, is_human, player_names, reads_book};
pub(crate) use tactics::{can_survive, plausible_moves};
pub use value::Value;
