//! The library, through its API: rules, searches, solvers and players.

#[cfg(feature = "book")]
mod book;
mod evaluations;
mod input;
mod layers;
mod naive;
mod play;
mod proofs;
mod properties;
mod renju;
mod review;
mod solving;
mod support;
mod vectors;
