//! The library, through its API: rules, searches, solvers and players.

#[cfg(feature = "book")]
mod book;
mod coach;
mod evaluations;
mod five;
mod input;
mod limits;
mod naive;
mod play;
mod proofs;
mod properties;
mod puzzles;
mod renju;
mod review;
mod solving;
mod support;
mod traps;
mod trees;
mod vectors;
