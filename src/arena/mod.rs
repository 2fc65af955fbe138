//! Batch matches, grading against perfect play, and outside bots.

mod bot;
mod contestant;
mod director;
mod grade;
mod layout;
mod match_file;
mod openings;
mod outputs;
mod played;
mod referee;
mod report;
mod setup;
mod spreadsheet;
mod standings;
mod stats;
mod summary;
mod terms;
mod walk;
mod workers;

pub use bot::Bot;
pub use contestant::{Contestant, Forfeit, Reason, Reply, contestant};
pub use director::{Match, Plan};
pub use grade::{Exam, Grades};
pub use openings::{parse_openings, read_openings};
pub use outputs::Outputs;
pub use played::Played;
pub use referee::{PairToPlay, Referee};
pub use setup::{MatchOptions, MatchSetup};
pub use standings::Standings;
pub use stats::{Hypothesis, Pairs, Rating, Sprt};
pub use terms::{GameClock, Span, Terms, Turn};
pub use workers::{MAX_CONCURRENCY, default_concurrency};
