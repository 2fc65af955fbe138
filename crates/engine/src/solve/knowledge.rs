//! All that has been proved of one position, by whichever method. It only ever grows.

use std::ops::RangeInclusive;

use inarow_core::rules::{Cell, Outcome, Position, Side, Threats, with_board};

use super::{Goal, Query, Verdict};

/// More plies than any search looks: "never", as a bound.
pub(super) const NEVER: u32 = 0x3ff;

/// A forced win, which takes at most so many plies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Win {
    pub winner: Side,
    pub plies: u32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Knowledge {
    mover: Side,
    empty_cells: u32,
    /// The plies until the game ends if it is drawn, where the rules fix that.
    plies_to_draw: Option<u32>,
    /// For each side, the plies within which it cannot force a win.
    safe_for: [u32; 2],
    win: Option<Win>,
    /// A move that keeps the outcome.
    best: Option<Cell>,
    /// Whether that move was chosen for the length as it is now known, too.
    is_best_current: bool,
}

impl Knowledge {
    /// Nothing, of an unfinished position.
    pub fn new(position: &Position) -> Self {
        Self {
            mover: position.side_to_move(),
            empty_cells: position.empty_cells() as u32,
            plies_to_draw: with_board!(position, board => board.plies_to_draw()),
            safe_for: [0; 2],
            win: None,
            best: None,
            is_best_current: false,
        }
    }

    pub fn win(&self) -> Option<Win> {
        self.win
    }

    pub fn safe_for(&self, side: Side) -> u32 {
        self.safe_for[side as usize]
    }

    pub fn best(&self) -> Option<Cell> {
        self.best
    }

    pub fn outcome(&self) -> Option<Outcome> {
        match self.win {
            Some(win) => Some(Outcome::Win(win.winner)),
            None => (self.safe_for == [NEVER; 2]).then_some(Outcome::Draw),
        }
    }

    /// Whether nothing is left to learn but perhaps a move.
    pub fn is_exact(&self) -> bool {
        match self.win {
            Some(win) => self.safe_for(win.winner) + 1 == win.plies,
            None => self.outcome().is_some(),
        }
    }

    /// Whether there is a result, but no move yet that suits all that is known of it.
    pub fn lacks_move(&self) -> bool {
        self.outcome().is_some() && !self.is_best_current
    }

    pub fn prove_win(&mut self, winner: Side, plies: u32) {
        debug_assert!(self.safe_for(winner) < plies, "two methods disagree: {winner} wins in {plies}, but {self:?}");
        if self.win.is_none_or(|known| plies < known.plies) {
            self.win = Some(Win { winner, plies });
            self.safe_for[!winner as usize] = NEVER;
            self.is_best_current = false;
        }
    }

    /// Notes that `side` cannot force a win within `plies`.
    pub fn rule_out(&mut self, side: Side, plies: u32) {
        debug_assert!(
            self.win.is_none_or(|win| win.winner != side || plies < win.plies),
            "two methods disagree: {side} needs over {plies}, but {self:?}"
        );
        if plies > self.safe_for(side) {
            self.safe_for[side as usize] = plies;
            // Only now can the longest defence be told from the others.
            if side != self.mover && self.is_exact() {
                self.doubt_move();
            }
        }
    }

    /// Takes a move that wins within the known plies, keeps the draw, or is the longest defence as far as is known.
    pub fn set_move(&mut self, cell: Cell) {
        debug_assert!(self.outcome().is_some());
        self.best = Some(cell);
        self.is_best_current = true;
    }

    /// Keeps the move, as one that keeps the outcome, but asks for a better.
    pub fn doubt_move(&mut self) {
        self.is_best_current = false;
    }

    /// Learns what follows from the knowledge of the position before, whose best move led here.
    pub fn inherit(&mut self, parent: &Self) {
        match parent.win {
            Some(Win { winner, plies }) => {
                let was_winners_move = winner == parent.mover;
                if parent.is_best_current || !was_winners_move {
                    self.prove_win(winner, plies - 1);
                }
                if was_winners_move || (parent.is_best_current && parent.is_exact()) {
                    self.rule_out(winner, parent.safe_for(winner).saturating_sub(1));
                }
            }
            None => Side::BOTH.into_iter().for_each(|side| self.rule_out(side, NEVER)),
        }
    }

    /// Whether the query needs no more search, but perhaps for a move.
    pub fn answers(&self, query: Query) -> bool {
        let is_beyond_depth = query.depth.is_some_and(|depth| self.safe_for.iter().all(|&plies| plies >= depth));
        let is_refuted = query.attacker.is_some_and(|side| self.safe_for(side) >= query.depth.unwrap_or(NEVER));
        is_beyond_depth || is_refuted || (self.is_admitted(query) && (query.goal == Goal::Weak || self.is_exact()))
    }

    /// Whether there is a result, and it comes within the query's depth.
    pub fn is_admitted(&self, query: Query) -> bool {
        match query.depth {
            Some(depth) => self.win.is_some_and(|win| win.plies <= depth),
            None => self.outcome().is_some(),
        }
    }

    pub fn verdict(&self) -> Option<Verdict> {
        let plies = self.win.map_or(self.plies_to_draw, |win| Some(win.plies));
        Some(Verdict { outcome: self.outcome()?, plies, shortest: self.is_exact() })
    }
}

/// The same facts as scores, in a drop game. There the mover wins on odd plies, and the opponent on even ones.
impl Knowledge {
    /// The mover's scores that are still possible.
    pub fn scores(&self) -> RangeInclusive<i32> {
        -self.best_case(!self.mover)..=self.best_case(self.mover)
    }

    /// Learns that the mover's score lies among these.
    pub fn narrow_scores(&mut self, scores: RangeInclusive<i32>) {
        self.limit_score(self.mover, *scores.end());
        self.limit_score(!self.mover, -scores.start());
    }

    /// The highest score that `side` may yet have.
    fn best_case(&self, side: Side) -> i32 {
        match self.win {
            Some(win) if win.winner != side => -self.score_of_win(win.plies),
            _ => {
                let plies = self.safe_for(side) + 1;
                let is_others_ply = (plies % 2 == 1) != (side == self.mover);
                self.score_of_win(plies + u32::from(is_others_ply)).max(0)
            }
        }
    }

    /// Learns that `side` scores at most so much.
    fn limit_score(&mut self, side: Side, most: i32) {
        match most {
            ..0 => self.prove_win(!side, self.plies_of_win(!side, -most)),
            0 => self.rule_out(side, NEVER),
            1.. => self.rule_out(side, self.plies_of_win(side, most) - 1),
        }
    }

    fn score_of_win(&self, plies: u32) -> i32 {
        (self.empty_cells as i32 + 2 - plies as i32) / 2
    }

    fn plies_of_win(&self, winner: Side, score: i32) -> u32 {
        let latest = self.empty_cells + 2 - 2 * score as u32;
        if winner == self.mover { (latest - 1) | 1 } else { latest & !1 }
    }
}

#[test]
fn scores_and_plies_say_the_same() {
    for moves in ["startpos", "4", "4453"] {
        let record = inarow_core::rules::Record::parse(inarow_core::rules::Game::CONNECT4, moves).unwrap();
        let nothing = Knowledge::new(record.position());
        for lowest in nothing.scores() {
            for highest in lowest..=*nothing.scores().end() {
                let mut known = nothing;
                known.narrow_scores(lowest..=highest);
                assert_eq!(known.scores(), lowest..=highest, "{moves}");
                let score = known.verdict().and_then(|verdict| verdict.score(record.position()));
                assert_eq!(score, (lowest == highest).then_some(lowest), "{moves}");
            }
        }
    }
}
