//! Marks players' moves against perfect play.

mod exam;
mod gradebook;
mod grading;
mod marks;
mod paper;
mod question;

pub use exam::{Exam, ExamOptions};
pub use gradebook::Gradebook;
pub use grading::Grading;
