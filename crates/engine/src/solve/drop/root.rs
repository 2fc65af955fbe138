//! The drop solver as a method of the scheduler's: from scores to knowledge, and to the move that keeps a score.

use inarow_core::rules::{Cell, Game, Move, Position};
use inarow_platform::{Budget, Halt, Limits, OutOfMemory, Settings};

use super::driver::{Driver, Scores, Searchable};
use super::journal;
use super::layout::Layout;
use super::node::Node;
use crate::solve::knowledge::Knowledge;
use crate::solve::schedule::{self, Method, Methods, Report, Task};
use crate::solve::{Fact, Goal, Question, book};

/// Enough to find again a move that the search has just proved, without trying to refute the others.
const PROBE_NODES: u64 = 64;
/// A fact gets as much room in the table as so many nodes.
const NODES_A_FACT: u64 = 32;

/// The solver for a drop game, on the narrowest bitboards that hold it. The settings may ask for a book only if it has one.
pub(in crate::solve) fn methods(game: Game, settings: &Settings) -> Result<Box<dyn Methods>, OutOfMemory> {
    Ok(if Layout::<u64>::fits(game) {
        Box::new(Driver::<u64>::new(game, settings)?)
    } else {
        Box::new(Driver::<u128>::new(game, settings)?)
    })
}

/// The score that the mover reaches just if the question comes out in its favour.
fn target_of(question: Question, position: &Position) -> i32 {
    let empty = position.empty_cells() as i32;
    let depth = question.plies.map_or(empty, |plies| plies as i32);
    if question.side == position.side_to_move() {
        (empty + 2 - ((depth - 1) | 1)) / 2
    } else {
        1 - (empty + 2 - (depth & !1)) / 2
    }
}

impl<B: Searchable> Methods for Driver<B> {
    fn list(&self, _: &Position) -> Vec<Method> {
        vec![Method::NullWindow]
    }

    fn look_up(&self, position: &Position, known: &mut Knowledge) {
        let node = Node::new(&self.layout, position);
        let wins = self.layout.playable(node.occupied()) & node.own_threats;
        if wins.any() {
            known.prove_win(position.side_to_move(), 1);
            known.set_move(self.cell_of(position, wins));
        } else if let Some(score) = self.book_score(position) {
            known.narrow_scores(score..=score);
        } else {
            let Scores { lowest, highest } = Scores::of(&node);
            known.narrow_scores(lowest..=highest);
        }
    }

    fn run(&mut self, _: Method, task: Task, known: &mut Knowledge, budget: &Budget) -> Result<Report, Halt> {
        let node = Node::new(&self.layout, task.position);
        let (lowest, highest) = known.scores().into_inner();
        let mut scores = Scores { lowest, highest };
        let finished = self.narrow_for(task, &node, &mut scores, budget);
        known.narrow_scores(scores.lowest..=scores.highest);
        if finished.is_err() && task.query.wants_move && known.win().is_some() && known.lacks_move() {
            // No budget is left for finding the move, but the table all but names it.
            let disc =
                if scores.lowest > 0 { self.stored_move(&node, scores.lowest) } else { Some(self.first_try(&node)) };
            if let Some(disc) = disc {
                known.set_move(self.cell_of(task.position, disc));
            }
        }
        finished.map(|()| Report::Finished)
    }

    fn find_move(&mut self, task: Task, known: &mut Knowledge, budget: &Budget) -> Result<(), Halt> {
        let node = Node::new(&self.layout, task.position);
        let (lowest, highest) = known.scores().into_inner();
        let is_weak = task.query.goal == Goal::Weak;
        let disc = match lowest {
            ..=-1 if is_weak || lowest < highest => None,
            1.. if is_weak => self.move_that_scores(task.position, &node, 1, budget)?,
            _ => self.move_that_scores(task.position, &node, lowest, budget)?,
        };
        known.set_move(self.cell_of(task.position, disc.unwrap_or_else(|| self.first_try(&node))));
        // Such a move keeps only the outcome.
        if is_weak && !(0..=1).contains(&lowest) {
            known.doubt_move();
        }
        Ok(())
    }

    fn moves_in_order(&self, position: &Position, question: Question) -> Vec<Cell> {
        let node = Node::new(&self.layout, position);
        let discs = self.moves_for_target(&node, target_of(question, position));
        discs.into_iter().map(|disc| self.cell_of(position, disc)).collect()
    }

    fn add_facts(&mut self, facts: &[Fact], least_work: u8) -> Result<(), OutOfMemory> {
        self.journal.least_nodes = 2_u64.saturating_pow(least_work.into());
        self.table.reserve(facts.len() as u64 * NODES_A_FACT, &Budget::new(&Limits::default()))?;
        facts.iter().for_each(|&fact| journal::enter(&self.layout, self.table.table(), fact));
        Ok(())
    }

    fn take_facts(&mut self) -> Vec<Fact> {
        self.journal.take()
    }

    /// The fastest wins make the smallest proof.
    fn proof_move(&mut self, position: &Position, _: u32, budget: &Budget) -> Result<Option<(Cell, u32)>, Halt> {
        schedule::winning_move(self, position, Goal::Exact, budget)
    }
}

impl<B: Searchable> Driver<B> {
    /// Where the first of some discs lands, as the position numbers its cells.
    fn cell_of(&self, position: &Position, discs: B) -> Cell {
        position.cell_of(Move::in_column(self.layout.column(discs.first()))).expect("the disc can be played")
    }

    fn book_score(&self, position: &Position) -> Option<i32> {
        if self.use_book { book::book_score(position) } else { None }
    }

    /// Narrows the scores as far as the query needs: to one, or to one sign, or to those that lie beyond its depth.
    fn narrow_for(&mut self, task: Task, node: &Node<B>, scores: &mut Scores, budget: &Budget) -> Result<(), Halt> {
        let query = task.query;
        let target = |side| target_of(Question { side, plies: query.depth }, task.position);
        if let Some(attacker) = query.attacker {
            return self.reaches(node, target(attacker), scores, budget).map(drop);
        }
        let mover = task.position.side_to_move();
        if query.depth.is_some()
            && !self.reaches(node, target(mover), scores, budget)?
            && self.reaches(node, target(!mover), scores, budget)?
        {
            return Ok(());
        }
        let reach = if query.goal == Goal::Weak { 1 } else { node.empty };
        self.narrow(node, scores, -reach..=reach, budget)
    }

    /// The most promising disc. When every move loses at once, blocking one threat at least makes the opponent find the other.
    fn first_try(&self, node: &Node<B>) -> B {
        let playable = self.layout.playable(node.occupied());
        let blocks = playable & node.other_threats;
        self.moves_in_order(node, 0).first().copied().unwrap_or(if blocks.any() { blocks } else { playable })
    }

    /// A disc that the table shows to score at least `score`, with next to no search.
    fn stored_move(&mut self, node: &Node<B>, score: i32) -> Option<B> {
        self.moves_in_order(node, score).into_iter().find(|&disc| {
            let child = node.after(&self.layout, disc);
            self.probe(&child, 1 - score, PROBE_NODES).is_some_and(|bound| -bound >= score)
        })
    }

    /// A disc that scores at least `score`, unless every move loses at once.
    fn move_that_scores(
        &mut self,
        position: &Position,
        node: &Node<B>,
        score: i32,
        budget: &Budget,
    ) -> Result<Option<B>, Halt> {
        let mut moves = self.moves_in_order(node, score);
        for &disc in &moves {
            let child = position.after_cell(self.cell_of(position, disc));
            if self.book_score(&child).is_some_and(|reply| -reply >= score) {
                return Ok(Some(disc));
            }
        }
        for nodes in [PROBE_NODES, u64::MAX] {
            let mut undecided = Vec::new();
            for (index, &disc) in moves.iter().enumerate() {
                // The last move standing must be the one.
                if index + 1 == moves.len() && undecided.is_empty() {
                    return Ok(Some(disc));
                }
                match self.bound(&node.after(&self.layout, disc), 1 - score, &budget.slice(nodes)) {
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
