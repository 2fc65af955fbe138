//! Players, from `random` to `perfect`, and the analysis of positions and games.

mod analysis;
mod choose;
mod manners;
mod spec;
mod thinker;
mod value;

pub use analysis::{Analysis, Analyzer};
pub use choose::{Choice, Player};
pub use spec::PLAYER_NAMES;
pub use value::Value;
