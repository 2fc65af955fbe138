//! Turning bytes into text, and text into lines.

mod decoded;
mod lines;

pub use decoded::Decoded;
pub use lines::{LineTooLong, Lines, Utf8Lines};
