//! Killer moves and the history heuristic: what this iteration has learned that the policy does not know.

use inarow_core::rules::Side;

use super::{Node, PLY};
use crate::eval::five::{Ranked, Tuning};
use crate::patterns::{POINTS, Point};

const KILLERS: usize = 256;

pub(super) struct MoveHistory {
    /// For each side, what to add to each point's logit.
    bonuses: [[i16; POINTS]; 2],
    /// For each ply, the last move to cut off there.
    killers: [Point; KILLERS],
}

impl MoveHistory {
    pub fn new() -> Self {
        Self { bonuses: [[0; POINTS]; 2], killers: [Point::NOWHERE; KILLERS] }
    }

    /// Adds what has been learned to the logits of a node's moves.
    #[inline(always)]
    pub fn adjust(&self, moves: &mut [Ranked], side: Side, ply: u32, tuning: &Tuning) {
        let killer = self.killers[ply as usize % KILLERS];
        let earlier_killer = self.killers[ply.wrapping_sub(2) as usize % KILLERS];
        for ranked in moves {
            let point = ranked.point();
            let bonus = i32::from(self.bonuses[side as usize][point.index()])
                + i32::from(point == killer) * tuning.killer_bonus
                + i32::from(point == earlier_killer) * tuning.earlier_killer_bonus;
            *ranked = Ranked::new(point, ranked.logit() + bonus);
        }
    }

    /// Notes a move that cut off, and those that were tried in vain before it.
    #[inline(always)]
    pub fn reward(&mut self, best: Point, tried: &[Point], side: Side, node: &Node, tuning: &Tuning) {
        self.killers[node.ply as usize % KILLERS] = best;
        let rate = (tuning.history_rate * (node.depth + PLY) / PLY).min(256);
        let mut approach = |point: Point, target: i32| {
            let bonus = &mut self.bonuses[side as usize][point.index()];
            *bonus += ((target - i32::from(*bonus)) * rate / 256) as i16;
            debug_assert!((-tuning.history_malus..=tuning.history_bonus).contains(&i32::from(*bonus)));
        };
        for &point in tried {
            approach(point, -tuning.history_malus);
        }
        approach(best, tuning.history_bonus);
    }
}
