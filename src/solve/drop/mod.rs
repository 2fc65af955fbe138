//! The solver for drop games.

mod driver;
mod node;
mod order;
mod root;
mod search;
mod table;
mod zugzwang;

pub(super) use driver::Driver;
pub use order::{FEATURES as ORDER_FEATURES, Weights as OrderWeights};
pub use root::solve_with_order;
