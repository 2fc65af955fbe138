//! The games: their rules, positions and notation.

mod bits;
mod board;
mod board_file;
mod drop;
mod error;
pub(crate) mod fives;
mod free;
mod game;
mod grid;
mod input;
mod moves;
mod position;
mod position_string;
mod record;
mod side;
mod symmetry;
mod threats;
pub(crate) mod trinity;

pub(crate) use bits::{Bits, Wide, mix};
pub(crate) use board::{Board, Cell};
pub use board_file::{MAX_FILE_BYTES, decode_text};
pub(crate) use drop::{Custom, DropBoard, Shape, Standard};
pub use error::{Error, Result, quoted};
pub(crate) use free::FreeBoard;
pub use game::{Family, Game};
pub(crate) use grid::Grid;
pub use input::MAX_POSITION_BYTES;
pub use moves::Move;
pub use position::Position;
pub(crate) use position::{AnyBoard, Identity, with_board};
pub use record::{Ending, MAX_PLIES, Record};
pub use side::{Outcome, Side};
pub(crate) use threats::{Outlook, Threats, safe_drops};
pub use trinity::Special;
pub(crate) use trinity::TrinityBoard;
