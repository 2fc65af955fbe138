//! What a client may ask, and the short answers. `docs/host.md` describes them.

use std::fmt::Display;

use inarow_core::error::Error;
use inarow_core::referee::Seat;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::secrets::GameId;
use crate::terms::Terms;

const LONGEST_NAME: usize = 30;

#[derive(Debug, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub(crate) enum Request {
    Create {
        #[serde(flatten)]
        terms: Terms,
        seat: Option<SeatNumber>,
        #[serde(default)]
        name: Name,
        #[serde(default)]
        legal: bool,
    },
    Join {
        id: String,
        token: Option<String>,
        #[serde(default)]
        legal: bool,
    },
    Accept {
        #[serde(default)]
        name: Name,
        #[serde(default)]
        legal: bool,
    },
    Act {
        ply: usize,
        action: String,
    },
    Resign,
    Offer {
        what: Proposal,
        ply: Option<usize>,
    },
    Decline,
    Ping,
}

impl Request {
    pub fn parse(text: &str) -> Result<Self, Fault> {
        // Serde would also take an array, by position.
        if !text.trim_start().starts_with('{') {
            return Err(Fault::new(Code::BadMessage, "a message is one JSON object, in a text frame"));
        }
        serde_json::from_str(text).map_err(|error| Fault::new(Code::BadMessage, error))
    }
}

/// What takes the consent of both seats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Proposal {
    Draw,
    Takeback,
    Rematch,
}

/// A seat as JSON has it: 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "usize", into = "usize")]
pub(crate) struct SeatNumber(pub Seat);

impl TryFrom<usize> for SeatNumber {
    type Error = &'static str;

    fn try_from(number: usize) -> Result<Self, Self::Error> {
        Seat::BOTH.get(number).copied().map(Self).ok_or("a seat is 0 or 1")
    }
}

impl From<SeatNumber> for usize {
    fn from(number: SeatNumber) -> Self {
        number.0 as usize
    }
}

/// What a player is called: any one short line of text.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Name(String);

impl TryFrom<String> for Name {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let line = text.replace(char::is_control, " ");
        let name = line.trim();
        if name.chars().count() > LONGEST_NAME {
            return Err(format!("a name has at most {LONGEST_NAME} characters"));
        }
        Ok(Self(name.into()))
    }
}

/// Why a request changed nothing.
#[derive(Debug)]
pub(crate) struct Fault {
    code: Code,
    message: String,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Code {
    NoGame,
    BadToken,
    SeatTaken,
    NotSeated,
    Refused,
    BadMessage,
    Rate,
    TooManyGames,
    Storage,
    Busy,
}

impl Fault {
    pub fn new(code: Code, message: impl Display) -> Self {
        Self { code, message: message.to_string() }
    }

    pub fn refused(message: &str) -> Self {
        Self::new(Code::Refused, message)
    }

    pub fn to_json(&self) -> String {
        json!({"type": "error", "code": self.code, "message": self.message}).to_string()
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::new(Code::Refused, error)
    }
}

pub(crate) fn seated_message(id: GameId, token: &str, seat: Seat) -> String {
    json!({"type": "seated", "id": id.to_string(), "token": token, "seat": SeatNumber(seat)}).to_string()
}

/// For a socket that there is no room for.
pub fn busy_message() -> String {
    Fault::new(Code::Busy, "the host has too many connections, in all or from this address").to_json()
}
