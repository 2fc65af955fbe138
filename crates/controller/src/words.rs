//! The translations, which the page reads from the same files.

use std::collections::BTreeMap;
use std::fmt::Display;

use inarow_core::language::{Language, fill};
use inarow_core::rules::{Game, Side};

fn catalogue(language: Language) -> &'static str {
    match language {
        Language::En => include_str!("../../../web/locales/en.json"),
        Language::Es => include_str!("../../../web/locales/es.json"),
        Language::Nb => include_str!("../../../web/locales/nb.json"),
    }
}

/// The phrases of one language.
#[derive(Clone, Debug)]
pub struct Words {
    language: Language,
    phrases: BTreeMap<String, String>,
    has_stones: bool,
}

impl Words {
    pub fn new(language: Language) -> Self {
        Self {
            language,
            phrases: serde_json::from_str(catalogue(language)).expect("the catalogues are tested"),
            has_stones: false,
        }
    }

    /// In five in a row, whose sides are Black and White, a phrase under `KEY.stones` is preferred.
    pub fn set_game(&mut self, game: Game) {
        self.has_stones = game.is_five_in_a_row();
    }

    /// Calls the sides as a terminal draws them.
    pub fn name_sides(&mut self, name: impl Fn(Side) -> &'static str) {
        self.phrases.extend(Side::BOTH.map(|side| (format!("side.{side}"), name(side).into())));
    }

    pub fn language(&self) -> Language {
        self.language
    }

    /// A phrase, or its key if there is none.
    pub fn get(&self, key: &str) -> String {
        let own = self.has_stones.then(|| self.phrases.get(&format!("{key}.stones"))).flatten();
        own.or_else(|| self.phrases.get(key)).map_or(key, String::as_str).to_owned()
    }

    /// A phrase with its `{names}` filled in. Where `n` is 1, a phrase under `KEY.one` is preferred.
    pub fn fill(&self, key: &str, values: &[(&str, &dyn Display)]) -> String {
        let value = |name: &str| values.iter().find(|(known, _)| *known == name).map(|(_, value)| value.to_string());
        let singular = self.phrases.get(&format!("{key}.one")).filter(|_| value("n").as_deref() == Some("1"));
        fill(&singular.cloned().unwrap_or_else(|| self.get(key)), values)
    }

    /// A phrase with a `{detail}` that exists only in English, and so is left out of other languages.
    pub fn with_english(&self, key: &str, detail: &dyn Display) -> String {
        let detail = if self.language == Language::En { format!(" ({detail})") } else { String::new() };
        self.fill(key, &[("detail", &detail)])
    }

    /// How to win. Rules that differ from the usual have a phrase under the last word of the game's name.
    pub(super) fn goal(&self, game: Game) -> String {
        let own = format!("goal.{}", game.to_string().rsplit([':', '-']).next().unwrap_or_default());
        self.fill(if self.phrases.contains_key(&own) { &own } else { "goal" }, &[("n", &game.line_length())])
    }

    pub fn side(&self, side: impl Into<Side>) -> String {
        self.get(&format!("side.{}", side.into()))
    }

    /// A player's name without its options, translated if it is a level.
    pub fn player(&self, spec: &str) -> String {
        let name = spec.split_once(':').map_or(spec, |(name, _)| name);
        self.phrases.get(&format!("player.{name}")).map_or(name, String::as_str).to_owned()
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
