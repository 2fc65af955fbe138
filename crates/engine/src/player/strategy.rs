//! What a built-in player is: one way to choose a move, and a row in the table of names.

use std::panic::{RefUnwindSafe, UnwindSafe};

use inarow_core::error::Result;
use inarow_core::rules::{Position, Record};
use inarow_platform::{Limits, Settings};

use super::Choice;
use super::builtin::{MonteCarlo, Textbook};
use super::spec::Options;
use crate::search::{SearchTree, TreeError};

/// A player that does not use the engine for its moves gets no more of it than this for an opening's step.
const CASUAL_OPENING_NODES: u64 = 10_000;

/// A way to choose moves. It is built anew for each game.
pub(super) trait Strategy: Send + Sync + UnwindSafe + RefUnwindSafe {
    /// A legal move in an unfinished game, however soon `limits` run out. The player's own options are already in them.
    ///
    /// A search that deepens tells `on_depth` what it would play after each depth.
    fn choose(&mut self, record: &Record, limits: Limits, on_depth: &mut dyn FnMut(&Choice)) -> Result<Choice>;

    /// The limits for a step of an opening rule, or none to take it at random.
    fn opening_limits(&self, limits: Limits) -> Option<Limits> {
        let nodes = limits.nodes.unwrap_or(u64::MAX).min(CASUAL_OPENING_NODES);
        Some(limits.nodes(nodes))
    }

    /// The search that `choose` would make, node by node.
    fn tree(&mut self, _position: &Position, _limits: &Limits) -> Result<SearchTree> {
        Err(TreeError::NotShown.into())
    }

    /// The textbook search that this is, if it is one.
    fn as_textbook(&self) -> Option<&Textbook> {
        None
    }

    /// The Monte Carlo search that this is, if it is one.
    fn as_monte_carlo(&self) -> Option<&MonteCarlo> {
        None
    }
}

type Build = fn(&Options, &Settings) -> Result<Box<dyn Strategy>>;

/// All that it takes to read a player's text. It leads to no search, so a program that only reads such texts links none.
#[derive(Clone, Copy, Debug)]
pub(super) struct Signature {
    pub name: &'static str,
    /// `depth`, `time`, `nodes`, `threads` and `hash` are applied for the player. `build` is given any others.
    pub options: &'static [&'static str],
    pub reads_book: bool,
}

/// A row in the table of players.
#[derive(Debug)]
pub(super) struct Builtin {
    pub signature: Signature,
    pub build: Build,
}

impl Builtin {
    pub const fn new(name: &'static str, options: &'static [&'static str], build: Build) -> Self {
        Self { signature: Signature { name, options, reads_book: false }, build }
    }

    pub const fn with_book(mut self) -> Self {
        self.signature.reads_book = true;
        self
    }
}
