//! The settings of a match: all that decides which games are played.

use std::ops::Range;

use inarow_core::error::{Error, Result, quoted};
use inarow_core::referee::{OpeningRule, Referee};
use inarow_core::rules::Game;
use inarow_engine::player::player_names;
use inarow_platform::fresh_seed;
use serde::{Deserialize, Serialize};

use crate::players::{GameTime, MOST_PLAYERS, Span, Terms, numbered_names, spec_of, unlimited_ninjas, usual_game};
use crate::results::Sprt;

/// The openings that every two players get unless the user says, and in a round robin too large for that.
const USUAL_ROUNDS: u64 = 50;
const LARGE_ROUND_ROBIN: usize = 32;
const LARGE_ROUND_ROBIN_ROUNDS: u64 = 10;
const USUAL_SPRT_GAMES: u64 = 100_000;
const MOST_GAMES: u64 = 1_000_000_000;
/// A seed below this is short enough to type, and for any JSON reader.
pub const FRESH_SEEDS: u64 = 1_000_000_000;

/// Stores each type as the text that users type for it.
macro_rules! stored_as_text {
    ($($type:ty),*) => {$(
        impl Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }
    )*};
}

stored_as_text!(Span, GameTime);

/// The settings that a user gave. The rest come from the defaults, or from the match being resumed.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct MatchOptions {
    /// The name of the game.
    pub game: Option<String>,
    /// The players as typed.
    pub players: Vec<String>,
    /// How many of them, at the end, came from a roster.
    #[serde(skip)]
    pub on_roster: usize,
    /// Games in all.
    pub games: Option<u64>,
    /// The openings that every two players get, in place of `games`.
    #[serde(skip_serializing)]
    pub rounds: Option<u64>,
    /// This many players, from the first, each play all the others, who do not meet.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gauntlet: Option<usize>,
    /// The places of the players to whom the terms do not apply. It is settled when the match starts.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unlimited: Vec<usize>,
    /// The seed of the openings and of the players.
    pub seed: Option<u64>,
    /// A test that may end the match early.
    pub sprt: Option<Sprt>,
    /// Openings to take in turn, in place of generated ones.
    pub openings: Option<Vec<String>>,
    /// The rule under which the players make their own openings.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub opening_rule: Option<String>,
    /// What a player may spend.
    #[serde(flatten)]
    pub terms: Terms,
}

impl MatchOptions {
    /// The games that were asked for, one way or the other, among so many pairings.
    fn games_among(&self, pairings: usize) -> Option<u64> {
        self.games.or(self.rounds.map(|rounds| rounds.saturating_mul(2 * pairings as u64)))
    }

    /// The players who meet, in the order in which they take turns to play a pair.
    fn pairings(&self) -> Result<Vec<[usize; 2]>> {
        let count = self.players.len();
        if !(2..=MOST_PLAYERS).contains(&count) {
            return Err(Error::new(format!("a match has 2 to {MOST_PLAYERS} players, not {count}")));
        }
        if self.sprt.is_some() && count > 2 {
            return Err(Error::new(format!("an SPRT compares two players, not {count}")));
        }
        match self.gauntlet {
            None => Ok((0..count).flat_map(|one| (one + 1..count).map(move |other| [one, other])).collect()),
            Some(hosts) if (1..count).contains(&hosts) => {
                Ok((hosts..count).flat_map(|guest| (0..hosts).map(move |host| [host, guest])).collect())
            }
            Some(hosts) => {
                Err(Error::new(format!("a gauntlet of {count} players is run by 1 to {}, not {hosts}", count - 1)))
            }
        }
    }

    fn settled_games(&self, pairings: usize) -> Result<u64> {
        let count = self.players.len();
        let games_a_round = 2 * pairings as u64;
        let usual = if self.sprt.is_some() {
            USUAL_SPRT_GAMES
        } else if self.gauntlet.is_none() && count > LARGE_ROUND_ROBIN {
            games_a_round * LARGE_ROUND_ROBIN_ROUNDS
        } else {
            games_a_round * USUAL_ROUNDS
        };
        let games = self.games_among(pairings).unwrap_or(usual);
        if !(games_a_round..=MOST_GAMES).contains(&games) {
            return Err(Error::new(format!("{count} players play {games_a_round} to {MOST_GAMES} games, not {games}")));
        }
        if games % 2 == 1 {
            return Err(Error::new(format!(
                "games come in pairs, so play {} or {}, not {games}",
                games - 1,
                games + 1
            )));
        }
        Ok(games)
    }
}

/// Refuses a player that has no way to take a rule's steps.
pub fn check_opens(spec: &str, rule: OpeningRule) -> Result<()> {
    let name = spec.split(':').next().unwrap_or_default().trim().to_ascii_lowercase();
    if player_names().any(|known| known == name) || (name == "gomocup" && rule.name == "swap2") {
        return Ok(());
    }
    Err(Error::new(format!(
        "{} cannot play under {}: built-in players know every opening rule, and gomocup: programs swap2",
        quoted(spec),
        rule.name
    )))
}

/// A request with nothing left open.
#[derive(Clone, Debug)]
pub struct MatchSetup {
    /// The game.
    pub game: Game,
    /// The players as typed.
    pub players: Vec<String>,
    /// Games in all.
    pub games: u64,
    /// What a player may spend.
    pub terms: Terms,
    /// The players' names, numbered if equal.
    pub(crate) names: Vec<String>,
    pub(crate) gauntlet: Option<usize>,
    pub(crate) unlimited: Vec<usize>,
    pub(crate) seed: u64,
    pub(crate) sprt: Option<Sprt>,
    pub(crate) openings: Option<Vec<String>>,
    pub(crate) opening_rule: Option<OpeningRule>,
    pairings: Vec<[usize; 2]>,
}

impl MatchSetup {
    /// Checks a user's request and fills in the defaults.
    pub(super) fn from_request(mut request: MatchOptions) -> Result<Self> {
        if request.gauntlet.is_some() || request.on_roster > 0 {
            request.unlimited = unlimited_ninjas(&request.players, &request.terms);
        }
        // A fresh seed makes a second run new evidence.
        request.seed.get_or_insert_with(|| fresh_seed() % FRESH_SEEDS);
        Self::checked(request)
    }

    /// Reads what [`request`](Self::request) gave.
    pub fn from_stored(stored: MatchOptions) -> Result<Self> {
        if stored.game.is_none() || stored.games.is_none() || stored.seed.is_none() {
            return Err(Error::new("the settings lack game, games or seed"));
        }
        Self::checked(stored)
    }

    fn checked(options: MatchOptions) -> Result<Self> {
        let pairings = options.pairings()?;
        let games = options.settled_games(pairings.len())?;
        let MatchOptions { game, players, gauntlet, unlimited, seed, sprt, openings, opening_rule, terms, .. } =
            options;
        if openings.as_ref().is_some_and(Vec::is_empty) {
            return Err(Error::new("there are no openings"));
        }
        terms.check()?;
        let opening_rule: Option<OpeningRule> = opening_rule.map(|name| name.parse()).transpose()?;
        let game =
            game.map_or(Ok(opening_rule.map_or(usual_game(&players), OpeningRule::usual_game)), |name| name.parse())?;
        if let Some(rule) = opening_rule {
            Referee::with_opening_rule(game, rule)?;
            players.iter().try_for_each(|typed| check_opens(spec_of(typed), rule))?;
        }
        let names = numbered_names(&players);
        let seed = seed.unwrap_or_default();
        Ok(Self {
            game,
            players,
            games,
            terms,
            names,
            gauntlet,
            unlimited,
            seed,
            sprt,
            openings,
            opening_rule,
            pairings,
        })
    }

    /// The request that gives this setup again.
    pub fn request(&self) -> MatchOptions {
        MatchOptions {
            game: Some(self.game.to_string()),
            players: self.players.clone(),
            games: Some(self.games),
            gauntlet: self.gauntlet,
            unlimited: self.unlimited.clone(),
            seed: Some(self.seed),
            sprt: self.sprt,
            openings: self.openings.clone(),
            opening_rule: self.opening_rule.map(|rule| rule.name.into()),
            terms: self.terms.spelled_out(),
            ..MatchOptions::default()
        }
    }

    /// Another request in the same words as ours, so that the two can be compared.
    pub(super) fn in_stored_form(&self, request: &MatchOptions) -> Result<MatchOptions> {
        let game = request.game.as_deref().map(str::parse::<Game>).transpose()?;
        let games = request.games_among(self.pairings.len());
        let opening_rule = request.opening_rule.as_ref().map(|name| name.trim().to_ascii_lowercase());
        Ok(MatchOptions { game: game.map(|game| game.to_string()), games, opening_rule, ..request.clone() })
    }

    /// The lowest format of match file that holds these settings.
    pub(super) fn format(&self) -> u64 {
        let has_names = self.players.iter().any(|typed| spec_of(typed) != typed);
        if self.opening_rule.is_some() {
            4
        } else if !self.unlimited.is_empty() {
            3
        } else if has_names || self.gauntlet.is_some() || self.terms.memory.is_some() {
            2
        } else {
            1
        }
    }

    /// All that a runner needs, since each job brings its opening.
    pub fn without_openings(&self) -> Self {
        Self { openings: None, ..self.clone() }
    }

    /// How many openings every two players who meet get, at the least.
    pub(crate) fn rounds(&self) -> u64 {
        self.round(self.games / 2)
    }

    /// The players who have `x` and `o` at the start of a game.
    pub(crate) fn seats(&self, index: u64) -> [usize; 2] {
        let [one, other] = self.pairings[(index / 2 % self.pairings.len() as u64) as usize];
        if index.is_multiple_of(2) { [one, other] } else { [other, one] }
    }

    /// The number that seeds a game's players.
    /// All who run a gauntlet meet the same random choices, so that equal entries get equal marks.
    pub(super) fn seed_number(&self, index: u64) -> u64 {
        let Some(hosts) = self.gauntlet else { return index };
        let games_a_guest = 2 * hosts as u64;
        games_a_guest * self.round(index / 2) + index % games_a_guest
    }

    /// The round that a pair belongs to. In each, every two players meet over the same opening.
    pub(super) fn round(&self, pair: u64) -> u64 {
        pair / self.pairings.len() as u64
    }

    pub(super) fn pairs_of_round(&self, round: u64) -> Range<u64> {
        let pairs = self.pairings.len() as u64;
        round * pairs..(round + 1) * pairs
    }
}
