//! Players, from `random` to `perfect`, and the analysis of positions and games.

mod analysis;
mod choose;
mod course;
mod manners;
mod spec;
mod thinker;
mod value;

pub use analysis::{Analysis, Analyzer};
pub use choose::{Choice, Player};
pub use course::solve_course_endgame;
pub use spec::PLAYER_NAMES;
pub use value::Value;
