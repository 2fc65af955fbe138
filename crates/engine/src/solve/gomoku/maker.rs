//! Finds the proof, one of White's first replies at a time.

use inarow_core::error::{Error, Result};
use inarow_core::rules::{Game, Move, Position, Side};
use inarow_platform::{Budget, Limits};
use inarow_proof::zone::{Point, passed};

use super::book::{Book, windows};
use super::reader::Reader;
use super::writer::write;
use crate::mirrors::distinct_moves;
use crate::search::TranspositionTable;
use crate::solve::methods::Zones;
use crate::solve::proof::{Step, Strategy, Tree};

const TABLE_BYTES: u64 = 64 << 20;
/// For both sides' lemmas. Only Black has any, and the whole proof needs a small part of its half.
const LEMMA_BYTES: u64 = 16 << 30;

/// The search for the book.
pub struct Maker {
    zones: Zones,
    table: TranspositionTable,
    /// The positions that are proved, each with its strategy.
    roots: Vec<(Position, Tree)>,
}

impl Maker {
    /// It begins with the lemmas of an earlier [`book`](Self::book), if one is given.
    pub fn new(earlier: Option<&[u8]>) -> Result<Self> {
        let mut zones = Zones::new(windows(), Strategy::recording(), LEMMA_BYTES);
        if let Some(book) = earlier.map(Book::new).transpose()? {
            let limits = Limits::default();
            let budget = Budget::new(&limits);
            let mut reader = Reader::new(&book, Strategy::recording());
            for number in 0..book.lemmas() {
                let lemma = reader.lemma(number, &mut budget.meter()).map_err(|_| out_of_memory())?;
                zones.lemmas[Side::X as usize].keep(&book.lemma(number).0, &lemma.proved);
            }
            zones.strategy = reader.strategy;
        }
        Ok(Self { zones, table: TranspositionTable::new(TABLE_BYTES)?, roots: Vec::new() })
    }

    /// White's distinct replies to the centre, with the positions after them.
    ///
    /// A pass comes first, and then the furthest, so that each can use what was proved for those that matter less.
    pub fn first_replies() -> Vec<(Move, Position)> {
        let start = Position::new(Game::GOMOKU).after(centre()).expect("the board is empty");
        let mut replies: Vec<_> = distinct_moves(&start).into_iter().map(|images| images[0]).collect();
        replies.sort_by_key(|&reply| (0..).take_while(|&radius| !Game::GOMOKU.is_near_centre(reply, radius)).count());
        let replies = replies.into_iter().rev().map(|reply| (reply, start.after(reply).expect("it is legal")));
        [(Move::PASS, passed(&start))].into_iter().chain(replies).collect()
    }

    /// Proves that Black, who is to move, wins. Returns the move, and the plies of the longest line.
    pub fn prove(&mut self, position: &Position) -> Result<(Move, u32)> {
        self.prove_by(position, None)
    }

    /// Proves the empty board, which is quick once every first reply is proved.
    pub fn finish(&mut self) -> Result<(Move, u32)> {
        self.roots.clear();
        self.prove_by(&Position::new(Game::GOMOKU), Some(Game::GOMOKU.action_of(centre()) as Point))
    }

    fn prove_by(&mut self, position: &Position, first: Option<Point>) -> Result<(Move, u32)> {
        let limits = Limits::default();
        let found = self.zones.prove(position, first, &self.table, &Budget::new(&limits));
        let proved = found.map_err(|_| out_of_memory())?;
        let proved = proved.ok_or_else(|| Error::new(format!("no win was found in {position}")))?;
        self.roots.push((*position, proved.tree));
        let best = proved.first.and_then(|point| Game::GOMOKU.move_of(point as usize));
        Ok((best.expect("Black has a move"), proved.plies))
    }

    /// Whether any position took a search, and was not simply among the earlier lemmas.
    pub fn has_news(&self) -> bool {
        self.roots.iter().any(|&(_, tree)| !matches!(self.zones.strategy.step(tree), Step::Lemma { .. }))
    }

    /// The file of all that is proved. After [`finish`](Self::finish), it is the book.
    pub fn book(&self) -> Vec<u8> {
        write(&windows(), &self.zones.strategy, &self.roots)
    }
}

fn centre() -> Move {
    Move::on_cell(Game::GOMOKU.rows() / 2, Game::GOMOKU.columns() / 2)
}

fn out_of_memory() -> Error {
    Error::new("there is not enough memory for the proof")
}
