//! Players, from `random` to `perfect`, and the analysis of positions and games.

#[warn(missing_docs)]
mod analysis;
mod builtin;
#[warn(missing_docs)]
mod choice;
#[warn(missing_docs)]
mod choose;
mod review;
mod searchers;
mod sight;
mod spec;
mod strategy;
mod tactics;
mod traps;
#[warn(missing_docs)]
mod value;

pub use analysis::{Analysis, Analyzer};
pub use choice::Choice;
pub use choose::Player;
pub use review::{Review, TurningPoint, worth};
pub(crate) use searchers::solver_nodes;
pub use sight::WHOLE;
pub(crate) use sight::{Ease, PANEL, Sight};
pub use spec::{HUMAN, PlayerError, check_harmless, is_human, player_names, reads_book};
pub use tactics::can_survive;
pub(crate) use tactics::plausible_moves;
pub use value::Value;
