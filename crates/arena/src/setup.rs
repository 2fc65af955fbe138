//! The settings of a match: all that decides which games are played.

use inarow_core::error::{Error, Result, quoted};
use inarow_core::rules::{Game, mix};
use inarow_platform::fresh_seed;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::entry::name_of;
use super::{GameClock, Span, Sprt, Terms, usual_game};

pub(super) const MOST_PLAYERS: usize = 256;
/// The openings that every two players get unless the user says, and in a round robin too large for that.
const USUAL_ROUNDS: u64 = 50;
const LARGE_ROUND_ROBIN: usize = 32;
const LARGE_ROUND_ROBIN_ROUNDS: u64 = 10;
const MOST_GAMES: u64 = 1_000_000_000;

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

stored_as_text!(Span, GameClock, Sprt);

/// The settings that a user gave. The rest come from the defaults, or from the match being resumed.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct MatchOptions {
    /// The name of the game.
    pub game: Option<String>,
    /// The players as typed.
    pub players: Vec<String>,
    /// Games in all.
    pub games: Option<u64>,
    /// The openings that every two players get, in place of `games`.
    #[serde(skip_serializing)]
    pub rounds: Option<u64>,
    /// This many players, from the first, each play all the others, who do not meet.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gauntlet: Option<usize>,
    /// The seed of the openings and of the players.
    pub seed: Option<u64>,
    /// A test that may end the match early.
    pub sprt: Option<Sprt>,
    /// Openings to take in turn, in place of generated ones.
    pub openings: Option<Vec<String>>,
    /// What a player may spend.
    #[serde(flatten)]
    pub terms: Terms,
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
    pub(super) names: Vec<String>,
    pub(super) gauntlet: Option<usize>,
    pub(super) seed: u64,
    pub(super) sprt: Option<Sprt>,
    pub(super) openings: Option<Vec<String>>,
    /// The players who meet, in the order in which they take turns to play a pair.
    pairings: Vec<[usize; 2]>,
}

impl MatchSetup {
    /// Checks a request and fills in the defaults.
    pub fn new(request: MatchOptions) -> Result<Self> {
        let MatchOptions { game, players, games, rounds, gauntlet, seed, sprt, openings, terms } = request;
        let count = players.len();
        if !(2..=MOST_PLAYERS).contains(&count) {
            return Err(Error::new(format!("a match has 2 to {MOST_PLAYERS} players, not {count}")));
        }
        if sprt.is_some() && count > 2 {
            return Err(Error::new(format!("an SPRT compares two players, not {count}")));
        }
        if let Some(hosts) = gauntlet.filter(|hosts| !(1..count).contains(hosts)) {
            return Err(Error::new(format!("a gauntlet of {count} players is run by 1 to {}, not {hosts}", count - 1)));
        }
        let pairings: Vec<_> = match gauntlet {
            Some(hosts) => (hosts..count).flat_map(|b| (0..hosts).map(move |a| [a, b])).collect(),
            None => (0..count).flat_map(|a| (a + 1..count).map(move |b| [a, b])).collect(),
        };
        let fewest = 2 * pairings.len() as u64;
        let is_large = gauntlet.is_none() && count > LARGE_ROUND_ROBIN;
        let usual = fewest * if is_large { LARGE_ROUND_ROBIN_ROUNDS } else { USUAL_ROUNDS };
        let games = games.or(rounds.map(|rounds| rounds.saturating_mul(fewest)));
        let games = games.unwrap_or(if sprt.is_some() { 100_000 } else { usual });
        if !(fewest..=MOST_GAMES).contains(&games) {
            return Err(Error::new(format!("{count} players play {fewest} to {MOST_GAMES} games, not {games}")));
        }
        if games % 2 == 1 {
            let (fewer, more) = (games - 1, games + 1);
            return Err(Error::new(format!("games come in pairs, so play {fewer} or {more}, not {games}")));
        }
        if openings.as_ref().is_some_and(Vec::is_empty) {
            return Err(Error::new("there are no openings"));
        }
        terms.check()?;
        Ok(Self {
            game: game.map_or(Ok(usual_game(&players)), |name| name.parse())?,
            names: numbered(&players),
            // A fresh seed makes a second run new evidence. It is short enough to type, and for any JSON reader.
            seed: seed.unwrap_or_else(|| fresh_seed() % 1_000_000_000),
            players,
            games,
            gauntlet,
            terms,
            sprt,
            openings,
            pairings,
        })
    }

    /// The request that gives this setup again.
    pub fn request(&self) -> MatchOptions {
        MatchOptions {
            game: Some(self.game.to_string()),
            players: self.players.clone(),
            games: Some(self.games),
            rounds: None,
            gauntlet: self.gauntlet,
            seed: Some(self.seed),
            sprt: self.sprt,
            openings: self.openings.clone(),
            terms: Terms {
                margin: Some(Span::new(self.terms.margin())),
                timeout: Some(Span::new(self.terms.timeout())),
                ..self.terms
            },
        }
    }

    /// All that a referee needs, since each job brings its opening.
    pub fn without_openings(&self) -> Self {
        Self { openings: None, ..self.clone() }
    }

    /// Refuses a request that gives any setting another value.
    pub(super) fn check_agrees_with(&self, request: &MatchOptions) -> Result<()> {
        let game = request.game.as_ref().map(|name| name.parse::<Game>()).transpose()?;
        let games =
            request.games.or(request.rounds.map(|rounds| rounds.saturating_mul(2 * self.pairings.len() as u64)));
        let given =
            serde_json::json!(MatchOptions { game: game.map(|game| game.to_string()), games, ..request.clone() });
        let stored = serde_json::json!(self.request());
        let mut settings = given.as_object().into_iter().flatten();
        let Some((name, value)) = settings.find(|&(name, value)| !value.is_null() && *value != stored[name]) else {
            return Ok(());
        };
        let shown = |value: &Value| value.as_str().map_or_else(|| value.to_string(), quoted);
        Err(Error::new(match &stored[name] {
            _ if name == "openings" => "the match was begun with other openings".into(),
            _ if name == "players" => self.first_other_player(&request.players),
            Value::Null => format!("the match was begun with no {name}, not {}", shown(value)),
            earlier => format!("the match was begun with {name} {}, not {}", shown(earlier), shown(value)),
        }))
    }

    fn first_other_player(&self, players: &[String]) -> String {
        match self.players.iter().zip(players).find(|(earlier, now)| earlier != now) {
            Some((earlier, now)) => format!("the match was begun with players such as {earlier:?}, not {now:?}"),
            None => {
                format!("the match was begun with players that number {}, not {}", self.players.len(), players.len())
            }
        }
    }

    /// How many openings every two players who meet get, at the least.
    pub(super) fn rounds(&self) -> u64 {
        self.round(self.games / 2)
    }

    /// The players who have `x` and `o` in a game.
    pub(super) fn seats(&self, index: u64) -> [usize; 2] {
        let [a, b] = self.pairings[(index / 2 % self.pairings.len() as u64) as usize];
        if index.is_multiple_of(2) { [a, b] } else { [b, a] }
    }

    /// The number that seeds a game's players. All who run a gauntlet have the same luck, so that equal entries get equal marks.
    pub(super) fn luck(&self, index: u64) -> u64 {
        let Some(hosts) = self.gauntlet.map(|hosts| hosts as u64) else { return index };
        2 * hosts * self.round(index / 2) + index % (2 * hosts)
    }

    /// The round that a pair belongs to. In each, every two players meet over the same opening.
    pub(super) fn round(&self, pair: u64) -> u64 {
        pair / self.pairings.len() as u64
    }
}

/// The uses of a seed, each independent of the others.
#[derive(Clone, Copy)]
pub(super) enum Stream {
    Player,
    Opening,
    Question,
    Probe,
}

/// The seed of one item in a stream.
pub(super) fn derive_seed(seed: u64, stream: Stream, item: u64) -> u64 {
    [stream as u64, item].into_iter().fold(mix(!seed), |state, word| mix(mix(state).wrapping_add(word)))
}

/// The players' names, numbered if equal.
pub(super) fn numbered(players: &[String]) -> Vec<String> {
    let names: Vec<&str> = players.iter().map(|typed| name_of(typed)).collect();
    let number = |(index, &name): (usize, &&str)| {
        let copies = |among: &[&str]| among.iter().filter(|&&other| other == name).count();
        if copies(&names) > 1 { format!("{name} #{}", copies(&names[..=index])) } else { name.into() }
    };
    names.iter().enumerate().map(number).collect()
}
