//! Threats in Trinity.
//!
//! A turn touches only the cells of its own phase, so a window whose gaps all lie in the next phase
//! cannot be blocked. Only a bomb, a faster win, or a pass that shifts the phases can answer it.

use super::{Outlook, Threats};
use crate::rules::trinity::{BOMBS, GRID, MYSTIC, PHASES, SABOTAGE, blast};
use crate::rules::{Bits, Board, Cell, Grid, Outcome, Side, TrinityBoard};

/// The direction whose cells all share one phase.
const ANTIDIAGONAL: u32 = 9;

/// For each direction, the windows that `stones` could finish with two placements among `fillable`.
#[inline(always)]
fn finishing_windows(stones: u128, fillable: u128) -> [u128; 4] {
    let usable = stones | (fillable & !SABOTAGE);
    // A bomb would empty the rest of its own row or column. In these three directions a phase has at most two cells.
    let [across, down, diagonal] = [
        Grid::runs(usable & !(fillable & BOMBS), 1, 5),
        Grid::runs(usable & !(fillable & BOMBS), 10, 5),
        Grid::runs(usable, 11, 5),
    ];
    let [_, _, antidiagonal] = GRID.windows_missing(stones, usable, ANTIDIAGONAL);
    [across, down, diagonal, antidiagonal]
}

#[inline(always)]
fn any(windows: [u128; 4]) -> bool {
    windows[0] | windows[1] | windows[2] | windows[3] != 0
}

impl TrinityBoard {
    /// The bombs and mystic cells that this turn could reach, the first placement opening a way for the second.
    #[inline(always)]
    fn specials_in_reach(&self, placements: u128) -> u128 {
        let second =
            if self.placements_left() == 2 { (placements << ANTIDIAGONAL) | (placements >> ANTIDIAGONAL) } else { 0 };
        (placements | second) & self.empty() & (BOMBS | MYSTIC)
    }

    /// The first move and the plies of the quickest five in this turn.
    #[inline(always)]
    fn five_this_turn(&self, placements: u128) -> Option<(Cell, u32)> {
        let bombs = if self.placements_left() == 2 { placements & BOMBS } else { 0 };
        let mut fillable = self.empty();
        for bomb in bombs.cells() {
            fillable |= blast(bomb);
        }
        let own = self.stones(self.side());
        fillable &= PHASES[self.phase()];
        // A mystic cell costs no placement, so it is as good as filled.
        let windows = finishing_windows(own | (fillable & MYSTIC), fillable & !own);
        if any(windows) { self.try_windows(windows, bombs) } else { None }
    }

    /// Plays the candidates out, so that adjacency and the order of placements are the rules' own.
    #[inline(never)]
    fn try_windows(&self, windows: [u128; 4], bombs: u128) -> Option<(Cell, u32)> {
        let cells = windows
            .into_iter()
            .zip(GRID.steps())
            .fold(bombs, |cells, (starts, step)| cells | GRID.spread(starts, step));
        (1..=3).find_map(|plies| Some((self.five_within(cells, plies)?, plies)))
    }

    fn five_within(&self, cells: u128, plies: u32) -> Option<Cell> {
        (self.placements() & cells).cells().find(|&cell| {
            let next = self.play(cell);
            match next.outcome() {
                Some(outcome) => outcome == Outcome::Win(self.side()),
                None => plies > 1 && next.side() == self.side() && next.five_within(cells, plies - 1).is_some(),
            }
        })
    }

    /// Whether this turn is sure to end with its placements used and the board not full.
    #[inline(always)]
    fn has_a_whole_turn(&self, placements: u128) -> bool {
        (placements & !MYSTIC).count() >= self.placements_left() && self.empty() & !PHASES[self.phase()] != 0
    }

    fn next_phase(&self) -> u128 {
        PHASES[(self.phase() + 1) % 3]
    }
}

impl Threats for TrinityBoard {
    #[inline(always)]
    fn outlook(&self) -> Outlook<u128> {
        let placements = self.placements();
        if let Some((first, plies)) = self.five_this_turn(placements) {
            return Outlook::Win { first, plies };
        }
        let (other, fillable) = (self.stones(!self.side()), self.empty() & self.next_phase());
        if !any(finishing_windows(other, fillable)) || !self.has_a_whole_turn(placements) {
            return Outlook::Quiet;
        }
        let specials = self.specials_in_reach(placements);
        if specials & BOMBS != 0 && self.placements_left() == 2 {
            // Any placement may come before the bomb.
            return Outlook::Quiet;
        }
        let gaps = if GRID.completions(other) & fillable & !(BOMBS | SABOTAGE) == 0 { 2 } else { 1 };
        Outlook::Threatened {
            defences: specials & BOMBS,
            plies: self.placements_left() + (specials & MYSTIC).count() + gaps,
        }
    }

    #[inline(always)]
    fn cannot_win_within(&self, attacker: Side, plies: u32) -> bool {
        let placements = self.placements();
        if plies > self.placements_left() + 2 || !self.has_a_whole_turn(placements) {
            return false;
        }
        let is_plain = |cells: u128, needed: u32| (cells & !(BOMBS | SABOTAGE | MYSTIC)).count() >= needed;
        if attacker != self.side() {
            return plies <= self.placements_left() && is_plain(placements, self.placements_left());
        }
        // The attacker has no five in this turn, and the defender can spend the next on harmless cells.
        let replies = GRID.around(self.occupied()) & self.empty() & self.next_phase();
        let has_last_phase = self.empty() & PHASES[(self.phase() + 2) % 3] != 0;
        plies <= self.placements_left()
            || (self.specials_in_reach(placements) & BOMBS == 0 && is_plain(replies, 2) && has_last_phase)
    }
}
