//! The solver for drop games.

mod driver;
mod node;
mod order;
mod root;
mod search;
mod table;
mod tuning;
mod zugzwang;

pub(super) use root::DropSolver;
pub use tuning::tune_order;
