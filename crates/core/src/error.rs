//! The one error type of the library: a typed cause, and the places that lead to it.

use std::any::Any;
use std::fmt::{self, Display};
use std::sync::Arc;

use crate::language::{Language, Phrase, phrases};

/// Why a request was refused. The message names the cause and the place.
///
/// ```
/// use inarow::{Game, Record};
///
/// let error = Record::parse(Game::CONNECT4, "4444444").unwrap_err();
/// assert_eq!(error.to_string(), "move 7: column 4 is full");
/// ```
#[derive(Clone, Debug)]
pub struct Error(Arc<dyn Phrase>);

/// A result whose error is ours.
pub type Result<T, E = Error> = std::result::Result<T, E>;

phrases! {
    /// Where in an input a fault is. Each but a byte counts from 1.
    pub enum Place {
        Line { number: usize },
        Byte { offset: usize },
        Row { number: usize },
        Move { number: usize },
        Player { name: String },
    }
}

#[derive(Debug)]
struct Located {
    place: Box<dyn Phrase>,
    error: Error,
}

impl Phrase for Located {
    fn worded(&self, language: Language) -> String {
        format!("{}: {}", self.place.worded(language), self.error.worded(language))
    }
}

impl Error {
    /// An error with no translation: the system's own, or one that only the programs print.
    #[doc(hidden)]
    pub fn new(message: impl Display) -> Self {
        message.to_string().into()
    }

    /// Says where the fault is: at a [`Place`], or in a file.
    #[doc(hidden)]
    #[must_use]
    pub fn at(self, place: impl Phrase) -> Self {
        Located { place: Box::new(place), error: self }.into()
    }

    /// The message in a language.
    #[doc(hidden)]
    pub fn worded(&self, language: Language) -> String {
        self.0.worded(language)
    }

    /// The cause, if it is of this type.
    #[doc(hidden)]
    pub fn cause<T: Phrase>(&self) -> Option<&T> {
        let phrase: &dyn Any = &*self.0;
        phrase.downcast_ref::<Located>().map_or_else(|| phrase.downcast_ref(), |located| located.error.cause::<T>())
    }
}

#[doc(hidden)]
impl<T: Phrase> From<T> for Error {
    fn from(cause: T) -> Self {
        Self(Arc::new(cause))
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(Language::En))
    }
}

impl PartialEq for Error {
    fn eq(&self, other: &Self) -> bool {
        self.to_string() == other.to_string()
    }
}

impl Eq for Error {}

impl std::error::Error for Error {}

/// A user's text made fit for a message: quoted, short, and free of control characters.
pub fn quoted(text: &str) -> String {
    const LONGEST: usize = 40;
    let shown: String = text.chars().take(LONGEST).flat_map(char::escape_debug).collect();
    let ellipsis = if text.chars().nth(LONGEST).is_some() { "…" } else { "" };
    format!("'{shown}{ellipsis}'")
}
