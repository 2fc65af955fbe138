//! The phrases of the page and the window. The key `status.win` is the Fluent message `status-win`.

use std::collections::BTreeMap;
use std::fmt::Display;

use inarow_core::language::{Catalogue, Language, Template, Variables, catalogue, templates};
use inarow_core::rules::{Game, Side};

static CATALOGUE: Catalogue = catalogue!(
    "locales/page",
    "locales/games",
    "locales/friend",
    "locales/search",
    "locales/lessons",
    "locales/records"
);

/// The phrases of one language.
#[derive(Clone, Debug)]
pub struct Words {
    language: Language,
    has_stones: bool,
    /// What to call `x` and `o`, in place of their colours.
    side_names: Option<[&'static str; 2]>,
}

impl Words {
    pub fn new(language: Language) -> Self {
        Self { language, has_stones: false, side_names: None }
    }

    /// All the phrases of a language, for the page to fill in by itself.
    pub fn templates(language: Language) -> BTreeMap<String, Template> {
        CATALOGUE.sources(language).flat_map(|source| templates(source).expect("the Fluent files are tested")).collect()
    }

    /// In five in a row, whose sides are Black and White, a message's `.stones` attribute is preferred.
    pub fn set_game(&mut self, game: Game) {
        self.has_stones = game.is_five_in_a_row();
    }

    /// Calls the sides as a terminal draws them.
    pub fn name_sides(&mut self, name: impl Fn(Side) -> &'static str) {
        self.side_names = Some(Side::BOTH.map(name));
    }

    pub fn language(&self) -> Language {
        self.language
    }

    /// A phrase, or its key if there is none.
    pub fn get(&self, key: &str) -> String {
        self.fill(key, &[])
    }

    /// A phrase with its variables filled in, or its key if there is none.
    pub fn fill(&self, key: &str, variables: &Variables) -> String {
        self.find(key, variables).unwrap_or_else(|| key.into())
    }

    fn find(&self, key: &str, variables: &Variables) -> Option<String> {
        let id = key.replace('.', "-");
        if self.has_stones
            && let Some(phrase) = CATALOGUE.format(self.language, &format!("{id}.stones"), variables)
        {
            return Some(phrase);
        }
        CATALOGUE.format(self.language, &id, variables)
    }

    /// A phrase with a `$detail` that exists only in English, and so is left out of other languages.
    pub fn with_english(&self, key: &str, detail: &dyn Display) -> String {
        let detail = if self.language == Language::En { format!(" ({detail})") } else { String::new() };
        self.fill(key, &[("detail", &detail)])
    }

    /// How to win. Rules that differ from the usual have a phrase under the last word of the game's name.
    pub(crate) fn goal(&self, game: Game) -> String {
        let name = game.to_string();
        let rule = name.rsplit([':', '-']).next().unwrap_or_default();
        let variables: &Variables = &[("n", &game.line_length())];
        self.find(&format!("goal.{rule}"), variables).unwrap_or_else(|| self.fill("goal", variables))
    }

    pub fn side(&self, side: impl Into<Side>) -> String {
        let side = side.into();
        match self.side_names {
            Some(names) => names[side as usize].into(),
            None => self.get(&format!("side.{side}")),
        }
    }

    /// A player's name without its options, translated if it is a level.
    pub fn player(&self, spec: &str) -> String {
        let name = spec.split_once(':').map_or(spec, |(name, _)| name);
        self.find(&format!("player.{name}"), &[]).unwrap_or_else(|| name.into())
    }

    /// A count in short, such as `1.2 M`. It is rounded down, and has a decimal only below 100 of its unit.
    pub(crate) fn amount(&self, count: u64) -> String {
        const UNITS: [(u64, &str); 3] = [(1_000_000_000, "G"), (1_000_000, "M"), (1_000, "k")];
        let Some((scale, unit)) = UNITS.into_iter().find(|&(scale, _)| count >= scale) else {
            return count.to_string();
        };
        let whole = count / scale;
        if whole >= 100 {
            return format!("{whole}\u{a0}{unit}");
        }
        let tenths = count % scale * 10 / scale;
        format!("{whole}{}{tenths}\u{a0}{unit}", self.get("decimal"))
    }
}
