//! Killer moves and the history heuristic: what this search has learned that the policy does not know.

use inarow_core::rules::Side;

use super::board::{NOWHERE, POINTS, Point};
use super::net::Ranked;
use super::search::PLY;
use super::tuning::Tuning;

const KILLERS: usize = 256;

pub(super) struct MoveHistory {
    /// For each side, what to add to each point's logit.
    bonuses: [[i16; POINTS]; 2],
    killers: [u16; KILLERS],
}

impl MoveHistory {
    pub fn new() -> Self {
        Self { bonuses: [[0; POINTS]; 2], killers: [NOWHERE as u16; KILLERS] }
    }

    #[inline(always)]
    pub fn adjust(&self, moves: &mut [Ranked], side: Side, ply: u32, tuning: &Tuning) {
        let [killer, earlier] = [ply, ply.wrapping_sub(2)].map(|ply| Point::from(self.killers[ply as usize % KILLERS]));
        for ranked in moves {
            let point = ranked.point();
            let bonus = i32::from(self.bonuses[side as usize][point])
                + i32::from(point == killer) * tuning.killer_bonus
                + i32::from(point == earlier) * tuning.earlier_killer_bonus;
            *ranked = Ranked::new(point, ranked.logit() + bonus);
        }
    }

    /// Notes a move that cut off, and those that were tried in vain before it.
    #[inline(always)]
    pub fn reward(&mut self, best: Point, tried: &[u16], side: Side, ply: u32, depth: i32, tuning: &Tuning) {
        self.killers[ply as usize % KILLERS] = best as u16;
        let rate = (tuning.history_rate * (depth + PLY) / PLY).min(256);
        let mut approach = |point: Point, target: i32| {
            let bonus = &mut self.bonuses[side as usize][point % POINTS];
            *bonus += ((target - i32::from(*bonus)) * rate / 256) as i16;
        };
        tried.iter().for_each(|&point| approach(point.into(), -tuning.history_malus));
        approach(best, tuning.history_bonus);
    }
}
