//! `random`: any legal move.

use crate::error::Result;
use crate::platform::{Limits, Random};
use crate::player::Choice;
use crate::player::strategy::{Builtin, Strategy};
use crate::rules::Record;

pub const RANDOM: Builtin = Builtin::new("random", &[], |_, settings| Ok(Box::new(Random::new(settings.seed))));

impl Strategy for Random {
    fn choose(&mut self, record: &Record, _: Limits, _: &mut dyn FnMut(&Choice)) -> Result<Choice> {
        let moves = record.position().legal_moves();
        Ok(Choice::unsearched(moves[self.below(moves.len())]))
    }
}
