//! Plays an opening rule's steps. It reads them from the referee, and so knows no rule by name.
//!
//! Whoever lets the other choose a colour aims for a level game. Whoever chooses takes the better colour.

use inarow_core::error::Result;
use inarow_core::referee::{Action, Referee, Task};
use inarow_core::rules::{Move, Record, Side};
use inarow_platform::{Budget, Halt, Limits, Random, Settings};

use super::Value;
use super::balance::after;
use super::hybrid::HybridSearch;
use crate::search::{MAX_DEPTH, RootMode, SearchOptions, search_root};

/// Offers are worth making, in place of a single fifth move, if even the worst leaves Black so many points ahead.
const CLEAR_LEAD: i32 = 60;
/// A stone can give away any lead, but cannot gain one. So whoever places the last before a choice is left so many points.
const LEAD_TO_GIVE: i32 = 150;
/// A stone that needs no thought goes this near to the centre or to a stone, so that there is a game to balance.
const CENTRAL_RADIUS: usize = 4;
const NEIGHBOURHOOD: usize = 2;
const STONES_BEFORE_OFFERS: usize = 4;

pub(super) struct Opener {
    hybrid: HybridSearch,
    random: Random,
}

impl Opener {
    pub fn new(settings: &Settings) -> Self {
        Self { hybrid: HybridSearch::new(&settings.shared_by(4)), random: Random::new(settings.seed) }
    }

    /// Any action that the rule allows, with its stones near the others.
    pub fn act_at_random(&mut self, referee: &Referee) -> Action {
        let actions = near_actions(referee);
        actions[self.random.below(actions.len())]
    }

    pub fn act(&mut self, referee: &Referee, limits: &Limits) -> Result<Action> {
        let budget = Budget::new(limits);
        let plan = referee.opening_plan();
        let record = referee.record();
        let is_choice = |task: &Task| matches!(task, Task::Choose { .. });
        let choices_after = plan[1..].iter().filter(|task| is_choice(task)).count();
        let is_followed_by_stone = matches!(plan.get(1), Some(Task::Play(_)));
        match plan[0] {
            Task::Play(_) if choices_after == 0 => self.best_of(referee, &budget),
            // A later stone, or a later number of offers, can still level the game.
            Task::Play(_) if is_followed_by_stone || (choices_after > 1 && record.moves().len() < 3) => {
                Ok(self.act_at_random(referee))
            }
            Task::Play(_) if choices_after > 1 => {
                let is_white = record.position().side_to_move() == Side::O;
                self.nearest_to(if is_white { LEAD_TO_GIVE } else { -LEAD_TO_GIVE }, referee, &budget)
            }
            Task::Play(_) | Task::Declare { .. } => self.nearest_to(0, referee, &budget),
            Task::Choose { .. } if choices_after > 0 => self.choose_early(referee, &budget),
            Task::Choose { .. } => {
                let black_leads = self.timed_forecast(referee, &budget)? > 0;
                let holds_black = referee.to_act() == Some(referee.seat_of(Side::X));
                Ok(if black_leads == holds_black { Action::Stay } else { Action::Swap })
            }
            Task::Offer { .. } => self.best_of(referee, &budget),
            Task::Keep => self.keep(referee, &budget),
        }
    }

    /// The best stone or offer that the rule allows.
    fn best_of(&mut self, referee: &Referee, budget: &Budget) -> Result<Action> {
        let record = referee.record();
        let actions = referee.allowed_actions();
        let cell_of = |action: &Action| action.stone().and_then(|stone| record.position().cell_of(stone).ok());
        let mut options = SearchOptions::new(record, MAX_DEPTH);
        options.moves = actions.iter().filter_map(cell_of).collect();
        let best = self.hybrid.engine.search(search_root(record, None), options, budget)?.best().cell;
        Ok(actions.into_iter().find(|action| cell_of(action) == Some(best)).expect("it is one of them"))
    }

    /// The action whose forecast is nearest to so many points for Black.
    fn nearest_to(&mut self, aim: i32, referee: &Referee, budget: &Budget) -> Result<Action> {
        let candidates = near_actions(referee).into_iter().map(|action| (action, referee.after(action))).collect();
        let worth = |hybrid: &mut HybridSearch, (_, next): &(Action, Referee), nodes, budget: &Budget| {
            forecast(hybrid, next, nodes, budget).map(|points| Value::Estimate(points - aim))
        };
        Ok(self.hybrid.most_level(candidates, worth, budget)?[0].0.0)
    }

    /// The colours are not final yet. It is best to have the last choice, unless offers win outright.
    fn choose_early(&mut self, referee: &Referee, budget: &Budget) -> Result<Action> {
        if referee.task() != Some(Task::Choose { can_extend: true }) {
            return Ok([Action::Swap, Action::Stay][self.random.below(2)]);
        }
        let is_clear = self.timed_forecast(&referee.after(Action::Extend), budget)? > CLEAR_LEAD;
        Ok(if is_clear { Action::Extend } else { Action::Swap })
    }

    /// The offer that is worst for Black.
    fn keep(&mut self, referee: &Referee, budget: &Budget) -> Result<Action> {
        let mut kept = referee.offers()[0];
        for nodes in (8..22).map(|bits| 1 << bits) {
            let white = |&offer: &Move| {
                let value = self.hybrid.estimate(&after(referee.record(), offer), nodes, None, budget)?;
                Ok((value.score(Side::O), offer))
            };
            let Some::<Vec<_>>(round) = Halt::unanswered(referee.offers().iter().map(white).collect())? else { break };
            kept = round.into_iter().max().expect("there are offers").1;
        }
        Ok(Action::Play(kept))
    }

    /// The deepest forecast that the budget allows.
    fn timed_forecast(&mut self, referee: &Referee, budget: &Budget) -> Result<i32> {
        let mut points = 0;
        for nodes in (4..12).map(|power| 4_u64.pow(power)) {
            let Some(deeper) = Halt::unanswered(forecast(&mut self.hybrid, referee, nodes, budget))? else { break };
            points = deeper;
        }
        Ok(points)
    }
}

/// Black's points once the opening is over, if both play their best and nobody swaps.
fn forecast(hybrid: &mut HybridSearch, referee: &Referee, nodes: u64, budget: &Budget) -> Result<i32, Halt> {
    let mut record = referee.record().clone();
    let plan = referee.opening_plan();
    let Some(count) = plan.iter().find_map(|task| if let Task::Offer { left } = task { Some(*left) } else { None })
    else {
        let side = record.position().side_to_move();
        let points = hybrid.estimate(&record, nodes, None, budget)?.score(side);
        return Ok(if side == Side::X { points } else { -points });
    };
    while record.moves().len() < STONES_BEFORE_OFFERS {
        let (best, _) = hybrid.quick_search(&record, nodes, budget)?;
        record = after(&record, record.position().move_at(best));
    }
    let most = plan.iter().find_map(|task| if let Task::Declare { most } = task { Some(*most) } else { None });
    let fifths = fifth_moves(hybrid, &record, most.unwrap_or(count), nodes, budget)?;
    // White keeps the worst offer. Where the number is still to be named, it will be the one that levels the game.
    let points =
        if most.is_some() { fifths.into_iter().min_by_key(|points| points.abs()) } else { fifths.last().copied() };
    Ok(points.expect("Black has a move"))
}

/// The points of Black's best moves, the best first.
fn fifth_moves(
    hybrid: &mut HybridSearch,
    record: &Record,
    count: usize,
    nodes: u64,
    budget: &Budget,
) -> Result<Vec<i32>, Halt> {
    let position = record.position();
    let mut options = SearchOptions::new(record, MAX_DEPTH);
    options.mode = RootMode::MultiPv;
    options.lines = count;
    let distinct = crate::mirrors::distinct_moves(position).into_iter().map(|images| images[0]);
    options.moves = distinct.flat_map(|legal| position.cell_of(legal)).collect();
    let found = hybrid.search_a_little(record, options, nodes, budget)?;
    Ok(found.moves.iter().take(count).map(|scored| scored.score.points()).collect())
}

/// The actions that the rule allows, without stones far from the play if there are others.
fn near_actions(referee: &Referee) -> Vec<Action> {
    let record = referee.record();
    let is_near = |stone: Move| {
        let apart = |other: &Move| {
            let rows = stone.row().unwrap_or(0).abs_diff(other.row().unwrap_or(0));
            rows.max(stone.column().unwrap_or(0).abs_diff(other.column().unwrap_or(0)))
        };
        let nearest = record.moves().iter().map(apart).min();
        nearest.map_or(record.game().is_near_centre(stone, CENTRAL_RADIUS), |apart| {
            apart <= NEIGHBOURHOOD + record.moves().len() / 2
        })
    };
    let allowed = referee.allowed_actions();
    let near: Vec<Action> = allowed.iter().copied().filter(|&action| action.stone().is_none_or(is_near)).collect();
    if near.is_empty() { allowed } else { near }
}
