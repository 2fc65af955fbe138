//! Reads the book's trees, and derives their zones as the checker would.

use std::collections::HashMap;

use inarow_core::rules::{Bits, Game};
use inarow_platform::{Meter, OutOfBudget};
use inarow_proof::zone::{Lemma, Point, Stones};

use super::book::{Book, Branch, FOUR, INDEXED, Index, Input, LEMMA, PASS, WIN, position};
use crate::patterns::{self, FiveBoard, Tactics};
use crate::solve::proof::{Proved, Replies, Strategy};

/// The tree of a position that is won at once, which the book leaves out.
const WON: Input = Input::new(&[WIN], 0);
/// A tree is remembered if it has so many bytes, and all are forgotten when there are so many.
const REMEMBERED_BYTES: usize = 24;
const MOST_REMEMBERED: usize = 20_000;

pub(super) struct Reader<'a> {
    pub book: &'a Book,
    pub strategy: Strategy,
    /// Those that have been read, by their addresses, each with its bytes. Following a game reads them at every ply.
    trees: HashMap<usize, (usize, Proved)>,
    /// Those that have been read, by their numbers.
    lemmas: HashMap<usize, ProvedLemma>,
}

pub(super) struct ProvedLemma {
    pub stones: Lemma,
    pub proved: Proved,
}

/// How a tree begins.
pub(super) enum Opening {
    Lemma { number: usize, symmetry: usize },
    Move { point: Point, kind: Kind },
}

/// How the replies to a move are stored.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Five,
    TwoFives,
    Four,
    Listed,
    Indexed,
}

impl Opening {
    pub fn read(input: &mut Input, board: &FiveBoard) -> Self {
        let (point, kind) = match input.byte() {
            WIN => match board.tactics() {
                Tactics::Win { first, plies: 1 } => (number_of(first), Kind::Five),
                Tactics::Win { first, .. } => (number_of(first), Kind::TwoFives),
                tactics => unreachable!("the book has a win where the tactics are {tactics:?}"),
            },
            INDEXED => (input.byte().into(), Kind::Indexed),
            token @ LEMMA.. => {
                return Self::Lemma { number: input.lemma - input.number(), symmetry: (token - LEMMA).into() };
            }
            token @ FOUR.. => (fours(board).nth((token - FOUR).into()).expect("it has that four"), Kind::Four),
            point => (point.into(), Kind::Listed),
        };
        Self::Move { point, kind }
    }
}

impl<'a> Reader<'a> {
    pub fn new(book: &'a Book, strategy: Strategy) -> Self {
        Self { book, strategy, trees: HashMap::new(), lemmas: HashMap::new() }
    }

    /// Bounds the memory of a reader that lasts.
    pub fn tidy(&mut self) {
        if self.trees.len() + self.lemmas.len() > MOST_REMEMBERED {
            self.trees.clear();
            self.lemmas.clear();
        }
    }

    pub fn lemma(&mut self, number: usize, meter: &mut Meter) -> Result<&ProvedLemma, OutOfBudget> {
        if !self.lemmas.contains_key(&number) {
            let (stones, mut input) = self.book.lemma(number);
            let proved = self.tree(&mut input, &mut FiveBoard::new(&position(&stones)), &stones, meter)?;
            self.lemmas.insert(number, ProvedLemma { stones: stones.lemma(proved.zone.clone()), proved });
        }
        Ok(&self.lemmas[&number])
    }

    /// Reads a whole tree, with Black to move.
    pub fn tree(
        &mut self,
        input: &mut Input<'a>,
        board: &mut FiveBoard,
        stones: &Stones,
        meter: &mut Meter,
    ) -> Result<Proved, OutOfBudget> {
        meter.tick()?;
        self.strategy.has_memory()?;
        let start = *input;
        if let Some((bytes, proved)) = self.trees.get(&start.address()) {
            input.take(*bytes);
            return Ok(proved.clone());
        }
        let (point, kind) = match Opening::read(input, board) {
            Opening::Move { point, kind } => (point, kind),
            Opening::Lemma { number, symmetry } => {
                self.lemma(number, meter)?;
                return Ok(self.lemmas[&number].used(stones, symmetry, &mut self.strategy));
            }
        };
        let stones = stones.after(point, true);
        if kind == Kind::Five {
            return Ok(Proved::finished(&stones).after_move(point, &mut self.strategy));
        }
        play(board, point);
        let proved = self.replies(kind, input, board, &stones, meter, &mut drop)?.after_move(point, &mut self.strategy);
        board.undo();
        let bytes = start.bytes.len() - input.bytes.len();
        if bytes >= REMEMBERED_BYTES && !self.strategy.is_recording() {
            self.trees.insert(start.address(), (bytes, proved.clone()));
        }
        Ok(proved)
    }

    /// White's turn after a move of this kind. Only if the book has no index does it read the trees.
    pub fn index(
        &mut self,
        kind: Kind,
        mut input: Input<'a>,
        board: &mut FiveBoard,
        stones: &Stones,
        meter: &mut Meter,
    ) -> Result<Index<Input<'a>>, OutOfBudget> {
        if kind == Kind::Indexed {
            return Ok(Index::read(&mut input, stones.empty()));
        }
        let mut branches = Vec::new();
        let proved = self.replies(kind, &mut input, board, stones, meter, &mut |branch| branches.push(branch))?;
        Ok(Index {
            plies: proved.plies,
            longest: proved.first.expect("White has a move"),
            points: proved.zone.points,
            branches,
        })
    }

    fn replies(
        &mut self,
        kind: Kind,
        input: &mut Input<'a>,
        board: &mut FiveBoard,
        stones: &Stones,
        meter: &mut Meter,
        on_branch: &mut dyn FnMut(Branch<Input<'a>>),
    ) -> Result<Proved, OutOfBudget> {
        let mut replies = Replies::new(stones);
        let mut answer = |replies: &mut Replies, reply: Point, input: &mut Input<'a>| {
            let tree = *input;
            let before = replies.unanswered;
            play(board, reply);
            replies.answer(reply, &self.tree(input, board, &stones.after(reply, false), meter)?);
            board.undo();
            on_branch(Branch { reply, answers: before & !replies.unanswered, tree });
            Ok(())
        };
        match kind {
            Kind::Five => unreachable!("the game is over"),
            Kind::TwoFives | Kind::Four => {
                answer(&mut replies, PASS.into(), &mut { WON })?;
                let block = replies.unanswered.first();
                let mut won = WON;
                answer(&mut replies, block, if kind == Kind::Four { input } else { &mut won })?;
            }
            Kind::Listed => {
                while replies.unanswered.any() {
                    let reply = match input.byte() {
                        PASS => PASS.into(),
                        rank => replies.unanswered.nth(rank.into()),
                    };
                    answer(&mut replies, reply, input)?;
                }
            }
            Kind::Indexed => {
                for mut branch in Index::read(input, stones.empty()).branches {
                    answer(&mut replies, branch.reply, &mut branch.tree)?;
                }
            }
        }
        Ok(replies.finish(&mut self.strategy))
    }
}

impl ProvedLemma {
    /// Its strategy in a position where it serves, under a symmetry.
    pub fn used(&self, here: &Stones, symmetry: usize, strategy: &mut Strategy) -> Proved {
        let windows = here.windows;
        let zone = match symmetry {
            0 => here.apply(&self.stones),
            _ => here.apply(&self.stones.mapped(windows, symmetry)),
        };
        let proved_in = || position(&windows.stones_at(self.stones.own, self.stones.other));
        Proved {
            tree: strategy.lemma(self.proved.tree, symmetry, proved_in),
            zone: zone.expect("the lemma serves here"),
            plies: self.proved.plies,
            first: self.proved.first.map(|point| windows.mapped(point, symmetry)),
        }
    }
}

/// The points where the side to move makes a four, in reading order.
pub(super) fn fours(board: &FiveBoard) -> impl Iterator<Item = Point> + use<> {
    board.forcing(board.side()).points().map(number_of)
}

fn number_of(point: patterns::Point) -> Point {
    Game::GOMOKU.index_of(point.place()) as Point
}

/// Puts a stone on the board, or passes.
pub(super) fn play(board: &mut FiveBoard, point: Point) {
    let columns = Game::GOMOKU.columns();
    match point as usize {
        _ if point == Point::from(PASS) => board.pass(),
        index => board.make(patterns::Point::at((index / columns, index % columns))),
    }
}
