//! Other programs as players: the host's side of each protocol.

mod course;
mod gomocup;
mod hosting;
mod program;
mod ugi;

pub use course::{Checkout, CourseAgent, CourseSpec, Mode};
pub use gomocup::GomocupBot;
pub use hosting::{CannotStart, Hosting, confinement_gap, launch_of};
pub use ugi::{Dialect, UgiBot};
