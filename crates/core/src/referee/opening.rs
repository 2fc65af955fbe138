//! Walking through an opening rule's steps.

use super::opening_rules::{Step, StepTask, Zone};
use super::{Action, Objection};
use crate::error::Result;
use crate::rules::{Game, Move, Record, Side};

/// What the player to act must do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    /// [`Action::Play`], in a zone.
    Play(Zone),
    /// [`Action::Swap`] or [`Action::Stay`], or else [`Action::Extend`] where the rule has that.
    Choose { can_extend: bool },
    /// [`Action::Declare`], with a number from 1 to `most`.
    Declare { most: usize },
    /// [`Action::Offer`], this many more times.
    Offer { left: usize },
    /// [`Action::Play`], with one of the offers.
    Keep,
}

/// What is left of an opening rule. With no steps left, play is as usual.
#[derive(Clone, Debug, Default)]
pub(super) struct Opening {
    steps: &'static [Step],
    declared: usize,
    pub offers: Vec<Move>,
}

impl Opening {
    pub fn new(steps: &'static [Step]) -> Self {
        Self { steps, ..Self::default() }
    }

    /// The colour whose holder acts next.
    pub fn holder(&self, record: &Record) -> Side {
        self.steps.first().map_or(record.position().side_to_move(), |step| step.holder)
    }

    pub fn task(&self) -> Task {
        self.task_of(self.steps.first())
    }

    pub fn plan(&self) -> Vec<Task> {
        self.steps.iter().map(|step| self.task_of(Some(step))).collect()
    }

    fn task_of(&self, step: Option<&Step>) -> Task {
        match step.map(|step| step.task) {
            None => Task::Play(Zone::Anywhere),
            Some(StepTask::Place(zone)) => Task::Play(zone),
            Some(StepTask::Choose) => Task::Choose { can_extend: false },
            Some(StepTask::ChooseOr(_)) => Task::Choose { can_extend: true },
            Some(StepTask::Declare(most)) => Task::Declare { most },
            Some(StepTask::Offer(count)) => {
                Task::Offer { left: count.unwrap_or(self.declared).saturating_sub(self.offers.len()) }
            }
            Some(StepTask::Keep) => Task::Keep,
        }
    }

    /// Carries out an action, and plays its stone if it has one. A refusal changes nothing.
    pub fn take(&mut self, action: Action, record: &mut Record) -> Result<()> {
        match (self.task(), action) {
            (Task::Play(zone), Action::Play(stone)) => {
                check_zone(zone, stone, record.game())?;
                record.play(stone)?;
            }
            (Task::Choose { .. }, Action::Swap | Action::Stay) => {}
            (Task::Choose { .. }, Action::Extend) if let StepTask::ChooseOr(steps) = self.steps[0].task => {
                self.steps = steps;
                return Ok(());
            }
            (Task::Declare { most }, Action::Declare(count)) if (1..=most).contains(&count) => self.declared = count,
            (Task::Offer { left }, Action::Offer(offer)) => {
                record.position().after(offer)?;
                if let Some(&earlier) = self.offers.iter().find(|&&earlier| clash(record, earlier, offer)) {
                    return Err(Objection::SymmetricalOffer { offer, earlier }.into());
                }
                self.offers.push(offer);
                if left > 1 {
                    return Ok(());
                }
            }
            (Task::Keep, Action::Play(stone)) if self.offers.contains(&stone) => {
                record.play(stone)?;
                self.offers.clear();
            }
            (Task::Play(_), _) => return Err(Objection::MustPlay.into()),
            (Task::Choose { .. }, _) => return Err(Objection::MustChoose.into()),
            (Task::Declare { most }, _) => return Err(Objection::MustDeclare { most }.into()),
            (Task::Offer { .. }, _) => return Err(Objection::MustOffer.into()),
            (Task::Keep, _) => return Err(Objection::MustKeep.into()),
        }
        self.steps = self.steps.get(1..).unwrap_or_default();
        Ok(())
    }
}

fn check_zone(zone: Zone, stone: Move, game: Game) -> Result<(), Objection> {
    match zone {
        Zone::Inside(1) if !game.is_near_centre(stone, 0) => Err(Objection::OffCentre),
        Zone::Inside(size) if !game.is_near_centre(stone, size / 2) => Err(Objection::OutsideZone { size }),
        Zone::Outside(size) if game.is_near_centre(stone, size / 2) => Err(Objection::InsideZone { size }),
        _ => Ok(()),
    }
}

/// A row and a column, from the centroid of the stones, and multiplied by their number so as to be whole.
type Offset = (isize, isize);

/// Whether two offers are the same move: a mirror or a half turn about the centroid of the stones keeps each colour's
/// stones, and maps one offer to the other. The edges of the board do not count.
fn clash(record: &Record, one: Move, other: Move) -> bool {
    const SYMMETRIES: [fn(Offset) -> Offset; 6] = [
        |(row, column)| (row, column),
        |(row, column)| (-row, column),
        |(row, column)| (row, -column),
        |(row, column)| (column, row),
        |(row, column)| (-column, -row),
        |(row, column)| (-row, -column),
    ];
    let row = |stone: &Move| stone.row().unwrap_or(0) as isize;
    let column = |stone: &Move| stone.column().unwrap_or(0) as isize;
    let stones = record.moves();
    let count = stones.len() as isize;
    let row_sum: isize = stones.iter().map(row).sum();
    let column_sum: isize = stones.iter().map(column).sum();
    let offset = |stone: &Move| (count * row(stone) - row_sum, count * column(stone) - column_sum);

    // Colours alternate, so the parity of a stone's ply is its colour.
    let coloured: Vec<(usize, Offset)> = stones.iter().enumerate().map(|(ply, at)| (ply % 2, offset(at))).collect();
    SYMMETRIES.iter().any(|map| {
        let keeps_stones = coloured.iter().all(|&(colour, stone)| coloured.contains(&(colour, map(stone))));
        keeps_stones && map(offset(&one)) == offset(&other)
    })
}
