//! Puts positions, moves and the results of searches into pictures and words. Nothing here has any state.

mod board;
pub(crate) mod coaching;
pub(crate) mod findings;
pub(crate) mod move_list;
pub(crate) mod narration;
pub(crate) mod notes;

pub use coaching::mistake_in_words;
pub(crate) mod qr_code;
pub(crate) mod steps;
pub(crate) mod table;
