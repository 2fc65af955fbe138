//! The settings of a grade: all that decides what is asked, of whom, and on what terms.

use inarow_core::error::{Error, Result};
use inarow_core::rules::Game;
use serde::{Deserialize, Serialize};

use crate::players::{MOST_PLAYERS, Terms, numbered_names, unlimited_ninjas, usual_game};

const USUAL_POSITIONS: u64 = 150;
const MOST_POSITIONS: u64 = 100_000;
/// Positions times players, all of which are kept in memory.
const MOST_ANSWERS: u64 = 2_000_000;

/// The settings that a user gave. The rest come from the defaults, or from the grade being resumed.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ExamOptions {
    /// The name of the game.
    pub game: Option<String>,
    /// The players as typed.
    pub players: Vec<String>,
    /// How many of them, at the end, came from a roster.
    #[serde(skip)]
    pub on_roster: usize,
    /// The places of the players to whom the terms do not apply. It is settled when the grade starts.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unlimited: Vec<usize>,
    /// How many positions to draw.
    pub positions: Option<u64>,
    /// The user's own positions, in place of drawn ones.
    pub questions: Option<Vec<String>>,
    /// The seed of the positions and of the players.
    pub seed: Option<u64>,
    /// What a player may spend.
    #[serde(flatten)]
    pub terms: Terms,
}

impl ExamOptions {
    pub(super) fn game(&self) -> Result<Game> {
        self.game.as_deref().map_or(Ok(usual_game(&self.players)), str::parse)
    }
}

/// Where an exam's positions come from.
#[derive(Clone, Debug)]
pub(super) enum Questions {
    /// So many from the seed, shared equally among the stages.
    Drawn(u64),
    /// The user's own.
    Given(Vec<String>),
}

/// A set of test positions, and the terms on which players answer them.
#[derive(Clone, Debug)]
pub struct Exam {
    /// The players as typed.
    pub(super) players: Vec<String>,
    /// Their names, numbered if equal.
    pub(super) names: Vec<String>,
    pub(super) unlimited: Vec<usize>,
    pub game: Game,
    pub(super) questions: Questions,
    pub(super) seed: u64,
    pub terms: Terms,
}

impl Exam {
    /// Checks a user's request and fills in the defaults.
    pub(super) fn from_request(mut request: ExamOptions) -> Result<Self> {
        if request.on_roster > 0 {
            request.unlimited = unlimited_ninjas(&request.players, &request.terms);
        }
        Self::from_stored(request)
    }

    /// Reads what [`request`](Self::request) gave, and refuses an exam that is too large or has no sense.
    pub(super) fn from_stored(options: ExamOptions) -> Result<Self> {
        let game = options.game()?;
        let ExamOptions { players, unlimited, positions, questions, seed, terms, .. } = options;
        let questions = questions.map_or(Questions::Drawn(positions.unwrap_or(USUAL_POSITIONS)), Questions::Given);
        let names = numbered_names(&players);
        let exam = Self { players, names, unlimited, game, questions, seed: seed.unwrap_or(0), terms };

        let players = exam.players.len();
        if !(1..=MOST_PLAYERS).contains(&players) {
            return Err(Error::new(format!("grading takes 1 to {MOST_PLAYERS} players, not {players}")));
        }
        let most = MOST_POSITIONS.min(MOST_ANSWERS / players as u64);
        if !(1..=most).contains(&exam.positions()) {
            return Err(Error::new(format!("grading takes 1 to {most} positions, not {}", exam.positions())));
        }
        terms.check()?;
        Ok(exam)
    }

    /// The request that gives this exam again.
    pub(super) fn request(&self) -> ExamOptions {
        let mut request = ExamOptions {
            game: Some(self.game.to_string()),
            players: self.players.clone(),
            unlimited: self.unlimited.clone(),
            seed: Some(self.seed),
            terms: self.terms.spelled_out(),
            ..ExamOptions::default()
        };
        match &self.questions {
            Questions::Drawn(count) => request.positions = Some(*count),
            Questions::Given(list) => request.questions = Some(list.clone()),
        }
        request
    }

    /// How many positions there are, fit to ask or not.
    pub fn positions(&self) -> u64 {
        match &self.questions {
            Questions::Drawn(count) => *count,
            Questions::Given(list) => list.len() as u64,
        }
    }
}
