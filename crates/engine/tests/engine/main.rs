//! The library, through its API: rules, searches, solvers and players.

mod analysis;
#[cfg(feature = "book")]
mod book;
mod coach;
mod evaluations;
mod five;
#[cfg(feature = "book")]
mod gomoku;
mod hints;
mod input;
mod limits;
mod naive;
mod openings;
mod partial;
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
mod zones;
