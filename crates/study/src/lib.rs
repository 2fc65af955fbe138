//! Studying records: the explorer over a person's own collections, the marks on a board, and diagrams.
//!
//! Only `explorer::folders` opens a file, so the rest runs in the browser too.

pub mod diagram;
pub mod explorer;
pub mod marks;
