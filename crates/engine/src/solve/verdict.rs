//! A proven result, and how it is told to people.

use std::fmt;

use inarow_core::language::phrases;
use inarow_core::rules::{Game, Move, Outcome, Position, Side};

/// A proven result under best play. It prints as `x wins in 7`, `x wins` or `draw`.
///
/// ```
/// use inarow::{Game, Limits, Record, Settings, Solver};
///
/// let game = Record::parse(Game::CONNECT4, "4455")?;
/// let solution = Solver::new(&Settings::default()).solve(game.position(), &Limits::default())?;
/// assert_eq!(solution.verdict.unwrap().to_string(), "x wins in 3");
/// # Ok::<(), inarow::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// Who wins. Play that never ends is a draw.
    pub outcome: Outcome,
    /// The plies until the game ends, where known.
    pub plies: Option<u32>,
    /// Whether `plies` is exact. If not, the win may come sooner.
    pub shortest: bool,
}

impl Verdict {
    #[doc(hidden)]
    pub fn new(outcome: Outcome, plies: Option<u32>, shortest: bool) -> Self {
        Self { outcome, plies, shortest }
    }

    /// The verdict on a game that is over.
    #[doc(hidden)]
    pub fn finished(outcome: Outcome) -> Self {
        Self { outcome, plies: Some(0), shortest: true }
    }

    /// The same verdict seen from one ply earlier.
    #[doc(hidden)]
    pub fn before_move(self) -> Self {
        Self { plies: self.plies.map(|plies| plies + 1), ..self }
    }

    /// The best of a position's moves for `side`, the side to move, with the verdict that they give the position.
    ///
    /// One win settles who wins, but its length, a draw or a loss needs every move. Of equals, it takes the first.
    #[doc(hidden)]
    pub fn of_best_move(side: Side, moves: &[(Move, Option<Self>)]) -> Option<(Move, Self)> {
        let proven = moves.iter().rev().filter_map(|&(legal, verdict)| Some((legal, verdict?)));
        let (best, verdict) = proven.max_by_key(|(_, verdict)| verdict.merit(side))?;
        let is_win = verdict.outcome == Outcome::Win(side);
        if !is_win && moves.iter().any(|(_, other)| other.is_none()) {
            return None;
        }
        // Only an unknown move or another win could be quicker than a win. No other loss can outlast its own bound.
        let may_be_quicker =
            |other: Option<Self>| other.is_none_or(|other| other.outcome == verdict.outcome && !other.shortest);
        let is_beatable = is_win && moves.iter().any(|&(_, other)| may_be_quicker(other));
        Some((best, Self { shortest: verdict.shortest && !is_beatable, ..verdict }))
    }

    /// Higher for what is better for `side`: a quick win, a slow one, a draw, a slow loss, a quick one.
    fn merit(&self, side: Side) -> i64 {
        let Outcome::Win(winner) = self.outcome else { return 0 };
        let speed = 1 + i64::from(u32::MAX - self.plies.unwrap_or(u32::MAX));
        if winner == side { speed } else { -speed }
    }

    /// How long a win takes, as people count it.
    #[doc(hidden)]
    pub fn length(&self, game: Game) -> Option<Length> {
        let plies = self.plies.filter(|_| self.outcome != Outcome::Draw)?;
        let count = if game.has_double_turns() { plies } else { plies.div_ceil(2) };
        Some(Length { count, is_exact: self.shortest || count == 1 })
    }

    /// The verdict for people, with `name` for each side: `Red wins in 7 moves`.
    #[doc(hidden)]
    pub fn phrase(&self, game: Game, name: impl FnOnce(Side) -> String) -> VerdictPhrase {
        let Outcome::Win(winner) = self.outcome else { return VerdictPhrase::Draw };
        let side = name(winner);
        let Some(Length { count, is_exact }) = self.length(game) else { return VerdictPhrase::Wins { side } };
        match (!game.has_double_turns(), count, is_exact) {
            (_, 0, _) => VerdictPhrase::Wins { side },
            (true, 1, _) | (true, _, true) => VerdictPhrase::InMoves { side, count },
            (true, _, false) => VerdictPhrase::WithinMoves { side, count },
            (false, 1, _) | (false, _, true) => VerdictPhrase::InPlies { side, count },
            (false, _, false) => VerdictPhrase::WithinPlies { side, count },
        }
    }

    /// Pons's score for the side to move in a drop game, if the length is exact.
    #[doc(hidden)]
    pub fn score(&self, position: &Position) -> Option<i32> {
        if !position.game().has_scores() {
            return None;
        }
        let Outcome::Win(winner) = self.outcome else { return Some(0) };
        let (Some(plies), true) = (self.plies, self.shortest) else { return None };
        let size = (position.empty_cells() as i32 + 2 - plies as i32) / 2;
        Some(if winner == position.side_to_move() { size } else { -size })
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.outcome, self.plies) {
            (Outcome::Draw, _) => f.write_str("draw"),
            (Outcome::Win(side), None) => write!(f, "{side} wins"),
            (Outcome::Win(side), Some(plies)) if self.shortest => write!(f, "{side} wins in {plies}"),
            (Outcome::Win(side), Some(plies)) => write!(f, "{side} wins within {plies}"),
        }
    }
}

/// The winner's own moves where the sides alternate, and otherwise plies, since turns then vary in length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Length {
    /// How many.
    pub count: u32,
    /// If not, the win may come sooner.
    pub is_exact: bool,
}

phrases! {
    /// A verdict in words.
    pub enum VerdictPhrase {
        Draw,
        Wins { side: String },
        InMoves { side: String, count: u32 },
        WithinMoves { side: String, count: u32 },
        InPlies { side: String, count: u32 },
        WithinPlies { side: String, count: u32 },
    }
}
