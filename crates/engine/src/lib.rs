//! Everything that thinks: searches, evaluations, solvers, the players made of them, and the coach.
//!
//! This crate knows the rules and the platform. It opens no file and starts no program.
#![forbid(unsafe_code)]

pub mod bench;
pub mod coach;
pub mod eval;
pub mod five;
pub mod learning;
pub mod player;
pub mod search;
pub mod solve;
