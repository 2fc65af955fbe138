//! The library, through its API: rules, searches, solvers and players.

mod evaluations;
mod input;
mod naive;
mod play;
mod proofs;
mod properties;
mod review;
mod solving;
mod support;
mod vectors;
