//! One iteration at the root, as the engine drives it.

use std::cmp::Reverse;
use std::collections::VecDeque;

use inarow_core::rules::{Cell, Game, Record};
use inarow_platform::{Cpu, OutOfBudget, with_cpu};

use super::likely::DECIDED;
use super::moves::surprise_reduction;
use super::{Node, PLY, SelectiveSearch};
use crate::eval::five::{Net, Ranked, Tuning, Weights};
use crate::patterns::{FiveBoard, Point, Tactics, Threat};
use crate::score::Score;
use crate::search::{Bound, History, IterationContext, Root, RootMode, RootMove, Scored, SearchOptions};

/// A table entry has room for no more plies of depth.
const DEEPEST: u32 = 60;
const ASPIRATION_DEPTH: u32 = 5;
/// The root tries this many moves, and more for each ply of depth.
const ROOT_MOVES: i32 = 6;
const ROOT_MOVES_A_PLY: i32 = 2;
/// The surprise of a move that the policy does not rank.
const UNRANKED: i32 = i16::MAX as i32;

pub(crate) struct FiveRoot<'a> {
    board: FiveBoard,
    net: Net<'a>,
    tuning: Tuning,
    /// The moves that the policy ranks, which those far from the stones, or that ignore a threat, are not.
    ranked: Vec<Ranked>,
    certainty: i32,
}

impl<'a> FiveRoot<'a> {
    pub fn new(record: &Record, weights: &'a Weights, tuning: Tuning) -> Self {
        let last_move = |back| {
            let played = record.moves().iter().rev().nth(back);
            played.and_then(|played| played.row().zip(played.column())).map_or(Point::NOWHERE, Point::at)
        };
        let board = FiveBoard::with_last_moves(record.position(), [last_move(0), last_move(1)]);
        let mut net = Net::new(weights, record.game());
        let mut ranked = Vec::new();
        match board.tactics() {
            Tactics::Win { first, .. } | Tactics::Forced(first) => ranked.push(Ranked::new(first, 0)),
            Tactics::Threatened => net.rank(&board, &board.defences(), true, &mut ranked),
            Tactics::Quiet => net.rank(&board, &board.near_stones(), false, &mut ranked),
            Tactics::Lost | Tactics::Drawn => net.rank(&board, board.forcing(!board.side()), false, &mut ranked),
        }
        Self { certainty: Ranked::certainty(&ranked), board, net, tuning, ranked }
    }

    fn surprise(&self, point: Point) -> Option<i32> {
        let ranked = self.ranked.iter().find(|ranked| ranked.point() == point)?;
        Some(self.certainty - ranked.logit())
    }

    /// Aspiration windows: searches around the last score, ever wider until the new one lies inside.
    fn search_with_aspiration(
        &self,
        search: &mut SelectiveSearch<impl Cpu>,
        depth: u32,
        context: &IterationContext,
        scored: &mut Vec<RootMove>,
    ) -> Result<(), OutOfBudget> {
        let mode = context.options.mode;
        let mut moves = context.options.moves.clone();
        let leader = moves[0];
        let mut root = Node::root(depth);
        let mut width = self.tuning.aspiration_width.max(1);
        if let Some(score) = context.last_score
            && mode == RootMode::Best
            && depth >= ASPIRATION_DEPTH
            && !score.looks_decided()
        {
            root.alpha = score - width;
            root.beta = score + width;
        }
        loop {
            let mut found = Vec::new();
            let finished = self.search_best(search, &moves, root, mode, &mut found);
            let Some(&best) = found.iter().max_by_key(|scored| scored.score) else { return finished };
            // If time runs out, a move that has overtaken the last iteration's is still known to be the better.
            if found.iter().all(|scored| scored.cell != leader) {
                found.push(RootMove::exact(leader, -Score::INFINITY));
            }
            *scored = found;
            finished?;

            width *= 2;
            if best.score <= root.alpha {
                root.alpha = widened(best.score.points().min(FARTHEST_CENTRE) - width);
            } else if best.score >= root.beta {
                root.beta = widened(best.score.points().max(-FARTHEST_CENTRE) + width);
                moves.sort_by_key(|&cell| cell != best.cell);
            } else {
                return Ok(());
            }
        }
    }

    /// Adds the first move to `scored`, and each later one that beats alpha.
    fn search_best(
        &self,
        search: &mut SelectiveSearch<impl Cpu>,
        moves: &[Cell],
        mut root: Node,
        mode: RootMode,
        scored: &mut Vec<RootMove>,
    ) -> Result<(), OutOfBudget> {
        let is_quiet = self.board.tactics() == Tactics::Quiet;
        let most_moves = (ROOT_MOVES + ROOT_MOVES_A_PLY * root.depth / PLY) as usize;
        let mut queue: VecDeque<_> = (0..moves.len()).map(|tried| (tried, tried > 0)).collect();
        while let Some((tried, may_wait)) = queue.pop_front() {
            let cell = moves[tried];
            let point = self.board.point(cell);

            // Late-move pruning, unless every move so far loses. The policy cannot see that a four's block is forbidden.
            let may_trap = self.board.is_renju && self.board.makes(point, Threat::Four);
            let is_losing = scored.iter().all(|scored| scored.score.looks_lost());
            let is_late = tried >= most_moves && is_quiet && !may_trap && !is_losing;
            if tried > 0 && (is_late || self.surprise(point).is_none()) {
                continue;
            }

            let Ok(_mark) = search.mark(point, root.depth, may_wait) else {
                queue.push_back((tried, false));
                continue;
            };
            let score = self.score_move(search, point, root, tried == 0)?;
            if tried == 0 || score > root.alpha {
                scored.push(RootMove::exact(cell, score));
                root.alpha = root.alpha.max(mode.alpha_after(score));
                // The first move has failed low, or any has failed high, so the window must widen.
                if score < root.alpha || score >= root.beta {
                    break;
                }
            }
        }
        // In a quiet position the points far from the stones were left out.
        if is_quiet && scored.iter().all(|scored| scored.score.is_loss()) {
            scored.iter_mut().for_each(|scored| scored.score = scored.score.unproven());
        }
        Ok(())
    }

    /// Multi-PV: adds every move to `scored`, with alpha held at the worst of the best few.
    fn search_all(
        &self,
        search: &mut SelectiveSearch<impl Cpu>,
        options: &SearchOptions,
        depth: u32,
        scored: &mut Vec<RootMove>,
    ) -> Result<(), OutOfBudget> {
        let mut root = Node::root(depth);
        for (tried, &cell) in options.moves.iter().enumerate() {
            let point = self.board.point(cell);
            let score = self.score_move(search, point, root, tried < options.lines)?;
            if score > root.alpha || self.board.makes(point, Threat::Five) {
                scored.push(RootMove::exact(cell, score));
            } else {
                // A bound from above proves no win.
                let score = if score.looks_won() { score.undecided() } else { score };
                scored.push(RootMove { cell, score, bound: Bound::Upper });
            }
            scored.sort_by_key(|scored| Reverse(scored.score));
            root.alpha = scored.get(options.lines - 1).map_or(-Score::INFINITY, |worst| worst.score);
        }
        Ok(())
    }

    /// A move that is not expected to be among the best is scouted first, with a gentler reduction than further down.
    fn score_move(
        &self,
        search: &mut SelectiveSearch<impl Cpu>,
        point: Point,
        root: Node,
        is_expected: bool,
    ) -> Result<Score, OutOfBudget> {
        debug_assert_eq!(search.board.key(), self.board.key());
        let depth = root.depth - PLY;
        if self.board.makes(point, Threat::Five) {
            return Ok(Score::win_in(1));
        }
        if is_expected {
            return search.search_move(point, root.child(depth));
        }
        let surprise = self.surprise(point).unwrap_or(UNRANKED);
        let reduction = surprise_reduction(&self.tuning, root.depth, surprise) * self.tuning.root_reduction / 16;
        search.scout_move(point, root, depth, reduction.clamp(0, (depth - 1).max(0)))
    }

    fn principal_variation(&self, search: &mut SelectiveSearch<impl Cpu>, first: Cell, depth: u32) -> Vec<Cell> {
        let point = self.board.point(first);
        if self.board.makes(point, Threat::Five) {
            return vec![first];
        }
        // A search that was cut off has left its moves on the board, as does each line.
        search.board = self.board.clone();
        search.principal_variation(point, depth).into_iter().map(|point| self.board.cell(point)).collect()
    }
}

/// How far from 0 an aspiration window's edge may lie, and the score that it is widened from.
const FARTHEST_EDGE: i32 = DECIDED / 10;
const FARTHEST_CENTRE: i32 = FARTHEST_EDGE / 2;

/// An edge of an aspiration window, which is given up once it is as far out as the network's values go.
fn widened(points: i32) -> Score {
    match points {
        _ if points.abs() < FARTHEST_EDGE => Score::new(points),
        0.. => Score::INFINITY,
        _ => -Score::INFINITY,
    }
}

impl Root for FiveRoot<'_> {
    fn game(&self) -> Game {
        self.board.grid.game
    }

    fn first_history(&self) -> History {
        History::default()
    }

    fn horizon(&self) -> u32 {
        DEEPEST.min(2 * self.board.empty_count)
    }

    fn shares_moves(&self) -> bool {
        true
    }

    fn sort(&self, moves: &mut [Cell], _: &History) {
        moves.sort_by_cached_key(|&cell| {
            let point = self.board.point(cell);
            (self.surprise(point).unwrap_or(i32::MAX), point.taxicab_distance(self.board.centre()))
        });
    }

    fn score_moves(&self, depth: u32, context: IterationContext) -> Scored {
        let is_multi_pv = context.options.mode == RootMode::MultiPv;
        with_cpu!(cpu => {
            let meter = context.budget.meter();
            let board = self.board.clone();
            let history = context.history.five.take().unwrap_or_default();
            let mut search = SelectiveSearch::new(cpu, board, self.net.clone(), self.tuning, history, context.table, meter);
            search.busy = context.busy;
            let mut moves = Vec::new();
            let finished = if is_multi_pv {
                self.search_all(&mut search, context.options, depth, &mut moves)
            } else {
                self.search_with_aspiration(&mut search, depth, &context, &mut moves)
            };
            moves.sort_by_key(|scored| Reverse(scored.score));
            let shown = moves.iter().take(if is_multi_pv { context.options.lines } else { 1 });
            let lines = shown.map(|scored| self.principal_variation(&mut search, scored.cell, depth)).collect();
            context.history.five = Some(search.history);
            Scored { moves, lines, finished }
        })
    }
}
