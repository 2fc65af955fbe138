//! The mistakes of a reviewed game, each with its reason, and the few that matter most.

use std::cmp::Reverse;

use inarow_core::error::Result;
use inarow_core::rules::{Move, Outcome, Position, Record, Side};
use inarow_platform::{Budget, Limits};
use serde::{Deserialize, Serialize};

use super::{Idea, Motif};
use crate::player::{Analyzer, Choice, Ease, Review, Value, WHOLE, can_survive, solver_nodes, worth};
use crate::solve::WinWithin;

/// A longer win that is put off is no fault.
const SHORT_WIN: u32 = 7;
/// A fall in expectation that an estimate must show, in thousandths.
const LARGE_FALL: u32 = 250;
/// To go from a proven win to less than this is a mistake, however small the fall.
const STILL_WINNING: u32 = 900;
/// An estimate's point is taken to show after so many plies.
const QUIET_PLIES: u32 = 10;
const MOST_LEADING: usize = 3;

/// The first that applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum MistakeKind {
    /// There was a forced win within seven plies, and the move did not shorten it.
    MissedWin,
    /// It let the opponent win in its next turn, when some move would have stopped that.
    MissedBlock,
    /// It made the proven result worse.
    Result,
    /// It lost much by the engine's estimate, or lost soon where no loss was proven before it.
    Estimate,
}

/// A move that should not have been played.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mistake {
    /// The number of plies before it.
    pub ply: usize,
    /// What sort it is.
    pub kind: MistakeKind,
    /// The move to play instead.
    pub better: String,
    /// The mover's expectation before and after it, in thousandths.
    pub expectations: [u32; 2],
    /// The share of the panel that would have avoided it.
    pub ease: u32,
    /// Whether the idea is the mover's own, from before the move. Otherwise it is the opponent's, from after it.
    pub is_own_idea: bool,
    /// The win that was missed or allowed.
    pub idea: Option<Idea>,
}

impl Mistake {
    fn fall(&self) -> u32 {
        self.expectations[0].saturating_sub(self.expectations[1])
    }
}

/// A move of a reviewed game, with what the review made of it.
struct Reviewed<'a> {
    ply: usize,
    position: &'a Position,
    played: Move,
    next: &'a Position,
    best: Move,
    /// The values of the two positions.
    before: Value,
    after: Value,
}

impl Reviewed<'_> {
    fn side(&self) -> Side {
        self.position.side_to_move()
    }

    fn had_win(&self) -> bool {
        self.before.winner() == Some(self.side())
    }

    fn is_lost(&self) -> bool {
        self.after.winner() == Some(!self.side())
    }

    fn expectations(&self) -> [u32; 2] {
        [self.before.expectation_for(self.position, self.side()), self.after.expectation_for(self.next, self.side())]
    }
}

/// What was wrong with a move.
struct Fault {
    kind: MistakeKind,
    better: Move,
    /// After how many plies the point of the better move shows.
    plies: u32,
}

impl Analyzer {
    /// The mistakes of a game that has been reviewed, in order. Each position may take `limits` again.
    #[doc(hidden)]
    pub fn mistakes(&mut self, record: &Record, review: &Review, limits: &Limits) -> Result<Vec<Mistake>> {
        let mut mistakes = Vec::new();
        for (ply, &played) in record.moves().iter().enumerate() {
            let (Some(before), Some(after), Some(best)) =
                (review.values[ply], review.values[ply + 1], review.best[ply])
            else {
                continue;
            };
            let position = &record.positions()[ply];
            let reviewed = Reviewed { ply, position, played, next: &record.positions()[ply + 1], best, before, after };
            let whole = Budget::new(limits);
            let budget = whole.slice(solver_nodes(position, limits));
            if let Some(fault) = self.fault(&reviewed, &budget)? {
                mistakes.push(self.explain(&reviewed, fault, &budget)?);
            }
        }
        Ok(mistakes)
    }

    /// Why a hint is good: the win that it begins, if one was proved.
    #[doc(hidden)]
    pub fn idea_of(&mut self, position: &Position, hint: &Choice, limits: &Limits) -> Result<Option<Idea>> {
        match hint.value.and_then(Value::winner) == Some(position.side_to_move()) {
            true => self.idea(position, Some(hint.best), &Budget::new(limits)),
            false => Ok(None),
        }
    }

    /// The first kind of mistake that a move is, if it is one.
    fn fault(&mut self, reviewed: &Reviewed, budget: &Budget) -> Result<Option<Fault>> {
        let &Reviewed { position, played, next, best, before, after, .. } = reviewed;
        let side = reviewed.side();
        if let Some(missed) = self.missed_win(reviewed, budget)? {
            return Ok(Some(missed));
        }
        let plies = after.verdict().and_then(|verdict| verdict.plies).map_or(QUIET_PLIES, |plies| plies + 1);
        if !can_survive(next, side) && can_survive(position, side) {
            let mut likeliest_first = [(best, position.after(best)?)].into_iter().chain(position.children());
            let better = likeliest_first.find(|(_, child)| can_survive(child, side)).map_or(best, |(block, _)| block);
            return Ok(Some(Fault { kind: MistakeKind::MissedBlock, better, plies }));
        }
        if let (Some(before), Some(after)) = (before.verdict(), after.verdict()) {
            let is_worse = worth(after.outcome, side) < worth(before.outcome, side);
            return Ok(is_worse.then_some(Fault { kind: MistakeKind::Result, better: best, plies }));
        }
        let [was, is] = reviewed.expectations();
        let is_costly = was >= is + LARGE_FALL
            || (reviewed.had_win() && is < STILL_WINNING)
            || (reviewed.is_lost() && plies <= SHORT_WIN + 1);
        Ok((played != best && is_costly).then_some(Fault { kind: MistakeKind::Estimate, better: best, plies }))
    }

    /// A short win that the move is shown not to have shortened.
    fn missed_win(&mut self, reviewed: &Reviewed, budget: &Budget) -> Result<Option<Fault>> {
        let is_long =
            reviewed.before.verdict().is_some_and(|verdict| verdict.shortest && verdict.plies > Some(SHORT_WIN));
        if !reviewed.had_win() || is_long {
            return Ok(None);
        }
        let side = reviewed.side();
        let solver = &mut self.hybrid.solver;
        let WinWithin::Yes { best: Some(better), plies } =
            solver.win_within(reviewed.position, side, SHORT_WIN, budget)?
        else {
            return Ok(None);
        };
        let is_missed = solver.win_within(reviewed.next, side, plies - 1, budget)? == WinWithin::No;
        Ok(is_missed.then_some(Fault { kind: MistakeKind::MissedWin, better, plies }))
    }

    /// Adds to a fault the win that it missed or allowed, and how easy it was to avoid.
    fn explain(&mut self, reviewed: &Reviewed, fault: Fault, budget: &Budget) -> Result<Mistake> {
        let position = reviewed.position;
        let is_own_idea = match fault.kind {
            MistakeKind::MissedWin => true,
            MistakeKind::MissedBlock => false,
            MistakeKind::Result | MistakeKind::Estimate => reviewed.had_win() && !reviewed.is_lost(),
        };
        let idea = if is_own_idea {
            self.idea(position, Some(fault.better), budget)?
        } else if reviewed.is_lost() || fault.kind == MistakeKind::MissedBlock {
            self.idea(reviewed.next, None, budget)?.map(|idea| on_top_of(reviewed, idea))
        } else {
            None
        };
        let mut ease = Ease::new();
        // If the budget runs out, the members that were not asked count as having found the move.
        ease.ask(position, fault.plies, |cell| Ok(position.move_at(cell) == fault.better), budget).ok();
        Ok(Mistake {
            ply: reviewed.ply,
            kind: fault.kind,
            better: fault.better.to_string(),
            expectations: reviewed.expectations(),
            ease: ease.share(),
            is_own_idea,
            idea,
        })
    }
}

/// The opponent's idea, under its own name if it is to win on top of the disc that was just played.
fn on_top_of(reviewed: &Reviewed, idea: Idea) -> Idea {
    let game = reviewed.position.game();
    if let Some((row @ 1.., column)) = reviewed.position.landing(reviewed.played)
        && game.has_gravity()
        && idea.motif == Motif::Line
        && idea.targets.first() == Some(&game.index_of((row - 1, column)))
    {
        return Idea { motif: Motif::OnTop, ..idea };
    }
    idea
}

/// The mistakes to tell first, as indices: the one that decided the game, then those that `person` could best have avoided.
pub fn leading(record: &Record, mistakes: &[Mistake], person: Option<Side>) -> Vec<usize> {
    let side = |index: usize| record.positions()[mistakes[index].ply].side_to_move();
    let loser = match record.outcome() {
        Some(Outcome::Win(winner)) => Some(!winner),
        _ => None,
    };
    let mut ranked: Vec<usize> = (0..mistakes.len()).collect();
    ranked.sort_by_cached_key(|&index| {
        Reverse((mistakes[index].fall() + WHOLE / 2) * (mistakes[index].ease + WHOLE / 4))
    });
    // In a draw or an unfinished game, what counts is the person's own last slip.
    let is_blamed = |index: usize| loser.or(person).is_none_or(|blamed| side(index) == blamed);
    let decisive = (0..mistakes.len()).rfind(|&index| is_blamed(index) && mistakes[index].fall() >= LARGE_FALL);
    let first = decisive.or_else(|| ranked.iter().copied().find(|&index| is_blamed(index)));
    ranked.retain(|&index| Some(index) != first && person.is_none_or(|person| side(index) == person));
    first.into_iter().chain(ranked).take(MOST_LEADING).collect()
}
