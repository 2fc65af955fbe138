//! Depth-first proof-number search, which finds long wins by working wherever a proof looks cheapest.
//!
//! A position that repeats on the path counts as a failure. That can hide a win but never invent one,
//! so only this search's wins are believed.

use inarow_core::rules::{Bits, Cell, Threats};
use inarow_platform::{Budget, Cpu, Meter, OutOfBudget};

use super::attack::{Attack, without_mirror_images};
use super::bounded::{Tactics, Tree};
use super::table::{Entry, ProofTable};
use crate::eval::Evaluate;
use crate::solve::knowledge::NEVER;

/// The work that a proof and a disproof are expected to take, at these two indices.
type Numbers = [u32; 2];
const PROOF: usize = 0;
const DISPROOF: usize = 1;

const INFINITE: u32 = u32::MAX;
/// Sums stop short of infinity, which only a proof or a failure may reach.
const LARGEST: u32 = INFINITE / 2;
const WON: Numbers = [0, INFINITE];
const FAILED: Numbers = [INFINITE, 0];
/// The longest path followed, which keeps the recursion within a small stack.
const LONGEST_PATH: usize = 120;

/// How the search of a position stands.
#[derive(Clone, Copy)]
pub(super) struct Standing {
    numbers: Numbers,
    /// The plies of the win, or [`NEVER`] until there is one.
    won_in: u32,
}

impl Standing {
    const FAILED: Self = Self::open(FAILED);

    const fn open(numbers: Numbers) -> Self {
        Self { numbers, won_in: NEVER }
    }

    fn won(plies: u32) -> Self {
        if plies < NEVER { Self { numbers: WON, won_in: plies } } else { Self::FAILED }
    }

    fn recalled(entry: &Entry) -> Option<Self> {
        match entry {
            Entry { won_in: ..NEVER, .. } => Some(Self::won(entry.won_in)),
            Entry { safe_for: NEVER, .. } => Some(Self::FAILED),
            Entry { numbers: [0, 0], .. } => None,
            _ => Some(Self::open(entry.numbers)),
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
        f64::from(self.numbers[DISPROOF]) / f64::from(self.numbers[PROOF])
    }
}

/// Searches until the win is proved, the attempt fails, or the budget runs out. The table keeps the progress.
pub(super) fn search<B: Threats, E: Evaluate<B>>(
    cpu: impl Cpu,
    attack: Attack<B, E>,
    board: &B,
    table: &ProofTable,
    budget: &Budget,
) -> Standing {
    let attacker = attack.attacker;
    let mut search = ProofNumbers { cpu, attack, table, meter: budget.meter(), path: Vec::new(), children: Vec::new() };
    search.expand(board, [INFINITE; 2]).unwrap_or_else(|OutOfBudget| {
        Standing::recalled(&table.slot(board, attacker).get()).unwrap_or(Standing::open([1; 2]))
    })
}

struct ProofNumbers<'a, B, E, C> {
    cpu: C,
    attack: Attack<'a, B, E>,
    table: &'a ProofTable,
    meter: Meter<'a>,
    /// The positions from the root to the current one, and all their children.
    path: Vec<B>,
    children: Vec<(Cell, Standing)>,
}

/// What a position's children come to.
struct Summary {
    numbers: Numbers,
    /// The index of the child that the mover likes best, and the mover's number for the next best.
    best: usize,
    second: u32,
}

impl<B: Threats, E: Evaluate<B>, C: Cpu> ProofNumbers<'_, B, E, C> {
    /// Works below a position until one of its numbers reaches its threshold.
    fn expand(&mut self, board: &B, thresholds: Numbers) -> Result<Standing, OutOfBudget> {
        self.cpu.run(
            #[inline(always)]
            || {
                // Step 1. Tactics, and repetition.
                let (moves, floor) = match self.attack.tactics(board, NEVER) {
                    Tactics::Won(plies) => return Ok(Standing::won(plies)),
                    Tactics::Failed => return Ok(Standing::FAILED),
                    Tactics::Open { moves, floor } => (without_mirror_images(board, moves), floor),
                };
                if self.path.len() == LONGEST_PATH || (B::CYCLIC && self.path.contains(board)) {
                    return Ok(Standing::FAILED);
                }

                // Step 2. The children's numbers, from the table or by a guess, until one gives the mover its way.
                let own = if self.attack.is_attacking(board) { PROOF } else { DISPROOF };
                let other = 1 - own;
                let before = self.meter.nodes();
                let first = self.children.len();
                for cell in moves.cells() {
                    self.meter.tick().inspect_err(|_| self.children.truncate(first))?;
                    let standing = self.first_standing(&board.play(cell));
                    self.children.push((cell, standing));
                    if standing.numbers[own] == 0 {
                        break;
                    }
                }

                // Step 3. The most promising child, again and again.
                self.path.push(*board);
                let mut finished = Ok(());
                let summary = loop {
                    let summary = self.summarise(first, own);
                    let Summary { numbers, best, second } = summary;
                    if finished.is_err()
                        || numbers[PROOF] >= thresholds[PROOF]
                        || numbers[DISPROOF] >= thresholds[DISPROOF]
                    {
                        break summary;
                    }
                    // Staying with a child until it is well behind the next saves most of the switching.
                    let (cell, child) = self.children[best];
                    let mut below = [0; 2];
                    below[own] = thresholds[own].min(second.saturating_mul(2).saturating_add(second / 2 + 1));
                    below[other] = (thresholds[other] - numbers[other]).saturating_add(child.numbers[other]);
                    debug_assert!(child.numbers[own] < below[own] && child.numbers[other] < below[other]);
                    match self.expand(&board.play(cell), below) {
                        Ok(standing) => self.children[best].1 = standing,
                        Err(OutOfBudget) => finished = Err(OutOfBudget),
                    }
                };
                self.path.pop();

                // Step 4. Transposition-table store, even when the budget has run out.
                let slot = self.table.slot(board, self.attack.attacker);
                let mut entry = slot.get();
                let (best_move, _) = self.children[summary.best];
                if summary.numbers == WON {
                    let needed = if own == PROOF {
                        &self.children[summary.best..=summary.best]
                    } else {
                        &self.children[first..]
                    };
                    let plies = needed.iter().map(|(_, child)| child.won_in + 1).fold(floor, u32::max);
                    if plies < entry.won_in {
                        entry.won_in = plies;
                        entry.best = best_move;
                    }
                } else if entry.won_in == NEVER {
                    entry.best = best_move;
                }
                // A win too long for the table to record counts as a failure.
                entry.numbers = if summary.numbers == WON { FAILED } else { summary.numbers };
                slot.put(entry.after_work(self.meter.nodes() - before));
                self.children.truncate(first);
                finished.map(|()| Standing::recalled(&entry).unwrap_or(Standing::FAILED))
            },
        )
    }

    /// The mover needs one child, so its `own` number is the least of theirs, and the other their sum.
    #[inline(always)]
    fn summarise(&self, first: usize, own: usize) -> Summary {
        let mut best = first;
        let mut least = INFINITE;
        let mut second = INFINITE;
        let mut sum = 0;
        for (index, (_, child)) in self.children.iter().enumerate().skip(first) {
            second = second.min(child.numbers[own].max(least));
            if child.numbers[own] < least {
                best = index;
                least = child.numbers[own];
            }
            sum = LARGEST.min(sum + child.numbers[1 - own].min(LARGEST));
        }
        let mut numbers = [0; 2];
        numbers[own] = least;
        numbers[1 - own] = if least == 0 { INFINITE } else { sum };
        Summary { numbers, best, second }
    }

    #[inline(always)]
    fn first_standing(&self, board: &B) -> Standing {
        // The slot comes first, so that its memory is on the way while the rest is worked out.
        let slot = self.table.slot(board, self.attack.attacker);
        let moves = match self.attack.tactics(board, NEVER) {
            Tactics::Won(plies) => return Standing::won(plies),
            Tactics::Failed => return Standing::FAILED,
            Tactics::Open { moves, .. } => moves.count(),
        };
        let points = self.attack.estimate(board);
        Standing::recalled(&slot.get()).unwrap_or_else(|| {
            let replies = if self.attack.is_attacking(board) { 1 } else { 1 + moves / 2 };
            Standing::open([replies * work_against(-points), work_against(points)])
        })
    }
}

/// A guess at the work of a proof, which doubles with every so many points against it.
#[inline(always)]
fn work_against(points: i32) -> u32 {
    const POINTS_TO_DOUBLE: u32 = 85;
    let points = (points + 5 * POINTS_TO_DOUBLE as i32).clamp(0, 12 * POINTS_TO_DOUBLE as i32) as u32;
    ((POINTS_TO_DOUBLE + points % POINTS_TO_DOUBLE) << (points / POINTS_TO_DOUBLE)) / 16
}
