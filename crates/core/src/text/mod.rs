//! Turning bytes into text, and text into lines.

mod charset;
mod decoded;
mod lines;

pub use charset::{CHARSET_SAMPLE_BYTES, Decoder, charset_of, guess_charset};
pub use decoded::{Decoded, decode};
pub use lines::{LineTooLong, Lines, Utf8Lines};

/// Text without the byte-order mark that Python's `open`, `read_to_string` or a joined file leaves at its start.
pub fn unmarked(text: &str) -> &str {
    text.trim_start_matches('\u{feff}')
}
