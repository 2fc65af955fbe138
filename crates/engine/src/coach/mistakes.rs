//! The mistakes of a reviewed game, each with its reason, and the few that matter most.

use std::cmp::Reverse;

use inarow_core::error::Result;
use inarow_core::rules::{Move, Outcome, Position, Record, Side};
use inarow_platform::{Budget, Limits};
use serde::{Deserialize, Serialize};

use super::{Idea, Motif};
use crate::player::{Analyzer, Choice, Ease, Review, Value, WHOLE, can_survive, solver_nodes, worth};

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

impl Analyzer {
    /// The mistakes of a game that has been reviewed, in order. Each position may take `limits` again.
    #[doc(hidden)]
    pub fn mistakes(&mut self, record: &Record, review: &Review, limits: &Limits) -> Result<Vec<Mistake>> {
        let mut mistakes = Vec::new();
        for (ply, &played) in record.moves().iter().enumerate() {
            if let (Some(before), Some(after), Some(best)) =
                (review.values[ply], review.values[ply + 1], review.best[ply])
            {
                let (position, budget) = (&record.positions()[ply], Budget::new(limits));
                let found = self.judge(
                    position,
                    [played, best],
                    [before, after],
                    &budget.slice(solver_nodes(position, limits)),
                )?;
                mistakes.extend(found.map(|mistake| Mistake { ply, ..mistake }));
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

    fn judge(
        &mut self,
        position: &Position,
        moves: [Move; 2],
        values: [Value; 2],
        budget: &Budget,
    ) -> Result<Option<Mistake>> {
        let ([played, mut better], [before, after]) = (moves, values);
        let (side, next) = (position.side_to_move(), position.after(played)?);
        let expectations = [before.expectation(position.game(), side), after.expectation_for(&next, side)];
        let results = before
            .verdict()
            .zip(after.verdict())
            .map(|(before, after)| [before, after].map(|end| worth(end.outcome, side)));
        let (had_win, is_lost) = (before.winner() == Some(side), after.winner() == Some(!side));
        let mut plies = after.verdict().and_then(|verdict| verdict.plies).map_or(QUIET_PLIES, |plies| plies + 1);
        let kind = if had_win && let Some((best, length)) = self.missed_win(position, before, &next, budget)? {
            (better, plies) = (best, length);
            MistakeKind::MissedWin
        } else if !can_survive(&next, side) && can_survive(position, side) {
            let saves = |(_, child): &(Move, Position)| can_survive(child, side);
            if !saves(&(better, position.after(better)?)) {
                better = position.children().find(saves).map_or(better, |(block, _)| block);
            }
            MistakeKind::MissedBlock
        } else if let Some([was, is]) = results {
            if is >= was {
                return Ok(None);
            }
            MistakeKind::Result
        } else if played != better
            && (expectations[0] >= expectations[1] + LARGE_FALL
                || (had_win && expectations[1] < STILL_WINNING)
                || (is_lost && plies <= SHORT_WIN + 1))
        {
            MistakeKind::Estimate
        } else {
            return Ok(None);
        };
        let is_own_idea = kind == MistakeKind::MissedWin || (kind != MistakeKind::MissedBlock && had_win && !is_lost);
        let mut idea = match is_own_idea {
            true => self.idea(position, Some(better), budget)?,
            false if is_lost || kind == MistakeKind::MissedBlock => self.idea(&next, None, budget)?,
            false => None,
        };
        if let Some(idea) = idea.as_mut().filter(|idea| idea.motif == Motif::Line && !is_own_idea) {
            let game = position.game();
            let above =
                position.landing(played).and_then(|(row, column)| Some(game.index_of((row.checked_sub(1)?, column))));
            if game.has_gravity() && idea.targets.first() == above.as_ref() {
                idea.motif = Motif::OnTop;
            }
        }
        let mut ease = Ease::new();
        ease.ask(position, plies, |cell| Ok(position.move_at(cell) == better), budget).ok();
        Ok(Some(Mistake {
            ply: 0,
            kind,
            better: better.to_string(),
            expectations,
            ease: ease.share(),
            is_own_idea,
            idea,
        }))
    }

    /// The first move and the plies of a short win, if the move to `next` is shown not to have shortened it.
    fn missed_win(
        &mut self,
        position: &Position,
        value: Value,
        next: &Position,
        budget: &Budget,
    ) -> Result<Option<(Move, u32)>> {
        let side = position.side_to_move();
        if value.verdict().is_some_and(|verdict| verdict.shortest && verdict.plies > Some(SHORT_WIN)) {
            return Ok(None);
        }
        let Some(Some((Some(best), plies))) = self.searchers.win_within(position, side, SHORT_WIN, budget)? else {
            return Ok(None);
        };
        Ok((self.searchers.win_within(next, side, plies - 1, budget)? == Some(None)).then_some((best, plies)))
    }
}

/// The mistakes to tell first, as indices: the one that decided the game, then those that `person` could best have avoided.
pub fn leading(record: &Record, mistakes: &[Mistake], person: Option<Side>) -> Vec<usize> {
    let side = |index: usize| record.positions()[mistakes[index].ply].side_to_move();
    let loser =
        record.outcome().and_then(|outcome| if let Outcome::Win(winner) = outcome { Some(!winner) } else { None });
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
