//! Other programs as players: the host's side of each protocol.

mod course;
mod gomocup;
mod hosting;
mod program;
mod ugi;

pub use course::{
    Checkout, CourseAgent, CourseSpec, Figures, MOST_SOURCE_BYTES, Mode, ObservedTree, Sources, TunableAgent,
    digest_of, is_source, observe, without_layout, write_sources,
};
pub use gomocup::GomocupBot;
pub use hosting::{CannotStart, Hosting, confinement_gap, launch_of};
pub use ugi::{Dialect, TunableBot, UgiBot};
