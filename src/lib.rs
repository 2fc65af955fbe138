//! An engine and exact solver for Connect Four, Trinity and other n-in-a-row games.

mod platform;
mod rules;

pub use platform::{Limits, Settings, Stop};
pub use rules::{Error, Game, Move, Outcome, Position, Record, Side};

/// What our own programs and bindings need. No promise is made about it, or about any item hidden from these docs.
#[doc(hidden)]
pub mod internal {
    pub use crate::platform::{Clock, MAX_THREADS, instruction_set, parse_count, parse_duration};
    pub use crate::rules::{
        Ending, Family, MAX_FILE_BYTES, MAX_PLIES, MAX_POSITION_BYTES, Special, decode_text, quoted,
    };
}
