//! Connect Four on two words, with the part of the rule that needs no diagram. The checker shares none of this.

use inarow_core::rules::{Bits, Game, Position, Side};

/// A set of cells, with seven bits for each column and the lowest row first.
pub type Cells = u64;

/// The bits that a cell can have.
pub const BITS: usize = 49;
pub const BOTTOM: Cells = 0x0408_1020_4081;
pub const ALL: Cells = BOTTOM * 0x3f;
pub const EVEN_ROWS: Cells = BOTTOM * 0x2a;

/// Each cell of a set, as a set of its own.
pub fn each(cells: Cells) -> impl Iterator<Item = Cells> {
    cells.cells().map(Cells::bit)
}

pub fn index(cell: Cells) -> usize {
    cell.trailing_zeros() as usize
}

pub fn column(cell: Cells) -> usize {
    index(cell) / 7
}

/// The cell's column as a list of moves has it.
pub fn digit(cell: Cells) -> char {
    char::from(b'1' + column(cell) as u8)
}

pub fn mirrored(cells: Cells) -> Cells {
    (0..7).fold(0, |image, column| image | (cells >> (7 * column) & 0x7f) << (7 * (6 - column)))
}

/// The cells that would make four with these discs.
#[inline(always)]
fn completions(discs: Cells) -> Cells {
    let mut found = discs << 1 & discs << 2 & discs << 3;
    for step in [6, 7, 8] {
        found |= discs << step & discs << (2 * step) & (discs << (3 * step) | discs >> step);
        found |= discs >> step & discs >> (2 * step) & (discs >> (3 * step) | discs << step);
    }
    found & ALL
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Board {
    pub red: Cells,
    pub yellow: Cells,
}

impl Board {
    pub fn occupied(self) -> Cells {
        self.red | self.yellow
    }

    pub fn plies(self) -> u32 {
        self.occupied().count_ones()
    }

    pub fn playable(self) -> Cells {
        (self.occupied() + BOTTOM) & ALL
    }

    /// No two boards have the same.
    pub fn key(self) -> u64 {
        self.red + self.occupied()
    }

    pub fn mirrored(self) -> Self {
        Self { red: mirrored(self.red), yellow: mirrored(self.yellow) }
    }

    /// The same for a board and its mirror image.
    pub fn canonical(self) -> Self {
        self.min(self.mirrored())
    }

    /// How many discs two boards have in common.
    pub fn likeness(self, other: Self) -> u32 {
        (self.red & other.red | self.yellow & other.yellow).count_ones()
    }

    pub fn with_red(self, cell: Cells) -> Self {
        Self { red: self.red | cell, ..self }
    }

    pub fn with_yellow(self, cell: Cells) -> Self {
        Self { yellow: self.yellow | cell, ..self }
    }

    /// Red's moves that do not lose at once, or none at all if Red wins in one move or two.
    #[inline(always)]
    pub fn red_choices(self) -> Option<Cells> {
        let playable = self.playable();
        if completions(self.red) & playable != 0 {
            return None;
        }
        let choices = safe_moves(playable, completions(self.yellow) & !self.red);
        let wins_next = each(choices).any(|cell| self.with_red(cell).yellow_choices() == 0);
        (!wins_next).then_some(choices)
    }

    /// Yellow's moves that do not lose at once, if it cannot win at once.
    #[inline(always)]
    pub fn yellow_choices(self) -> Cells {
        safe_moves(self.playable(), completions(self.red) & !self.yellow)
    }

    /// Yellow's moves that Red does not beat in one move or two.
    pub fn defences(self) -> impl Iterator<Item = Cells> {
        each(self.yellow_choices()).filter(move |&reply| self.with_yellow(reply).red_choices().is_some())
    }

    /// The board after columns that count from 1, if they can be played.
    pub fn of_moves(moves: &str) -> Option<Self> {
        moves.chars().try_fold(Self::default(), |board, digit| {
            let wanted = digit.to_digit(10)?.checked_sub(1)? as usize;
            Some(board.with(each(board.playable()).find(|&cell| column(cell) == wanted)?))
        })
    }

    /// The board after a disc of the side to move.
    pub fn with(self, cell: Cells) -> Self {
        if self.plies().is_multiple_of(2) { self.with_red(cell) } else { self.with_yellow(cell) }
    }

    pub fn position(self) -> Position {
        let stone = |place: usize| {
            let cell = 1 << (place % 7 * 7 + 5 - place / 7);
            (self.occupied() & cell != 0).then_some(if self.red & cell != 0 { Side::X } else { Side::O })
        };
        let stones: [_; 42] = std::array::from_fn(stone);
        let side = Side::BOTH[self.plies() as usize % 2];
        Position::from_stones(Game::CONNECT4, &stones, side, 0, 1).expect("play led here")
    }
}

#[inline(always)]
fn safe_moves(playable: Cells, threats: Cells) -> Cells {
    let forced = playable & threats;
    let choices = if forced != 0 { forced } else { playable };
    if forced.several() { 0 } else { choices & !(threats >> 1) }
}
