//! Marks what a class handed in: each agent is put into the teacher's skeleton, checked, and made to play.

mod assembly;
mod examination;
mod exhaustive;
mod findings;
mod marking;
mod marks;
mod report;
mod scheme;
mod submissions;
mod unpacking;

pub use marking::{MarkProgress, Marking};
pub use marks::ClassMarks;
pub(crate) use report::Feedback;
pub use scheme::MarkOptions;
pub use submissions::Submissions;
