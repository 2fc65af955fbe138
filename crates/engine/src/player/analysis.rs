//! The value of every move in a position, from estimates to proofs.

use std::cmp::Reverse;
use std::fmt;
use std::time::Duration;

use inarow_core::error::Result;
use inarow_core::rules::{Move, Outcome, Position, Record};
use inarow_platform::{Budget, Limits};

use super::hybrid::HybridSearch;
use super::{Analyzer, Value};
use crate::mirrors::distinct_moves;
use crate::search::{self, MAX_DEPTH, RootMode, Search, SearchOptions, USUAL_LINES, search_root};
use crate::solve::{Goal, Query, Reach, Verdict};

/// The fewest nodes that the solver gets after an iteration, for all the moves together.
const LEAST_EFFORT: u64 = 2000;
/// The most nodes for playing out a proof.
const LINE_NODES: u64 = 5_000_000;
/// The same for finishing the engine's own line, which is given up if it has strayed from the win.
const FINISHING_NODES: u64 = 100_000;
const MOST_TRANSPOSED_STONES: usize = 6;

/// Each move's value so far. See [`Analyzer`] for an example.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Analysis {
    /// Every legal move with its value, best first. Plies count from the analysed position.
    pub moves: Vec<(Move, Value)>,
    /// The best play for both sides. That of a proven win runs to the winning move.
    pub line: Vec<Move>,
    /// Where only the few best moves are valued exactly, those, each with the play after it. Mirror images have one line.
    #[doc(hidden)]
    pub lines: Vec<Vec<Move>>,
    /// How many plies ahead the estimates look.
    pub depth: u32,
    /// The positions visited.
    pub nodes: u64,
    /// The time taken.
    pub elapsed: Duration,
    candidates: Vec<Candidate>,
}

/// What an analysis attends to. By default that is every move, and in five in a row the best five exactly.
#[derive(Clone, Debug)]
pub struct Focus {
    lines: usize,
    moves: Vec<Move>,
}

impl Default for Focus {
    fn default() -> Self {
        Self { lines: USUAL_LINES, moves: Vec::new() }
    }
}

impl Focus {
    /// Values so many of the best moves exactly, and at least one. Mirror images count as one.
    #[must_use]
    pub fn lines(self, count: usize) -> Self {
        Self { lines: count.max(1), ..self }
    }

    /// Searches only these, unless there are none.
    #[must_use]
    pub fn moves(self, moves: &[Move]) -> Self {
        Self { moves: moves.to_vec(), ..self }
    }
}

/// How far a move's value in an [`Analysis`] can be taken. It prints as `exact` or `upper`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Bound {
    /// The value is the move's own.
    Exact,
    /// The move is only known to be no better than its value, and may be far worse.
    Upper,
}

impl Analysis {
    /// Whether a legal move's value is exact. In five in a row, only those of the best few are.
    pub fn bound(&self, legal: Move) -> Bound {
        self.candidate(legal).map_or(Bound::Exact, |candidate| candidate.bound)
    }

    /// A legal move with its mirror images, which have the same value, in reading order.
    pub fn images(&self, legal: Move) -> &[Move] {
        self.candidate(legal).map_or(&[], |candidate| &candidate.images)
    }

    fn candidate(&self, legal: Move) -> Option<&Candidate> {
        self.candidates.iter().find(|candidate| candidate.images.contains(&legal))
    }
}

impl fmt::Display for Bound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Exact => "exact",
            Self::Upper => "upper",
        })
    }
}

/// A move and its mirror images. Only the first of them is searched.
#[derive(Clone, Debug)]
struct Candidate {
    images: Vec<Move>,
    value: Value,
    bound: Bound,
    /// The play that begins with it.
    line: Vec<Move>,
    /// Whether that is the play behind its verdict.
    is_played_out: bool,
}

impl Candidate {
    fn first(&self) -> Move {
        self.images[0]
    }
}

impl Analyzer {
    /// Works until every move is proven or a limit ends it, calling `on_update` whenever it knows more.
    ///
    /// # Errors
    /// If the game is over, or the machine has no room for the tables.
    pub fn analyze(&mut self, record: &Record, limits: &Limits, on_update: impl FnMut(&Analysis)) -> Result<Analysis> {
        self.analyze_with(record, &Focus::default(), limits, on_update)
    }

    /// The same for more lines, or for only some of the moves.
    ///
    /// # Errors
    /// Also if one of those moves is not legal.
    pub fn analyze_with(
        &mut self,
        record: &Record,
        focus: &Focus,
        limits: &Limits,
        mut on_update: impl FnMut(&Analysis),
    ) -> Result<Analysis> {
        record.check_unfinished()?;
        let budget = Budget::new(limits);
        Work::new(&mut self.hybrid, record, focus, &budget, &mut on_update)?.run(limits)
    }
}

/// An analysis in progress.
struct Work<'a> {
    hybrid: &'a mut HybridSearch,
    position: &'a Position,
    reach: Reach,
    lines: usize,
    budget: &'a Budget<'a>,
    on_update: &'a mut dyn FnMut(&Analysis),
    search: Search<'static>,
    /// The best first.
    candidates: Vec<Candidate>,
}

impl<'a> Work<'a> {
    fn new(
        hybrid: &'a mut HybridSearch,
        record: &'a Record,
        focus: &Focus,
        budget: &'a Budget<'a>,
        on_update: &'a mut dyn FnMut(&Analysis),
    ) -> Result<Self> {
        let position = record.position();
        hybrid.solver.expect_game(record);
        // A position that has already come twice makes a draw of one move, and not of its mirror image.
        let mut classes = match record.repeated_positions().next() {
            None => distinct_moves(position),
            Some(_) => position.legal_moves().into_iter().map(|legal| vec![legal]).collect(),
        };
        focus.moves.iter().try_for_each(|&chosen| position.cell_of(chosen).map(drop))?;
        if !focus.moves.is_empty() {
            classes.iter_mut().for_each(|images| images.retain(|image| focus.moves.contains(image)));
            classes.retain(|images| !images.is_empty());
        }
        let mut options = SearchOptions::new(record, MAX_DEPTH);
        options.lines = focus.lines;
        options.mode = RootMode::MultiPv;
        options.moves = classes.iter().map(|images| position.cell_of(images[0])).collect::<Result<_>>()?;
        let candidate = |images: Vec<Move>| Candidate {
            line: vec![images[0]],
            images,
            value: Value::Estimate(0),
            bound: Bound::Exact,
            is_played_out: false,
        };
        Ok(Self {
            search: hybrid.engine.begin(search_root(record, None), options),
            hybrid,
            position,
            reach: Reach::of(position),
            lines: focus.lines,
            budget,
            on_update,
            candidates: classes.into_iter().map(candidate).collect(),
        })
    }

    /// Each iteration of the engine's is followed by the solver's turn, with a few times as many nodes.
    fn run(mut self, limits: &Limits) -> Result<Analysis> {
        let budget = self.budget;
        let solver_weight = if self.reach.is_routine { 8 } else { 2 };
        let mut effort = LEAST_EFFORT;
        for depth in 1..=limits.depth.unwrap_or(u32::MAX).max(1) {
            let before = budget.nodes_spent();
            if depth == 1 {
                // It is too quick to need a limit, and gives every move a value.
                self.estimate(&Budget::new(&Limits::default()))?;
            } else {
                self.estimate(budget)?;
                effort = (effort + effort / 4).max(solver_weight * (budget.nodes_spent() - before));
            }
            self.publish();
            if depth == 1 && limits.depth.is_none() {
                self.consult_proof()?;
            }
            self.play_out_wins()?;

            let open = self.worth_proving();
            if depth == 1 && self.reach.prompt_nodes > 0 && limits.depth.is_none() {
                let prompt = budget.half(self.reach.prompt_nodes);
                for &(first, goal) in &open {
                    self.prove(first, goal, &prompt)?;
                }
                self.play_out_wins()?;
            } else {
                for &(first, goal) in &open {
                    self.prove(first, goal, &budget.slice(effort / open.len() as u64))?;
                    self.play_out_wins()?;
                }
            }

            let is_settled = self.candidates.iter().all(|candidate| self.goal_for(candidate).is_none());
            if is_settled || (open.is_empty() && self.search.is_finished()) || budget.is_spent() {
                break;
            }
        }
        self.play_out(|_| true)?;
        Ok(self.publish())
    }

    /// Searches the moves that have no proof yet one ply deeper.
    fn estimate(&mut self, budget: &Budget) -> Result<()> {
        let position = self.position;
        for proven in self.candidates.iter().filter(|candidate| candidate.value.verdict().is_some()) {
            self.search.exclude(position.cell_of(proven.first())?);
        }
        if self.search.is_finished() || !self.hybrid.engine.deepen(&mut self.search, budget)? {
            return Ok(());
        }
        let iteration = &self.search.last;
        for (rank, scored) in iteration.moves.iter().enumerate() {
            let first = position.move_at(scored.cell);
            let candidate = find(&mut self.candidates, first);
            candidate.value = Value::from_score(scored.score, position.side_to_move(), false);
            candidate.bound = if scored.bound == search::Bound::Upper { Bound::Upper } else { Bound::Exact };
            candidate.line = iteration.lines.get(rank).map_or(vec![first], |line| position.moves_at(line));
        }
        Ok(())
    }

    /// Takes the verdicts that the stored proof of gomoku has.
    fn consult_proof(&mut self) -> Result<()> {
        // A move seldom leads into the proof from outside it, and among many stones that is slow to rule out.
        let stones = self.position.game().cells() - self.position.empty_cells();
        if stones > MOST_TRANSPOSED_STONES && !self.hybrid.solver.consult_proof(self.position) {
            return Ok(());
        }
        let firsts: Vec<Move> = self.candidates.iter().map(Candidate::first).collect();
        let looking = self.budget.half(u64::MAX);
        for first in firsts {
            if !looking.is_spent() && self.hybrid.solver.consult_proof(&self.position.after(first)?) {
                self.take_verdict(first, Goal::Weak, self.budget)?;
            }
        }
        self.publish();
        Ok(())
    }

    /// What is left to prove of a move.
    fn goal_for(&self, candidate: &Candidate) -> Option<Goal> {
        match candidate.value.verdict() {
            Some(verdict) if verdict.shortest => None,
            None if !self.reach.is_routine => Some(Goal::Weak),
            _ => Some(Goal::Exact),
        }
    }

    /// The moves for the solver's next turn, each with its goal.
    fn worth_proving(&self) -> Vec<(Move, Goal)> {
        let mut candidates: Vec<_> = self.candidates.iter().collect();
        if self.reach.relies_on_engine {
            // The solver has a chance only where the engine is all but sure.
            let is_doubtful =
                |value: Value| value.chance(self.position.game()).is_some_and(|chance| (2..=98).contains(&chance));
            candidates.truncate(self.lines);
            candidates.retain(|candidate| !is_doubtful(candidate.value));
        }
        candidates.into_iter().filter_map(|candidate| Some((candidate.first(), self.goal_for(candidate)?))).collect()
    }

    fn prove(&mut self, first: Move, goal: Goal, budget: &Budget) -> Result<()> {
        if self.take_verdict(first, goal, budget)? {
            self.publish();
        }
        Ok(())
    }

    /// Gives the solver a turn at a move, and takes its verdict if that says more than is known.
    fn take_verdict(&mut self, first: Move, goal: Goal, budget: &Budget) -> Result<bool> {
        let solution = self.hybrid.solver.answer(&self.position.after(first)?, Query::result(goal), budget)?;
        let Some(verdict) = solution.verdict.map(Verdict::before_move) else { return Ok(false) };
        let candidate = find(&mut self.candidates, first);
        let known = candidate.value.verdict();
        let is_new_length = known.is_none_or(|known| verdict.plies < known.plies);
        let is_news = is_new_length || verdict.shortest;
        if is_news {
            candidate.value = Value::Proven(verdict);
            candidate.bound = Bound::Exact;
            candidate.is_played_out &= !is_new_length;
            if !candidate.is_played_out {
                candidate.line.truncate(1);
            }
        }
        Ok(is_news)
    }

    /// A win's line is played out as soon as it is shown, since a limit may come at any moment. A draw's can wait.
    fn play_out_wins(&mut self) -> Result<()> {
        self.play_out(|verdict| verdict.outcome != Outcome::Draw)
    }

    /// Plays out the lines of the proven moves that are shown.
    fn play_out(&mut self, is_wanted: fn(Verdict) -> bool) -> Result<()> {
        for index in 0..self.shown() {
            let candidate = &self.candidates[index];
            if let Some(verdict) = candidate.value.verdict().filter(|&verdict| is_wanted(verdict))
                && !candidate.is_played_out
            {
                let line = self.line_of(candidate.line.clone(), verdict)?;
                self.candidates[index].line = line;
                self.candidates[index].is_played_out = true;
                self.publish();
            }
        }
        Ok(())
    }

    /// The play behind a verdict. `searched` is the engine's line, or only the first move.
    fn line_of(&mut self, searched: Vec<Move>, verdict: Verdict) -> Result<Vec<Move>> {
        let ends_as_proven = |line: &[Move]| {
            let end = line.iter().try_fold(*self.position, |position, &next| position.after(next));
            end.is_ok_and(|end| end.outcome() == Some(verdict.outcome))
        };
        // The engine's line has the longest defence that it met, but stops where its table does.
        let mut finished = searched.clone();
        if searched.len() > 1 {
            finished =
                self.hybrid.proven_line(self.position, &searched, verdict, &self.budget.slice(FINISHING_NODES))?;
            if ends_as_proven(&finished) && Some(finished.len() as u32) == verdict.plies {
                return Ok(finished);
            }
        }
        let proven = self.hybrid.proven_line(self.position, &searched[..1], verdict, &self.budget.slice(LINE_NODES))?;
        Ok(if ends_as_proven(&proven) || proven.len() > finished.len() { proven } else { finished })
    }

    /// How many of the best moves are shown with their lines.
    fn shown(&self) -> usize {
        let most = if self.position.game().is_five_in_a_row() { self.lines } else { 1 };
        let others = self.candidates.iter().take(most).skip(1);
        1 + others.take_while(|candidate| candidate.bound == Bound::Exact).count()
    }

    /// Sorts the moves, and tells the caller how they stand.
    fn publish(&mut self) -> Analysis {
        let side = self.position.side_to_move();
        self.candidates.sort_by_key(|candidate| (Reverse(candidate.value.score(side)), candidate.bound));
        let mut moves = Vec::new();
        for candidate in &self.candidates {
            moves.extend(candidate.images.iter().map(|&image| (image, candidate.value)));
        }
        let with_lines = if self.position.game().is_five_in_a_row() { self.shown() } else { 0 };
        let analysis = Analysis {
            moves,
            line: self.candidates[0].line.clone(),
            lines: self.candidates[..with_lines].iter().map(|candidate| candidate.line.clone()).collect(),
            depth: self.search.last.depth,
            nodes: self.budget.nodes_spent(),
            elapsed: self.budget.elapsed(),
            candidates: self.candidates.clone(),
        };
        (self.on_update)(&analysis);
        analysis
    }
}

fn find(candidates: &mut [Candidate], first: Move) -> &mut Candidate {
    candidates.iter_mut().find(|candidate| candidate.first() == first).expect("only candidates are searched")
}
