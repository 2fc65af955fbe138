//! The settings of a marking: all that decides what a submission is put through.

use std::time::Duration;

use inarow_core::error::Result;
use inarow_core::rules::Game;
use serde::{Deserialize, Serialize};

use crate::bots::Mode;
use crate::check::{Check, USUAL_DEPTH};
use crate::files::Outputs;
use crate::matches::{Match, MatchOptions};
use crate::players::{NINJAS, Span, Terms};

/// What the course allows for a move.
const USUAL_TIMEOUT: Duration = Duration::from_secs(100);
/// It has no cut-offs to show, and one ply more would take longer than all the other checks together.
const DEEPEST_MINIMAX: u32 = 3;
/// The name of every student in the games, which all who handed in the same code share.
const STUDENT: &str = "student";

/// The settings that a teacher gave. The rest come from the defaults, or from the earlier marking.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct MarkOptions {
    /// The opponents, as typed.
    pub against: Option<Vec<String>>,
    /// So many level openings against each, in place of the standard start.
    pub rounds: Option<u64>,
    /// The seed of the positions, the openings and the players.
    pub seed: Option<u64>,
    /// How many positions a search is checked on.
    pub positions: Option<u64>,
    /// The greatest depth that is checked.
    pub check_depth: Option<u32>,
    /// What a student may spend on a move in a game.
    #[serde(flatten)]
    pub terms: Terms,
}

#[derive(Clone, Debug)]
pub(super) struct Scheme {
    pub against: Vec<String>,
    rounds: Option<u64>,
    pub seed: u64,
    positions: u64,
    check_depth: u32,
    pub terms: Terms,
}

impl Scheme {
    pub fn new(options: MarkOptions) -> Result<Self> {
        let timeout = options.terms.timeout.or(Some(Span::new(USUAL_TIMEOUT)));
        let scheme = Self {
            against: options.against.unwrap_or_else(|| NINJAS.map(String::from).into()),
            rounds: options.rounds,
            seed: options.seed.unwrap_or(0),
            positions: options.positions.unwrap_or(Check::POSITIONS),
            check_depth: options.check_depth.unwrap_or(USUAL_DEPTH),
            terms: Terms { timeout, ..options.terms }.spelled_out(),
        };
        scheme.check(Mode::AlphaBeta).check_size(scheme.check_depth)?;
        scheme.games()?;
        Ok(scheme)
    }

    /// The options that give this scheme again.
    pub fn options(&self) -> MarkOptions {
        MarkOptions {
            against: Some(self.against.clone()),
            rounds: self.rounds,
            seed: Some(self.seed),
            positions: Some(self.positions),
            check_depth: Some(self.check_depth),
            terms: self.terms,
        }
    }

    pub fn depth_of(&self, mode: Mode) -> u32 {
        if mode == Mode::Minimax { self.check_depth.min(DEEPEST_MINIMAX) } else { self.check_depth }
    }

    /// The searches of a check are short, so none gets longer than any bot would.
    pub fn check(&self, mode: Mode) -> Check {
        let timeout = Some(Span::new(self.terms.timeout().min(Terms::default().timeout())));
        let terms = Terms { depth: Some(self.depth_of(mode)), timeout, memory: self.terms.memory, ..Terms::default() };
        Check { game: Game::TRINITY, positions: self.positions, seed: self.seed, terms }
    }

    /// One student's gauntlet, with no game played. The student comes last.
    pub fn games(&self) -> Result<Match> {
        let request = MatchOptions {
            game: Some(Game::TRINITY.to_string()),
            players: [&self.against[..], &[STUDENT.into()]].concat(),
            rounds: self.rounds.or(Some(1)),
            gauntlet: Some(self.against.len()),
            seed: Some(self.seed),
            terms: self.terms,
            ..MatchOptions::default()
        };
        Match::new(request, Outputs::default(), |_| Ok(self.rounds.is_none().then(|| vec!["startpos".into()])))
    }
}
