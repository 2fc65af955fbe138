//! Finds a position in the proof: an order of its stones in which Black has followed the strategy.
//!
//! As in the argument of `docs/proofs.md`, an imagined game runs beside the real one. It has the replies that the trees
//! list, where the real game has those that they spare.

use std::collections::HashSet;

use inarow_core::rules::{Bits, Game, Move, Position, Side};
use inarow_platform::{Budget, Limits, Meter, OutOfBudget};
use inarow_proof::zone::{Point, Points, Stones, Windows};

use super::book::{Book, Input, position};
use super::reader::{Kind, Opening, ProvedLemma, Reader, play};
use crate::patterns::FiveBoard;
use crate::solve::proof::{Proved, Replies, Strategy, Tree};

const SYMMETRIES: usize = 8;
/// Each symmetry takes this point to another place.
const LANDMARK: Point = 1;
/// A search for the order of a position's stones reads at most so many positions of the proof.
const MOST_POSITIONS: u64 = 100_000;
/// Setting up a board takes as long as reading so many.
const POSITIONS_A_BOARD: usize = 8;

/// What the proof says of a position: Black wins within so many plies.
#[derive(Clone, Copy, Debug)]
pub(in crate::solve) struct Stored {
    pub plies: u32,
    /// Black's move, or the reply that lasts longest.
    pub best: Move,
}

/// Whether the proof may have a position, as far as that shows without the book.
pub fn may_reach(position: &Position) -> bool {
    let game = position.game();
    let is_empty = position.empty_cells() == game.cells();
    game == Game::GOMOKU && (is_empty || position.stone(game.rows() / 2, game.columns() / 2) == Some(Side::X))
}

/// Finds positions in the proof. Each is quicker for those of the same game before it.
#[derive(Default)]
pub(in crate::solve) struct Guide {
    reader: Option<Reader<'static>>,
    /// White's stones, in the order that is tried first.
    order: Vec<Point>,
}

impl Guide {
    /// Says how the positions that will be asked for were reached.
    pub fn expect(&mut self, moves: &[Move]) {
        self.order = moves.iter().map(|&played| Game::GOMOKU.action_of(played) as Point).collect();
    }

    pub fn look_up(&mut self, position: &Position) -> Option<Stored> {
        if !may_reach(position) || position.outcome().is_some() {
            return None;
        }
        let book = Book::get()?;
        let reader = self.reader.get_or_insert_with(|| Reader::new(book, Strategy::discarding()));
        reader.tidy();
        let limits = Limits::default().nodes(MOST_POSITIONS);
        let found = find(reader, position, &self.order, &mut Budget::new(&limits).meter()).ok()??;
        // A reply that the real game has already spent is as good as any other.
        let best = Game::GOMOKU.move_of(found.best as usize).filter(|&best| position.cell_of(best).is_ok());
        self.order = found.order;
        Some(Stored { plies: found.plies, best: best.unwrap_or_else(|| position.legal_moves()[0]) })
    }

    /// The proof's play to the end of the game, or nothing if it does not have the position.
    pub fn line(&mut self, start: &Position) -> Vec<Move> {
        let mut position = *start;
        let next = || {
            let best = self.look_up(&position)?.best;
            position = position.after(best).ok()?;
            Some(best)
        };
        std::iter::from_fn(next).collect()
    }

    /// Records the part of the proof that shows a position to be won, if it has that position.
    pub fn strategy(
        &mut self,
        position: &Position,
        strategy: &mut Strategy,
        budget: &Budget,
    ) -> Result<Option<Tree>, OutOfBudget> {
        let Some(book) = self.look_up(position).and_then(|_| Book::get()) else { return Ok(None) };
        let mut recorder = Reader::new(book, std::mem::replace(strategy, Strategy::discarding()));
        let proved = self.prove(&mut recorder, position, &mut budget.meter());
        *strategy = recorder.strategy;
        Ok(Some(proved?.tree))
    }

    /// With Black to move, the strategy is that of the imagined position, as a lemma.
    fn prove(
        &mut self,
        recorder: &mut Reader<'static>,
        real: &Position,
        meter: &mut Meter,
    ) -> Result<Proved, OutOfBudget> {
        let here = recorder.book.windows.stones(real, Side::X);
        if real.side_to_move() == Side::O {
            let mut replies = Replies::new(&here);
            while let Some(point) = replies.unanswered.cells().next() {
                let reply = Game::GOMOKU.move_of(point as usize).expect("it is on the board");
                replies.answer(point, &self.prove(recorder, &real.after(reply).expect("it is empty"), meter)?);
            }
            return Ok(replies.finish(&mut recorder.strategy));
        }
        let reader = self.reader.as_mut().expect("a position has been looked up");
        let Found { place, .. } = find(reader, real, &self.order, meter)?.expect("the proof answers every reply");
        let Place { stones, mut input, symmetry, lemma } = place;
        let proved = match lemma {
            Some(number) => recorder.lemma(number, meter)?.proved.clone(),
            None => recorder.tree(&mut input, &mut FiveBoard::new(&position(&stones)), &stones, meter)?,
        };
        if symmetry == 0 && (stones.own, stones.other) == (here.own, here.other) {
            return Ok(proved);
        }
        let lemma = ProvedLemma { stones: stones.lemma(proved.zone.clone()), proved };
        Ok(lemma.used(&here, symmetry, &mut recorder.strategy))
    }
}

fn find<'a>(
    reader: &mut Reader<'a>,
    position: &Position,
    order: &[Point],
    meter: &mut Meter,
) -> Result<Option<Found<'a>>, OutOfBudget> {
    let book = reader.book;
    let real = book.windows.stones(position, Side::X);
    if real.own.count() != real.other.count() + u32::from(position.side_to_move() == Side::O) {
        return Ok(None);
    }
    let mut replies: Vec<Point> = real.other.cells().collect();
    replies.sort_by_key(|reply| order.iter().position(|earlier| earlier == reply).unwrap_or(usize::MAX));
    let mut walk = Walk { reader, black: real.own, replies, may_reorder: false, dead_ends: HashSet::new() };
    for may_reorder in [false, true] {
        walk.may_reorder = may_reorder;
        walk.dead_ends.clear();
        for symmetry in 0..SYMMETRIES {
            let root = Place::of_lemma(book, book.lemmas() - 1, symmetry);
            if let Some(found) = walk.attack(root, Unplayed { black: real.own, white: real.other }, meter)? {
                return Ok(Some(found));
            }
        }
    }
    Ok(None)
}

/// A position of the imagined game, with Black to move.
#[derive(Clone)]
struct Place<'a> {
    stones: Stones<'a>,
    input: Input<'a>,
    /// It takes the imagined points to the real ones.
    symmetry: usize,
    /// The lemma whose root this is, if it is one.
    lemma: Option<usize>,
}

impl<'a> Place<'a> {
    fn of_lemma(book: &'a Book, number: usize, symmetry: usize) -> Self {
        let (stones, input) = book.lemma(number);
        Self { stones, input, symmetry, lemma: Some(number) }
    }
}

/// The real stones that the order of moves does not have yet.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Unplayed {
    black: Points,
    white: Points,
}

struct Found<'a> {
    /// Black's last turn, which is this one if Black is to move.
    place: Place<'a>,
    plies: u32,
    /// On the real board.
    best: Point,
    /// White's stones, in the order that led here.
    order: Vec<Point>,
}

struct Walk<'a, 'reader> {
    reader: &'reader mut Reader<'a>,
    /// All of Black's real stones.
    black: Points,
    /// All of White's, in their likeliest order, and whether to try others.
    replies: Vec<Point>,
    may_reorder: bool,
    /// A tree by its address, with its symmetry.
    dead_ends: HashSet<(usize, usize, Unplayed)>,
}

impl<'a> Walk<'a, '_> {
    fn attack(
        &mut self,
        place: Place<'a>,
        unplayed: Unplayed,
        meter: &mut Meter,
    ) -> Result<Option<Found<'a>>, OutOfBudget> {
        let book = self.reader.book;
        let windows = &book.windows;
        (0..POSITIONS_A_BOARD).try_for_each(|_| meter.tick())?;
        let mut board = FiveBoard::new(&position(&place.stones));
        let mut input = place.input;
        let (point, kind) = match Opening::read(&mut input, &board) {
            Opening::Move { point, kind } => (point, kind),
            Opening::Lemma { number, symmetry } => {
                let symmetry = composed(windows, symmetry, place.symmetry);
                return self.attack(Place::of_lemma(book, number, symmetry), unplayed, meter);
            }
        };

        // 1. The strategy's move must be one of Black's stones, unless they are all played and it is the answer.
        let real_point = windows.mapped(point, place.symmetry);
        let is_answer = !self.black.has(real_point);
        if is_answer && unplayed.black.any() {
            return Ok(None);
        }
        if kind == Kind::Five {
            return Ok(is_answer.then_some(Found { place, plies: 1, best: real_point, order: Vec::new() }));
        }
        let stones = place.stones.after(point, true);
        play(&mut board, point);
        let index = self.reader.index(kind, input, &mut board, &stones, meter)?;
        if is_answer {
            return Ok(Some(Found { place, plies: index.plies + 1, best: real_point, order: Vec::new() }));
        }
        let branch = |number: usize| {
            let branch = &index.branches[number];
            Place {
                stones: stones.after(branch.reply, false),
                input: branch.tree,
                symmetry: place.symmetry,
                lemma: None,
            }
        };

        // 2. A lemma may lack a stone that Black has played, and ask for it again. Any reply is then imagined.
        if !unplayed.black.has(real_point) {
            return self.attack(branch(0), unplayed, meter);
        }

        // 3. White's turn, at which any of its stones may have come.
        let black = unplayed.black & !Points::bit(real_point);
        if !unplayed.white.any() {
            let best = windows.mapped(index.longest, place.symmetry);
            return Ok(Some(Found { place, plies: index.plies, best, order: Vec::new() }));
        }
        let inverse = inverse(windows, place.symmetry);
        let is_in_reach = black.cells().all(|stone| index.points.has(windows.mapped(stone, inverse)));
        if !is_in_reach || !self.dead_ends.insert((place.input.address(), place.symmetry, unplayed)) {
            return Ok(None);
        }
        let replies = self.replies.iter().copied().filter(|&reply| unplayed.white.has(reply));
        for reply in replies.take(if self.may_reorder { usize::MAX } else { 1 }).collect::<Vec<_>>() {
            // Where White has an imagined stone already, any branch will do.
            let number = index.answering(windows.mapped(reply, inverse)).unwrap_or(0);
            let white = unplayed.white & !Points::bit(reply);
            if let Some(mut found) = self.attack(branch(number), Unplayed { black, white }, meter)? {
                found.order.insert(0, reply);
                return Ok(Some(found));
            }
        }
        Ok(None)
    }
}

/// The symmetry that does `first` and then `second`.
fn composed(windows: &Windows, first: usize, second: usize) -> usize {
    let image = windows.mapped(windows.mapped(LANDMARK, first), second);
    (0..SYMMETRIES).find(|&symmetry| windows.mapped(LANDMARK, symmetry) == image).expect("the symmetries are a group")
}

fn inverse(windows: &Windows, symmetry: usize) -> usize {
    (0..SYMMETRIES).find(|&other| composed(windows, symmetry, other) == 0).expect("the symmetries are a group")
}
