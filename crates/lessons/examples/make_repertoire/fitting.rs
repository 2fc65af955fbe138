//! The search for an order of the cells that wins a position against every defence.
//!
//! It plays its order until a defence holds, and has the solver find Red's first wrong move in that game. It then moves
//! cells in the order until none of the faults that it has met comes up, and plays again. A fault that keeps coming
//! back weighs more each time, as in the breakout method for constraints.

use std::collections::VecDeque;

use inarow_core::rules::Bits;
use inarow_platform::Random;

use crate::board::{Board, Cells, each};
use crate::defences::{Defences, Step};
use crate::oracle::Oracle;
use crate::order::Order;

const LEAST_TRY_WORK: u64 = 25_000_000;
const MOST_TRIES: u64 = 4;
const MOST_FAULTS: usize = 300;
/// A wrong choice that play no longer leads to counts 1, since one like it may well come up elsewhere.
const REACHED_COST: u32 = 4;
/// Only a fault that weighs more than this is also avoided by earlier moves, and by about so many at a time.
const STUBBORN_WEIGHT: u32 = 2;
const DETOURS: usize = 3;
/// What a board and a look at a fault cost.
const BOARD_WORK: u64 = 100;
const FAULT_WORK: u64 = 5;

/// A choice in which some cells give the win away.
struct Fault {
    choices: Cells,
    failing: Cells,
    /// The choices that lead to it.
    path: Vec<Step>,
    weight: u32,
}

impl Fault {
    #[inline(always)]
    fn is_made(&self, order: &Order) -> bool {
        order.pick(self.choices) & self.failing != 0
    }

    #[inline(always)]
    fn is_reached(&self, order: &Order) -> bool {
        self.path.iter().all(|step| order.picks(step.chosen, step.choices))
    }
}

pub struct Fitter {
    pub oracle: Oracle,
    pub defences: Defences,
    faults: VecDeque<Fault>,
    random: Random,
    work: u64,
}

impl Fitter {
    pub fn new(oracle: Oracle) -> Self {
        Self { oracle, defences: Defences::new(), faults: VecDeque::new(), random: Random::new(0), work: 0 }
    }

    /// An order that wins for Red, who is to move, if so much work finds one. A unit takes about a nanosecond.
    ///
    /// The work is shared among some of the orders to start from.
    pub fn fit(&mut self, board: Board, starts: &[Order], work: u64) -> Option<Order> {
        self.random = Random::new(board.key() ^ work);
        self.oracle.forget_moves();
        let tries = (work / LEAST_TRY_WORK).clamp(1, MOST_TRIES);
        let first = self.random.below(starts.len());
        let mut starts = starts.iter().cycle().skip(first).take(tries as usize);
        starts.find_map(|&start| self.fit_from(board, start, work / tries))
    }

    fn fit_from(&mut self, board: Board, mut order: Order, work: u64) -> Option<Order> {
        self.faults.clear();
        let end = self.work + self.oracle.work + work;
        while self.work + self.oracle.work < end {
            if let Some(fault) = self.some_fault_of(&order) {
                self.faults[fault].weight += 1;
                let repairs = self.repairs(&order, fault);
                order = self.best_of(&repairs).unwrap_or(order);
                continue;
            }
            let wins = self.defences.all_lose(board, |choices| order.pick(choices));
            self.work += BOARD_WORK * self.defences.boards;
            if wins {
                return Some(order);
            }
            let fault = self.first_fault()?;
            self.faults.truncate(MOST_FAULTS - 1);
            self.faults.push_front(fault);
        }
        None
    }

    fn some_fault_of(&mut self, order: &Order) -> Option<usize> {
        self.work += FAULT_WORK * self.faults.len() as u64;
        let comes_up = |&fault: &usize| self.faults[fault].is_made(order) && self.faults[fault].is_reached(order);
        let found: Vec<usize> = (0..self.faults.len()).filter(comes_up).collect();
        (!found.is_empty()).then(|| found[self.random.below(found.len())])
    }

    /// Where Red went wrong in the game that it did not win. None if it had no win to lose.
    fn first_fault(&mut self) -> Option<Fault> {
        let line = &self.defences.line;
        let is_wrong = |step: &Step| step.choices.several() && self.oracle.fails(step.board.with_red(step.chosen));
        let latest = line.iter().position(is_wrong).or(line.len().checked_sub(1))?;
        for (at, step) in line[..=latest].iter().enumerate().rev() {
            self.oracle.note_failure(step.board.with_red(step.chosen));
            let failing = each(step.choices).filter(|&cell| self.oracle.fails(step.board.with_red(cell))).sum();
            if failing != step.choices {
                let path = line[..at].iter().copied().filter(|step| step.choices.several()).collect();
                return Some(Fault { choices: step.choices, failing, path, weight: 1 });
            }
        }
        None
    }

    /// Orders near this one that are free of a fault.
    fn repairs(&mut self, order: &Order, fault: usize) -> Vec<Order> {
        let fault = &self.faults[fault];
        let mut repairs = Vec::new();
        let mut prefer = |better: Cells, choices: Cells| {
            repairs.extend(each(better).map(|cell| order.promoting(cell, choices)));
            repairs.extend((better != 0).then(|| order.demoting_rivals(order.pick(better), choices)));
        };
        prefer(fault.choices & !fault.failing, fault.choices);
        for step in &fault.path {
            if fault.weight > STUBBORN_WEIGHT && self.random.below(fault.path.len()) < DETOURS {
                let others = each(step.choices ^ step.chosen);
                prefer(others.filter(|&cell| !self.oracle.fails(step.board.with_red(cell))).sum(), step.choices);
            }
        }
        repairs
    }

    /// One of the orders whose faults weigh least.
    fn best_of(&mut self, orders: &[Order]) -> Option<Order> {
        let mut least = u32::MAX;
        let mut best = Vec::new();
        for order in orders {
            let Some(cost) = self.cost(order, least) else { continue };
            if cost < least {
                least = cost;
                best.clear();
            }
            best.push(order);
        }
        (!best.is_empty()).then(|| *best[self.random.below(best.len())])
    }

    fn cost(&mut self, order: &Order, most: u32) -> Option<u32> {
        let mut cost = 0;
        for fault in &self.faults {
            self.work += FAULT_WORK;
            if fault.is_made(order) {
                cost += if fault.is_reached(order) { REACHED_COST * fault.weight } else { 1 };
                if cost > most {
                    return None;
                }
            }
        }
        Some(cost)
    }
}
