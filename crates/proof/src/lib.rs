//! Checks proof files. This crate knows the rules and nothing of any solver, and believes nothing that a file says.
//!
//! `docs/proofs.md` specifies the file, and argues that each rule is sound. To audit the checker, read these:
//!
//! | Module | Job |
//! |---|---|
//! | `checker` | Follows a strategy against every reply |
//! | [`zone`] | Derives the replies that cannot matter |
//! | `version_1`, `positions` | The older file, which lists a move for each position |
//!
//! `text` only splits the file into words, and `line` only makes an example game. Neither decides whether a proof holds.
#![forbid(unsafe_code)]

mod checker;
mod line;
mod positions;
mod text;
mod version_1;
pub mod zone;

use std::io::BufRead;

use inarow_core::error::{Error, Result, quoted};
use inarow_core::rules::{Game, Move, Outcome, Position, Record, Side};

pub use positions::PositionMap;
use text::Text;

/// Lemmas are numbered below this, which caps the checker's memory.
pub const MAX_LEMMAS: u32 = 2_000_000;
/// The most plies in one tree.
pub const MAX_TREE_PLIES: usize = 500;

/// What a proof that holds shows.
#[derive(Clone, Debug)]
pub struct Verified {
    /// Where play begins.
    pub start: Position,
    /// The result under best play.
    pub outcome: Outcome,
    /// The positions for which the proof gives a move.
    pub positions: usize,
    /// The longest game that a winner's strategy allows. A draw has none.
    pub longest: Vec<Move>,
}

/// Checks a proof of any version. Blank lines and `#` comments are skipped.
pub fn verify_proof(input: impl BufRead) -> Result<Verified> {
    let mut input = input;
    let mut text = Text::new(&mut input);
    read_proof(&mut text).map_err(|error| text.locate(error))
}

fn read_proof(text: &mut Text) -> Result<Verified> {
    let check = match text.field("inarow-proof")?.as_str() {
        "1" => version_1::check,
        "2" => checker::check,
        other => return Err(Error::new(format!("this program reads versions 1 and 2, not {}", quoted(other)))),
    };
    let game: Game = text.field("game")?.parse()?;
    let start = *Record::parse(game, &text.field("start")?)?.position();
    let outcome = match text.field("winner")?.as_str() {
        "x" => Outcome::Win(Side::X),
        "o" => Outcome::Win(Side::O),
        "draw" => Outcome::Draw,
        other => return Err(Error::new(format!("the winner is x, o or draw, not {}", quoted(other)))),
    };
    check(text, start, outcome)
}
