//! Level openings, drawn from a seed.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock};

use inarow_core::error::Result;
use inarow_core::rules::{Game, Record};
use inarow_engine::player::Player;
use inarow_engine::search::MAX_DEPTH;
use inarow_platform::{Limits, Settings};

use crate::seeds::{Stream, derive_seed};
use crate::walk::Walker;
use crate::workers::{MAX_CONCURRENCY, locked};

/// An opening is the most level of this many tries, or of more while the best of them is lopsided.
const FEWEST_CANDIDATES: usize = 4;
const MOST_CANDIDATES: usize = 24;
const LOPSIDED: u32 = 1000;
const NODES_A_CANDIDATE: u64 = 4000;
/// Very long matches are of very quick games, which must not wait on their openings.
const LONG_MATCH_ROUNDS: u64 = 1000;
const NODES_A_CANDIDATE_IN_A_LONG_MATCH: u64 = 250;

/// The search that says how level a position is.
pub(crate) struct Judge {
    engine: Player,
    pub openings_judged: u64,
}

impl Judge {
    pub fn new() -> Result<Self> {
        // The table is made anew for each opening, and a large one would cost more than the search.
        let settings = Settings::default().hash_mib(1).shared_by(16);
        Ok(Self { engine: Player::new("engine", &settings)?, openings_judged: 0 })
    }

    /// The most level of a few candidates.
    fn choose(&mut self, nodes: u64, mut next_candidate: impl FnMut() -> Record) -> Result<Record> {
        self.openings_judged += 1;
        self.engine.new_game(0);
        let mut best = next_candidate();
        let mut least_tilt = self.tilt(&best, nodes)?;
        for tried in 1..MOST_CANDIDATES {
            if tried >= FEWEST_CANDIDATES && least_tilt < LOPSIDED {
                break;
            }
            let candidate = next_candidate();
            let tilt = self.tilt(&candidate, nodes)?;
            if tilt < least_tilt {
                least_tilt = tilt;
                best = candidate;
            }
        }
        Ok(best)
    }

    fn tilt(&mut self, candidate: &Record, nodes: u64) -> Result<u32> {
        // Only the value is wanted, and a search with a depth spends nothing on traps.
        let value = self.engine.choose(candidate, &Limits::default().nodes(nodes).depth(MAX_DEPTH))?.value;
        Ok(value.map_or(0, |value| value.score(candidate.position().side_to_move()).unsigned_abs()))
    }
}

/// An opening that whoever needs it first makes, while any others wait.
type SharedOpening = Arc<OnceLock<Result<Record>>>;

/// The opening of any round, from the seed alone, so that runners on other machines need not confer.
pub(crate) struct GeneratedOpenings {
    game: Game,
    seed: u64,
    /// The game's stored openings, shuffled.
    stems: Vec<&'static str>,
    latest_rounds: Mutex<BTreeMap<u64, SharedOpening>>,
}

impl GeneratedOpenings {
    pub fn new(game: Game, seed: u64) -> Self {
        let mut stems: Vec<_> = game.openings().stored.lines().collect();
        Walker::new(seed).shuffle(&mut stems);
        Self { game, seed, stems, latest_rounds: Mutex::default() }
    }

    pub fn of_round(&self, round: u64, judge: &mut Judge) -> Result<Record> {
        let mut latest_rounds = locked(&self.latest_rounds);
        let opening = Arc::clone(latest_rounds.entry(round).or_default());
        // No more rounds than this can be under way.
        if latest_rounds.len() > MAX_CONCURRENCY {
            latest_rounds.pop_first();
        }
        drop(latest_rounds);
        opening.get_or_init(|| self.generate(round, judge)).clone()
    }

    /// An unused stem, or else a used one with a few random plies more.
    fn generate(&self, round: u64, judge: &mut Judge) -> Result<Record> {
        let game = self.game;
        let stems = self.stems.len() as u64;
        let stem = round.checked_rem(stems).map_or("startpos", |index| self.stems[index as usize]);
        let stem = Record::parse(game, stem)?;
        if round < stems {
            return Ok(stem);
        }
        let plies = (game.cells() / 4).min(game.openings().plies);
        let nodes = if round < LONG_MATCH_ROUNDS { NODES_A_CANDIDATE } else { NODES_A_CANDIDATE_IN_A_LONG_MATCH };
        let mut walker = Walker::new(derive_seed(self.seed, Stream::Opening, round));
        let is_central = |legal| game.is_near_centre(legal, game.openings().radius);
        judge.choose(nodes, || walker.extend(stem.clone(), plies, is_central))
    }
}
