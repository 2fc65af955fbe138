//! Who can take a seat, on what terms, and asking them for moves.

mod contestant;
mod entry;
mod fingerprints;
mod lineup;
mod ninjas;
mod roster;
mod seats;
mod terms;

pub use contestant::{Contestant, Forfeit, Reply, Timing};
pub use entry::{Kind, contestant, contestant_with, is_outside, name_of, numbered_names, spec_of, usual_game};
pub use fingerprints::{Fingerprints, source_files};
pub use inarow_core::referee::Reason;
pub use lineup::{Entrants, Lineup, MOST_AWAKE, MOST_PLAYERS, Readiness, launch};
pub use ninjas::{NINJAS, free_of_limits, unlimited_ninjas};
pub use roster::read_roster;
pub use seats::{GameEnd, Seats, ask_once};
pub use terms::{GameTime, Span, Terms, Turn};
