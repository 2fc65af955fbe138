//! Matches, grading against perfect play, checking a search, marking a class, tuning, and outside players.
//!
//! This is the only crate that starts other programs. The games themselves belong to the core's referee.
//!
//! | Folder | Job |
//! |---|---|
//! | `players` | Who can take a seat, on what terms, and asking them for moves |
//! | `bots` | The host's side of each protocol |
//! | `process` | Running, capping, confining and ending other programs |
//! | `matches` | Which games a match plays, and in what order |
//! | `results` | What the games add up to |
//! | `grade`, `check` | The two other ways to judge a player |
//! | `mark` | A class's submissions, put through the checks and a gauntlet |
//! | `tune` | Fitting a player's numbers |
//! | `files` | What each of them reads and writes, and how it is resumed |
#![forbid(unsafe_code)]

mod bots;
mod check;
mod digest;
mod files;
mod grade;
mod layout;
mod mark;
mod matches;
mod players;
mod process;
mod results;
mod seeds;
mod stopwatch;
mod tune;
mod walk;
mod workers;

pub use bots::{CourseAgent, CourseSpec, Figures, ObservedTree, confinement_gap, observe};
pub use check::{Check, Checkup, Subject};
pub use files::{Finished, Outputs, PositionsReader, SetAside, parse_openings};
pub use grade::{Exam, ExamOptions, Gradebook, Grading};
pub use inarow_core::referee::Reason;
pub use layout::{json_number, printable};
pub use mark::{ClassMarks, MarkOptions, MarkProgress, Marking, Submissions};
pub use matches::{GameRunner, Match, MatchOptions, MatchSetup, PairToPlay, Played, check_opens};
pub use players::{
    Contestant, Entrants, Forfeit, GameEnd, GameTime, Lineup, Readiness, Reply, Seats, Span, Terms, Turn, ask_once,
    contestant, contestant_with, is_outside, read_roster, usual_game,
};
#[cfg(target_os = "linux")]
pub use process::{Descendants, keeper};
pub use results::{Hypothesis, Pairs, Rating, Sprt, Standings};
pub use stopwatch::Stopwatch;
pub use tune::{Parameter, Tunable, TuneOptions, Tuned, Tuning, tunable};
pub use workers::{MAX_CONCURRENCY, default_concurrency};
