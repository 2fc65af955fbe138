//! What the games of a match add up to, and each form in which that is told.

mod conclusion;
mod json;
mod player_sheet;
mod report;
mod spreadsheet;
mod standings;
mod summary;

pub use inarow_core::statistics::{Hypothesis, Pairs, Rating, Sprt};
pub(crate) use report::{Report, plots};
pub(crate) use spreadsheet::Spreadsheet;
pub(crate) use standings::Standing;
pub use standings::Standings;
