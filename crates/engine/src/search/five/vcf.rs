//! Victory by continuous fours (VCF): a win in which each of the defender's moves is forced.

use inarow_core::rules::Side;
use inarow_platform::{Cpu, Meter, OutOfBudget};

use crate::patterns::{FiveBoard, Point, PointSet, Tactics, Threat};

/// How many positions a thorough search remembers having failed in.
const FAILURES: usize = 1 << 14;

/// A forced win for the side to move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Win {
    pub first: Point,
    /// It takes at most so many.
    pub plies: u32,
}

/// A depth-first search of fours. It may miss a win, but never invents one.
pub(crate) struct Vcf {
    /// The keys of positions with no win. A quick search keeps none.
    failures: Vec<u64>,
    /// The fours that one call may play, and how many of them are left.
    effort: u32,
    left: u32,
    /// The most plies that the rest of a win may take.
    most_plies: u32,
}

impl Vcf {
    /// Tries only the fours that are in line with the last, and have a follow-up.
    pub fn quick(effort: u32) -> Self {
        Self { failures: Vec::new(), effort, left: 0, most_plies: u32::MAX }
    }

    /// Tries every four.
    pub fn thorough(effort: u32) -> Self {
        Self { failures: vec![0; FAILURES], ..Self::quick(effort) }
    }

    #[inline(always)]
    fn is_thorough(&self) -> bool {
        !self.failures.is_empty()
    }

    #[inline(always)]
    pub fn win(&mut self, cpu: impl Cpu, board: &mut FiveBoard, meter: &mut Meter) -> Result<Option<Win>, OutOfBudget> {
        if board.count(board.side(), Threat::Four) == 0 && !self.is_thorough() {
            return Ok(None);
        }
        self.left = self.effort;
        self.attack(cpu, board, Point::NOWHERE, meter)
    }

    /// The same, but a quick search then looks for shorter wins, as long as it finds any.
    pub fn short_win(
        &mut self,
        cpu: impl Cpu,
        board: &mut FiveBoard,
        meter: &mut Meter,
    ) -> Result<Option<Win>, OutOfBudget> {
        let Some(mut win) = self.win(cpu, board, meter)? else { return Ok(None) };
        while win.plies > 5
            && let Some(shorter) =
                (Self { most_plies: win.plies - 2, ..Self::quick(self.effort) }).win(cpu, board, meter)?
        {
            win = shorter;
        }
        Ok(Some(win))
    }

    fn attack(
        &mut self,
        cpu: impl Cpu,
        board: &mut FiveBoard,
        last_four: Point,
        meter: &mut Meter,
    ) -> Result<Option<Win>, OutOfBudget> {
        cpu.run(
            #[inline(always)]
            || {
                let side = board.side();
                let key = board.key();

                // 1. Tactics. If the defender's block has made a four, the attack goes on only if blocking that makes one too.
                let mut fours = *board.forcing(side);
                let is_forced = match board.tactics() {
                    Tactics::Win { first, plies } => return Ok(Some(Win { first, plies })),
                    Tactics::Lost | Tactics::Drawn => return Ok(None),
                    Tactics::Forced(block) => {
                        let makes_four = fours.contains(block);
                        fours = PointSet::EMPTY;
                        fours.set(block, makes_four);
                        true
                    }
                    Tactics::Threatened | Tactics::Quiet => false,
                };

                // 2. A known failure, or no plies left for a four, its block and a win in three.
                let slot = (key >> 32) as usize % FAILURES;
                if self.failures.get(slot) == Some(&key) || self.most_plies < 5 {
                    return Ok(None);
                }

                // White's four may win with no follow-up, if its block is forbidden.
                let may_trap = side == Side::O && board.count(Side::X, Threat::Suspect) > 0;
                for four in fours.points() {
                    if self.left == 0 {
                        return Ok(None);
                    }

                    // 3. Forward pruning, in a quick search.
                    let is_in_line = last_four == Point::NOWHERE || four.shares_window(last_four);
                    let is_promising = is_in_line && (may_trap || board.shape(four, side).has_follow_up());
                    if !(is_promising || is_forced || self.is_thorough()) || !board.is_legal(four) {
                        continue;
                    }

                    // 4. The four, its block, and the rest of the attack.
                    meter.tick()?;
                    self.left -= 1;
                    board.make(four);
                    let plies = match board.tactics() {
                        Tactics::Lost => Some(3),
                        Tactics::Forced(block) => {
                            board.make(block);
                            self.most_plies -= 2;
                            let rest = self.attack(cpu, board, if is_forced { Point::NOWHERE } else { four }, meter)?;
                            self.most_plies += 2;
                            board.undo();
                            rest.map(|win| win.plies + 2)
                        }
                        _ => None,
                    };
                    board.undo();
                    debug_assert_eq!(board.key(), key);
                    if let Some(plies) = plies {
                        return Ok(Some(Win { first: four, plies }));
                    }
                }

                // 5. A failure is certain only if the effort lasted.
                if self.is_thorough() && self.left > 0 {
                    self.failures[slot] = key;
                }
                Ok(None)
            },
        )
    }
}
