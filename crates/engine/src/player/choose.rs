//! The player that users see, whichever strategy is behind it.

use std::fmt;

use inarow_core::error::{Error, Result};
use inarow_core::referee::{Action, Referee};
use inarow_core::rules::{Position, Record, Side};
use inarow_platform::{Limits, Settings};

use super::Choice;
use super::builtin::{MonteCarlo, Textbook};
use super::opener::Opener;
use super::spec::Spec;
use super::strategy::Strategy;
use crate::learning::Network;
use crate::search::SearchTree;

/// A built-in player. It keeps its tables from one move to the next.
///
/// ```
/// use inarow::{Game, Limits, Player, Record, Settings};
///
/// let mut player = Player::new("alphabeta:depth=4", &Settings::default())?;
/// let game = Record::parse(Game::CONNECT4, "12121")?;
/// let choice = player.choose(&game, &Limits::default())?;
/// assert_eq!(choice.best.to_string(), "1");
/// # Ok::<(), inarow::Error>(())
/// ```
pub struct Player {
    spec: Spec,
    settings: Settings,
    strategy: Box<dyn Strategy>,
    /// Only while an opening rule's steps last.
    opener: Option<Box<Opener>>,
}

impl Player {
    /// The player with this name and options, such as `hard` or `alphabeta:depth=7,eval=windows`.
    ///
    /// # Errors
    /// If the name or an option is unknown, or a value is out of range. The message lists those that are known.
    pub fn new(name: &str, settings: &Settings) -> Result<Self> {
        let spec: Spec = name.parse()?;
        Ok(Self { strategy: spec.build(*settings)?, spec, settings: *settings, opener: None })
    }

    /// Makes the player as good as new, with this seed.
    #[doc(hidden)]
    pub fn new_game(&mut self, seed: u64) {
        self.settings = self.settings.seed(seed);
        self.strategy = self.spec.build(self.settings).expect("the same options built it before");
        self.opener = None;
    }

    /// Takes the next step of an opening rule, which must have one left.
    #[doc(hidden)]
    pub fn act(&mut self, referee: &Referee, limits: &Limits) -> Result<Action> {
        debug_assert!(referee.is_in_opening());
        let limits = self.strategy.opening_limits(self.limits_for(referee.record(), limits)?);
        let opener = self.opener.get_or_insert_with(|| Box::new(Opener::new(&self.settings)));
        match limits {
            Some(limits) => opener.act(referee, &limits),
            None => Ok(opener.act_at_random(referee)),
        }
    }

    /// Picks a legal move, however soon the limits run out. The player's own options win over `limits`.
    ///
    /// # Errors
    /// If the game is over, or the machine has no room for the tables.
    pub fn choose(&mut self, record: &Record, limits: &Limits) -> Result<Choice> {
        self.choose_with_progress(record, limits, &mut |_| {})
    }

    /// Like [`choose`](Self::choose), telling `on_depth` what the engine would play after each depth.
    #[doc(hidden)]
    pub fn choose_with_progress(
        &mut self,
        record: &Record,
        limits: &Limits,
        on_depth: &mut dyn FnMut(&Choice),
    ) -> Result<Choice> {
        let limits = self.limits_for(record, limits)?;
        self.opener = None;
        self.strategy.choose(record, limits, on_depth)
    }

    /// The search behind a move, node by node, if this player can show it.
    #[doc(hidden)]
    pub fn tree(&mut self, record: &Record, limits: &Limits) -> Result<SearchTree> {
        let limits = self.limits_for(record, limits)?;
        self.strategy.tree(record.position(), &limits)
    }

    /// Refuses unless this is `minimax` or `alphabeta` with no evaluation of its own.
    #[doc(hidden)]
    pub fn check_takes_evaluation(&self) -> Result<()> {
        self.textbook_without_evaluation().map(drop)
    }

    /// Like [`choose`](Self::choose), with a binding's function for the worth of a position to the searching side.
    #[doc(hidden)]
    pub fn choose_with_evaluation(
        &self,
        record: &Record,
        limits: &Limits,
        evaluation: impl Fn(&Position, Side) -> i32 + Sync,
    ) -> Result<Choice> {
        Ok(self.textbook_without_evaluation()?.choose_with(
            record.position(),
            &self.limits_for(record, limits)?,
            evaluation,
        ))
    }

    /// Refuses unless this is `mcts`.
    #[doc(hidden)]
    pub fn check_takes_network(&self) -> Result<()> {
        self.monte_carlo().map(drop)
    }

    /// Like [`choose`](Self::choose), with a binding's network in place of the playouts.
    #[doc(hidden)]
    pub fn choose_with_network(&self, record: &Record, limits: &Limits, network: &mut Network) -> Result<Choice> {
        Ok(self.monte_carlo()?.choose_with(record.position(), &self.limits_for(record, limits)?, network))
    }

    fn monte_carlo(&self) -> Result<&MonteCarlo> {
        self.strategy.as_monte_carlo().ok_or_else(|| Error::new("only mcts takes a network"))
    }

    fn textbook_without_evaluation(&self) -> Result<&Textbook> {
        match self.strategy.as_textbook() {
            Some(textbook) if textbook.evaluation.is_none() => Ok(textbook),
            _ => Err(Error::new("only minimax and alphabeta, with no eval= option, take an evaluation function")),
        }
    }

    fn limits_for(&self, record: &Record, shared: &Limits) -> Result<Limits> {
        record.check_unfinished()?;
        let mut limits = self.spec.limits(shared);
        limits.moves_left = Some(record.position().empty_cells().div_ceil(2) as u32);
        Ok(limits)
    }
}

impl fmt::Debug for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Player").field("spec", &self.spec).finish_non_exhaustive()
    }
}
