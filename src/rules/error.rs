//! The one error type of the library.

use std::fmt::Display;

/// Why a request was refused. The message names the cause and the place.
///
/// ```
/// use inarow::{Game, Record};
///
/// let error = Record::parse(Game::CONNECT4, "4444444").unwrap_err();
/// assert_eq!(error.to_string(), "move 7: column 4 is full");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    message: String,
}

/// A result whose error is ours.
pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    #[doc(hidden)]
    pub fn new(message: impl Display) -> Self {
        Self { message: message.to_string() }
    }

    /// Says where the fault is, such as `line 3`.
    #[doc(hidden)]
    pub fn at(self, place: impl Display) -> Self {
        Self::new(format_args!("{place}: {self}"))
    }
}

/// A user's text made fit for a message: quoted, short, and free of control characters.
pub fn quoted(text: &str) -> String {
    const LONGEST: usize = 40;
    let shown: String = text.chars().take(LONGEST).flat_map(char::escape_debug).collect();
    let ellipsis = if text.chars().nth(LONGEST).is_some() { "…" } else { "" };
    format!("'{shown}{ellipsis}'")
}
