//! The five-in-a-row search at the root, as the engine drives it.

use std::cmp::Reverse;

use inarow_core::rules::{Cell, Game, Record};
use inarow_platform::{Cpu, OutOfBudget, with_cpu};

use super::board::{FiveBoard, NOWHERE, Point, STRIDE};
use super::moves::Tactics;
use super::net::{Net, Ranked};
use super::search::{DECIDED, PLY, Selective, Window, reduction, unproven};
use super::shape::threat;
use super::tuning::Tuning;
use super::weights::Weights;
use crate::search::{DECISIVE, History, INFINITY, IterationContext, Root, Scored};

/// A table entry has room for no more.
const DEEPEST: u32 = 60;
const ASPIRATION_DEPTH: u32 = 5;
const ASPIRATION_WINDOW: i32 = 30;
/// The root tries this many moves, and more for each ply of depth.
const ROOT_MOVES: i32 = 6;
const ROOT_MOVES_A_PLY: i32 = 2;
/// Where every move is to be scored, this many are scored exactly, and the others only shown to be no better.
pub(crate) const EXACT_MOVES: usize = 5;

pub(crate) struct FiveRoot<'a> {
    board: FiveBoard,
    net: Net<'a>,
    /// How much each cell surprises the policy. Those far from the stones, or that ignore a threat, have none.
    surprises: Vec<(Point, i32)>,
}

impl<'a> FiveRoot<'a> {
    pub fn new(record: &Record, weights: &'a Weights) -> Self {
        let mut played = record.moves().iter().rev().map(|played| played.row().zip(played.column()));
        let board = FiveBoard::new(record.position(), [(); 2].map(|()| played.next().flatten()));
        let (net, mut moves) = (Net::new(weights, &board), Vec::new());
        match board.tactics() {
            Tactics::Win { first, .. } | Tactics::Forced(first) => moves.push(Ranked::new(first, 0)),
            Tactics::Threatened => net.rank(&board, &board.defences(), true, &mut moves),
            Tactics::Quiet => net.rank(&board, &board.near_stones(), false, &mut moves),
            Tactics::Lost | Tactics::Drawn => net.rank(&board, board.forcing(!board.side), false, &mut moves),
        }
        let certainty = Ranked::certainty(&moves);
        Self {
            surprises: moves.iter().map(|ranked| (ranked.point(), certainty - ranked.logit())).collect(),
            board,
            net,
        }
    }

    pub fn tuned(mut self, tuning: Tuning) -> Self {
        self.net.tuning = tuning;
        self
    }

    fn surprise(&self, point: Point) -> Option<i32> {
        self.surprises.iter().find(|&&(other, _)| other == point).map(|&(_, surprise)| surprise)
    }

    /// Adds the moves that score within the margin of the best before them.
    fn search_root(
        &self,
        search: &mut Selective<impl Cpu>,
        moves: &[Cell],
        mut window: Window,
        margin: i32,
        scored: &mut Vec<(Cell, i32)>,
    ) -> Result<(), OutOfBudget> {
        let is_certain = self.board.tactics() != Tactics::Quiet;
        let most = (ROOT_MOVES + ROOT_MOVES_A_PLY * window.depth / PLY) as usize;
        for (tried, &cell) in moves.iter().enumerate() {
            let (point, best) = (self.board.point(cell), scored.iter().map(|&(_, score)| score).max());
            let surprise = self.surprise(point);
            // The policy cannot see that a four's block is forbidden.
            let may_trap = self.board.is_renju && self.board.threats(point, self.board.side) & threat::FOUR != 0;
            let is_wanted = surprise.is_some()
                && (tried < most || may_trap || is_certain || best.is_none_or(|best| best <= -DECIDED));
            if tried > 0 && margin < i32::MAX && !is_wanted {
                continue;
            }
            let score = if self.makes_five(point) {
                crate::search::WIN - 1
            } else {
                let is_exact = tried == 0 || (margin == i32::MAX && tried < EXACT_MOVES);
                let cut = reduction(&search.tuning, window.depth, surprise.unwrap_or(i32::from(i16::MAX))) * 3 / 4;
                let cut = (!is_exact).then(|| cut.clamp(0, (window.depth - PLY - 1).max(0)));
                search.try_in_turn(point, window, window.depth - PLY, cut)?
            };
            if margin == i32::MAX {
                // A bound from above proves no win.
                scored.push((cell, if score > window.alpha { score } else { score.min(DECIDED - 1) }));
                scored.sort_by_key(|&(_, score)| Reverse(score));
                window.alpha = scored.get(EXACT_MOVES - 1).map_or(-INFINITY, |&(_, score)| score);
            } else if tried == 0 || score > window.alpha {
                scored.push((cell, score));
                window.alpha = window.alpha.max(score.saturating_sub(margin).saturating_sub(i32::from(margin > 0)));
                // The first move has failed low, or any has failed high.
                if margin == 0 && (score < window.alpha || score >= window.beta) {
                    break;
                }
            }
        }
        if !is_certain && margin < i32::MAX && scored.iter().all(|&(_, score)| score <= -DECISIVE) {
            scored.iter_mut().for_each(|(_, score)| *score = unproven(*score));
        }
        Ok(())
    }

    fn makes_five(&self, point: Point) -> bool {
        self.board.threats(point, self.board.side) & threat::FIVE != 0
    }

    /// Aspiration windows: searches around the last score, ever wider until the new one lies inside.
    fn aspire(
        &self,
        search: &mut Selective<impl Cpu>,
        moves: &[Cell],
        depth: u32,
        (margin, last_score): (i32, Option<i32>),
        scored: &mut Vec<(Cell, i32)>,
    ) -> Result<(), OutOfBudget> {
        let mut window = Window {
            alpha: -INFINITY,
            beta: INFINITY,
            depth: depth as i32 * PLY,
            ply: 0,
            is_cut: false,
            excluded: NOWHERE,
        };
        let (mut width, mut moves) = (ASPIRATION_WINDOW, moves.to_vec());
        if let Some(score) =
            last_score.filter(|score| margin == 0 && depth >= ASPIRATION_DEPTH && score.abs() < DECIDED)
        {
            (window.alpha, window.beta) = (score - width, score + width);
        }
        let leader = moves[0];
        loop {
            let mut found = Vec::new();
            let result = self.search_root(search, &moves, window, margin, &mut found);
            let Some(&(best, score)) = found.iter().max_by_key(|&&(_, score)| score) else { return result };
            // If time runs out, a move that has overtaken the last iteration's is still known to be the better.
            if found.iter().all(|&(cell, _)| cell != leader) {
                found.push((leader, -INFINITY));
            }
            *scored = found;
            result?;
            width *= 2;
            let widened = |bound: i32| if bound.abs() < DECIDED / 10 { bound } else { INFINITY * bound.signum() };
            if score <= window.alpha {
                window.alpha = widened(score.min(DECIDED / 20) - width);
            } else if score >= window.beta {
                window.beta = widened(score.max(-DECIDED / 20) + width);
                moves.sort_by_key(|&cell| cell != best);
            } else {
                return Ok(());
            }
        }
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

    fn sort(&self, moves: &mut [Cell], _: &History) {
        let centre = super::board::point_at((self.game().rows() / 2, self.game().columns() / 2));
        let off_centre =
            |point: Point| (point / STRIDE).abs_diff(centre / STRIDE) + (point % STRIDE).abs_diff(centre % STRIDE);
        moves.sort_by_cached_key(|&cell| {
            let point = self.board.point(cell);
            (self.surprise(point).unwrap_or(i32::MAX), off_centre(point))
        });
    }

    fn score_moves(&self, moves: &[Cell], depth: u32, context: IterationContext) -> Scored {
        with_cpu!(cpu => {
            let mut search = Selective::new(cpu, self.board.clone(), self.net.clone(), context.table, context.budget.meter());
            let mut scored = Vec::new();
            let finished = self.aspire(&mut search, moves, depth, (context.options.margin, context.last_score), &mut scored);
            scored.sort_by_key(|&(_, score)| Reverse(score));
            let shown = if context.options.margin == i32::MAX { EXACT_MOVES } else { 1 };
            let lines = scored.iter().take(shown).map(|&(cell, _)| {
                // A search that was cut off has left its moves on the board, as does each line.
                search.board = self.board.clone();
                let first = self.board.point(cell);
                let line = if self.makes_five(first) { vec![first] } else { search.principal_variation(first, depth) };
                line.into_iter().map(|point| self.board.cell(point)).collect()
            });
            Scored { lines: lines.collect(), moves: scored, finished }
        })
    }
}
