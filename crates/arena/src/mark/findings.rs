//! What has been found out about one agent, a step at a time.

use inarow_core::error::{Error, Result};
use inarow_core::rules::{Game, Record};
use serde::{Deserialize, Serialize};

use super::exhaustive::Solving;
use super::scheme::Scheme;
use crate::check::Example;
use crate::matches::{Match, MatchSetup, Played};
use crate::players::Forfeit;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Checked {
    pub depth: u32,
    pub fault: Option<Example>,
}

/// One result, as it is stored.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Step {
    Uncompiled(Forfeit),
    Alphabeta(Checked),
    Minimax(Checked),
    Status(Solving),
    Game(Played),
}

/// A line of the log.
#[derive(Serialize, Deserialize)]
pub(super) struct Line {
    /// The digest of the checkout and of the agent's options. Whoever handed in that very code gets the result.
    pub source: String,
    #[serde(flatten)]
    pub step: Step,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Findings {
    pub uncompiled: Option<Forfeit>,
    pub alphabeta: Option<Checked>,
    pub minimax: Option<Checked>,
    pub status: Option<Solving>,
    pub games: Vec<Played>,
}

impl Findings {
    /// Refuses a step that is not one of this marking's.
    pub fn add(&mut self, step: Step, setup: &MatchSetup) -> Result<()> {
        match step {
            Step::Uncompiled(forfeit) => self.uncompiled = Some(forfeit),
            Step::Alphabeta(checked) => self.alphabeta = Some(checked.sound()?),
            Step::Minimax(checked) => self.minimax = Some(checked.sound()?),
            Step::Status(solving) => {
                if let Some(fault) = &solving.fault {
                    Record::parse(fault.game.parse()?, &fault.position)?;
                }
                self.status = Some(solving);
            }
            Step::Game(game) => {
                game.check(setup)?;
                if self.games.iter().any(|earlier| earlier.index == game.index) {
                    return Err(Error::new(format!("game {} is there twice", game.number())));
                }
                self.games.push(game);
            }
        }
        Ok(())
    }

    pub fn is_complete(&self, setup: &MatchSetup) -> bool {
        let is_checked = self.alphabeta.is_some() && self.minimax.is_some() && self.status.is_some();
        self.uncompiled.is_some() || (is_checked && self.games.len() as u64 == setup.games)
    }

    /// The gauntlet, with the games that it has so far.
    pub fn contest(&self, scheme: &Scheme) -> Result<Match> {
        let mut contest = scheme.games()?;
        self.games.iter().try_for_each(|game| contest.record(game.clone()))?;
        Ok(contest)
    }
}

impl Checked {
    fn sound(self) -> Result<Self> {
        if let Some(example) = &self.fault {
            Record::parse(Game::TRINITY, &example.position)?;
        }
        Ok(self)
    }
}
