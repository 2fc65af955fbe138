//! The table of built-in players. To add one, write its file and give it a line here.

use super::strategy::{Builtin, Signature};

macro_rules! players {
    ($($file:ident: $($row:ident),+;)*) => {
        $(mod $file;)*
        pub(super) const PLAYERS: &[Builtin] = &[$($($file::$row),+),*];
        pub(super) const SIGNATURES: &[Signature] = &[$($($file::$row.signature),+),*];
    };
}

players! {
    random: RANDOM;
    casual: EASY, MEDIUM;
    engine: HARD, PERFECT, ENGINE, EXHAUSTIVE;
    textbook: MINIMAX, ALPHABETA;
    mcts: MCTS;
    course: INTELIGENTE, NINJA1, NINJA2, NINJA3, NINJA4;
}

pub(super) use mcts::MonteCarlo;
pub(super) use textbook::Textbook;
