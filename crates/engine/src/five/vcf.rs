//! Victory by continuous fours (VCF): a win in which each of the defender's moves is forced.

use inarow_core::rules::Side;
use inarow_platform::{Cpu, Meter, OutOfBudget};

use super::board::{FiveBoard, NOWHERE, Point, STRIDE};
use super::moves::Tactics;
use super::shape::{leads_on, threat};

/// How many positions a thorough search remembers having failed in.
const FAILURES: usize = 1 << 14;

/// A search of fours. It may miss a win, but never invents one.
pub(crate) struct Vcf {
    /// A quick search tries only the fours that follow up the last, and has none of these.
    failures: Vec<u64>,
    /// The positions that one call may visit.
    effort: u32,
    left: u32,
}

impl Vcf {
    pub fn quick(effort: u32) -> Self {
        Self { failures: Vec::new(), effort, left: 0 }
    }

    pub fn thorough(effort: u32) -> Self {
        Self { failures: vec![0; FAILURES], ..Self::quick(effort) }
    }

    /// The first move and the plies of a win for the side to move.
    #[inline(always)]
    pub fn win(
        &mut self,
        cpu: impl Cpu,
        board: &mut FiveBoard,
        meter: &mut Meter,
    ) -> Result<Option<(Point, u32)>, OutOfBudget> {
        if board.count(board.side, threat::FOUR) == 0 && self.failures.is_empty() {
            return Ok(None);
        }
        self.left = self.effort;
        self.attack(cpu, board, NOWHERE, meter)
    }

    fn attack(
        &mut self,
        cpu: impl Cpu,
        board: &mut FiveBoard,
        last_four: Point,
        meter: &mut Meter,
    ) -> Result<Option<(Point, u32)>, OutOfBudget> {
        cpu.run(
            #[inline(always)]
            || {
                let (side, key) = (board.side, board.key());
                let mut fours = *board.forcing(side);
                let forced = match board.tactics() {
                    Tactics::Win { first, plies } => return Ok(Some((first, plies))),
                    Tactics::Lost | Tactics::Drawn => return Ok(None),
                    Tactics::Forced(block) => {
                        let row = fours[block / STRIDE % STRIDE] & 1 << (block % STRIDE);
                        fours = [0; STRIDE];
                        fours[block / STRIDE % STRIDE] = row;
                        true
                    }
                    Tactics::Threatened | Tactics::Quiet => false,
                };
                let failure = (key >> 32) as usize % FAILURES;
                if self.failures.get(failure) == Some(&key) {
                    return Ok(None);
                }
                // White's four may win with no follow-up, if its block is forbidden.
                let may_trap = side == Side::O && board.count(Side::X, threat::SUSPECT) > 0;
                for four in board.points(&fours) {
                    let is_promising = follows(four, last_four) && (may_trap || leads_on(board.shape(four, side)));
                    if self.left == 0 {
                        return Ok(None);
                    } else if !(is_promising || forced || !self.failures.is_empty()) || !board.is_legal(four) {
                        continue;
                    }
                    meter.tick()?;
                    self.left -= 1;
                    board.make(four);
                    let plies = match board.tactics() {
                        Tactics::Lost => Some(3),
                        Tactics::Forced(block) => {
                            board.make(block);
                            let rest = self.attack(cpu, board, if forced { NOWHERE } else { four }, meter)?;
                            board.undo();
                            rest.map(|(_, plies)| plies + 2)
                        }
                        _ => None,
                    };
                    board.undo();
                    if let Some(plies) = plies {
                        return Ok(Some((four, plies)));
                    }
                }
                if let Some(slot) = self.failures.get_mut(failure).filter(|_| self.left > 0) {
                    *slot = key;
                }
                Ok(None)
            },
        )
    }
}

/// Whether a point shares a window with the last four, if there was one.
#[inline(always)]
fn follows(point: Point, last_four: Point) -> bool {
    let (rows, columns) =
        ((point / STRIDE).abs_diff(last_four / STRIDE), (point % STRIDE).abs_diff(last_four % STRIDE));
    last_four == NOWHERE || (rows.max(columns) <= 4 && (rows == 0 || columns == 0 || rows == columns))
}
