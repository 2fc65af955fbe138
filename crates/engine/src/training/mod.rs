//! What the programs that fit the networks need of the library: each one's shape, its inputs, and a search with it.

pub use crate::solve::drop_training as drop;

pub mod five;
pub mod trinity;
