//! The Connect Four opening books. Both have a place for each way to stack and colour their discs, so a lookup is
//! arithmetic and loading is free. A position and its mirror image share a place.
//!
//! The opening book has every position of up to eight discs. After its header comes a byte for each: the score plus 64,
//! or 0 where the position cannot arise, is finished, or is stored as its mirror image.
//!
//! The deep book has positions of twelve discs in which the side to move has no win at once, and a move that does not lose at once.
//! After its header, each stacking has a little-endian 16-bit number, that of its block. A block has four bits for each
//! colouring, the low ones first: the score plus 8, or 0 to leave it to the search, which is quick for larger scores.

use std::borrow::Cow;
use std::sync::OnceLock;

use inarow_core::error::{Error, Result};
use inarow_core::rules::{Bits, Board, DropBoard, Position, Standard};

use super::gomoku;

/// The most discs in a position of the opening book.
pub const BOOK_PLIES: usize = 8;
/// How the opening book begins.
pub const HEADER: &[u8] = b"inarow-book 1\n";
/// What is added to a score to make its byte.
pub const SCORE_OFFSET: i32 = 64;
/// The length of the opening book.
pub const BOOK_BYTES: usize = first_slot(BOOK_PLIES + 1);

/// The discs in a position of the deep book.
pub const DEEP_PLIES: usize = 12;
/// How the deep book begins.
pub const DEEP_HEADER: &[u8] = b"inarow-deep-book 1\n";
/// What is added to a score to make its four bits.
pub const DEEP_OFFSET: i32 = 8;
/// The ways to stack the deep book's discs, those too tall for the board included.
pub const DEEP_STACKINGS: usize = CHOOSE[DEEP_PLIES + 6][6];
/// The length of a block.
pub const BLOCK_BYTES: usize = colourings(DEEP_PLIES) / 2;
/// Where the blocks begin.
pub const FIRST_BLOCK: usize = DEEP_HEADER.len() + 2 * DEEP_STACKINGS;

static BOOK: OnceLock<Cow<'static, [u8]>> = OnceLock::new();
static DEEP_BOOK: OnceLock<Cow<'static, [u8]>> = OnceLock::new();

/// Supplies either book, or gomoku's, to a build that does not embed them. Only the first of each is kept.
pub fn load_book(bytes: Vec<u8>) -> Result<()> {
    if bytes.starts_with(gomoku::HEADER) {
        return gomoku::load(&bytes);
    }
    let blocks = || (0..DEEP_STACKINGS).map(|stacking| block(&bytes, stacking) + 1).max().unwrap_or(0);
    let book = if bytes.starts_with(HEADER) && bytes.len() == BOOK_BYTES {
        &BOOK
    } else if bytes.starts_with(DEEP_HEADER)
        && bytes.len() > FIRST_BLOCK
        && bytes.len() == FIRST_BLOCK + blocks() * BLOCK_BYTES
    {
        &DEEP_BOOK
    } else {
        return Err(Error::new("this is not a whole opening book of version 1"));
    };
    book.get_or_init(|| bytes.into());
    Ok(())
}

/// The score for the side to move, if a book has it.
pub fn book_score(position: &Position) -> Option<i32> {
    let board = position.as_board::<DropBoard<Standard>>()?;
    score_of(board.stones(board.side()), board.occupied())
}

/// The same from the mover's discs and all the discs, with seven bits for each column.
pub(super) fn score_of(own: u64, occupied: u64) -> Option<i32> {
    #[cfg(feature = "book")]
    {
        BOOK.get_or_init(|| Cow::Borrowed(include_bytes!("book.bin")));
        DEEP_BOOK.get_or_init(|| Cow::Borrowed(include_bytes!("deep-book.bin")));
    }
    let (stored, offset) = match occupied.count() as usize {
        ..=BOOK_PLIES => (BOOK.get()?[BookIndex::new(own, occupied)?.slot()], SCORE_OFFSET),
        DEEP_PLIES => {
            let book = DEEP_BOOK.get()?;
            let BookIndex { stacking, colouring, .. } = BookIndex::new(own, occupied)?;
            let byte = book.get(FIRST_BLOCK + block(book, stacking) * BLOCK_BYTES + colouring / 2)?;
            (byte >> (colouring % 2 * 4) & 15, DEEP_OFFSET)
        }
        _ => return None,
    };
    (stored != 0).then(|| i32::from(stored) - offset)
}

fn block(book: &[u8], stacking: usize) -> usize {
    let at = DEEP_HEADER.len() + 2 * stacking;
    u16::from_le_bytes([book[at], book[at + 1]]).into()
}

/// Pascal's triangle.
const CHOOSE: [[usize; 7]; DEEP_PLIES + 7] = {
    let mut rows = [[1, 0, 0, 0, 0, 0, 0]; DEEP_PLIES + 7];
    let mut index = 6;
    while index < 6 * rows.len() {
        let n = index / 6;
        let k = index % 6 + 1;
        rows[n][k] = rows[n - 1][k - 1] + rows[n - 1][k];
        index += 1;
    }
    rows
};

/// The colourings of a stack of discs, in which the side to move has the smaller half.
const fn colourings(discs: usize) -> usize {
    CHOOSE[discs][discs / 2]
}

const fn first_slot(discs: usize) -> usize {
    match discs.checked_sub(1) {
        None => HEADER.len(),
        Some(fewer) => first_slot(fewer) + CHOOSE[fewer + 6][6] * colourings(fewer),
    }
}

/// The rank of a set among those of its size.
fn rank(members: impl Iterator<Item = usize>) -> usize {
    members.enumerate().map(|(index, member)| CHOOSE[member][index + 1]).sum()
}

/// Where a position and its mirror image come among those with as many discs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BookIndex {
    discs: usize,
    /// The rank of its heights.
    pub stacking: usize,
    /// The rank of the mover's discs among all.
    pub colouring: usize,
}

impl BookIndex {
    /// None for another game, for more discs than any book has, or for numbers of discs that play cannot give.
    pub fn of(position: &Position) -> Option<Self> {
        let board = position.as_board::<DropBoard<Standard>>()?;
        Self::new(board.stones(board.side()), board.occupied())
    }

    fn new(own: u64, occupied: u64) -> Option<Self> {
        let discs = occupied.count() as usize;
        if discs > DEEP_PLIES || own.count() as usize != discs / 2 {
            return None;
        }
        let place = |columns: [u32; 7]| {
            let stacks = columns.map(|column| occupied & (0x3f << (7 * column)));
            // Written out as discs with a divider after each column, the heights are the places of six dividers.
            let dividers =
                (0..6).map(|last| last + stacks[..=last].iter().map(|stack| stack.count() as usize).sum::<usize>());
            let own_places =
                stacks.iter().flat_map(|stack| stack.cells()).enumerate().filter(|&(_, cell)| own.has(cell));
            Self { discs, stacking: rank(dividers), colouring: rank(own_places.map(|(place, _)| place)) }
        };
        Some(place([0, 1, 2, 3, 4, 5, 6]).min(place([6, 5, 4, 3, 2, 1, 0])))
    }

    /// Its byte in the opening book, or one beyond the end for more discs.
    pub fn slot(self) -> usize {
        first_slot(self.discs) + self.stacking * colourings(self.discs) + self.colouring
    }
}
