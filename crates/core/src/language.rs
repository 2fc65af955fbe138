//! The languages that the page speaks, and phrases that are worded once in each.

use std::any::Any;
use std::fmt::{self, Debug};
use std::panic::RefUnwindSafe;

use serde::{Deserialize, Serialize};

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

    /// Its name for itself.
    pub fn name(self) -> &'static str {
        ["English", "Español", "Norsk"][self as usize]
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

/// Declares an enum with each variant's English, Spanish and Norwegian. It prints in English.
#[macro_export]
macro_rules! phrases {
    (
        $(#[$meta:meta])*
        $visibility:vis enum $name:ident {
            $($variant:ident $({ $($field:ident: $type:ty),* $(,)? })? => [$en:literal, $es:literal, $nb:literal $(,)?],)*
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
                match self {
                    $(Self::$variant $({ $($field),* })? => {
                        let values: &[(&str, &dyn std::fmt::Display)] = &[$($((stringify!($field), $field)),*)?];
                        // The compiler checks the names in braces. Filling them in later keeps the download small.
                        let _ = || { let _ = (format_args!($en), format_args!($es), format_args!($nb)); };
                        $crate::language::fill([$en, $es, $nb][language as usize], values)
                    })*
                }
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
pub use crate::phrases;

/// A template with its `{names}` filled in.
pub fn fill(template: &str, values: &[(&str, &dyn fmt::Display)]) -> String {
    let value = |name: &str| values.iter().find(|(known, _)| *known == name).map(|(_, value)| value.to_string());
    // Names and plain text alternate. One pass keeps braces in a user's text from being read as names.
    let pieces = template.split(['{', '}']).enumerate();
    pieces.map(|(index, piece)| if index % 2 == 0 { piece.into() } else { value(piece).unwrap_or_default() }).collect()
}
