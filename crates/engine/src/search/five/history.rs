//! What the search has learned that the network does not know. It lasts from depth to depth, and fades from move to move.

use super::{Node, PLY};
use crate::eval::five::{Ranked, Tuning};
use crate::patterns::{FiveBoard, POINTS, Point};

const KILLERS: usize = 256;
/// Corrections are kept in such fractions of a point.
const GRAIN: i32 = 256;
const LARGEST_CORRECTION: i32 = 200;
/// One search that finds a win must not teach more than this.
const LARGEST_ERROR: i32 = 300;
const DEEPEST_LESSON: i32 = 8 * PLY;
/// Each lesson takes this part off a correction.
const FORGETTING: i32 = 64;

#[derive(Clone)]
pub(crate) struct MoveHistory {
    /// For each side, what to add to each point's logit.
    bonuses: [[i16; POINTS]; 2],
    /// For each ply, the last move to cut off there.
    killers: [u16; KILLERS],
    /// For each side, the last reply to cut off after each move of the other's.
    replies: [[u16; POINTS]; 2],
    /// For each side to move, by how much searches have beaten the network's value: after each last move, and each move before.
    corrections: [[[i32; POINTS]; 2]; 2],
}

impl Default for MoveHistory {
    /// No move is on point 0, which is in the margin.
    fn default() -> Self {
        Self {
            bonuses: [[0; POINTS]; 2],
            killers: [0; KILLERS],
            replies: [[0; POINTS]; 2],
            corrections: [[[0; POINTS]; 2]; 2],
        }
    }
}

impl MoveHistory {
    /// Prepares for a search from another root.
    pub fn age(&mut self) {
        self.bonuses.as_flattened_mut().iter_mut().for_each(|bonus| *bonus /= 2);
        self.killers.fill(0);
        self.corrections.as_flattened_mut().as_flattened_mut().fill(0);
    }

    /// What to add to the network's value.
    #[inline(always)]
    pub(super) fn correction(&self, board: &FiveBoard) -> i32 {
        let [last, before] = &self.corrections[board.side() as usize];
        (last[board.last_move(0).index()] + before[board.last_move(1).index()]) / GRAIN
    }

    /// Notes by how much a search beat the corrected value. It is blamed on the last two moves, unless they led to the root.
    #[inline(always)]
    pub(super) fn correct(&mut self, board: &FiveBoard, node: &Node, error: i32, tuning: &Tuning) {
        let rate = tuning.correction_rate * (node.depth + PLY).min(DEEPEST_LESSON) / PLY;
        let lesson = error.clamp(-LARGEST_ERROR, LARGEST_ERROR) * rate / (1024 / GRAIN);
        for (back, corrections) in
            self.corrections[board.side() as usize].iter_mut().take(node.ply as usize).enumerate()
        {
            let correction = &mut corrections[board.last_move(back).index()];
            *correction += lesson - *correction / FORGETTING;
            *correction = (*correction).clamp(-LARGEST_CORRECTION * GRAIN, LARGEST_CORRECTION * GRAIN);
        }
    }

    /// Adds what has been learned to the logits of a node's moves.
    #[inline(always)]
    pub(super) fn adjust(&self, moves: &mut [Ranked], board: &FiveBoard, ply: u32, tuning: &Tuning) {
        let side = board.side() as usize;
        let killer = Point::from_index(self.killers[ply as usize % KILLERS].into());
        let reply = Point::from_index(self.replies[side][board.last_move(0).index()].into());
        for ranked in moves {
            let point = ranked.point();
            let bonus = i32::from(self.bonuses[side][point.index()])
                + i32::from(point == killer) * tuning.killer_bonus
                + i32::from(point == reply) * tuning.reply_bonus;
            *ranked = Ranked::new(point, ranked.logit() + bonus);
        }
    }

    /// Notes a move that cut off, and those that were tried in vain before it.
    #[inline(always)]
    pub(super) fn reward(&mut self, best: Point, tried: &[Point], board: &FiveBoard, node: &Node, tuning: &Tuning) {
        let side = board.side() as usize;
        self.killers[node.ply as usize % KILLERS] = best.index() as u16;
        self.replies[side][board.last_move(0).index()] = best.index() as u16;
        let rate = (tuning.history_rate * (node.depth + PLY) / PLY).min(256);
        let mut approach = |point: Point, target: i32| {
            let bonus = &mut self.bonuses[side][point.index()];
            *bonus += ((target - i32::from(*bonus)) * rate / 256) as i16;
            debug_assert!((-tuning.history_malus..=tuning.history_bonus).contains(&i32::from(*bonus)));
        };
        for &point in tried {
            approach(point, -tuning.history_malus);
        }
        approach(best, tuning.history_bonus);
    }
}
