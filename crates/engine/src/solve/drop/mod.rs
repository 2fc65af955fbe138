//! The solver for drop games.

mod cache;
mod driver;
mod forecast;
mod guess;
mod guide;
mod history;
mod journal;
mod key;
mod layout;
mod node;
mod order;
mod root;
mod search;
mod table;
#[cfg(test)]
mod tests;
pub mod training;
mod zugzwang;

pub(super) use root::methods;
