//! From scores to results: who wins, in how many plies, and with which move.

use inarow_core::error::Result;
use inarow_core::rules::{Cell, Game, Move, Outcome, Position};
use inarow_platform::{Budget, Halt, Limits, OutOfMemory, Settings};

use super::driver::{Driver, Searchable};
use super::layout::Layout;
use super::node::Node;
use super::order::{Order, Weights};
use crate::solve::{Goal, Method, Proved, Query, book};

/// The solver for a drop game, on the narrowest bitboards that hold it. The settings may ask for a book only if it has one.
pub(in crate::solve) fn method(game: Game, settings: &Settings) -> Result<Box<dyn Method>, OutOfMemory> {
    Ok(if Layout::<u64>::fits(game) {
        Box::new(Driver::<u64>::new(game, settings)?)
    } else {
        Box::new(Driver::<u128>::new(game, settings)?)
    })
}

impl<B: Searchable> Method for Driver<B> {
    fn solve(&mut self, position: &Position, query: Query, budget: &Budget) -> Result<Option<Proved>, Halt> {
        RootSearch { position, query, use_book: self.use_book, budget }.answer(self)
    }

    /// The fastest wins make the smallest proof.
    fn winning_move(&mut self, position: &Position, _: u32, budget: &Budget) -> Result<Option<(Cell, u32)>, Halt> {
        Ok(self
            .solve(position, Query::with_move(Goal::Exact), budget)?
            .and_then(|proved| proved.best.zip(proved.plies)))
    }
}

/// The score of an unfinished position, and the nodes that it takes with these ordering weights.
pub fn solve_with_order(position: &Position, weights: Weights) -> Result<(i32, u64)> {
    let game = position.game();
    if !game.has_gravity() || !Layout::<u64>::fits(game) {
        return Err("the weights are for four in a row, on a drop board of at most 64 cells".into());
    }
    let mut driver = Driver::<u64>::new(game, &Settings::default().hash_mib(2).book(false))?;
    driver.order = Order::new(&driver.layout, weights);
    let limits = Limits::default();
    let (node, budget) = (Node::new(&driver.layout, position), Budget::new(&limits));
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
    fn answer<B: Searchable>(&self, driver: &mut Driver<B>) -> Result<Option<Proved>, Halt> {
        let (side, node) = (self.position.side_to_move(), Node::new(&driver.layout, self.position));
        let playable = driver.layout.playable(node.occupied());
        if (playable & node.own_threats).any() {
            let best = self.cell_in(driver.layout.column((playable & node.own_threats).first()));
            return Ok(Some(Proved { outcome: Outcome::Win(side), plies: Some(1), best }));
        }
        let Some(score) = self.score(driver, &node)? else { return Ok(None) };
        let best = self.query.wants_move.then(|| self.best_move(driver, &node, score)).transpose()?;
        // When every move loses at once, blocking one threat at least makes the opponent find the other.
        let last_try = if (playable & node.other_threats).any() { playable & node.other_threats } else { playable };
        let best = best.and_then(|disc| self.cell_in(driver.layout.column(disc.unwrap_or(last_try).first())));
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

    /// Where a disc lands, as the position numbers its cells.
    fn cell_in(&self, column: usize) -> Option<Cell> {
        self.position.cell_of(Move::in_column(column)).ok()
    }

    fn book_score(&self, position: &Position) -> Option<i32> {
        book::book_score(position).filter(|_| self.use_book)
    }

    /// The score, or only its sign for a weak goal. None if the result lies beyond the depth limit.
    fn score<B: Searchable>(&self, driver: &mut Driver<B>, node: &Node<B>) -> Result<Option<i32>, Halt> {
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

    /// A disc that scores at least `score`, unless every move loses at once.
    fn best_move<B: Searchable>(&self, driver: &mut Driver<B>, node: &Node<B>, score: i32) -> Result<Option<B>, Halt> {
        /// Enough to find again a move that the search has just proved, without trying to refute the others.
        const PROBE_NODES: u64 = 64;
        let mut moves = driver.moves_in_order(node);
        if self.query.goal == Goal::Weak && score < 0 {
            return Ok(moves.first().copied());
        }
        let by_book =
            |disc: B| self.book_score(&self.position.after(Move::in_column(driver.layout.column(disc.first()))).ok()?);
        if let Some(&disc) = moves.iter().find(|&&disc| by_book(disc).is_some_and(|reply| -reply >= score)) {
            return Ok(Some(disc));
        }
        for nodes in [PROBE_NODES, u64::MAX] {
            let mut undecided = Vec::new();
            for (index, &disc) in moves.iter().enumerate() {
                let child = node.after(&driver.layout, disc);
                // The last move standing must be the one.
                if index + 1 == moves.len() && undecided.is_empty() {
                    return Ok(Some(disc));
                }
                match driver.bound(&child, 1 - score, &self.budget.slice(nodes)) {
                    Ok(bound) if -bound >= score => return Ok(Some(disc)),
                    Ok(_) => {}
                    Err(Halt::Budget) if nodes == PROBE_NODES => undecided.push(disc),
                    Err(halt) => return Err(halt),
                }
            }
            moves = undecided;
        }
        Ok(None)
    }
}
