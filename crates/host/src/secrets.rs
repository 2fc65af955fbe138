//! The names of games and the tokens of seats, neither of which can be guessed.

use std::fmt;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// Bits from the system's own generator.
pub(crate) fn random() -> u64 {
    getrandom::u64().expect("the system has random numbers")
}

/// Whoever knows it can watch the game, or take its free seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct GameId(pub i64);

impl GameId {
    pub fn fresh() -> Self {
        Self(random().cast_signed())
    }

    pub fn parse(text: &str) -> Option<Self> {
        let id = Self(u64::from_str_radix(text, 16).ok()?.cast_signed());
        id.to_string().eq_ignore_ascii_case(text).then_some(id)
    }
}

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

pub(crate) fn fresh_token() -> String {
    format!("{:016x}{:016x}", random(), random())
}

/// All that is kept of a token, so that neither a copy of the database nor the time of a comparison gives a seat away.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct TokenHash(String);

impl TokenHash {
    pub fn of(token: &str) -> Self {
        let digest = Sha256::digest(token);
        let half = digest.first_chunk().expect("a digest has 32 bytes");
        Self(format!("{:032x}", u128::from_be_bytes(*half)))
    }
}
