//! The value and the policy.
//!
//! The points' channels are pooled over the board into a *summary*. A second layer makes the value of that. A third
//! makes weights of it, by which the policy judges each point's channels: what a move should do depends on the position.

use inarow_core::rules::{Game, Side};
use inarow_platform::{Cpu, Kernels, Row, Sums, Words, with_cpu};

use super::Ranked;
use super::layer::{UNIT_BITS, WEIGHT_BITS};
use super::plane::Plane;
use super::weights::{Tables, Weights};
use crate::patterns::{FiveBoard, POINTS, PointSet, Shape};
use crate::score::Score;

/// A value of this many points means odds of e to 1.
pub const POINTS_A_LOGIT: i32 = 200;
/// A move whose logit is higher by this is twice as likely.
pub const BIT: i32 = 64;
/// No value is further from 0 than this.
pub(super) const LARGEST_VALUE: i32 = 3000;
/// An activation of 1 is stored as two to this power.
const ACTIVATION_BITS: u32 = 2 * UNIT_BITS - 15;

#[derive(Clone)]
pub(crate) struct Net<'a> {
    tables: &'a [Tables; 2],
    plane: Plane<'a>,
    /// The key of the position that the plane and the summary are of.
    key: Option<u64>,
    summary: Row,
}

impl<'a> Net<'a> {
    /// A network for any board of this game.
    pub fn new(weights: &'a Weights, game: Game) -> Self {
        let tables = weights.tables(game);
        let plane = Plane::new(Side::BOTH.map(|side| &*tables[side as usize].embeddings), game);
        Self { tables, plane, key: None, summary: Row::default() }
    }

    /// The worth of the position to the side to move.
    #[inline(never)]
    pub fn value(&mut self, board: &FiveBoard) -> Score {
        with_cpu!(cpu with kernels => cpu.run(#[inline(always)] || self.value_with(cpu, board)))
    }

    /// Adds each point to `moves`, with its logit. A side that is threatened has a policy of its own.
    #[inline(never)]
    pub fn rank(&mut self, board: &FiveBoard, points: &PointSet, is_threatened: bool, moves: &mut Vec<Ranked>) {
        with_cpu!(cpu with kernels => cpu.run(#[inline(always)] || self.rank_with(cpu, board, points, is_threatened, moves)))
    }

    #[inline(always)]
    fn summarise(&mut self, cpu: impl Kernels, board: &FiveBoard) {
        if self.key.replace(board.key()) != Some(board.key()) {
            cpu.run(
                #[inline(always)]
                || {
                    self.plane.follow(cpu, board);
                    self.summary = self.tables[board.side() as usize].summary.apply(cpu, &self.plane.pool(cpu), 0);
                },
            );
        }
    }

    #[inline(always)]
    pub(super) fn value_with(&mut self, cpu: impl Kernels, board: &FiveBoard) -> Score {
        self.summarise(cpu, board);
        let tables = &self.tables[board.side() as usize];
        let hidden = tables.hidden.apply(cpu, &[self.summary], 0);
        let output = cpu.load(&tables.output);
        let sum = cpu.load(&self.summary).dot(output).plus(cpu.load(&hidden).dot(output)).total();
        let logit = (sum >> UNIT_BITS) + i32::from(tables.output_bias);
        Score::new(((logit * POINTS_A_LOGIT) >> WEIGHT_BITS).clamp(-LARGEST_VALUE, LARGEST_VALUE))
    }

    #[inline(always)]
    pub(super) fn rank_with(
        &mut self,
        cpu: impl Kernels,
        board: &FiveBoard,
        points: &PointSet,
        is_threatened: bool,
        moves: &mut Vec<Ranked>,
    ) {
        self.summarise(cpu, board);
        let last_moves = [board.last_move(0), board.last_move(1)];
        let policy = &self.tables[board.side() as usize].policies[usize::from(is_threatened)];
        let weights = cpu.load(&policy.channels.apply(cpu, &[self.summary], i16::MIN));
        let first = moves.len();
        moves.resize(first + points.len(), Ranked::default());
        for (ranked, point) in moves[first..].iter_mut().zip(points.points()) {
            let channels = self.plane.activations(cpu, point).dot(weights).total();
            let mut logit = channels >> (ACTIVATION_BITS + UNIT_BITS - WEIGHT_BITS);
            for (logits, shape) in policy.shapes.iter().zip(Shape::unpack(board.shapes()[point.index()])) {
                logit += logits[shape.number()];
            }
            for (logits, last) in policy.distances.iter().zip(last_moves) {
                logit += i32::from(logits[point.index() + POINTS - last.index()]);
            }
            *ranked = Ranked::new(point, logit >> (WEIGHT_BITS - BIT.ilog2()));
        }
    }
}
