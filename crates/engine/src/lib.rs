//! Everything that thinks: searches, evaluations, solvers, the players made of them, and the coach.
//!
//! This crate knows the rules and the platform. It opens no file and starts no program.
//!
//! Each module uses only those above it here.
//!
//! | Module | Job |
//! |---|---|
//! | `score`, `mirrors` | The scale of scores, and the moves that a symmetry makes alike |
//! | `patterns` | The board of five in a row, with its line patterns and tactics |
//! | [`eval`] | The teaching evaluations and the two networks |
//! | [`search`] | The engine, with its general and its five-in-a-row search, and the textbook searches |
//! | [`solve`] | The exact solvers under their one scheduler, the books, and proof files |
//! | [`player`] | The built-in players, hints, analysis and review |
//! | [`coach`] | Mistakes with their reasons, and puzzles |
//! | [`learning`], [`training`], [`mod@bench`] | What Python's learners, our own fitting tools and the benchmark need |
#![forbid(unsafe_code)]

pub mod bench;
pub mod coach;
pub mod eval;
pub mod learning;
mod mirrors;
mod patterns;
pub mod player;
mod score;
pub mod search;
pub mod solve;
pub mod training;
