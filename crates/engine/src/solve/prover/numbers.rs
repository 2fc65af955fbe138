//! Depth-first proof-number search, which finds long wins by working wherever a proof looks cheapest.
//!
//! A position that repeats on the path counts as a failure. That can hide a win but never invent one,
//! so in a game with cycles only this search's wins are believed.

use inarow_core::rules::{Bits, Cell, Threats};
use inarow_platform::{Cpu, OutOfBudget};

use super::attack::{Attack, Tactics, without_mirror_images};
use super::table::{Entry, NEVER};
use crate::search::Evaluate;

const ENDLESS: u32 = u32::MAX;
/// Sums stop short of `ENDLESS`, which only a proof or a failure may reach.
const LARGEST: u32 = ENDLESS / 2;
const WON: [u32; 2] = [0, ENDLESS];
const FAILED: [u32; 2] = [ENDLESS, 0];
/// The longest path followed, which keeps the recursion within a small stack.
const LONGEST_PATH: usize = 120;

/// How a search stands: the work that it expects a proof and a disproof to take, and any win's length.
#[derive(Clone, Copy)]
pub(super) struct Numbers {
    numbers: [u32; 2],
    won_in: u32,
}

impl Numbers {
    const FAILED: Self = Self { numbers: FAILED, won_in: NEVER };

    fn won(plies: u32) -> Self {
        if plies < NEVER { Self { numbers: WON, won_in: plies } } else { Self::FAILED }
    }

    fn recalled(known: &Entry) -> Option<Self> {
        match known {
            Entry { won_in: ..NEVER, .. } => Some(Self::won(known.won_in)),
            Entry { safe_for: NEVER, .. } => Some(Self::FAILED),
            _ => (known.numbers != [0; 2]).then_some(Self { numbers: known.numbers, won_in: NEVER }),
        }
    }

    pub fn win(&self) -> Option<u32> {
        (self.won_in < NEVER).then_some(self.won_in)
    }

    pub fn has_failed(&self) -> bool {
        self.numbers == FAILED
    }

    /// Larger the more likely a proof looks.
    pub fn odds(&self) -> f64 {
        f64::from(self.numbers[1]) / f64::from(self.numbers[0])
    }
}

/// The positions from the root to the current one, and all their children.
struct Path<B> {
    boards: Vec<B>,
    children: Vec<(Cell, Numbers)>,
}

impl<E, C: Cpu> Attack<'_, E, C> {
    /// Searches until the win is proved, the attempt fails, or the budget runs out. The table keeps the progress.
    pub fn proof_number_search<B: Threats>(&mut self, board: &B) -> Numbers
    where
        E: Evaluate<B>,
    {
        let result = self.expand(board, [ENDLESS; 2], &mut Path { boards: Vec::new(), children: Vec::new() });
        let recalled = || Numbers::recalled(&self.table.slot(board, self.attacker).get());
        result.ok().or_else(recalled).unwrap_or(Numbers { numbers: [1; 2], won_in: NEVER })
    }

    /// Works below a position until one of its numbers reaches its threshold.
    fn expand<B: Threats>(
        &mut self,
        board: &B,
        thresholds: [u32; 2],
        path: &mut Path<B>,
    ) -> Result<Numbers, OutOfBudget>
    where
        E: Evaluate<B>,
    {
        self.cpu.run(
            #[inline(always)]
            || {
                let (moves, floor) = match self.tactics(board, NEVER) {
                    Tactics::Won(plies) => return Ok(Numbers::won(plies)),
                    Tactics::Failed => return Ok(Numbers::FAILED),
                    Tactics::Open { moves, floor } => (without_mirror_images(board, moves), floor),
                };
                if path.boards.len() == LONGEST_PATH || (B::CYCLIC && path.boards.contains(board)) {
                    return Ok(Numbers::FAILED);
                }
                // The mover needs one child, so its own number is the least of theirs, and the other their sum.
                let own = usize::from(board.side() != self.attacker);
                let (before, first) = (self.meter.nodes(), path.children.len());
                for cell in moves.cells() {
                    self.meter.tick().inspect_err(|_| path.children.truncate(first))?;
                    let found = self.initial_numbers(&board.play(cell));
                    path.children.push((cell, found));
                    if found.numbers[own] == 0 {
                        break;
                    }
                }

                path.boards.push(*board);
                let mut outcome = Ok(());
                let (numbers, best) = loop {
                    let (mut best, mut least, mut second, mut sum, mut settled) = (first, ENDLESS, ENDLESS, 0, false);
                    for (index, (_, child)) in path.children.iter().enumerate().skip(first) {
                        second = second.min(child.numbers[own].max(least));
                        if child.numbers[own] < least {
                            (best, least) = (index, child.numbers[own]);
                        }
                        settled |= child.numbers[own] == 0;
                        sum = LARGEST.min(sum + child.numbers[1 - own].min(LARGEST));
                    }
                    let mut numbers = [0; 2];
                    (numbers[own], numbers[1 - own]) = (least, if settled { ENDLESS } else { sum });
                    if outcome.is_err() || numbers[0] >= thresholds[0] || numbers[1] >= thresholds[1] {
                        break (numbers, best);
                    }
                    // Staying with a child until it is well behind the next saves most of the switching.
                    let (cell, child) = path.children[best];
                    let mut below = [0; 2];
                    below[own] = thresholds[own].min(second.saturating_mul(2).saturating_add(second / 2 + 1));
                    below[1 - own] = (thresholds[1 - own] - sum).saturating_add(child.numbers[1 - own]);
                    match self.expand(&board.play(cell), below, path) {
                        Ok(found) => path.children[best].1 = found,
                        Err(stop) => outcome = Err(stop),
                    }
                };
                path.boards.pop();

                let slot = self.table.slot(board, self.attacker);
                let mut known = slot.get();
                if numbers == WON {
                    let children = &path.children[if own == 0 { best..best + 1 } else { first..path.children.len() }];
                    let plies = children.iter().map(|(_, child)| child.won_in + 1).fold(floor, u32::max);
                    if plies < known.won_in {
                        (known.won_in, known.best) = (plies, path.children[best].0);
                    }
                } else if known.won_in == NEVER {
                    known.best = path.children[best].0;
                }
                // A win too long for the table to record counts as a failure.
                known.numbers = if numbers == WON { FAILED } else { numbers };
                slot.put(known.after_work(self.meter.nodes() - before));
                path.children.truncate(first);
                outcome.map(|()| Numbers::recalled(&known).unwrap_or(Numbers::FAILED))
            },
        )
    }

    #[inline(always)]
    fn initial_numbers<B: Threats>(&self, board: &B) -> Numbers
    where
        E: Evaluate<B>,
    {
        let slot = self.table.slot(board, self.attacker);
        let moves = match self.tactics(board, NEVER) {
            Tactics::Won(plies) => return Numbers::won(plies),
            Tactics::Failed => return Numbers::FAILED,
            Tactics::Open { moves, .. } => moves.count(),
        };
        let value = self.estimate(board);
        Numbers::recalled(&slot.get()).unwrap_or_else(|| {
            let replies = if board.side() == self.attacker { 1 } else { 1 + moves / 2 };
            Numbers { numbers: [replies * doubling(-value), doubling(value)], won_in: NEVER }
        })
    }
}

/// A guess at the work of a proof, which doubles with every so many points against it.
#[inline(always)]
fn doubling(points: i32) -> u32 {
    const POINTS_TO_DOUBLE: u32 = 85;
    let points = (points + 5 * POINTS_TO_DOUBLE as i32).clamp(0, 12 * POINTS_TO_DOUBLE as i32) as u32;
    ((POINTS_TO_DOUBLE + points % POINTS_TO_DOUBLE) << (points / POINTS_TO_DOUBLE)) / 16
}
