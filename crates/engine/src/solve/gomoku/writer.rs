//! Writes a strategy as a book.

use std::collections::{HashMap, HashSet};

use inarow_core::rules::{Bits, Position, Side};
use inarow_proof::zone::{Point, Points, Stones, Windows};

use super::book::{Book, Branch, END, FOUR, INDEXED, Index, LEMMA, PASS, WIN, write_number};
use super::reader::{ProvedLemma, fours, play};
use crate::patterns::{FiveBoard, Tactics};
use crate::solve::proof::{Proved, Replies, Step, Strategy, Tree};

/// A tree gets an index if reading it, with its lemmas, takes more positions than this.
const MOST_UNINDEXED: u64 = 2000;

/// The book whose lemmas are the `roots` with those that they need. The last root comes last.
pub(super) fn write(windows: &Windows, strategy: &Strategy, roots: &[(Position, Tree)]) -> Vec<u8> {
    // A root that only uses a lemma stands for that lemma.
    let roots = roots.iter().map(|(position, tree)| match strategy.step(*tree) {
        Step::Lemma { lemma, .. } => (strategy.proved_in(lemma), lemma),
        _ => (position, *tree),
    });
    let mut shared = strategy.shared(roots.clone().map(|(_, tree)| tree));
    shared.extend(roots.clone().map(|(_, tree)| tree));
    let mut numbers = HashMap::new();
    roots.clone().for_each(|(_, tree)| number(strategy, &shared, tree, &mut numbers));
    let mut writer = Writer {
        windows,
        strategy,
        numbers,
        current: 0,
        written: HashMap::new(),
        last_stones: [Points::EMPTY; 2],
        heads: Vec::new(),
        trees: Vec::new(),
        discarded: Strategy::discarding(),
    };
    roots.for_each(|(position, tree)| writer.define(tree, &windows.stones(position, Side::X)));
    Book::file(&writer.heads, &writer.trees)
}

/// Numbers the lemmas of a tree in the order in which they will be finished.
fn number(strategy: &Strategy, shared: &HashSet<Tree>, tree: Tree, numbers: &mut HashMap<Tree, usize>) {
    if !numbers.contains_key(&tree) {
        strategy.children(tree).for_each(|child| number(strategy, shared, child, numbers));
        if shared.contains(&tree) {
            numbers.insert(tree, numbers.len());
        }
    }
}

struct Writer<'a> {
    windows: &'a Windows,
    strategy: &'a Strategy,
    /// Of the trees that are to be lemmas, and of the one that is being written.
    numbers: HashMap<Tree, usize>,
    current: usize,
    written: HashMap<Tree, Written>,
    last_stones: [Points; 2],
    heads: Vec<u8>,
    trees: Vec<u8>,
    discarded: Strategy,
}

struct Written {
    lemma: ProvedLemma,
    positions: u64,
}

/// A tree as the book has it.
struct Encoded {
    bytes: Vec<u8>,
    proved: Proved,
    /// How many it takes to read.
    positions: u64,
}

impl Writer<'_> {
    /// Writes a tree as a lemma, unless it has been.
    fn define(&mut self, tree: Tree, stones: &Stones) {
        if self.written.contains_key(&tree) {
            return;
        }
        let mut board = FiveBoard::new(&super::book::position(stones));
        let outer = std::mem::replace(&mut self.current, self.numbers[&tree]);
        let Encoded { bytes, proved, positions } = self.own_move(tree, &mut board, stones);
        assert_eq!(self.current, self.written.len(), "lemmas are finished in the order of their numbers");
        self.current = outer;
        for (last, now) in self.last_stones.iter_mut().zip([stones.own, stones.other]) {
            self.heads.extend((*last ^ now).cells().map(|point| point as u8).chain([END]));
            *last = now;
        }
        write_number(&mut self.heads, bytes.len());
        self.trees.extend(bytes);
        let lemma = ProvedLemma { stones: stones.lemma(proved.zone.clone()), proved };
        self.written.insert(tree, Written { lemma, positions });
    }

    fn tree(&mut self, tree: Tree, board: &mut FiveBoard, stones: &Stones) -> Encoded {
        let (lemma, symmetry) = match self.strategy.step(tree) {
            Step::Lemma { lemma, symmetry } => {
                if !self.written.contains_key(&lemma) {
                    self.define(lemma, &self.windows.stones(self.strategy.proved_in(lemma), Side::X));
                }
                (lemma, symmetry)
            }
            _ if self.numbers.contains_key(&tree) => {
                self.define(tree, stones);
                (tree, 0)
            }
            _ => return self.own_move(tree, board, stones),
        };
        let written = &self.written[&lemma];
        let mut bytes = vec![LEMMA + symmetry];
        write_number(&mut bytes, self.current - self.numbers[&lemma]);
        let proved = written.lemma.used(stones, symmetry.into(), &mut self.discarded);
        Encoded { bytes, proved, positions: written.positions }
    }

    fn own_move(&mut self, tree: Tree, board: &mut FiveBoard, stones: &Stones) -> Encoded {
        let Step::Move { point, next } = self.strategy.step(tree) else { unreachable!("it is Black's turn") };
        let point = Point::from(point);
        let is_won = matches!(board.tactics(), Tactics::Win { .. });
        let four = fours(board).take((LEMMA - FOUR).into()).position(|four| four == point);
        let stones = stones.after(point, true);
        if next == Tree::END {
            let proved = Proved::finished(&stones).after_move(point, &mut self.discarded);
            return Encoded { bytes: vec![WIN], proved, positions: 1 };
        }

        // The branches, and what each would be stored with in a plain list.
        let mut replies = Replies::new(&stones);
        let mut branches = Vec::new();
        let mut listed = vec![point as u8];
        let mut positions = 1_u64;
        play(board, point);
        for &(reply, tree) in self.strategy.replies_of(next) {
            let reply = Point::from(reply);
            let before = replies.unanswered;
            play(board, reply);
            let branch = self.tree(tree, board, &stones.after(reply, false));
            board.undo();
            replies.answer(reply, &branch.proved);
            listed.push(before.cells().position(|other| other == reply).map_or(PASS, |rank| rank as u8));
            listed.extend(&branch.bytes);
            positions = positions.saturating_add(branch.positions);
            branches.push(Branch { reply, answers: before & !replies.unanswered, tree: branch.bytes });
        }
        board.undo();
        assert!(!replies.unanswered.any(), "the strategy answers every reply");
        let proved = replies.finish(&mut self.discarded);

        let bytes = match four {
            _ if is_won => vec![WIN],
            _ if positions > MOST_UNINDEXED => {
                let mut bytes = vec![INDEXED, point as u8];
                let longest = proved.first.expect("White has a move");
                let index = Index { plies: proved.plies, longest, points: proved.zone.points, branches };
                index.write(&mut bytes, stones.empty());
                bytes
            }
            Some(rank) => [&[FOUR + rank as u8], &branches[1].tree[..]].concat(),
            None => listed,
        };
        Encoded { bytes, proved: proved.after_move(point, &mut self.discarded), positions }
    }
}
