//! The Connect Four opening book: the exact score of every position with up to eight discs.
//!
//! After its header, a book has one byte for each way to stack and colour that many discs, so a lookup
//! is arithmetic and loading is free. The byte is the score plus 64, or 0 where the position cannot
//! arise, is finished, or is stored as its mirror image.

use std::borrow::Cow;
use std::sync::OnceLock;

use crate::error::{Error, Result};
use crate::rules::{Bits, Board, DropBoard, Position, Standard};

/// The most discs in a position of the book.
pub const BOOK_PLIES: usize = 8;
/// How a book begins.
pub const HEADER: &[u8] = b"inarow-book 1\n";
/// What is added to a score to make its byte.
pub const SCORE_OFFSET: i32 = 64;
/// The length of a book.
pub const BOOK_BYTES: usize = first_slot(BOOK_PLIES + 1);

static BOOK: OnceLock<Cow<'static, [u8]>> = OnceLock::new();

/// Supplies the book to a build that does not embed it. Only the first is kept.
pub fn load_book(bytes: Vec<u8>) -> Result<()> {
    if !bytes.starts_with(HEADER) || bytes.len() != BOOK_BYTES {
        return Err(Error::new(format!("this is not a whole opening book of version 1, which has {BOOK_BYTES} bytes")));
    }
    BOOK.get_or_init(|| bytes.into());
    Ok(())
}

/// The score for the side to move, if the book has it.
pub fn book_score(position: &Position) -> Option<i32> {
    #[cfg(feature = "book")]
    BOOK.get_or_init(|| Cow::Borrowed(include_bytes!("book.bin")));
    let byte = *BOOK.get()?.get(slot(position)?)?;
    (byte != 0).then(|| i32::from(byte) - SCORE_OFFSET)
}

const fn choose(n: usize, k: usize) -> usize {
    if k == 0 {
        1
    } else if n < k {
        0
    } else {
        choose(n - 1, k - 1) * n / k
    }
}

/// The colourings of a stack of discs, in which the side to move has the smaller half.
const fn colourings(discs: usize) -> usize {
    choose(discs, discs / 2)
}

const fn first_slot(discs: usize) -> usize {
    match discs.checked_sub(1) {
        None => HEADER.len(),
        Some(fewer) => first_slot(fewer) + choose(fewer + 6, 6) * colourings(fewer),
    }
}

/// The rank of a set among those of its size.
fn rank(members: impl Iterator<Item = usize>) -> usize {
    members.enumerate().map(|(index, member)| choose(member, index + 1)).sum()
}

/// Where a position and its mirror image are stored.
pub fn slot(position: &Position) -> Option<usize> {
    let board = position.as_board::<DropBoard<Standard>>()?;
    let (own, discs) = (board.stones(board.side()), board.occupied().count() as usize);
    if discs > BOOK_PLIES || own.count() as usize != discs / 2 {
        return None;
    }
    let index = |columns: [u32; 7]| {
        let stacks = columns.map(|column| board.occupied() & (0x3f << (7 * column)));
        // Written out as discs with a divider after each column, the heights are the places of six dividers.
        let dividers =
            (0..6).map(|last| last + stacks[..=last].iter().map(|stack| stack.count() as usize).sum::<usize>());
        let own_places = stacks.iter().flat_map(|stack| stack.cells()).enumerate().filter(|&(_, cell)| own.has(cell));
        rank(dividers) * colourings(discs) + rank(own_places.map(|(place, _)| place))
    };
    Some(first_slot(discs) + index([0, 1, 2, 3, 4, 5, 6]).min(index([6, 5, 4, 3, 2, 1, 0])))
}
