//! Threats in Trinity.
//!
//! A turn touches only the cells of its own phase, so a window whose gaps all lie in the next phase
//! cannot be blocked. Only a bomb, a faster win, or a pass that shifts the phases can answer it.

use super::{Outlook, Threats};
use crate::rules::fives::{fives, holding_one_and_three, is_one_short};
use crate::rules::trinity::{BOMBS, GRID, MYSTIC, PHASES, SABOTAGE, blasts};
use crate::rules::{Bits, Board, Cell, Outcome, Side, TrinityBoard};

/// The direction whose cells all share one phase.
const ANTIDIAGONAL: u32 = 9;
/// For each direction, the window that starts at cell 0.
const WINDOWS: [u128; 4] = [window(1), window(10), window(11), window(ANTIDIAGONAL)];

const fn window(step: u32) -> u128 {
    ((1 << (5 * step)) - 1) / ((1 << step) - 1)
}

/// For each direction, the windows that `stones` could finish with two placements among `fillable`.
#[inline(always)]
fn finishing_windows(stones: u128, fillable: u128) -> [u128; 4] {
    let usable = stones | (fillable & !SABOTAGE);
    // A bomb would empty the rest of its own row or column. In these three directions a phase has at most two cells.
    let straight = usable & !(fillable & BOMBS);
    let [_, two_short] = holding_one_and_three(stones, ANTIDIAGONAL);
    [fives(straight, 1), fives(straight, 10), fives(usable, 11), fives(usable, ANTIDIAGONAL) & two_short]
}

#[inline(always)]
fn any(windows: [u128; 4]) -> bool {
    windows[0] | windows[1] | windows[2] | windows[3] != 0
}

/// How many placements the best of the finishing windows takes, at most.
#[inline(always)]
fn placements_needed(stones: u128, fillable: u128) -> u32 {
    if is_one_short(stones, fillable & !(BOMBS | SABOTAGE)) { 1 } else { 2 }
}

impl TrinityBoard {
    /// The cells that this turn could reach, the first placement opening a way for the second.
    #[inline(always)]
    fn in_reach(&self, placements: u128) -> u128 {
        let second =
            if self.placements_left() == 2 { (placements << ANTIDIAGONAL) | (placements >> ANTIDIAGONAL) } else { 0 };
        (placements | second) & self.empty()
    }

    /// The first move and the plies of the quickest five in this turn.
    #[inline(always)]
    fn five_this_turn(&self, placements: u128) -> Option<(Cell, u32)> {
        let bombs = if self.placements_left() == 2 { placements & BOMBS } else { 0 };
        let own = self.stones(self.side());
        let fillable = (self.empty() | blasts(bombs)) & PHASES[self.phase()];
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

    /// The cells of this side's next turn.
    #[inline(always)]
    fn phase_after_next(&self) -> u128 {
        PHASES[(self.phase() + 2) % 3]
    }

    /// The cells of the opponent's next turn.
    #[inline(always)]
    fn next_phase(&self) -> u128 {
        PHASES[(self.phase() + 1) % 3]
    }

    /// The placements that the opponent needs for a five that none of `bombs` can spoil, if it has one.
    #[inline(always)]
    fn bombproof_threat(&self, bombs: u128) -> Option<u32> {
        let other = self.stones(!self.side());
        let blasts = blasts(bombs);
        let safe = other & !blasts;
        let fillable = (self.empty() | (other & blasts)) & self.next_phase();
        // A blast must leave a second placement, since a pass would shift the phases.
        let spare = GRID.around(self.occupied() & !blasts) & self.empty() & PHASES[self.phase()] & !BOMBS;
        (spare != 0 && any(finishing_windows(safe, fillable))).then(|| placements_needed(safe, fillable))
    }

    /// Fills as many of `gaps` as this turn can, and sees whether that leaves the opponent helpless.
    #[inline(always)]
    fn try_building(&self, gaps: u128) -> Option<(Cell, u32)> {
        let mut board = *self;
        let mut first = None;
        let mut spent = 0;
        while board.side() == self.side() {
            let plain = board.placements() & !(BOMBS | SABOTAGE);
            let wanted = gaps & board.empty();
            // With no gap in reach, a stone beside one opens the way.
            let cell = [wanted, GRID.around(wanted), GRID.cells]
                .into_iter()
                .find_map(|cells| (cells & plain).cells().next())?;
            board = board.play(cell);
            first = first.or(Some(cell));
            spent += 1;
        }
        if gaps & board.empty() != 0 || board.outcome().is_some() {
            return None;
        }
        match board.outlook() {
            Outlook::Threatened { defences: 0, plies } => Some((first?, spent + plies)),
            _ => None,
        }
    }
}

impl Threats for TrinityBoard {
    #[inline(always)]
    fn outlook(&self) -> Outlook<u128> {
        let placements = self.placements();
        if let Some((first, plies)) = self.five_this_turn(placements) {
            return Outlook::Win { first, plies };
        }
        let other = self.stones(!self.side());
        let fillable = self.empty() & self.next_phase();
        if !any(finishing_windows(other, fillable)) || !self.has_a_whole_turn(placements) {
            return Outlook::Quiet;
        }
        let specials = self.in_reach(placements);
        let bombs = specials & BOMBS;
        let turn = self.placements_left() + (specials & MYSTIC).count();
        match bombs {
            1.. if let Some(needed) = self.bombproof_threat(bombs) => {
                Outlook::Threatened { defences: 0, plies: turn + needed }
            }
            // Any placement may come before the bomb.
            1.. if self.placements_left() == 2 => Outlook::Quiet,
            _ => Outlook::Threatened { defences: bombs, plies: turn + placements_needed(other, fillable) },
        }
    }

    /// Tries each window that has no gap in the opponent's phase.
    #[inline(always)]
    fn win_next_turn(&self) -> Option<(Cell, u32)> {
        let own = self.stones(self.side());
        let placements = self.placements();
        let later = self.empty() & self.phase_after_next();
        // What the opponent could bomb away is no use, unless it can be put back.
        let exposed =
            blasts(GRID.around(self.occupied()) & self.empty() & self.next_phase()) & !self.phase_after_next();
        let own = own & !exposed;
        let now = self.in_reach(placements) & !(BOMBS | SABOTAGE | exposed);
        let [across, down, diagonal, _] = finishing_windows(own | now, later);
        let [.., antidiagonal] = finishing_windows(own, later);
        let mut candidates = [across, down, diagonal, antidiagonal];
        while let Some(direction) = candidates.iter().position(|&starts| starts != 0) {
            let start = candidates[direction].first();
            candidates[direction] = candidates[direction].without_first();
            let gaps = (WINDOWS[direction] << start) & now;
            if (self.placements_left() == 2 || !(gaps & !MYSTIC).several())
                && let found @ Some(_) = self.try_building(gaps)
            {
                return found;
            }
        }
        None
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
        let has_last_phase = self.empty() & self.phase_after_next() != 0;
        plies <= self.placements_left()
            || (self.in_reach(placements) & BOMBS == 0 && is_plain(replies, 2) && has_last_phase)
    }
}
