//! Players, from `random` to `perfect`, and the analysis of positions and games.

mod analysis;
mod casual;
mod choice;
mod choose;
mod course;
mod manners;
mod review;
mod spec;
mod textbook;
mod thinker;
mod value;

pub use analysis::{Analysis, Analyzer};
pub use choice::Choice;
pub use choose::Player;
pub use course::solve_course_endgame;
pub use review::{Review, TurningPoint, review, worth};
pub use spec::PLAYER_NAMES;
pub use value::Value;
