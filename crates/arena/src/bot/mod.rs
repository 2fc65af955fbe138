//! Other programs as players.

mod course;
mod dialect;
mod gomocup;
mod group;
mod process;
mod program;
mod ugi;

pub(super) use course::Mode;
pub use course::{CourseAgent, CourseSpec};
pub use dialect::Dialect;
pub use gomocup::GomocupBot;
pub use program::CannotStart;
pub use ugi::UgiBot;
