//! The games: their rules, positions and notation.

mod bits;
mod board;
mod board_file;
mod drop;
mod errors;
pub mod fives;
mod free;
#[warn(missing_docs)]
mod game;
mod grid;
mod input;
mod move_list;
#[warn(missing_docs)]
mod moves;
mod position;
mod position_string;
#[warn(missing_docs)]
mod record;
mod renju;
mod rule;
#[warn(missing_docs)]
mod side;
mod symmetry;
mod threats;
pub mod trinity;

pub use bits::{Bits, Wide, mix};
pub use board::{Board, Cell};
pub use board_file::MAX_FILE_BYTES;
pub use drop::{Custom, DropBoard, Shape, Standard};
pub use errors::{BoardFileError, GameError, IllegalMove, MoveError, NotationError, PositionError};
pub use free::FreeBoard;
pub use game::Game;
pub use grid::Grid;
pub use input::MAX_POSITION_BYTES;
pub use moves::Move;
pub use position::{AnyBoard, Position, with_board};
pub use record::{Ending, MAX_PLIES, Record};
pub use renju::Renju;
pub use rule::Openings;
pub use side::{Outcome, Side};
pub use symmetry::Symmetry;
pub use threats::{Outlook, Threats};
pub use trinity::{Special, TrinityBoard};
