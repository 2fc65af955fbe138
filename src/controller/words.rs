//! The translations, which the page reads from the same files.

use std::collections::BTreeMap;
use std::fmt::Display;

use serde::{Deserialize, Serialize};

use crate::Side;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Language {
    En,
    Es,
    Nb,
}

impl Language {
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

    fn catalogue(self) -> &'static str {
        match self {
            Self::En => include_str!("../../web/locales/en.json"),
            Self::Es => include_str!("../../web/locales/es.json"),
            Self::Nb => include_str!("../../web/locales/nb.json"),
        }
    }
}

/// The phrases of one language.
#[derive(Clone, Debug)]
pub struct Words(BTreeMap<String, String>);

impl Words {
    pub fn new(language: Language) -> Self {
        Self(serde_json::from_str(language.catalogue()).expect("the catalogues are tested"))
    }

    /// A phrase, or its key if there is none.
    pub fn get(&self, key: &str) -> String {
        self.0.get(key).map_or(key, String::as_str).to_owned()
    }

    /// A phrase with its `{names}` filled in. Where `n` is 1, a phrase under `KEY.one` is preferred.
    pub fn fill(&self, key: &str, values: &[(&str, &dyn Display)]) -> String {
        let value = |name: &str| values.iter().find(|(known, _)| *known == name).map(|(_, value)| value.to_string());
        let singular = self.0.get(&format!("{key}.one")).filter(|_| value("n").as_deref() == Some("1"));
        let phrase = singular.cloned().unwrap_or_else(|| self.get(key));
        // Names and plain text alternate. One pass keeps braces in a user's text from being read as names.
        let pieces = phrase.split(['{', '}']).enumerate();
        pieces
            .map(|(index, piece)| if index % 2 == 0 { piece.into() } else { value(piece).unwrap_or_default() })
            .collect()
    }

    pub fn side(&self, side: impl Into<Side>) -> String {
        self.get(&format!("side.{}", side.into()))
    }

    /// A player's name without its options, translated if it is a level.
    pub fn player(&self, spec: &str) -> String {
        let name = spec.split_once(':').map_or(spec, |(name, _)| name);
        self.0.get(&format!("player.{name}")).map_or(name, String::as_str).to_owned()
    }

    /// A count in short, such as `1.2 M`.
    pub(super) fn amount(&self, count: u64) -> String {
        let Some((scale, unit)) =
            [(1e9, "G"), (1e6, "M"), (1e3, "k")].into_iter().find(|(scale, _)| count as f64 >= *scale)
        else {
            return count.to_string();
        };
        let tenths = (count as f64 / scale * 10.0) as u64;
        if tenths >= 1000 {
            return format!("{}\u{a0}{unit}", tenths / 10);
        }
        format!("{}{}{}\u{a0}{unit}", tenths / 10, self.get("decimal"), tenths % 10)
    }
}
