//! Games between people: it referees them, and stores each change before anybody hears of it.
//!
//! The [`Hall`] owns every game and the database, on one thread. Each socket is a [`Guest`], which comes in by the
//! [`Door`], and sends and receives JSON. This crate knows no HTTP, and runs no search.
//!
//! | Module | Holds |
//! |---|---|
//! | `messages`, `state` | What a client may ask, and what it is told |
//! | `game`, `terms` | One game's seats, offers and rules, as they are stored |
//! | `table` | A game in memory: its followers, and since when its clock has run |
//! | `hall` | The loop that takes requests, stores their changes together, and answers |
//! | `store` | SQLite |

mod allowance;
mod game;
mod guest;
mod hall;
mod messages;
mod secrets;
mod state;
mod store;
mod table;
mod terms;

use std::time::Duration;

pub use guest::{Dismissed, Door, Guest, MOST_MESSAGE_BYTES};
pub use hall::Hall;
pub use messages::busy_message;
pub use store::StoreError;

/// How much clients may ask of a hall.
#[derive(Clone, Copy, Debug)]
pub struct HallLimits {
    /// Games in the database, finished ones included.
    pub games: usize,
    /// New games in a day, for one address.
    pub daily_games: u32,
    /// Messages in a second, for one socket.
    pub socket_rate: u32,
    /// Messages in a second, for one address.
    pub address_rate: u32,
    /// How long a game is kept after its last change.
    pub keep: Duration,
    /// How long a clock waits for its player, after the host was out of action.
    pub reconnect_time: Duration,
}
