//! From scores to results: who wins, in how many plies, and with which move.

use super::driver::{Driver, Halt};
use super::node::Node;
use crate::platform::{Budget, OutOfMemory, Settings};
use crate::rules::{
    AnyBoard, Bits, Board, Cell, Custom, DropBoard, Game, Outcome, Outlook, Position, Shape, Side, Standard, Threats,
};
use crate::solve::{Goal, Proved, book};

/// A driver for whichever width of bitboard the game needs.
pub(in crate::solve) enum DropSolver {
    Standard(Box<Driver<Standard>>),
    Short(Box<Driver<Custom<u64>>>),
    Long(Box<Driver<Custom<u128>>>),
}

/// One question to a solver.
struct Question<'a> {
    position: &'a Position,
    goal: Goal,
    depth: Option<u32>,
    use_book: bool,
    budget: &'a Budget<'a>,
}

impl DropSolver {
    pub fn new(game: Game, settings: &Settings) -> Result<Self, OutOfMemory> {
        let long = Custom::<u128>::new(game);
        Ok(if game == Game::CONNECT4 {
            Self::Standard(Box::new(Driver::new(Standard, settings)?))
        } else if Driver::<Custom<u64>>::has_room(long.key_bits(), settings) {
            Self::Short(Box::new(Driver::new(Custom::new(game), settings)?))
        } else {
            Self::Long(Box::new(Driver::new(long, settings)?))
        })
    }

    /// Solves an unfinished position of the game that this solver was made for.
    pub fn solve(
        &mut self,
        position: &Position,
        goal: Goal,
        depth: Option<u32>,
        use_book: bool,
        budget: &Budget,
    ) -> Result<Option<Proved>, OutOfMemory> {
        let question = Question { position, goal, depth, use_book, budget };
        let answer = match (self, &position.board) {
            (Self::Standard(driver), AnyBoard::Connect4(board)) => question.answer(driver, board),
            (Self::Long(driver), AnyBoard::Drop(board)) => question.answer(driver, board),
            (Self::Short(driver), AnyBoard::Drop(board)) => {
                let discs = Side::BOTH.map(|side| board.stones(side) as u64);
                question.answer(driver, &DropBoard::new(driver.layout.shape, discs, board.side()))
            }
            _ => unreachable!("a solver is replaced when the game changes"),
        };
        match answer {
            Ok(proved) => Ok(proved),
            Err(Halt::Budget) => Ok(None),
            Err(Halt::Memory(error)) => Err(error),
        }
    }
}

impl Question<'_> {
    fn answer<S: Shape>(&self, driver: &mut Driver<S>, board: &DropBoard<S>) -> Result<Option<Proved>, Halt> {
        let side = board.side();
        if let Outlook::Win { first, plies } = board.outlook() {
            return Ok(Some(Proved { outcome: Outcome::Win(side), plies: Some(plies), best: Some(first) }));
        }
        let node = Node::new(board);
        let Some(score) = self.score(driver, &node)? else { return Ok(None) };
        let best = Some(self.best_move(driver, &node, score)?.unwrap_or_else(|| last_stand(board, &node)));
        let (outcome, plies) = match score {
            0 => (Outcome::Draw, node.empty),
            // The mover wins on an odd ply, and the opponent on an even one.
            1.. => (Outcome::Win(side), (node.empty + 1 - 2 * score) | 1),
            _ => (Outcome::Win(!side), (node.empty + 2 + 2 * score) & !1),
        };
        Ok(Some(Proved { outcome, plies: (self.goal == Goal::Exact || score == 0).then_some(plies as u32), best }))
    }

    fn book_score(&self, position: &Position) -> Option<i32> {
        book::book_score(position).filter(|_| self.use_book)
    }

    /// The score, or only its sign for a weak goal. None if the result lies beyond the depth limit.
    fn score<S: Shape>(&self, driver: &mut Driver<S>, node: &Node<S::Bits>) -> Result<Option<i32>, Halt> {
        let reach = if self.goal == Goal::Weak { 1 } else { node.empty };
        let (lower, upper) = match self.depth.map(|depth| depth as i32).filter(|depth| (0..node.empty).contains(depth))
        {
            None if let Some(score) = self.book_score(self.position) => return Ok(Some(score.clamp(-reach, reach))),
            None => (-reach, reach),
            Some(depth) => {
                let slowest_win = (node.empty + 2 - ((depth - 1) | 1)) / 2;
                let slowest_loss = -((node.empty + 2 - (depth & !1)) / 2);
                if driver.bound(node, slowest_win, self.budget)? >= slowest_win {
                    (slowest_win.min(reach), reach)
                } else if driver.bound(node, slowest_loss + 1, self.budget)? <= slowest_loss {
                    (-reach, slowest_loss.max(-reach))
                } else {
                    return Ok(None);
                }
            }
        };
        driver.score(node, lower, upper, self.budget).map(Some)
    }

    /// A move that scores at least `score`, unless every move loses at once.
    fn best_move<S: Shape>(
        &self,
        driver: &mut Driver<S>,
        node: &Node<S::Bits>,
        score: i32,
    ) -> Result<Option<Cell>, Halt> {
        /// Enough to find again a move that the search has just proved, without trying to refute the others.
        const GLANCE: u64 = 64;
        let mut moves = driver.moves_in_order(node);
        if self.goal == Goal::Weak && score < 0 {
            return Ok(moves.first().copied());
        }
        let by_book = |cell| self.book_score(&self.position.after(self.position.move_at(cell)).ok()?);
        if let Some(&cell) = moves.iter().find(|&&cell| by_book(cell).is_some_and(|reply| -reply >= score)) {
            return Ok(Some(cell));
        }
        for nodes in [GLANCE, u64::MAX] {
            let mut undecided = Vec::new();
            for (index, &cell) in moves.iter().enumerate() {
                let child = node.after(&driver.layout.shape, S::Bits::bit(cell));
                // The last move standing must be the one.
                if index + 1 == moves.len() && undecided.is_empty() {
                    return Ok(Some(cell));
                }
                match driver.bound(&child, 1 - score, &self.budget.slice(nodes)) {
                    Ok(bound) if -bound >= score => return Ok(Some(cell)),
                    Ok(_) => {}
                    Err(Halt::Budget) if nodes == GLANCE => undecided.push(cell),
                    Err(halt) => return Err(halt),
                }
            }
            moves = undecided;
        }
        Ok(None)
    }
}

/// When every move loses at once, blocking one threat at least makes the opponent find the other.
fn last_stand<S: Shape>(board: &DropBoard<S>, node: &Node<S::Bits>) -> Cell {
    let blocks = board.moves() & node.other_threats;
    if blocks.any() { blocks.first() } else { board.moves().first() }
}
