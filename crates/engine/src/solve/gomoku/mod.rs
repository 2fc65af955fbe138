//! The stored proof that Black wins freestyle gomoku on 15×15.
//!
//! | File | Holds |
//! |---|---|
//! | `book` | The file, and its format |
//! | `reader`, `writer` | From its bytes to a strategy, and the reverse |
//! | `walk` | Finds a position in the proof, and so its move or its own proof |
//! | `maker` | Finds the proof by search |

mod book;
mod maker;
mod reader;
mod walk;
mod writer;

pub(super) use book::{HEADER, load};
pub use maker::Maker;
pub(super) use walk::Guide;
pub use walk::may_reach;
