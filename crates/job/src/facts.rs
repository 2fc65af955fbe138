//! The dearest entries of the workers' tables, in a drop game.
//!
//! Most of what a solver saves, it saves by meeting positions again. These carry that from one worker to another, and
//! from one run to the next.

use inarow_engine::solve::Fact;
use serde::{Deserialize, Serialize};

/// At first a fact is kept if it took about 8,000 nodes.
const FIRST_LEAST_WORK: u8 = 13;
/// Beyond so many, only the dearer ones are kept.
const MOST_FACTS: usize = 400_000;

/// A fact as it is sent and stored: its discs in hexadecimal, its lower and upper bound, and its work.
#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "(String, i8, i8, u8)", into = "(String, i8, i8, u8)")]
pub struct Written(pub Fact);

impl TryFrom<(String, i8, i8, u8)> for Written {
    type Error = std::num::ParseIntError;

    fn try_from((discs, lower, upper, work): (String, i8, i8, u8)) -> Result<Self, Self::Error> {
        Ok(Self(Fact { discs: u128::from_str_radix(&discs, 16)?, lower, upper, work }))
    }
}

impl From<Written> for (String, i8, i8, u8) {
    fn from(Written(fact): Written) -> Self {
        (format!("{:x}", fact.discs), fact.lower, fact.upper, fact.work)
    }
}

/// Each has a serial number, so that a worker can be sent only those that it lacks.
pub struct Facts {
    kept: Vec<(u64, Fact)>,
    pub next_serial: u64,
    pub least_work: u8,
}

impl Facts {
    pub fn new() -> Self {
        Self { kept: Vec::new(), next_serial: 0, least_work: FIRST_LEAST_WORK }
    }

    /// Returns whether cheaper ones had to go.
    pub fn add(&mut self, facts: &[Written]) -> bool {
        self.kept.extend((self.next_serial..).zip(facts.iter().map(|written| written.0)));
        self.next_serial += facts.len() as u64;
        let is_full = self.kept.len() > MOST_FACTS;
        while is_full && self.kept.len() > MOST_FACTS * 3 / 4 {
            self.least_work += 1;
            self.kept.retain(|(_, fact)| fact.work >= self.least_work);
        }
        is_full
    }

    pub fn since(&self, serial: u64) -> Vec<Written> {
        let first = self.kept.partition_point(|&(other, _)| other < serial);
        self.kept[first..].iter().map(|&(_, fact)| Written(fact)).collect()
    }
}
