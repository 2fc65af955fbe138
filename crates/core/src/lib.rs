//! What a game is: its rules, its referee, its notation and the forms of its records, with the errors and languages that all else shares.
//!
//! This crate opens no file, reads no clock and knows of no search.
#![forbid(unsafe_code)]

#[warn(missing_docs)]
pub mod error;
pub mod formats;
pub mod language;
pub mod referee;
pub mod rules;
pub mod statistics;
pub mod text;
