//! The library, through its API: rules, searches, solvers and players.

#[cfg(feature = "book")]
mod book;
mod evaluations;
mod five;
mod input;
mod layers;
mod limits;
mod naive;
mod play;
mod proofs;
mod properties;
mod renju;
mod review;
mod signature;
mod solving;
mod support;
mod trees;
mod vectors;
