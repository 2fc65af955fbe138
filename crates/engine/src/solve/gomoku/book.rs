//! The book: a whole proof, less all that can be derived again with no search. It does not depend on the network.
//!
//! It is a list of lemmas, of which the last is for the empty board. A *point* is a byte, in reading order, and a *number*
//! is LEB128. After the header comes a zlib stream with the number of bytes in all the lemmas' heads, those heads, and then
//! their trees. A head is the points where Black's stones differ from those of the lemma before, [`END`], the same for
//! White's, [`END`], and the number of bytes in the tree. In a tree Black is to move:
//!
//! | A tree begins with | Black plays | Then come |
//! |---|---|---|
//! | [`WIN`] | The first point that makes five, or else that leaves two such | Nothing |
//! | [`FOUR`] plus a rank | That one of the points that make a four | The tree after its block |
//! | A point | It | Branches, until all replies are answered: [`PASS`] or a rank among those that are not, and a tree |
//! | [`INDEXED`] | The point that follows | An [`Index`], and the tree of each branch |
//! | [`LEMMA`] plus a symmetry | As in a lemma | How many lemmas back that one is |
//!
//! Which replies a branch answers follows from its zone, and so from all of its tree. An index stores that for the large
//! trees, so that a game can be followed without reading them.

use std::sync::OnceLock;

use inarow_core::error::{Error, Result};
use inarow_core::rules::{Bits, Game, Position, Side};
use inarow_proof::zone::{Point, Points, Stones, Windows};

use crate::solve::proof::position_of;

pub(in crate::solve) const HEADER: &[u8] = b"inarow-gomoku-book 1\n";

pub(super) const PASS: u8 = 225;
pub(super) const WIN: u8 = 226;
pub(super) const INDEXED: u8 = 227;
pub(super) const FOUR: u8 = 228;
pub(super) const LEMMA: u8 = 247;
pub(super) const END: u8 = 255;

/// A book of more than this is refused.
const MOST_BYTES: usize = 64 << 20;
/// The stones of every so many lemmas are kept. Those of the rest follow from their differences.
const KEYFRAME: usize = 32;

static BOOK: OnceLock<Book> = OnceLock::new();

/// Supplies the book to a build that does not embed it.
pub(in crate::solve) fn load(file: &[u8]) -> Result<()> {
    let book = Book::new(file)?;
    BOOK.get_or_init(|| book);
    Ok(())
}

pub(super) struct Book {
    pub windows: Windows,
    bytes: Vec<u8>,
    lemmas: usize,
    /// Where reading stands before every [`KEYFRAME`]th lemma.
    keyframes: Vec<Cursor>,
}

#[derive(Clone, Copy)]
struct Cursor {
    head: usize,
    tree: usize,
    stones: [Points; 2],
}

impl Cursor {
    /// Reads a head, and returns the lemma's tree.
    fn advance<'a>(&mut self, bytes: &'a [u8]) -> &'a [u8] {
        let mut head = Input::new(&bytes[self.head..], 0);
        for stones in &mut self.stones {
            while let point = head.byte()
                && point != END
            {
                stones.toggle(point.into());
            }
        }
        let tree = &bytes[self.tree..][..head.number()];
        self.head = bytes.len() - head.bytes.len();
        self.tree += tree.len();
        tree
    }
}

impl Book {
    /// The one that is embedded, or has been supplied.
    pub fn get() -> Option<&'static Self> {
        #[cfg(feature = "book")]
        BOOK.get_or_init(|| Self::new(include_bytes!("book.bin")).expect("the book is tested"));
        BOOK.get()
    }

    /// The stream's checksum is what guards against damage, so that the trees can be read with no further checks.
    pub fn new(file: &[u8]) -> Result<Self> {
        let inflate = |stream| miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(stream, MOST_BYTES).ok();
        let bytes = file.strip_prefix(HEADER).and_then(inflate);
        let bytes = bytes.ok_or_else(|| Error::new("this is not a whole gomoku book of version 1"))?;
        let mut input = Input::new(&bytes, 0);
        let head_bytes = input.number();
        let head = bytes.len() - input.bytes.len();
        let mut cursor = Cursor { head, tree: head + head_bytes, stones: [Points::EMPTY; 2] };
        let mut keyframes = Vec::new();
        let mut lemmas = 0;
        while cursor.head < head + head_bytes {
            if lemmas % KEYFRAME == 0 {
                keyframes.push(cursor);
            }
            cursor.advance(&bytes);
            lemmas += 1;
        }
        Ok(Self { windows: windows(), bytes, lemmas, keyframes })
    }

    pub fn file(heads: &[u8], trees: &[u8]) -> Vec<u8> {
        let mut length = Vec::new();
        write_number(&mut length, heads.len());
        [HEADER, &miniz_oxide::deflate::compress_to_vec_zlib(&[&length, heads, trees].concat(), 10)].concat()
    }

    pub fn lemmas(&self) -> usize {
        self.lemmas
    }

    /// A lemma's position and tree.
    pub fn lemma(&self, number: usize) -> (Stones<'_>, Input<'_>) {
        let mut cursor = self.keyframes[number / KEYFRAME];
        for _ in 0..number % KEYFRAME {
            cursor.advance(&self.bytes);
        }
        let tree = cursor.advance(&self.bytes);
        (self.windows.stones_at(cursor.stones[0], cursor.stones[1]), Input::new(tree, number))
    }
}

pub(super) fn windows() -> Windows {
    Windows::of(Game::GOMOKU).expect("it has zones")
}

/// The position in which Black is to move.
pub(super) fn position(stones: &Stones) -> Position {
    position_of(Game::GOMOKU, Side::X, stones.own, stones.other)
}

/// What is left to read of a lemma.
#[derive(Clone, Copy)]
pub(super) struct Input<'a> {
    pub bytes: &'a [u8],
    pub lemma: usize,
}

impl<'a> Input<'a> {
    pub const fn new(bytes: &'a [u8], lemma: usize) -> Self {
        Self { bytes, lemma }
    }

    /// It tells one tree from another.
    pub fn address(self) -> usize {
        self.bytes.as_ptr().addr()
    }

    pub fn byte(&mut self) -> u8 {
        self.take(1).bytes[0]
    }

    pub fn take(&mut self, length: usize) -> Self {
        Self::new(self.bytes.split_off(..length).expect("the book is whole"), self.lemma)
    }

    pub fn number(&mut self) -> usize {
        leb128::read::unsigned(&mut self.bytes).expect("the book is whole") as usize
    }
}

pub(super) fn write_number(out: &mut Vec<u8>, number: usize) {
    leb128::write::unsigned(out, number as u64).expect("a vector takes it");
}

/// White's turn, as far as following a game needs it.
///
/// It is stored as `plies`, `longest`, the number of branches, their replies, the number of bytes in each of their trees,
/// and for each empty point that is no branch's own reply, the branch that answers it.
pub(super) struct Index<Tree> {
    /// No line from here is longer.
    pub plies: u32,
    /// The reply that lasts longest.
    pub longest: Point,
    /// Black plays nowhere else. It is not stored, so in an index that was read it has all the empty points.
    pub points: Points,
    pub branches: Vec<Branch<Tree>>,
}

pub(super) struct Branch<Tree> {
    pub reply: Point,
    /// That reply, and those that it spares.
    pub answers: Points,
    pub tree: Tree,
}

impl<Tree> Index<Tree> {
    fn unlisted(&self, empty: Points) -> Points {
        self.branches.iter().fold(empty, |left, branch| left & !Points::bit(branch.reply))
    }

    /// The place of the branch that answers an empty point.
    pub fn answering(&self, point: Point) -> Option<usize> {
        self.branches.iter().position(|branch| branch.answers.has(point))
    }
}

impl<'a> Index<Input<'a>> {
    pub fn read(input: &mut Input<'a>, empty: Points) -> Self {
        let plies = input.byte().into();
        let longest = input.byte().into();
        let count = input.byte().into();
        let replies = input.take(count);
        let lengths: Vec<usize> = (0..count).map(|_| input.number()).collect();
        let branch = |&reply: &u8| Branch { reply: reply.into(), answers: Points::bit(reply.into()), tree: replies };
        let mut index = Self { plies, longest, points: empty, branches: replies.bytes.iter().map(branch).collect() };
        for point in index.unlisted(empty).cells() {
            index.branches[usize::from(input.byte())].answers.toggle(point);
        }
        for (branch, length) in index.branches.iter_mut().zip(lengths) {
            branch.tree = input.take(length);
        }
        index
    }
}

impl Index<Vec<u8>> {
    pub fn write(&self, out: &mut Vec<u8>, empty: Points) {
        out.extend([self.plies as u8, self.longest as u8, self.branches.len() as u8]);
        out.extend(self.branches.iter().map(|branch| branch.reply as u8));
        self.branches.iter().for_each(|branch| write_number(out, branch.tree.len()));
        let answering = |point| self.answering(point).expect("every reply is answered") as u8;
        out.extend(self.unlisted(empty).cells().map(answering));
        out.extend(self.branches.iter().flat_map(|branch| &branch.tree));
    }
}
