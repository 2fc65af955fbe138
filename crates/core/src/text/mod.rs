//! Turning bytes into text, and text into lines.

mod decoded;
mod lines;

pub use decoded::Decoded;
pub use lines::{LineTooLong, Lines, Utf8Lines};

/// Text without the byte-order mark that Python's `open`, `read_to_string` or a joined file leaves at its start.
pub fn unmarked(text: &str) -> &str {
    text.trim_start_matches('\u{feff}')
}
