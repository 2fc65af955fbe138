//! The languages that the page and the window speak, and phrases that can be said in each.
//!
//! All wording is in [Fluent](https://projectfluent.org) files, in the `locales` folder of the crate that says it.

mod catalogue;
mod templates;

use std::any::Any;
use std::fmt::Debug;
use std::panic::RefUnwindSafe;

use serde::{Deserialize, Serialize};

pub use self::catalogue::{Catalogue, Variables};
pub use self::templates::{Piece, Template, templates};
pub use crate::{catalogue, phrases};

/// A language of the page and the window. The programs speak English.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs)]
pub enum Language {
    En,
    Es,
    Nb,
}

impl Language {
    /// Every language.
    pub const ALL: [Self; 3] = [Self::En, Self::Es, Self::Nb];

    /// The language for a locale such as `es_ES.UTF-8`, or English.
    pub fn of_locale(locale: &str) -> Self {
        match locale.to_ascii_lowercase().split(['_', '-', '.']).next() {
            Some("es") => Self::Es,
            Some("nb" | "nn" | "no") => Self::Nb,
            _ => Self::En,
        }
    }

    /// Its tag, which also names its Fluent files.
    pub fn code(self) -> &'static str {
        match self {
            Self::En => "en",
            Self::Es => "es",
            Self::Nb => "nb",
        }
    }

    /// Its name for itself.
    pub fn name(self) -> &'static str {
        match self {
            Self::En => "English",
            Self::Es => "Español",
            Self::Nb => "Norsk",
        }
    }
}

/// Something that can be said in every language.
pub trait Phrase: Any + Debug + Send + Sync + RefUnwindSafe {
    /// The phrase in one of them.
    fn worded(&self, language: Language) -> String;
}

/// Text that is the same in every language, such as a path.
impl Phrase for String {
    fn worded(&self, _: Language) -> String {
        self.clone()
    }
}

impl Phrase for &'static str {
    fn worded(&self, _: Language) -> String {
        (*self).into()
    }
}

/// Declares an enum whose variants are phrases. It prints in English.
///
/// The variant `Place::Line { number }` is the message `Place-Line` in the calling crate's `locales/{en,es,nb}.ftl`,
/// with the variable `$number`.
#[macro_export]
macro_rules! phrases {
    (
        $(#[$meta:meta])*
        $visibility:vis enum $name:ident {
            $($variant:ident $({ $($field:ident: $type:ty),* $(,)? })?,)*
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq, Eq)]
        #[allow(missing_docs)]
        $visibility enum $name {
            $($variant $({ $($field: $type),* })?,)*
        }

        impl $crate::language::Phrase for $name {
            fn worded(&self, language: $crate::language::Language) -> String {
                static CATALOGUE: $crate::language::Catalogue = $crate::catalogue!("locales");
                let (id, variables): (&str, &$crate::language::Variables) = match self {
                    $(Self::$variant $({ $($field),* })? => (
                        concat!(stringify!($name), "-", stringify!($variant)),
                        &[$($((stringify!($field), $field)),*)?],
                    ),)*
                };
                CATALOGUE.format(language, id, variables).unwrap_or_else(|| format!("{self:?}"))
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(&$crate::language::Phrase::worded(self, $crate::language::Language::En))
            }
        }

        impl std::error::Error for $name {}
    };
}
