//! The methods that solve each kind of board, and what can be expected of them.

use inarow_core::rules::{Bits, Board, Custom, DropBoard, FreeBoard, Position, Standard, TrinityBoard, with_board};
use inarow_platform::{OutOfMemory, Settings};

use super::methods::{GeneralMethods, Guided, is_open_five};
use super::schedule::Methods;
use super::{drop, gomoku};
use crate::eval::{Evaluation, Teaching, TrinityNet};

/// How far deepening looks in a game that need not end.
const CYCLIC_HORIZON: u32 = 254;

/// How far the solver can be expected to get from a position. It plans the work, and never decides a result.
#[derive(Clone, Copy, Debug)]
pub struct Reach {
    /// The percentage of the engine's work that the solver is worth.
    pub share: u64,
    /// The nodes that it gets when nothing but the depth is limited.
    pub fixed_nodes: u64,
    /// Whether most positions can be proved, and a win's exact length costs little more than the win.
    pub is_routine: bool,
    pub has_book: bool,
    /// The nodes within which nearly every proof comes, so that the solver should try before anything is estimated.
    pub prompt_nodes: u64,
    /// Whether its wins come from the engine's own search, so that it finds none that the engine has no inkling of.
    pub relies_on_engine: bool,
}

impl Reach {
    pub fn of(position: &Position) -> Self {
        let reach = with_board!(position, board => board.reach());
        if is_open_five(position) { Self { share: 0, relies_on_engine: true, ..reach } } else { reach }
    }

    fn of_drop(board: &impl Board, has_book: bool) -> Self {
        Self {
            share: if board.empty().count() <= 38 { 60 } else { 0 },
            // Up to Connect Four's size a billion nodes prove anything. Beyond it, no number that ends soon does.
            fixed_nodes: if board.grid().cells.count() <= 42 { 1_000_000_000 } else { 250_000 },
            is_routine: true,
            has_book,
            prompt_nodes: if has_book { 2_000_000 } else { 0 },
            relies_on_engine: false,
        }
    }

    fn of_other(board: &impl Board, fixed_nodes: u64) -> Self {
        Self {
            share: if board.empty().count() <= 16 { 60 } else { 40 },
            fixed_nodes,
            is_routine: false,
            has_book: false,
            prompt_nodes: 0,
            relies_on_engine: false,
        }
    }
}

/// Whether a book may help with a position.
pub fn has_book(position: &Position) -> bool {
    Reach::of(position).has_book || gomoku::may_reach(position)
}

/// The plies beyond which no search of a position looks.
pub(super) fn horizon(position: &Position) -> u32 {
    fn of<B: Board>(board: &B) -> u32 {
        if B::CYCLIC { CYCLIC_HORIZON } else { board.empty().count() }
    }
    with_board!(position, board => of(board))
}

pub(super) fn methods_for(position: &Position, settings: &Settings) -> Result<Box<dyn Methods>, OutOfMemory> {
    with_board!(position, board => board.methods(settings))
}

trait Solvable: Board {
    fn reach(&self) -> Reach;
    fn methods(&self, settings: &Settings) -> Result<Box<dyn Methods>, OutOfMemory>;
}

impl Solvable for DropBoard<Standard> {
    fn reach(&self) -> Reach {
        Reach::of_drop(self, true)
    }

    fn methods(&self, settings: &Settings) -> Result<Box<dyn Methods>, OutOfMemory> {
        drop::methods(self.grid().game, settings)
    }
}

impl Solvable for DropBoard<Custom> {
    fn reach(&self) -> Reach {
        Reach::of_drop(self, false)
    }

    fn methods(&self, settings: &Settings) -> Result<Box<dyn Methods>, OutOfMemory> {
        drop::methods(self.grid().game, &settings.book(false))
    }
}

impl Solvable for TrinityBoard {
    fn reach(&self) -> Reach {
        Reach::of_other(self, 2_000_000)
    }

    fn methods(&self, settings: &Settings) -> Result<Box<dyn Methods>, OutOfMemory> {
        Ok(Box::new(GeneralMethods::new(self, settings)?))
    }
}

impl Guided for TrinityBoard {
    type Guide = &'static TrinityNet;

    const CHOOSES_CPU: bool = true;

    fn guide(&self) -> Self::Guide {
        TrinityNet::fitted()
    }
}

impl<B: Bits> Solvable for FreeBoard<B> {
    fn reach(&self) -> Reach {
        // A node costs more, and proves less, the more moves there are.
        Reach::of_other(self, if self.empty().count() <= 36 { 2_000_000 } else { 100_000 })
    }

    fn methods(&self, settings: &Settings) -> Result<Box<dyn Methods>, OutOfMemory> {
        Ok(Box::new(GeneralMethods::new(self, settings)?))
    }
}

impl<B: Bits> Guided for FreeBoard<B> {
    type Guide = Teaching<B>;

    // The time goes into calls that choose their own instruction set.
    const CHOOSES_CPU: bool = false;

    fn guide(&self) -> Self::Guide {
        Teaching::new(Evaluation::Windows, self.grid())
    }
}
