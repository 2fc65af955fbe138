//! What the maker of a game chooses.

use std::time::Duration;

use inarow_core::error::{Error, Result, quoted};
use inarow_core::referee::{OpeningRule, Referee, Seat, TimeControl};
use inarow_core::rules::{Game, Position, Record};
use serde::{Deserialize, Serialize};

const LONGEST_CLOCK_MS: u64 = 30 * 24 * 3600 * 1000;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Terms {
    game: String,
    start: Option<String>,
    rule: Option<String>,
    clock: Option<ClockTerms>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct ClockTerms {
    initial_ms: u64,
    #[serde(default)]
    increment_ms: u64,
}

impl Terms {
    /// The game before its first action.
    pub fn referee(&self) -> Result<Referee> {
        let game: Game = self.game.parse()?;
        let start = self.start_in(game)?;
        let mut referee = match &self.rule {
            None => Referee::new(start),
            Some(_) if *start.position() != Position::new(game) => {
                return Err(Error::new("an opening rule starts from the empty board"));
            }
            Some(name) => Referee::with_opening_rule(game, opening_rule(name)?)?,
        };
        if let Some(clock) = self.clock {
            for seat in Seat::BOTH {
                referee.set_clock(seat, clock.control()?);
            }
        }
        Ok(referee)
    }

    fn start_in(&self, game: Game) -> Result<Record> {
        let Some(text) = &self.start else { return Ok(Record::new(Position::new(game))) };
        let typed = Record::parse(game, text)?;
        typed.check_unfinished()?;
        Ok(Record::new(*typed.position()))
    }

    /// The same terms in their standard spelling, given their referee.
    pub fn as_read_by(&self, referee: &Referee) -> Self {
        Self {
            game: referee.record().game().to_string(),
            start: Some(referee.record().start().to_string()),
            rule: referee.rule().map(|rule| rule.name.into()),
            clock: self.clock,
        }
    }
}

fn opening_rule(name: &str) -> Result<OpeningRule> {
    OpeningRule::named(name).ok_or_else(|| {
        let names: Vec<_> = OpeningRule::ALL.iter().map(|rule| rule.name).collect();
        Error::new(format!("{} is not an opening rule; there are {}", quoted(name), names.join(", ")))
    })
}

impl ClockTerms {
    fn control(self) -> Result<TimeControl> {
        if self.initial_ms == 0 || self.initial_ms.max(self.increment_ms) > LONGEST_CLOCK_MS {
            return Err(Error::new("a clock has from 1 ms to 30 days, and an increment of at most 30 days"));
        }
        Ok(TimeControl {
            game: Some(Duration::from_millis(self.initial_ms)),
            increment: Duration::from_millis(self.increment_ms),
            ..TimeControl::default()
        })
    }
}
