//! `random`: any legal move.

use crate::player::Choice;
use crate::player::strategy::{Builtin, Strategy};
use inarow_core::error::Result;
use inarow_core::rules::Record;
use inarow_platform::{Limits, Random};

pub const RANDOM: Builtin = Builtin::new("random", &[], |_, settings| Ok(Box::new(Random::new(settings.seed))));

impl Strategy for Random {
    fn choose(&mut self, record: &Record, _: Limits, _: &mut dyn FnMut(&Choice)) -> Result<Choice> {
        let moves = record.position().legal_moves();
        Ok(Choice::unsearched(moves[self.below(moves.len())]))
    }

    fn opening_limits(&self, _: Limits) -> Option<Limits> {
        None
    }
}
