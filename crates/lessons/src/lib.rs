//! Teaching Connect Four: lessons with exercises, and a repertoire with which Red always wins.
//!
//! This crate opens no file and has no words. The example `make_repertoire` makes the repertoire in `data`.
//!
//! | Module | Job |
//! |---|---|
//! | `tactics` | Threats, and the wins in one move or two, which need no search |
//! | `diagram`, `repertoire` | What Red plays, and the file that holds it |
//! | `check` | Playing a repertoire against every defence |
//! | `course`, `drill` | The exercises, and one line of the repertoire as one |
//! | `flaw` | Why a move is wrong |
#![forbid(unsafe_code)]

mod check;
mod course;
mod diagram;
mod drill;
mod flaw;
mod repertoire;
mod tactics;

pub use check::Checked;
pub use course::{COURSE, Exercise, Goal, Lesson};
pub use diagram::Diagram;
pub use drill::Drill;
pub use flaw::{Flaw, Refutation, refute};
pub use repertoire::{Repertoire, RepertoireFile};
pub use tactics::{Advice, Reason, safe_cells, threat_cells};
