//! From scores to results: who wins, in how many plies, and with which move.

use std::panic::{RefUnwindSafe, UnwindSafe};

use super::driver::Driver;
use super::node::Node;
use super::order::{Order, Weights};
use crate::error::Result;
use crate::platform::{Budget, Halt, Limits, Settings};
use crate::rules::{
    Bits, Board, Cell, DropBoard, Outcome, Outlook, Position, Shape, Side, Standard, Threats, with_board,
};
use crate::solve::{Goal, Method, Proved, Query, book};

impl<S: Shape> Method for Driver<S>
where
    Self: UnwindSafe + RefUnwindSafe,
{
    fn solve(&mut self, position: &Position, query: Query, budget: &Budget) -> Result<Option<Proved>, Halt> {
        // The solver's bitboards may be narrower than the position's, but number their cells alike.
        let discs = Side::BOTH.map(|side| {
            with_board!(position, board => board.stones(side).cells().fold(S::Bits::EMPTY, |set, cell| set | S::Bits::bit(cell)))
        });
        let board = DropBoard::new(self.layout.shape, discs, position.side_to_move());
        RootSearch { position, query, use_book: self.settings.book, budget }.answer(self, &board)
    }

    /// The fastest wins make the smallest proof.
    fn winning_move(&mut self, position: &Position, _: u32, budget: &Budget) -> Result<Option<(Cell, u32)>, Halt> {
        Ok(self
            .solve(position, Query::with_move(Goal::Exact), budget)?
            .and_then(|proved| proved.best.zip(proved.plies)))
    }
}

/// The score of an unfinished Connect Four position, and the nodes that it takes with these ordering weights.
pub fn solve_with_order(position: &Position, weights: Weights) -> Result<(i32, u64)> {
    let mut driver = Driver::new(Standard, &Settings::default().hash_mib(2))?;
    driver.order = Order::new(&driver.layout, weights);
    let (limits, board) = (Limits::default(), position.as_board().ok_or("the weights are for Connect Four")?);
    let (node, budget) = (Node::new::<Standard>(board), Budget::new(&limits));
    let score = Halt::unanswered(driver.score(&node, -node.empty, node.empty, &budget))?;
    Ok((score.unwrap_or(0), budget.nodes_spent()))
}

struct RootSearch<'a> {
    position: &'a Position,
    query: Query,
    use_book: bool,
    budget: &'a Budget<'a>,
}

impl RootSearch<'_> {
    fn answer<S: Shape>(&self, driver: &mut Driver<S>, board: &DropBoard<S>) -> Result<Option<Proved>, Halt> {
        let side = board.side();
        if let Outlook::Win { first, plies } = board.outlook() {
            return Ok(Some(Proved { outcome: Outcome::Win(side), plies: Some(plies), best: Some(first) }));
        }
        let node = Node::new(board);
        let Some(score) = self.score(driver, &node)? else { return Ok(None) };
        let best = self.query.wants_move.then(|| self.best_move(driver, &node, score)).transpose()?;
        let best = best.map(|best| best.unwrap_or_else(|| block_one_threat(board, &node)));
        let (outcome, plies) = match score {
            0 => (Outcome::Draw, node.empty),
            // The mover wins on an odd ply, and the opponent on an even one.
            1.. => (Outcome::Win(side), (node.empty + 1 - 2 * score) | 1),
            _ => (Outcome::Win(!side), (node.empty + 2 + 2 * score) & !1),
        };
        Ok(Some(Proved {
            outcome,
            plies: (self.query.goal == Goal::Exact || score == 0).then_some(plies as u32),
            best,
        }))
    }

    fn book_score(&self, position: &Position) -> Option<i32> {
        book::book_score(position).filter(|_| self.use_book)
    }

    /// The score, or only its sign for a weak goal. None if the result lies beyond the depth limit.
    fn score<S: Shape>(&self, driver: &mut Driver<S>, node: &Node<S::Bits>) -> Result<Option<i32>, Halt> {
        let reach = if self.query.goal == Goal::Weak { 1 } else { node.empty };
        let (lower, upper) =
            match self.query.depth.map(|depth| depth as i32).filter(|depth| (0..node.empty).contains(depth)) {
                None if let Some(score) = self.book_score(self.position) => {
                    return Ok(Some(score.clamp(-reach, reach)));
                }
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
        const PROBE_NODES: u64 = 64;
        let mut moves = driver.moves_in_order(node);
        if self.query.goal == Goal::Weak && score < 0 {
            return Ok(moves.first().copied());
        }
        let by_book = |cell| self.book_score(&self.position.after(self.position.move_at(cell)).ok()?);
        if let Some(&cell) = moves.iter().find(|&&cell| by_book(cell).is_some_and(|reply| -reply >= score)) {
            return Ok(Some(cell));
        }
        for nodes in [PROBE_NODES, u64::MAX] {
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
                    Err(Halt::Budget) if nodes == PROBE_NODES => undecided.push(cell),
                    Err(halt) => return Err(halt),
                }
            }
            moves = undecided;
        }
        Ok(None)
    }
}

/// When every move loses at once, blocking one threat at least makes the opponent find the other.
fn block_one_threat<S: Shape>(board: &DropBoard<S>, node: &Node<S::Bits>) -> Cell {
    let blocks = board.moves() & node.other_threats;
    if blocks.any() { blocks.first() } else { board.moves().first() }
}
