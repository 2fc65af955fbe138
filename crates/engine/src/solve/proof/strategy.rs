//! A strategy as it is proved, from its leaves up, and as it is written.

use std::collections::{HashMap, HashSet};
use std::io::{self, Write};
use std::ops::Range;

use inarow_core::rules::{Game, Outcome, Position, Side};
use inarow_platform::OutOfBudget;
use inarow_proof::MAX_LEMMAS;
use inarow_proof::zone::Point;

/// A line is ended at the first word past this.
const LINE_WIDTH: usize = 110;
/// Growing must leave this much for everything else.
const HEADROOM_BYTES: usize = 2 << 20;

/// A tree, by its root. It is higher than that of any tree within it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(in crate::solve) struct Tree(u32);

impl Tree {
    /// The game is over.
    pub const END: Self = Self(0);
}

#[derive(Clone)]
pub(in crate::solve) enum Step {
    End,
    Move {
        point: u16,
        next: Tree,
    },
    /// These two are ranges of `branches`.
    Replies(Range<u32>),
    Pairing(Range<u32>),
    Lemma {
        lemma: Tree,
        symmetry: u8,
    },
}

/// The trees that a search has proved. Those of attempts that failed stay here, but are never written.
pub(in crate::solve) struct Strategy {
    steps: Vec<Step>,
    branches: Vec<(u16, Tree)>,
    /// Where each tree that is used again was proved.
    lemmas: HashMap<Tree, Position>,
    state: State,
}

#[derive(PartialEq, Eq)]
enum State {
    Recording,
    Discarding,
    OutOfMemory,
}

impl Strategy {
    pub fn recording() -> Self {
        Self { steps: vec![Step::End], branches: Vec::new(), lemmas: HashMap::new(), state: State::Recording }
    }

    /// For a search whose result is all that is wanted.
    pub fn discarding() -> Self {
        Self { state: State::Discarding, ..Self::recording() }
    }

    pub fn is_recording(&self) -> bool {
        self.state == State::Recording
    }

    /// A search must stop once the system has refused memory for its record.
    pub fn has_memory(&self) -> Result<(), OutOfBudget> {
        if self.state == State::OutOfMemory { Err(OutOfBudget) } else { Ok(()) }
    }

    /// Whether a step with so many branches is to be recorded, and can be.
    fn makes_room(&mut self, branches: usize) -> bool {
        let Self { steps, branches: all, lemmas, state } = self;
        let is_full = steps.len() == steps.capacity()
            || all.len() + branches > all.capacity()
            || lemmas.len() == lemmas.capacity();
        if *state == State::Recording && is_full {
            let has_room = steps.len().max(all.len()) < u32::MAX as usize / 4
                && steps.try_reserve(1).is_ok()
                && all.try_reserve(branches).is_ok()
                && lemmas.try_reserve(1).is_ok()
                && std::hint::black_box(&mut Vec::<u8>::new()).try_reserve_exact(HEADROOM_BYTES).is_ok();
            *state = if has_room { State::Recording } else { State::OutOfMemory };
        }
        *state == State::Recording
    }

    fn push(&mut self, step: Step) -> Tree {
        self.steps.push(step);
        Tree(self.steps.len() as u32 - 1)
    }

    fn push_branches(&mut self, branches: impl Iterator<Item = (Point, Tree)>) -> Range<u32> {
        let first = self.branches.len() as u32;
        self.branches.extend(branches.map(|(point, tree)| (point as u16, tree)));
        first..self.branches.len() as u32
    }

    pub fn own_move(&mut self, point: Point, next: Tree) -> Tree {
        if self.makes_room(0) { self.push(Step::Move { point: point as u16, next }) } else { Tree::END }
    }

    pub fn replies(&mut self, replies: &[(Point, Tree)]) -> Tree {
        if !self.makes_room(replies.len()) {
            return Tree::END;
        }
        let range = self.push_branches(replies.iter().copied());
        self.push(Step::Replies(range))
    }

    /// The points are given pair by pair.
    pub fn pairing(&mut self, points: &[Point]) -> Tree {
        if !self.makes_room(points.len()) {
            return Tree::END;
        }
        let range = self.push_branches(points.iter().map(|&point| (point, Tree::END)));
        self.push(Step::Pairing(range))
    }

    /// Another use of a tree that begins with a move, under a symmetry numbered from 1, or none.
    pub fn lemma(&mut self, lemma: Tree, symmetry: usize, proved_in: impl FnOnce() -> Position) -> Tree {
        if !self.makes_room(0) {
            return Tree::END;
        }
        debug_assert!(matches!(self.steps[lemma.0 as usize], Step::Move { .. }));
        self.lemmas.entry(lemma).or_insert_with(proved_in);
        self.push(Step::Lemma { lemma, symmetry: symmetry as u8 })
    }

    fn branches(&self, range: &Range<u32>) -> &[(u16, Tree)] {
        &self.branches[range.start as usize..range.end as usize]
    }

    /// The trees that a step leads to.
    pub fn children(&self, tree: Tree) -> impl Iterator<Item = Tree> {
        let (only, branches) = match &self.steps[tree.0 as usize] {
            Step::Move { next, .. } | Step::Lemma { lemma: next, .. } => (Some(*next), &[][..]),
            Step::Replies(range) => (None, self.branches(range)),
            Step::End | Step::Pairing(_) => (None, &[][..]),
        };
        only.into_iter().chain(branches.iter().map(|&(_, tree)| tree))
    }

    pub fn step(&self, tree: Tree) -> Step {
        self.steps[tree.0 as usize].clone()
    }

    /// The branches of a tree that is a list of replies.
    pub fn replies_of(&self, tree: Tree) -> &[(u16, Tree)] {
        let Step::Replies(range) = &self.steps[tree.0 as usize] else { unreachable!("it is the opponent's turn") };
        self.branches(range)
    }

    /// Where a tree that is used again was proved.
    pub fn proved_in(&self, lemma: Tree) -> &Position {
        &self.lemmas[&lemma]
    }

    /// The lemmas that some trees need.
    pub fn shared(&self, roots: impl IntoIterator<Item = Tree>) -> HashSet<Tree> {
        let mut is_needed = vec![false; self.steps.len()];
        roots.into_iter().for_each(|root| is_needed[root.0 as usize] = true);
        let mut shared = HashSet::new();
        for tree in (0..self.steps.len() as u32).rev().map(Tree) {
            if is_needed[tree.0 as usize] {
                self.children(tree).for_each(|child| is_needed[child.0 as usize] = true);
                if let Step::Lemma { lemma, .. } = self.steps[tree.0 as usize] {
                    shared.insert(lemma);
                }
            }
        }
        shared
    }

    /// The lemmas that a tree needs, each with the last tree to be written that uses it.
    fn last_uses(&self, root: Tree) -> HashMap<Tree, Tree> {
        let mut last_uses: HashMap<Tree, Tree> = self.shared([root]).into_iter().map(|lemma| (lemma, lemma)).collect();
        let written: Vec<Tree> = last_uses.keys().copied().chain([root]).collect();
        for user in written {
            let mut open: Vec<Tree> = self.children(user).collect();
            while let Some(tree) = open.pop() {
                match last_uses.get_mut(&tree) {
                    Some(last) => *last = user.max(*last),
                    None => open.extend(self.children(tree)),
                }
            }
        }
        last_uses
    }
}

/// A whole proof, ready to be written.
pub struct Proof {
    pub(super) start: Position,
    pub(super) outcome: Outcome,
    /// The winner's, or in a draw each side's.
    pub(super) strategies: Vec<(Side, Strategy, Tree)>,
}

impl Proof {
    /// Writes the file, and returns the number of positions for which it gives a move.
    pub fn write(&self, out: &mut impl Write) -> io::Result<usize> {
        let game = self.start.game();
        writeln!(out, "inarow-proof 2\ngame {game}\nstart {}\nwinner {}", self.start, self.outcome)?;
        let mut positions = 0;
        for (side, strategy, root) in &self.strategies {
            let mut writer = Writer { out, game, strategy, numbers: HashMap::new(), line: String::new(), positions: 0 };
            writer.write_lemmas(*root)?;
            writer.write_tree(&format!("strategy {side}"), *root)?;
            positions += writer.positions;
        }
        Ok(positions)
    }
}

struct Writer<'a> {
    out: &'a mut dyn Write,
    game: Game,
    strategy: &'a Strategy,
    /// Of the lemmas that are written and still needed.
    numbers: HashMap<Tree, u32>,
    line: String,
    positions: usize,
}

impl Writer<'_> {
    /// A number is given out again once its lemma has had its last use, so that a checker can forget that lemma.
    fn write_lemmas(&mut self, root: Tree) -> io::Result<()> {
        let last_uses = self.strategy.last_uses(root);
        let mut lemmas: Vec<Tree> = last_uses.keys().copied().collect();
        lemmas.sort_unstable();
        let mut expiries: Vec<(Tree, Tree)> = last_uses.into_iter().map(|(lemma, last)| (last, lemma)).collect();
        expiries.sort_unstable();
        let mut expiries = expiries.into_iter().peekable();
        let mut free = Vec::new();
        for lemma in lemmas {
            let number = free.pop().unwrap_or(self.numbers.len() as u32);
            if number == MAX_LEMMAS {
                return Err(io::Error::other(format!("a proof may need at most {MAX_LEMMAS} lemmas at once")));
            }
            self.write_tree(&format!("lemma {number} {}", self.strategy.lemmas[&lemma]), lemma)?;
            self.numbers.insert(lemma, number);
            while let Some((_, expired)) = expiries.next_if(|&(last, _)| last == lemma) {
                free.extend(self.numbers.remove(&expired));
            }
        }
        Ok(())
    }

    fn write_tree(&mut self, heading: &str, root: Tree) -> io::Result<()> {
        writeln!(self.out, "{heading}")?;
        self.tree(root)?;
        self.end_line()
    }

    fn tree(&mut self, tree: Tree) -> io::Result<()> {
        if let Some(number) = self.numbers.get(&tree) {
            return self.word(&format!("@{number}"));
        }
        match &self.strategy.steps[tree.0 as usize] {
            Step::End => Ok(()),
            Step::Move { point, next } => {
                self.positions += 1;
                self.point(*point)?;
                self.tree(*next)
            }
            Step::Replies(range) => self.list(["(", ")"], range),
            Step::Pairing(range) => self.list(["[", "]"], range),
            Step::Lemma { lemma, symmetry: 0 } => self.tree(*lemma),
            Step::Lemma { lemma, symmetry } => self.word(&format!("@{}/{symmetry}", self.numbers[lemma])),
        }
    }

    fn list(&mut self, [opening, closing]: [&str; 2], range: &Range<u32>) -> io::Result<()> {
        self.word(opening)?;
        for &(point, tree) in self.strategy.branches(range) {
            self.point(point)?;
            self.tree(tree)?;
        }
        self.word(closing)
    }

    fn point(&mut self, point: u16) -> io::Result<()> {
        self.word(&self.game.move_of(point.into()).map_or("pass".into(), |chosen| chosen.to_string()))
    }

    fn word(&mut self, word: &str) -> io::Result<()> {
        let is_closing = matches!(word, ")" | "]");
        let is_first = self.line.is_empty() || self.line.ends_with(['(', '[']);
        if !is_closing && !is_first {
            if self.line.len() > LINE_WIDTH {
                self.end_line()?;
            } else {
                self.line.push(' ');
            }
        }
        self.line.push_str(word);
        Ok(())
    }

    fn end_line(&mut self) -> io::Result<()> {
        writeln!(self.out, "{}", self.line)?;
        self.line.clear();
        Ok(())
    }
}
